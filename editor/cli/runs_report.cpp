#include "editor/cli/runs_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "shared/format/json.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

constexpr int stretch_ticks = 5 * ticks_per_second;
constexpr double square_side = 50;
constexpr std::size_t most_table_lines = 5;

/// Deaths by something that they have in common: the most first, and then in order.
template <class By>
using Ranking = std::vector<std::pair<By, DeathCount>>;

template <class KeyOf>
auto ranked_deaths(const LevelRuns& level, KeyOf key_of_death) {
  using By = decltype(key_of_death(Death{}));
  std::map<By, DeathCount> counts;
  for (std::size_t run = 0; run < level.runs.size(); ++run) {
    const std::vector<Death>& deaths = level.runs[run]->deaths;
    for (std::size_t i = 0; i < deaths.size(); ++i) {
      counts[key_of_death(deaths[i])].add(level.verdicts ? (*level.verdicts)[run][i]
                                                         : DeathVerdict::dies);
    }
  }
  Ranking<By> ranking(counts.begin(), counts.end());
  std::ranges::stable_sort(ranking, std::greater(),
                           [](const auto& entry) { return entry.second.deaths; });
  return ranking;
}

struct DeathSummary {
  DeathCount all;
  Ranking<std::string> by_cause;
  Ranking<int> by_time;                         ///< By the first tick of a stretch.
  Ranking<std::pair<double, double>> by_place;  ///< By the top left of a square.
  std::size_t old = 0;
  std::map<Outcome, std::size_t> outcomes;
};

bool is_old_run(const LevelRuns& level, const StudiedRun& study) {
  return level.version && *level.version != study.run->level->hash;
}

DeathSummary summary_of(const LevelRuns& level) {
  const auto edge = [](double at) { return std::floor(at / square_side) * square_side + 0.0; };
  const auto all = ranked_deaths(level, [](const Death&) { return 0; });
  DeathSummary summary{
      all.empty() ? DeathCount{} : all.front().second,
      ranked_deaths(level, [](const Death& death) { return death.cause; }),
      ranked_deaths(level,
                    [](const Death& death) { return death.clock / stretch_ticks * stretch_ticks; }),
      ranked_deaths(level, [&](const Death& death) {
        return std::pair(edge(death.mark.at.x), edge(death.mark.at.y));
      })};
  for (const auto& study : level.runs) {
    ++summary.outcomes[study->run->ending.outcome];
    if (is_old_run(level, *study)) ++summary.old;
  }
  return summary;
}

Value listed_death(const Death& death, const Stage& stage, Value verdict) {
  const Mark& mark = death.mark;
  const auto tenths = [](double at) { return std::round(at * 10) / 10 + 0.0; };
  return Value::record(
      {{"tick", mark.tick},
       {"clock", death.clock},
       {"at", Vec2{tenths(mark.at.x), tenths(mark.at.y)}},
       {"cause", death.cause},
       {"who", stage.kinds[mark.who_kind].type},
       {"by", mark.other_kind < stage.kinds.size() ? stage.kinds[mark.other_kind].type : Value()},
       {"verdict", std::move(verdict)}});
}

Value listed_run(const LevelRuns& level, std::size_t index) {
  const StudiedRun& study = *level.runs[index];
  const PlayerRun& run = *study.run;
  std::vector<Value> deaths;
  deaths.reserve(study.deaths.size());
  for (const Death& death : study.deaths) {
    deaths.push_back(
        listed_death(death, *run.log.stage,
                     level.verdicts ? name_of((*level.verdicts)[index][deaths.size()]) : Value()));
  }
  return Value::record({{"id", run.id},
                        {"file", run.file},
                        {"version", hash_digits(run.level->hash)},
                        {"old", level.version ? is_old_run(level, study) : Value()},
                        {"plays_as_recorded", study.plays_as_recorded},
                        {"outcome", name_of(run.ending.outcome)},
                        {"ticks", run.ending.ticks},
                        {"score", static_cast<double>(run.ending.score)},
                        {"deaths", Value::list(std::move(deaths))}});
}

