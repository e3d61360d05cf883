#include "editor/ui/workbench/hitbox_panel.hpp"

#include <fmt/core.h>

#include <array>

#include "editor/document/hitbox_tuning.hpp"
#include "editor/document/object_edits.hpp"
#include "editor/ui/forms/part_editors.hpp"
#include "editor/ui/forms/rows.hpp"
#include "editor/ui/workbench/list_line.hpp"

namespace kasuri::workbench {
namespace {

using ui::px;

void selected_rows(Bench& bench, std::size_t index) {
  const Value hitbox = bench.selected();
  const HitboxRun run = hitboxes_on(bench.parts(), bench.frame());
  if (index >= run.hitboxes.size()) return;

  // The rows name the place that the hitbox has in the file, but an edit keys it on this frame.
  const Place place = hitbox_place(bench.parts(), run.first + index);
  forms::Form form = bench.form();
  form.tune = [type = Place() / "types" / bench.type(), frame = bench.frame(), index,
               depth = place.steps.size()](const Level& level, const Place& edited,
                                           const Retune& retune) {
    const Value record = value_at(level, type).value_or(Value());
    return with_value(level, type,
                      with_hitbox_retuned(record, frame, index, edited.after(depth), retune));
  };

  const ui::Scope scope("hitbox");
  forms::hitbox_rows(form, {type_record().find("hitboxes")->item.front(), place, {{hitbox}}}, true);
}

/// Buttons for commands of the workbench, on as many lines as they need. "" is a gap.
void command_row(const Bench& bench, std::initializer_list<std::string_view> ids) {
  const CommandSet& commands = bench.editor.commands;
  for (const std::string_view id : ids) {
    if (ImGui::GetContentRegionAvail().x < ImGui::GetFrameHeight()) ImGui::NewLine();
    if (id.empty()) {
      ImGui::Dummy({px(18), 0});
    } else {
      commands.draw_button(*commands.find("workbench." + std::string(id)));
    }
    ImGui::SameLine(0, px(3));
  }
  ImGui::NewLine();
}

void hitbox_list(Bench& bench) {
  const std::span<const Hitbox> hitboxes = hitboxes_on(bench.parts(), bench.frame()).hitboxes;
  std::optional<std::size_t> chosen;
  for (std::size_t i = 0; i < hitboxes.size(); ++i) {
    const Hitbox& hitbox = hitboxes[i];
    const ui::Scope scope(i);
    if (list_line(hitbox.name.empty() ? fmt::format("Hitbox {}", i + 1) : hitbox.name,
                  measures_of(hitbox), bench.tools.selected == i, shape_icon(hitbox.kind()),
                  ui::packed(bench.stroke_of(hitbox).color))) {
      chosen = i;
    }
  }
  if (hitboxes.empty()) ui::label("None on this frame", ui::color::faint);

  command_row(bench, {"circle", "box", "capsule", "polygon", "", "turn_back", "turn", "mirror_x",
                      "mirror_y", "duplicate", "delete"});

  // A field commits to the hitbox that it was showing, before another is chosen.
  if (bench.tools.selected) selected_rows(bench, *bench.tools.selected);
  if (chosen) {
    bench.tools.take(std::nullopt);
    bench.tools.selected = chosen;
  }
}

/// Edits here are of the type, which some objects and phases do not go by.
void note_exceptions(Bench& bench) {
  const std::size_t own = bench.overriding();
  if (own > 0) {
    ui::paragraph(
        fmt::format("{} of this type {} hitboxes or clips of {} own, which stay.",
                    counted(own, "object"), own == 1 ? "has" : "have", own == 1 ? "its" : "their"),
        ui::color::warning);
  }
  if (plays_sheet(bench.record()) && !can_key(bench.record())) {
    ui::paragraph("These frames show damage, so they all have the same hitboxes.");
  }
}

}  // namespace

Icon shape_icon(ShapeKind kind) {
  constexpr std::array icons{Icon{0xf1db}, Icon::box, Icon{0xf204}, Icon{0xf006}};
  return icons.at(static_cast<std::size_t>(kind));
}

void draw_hitbox_panel(Bench& bench, TraceTool& tracing) {
  const float foot = ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.y;
  if (ui::begin_child("rows", {0, -foot})) {
    forms::push_tight_rows();
    if (ui::section("Trace", true, Icon::wand)) {
      forms::Form form = bench.form();
      tracing.draw(form);
    }
    if (ui::section("Hitboxes", true, Icon::target)) hitbox_list(bench);
    note_exceptions(bench);
    ImGui::PopStyleVar(2);
  }
  ImGui::EndChild();

  const Command* exporting = bench.editor.commands.find("export.hitboxes");
  if (ui::button(exporting->label, {.icon = exporting->icon,
                                    .tooltip = exporting->help,
                                    .enabled = bench.editor.commands.is_enabled(*exporting),
                                    .width = -1})) {
    bench.editor.commands.run(exporting->id);
  }
}

}  // namespace kasuri::workbench
