#include "editor/ui/lab/bots_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "editor/system/in_turn.hpp"
#include "editor/ui/lab/lab_overlays.hpp"
#include "editor/ui/lab/lab_widgets.hpp"
#include "editor/ui/playtest/starting_counters.hpp"

namespace kasuri {
namespace {

constexpr std::size_t most_run_squares = 200;

std::string seconds_of(double ticks, int decimals = 0) {
  return fmt::format("{:.{}f}", ticks / ticks_per_second, decimals);
}

void draw_figure(std::string_view name, std::string_view value, std::string_view range,
                 float width) {
  const ImVec2 min = ImGui::GetCursorScreenPos();
  ImGui::Dummy({width, ui::px(66)});
  ui::tooltip(name, "Below it is its 95% confidence interval.");

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float middle = min.x + width / 2;
  list.AddRectFilled(min, ImGui::GetItemRectMax(), ui::color::raised, ui::px(6));
  ui::draw_caption(list, {middle, min.y + ui::px(5)}, {0.5F, 0}, name);
  ui::draw_text(list, {middle - ui::text_size(value, ui::Font::title).x / 2, min.y + ui::px(19)},
                value, ui::color::text, ui::Font::title);
  ui::draw_caption(list, {middle, min.y + ui::px(47)}, {0.5F, 0}, range, ui::color::faint);
}

void draw_figures(const Tally& tally) {
  const float width = ui::shared_width(3);
  draw_figure("Win rate", ui::percent_text(tally.win_rate.value),
              fmt::format("{}–{}", std::lround(tally.win_rate.low * 100),
                          ui::percent_text(tally.win_rate.high)),
              width);

  ImGui::SameLine();
  const std::optional<Estimate>& clear = tally.ticks_to_clear;
  const int decimals = clear && clear->high - clear->low < 5 * ticks_per_second ? 1 : 0;
  draw_figure("Time to clear", clear ? seconds_of(clear->value) + " s" : "–",
              clear ? fmt::format("{}–{} s", seconds_of(clear->low, decimals),
                                  seconds_of(clear->high, decimals))
                    : "no wins",
              width);

  ImGui::SameLine();
  draw_figure("Deaths a run", fmt::format("{:.1f}", tally.deaths.value),
              fmt::format("{:.1f}–{:.1f}", tally.deaths.low, tally.deaths.high), width);
}

}  // namespace

void BotsPage::run() {
  BatchPlan plan;
  plan.contender.bot = bot_names()[static_cast<std::size_t>(bot_)];
  plan.contender.start = with_starting_counters(host_.editor());
  plan.contender.ticks = static_cast<int>(minutes_ * 60 * ticks_per_second);
  plan.first_seed = static_cast<std::uint64_t>(first_seed_);
  plan.runs = static_cast<std::size_t>(runs_);

  std::vector<Task<Batch>> batches;
  std::vector<TriedLevel> levels;
  for (const LevelToTry& each : game_.levels()) {
    const Result<SharedStage> stage = stage_as_saved(each.level, each.assets);
    if (stage) {
      batches.push_back(run_batch(*stage, plan));
      levels.push_back(each.tried);
    } else {
      host_.editor().messages.add(Tone::error,
                                  (game_.is_whole_game() ? each.tried.name : "The level") +
                                      " cannot be played: " + stage.error().message);
    }
  }
  if (batches.empty()) return;

  playing_ = std::move(levels);
  played_.clear();
  job_.start(in_turn(std::move(batches)));
}

void BotsPage::update() {
  if (job_.active()) host_.editor().frames.redraw();
  std::optional<std::vector<Batch>> batches = job_.take();
  for (std::size_t i = 0; batches && i < batches->size(); ++i) {
    if ((*batches)[i].trials.empty()) continue;

    const Batch& batch = played_.emplace_back(Played{playing_[i], std::move((*batches)[i])}).batch;
    if (heat_ == 0) heat_ = batch.deaths.peak() > 0 ? 2 : 1;
    if (batch.tally.loops > 0) {
      host_.editor().messages.add(
          Tone::warning,
          fmt::format("A ball ended in an endless loop in {} of the {} bot's {} runs{}.",
                      batch.tally.loops, batch.bot, batch.tally.runs,
                      playing_.size() > 1 ? " of " + playing_[i].name : ""));
    }
  }
}

const BotsPage::Played* BotsPage::results() const {
  const auto found = std::ranges::find_if(
      played_, [&](const Played& played) { return played.level.is(*host_.editor().document()); });
  return found != played_.end() ? &*found : nullptr;
}

void BotsPage::watch(const std::string& bot, std::uint64_t seed) {
  host_.start({.log = {.start = {.seed = seed}}, .bot = bot});
}

void BotsPage::draw() {
  draw_plan();
  if (played_.size() > 1) draw_game();
  if (const Played* played = results()) {
    draw_results(*played);
  } else if (!job_.active() && played_.size() < 2) {
    ui::empty_state(Icon::bot, "Let a bot try the level",
                    "Many runs give a win rate, a time to clear, and maps of danger and deaths.");
  }
}

void BotsPage::draw_plan() {
  game_.draw();
  ui::field_name("Bot",
                 "idle presses nothing. novice reacts late and misjudges. expert looks ahead.");
  ui::segmented("Bot", bot_, bot_names(), -1);
  ui::field_name("Runs", "How many runs, each with the next seed");
  ui::number_box("Runs", runs_, 1, 100'000, true, ui::px(52));
  ImGui::SameLine();
  ui::label("from seed", ui::color::dim);
  ImGui::SameLine();
  ui::number_box("First seed", first_seed_, 0, 1e9, true);
  ui::field_name("Stop after", "A run that has not ended by then counts as neither won nor lost");
  ui::number_box("Minutes", minutes_, 0.1, 600, false, ui::px(52));
  ImGui::SameLine();
  ui::label("minutes of play", ui::color::dim);
  draw_starting_counters_button(host_.editor(), -1);

  if (job_.active()) {
    const double done = job_.progress().fraction();
    if (ui::progress_with_cancel(done, ui::percent_text(done))) job_.wind_up();
    return;
  }
  const float width = ui::shared_width(2);
  if (ui::button("Run bots", {.icon = Icon::flask, .look = ui::Look::primary, .width = width}))
    run();
  ImGui::SameLine();
  if (ui::button("Watch one", {.icon = Icon::eye, .width = width})) {
    watch(bot_names()[static_cast<std::size_t>(bot_)], static_cast<std::uint64_t>(first_seed_));
  }
}

void BotsPage::draw_game() {
  ImGui::Spacing();
  ImGui::Separator();
  const float column = ui::px(52);
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x - ui::px(4);
  const auto draw_cells = [&](const std::array<std::string, 3>& cells, ImU32 color) {
    const float middle = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      ui::draw_caption(*ImGui::GetWindowDrawList(),
                       {right - column * static_cast<float>(cells.size() - 1 - i), middle},
                       {1, 0.5F}, cells[i], color);
    }
  };
  ui::label("Level", ui::color::faint, ui::Font::small);
  draw_cells({"Wins", "Time", "Deaths"}, ui::color::faint);

  const Played* current = results();
  const float room = ImGui::GetContentRegionAvail().x - 3 * column;
  for (std::size_t i = 0; i < played_.size(); ++i) {
    const ui::Scope scope(i);
    const TriedLevel& level = played_[i].level;
    const Tally& tally = played_[i].batch.tally;
    if (ui::selectable(ui::elided(level.name, room), &played_[i] == current)) {
      Editor& editor = host_.editor();
      editor.frames.defer([&editor, level] { level.show(editor); });
    }
    ui::tooltip(level.name, "Click for its runs and heat maps");
    draw_cells({ui::percent_text(tally.win_rate.value),
                tally.ticks_to_clear ? seconds_of(tally.ticks_to_clear->value) + " s" : "–",
                fmt::format("{:.1f}", tally.deaths.value)},
               ui::color::text);
  }
}

void BotsPage::draw_results(const Played& played) {
  const Batch& batch = played.batch;
  ImGui::Spacing();
  ImGui::Separator();
  ui::heading(fmt::format("The {} bot, over {} {}", batch.bot, batch.tally.runs,
                          batch.tally.runs == 1 ? "run" : "runs"));
  draw_figures(batch.tally);
  ui::field_name("Heat map", "Danger is where enemies, their bullets and falling balls were");
  ui::segmented("Heat map", heat_, {"Off", "Danger", "Deaths"}, -1);
  draw_runs(batch);

  if (batch.tally.loops > 0) {
    ui::paragraph(fmt::format("In {} of them a ball ended in an endless loop. A loop guard on the "
                              "ball prevents that.",
                              batch.tally.loops),
                  ui::color::warning);
  }
  const Document& document = *host_.editor().document();
  if (document.id() == played.level.document ? document.revision() != played.level.revision
                                             : document.can_undo()) {
    ui::paragraph("The level has been edited since these runs.", ui::color::warning);
  }
  ui::paragraph("These are a bot's figures, not a person's. Click a run to watch it.",
                ui::color::faint);
}

void BotsPage::draw_runs(const Batch& batch) {
  const float side = ui::px(20);
  const float gap = ui::px(4);
  const auto across = static_cast<std::size_t>(
      std::max(1.0F, (ImGui::GetContentRegionAvail().x + gap) / (side + gap)));
  ImDrawList& list = *ImGui::GetWindowDrawList();

  for (std::size_t index = 0; index < std::min(batch.trials.size(), most_run_squares); ++index) {
    const Trial& trial = batch.trials[index];
    const ui::Scope scope(index);
    if (index % across != 0) ImGui::SameLine(0, gap);
    const bool pressed = ImGui::InvisibleButton("##run", {side, side});
    ui::record("Bot run");
    ui::tooltip(fmt::format("Seed {}", trial.seed), describe(trial));

    const ImVec2 min = ImGui::GetItemRectMin();
    const ImU32 color = trial.loop ? ui::color::warning : ui::color_of(trial.outcome);
    const Icon sign = trial.loop                       ? Icon::restart
                      : trial.outcome == Outcome::won  ? Icon::check
                      : trial.outcome == Outcome::lost ? Icon::close
                                                       : Icon::clock;
    list.AddRectFilled(min, ImGui::GetItemRectMax(),
                       ui::faded(color, ImGui::IsItemHovered() ? 0.4F : 0.16F), ui::px(4));
    ui::draw_icon(list, {min.x + side / 2, min.y + side / 2}, sign, color);
    if (pressed) watch(batch.bot, trial.seed);
  }
  if (batch.trials.size() > most_run_squares)
    ui::label(fmt::format("And {} more", batch.trials.size() - most_run_squares), ui::color::faint);
}

void BotsPage::draw_heat(Canvas& canvas) const {
  const Played* played = heat_ == 0 ? nullptr : results();
  if (played == nullptr) return;

  const Batch& batch = played->batch;
  const HeatMap& map = heat_ == 1 ? batch.danger : batch.deaths;
  // An enemy that stands still would otherwise outshine every bullet.
  const std::uint64_t peak = heat_ == 1 ? map.percentile(0.95) : map.peak();
  draw_heat_map(canvas, map, peak,
                fmt::format("{}: {} bot, {} runs",
                            heat_ == 1 ? "Danger"
                            : peak > 0 ? "Deaths"
                                       : "No deaths",
                            batch.bot, batch.tally.runs));

  for (const Trial& trial : batch.trials) {
    if (!trial.loop) continue;
    canvas.sketch.add(Sketch::Label{canvas.view.to_screen(trial.loop->at),
                                    "Endless loop",
                                    {0.5, 0.5},
                                    ui::unpacked(ui::color::warning)});
    break;
  }
}

}  // namespace kasuri
