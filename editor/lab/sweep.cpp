#include "editor/lab/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "editor/lab/remote_trial.hpp"
#include "editor/lab/resize.hpp"
#include "editor/system/all_cores.hpp"
#include "shared/level/fields.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

constexpr std::size_t most_summary_spans = 4;
constexpr int swept_bot_ticks = 5 * 60 * ticks_per_second;

/// Without the noise of adding steps, such as in 0.30000000000000004.
double denoised(double value, double step) {
  const double scale = std::pow(10.0, std::clamp(9 - std::floor(std::log10(step)), 0.0, 15.0));
  return std::round(value * scale) / scale + 0.0;
}

/// Why a path leads nowhere, at its first step that does.
std::optional<std::string> dead_end(const Level& level, const Place& place) {
  Place reached;
  for (const Place::Step& step : place.steps) {
    const Place next = reached / Place{{step}};
    const Field* holder = reached.empty() ? nullptr : field_at(reached);
    const bool by_user = holder != nullptr && holder->kind != FieldKind::record;
    if (reached.empty() && step.key == "objects") {
      reached = next;
      continue;
    }
    if (field_at(next) == nullptr || (by_user && !effective_value(level, next))) {
      std::vector<std::string> known;
      if (holder == nullptr) known = level_record().keys();
      if (holder != nullptr && holder->record != nullptr) known = holder->record->keys();
      if (holder != nullptr && holder->kind == FieldKind::map) {
        const Value names = effective_value(level, reached).value_or(Value());
        for (const Member& member : names.members()) {
          known.push_back(member.key);
        }
      }
      return fmt::format("the level has nothing at {}{}", in_quotes(next.pointer()),
                         suggestion(step.key, known));
    }
    reached = next;
  }
  return std::nullopt;
}

/// The size of the first hitbox and of each that has a name, on the type and on its first keys.
std::vector<Place> likely_sizes(const Parts& parts, const Place& owner) {
  constexpr std::size_t most = 8;
  const bool shows_its_own =
      parts.clips.empty() || std::ranges::any_of(parts.clips, [](const auto& clip) {
        return clip.second.frames.front().key < 0;
      });

  std::vector<Place> places;
  for_each_hitbox_run(parts, [&](const HitboxRun& run, FrameId key) {
    for (std::size_t i = 0; i < run.hitboxes.size() && (key.clip >= 0 || shows_its_own); ++i) {
      const Hitbox& hitbox = run.hitboxes[i];
      if (places.size() == most || (i > 0 && hitbox.name.empty())) continue;
      places.push_back(measures_of(hitbox, owner / hitbox_place(parts, run.first + i))[0].place);
    }
  });
  return places;
}

/// A formula that is just a number counts as one.
std::optional<double> plain_number(const Value& value, const Field* field) {
  if (field == nullptr) return std::nullopt;
  if (value.is_number()) return value.number();
  const bool is_formula = field->kind == FieldKind::formula || field->takes_formula;
  return is_formula && value.is_text() ? parse_decimal(value.text()) : std::nullopt;
}

/// The start of each counter, and the numbers that triggers wait for and act by.
void add_logic_places(std::vector<Place>& places, const Level& level) {
  for (const Member& counter : level.root["counters"].members()) {
    places.push_back(Place() / "counters" / counter.key / "start");
  }

  const auto add_numbers = [&](const Value& record, const Place& owner) {
    for (const Member& member : record.members()) {
      const Place place = owner / member.key;
      if (plain_number(member.value, field_at(place))) places.push_back(place);
    }
  };
  for (std::size_t i = 0; const Value& trigger : level.root["triggers"].items()) {
    const Place owner = Place() / "triggers" / i++;
    add_numbers(trigger["when"], owner / "when");
    add_numbers(trigger["when"]["counter"], owner / "when" / "counter");
    add_numbers(trigger, owner);
    for (std::size_t j = 0; const Value& action : trigger["do"].items()) {
      add_numbers(action, owner / "do" / j++);
    }
  }
}

/// The types that weapons fire as beams.
std::set<std::string> beam_types(const Level& level) {
  std::set<std::string> types;
  const auto add = [&](const Value& keys) {
    for (const Value& weapon : keys["weapons"].items()) {
      if (weapon["beam"].is_record()) types.insert(weapon["bullet"].text());
    }
  };
  for (const Member& type : level.root["types"].members()) {
    add(type.value);
    for (const Value& phase : type.value["phases"].items()) {
      add(phase["set"]);
    }
  }
  return types;
}

