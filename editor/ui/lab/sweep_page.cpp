#include "editor/ui/lab/sweep_page.hpp"

#include <fmt/core.h>

#include <cctype>

#include "editor/lab/resize.hpp"
#include "editor/system/in_turn.hpp"
#include "editor/ui/lab/lab_widgets.hpp"
#include "editor/ui/lab/sweep_plot.hpp"
#include "editor/ui/playtest/starting_counters.hpp"
#include "shared/format/files.hpp"
#include "shared/level/library.hpp"

namespace kasuri {
namespace {

/// `ship.hitboxes[0].radius`
std::string short_place_text(const Place& place) {
  return (place.steps.front().key == "types" ? place.after(1) : place).text();
}

/// A trigger goes by its name, if it has one.
std::string offered_text(const Level& level, const Place& place) {
  if (place.steps.front().key != "triggers") return short_place_text(place);

  const std::string name =
      level.root["triggers"].item(place.steps[1].index.value_or(0))["name"].text();
  return name.empty() ? place.text() : name + ": " + place.after(2).text();
}

/// Where a level has a number that `document` has from a library, if it has it from there too.
std::optional<Place> shared_place_in(const LevelToTry& other, const Document& document,
                                     const Place& place) {
  const Origin origin = origin_of(document.level(), place);
  if (!origin.library) return std::nullopt;

  const std::string path =
      join_path(document.folder(), libraries_of(document.level())[*origin.library].path);
  const std::string& key = place.steps[0].key;
  std::size_t before = 0;
  for (std::size_t i = 0; const UsedLibrary& library : libraries_of(other.level)) {
    if (same_file(join_path(other.folder, library.path), path)) {
      Place there =
          is_shared_list(key)
              ? Place() / key / (before + origin.place.steps[1].index.value_or(0)) / place.after(2)
              : place;
      if (origin_of(other.level, there).library == i) return there;
    }
    before += library.root[key].items().size();
    ++i;
  }
  return std::nullopt;
}

PlotPoint recorded_point(const SweepRow& row) {
  const Trial& trial = row.trials.front();
  const bool dies = trial.dies();
  const int tick = trial.fateful_tick();
  const char* what = dies ? "dies on" : trial.outcome == Outcome::won ? "wins on" : "survives to";
  return {row.value, Estimate{1.0 * tick, 1.0 * tick, 1.0 * tick},
          dies ? ui::color::error : ui::color::success, dies,
          fmt::format("{} tick {}", what, tick)};
}

struct BotMeasure {
  const char* name;
  const char* unit;
  double factor;
  std::optional<Estimate> (*of)(const Tally&);
};

constexpr std::array<BotMeasure, 4> bot_measures{{
    {"Win rate", "%", 100, [](const Tally& tally) { return std::optional(tally.win_rate); }},
    {"Time to clear", " s", 1.0 / ticks_per_second,
     [](const Tally& tally) { return tally.ticks_to_clear; }},
    {"Deaths a run", "", 1, [](const Tally& tally) { return std::optional(tally.deaths); }},
    {"Score", "", 1, [](const Tally& tally) { return std::optional(tally.score); }},
}};

PlotPoint bot_point(const SweepRow& row, const BotMeasure& measure) {
  PlotPoint point{row.value, measure.of(row.tally), ui::color::accent, false, "no wins"};
  if (!point.y) return point;

  point.y = {point.y->value * measure.factor, point.y->low * measure.factor,
             point.y->high * measure.factor};
  point.text = fmt::format("{:.1f}{} ({:.1f} to {:.1f})", point.y->value, measure.unit,
                           point.y->low, point.y->high);
  return point;
}

}  // namespace

const Recording* SweepPage::recorded_run() const {
  const Recording* run = host_.own_run();
  return run != nullptr && run->first_tick() == 0 && run->last_tick() > 0 ? run : nullptr;
}

void SweepPage::open(const Place& place) {
  set_aside_.reset();
  const Document& document = *host_.editor().document();
  const Result<std::optional<double>> number = swept_number(document.level(), place);
  if (!number) {
    host_.editor().messages.add(Tone::warning, "This cannot be swept: " + number.error().message);
    return;
  }

  job_.cancel();
  swept_.clear();
  trouble_.clear();
  document_ = document.id();
  place_ = place;
  range_ = range_around(place, *number);
  if (against_ == 0 && recorded_run() == nullptr) against_ = 1;
  if (host_.playtest() != nullptr && recorded_run() != nullptr) against_ = 0;
}

void SweepPage::run() {
  const Result<std::vector<double>> values = sweep_values(range_.from, range_.to, range_.step);
  swept_.clear();
  trouble_ = values ? "" : values.error().message;
  if (!values) return;

  plan_ = against_ == 0
              ? recorded_sweep(*place_, *values, *recorded_run())
              : bot_sweep(*place_, *values, bot_names()[static_cast<std::size_t>(against_)],
                          static_cast<std::size_t>(seeds_));
  if (against_ != 0) plan_.contender.start = with_starting_counters(host_.editor());
  const Document& document = *host_.editor().document();
  std::vector<Task<Result<std::vector<SweepRow>>>> sweeps;
  for (const LevelToTry& each : game_.levels()) {
    std::optional<Place> place = place_;
    if (!each.tried.is(document)) {
      place = against_ == 0 ? std::nullopt : shared_place_in(each, document, *place_);
    }
    if (!place) continue;

    SweepPlan plan = plan_;
    plan.place = *place;
    sweeps.push_back(run_sweep(each.level, each.assets, std::move(plan)));
    swept_.push_back({each.tried, *place});
  }
  job_.start(in_turn(std::move(sweeps)));
}

void SweepPage::update() {
  if (job_.active()) host_.editor().frames.redraw();
  auto results = job_.take();
  if (!results) return;

  for (std::size_t i = 0; i < results->size(); ++i) {
    if (Result<std::vector<SweepRow>>& rows = (*results)[i]) {
      swept_[i].rows = std::move(*rows);
    } else {
      trouble_ = (swept_.size() > 1 ? swept_[i].level.name + ": " : "") + rows.error().message;
    }
  }
  std::erase_if(swept_, [](const Swept& swept) { return swept.rows.empty(); });
}

void SweepPage::watch(const Swept& swept, const SweepRow& row) {
  if (!swept.level.show(host_.editor())) return;
  document_ = host_.editor().document()->id();
  place_ = swept.place;

  const Trial& trial = telling_trial(row);
  PlayOptions options{log_of(plan_.contender, trial.seed), plan_.contender.bot,
                      TrialValue{swept.place, row.value}};
  if (options.bot.empty() && trial.first_death)
    options.skip_to = *trial.first_death - what_if_ticks;
  host_.start(std::move(options));
}

void SweepPage::draw() {
  const Document& document = *host_.editor().document();
  if (document.id() != document_ && place_) set_aside_ = std::exchange(place_, {});
  if (document.id() == document_ && !place_) place_ = set_aside_;
  if (place_ && !swept_number(document.level(), *place_)) place_.reset();

  draw_subject();
  if (!place_) {
    ui::empty_state(
        Icon::chart, "Plot the outcome against a number",
        "Choose one above, or right-click any number in the inspector and choose Sweep.");
    return;
  }
  draw_plan();
  if (!trouble_.empty()) ui::paragraph(trouble_, ui::color::error);
  if (!swept_.empty() && !job_.active()) draw_results();
}

void SweepPage::draw_subject() {
  if (!ui::begin_combo("Swept number", place_ ? short_place_text(*place_) : "Choose a number"))
    return;

  const Level& level = host_.editor().document()->level();
  for (std::size_t index = 0; const Place& place : likely_places(level)) {
    const ui::Scope scope(index++);
    if (ui::selectable(offered_text(level, place), place == place_)) open(place);
  }
  ImGui::EndCombo();
}

void SweepPage::draw_plan() {
  constexpr double any = 1e9;
  if (is_outline(*place_)) ui::paragraph("By how many pixels its outline moves outward.");
  ui::field_name("From, to, step");
  const float width = ui::shared_width(3);
  ui::number_box("From", range_.from, -any, any, false, width);
  ImGui::SameLine();
  ui::number_box("To", range_.to, -any, any, false, width);
  ImGui::SameLine();
  ui::number_box("Step", range_.step, -any, any, false, width);

  ui::field_name("Played by", "The inputs of the latest run, or a bot with a new seed each time");
  ui::segmented("Played by", against_, {"Last run", "novice", "expert"}, -1);
  if (against_ != 0) {
    ui::field_name("Runs a value", "More runs narrow the confidence intervals");
    ui::number_box("Runs a value", seeds_, 1, 10'000, true, width);
    game_.draw();
    draw_starting_counters_button(host_.editor(), -1);
    if (game_.is_whole_game() && !origin_of(host_.editor().document()->level(), *place_).library) {
      ui::paragraph("This number is not shared, so it reaches only this level.");
    }
  }

  if (job_.active()) {
    const double done = job_.progress().fraction();
    if (ui::progress_with_cancel(done, ui::percent_text(done))) job_.wind_up();
    return;
  }
  const bool ready = against_ != 0 || recorded_run() != nullptr;
  if (ui::button("Run sweep",
                 {.icon = Icon::chart, .look = ui::Look::primary, .enabled = ready, .width = -1}))
    run();
  if (!ready)
    ui::paragraph("There is no run yet. Play one from the start with F5, or choose a bot.");
}

void SweepPage::draw_results() {
  const bool by_bot = !plan_.contender.bot.empty();
  ImGui::Spacing();
  ImGui::Separator();

  if (by_bot) {
    ui::segmented("Measure", measure_, {"Wins", "Time", "Deaths", "Score"}, -1);
  } else {
    std::string summary = sweep_summary(swept_.front().rows);
    summary.front() = static_cast<char>(std::toupper(summary.front()));
    ui::paragraph(summary, ui::color::text);
  }
  for (std::size_t i = 0; i < swept_.size(); ++i) {
    const ui::Scope scope(i);
    draw_plot(swept_[i]);
  }
  ui::paragraph(
      by_bot ? "The band is the 95% confidence interval. Click a point to watch one of its runs."
             : "Click a point to watch that run.",
      ui::color::faint);
}

void SweepPage::draw_plot(const Swept& swept) {
  const std::string& bot = plan_.contender.bot;
  const BotMeasure& measure = bot_measures[static_cast<std::size_t>(measure_)];

  Plot plot;
  plot.current = swept_number(host_.editor().document()->level(), *place_).value_or(std::nullopt);
  for (const SweepRow& row : swept.rows) {
    plot.points.push_back(bot.empty() ? recorded_point(row) : bot_point(row, measure));
  }

  plot.y_name = "Ticks until the first death";
  if (!bot.empty()) {
    plot.y_name = fmt::format("{} of the {} bot{}{}", measure.name, bot,
                              *measure.unit == 0     ? ""
                              : *measure.unit == ' ' ? ","
                                                     : ", ",
                              measure.unit);
    if (&measure == bot_measures.data()) plot.y_most = 100;
  }
  if (swept_.size() > 1) {
    plot.y_name = ui::elided(swept.level.name, ui::px(100)) + " · " + plot.y_name;
    plot.height = 130;
  }

  // Another level must not come to the front while this one's panels are being drawn.
  if (const std::optional<std::size_t> clicked = draw_sweep_plot(plot)) {
    host_.editor().frames.defer([this, swept, row = *clicked] { watch(swept, swept.rows[row]); });
  }
}

}  // namespace kasuri
