#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "editor/cli/pack_stages.hpp"
#include "editor/cli/runs_report.hpp"
#include "editor/cli/subcommands.hpp"
#include "editor/lab/resize.hpp"
#include "editor/lab/sweep.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

/// One `--set`.
struct TriedNumber {
  Place place;
  double value = 0;
  bool is_used = false;
  std::optional<Problem> refusal;  ///< By a level that has no such number.
};

std::optional<TriedNumber> tried_number(const std::string& text) {
  const std::size_t sign = text.rfind('=');
  if (sign == std::string::npos) return std::nullopt;

  const std::optional<Place> place = Place::from_pointer(text.substr(0, sign));
  const std::optional<double> value = parse_decimal(text.substr(sign + 1));
  if (!place || !value) return std::nullopt;
  return TriedNumber{*place, *value};
}

/// With those of the numbers that it has.
Result<SharedStage> stage_with_numbers(const Stage& stage, std::vector<TriedNumber>& numbers) {
  Level level = stage.level;
  for (TriedNumber& number : numbers) {
    if (const auto old = swept_number(level, number.place); !old) {
      number.refusal = old.error();
      continue;
    }
    std::optional<Level> changed = with_measure(level, number.place, number.value);
    if (!changed) {
      return failure("bad-range", "",
                     fmt::format("the outline of {} cannot move by {} px",
                                 in_quotes(number.place.pointer()), number_text(number.value)));
    }
    level = std::move(*changed);
    number.is_used = true;
  }
  return stage_as_saved(level, stage.assets);
}

/// The versions of one level that were played, and the designer's own if that was given.
struct LevelVersions {
  PlayedLevels played;
  const PackStages::Entry* given = nullptr;
  std::optional<DesignedLevel> designed;
};

/// Each played level goes to its nearest kin among the given ones, or else with its namesakes.
std::vector<LevelVersions> sort_into_levels(PlayedLevels played, const PackStages& given) {
  std::vector<LevelVersions> levels;
  levels.reserve(given.levels.size());
  for (const PackStages::Entry& entry : given.levels) {
    levels.push_back(
        {{}, &entry, DesignedLevel(entry.stage.level, entry.stage.assets, entry.file)});
  }

  for (LevelVersions& level : levels) {
    PlayedLevels near;
    std::ranges::copy_if(played, std::back_inserter(near), [&](const auto& version) {
      const double own = kinship(*version, *level.designed);
      return std::ranges::none_of(levels, [&](const LevelVersions& other) {
        return kinship(*version, *other.designed) > own;
      });
    });
    level.played = played_versions(near, *level.designed);
    std::erase_if(played, [&](const auto& each) { return std::ranges::count(level.played, each); });
  }

  for (const auto& version : played) {
    auto home = std::ranges::find_if(levels, [&](const LevelVersions& level) {
      return level.given == nullptr && level.played.front()->name == version->name;
    });
    if (home == levels.end()) home = levels.emplace(home);
    home->played.push_back(version);
  }
  return levels;
}

/// On the designer's level, or else on each version as it was played.
Result<DeathVerdicts> verdicts_on(const LevelVersions& level, const StudiedRuns& runs,
                                  std::vector<TriedNumber>& numbers) {
  if (level.given != nullptr) {
    return stage_with_numbers(level.given->stage, numbers).map([&](SharedStage stage) {
      return judge_deaths(runs, std::move(stage)).finish();
    });
  }

  DeathVerdicts verdicts;
  for (const auto& version : level.played) {
    const Result<SharedStage> stage = stage_with_numbers(*version->stage, numbers);
    if (!stage) return tl::unexpected(stage.error());

    StudiedRuns its;
    std::ranges::copy_if(runs, std::back_inserter(its),
                         [&](const auto& study) { return study->run->level == version; });
    std::ranges::move(judge_deaths(its, *stage).finish(), std::back_inserter(verdicts));
  }
  return verdicts;
}

