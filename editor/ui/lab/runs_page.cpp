#include "editor/ui/lab/runs_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "editor/document/object_edits.hpp"
#include "editor/ui/lab/death_overlays.hpp"
#include "editor/ui/lab/lab_overlays.hpp"
#include "editor/ui/lab/lab_widgets.hpp"
#include "shared/format/paths.hpp"

namespace kasuri {
namespace {

constexpr std::size_t most_listed_causes = 8;

/// A line to click, with a note at its right end.
bool draw_noted_row(std::string_view text, std::string_view note, ImU32 note_color,
                    Icon icon = Icon::none) {
  const float note_width = ui::text_size(note, ui::Font::small).x + ui::px(10);
  const float icon_width = icon == Icon::none ? 0 : ui::px(22);
  const float room = ImGui::GetContentRegionAvail().x - note_width - icon_width;
  const bool pressed = ui::selectable(ui::elided(text, room), false, icon);

  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  ui::draw_caption(*ImGui::GetWindowDrawList(), {max.x - ui::px(6), (min.y + max.y) / 2}, {1, 0.5F},
                   note, note_color);
  return pressed;
}

void draw_run_row(RunsReview& review, const ShownRun& shown) {
  const PlayerRun& run = *shown.study->run;
  const Outcome outcome = run.ending.outcome;
  const char* how = outcome == Outcome::won ? "Won" : outcome == Outcome::lost ? "Lost" : "Left";
  const std::string deaths = shown.study->plays_as_recorded
                                 ? counted(shown.study->deaths.size(), "death")
                                 : "plays otherwise now";
  const Icon icon = outcome == Outcome::won    ? Icon::check
                    : outcome == Outcome::lost ? Icon::close
                                               : Icon::clock;

  if (draw_noted_row(fmt::format("{} at {}, {}", how, clock_text(run.ending.ticks), deaths),
                     shown.old ? "older version" : "", ui::color::warning, icon)) {
    review.watch(run);
  }
  ui::tooltip(name_of(run.file), fmt::format("Score {}, on the level “{}”. Click to watch it.",
                                             run.ending.score, run.level->name.text));
}

}  // namespace

void RunsPage::browse() {
  const auto open = [this](const std::vector<std::string>& paths) {
    for (const std::string& path : paths) {
      review_.open(path);
    }
  };
  review_.editor().dialogs.browse(
      {.title = "Open players' runs", .extensions = {runs_extension}, .chosen_several = open});
}

void RunsPage::draw() {
  const bool has_runs = !review_.runs().empty() || review_.old_runs() > 0;
  const bool has_any = has_runs || !review_.other_levels().empty();
  const float width = ui::shared_width(2);
  if (ui::button("Open runs…", {.icon = Icon::open,
                                .look = has_any ? ui::Look::normal : ui::Look::primary,
                                .width = width})) {
    browse();
  }
  ImGui::SameLine();
  if (ui::button("Close all", {.icon = Icon::close,
                               .tooltip = "Forgets the runs. Their files stay as they are.",
                               .enabled = has_any,
                               .width = width})) {
    review_.editor().frames.defer([this] { review_.forget(); });
  }
  if (const std::optional<Progress> progress = review_.progress())
    ui::progress_bar(progress->fraction(), "Playing the runs");

  if (has_runs) {
    draw_summary();
    draw_spared();
    draw_timeline();
    draw_causes();
  } else if (has_any && !review_.progress()) {
    ui::paragraph("None of the runs is of this level.");
  } else if (!review_.progress()) {
    ui::empty_state(Icon::gamepad, "See where people died",
                    "In an exported game, playtesters choose Save my runs. Drop their files here.");
  }
  draw_other_levels();
  draw_run_list();
}

void RunsPage::draw_summary() {
  std::map<Outcome, std::size_t> outcomes;
  for (const ShownRun& shown : review_.runs()) {
    ++outcomes[shown.study->run->ending.outcome];
  }
  ui::heading(fmt::format("{} in {}", counted(review_.count().deaths, "death"),
                          counted(review_.runs().size(), "run")));
  ui::paragraph(fmt::format("{} won, {} lost, {} left unfinished", outcomes[Outcome::won],
                            outcomes[Outcome::lost], outcomes[Outcome::playing]));

  if (bool shows_old = review_.shows_old(); review_.old_runs() > 0) {
    if (ui::checkbox(fmt::format("With {} of an older version", counted(review_.old_runs(), "run")),
                     shows_old)) {
      review_.show_old(shows_old);
    }
    ui::tooltip("They were played on a level that plays otherwise than this one.",
                "Their deaths are grey, and they are watched as they were played.");
  }
  ui::field_name("On the level");
  ui::segmented("On the level", shown_, {"Off", "Marks", "Heat"}, -1);
}

void RunsPage::draw_spared() {
  const DeathCount& count = review_.count();
  if (count.deaths == 0) return;
  if (!review_.trouble().empty()) {
    return ui::paragraph("The level cannot be played: " + review_.trouble(), ui::color::warning);
  }
  if (!review_.differs()) {
    return ui::paragraph("Change a hitbox to see how many of these deaths it would have spared.",
                         ui::color::faint);
  }

  const ImU32 ink = count.spared > 0 ? ui::color::success : ui::color::text;
  ui::label(spared_text(count), ui::faded(ink, review_.is_judging() ? 0.65F : 1), ui::Font::title);
  ui::tooltip("Spared: alive half a second after the death",
              "Each death is played again from half a second before it, with the same inputs, on "
              "the level as it is now. Deaths that an edit would add elsewhere are not counted.");

  std::string note = "by the level as it is now";
  if (count.otherwise > 0)
    note += fmt::format("; {} more would escape, only to die another way", count.otherwise);
  if (count.unknown > 0) note += fmt::format("; {} cannot be judged", count.unknown);
  ui::paragraph(note);
}

void RunsPage::draw_timeline() {
  if (review_.deaths().empty()) return;

  const int last = review_.deaths().back().death->clock + ticks_per_second;
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, ui::px(60)), ui::px(44)};
  draw_death_bars(review_, size, [&](int tick) {
    return min.x + (size.x - ui::px(6)) * static_cast<float>(tick) / static_cast<float>(last);
  });

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float y = min.y + size.y + ui::px(2);
  ui::draw_caption(list, {min.x, y}, {}, clock_text(0), ui::color::faint);
  ui::draw_caption(list, {min.x + size.x, y}, {1, 0}, clock_text(last), ui::color::faint);
  ImGui::Dummy({0, ui::px(10)});
}

