#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "editor/cli/counter_option.hpp"
#include "editor/cli/pack_stages.hpp"
#include "editor/cli/run_report.hpp"
#include "editor/cli/subcommands.hpp"
#include "editor/lab/bot.hpp"
#include "runtime/game/next_level.hpp"
#include "runtime/replay/replay_file.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

/// Who plays, from what start, and for how long.
struct RunPlan {
  Start start;
  std::unique_ptr<Bot> bot;
  InputLog inputs;
  int ticks = bot_tick_limit;
  bool has_own_limit = false;
  std::string player;  ///< As a replay names whose inputs these are.
};

Result<RunPlan> plan_of(const Arguments& arguments) {
  RunPlan plan;
  if (arguments.has("--inputs")) {
    auto replay = load_replay(arguments.text("--inputs"));
    if (!replay) return tl::unexpected(replay.error());
    plan = {replay->start, nullptr, std::move(replay->inputs), replay->ending.ticks, true};
    plan.player = replay->player;
  }
  if (const auto ticks = arguments.whole("--ticks")) {
    plan.ticks = static_cast<int>(*ticks);
    plan.has_own_limit = true;
  }

  plan.start.seed = arguments.whole("--seed").value_or(plan.start.seed);
  plan.bot = make_bot(arguments.text("--bot"), plan.start.seed);
  if (plan.bot) plan.player = "bot:" + arguments.text("--bot");
  return plan;
}

/// With the line of the weapon or row that is at fault.
Problem runaway_problem(const World& world, const std::string& path) {
  std::vector<Problem> problems{{world.fault, "runaway", Severity::error, world.fault_place}};
  const auto file = load_level(path);
  locate(problems, file.value_or(LevelFile{.source = {path}}));
  return problems.front();
}

struct PlayedRun {
  World world;
  InputLog inputs;
};

/// `tell`, if it is set, is given each event as it comes, since a long run has millions.
PlayedRun play_run(const Stage& stage, const RunPlan& plan,
                   const std::function<void(const Value&)>& tell) {
  PlayedRun run{start(stage, plan.start), {}};
  World& world = run.world;
  Stepper stepper;
  while (!world.over() && world.tick < plan.ticks) {
    const Input input = plan.bot ? plan.bot->play(stage, world) : plan.inputs.at(world.tick + 1);
    run.inputs.append(input);
    const Events& events = stepper.step(stage, world, input);
    for (std::size_t i = 0; tell && i < events.list.size(); ++i) {
      tell(event_value(stage, world.tick, events.list[i], events.detail(events.list[i])));
    }
  }
  return run;
}

/// Says why a run has no outcome, if that was not asked for.
int report_stop(const World& world, const RunPlan& plan, const std::string& path,
                const Console& console) {
  if (!world.fault.empty()) return console.fail(runaway_problem(world, path));
  if (!world.over() && !plan.has_own_limit) {
    console.err(fmt::format("{}: the game had not ended after {} ticks; --ticks plays longer\n",
                            path, world.tick));
  }
  return exit_done;
}

Replay replay_of_run(const Stage& stage, const RunPlan& plan, InputLog inputs) {
  Replay replay = record(stage, plan.start, std::move(inputs));
  replay.player = plan.player;
  return replay;
}

