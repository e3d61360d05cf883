#include "editor/ui/lab/why_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/lab/finding_words.hpp"
#include "editor/ui/lab/finding_diagram.hpp"
#include "editor/ui/lab/lab_widgets.hpp"
#include "shared/level/fields.hpp"

namespace kasuri {
namespace {

/// How far either way two picked objects are followed, to find where they pass.
constexpr int passing_search_ticks = 5 * ticks_per_second;

void draw_why_invitation(PlayHost& host) {
  const Playtest* playtest = host.playtest();
  if (playtest == nullptr) {
    ui::empty_state(
        Icon::crosshairs, "Why did it hit?",
        "Play with F5. Then click a mark on the timeline, or pause and click any two objects.");
    return;
  }

  const bool half = host.picked() && playtest->paused();
  ui::empty_state(
      Icon::crosshairs, half ? "Now click a second object" : "Why did it hit?",
      half ? "You will see how near the two are, and which row of the table applies."
           : "Click a mark on the timeline, or pause with F9 and click any two objects.");
  const Mark* death = last_death(playtest->recording().marks());
  if (death != nullptr &&
      ui::button("Explain the last death", {.icon = Icon::search, .width = -1})) {
    host.examine(*death);
  }
}

void draw_verdict(const Explanation& explanation, bool what_if) {
  const Finding& finding = explanation.chief();
  const ImVec2 line = ImGui::GetCursorScreenPos();
  const float right = line.x + ImGui::GetContentRegionAvail().x;
  ui::icon(finding.reason == Reason::hit ? Icon::bolt : Icon::info, verdict_color(finding));
  ImGui::SameLine();
  ui::label(finding.headline, verdict_color(finding), ui::Font::strong);

  const std::string when = fmt::format("{}tick {}", what_if ? "what if, " : "", explanation.tick);
  if (ImGui::GetItemRectMax().x + ui::text_size(when, ui::Font::small).x + ui::px(8) < right) {
    ui::draw_caption(*ImGui::GetWindowDrawList(), {right, line.y + ImGui::GetFontSize() / 2},
                     {1, 0.5F}, when, what_if ? ui::color::what_if : ui::color::faint);
  }
}

/// Which hitbox it was, where there is more to say than the type.
void draw_hitbox_names(const Party& party) {
  if (party.name.empty() && party.frame.empty()) return;

  const std::string hitbox = party.name.empty() ? "" : '"' + party.name + '"';
  const bool has_both = !hitbox.empty() && !party.frame.empty();
  ui::fact(ui::elided(party.type, ui::px(86)), hitbox + (has_both ? " in " : "") + party.frame);
}

void draw_picture_gap(const Finding& finding) {
  if (!finding.pictures) return;

  ui::fact("Pictures", pictures_text(*finding.pictures),
           finding.is_phantom() ? ui::color_of(MarkKind::phantom) : ui::color::text);
  ui::tooltip("Between their opaque pixels, at this moment",
              fmt::format("A hit is a phantom if they would not touch within {} ticks of it, were "
                          "both to go straight on.",
                          fair_ticks));
}

void draw_measures(const Finding& finding) {
  draw_hitbox_names(finding.who);
  draw_hitbox_names(finding.other);
  draw_picture_gap(finding);

  // A swept contact is where the gap closes, to within rounding.
  const double gap =
      std::abs(finding.gap) < 0.002 && finding.reason == Reason::hit ? 0 : finding.gap;
  if (finding.both_circles()) {
    const double sum = finding.who.shape.radius + finding.other.shape.radius;
    ui::fact("Distance", rounded_text(sum + gap) + " px");
    ui::fact("Sum of radii",
             fmt::format("{} + {} = {} px", rounded_text(finding.who.shape.radius),
                         rounded_text(finding.other.shape.radius), rounded_text(sum)));
  } else if ((gap != 0 || !finding.bounce) && finding.who.number && finding.other.number) {
    ui::fact(gap < 0 ? "Overlap" : "Gap", rounded_text(std::abs(gap)) + " px");
  }

  if (finding.bounce) {
    if (const std::optional<std::size_t> zone = finding.bounce->zone) {
      ui::fact("Zone", fmt::format("{} of {}, {}", *zone + 1, finding.bounce->zones.size(),
                                   choice_name(finding.bounce->zones[*zone].bounce)));
    }
    if (!finding.bounce->zones.empty() && finding.bounce->up != straight_up) {
      ui::fact("Tilt", rounded_text(turn_between(0, angle_of(finding.bounce->up))) + "°");
    }
    ui::fact("Angle in", slant_text(finding.bounce->velocity_in));
    ui::fact("Angle out", slant_text(finding.bounce->velocity_out));
  } else if (finding.reason == Reason::hit && finding.gap_ahead < std::min(gap, 0.0) - 0.005) {
    ui::fact("Heading for", rounded_text(-finding.gap_ahead) + " px of overlap");
    ui::tooltip(
        "How deep they would go if both flew straight on. Take off more than this, and they would "
        "miss.");
  }

  if (!finding.row_index) {
    ui::fact("Row", "none", ui::color::warning);
    return;
  }
  ui::fact(fmt::format("Row {}", *finding.row_index + 1),
           fmt::format("{} hits {}\n{}, {}, {}{}", finding.who.category, finding.other.category,
                       choice_name(finding.row.effect), choice_name(finding.row.detect),
                       choice_name(finding.row.take), finding.row.once ? ", once" : ""));
}

void draw_remedies(PlayHost& host, const Explanation& explanation) {
  const Finding& finding = explanation.chief();
  if (finding.reason == Reason::tunnelled || finding.reason == Reason::beside_center) {
    // The row is one of the level that was played, which may be behind the edited one.
    const bool is_current = !host.playtest()->rerunning() && host.edit_trouble().empty();
    if (ui::button("Detect with \"swept\"",
                   {.icon = Icon::wrench, .enabled = is_current, .width = -1}) &&
        is_current) {
      Document& document = *host.editor().document();
      document.apply("Detect with swept",
                     with_value(document.level(),
                                Place() / "collisions" / *finding.row_index / "detect", "swept"));
    }
  }

  // Within a tick is where they come nearest already.
  const bool at_an_end = finding.time == 0 || finding.time == 1;
  const bool apart = finding.reason == Reason::no_row || finding.reason == Reason::no_hitbox ||
                     (finding.reason == Reason::too_far && at_an_end);
  if (apart && ui::button("Go to where they come nearest", {.icon = Icon::search, .width = -1})) {
    host.playtest()->examine_nearest({finding.who.key, finding.other.key, finding.row_index},
                                     explanation.tick, passing_search_ticks);
    host.show_examined();
  }
}

}  // namespace

void draw_why_page(PlayHost& host, SizeSliders& sliders) {
  if (host.playtest() == nullptr || !host.playtest()->explanation()) {
    draw_why_invitation(host);
    return;
  }

  // A copy, since a button below may examine something else.
  const Explanation explanation = *host.playtest()->explanation();
  const Finding& finding = explanation.chief();
  draw_verdict(explanation, host.playtest()->ghosts().has_value());
  draw_finding_diagram(finding, host.playtest()->stage()->settings);

  // The sliders stand above all that changes its height while they are dragged.
  sliders.draw(host, finding);

  ImGui::Separator();
  draw_measures(finding);
  ImGui::Separator();
  ui::paragraph(finding.detail);
  for (std::size_t index = 1; index < explanation.findings.size(); ++index) {
    const Finding& also = explanation.findings[index];
    ui::fact(fmt::format("Row {}", *also.row_index + 1),
             fmt::format("{}: {}", choice_name(also.row.effect), also.headline), ui::color::dim);
  }
  draw_remedies(host, explanation);
}

ImU32 verdict_color(const Finding& finding) {
  if (finding.is_phantom()) return ui::color_of(MarkKind::phantom);
  if (finding.reason == Reason::too_far && !finding.row.bounces()) return ui::color::success;
  if (finding.reason != Reason::hit) return ui::color::warning;
  return finding.row.effect == Effect::damage ? ui::color::error : ui::color::accent;
}

}  // namespace kasuri
