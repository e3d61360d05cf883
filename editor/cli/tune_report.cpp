#include "editor/cli/tune_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "shared/format/json.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

std::optional<int> earliest_death(const SweepRow& row) {
  std::optional<int> earliest;
  for (const Trial& trial : row.trials) {
    if (trial.first_death) earliest = std::min(*trial.first_death, earliest.value_or(trial.ticks));
  }
  return earliest;
}

Value tune_row_value(const SweepRow& row) {
  const Tally& tally = row.tally;
  std::vector<Member> members{{"value", row.value},
                              {"runs", Value::whole(tally.runs)},
                              {"wins", Value::whole(tally.wins)},
                              {"losses", Value::whole(tally.losses)}};
  const auto add = [&](const std::string& key, const std::optional<Estimate>& estimate) {
    const auto part = [&](double Estimate::* which) {
      return estimate ? Value(std::round((*estimate).*which * 1e4) / 1e4) : Value();
    };
    members.push_back({key, part(&Estimate::value)});
    members.push_back({key + "_low", part(&Estimate::low)});
    members.push_back({key + "_high", part(&Estimate::high)});
  };
  add("win_rate", tally.win_rate);
  add("ticks_to_clear", tally.ticks_to_clear);
  add("deaths", tally.deaths);
  add("score", tally.score);

  const std::optional<int> death = earliest_death(row);
  members.push_back({"first_death", death ? Value(*death) : Value()});
  members.push_back({"loops", Value::whole(tally.loops)});
  return Value::record(std::move(members));
}

std::string tune_line(const SweepRow& row) {
  const Tally& tally = row.tally;
  const std::string rate = fmt::format("{:.0f}% ({:.0f}-{:.0f})", tally.win_rate.value * 100,
                                       tally.win_rate.low * 100, tally.win_rate.high * 100);
  const std::optional<int> death = earliest_death(row);
  return fmt::format(
      "{:>8} {:>6} {:>6} {:>7} {:>15} {:>15} {:>7.2f} {:>12}\n", number_text(row.value), tally.runs,
      tally.wins, tally.losses, tally.runs > 1 ? rate : "-",
      tally.ticks_to_clear ? fmt::format("{:.0f}", tally.ticks_to_clear->value) : "-",
      tally.deaths.value, death ? std::to_string(*death) : "-");
}

Value tune_rows_value(const std::vector<SweepRow>& rows) {
  std::vector<Value> values;
  std::ranges::transform(rows, std::back_inserter(values), tune_row_value);
  return Value::list(std::move(values));
}

Value tune_plan_value(const SweepPlan& plan) {
  const std::string& bot = plan.contender.bot;
  return Value::record({{"field", plan.place.pointer()},
                        {"player", bot.empty() ? "replay" : "bot:" + bot},
                        {"first_seed", Value::whole(plan.first_seed)},
                        {"seeds", Value::whole(plan.seeds)},
                        {"ticks", plan.contender.ticks}});
}

/// A row's keys, or else its values.
std::string tune_csv_line(const SweepRow& row, bool keys) {
  std::string text;
  const Value record = tune_row_value(row);
  for (const Member& member : record.members()) {
    text += keys ? member.key : member.value.is_null() ? "" : json_line(member.value);
    text += &member == &record.members().back() ? "\n" : ",";
  }
  return text;
}

}  // namespace

std::string tune_json(const SweepPlan& plan, const std::vector<SweepRow>& rows) {
  return json_document(tune_plan_value(plan).with("rows", tune_rows_value(rows)));
}

std::string tune_json(const SweepPlan& plan, const std::vector<LevelSweep>& sweeps) {
  std::vector<Value> levels;
  levels.reserve(sweeps.size());
  for (const LevelSweep& sweep : sweeps) {
    levels.push_back(Value::record({{"file", sweep.file}, {"rows", tune_rows_value(sweep.rows)}}));
  }
  return json_document(tune_plan_value(plan).with("levels", Value::list(std::move(levels))));
}

std::string tune_csv(const std::vector<SweepRow>& rows) {
  std::string text = tune_csv_line({}, true);
  for (const SweepRow& row : rows) {
    text += tune_csv_line(row, false);
  }
  return text;
}

std::string tune_csv(const std::vector<LevelSweep>& sweeps) {
  std::string text = "level," + tune_csv_line({}, true);
  for (const LevelSweep& sweep : sweeps) {
    for (const SweepRow& row : sweep.rows) {
      text += fmt::format("{},{}", sweep.number, tune_csv_line(row, false));
    }
  }
  return text;
}

std::string tune_table(const SweepPlan& plan, const std::vector<LevelSweep>& sweeps) {
  std::string text;
  for (const LevelSweep& sweep : sweeps) {
    text += (text.empty() ? "" : "\n") + sweep.file + ": " + tune_table(plan, sweep.rows);
  }
  return text;
}

std::string tune_table(const SweepPlan& plan, const std::vector<SweepRow>& rows) {
  const std::string& bot = plan.contender.bot;
  std::string text = fmt::format("{}, played by {}\n", plan.place.text(),
                                 bot.empty() ? "the replay's inputs" : "the " + bot + " bot");
  text += "   value   runs   wins  losses  win rate (95%)  ticks to clear  deaths  first death\n";

  std::size_t loops = 0;
  for (const SweepRow& row : rows) {
    text += tune_line(row);
    loops += row.tally.loops;
  }
  if (plan.seeds == 1) text += sweep_summary(rows) + "\n";
  if (loops > 0)
    text += fmt::format("a ball ended in an endless loop in {} of these runs\n", loops);
  return text;
}

}  // namespace kasuri