/// Each level is played as it would be by itself, so a lost one does not hide those after it.
/// With --carry, they are one game.
int run_pack(const PackStages& pack, const Arguments& arguments, const FilesRead& read,
             const Console& console) {
  for (const char* option : {"--inputs", "--events"}) {
    if (arguments.has(option))
      return console.misuse(option + std::string(" needs one level, not a pack"));
  }

  int status = exit_done;
  std::size_t wins = 0;
  std::vector<Value> listed;
  std::vector<OutputFile> replays;
  std::set<std::string> names;

  const bool carries = arguments.has("--carry");
  Start how = *with_given_counters(plan_of(arguments)->start, pack, arguments);
  if (carries) how.lives = pack.lives;
  const std::size_t count = carries ? pack.order.size() : pack.levels.size();
  for (std::size_t i = 0; i < count && (!carries || wins == i); ++i) {
    const auto& [file, stage] = pack.levels[carries ? pack.order[i] : i];
    RunPlan plan = std::move(*plan_of(arguments));
    plan.start = how;
    PlayedRun run = play_run(stage, plan, nullptr);
    if (carries) how = next_level_start(stage, how, run.world, pack.carry);
    wins += run.world.outcome == Outcome::won ? 1U : 0U;
    listed.push_back(run_value(stage, run.world).without("objects").with("file", file));
    if (!arguments.has("--json")) console.out(file + ": " + run_summary(run.world));
    status = std::max(status, report_stop(run.world, plan, file, console));
    if (!arguments.has("--record")) continue;

    std::string name = stem_of(file);
    for (int number = 2; !names.insert(lower_case(name)).second; ++number) {
      name = fmt::format("{}-{}", stem_of(file), number);
    }
    replays.push_back(replay_output(replay_of_run(stage, plan, std::move(run.inputs)),
                                    join_path(arguments.text("--record"), name + replay_extension),
                                    folder_of(file)));
  }

  console.out(arguments.has("--json")
                  ? json_document(Value::record(
                        {{"wins", Value::whole(wins)}, {"levels", Value::list(listed)}}))
                  : fmt::format("won {} of {}\n", wins, count));
  if (status != exit_done) return status;
  const auto saved = save_files(replays, read);
  return saved ? exit_done : console.fail(saved.error());
}

int run_level(const Arguments& arguments, const Console& console) {
  const std::string path = arguments.text("LEVEL");
  const std::string recording = arguments.text("--record");
  if (!recording.empty() && absolute_path(recording) == absolute_path(path)) {
    return console.misuse("--record would write over the level");
  }

  FilesRead read;
  const auto given = read.during([&] { return load_stages(path); });
  if (!given) return console.fail(given.error());
  if (const auto how = with_given_counters({}, *given, arguments); !how) {
    return console.misuse(how.error());
  }
  if (given->is_pack) return run_pack(*given, arguments, read, console);
  if (arguments.has("--carry")) return console.misuse("--carry needs a pack");

  const Stage& stage = given->levels.front().stage;
  auto plan = read.during([&] { return plan_of(arguments); });
  if (!plan) return console.fail(plan.error());
  plan->start = *with_given_counters(plan->start, *given, arguments);

  const bool json = arguments.has("--json");
  const bool with_events = arguments.has("--events");
  const char* separator = "\n    ";
  const std::function<void(const Value&)> print_event = [&](const Value& event) {
    console.out(json ? std::exchange(separator, ",\n    ") + json_line(event) : event_line(event));
  };
  if (json && with_events) console.out("{\n  \"events\": [");
  PlayedRun run = play_run(stage, *plan, with_events ? print_event : nullptr);

  const std::string result =
      json ? json_document(run_value(stage, run.world)) : run_summary(run.world);
  console.out(json && with_events ? "\n  ]," + result.substr(1) : result);

  const int status = report_stop(run.world, *plan, path, console);
  if (status != exit_done || recording.empty()) return status;

  const auto saved = save_replay(replay_of_run(stage, *plan, std::move(run.inputs)), recording,
                                 folder_of(path), std::move(read));
  return saved ? exit_done : console.fail(saved.error());
}

}  // namespace

Subcommand run_subcommand() {
  using Form = Argument::Form;
  return {
      "run",
      "Play a level, or each level of a pack, with no window",
      {{"LEVEL", Form::text, "The level or pack", "", true},
       {.name = "--ticks",
        .form = Form::whole,
        .help = "Stop after this tick (default: 36000, or the replay's length)",
        .value_name = "N",
        .most = limits::ticks},
       {"--seed", Form::whole,
        "Seed the level's and the bot's randomness (default: 0, or the replay's)", "S"},
       {"--bot", Form::text, "Let a bot play: idle, novice or expert", "NAME", false, bot_names()},
       {"--inputs", Form::text, "Play a replay's inputs", "REPLAY", false, {}, "--bot"},
       counter_option(),
       {"--carry", Form::flag,
        "Play a pack as one game, with lives, score and counters carried on"},
       {"--record", Form::text, "Save the run as a replay; for a pack, into this folder", "FILE"},
       {"--events", Form::flag, "Print every event"},
       {"--json", Form::flag, "Print JSON"}},
      run_level};
}

}  // namespace kasuri