void RunsPage::draw_causes() {
  std::map<std::string_view, std::vector<ShownDeath>> by_cause;
  for (const ShownDeath& shown : review_.deaths()) {
    by_cause[shown.death->cause].push_back(shown);
  }
  std::vector<std::pair<std::string_view, std::vector<ShownDeath>>> causes(by_cause.begin(),
                                                                           by_cause.end());
  std::ranges::stable_sort(causes, std::greater(),
                           [](const auto& entry) { return entry.second.size(); });
  causes.resize(std::min(causes.size(), most_listed_causes));
  if (causes.empty() || !ui::section("Causes")) return;

  for (const auto& [cause, deaths] : causes) {
    const auto spared = std::ranges::count(deaths, DeathVerdict::spared, &ShownDeath::verdict);
    if (draw_noted_row(fmt::format("{} × {}", deaths.size(), cause),
                       spared > 0 ? fmt::format("{} spared", spared) : "", ui::color::success)) {
      review_.watch_next(deaths);
    }
    ui::tooltip(cause, "Click to see each in turn.");
  }
}

void RunsPage::draw_run_list() {
  if (review_.runs().empty() || !ui::section("Each run")) return;

  ImGuiListClipper rows;
  rows.Begin(static_cast<int>(review_.runs().size()));
  while (rows.Step()) {
    for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row) {
      const auto index = static_cast<std::size_t>(row);
      const ui::Scope scope(index);
      draw_run_row(review_, review_.runs()[index]);
    }
  }
}

void RunsPage::draw_other_levels() {
  const auto others = review_.other_levels();
  if (others.empty() || !ui::section("Runs of other levels")) return;

  for (std::size_t index = 0; index < others.size(); ++index) {
    const auto& [level, runs] = others[index];
    const ui::Scope scope(index);
    if (draw_noted_row(level->name.text, counted(runs, "run"), ui::color::dim)) {
      review_.editor().frames.defer([this, played = level] { review_.open_level(*played); });
    }
    ui::tooltip("Click to open this level",
                "If it is not one of the open game's, that is a copy as it was played.");
  }
}

void RunsPage::draw_on(Canvas& canvas) {
  if (shown_ == Shown::nothing || review_.deaths().empty()) return;

  if (shown_ == Shown::heat) {
    draw_heat_map(canvas, review_.heat(), review_.heat().peak(),
                  "Deaths: players, " + counted(review_.runs().size(), "run"));
  }
  draw_death_marks(review_, canvas);
}

}  // namespace kasuri