Result<LevelRuns> review_level(const LevelVersions& level, const RunCollection& collection,
                               bool is_judged, std::vector<TriedNumber>& numbers) {
  // Version by version, as verdicts_on() has them.
  PlayerRuns runs;
  for (const auto& version : level.played) {
    std::ranges::copy(collection.runs_of({version}), std::back_inserter(runs));
  }

  LevelRuns result{level.designed ? level.designed->name : level.played.front()->name.text};
  if (level.designed) {
    result.file = level.given->file;
    result.version = level.designed->hash;
  }
  const std::size_t bytes = is_judged ? death_worlds_budget / (runs.size() + 1) : 0;
  result.runs = study_runs(std::move(runs), bytes).finish();
  if (!is_judged) return result;

  Result<DeathVerdicts> verdicts = verdicts_on(level, result.runs, numbers);
  if (!verdicts) {
    return failure(verdicts.error().code, result.file, "with --set, " + verdicts.error().message);
  }
  result.verdicts = std::move(*verdicts);
  return result;
}

/// A file that cannot be read does not hide the others.
int collect_runs(const Arguments& arguments, RunCollection& collection, RunsReport& report,
                 const Console& console) {
  int status = exit_done;
  for (const std::string& given : arguments.texts("RUNS")) {
    for (const std::string& path : runs_files_at(given)) {
      Result<RunsFile> file = load_runs(path);
      const std::size_t count = file ? file->runs.size() : 0;
      const Result<std::size_t> added =
          file ? collection.add(std::move(*file), path) : tl::unexpected(file.error());
      if (!added) {
        status = console.fail(added.error());
        continue;
      }
      ++report.files;
      report.repeats += count - *added;
    }
  }
  return status;
}

int report_runs(const Arguments& arguments, const Console& console) {
  std::vector<TriedNumber> numbers;
  for (const std::string& text : arguments.texts("--set")) {
    std::optional<TriedNumber> number = tried_number(text);
    if (!number) {
      return console.misuse("--set is " + in_quotes(text) +
                            ", but must be a JSON pointer and a number, such as "
                            "/types/ship/hitboxes/0/radius=2.5");
    }
    numbers.push_back(std::move(*number));
  }

  PackStages given;
  if (arguments.has("--level")) {
    auto loaded = load_stages(arguments.text("--level"));
    if (!loaded) return console.fail(loaded.error());
    given = std::move(*loaded);
  }

  RunCollection collection;
  RunsReport report;
  int status = collect_runs(arguments, collection, report, console);
  if (report.files == 0) return status;

  for (const LevelVersions& level : sort_into_levels(collection.levels(), given)) {
    const bool is_judged = given.levels.empty() ? !numbers.empty() : level.given != nullptr;
    Result<LevelRuns> reviewed = review_level(level, collection, is_judged, numbers);
    if (!reviewed) return console.fail(reviewed.error());

    for (const auto& study : reviewed->runs) {
      if (!study->plays_as_recorded) status = console.fail(unfaithful_run(*study->run));
    }
    report.levels.push_back(std::move(*reviewed));
  }
  for (const TriedNumber& number : numbers) {
    if (!number.is_used && number.refusal)
      return console.misuse("--set: " + number.refusal->message);
  }

  console.out(arguments.has("--json") ? runs_json(report) : runs_table(report));
  return status;
}

}  // namespace

Subcommand runs_subcommand() {
  using Form = Argument::Form;
  return {"runs",
          "Say where playtesters died, and which deaths a change would have spared",
          {{"RUNS", Form::texts, "Files that playtesters saved, or folders of them", "", true},
           {"--level", Form::text, "Judge the deaths on this level, or on the levels of this pack",
            "FILE"},
           {"--set", Form::texts,
            "Judge them with a number changed, as in /types/ship/hitboxes/0/radius=2.5",
            "JSON_POINTER=N"},
           {"--json", Form::flag, "Print JSON"}},
          report_runs};
}

}  // namespace kasuri