enum class Fate { wins, survives, dies };

int tick_of_fate(const SweepRow& row) {
  return row.trials.front().fateful_tick();
}

Fate fate_of(const SweepRow& row) {
  const Trial& trial = row.trials.front();
  if (trial.dies()) return Fate::dies;
  return trial.outcome == Outcome::won ? Fate::wins : Fate::survives;
}

}  // namespace

Result<std::vector<double>> sweep_values(double from, double to, double step) {
  const auto refuse = [](const std::string& why) { return failure("bad-range", "", why); };
  if (!std::isfinite(from) || !std::isfinite(to) || !std::isfinite(step)) {
    return refuse("the range and its step must be finite numbers");
  }
  if (step == 0) return refuse("the step must not be 0");

  step = std::abs(step);
  const double steps = std::floor(std::abs(to - from) / step + 1e-9);
  if (steps >= most_sweep_values) {
    return refuse(
        fmt::format("the range has more than {} values; take a larger step", most_sweep_values));
  }

  std::vector<double> values;
  for (int index = 0; index <= steps; ++index) {
    values.push_back(denoised(from + std::copysign(step, to - from) * index, step));
  }
  return values;
}

Result<std::optional<double>> swept_number(const Level& level, const Place& place) {
  const std::optional<Value> value = place.empty() ? std::nullopt : effective_value(level, place);
  const Field* field = field_at(place);
  if (const auto number = plain_number(value.value_or(Value()), field)) return number;
  if (value && value->is_list() && is_outline(place)) return 0;

  if (const std::optional<std::string> why = dead_end(level, place)) {
    return failure("no-such-field", "", *why);
  }
  if (!value && field != nullptr &&
      (field->kind == FieldKind::number || field->kind == FieldKind::integer)) {
    return std::nullopt;
  }
  const bool pair = value && value->pair();
  return failure("not-a-number", "",
                 fmt::format("{} is not a number{}", in_quotes(place.pointer()),
                             pair ? "; add /0 or /1 for one of its two" : ""));
}

std::vector<Place> likely_places(const Level& level) {
  std::vector<Place> places;
  const std::set<std::string> beams = beam_types(level);
  for (const std::string& type : type_names(level)) {
    const Parts parts = parts_of(level, type);
    const Place owner = Place() / "types" / type;
    const auto first = parts.control ? places.begin() : places.end();

    std::vector<Place> own = likely_sizes(parts, owner);
    if (beams.contains(type)) own.insert(own.begin(), owner / "size" / 0);
    if (parts.spin != 0) own.push_back(owner / "spin");
    if (parts.control) own.push_back(owner / "control" / "speed");
    const bool has_speed = !parts.weapons.empty() && parts.weapons.front().pattern.empty() &&
                           !parts.weapons.front().beam;
    if (has_speed && swept_number(level, owner / "weapons" / 0 / "speed"))
      own.push_back(owner / "weapons" / 0 / "speed");
    places.insert(first, own.begin(), own.end());
  }
  if (format_of(level) >= 2) add_logic_places(places, level);
  return places;
}

double round_step(double rough) {
  const double power = std::pow(10.0, std::floor(std::log10(rough)));
  const double digits = rough / power;
  return power * (digits < 1.5 ? 1 : digits < 3.5 ? 2 : digits < 7.5 ? 5 : 10);
}

SweepRange range_around(const Place& place, std::optional<double> number) {
  if (is_outline(place)) return {-2, 3, 0.5};

  const Field* field = field_at(place);
  const double value = number.value_or(field != nullptr ? field->starter.number(1) : 1);
  const double span = value == 0 ? 10 : std::abs(value) * 2;
  double step = round_step(span / 12);
  if (field != nullptr && field->kind == FieldKind::integer) step = std::max(step, 1.0);

  const double middle = std::round(value / step) * step;
  SweepRange range{middle - 5 * step, middle + 6 * step, step};
  if (field != nullptr && field->min < field->max) {
    const double least = field->min + (field->above_min ? step / 2 : 0);
    if (range.from < least) range.from += std::ceil((least - range.from) / step) * step;
    range.to = std::min(range.to, field->max);
  }
  return {denoised(range.from, step), denoised(range.to, step), denoised(step, step)};
}