Value listed_level(const LevelRuns& level) {
  DeathSummary summary = summary_of(level);
  const auto if_judged = [&](std::size_t count) {
    return level.verdicts ? Value::whole(count) : Value();
  };
  const auto listed = [&](const auto& ranking, const auto& members_of) {
    std::vector<Value> rows;
    rows.reserve(ranking.size());
    for (const auto& [by, count] : ranking) {
      rows.push_back(Value::record(members_of(by))
                         .with("deaths", Value::whole(count.deaths))
                         .with("spared", if_judged(count.spared)));
    }
    return Value::list(std::move(rows));
  };
  const auto cause = [](const std::string& text) { return std::vector<Member>{{"cause", text}}; };
  const auto stretch = [](int first) {
    return std::vector<Member>{{"from", first}, {"to", first + stretch_ticks}};
  };
  const auto square = [](std::pair<double, double> corner) {
    const Vec2 from{corner.first, corner.second};
    return std::vector<Member>{{"from", from}, {"to", from + Vec2{square_side, square_side}}};
  };

  std::vector<Value> runs;
  runs.reserve(level.runs.size());
  for (std::size_t index = 0; index < level.runs.size(); ++index) {
    runs.push_back(listed_run(level, index));
  }
  return Value::record({{"name", level.name},
                        {"file", level.file.empty() ? Value() : level.file},
                        {"version", level.version ? hash_digits(*level.version) : Value()},
                        {"runs", Value::whole(runs.size())},
                        {"old", level.version ? Value::whole(summary.old) : Value()},
                        {"wins", Value::whole(summary.outcomes[Outcome::won])},
                        {"losses", Value::whole(summary.outcomes[Outcome::lost])},
                        {"unfinished", Value::whole(summary.outcomes[Outcome::playing])},
                        {"deaths", Value::whole(summary.all.deaths)},
                        {"spared", if_judged(summary.all.spared)},
                        {"dies_otherwise", if_judged(summary.all.otherwise)},
                        {"unknown", if_judged(summary.all.unknown)},
                        {"by_cause", listed(summary.by_cause, cause)},
                        {"by_time", listed(summary.by_time, stretch)},
                        {"by_place", listed(summary.by_place, square)},
                        {"by_run", Value::list(std::move(runs))}});
}

/// A tester's file must not be able to write control characters to a terminal.
std::string printable(const std::string& text) {
  const std::string quoted = in_quotes(text);
  return quoted.substr(1, quoted.size() - 2);
}

std::string level_table(const LevelRuns& level) {
  const std::string title =
      "\n" + printable(level.name) + (level.file.empty() ? "" : " (" + level.file + ")");
  if (level.runs.empty()) return title + ": no runs\n";

  DeathSummary summary = summary_of(level);
  std::string text = fmt::format("{}: runs {}, won {}, lost {}, unfinished {}; deaths {}\n", title,
                                 level.runs.size(), summary.outcomes[Outcome::won],
                                 summary.outcomes[Outcome::lost],
                                 summary.outcomes[Outcome::playing], summary.all.deaths);
  if (summary.old > 0) text += fmt::format("of an older version: {} of the runs\n", summary.old);
  if (summary.all.deaths == 0) return text;

  if (level.verdicts) {
    text += fmt::format("spared: {} of {}", summary.all.spared, summary.all.deaths);
    if (const std::size_t count = summary.all.otherwise; count > 0)
      text += fmt::format("; would escape and die otherwise: {}", count);
    if (const std::size_t count = summary.all.unknown; count > 0)
      text += fmt::format("; cannot be judged: {}", count);
    text += "\n";
  }

  const auto add = [&](const char* heading, const auto& ranking, const auto& words_for) {
    text += fmt::format("  deaths{}  {}\n", level.verdicts ? "  spared" : "", heading);
    for (std::size_t i = 0; i < std::min(ranking.size(), most_table_lines); ++i) {
      const auto& [by, count] = ranking[i];
      text += fmt::format("{:>8}{}  {}\n", count.deaths,
                          level.verdicts ? fmt::format("{:>8}", count.spared) : "", words_for(by));
    }
  };
  add("cause", summary.by_cause, printable);
  add("time", summary.by_time,
      [](int first) { return clock_text(first) + " to " + clock_text(first + stretch_ticks); });
  add("place", summary.by_place, [](std::pair<double, double> corner) {
    return fmt::format("x {} to {}, y {} to {}", number_text(corner.first),
                       number_text(corner.first + square_side), number_text(corner.second),
                       number_text(corner.second + square_side));
  });
  return text;
}

std::size_t runs_in(const RunsReport& report) {
  std::size_t runs = 0;
  for (const LevelRuns& level : report.levels) {
    runs += level.runs.size();
  }
  return runs;
}

}  // namespace

std::string runs_json(const RunsReport& report) {
  std::vector<Value> levels;
  std::ranges::transform(report.levels, std::back_inserter(levels), listed_level);
  return json_pretty(Value::record({{"files", Value::whole(report.files)},
                                    {"runs", Value::whole(runs_in(report))},
                                    {"repeats", Value::whole(report.repeats)},
                                    {"levels", Value::list(std::move(levels))}}));
}

std::string runs_table(const RunsReport& report) {
  std::string text = fmt::format("files {}, runs {}", report.files, runs_in(report));
  if (report.repeats > 0) text += fmt::format(", repeats left out {}", report.repeats);
  text += "\n";
  for (const LevelRuns& level : report.levels) {
    text += level_table(level);
  }
  return text;
}

}  // namespace kasuri
