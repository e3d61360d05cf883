#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "editor/cli/pack_stages.hpp"
#include "editor/cli/subcommands.hpp"
#include "editor/lab/runs/deaths.hpp"
#include "editor/lab/runs/likeness.hpp"
#include "runtime/replay/replay_file.hpp"
#include "runtime/sim/body.hpp"
#include "shared/format/json.hpp"
#include "shared/format/pack_file.hpp"

namespace kasuri {

namespace {

/// The level that a replay is most likely a run of. Null if none is at all like it.
const PackStages::Entry* level_of_replay(const Replay& replay, const PackStages& given) {
  if (!given.is_pack) return &given.levels.front();

  const PackStages::Entry* best = nullptr;
  double most = 0.25;
  for (const PackStages::Entry& entry : given.levels) {
    const Value& name = entry.stage.level.root["name"];
    const bool is_namesake = !name.text().empty() && name == replay.level.root["name"];
    const double sameness =
        object_likeness(replay.level, entry.stage.level) + (is_namesake ? 1 : 0);
    if (sameness <= most) continue;
    best = &entry;
    most = sameness;
  }
  return best;
}

struct Verified {
  std::string level;  ///< Empty for the replay's own.
  std::optional<Verdict> verdict;
  std::optional<Problem> failure;
  std::size_t runs = 0;  ///< In a playtester's file, which has no one verdict.
};

Verified verify_runs(const std::string& path, bool has_level) {
  if (has_level) {
    return {.failure = failure("wrong-kind", path,
                               "this is a player's runs; ask what another level does to them with "
                               "`kasuri runs`")
                           .value()};
  }

  RunCollection collection;
  const auto added = load_runs(path).and_then(
      [&](RunsFile file) { return collection.add(std::move(file), path); });
  if (!added) return {.failure = added.error()};

  for (const auto& study : study_runs(collection.runs(), 0).finish()) {
    if (!study->plays_as_recorded) return {.failure = unfaithful_run(*study->run)};
  }
  return {.runs = *added};
}

Verified verify_file(const std::string& path, const std::optional<PackStages>& given) {
  const auto replay = load_replay(path);
  if (!replay && kind_of_file(path) == DocumentKind::runs) {
    return verify_runs(path, given.has_value());
  }
  if (!replay) return {.failure = replay.error()};

  const auto failed = [&](std::string why) {
    return Problem{.message = std::move(why), .file = path};
  };
  const PackStages::Entry* level = given ? level_of_replay(*replay, *given) : nullptr;
  if (given && level == nullptr) {
    return {.failure = failed("no level of the pack has its name or its objects; give the level "
                              "itself with --level")};
  }

  const auto verdict = level != nullptr ? verify_outcome(*replay, level->stage) : verify(*replay);
  if (!verdict) return {.failure = failed(verdict.error().message)};

  Verified verified{level != nullptr ? level->file : "", *verdict};
  const std::string where = given && given->is_pack ? "on " + verified.level + ", " : "";
  if (!verdict->passed) verified.failure = failed(where + verdict->message);
  return verified;
}

Value verified_value(const std::string& path, const Verified& verified) {
  const std::optional<Verdict>& verdict = verified.verdict;
  return Value::record(
      {{"file", path},
       {"level", verified.level.empty() ? Value() : verified.level},
       {"passed", !verified.failure},
       {"outcome", verdict ? name_of(verdict->ending.outcome) : Value()},
       {"ticks", verdict ? verdict->ending.ticks : Value()},
       {"score", verdict ? static_cast<double>(verdict->ending.score) : Value()},
       {"hash", verdict ? hash_digits(verdict->ending.hash) : Value()},
       {"differs_at", verdict && verdict->differs_at ? *verdict->differs_at : Value()},
       {"message", verified.failure ? verified.failure->message : ""}});
}

int verify_files(const Arguments& arguments, const Console& console) {
  std::optional<PackStages> given;
  if (arguments.has("--level")) {
    auto loaded = load_stages(arguments.text("--level"));
    if (!loaded) return console.fail(loaded.error());
    given = std::move(*loaded);
  }

  int status = exit_done;
  const bool is_pack = given && given->is_pack;
  std::vector<Value> listed;
  std::set<std::string> played;
  for (const std::string& path : arguments.texts("REPLAY")) {
    const Verified verified = verify_file(path, given);
    listed.push_back(verified_value(path, verified));
    played.insert(verified.level);
    if (verified.failure) {
      status = console.fail(*verified.failure);
    } else if (!arguments.has("--json") && !verified.verdict) {
      console.out(fmt::format("{}: ok, {} {} as recorded\n", path, verified.runs,
                              verified.runs == 1 ? "run plays" : "runs play"));
    } else if (!arguments.has("--json")) {
      const Ending& ending = verified.verdict->ending;
      console.out(fmt::format("{}: ok{}, {} after {} ticks, score {}, hash {}\n", path,
                              is_pack ? " on " + verified.level : "", name_of(ending.outcome),
                              ending.ticks, ending.score, hash_digits(ending.hash)));
    }
  }

  std::vector<Value> unplayed;
  for (std::size_t i = 0; is_pack && i < given->levels.size(); ++i) {
    const std::string& file = given->levels[i].file;
    if (played.contains(file)) continue;
    unplayed.emplace_back(file);
    console.err(file + ": none of the replays is of this level\n");
  }
  if (arguments.has("--json")) {
    console.out(json_document(Value::record({{"passed", status == exit_done},
                                             {"replays", Value::list(std::move(listed))},
                                             {"unplayed", Value::list(std::move(unplayed))}})));
  }
  return status;
}

}  // namespace

Subcommand verify_subcommand() {
  using Form = Argument::Form;
  return {
      "verify",
      "Play replays again, and name the first tick that differs",
      {{"REPLAY", Form::texts, "Replays, or playtesters' runs", "", true},
       {"--level", Form::text,
        "Ask whether the inputs still give the outcome on this level, or on theirs in this pack",
        "FILE"},
       {"--json", Form::flag, "Print JSON"}},
      verify_files};
}

}  // namespace kasuri