SweepPlan recorded_sweep(Place place, std::vector<double> values, const Recording& run) {
  const RunLog& log = run.log();
  return {std::move(place), std::move(values),
          recorded_contender(log.inputs, log.start, run.last().over()), log.start.seed};
}

SweepPlan bot_sweep(Place place, std::vector<double> values, std::string bot, std::size_t seeds) {
  return {std::move(place),
          std::move(values),
          {.bot = std::move(bot), .ticks = swept_bot_ticks},
          0,
          seeds};
}

const Trial& telling_trial(const SweepRow& row) {
  // A run that was not won shows more of what the value does, unless most were won.
  const auto unwon = std::ranges::find_if(
      row.trials, [](const Trial& trial) { return trial.outcome != Outcome::won; });
  return unwon != row.trials.end() && 2 * row.tally.wins <= row.tally.runs ? *unwon
                                                                           : row.trials.front();
}

Task<Result<std::vector<SweepRow>>> run_sweep(Level level, Assets assets, SweepPlan plan) {
  if (const auto number = swept_number(level, plan.place); !number) {
    co_return tl::unexpected(number.error());
  }
  if (plan.seeds > most_sweep_runs / std::max<std::size_t>(1, plan.values.size())) {
    co_return failure("too-many-runs", "",
                      fmt::format("a sweep can have at most {} runs", most_sweep_runs));
  }

  const auto stage_of = [&](double value) -> Result<Stage> {
    if (const auto tried = with_measure(level, plan.place, value)) return compile(*tried, assets);
    return failure("bad-range", "",
                   fmt::format("the outline of {} cannot move by {} px: it would cross itself, or "
                               "leave nothing",
                               in_quotes(plan.place.pointer()), number_text(value)));
  };
  std::vector<SweepRow> rows;
  for (const double value : plan.values) {
    if (const Result<Stage> stage = stage_of(value); !stage)
      co_return tl::unexpected(stage.error());
    rows.push_back({value, {}, {}});

    const bool go_on = co_yield {};
    if (!go_on) co_return std::vector<SweepRow>();
  }

  // Runs are begun in order, so a stage is needed only for a while, and few are alive at once.
  SharedStage stage;
  const auto make = [&](std::size_t run) {
    const std::size_t seed = run % plan.seeds;
    if (seed == 0) stage = std::make_shared<const Stage>(*stage_of(rows[run / plan.seeds].value));
    return play_on_a_core(stage, plan.contender, plan.first_seed + seed);
  };
  const auto take = [&](std::size_t run, Trial trial) {
    rows[run / plan.seeds].trials.push_back(std::move(trial));
  };
  Task<bool> runs = on_all_cores<Trial>({rows.size() * plan.seeds, make, take});
  for (bool go_on = true; !runs.step(go_on);) {
    go_on = co_yield runs.progress();
  }

  std::erase_if(rows, [&](const SweepRow& row) { return row.trials.size() < plan.seeds; });
  for (SweepRow& row : rows) {
    std::ranges::sort(row.trials, {}, &Trial::seed);
    row.tally = tally_of(row.trials);
  }
  co_return rows;
}

std::string sweep_summary(const std::vector<SweepRow>& rows) {
  std::string text;
  std::size_t spans = 0;
  for (auto first = rows.begin(); first != rows.end();) {
    const Fate fate = fate_of(*first);
    const auto end = std::find_if(first, rows.end(), [&](const SweepRow& row) {
      const bool other_death = std::abs(tick_of_fate(row) - tick_of_fate(*first)) > coda_ticks;
      return fate_of(row) != fate || (fate == Fate::dies && other_death);
    });
    if (!text.empty()) text += "; ";
    if (++spans > most_summary_spans) return text + "and it changes again after that";

    const std::string from = number_text(first->value);
    const std::string to = number_text(std::prev(end)->value);
    const char* verb = fate == Fate::wins ? "wins" : "survives";
    if (fate == Fate::dies) {
      const bool leads = first == rows.begin() && from != to;
      text += fmt::format("dies on tick {} at {}{}", tick_of_fate(*first), from,
                          leads ? ", and likewise to " + to : "");
    } else if (first == rows.begin() && end != rows.end()) {
      text += fmt::format("{} {} to {}", verb, first->value < end->value ? "up" : "down", to);
    } else {
      text += from == to ? fmt::format("{} at {}", verb, from)
                         : fmt::format("{} from {} to {}", verb, from, to);
    }
    first = end;
  }
  return text;
}

}  // namespace kasuri
