#include <fmt/core.h>

#include "editor/cli/counter_option.hpp"
#include "editor/cli/pack_stages.hpp"
#include "editor/cli/subcommands.hpp"
#include "editor/cli/tune_report.hpp"
#include "editor/system/job.hpp"
#include "runtime/replay/replay_file.hpp"
#include "shared/level/limits.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

Result<Contender> contender_of(const Arguments& arguments) {
  Contender contender{arguments.text("--bot")};
  if (arguments.has("--inputs")) {
    Result<Replay> replay = load_replay(arguments.text("--inputs"));
    if (!replay) return tl::unexpected(replay.error());
    contender = recorded_contender(std::move(replay->inputs), replay->start,
                                   replay->ending.outcome != Outcome::playing);
  }
  if (const auto ticks = arguments.whole("--ticks")) contender.ticks = static_cast<int>(*ticks);
  return contender;
}

/// A long sweep says now and then how far it has come.
Result<std::vector<SweepRow>> sweep_aloud(const Stage& stage, const SweepPlan& plan,
                                          const Console& console) {
  Job<Result<std::vector<SweepRow>>> sweep;
  sweep.start(run_sweep(stage.level, stage.assets, plan));
  while (true) {
    if (auto rows = sweep.take(5)) return std::move(*rows);
    console.err(fmt::format("played {} of {} runs\n", sweep.progress().done,
                            plan.values.size() * plan.seeds));
  }
}

/// Says which runs were stopped by runaway content, and returns whether any was.
bool report_runaways(const std::string& path, const std::vector<SweepRow>& rows,
                     const Console& console) {
  bool any = false;
  for (const SweepRow& row : rows) {
    const auto stopped =
        std::ranges::find_if(row.trials, [](const Trial& trial) { return !trial.fault.empty(); });
    if (stopped == row.trials.end()) continue;

    any = true;
    console.fail(
        failure("runaway", path, fmt::format("at {}, {}", number_text(row.value), stopped->fault))
            .value());
  }
  return any;
}

/// A level that does not have the number is left out.
int tune_pack(const PackStages& pack, const SweepPlan& plan, const Arguments& arguments,
              const Console& console) {
  if (arguments.has("--inputs")) return console.misuse("--inputs needs one level, not a pack");

  std::vector<LevelSweep> sweeps;
  std::vector<Problem> skipped;
  for (const auto& [file, stage] : pack.levels) {
    Result<std::vector<SweepRow>> rows = sweep_aloud(stage, plan, console);
    if (rows) {
      sweeps.push_back({file, sweeps.size() + skipped.size() + 1, std::move(*rows)});
      continue;
    }
    rows.error().file = file;
    if (rows.error().code != "no-such-field") return console.fail(rows.error());
    skipped.push_back(rows.error());
  }
  if (sweeps.empty()) return console.fail(skipped.front());

  for (const Problem& why : skipped) {
    console.err(fmt::format("{}: left out, since {}\n", why.file, why.message));
  }
  console.out(arguments.has("--json")  ? tune_json(plan, sweeps)
              : arguments.has("--csv") ? tune_csv(sweeps)
                                       : tune_table(plan, sweeps));
  int status = exit_done;
  for (const LevelSweep& sweep : sweeps) {
    if (report_runaways(sweep.file, sweep.rows, console)) status = exit_failed;
  }
  return status;
}

int tune_level(const Arguments& arguments, const Console& console) {
  if (!arguments.has("--inputs") && !arguments.has("--bot")) {
    return console.misuse("tune needs a player: give --inputs REPLAY or --bot NAME");
  }
  const std::optional<Place> place = Place::from_pointer(arguments.text("--field"));
  if (!place) {
    return console.misuse("--field must be a JSON pointer, such as /types/ship/hitboxes/0/radius");
  }
  const Result<std::vector<double>> values = sweep_values(
      *arguments.number("--from"), *arguments.number("--to"), *arguments.number("--step"));
  if (!values) return console.misuse(values.error().message);

  const std::string path = arguments.text("LEVEL");
  const auto given = load_stages(path);
  if (!given) return console.fail(given.error());
  Result<Contender> contender = contender_of(arguments);
  if (!contender) return console.fail(contender.error());
  const auto how = with_given_counters(contender->start, *given, arguments);
  if (!how) return console.misuse(how.error());
  contender->start = *how;

  const std::uint64_t first_seed = arguments.whole("--first-seed").value_or(contender->start.seed);
  const SweepPlan plan{*place, *values, std::move(*contender), first_seed,
                       arguments.whole("--seeds").value_or(1)};
  if (given->is_pack) return tune_pack(*given, plan, arguments, console);

  Result<std::vector<SweepRow>> rows = sweep_aloud(given->levels.front().stage, plan, console);
  if (!rows) {
    rows.error().file = path;
    return console.fail(rows.error());
  }

  console.out(arguments.has("--json")  ? tune_json(plan, *rows)
              : arguments.has("--csv") ? tune_csv(*rows)
                                       : tune_table(plan, *rows));
  return report_runaways(path, *rows, console) ? exit_failed : exit_done;
}

}  // namespace

Subcommand tune_subcommand() {
  using Form = Argument::Form;
  return {
      "tune",
      "Play a level, or each level of a pack, once for each value of one number and each seed",
      {{"LEVEL", Form::text, "The level or pack", "", true},
       {"--field", Form::text, "The number, such as /types/ship/hitboxes/0/radius", "JSON_POINTER",
        true},
       {"--from", Form::number, "The first value", "A", true},
       {"--to", Form::number, "The last value", "B", true},
       {"--step", Form::number, "From one value to the next", "D", true},
       {"--bot", Form::text, "Let a bot play: idle, novice or expert", "NAME", false, bot_names()},
       {"--inputs", Form::text, "Play a replay's inputs", "REPLAY", false, {}, "--bot"},
       {.name = "--seeds",
        .form = Form::whole,
        .help = "How many runs for each value (default: 1)",
        .value_name = "N",
        .least = 1,
        .most = most_sweep_runs},
       {"--first-seed", Form::whole,
        "The seed of each value's first run (default: 0, or the replay's)", "S"},
       {.name = "--ticks",
        .form = Form::whole,
        .help = "Stop each run after this tick (default: 36000, or just after the replay's end)",
        .value_name = "N",
        .most = limits::ticks},
       counter_option(),
       {"--json", Form::flag, "Print JSON"},
       {"--csv", Form::flag, "Print CSV", "", false, {}, "--json"}},
      tune_level};
}

}  // namespace kasuri
