#include <fmt/core.h>

#include <utility>

#include "editor/cli/run_report.hpp"
#include "editor/cli/subcommands.hpp"
#include "editor/lab/bot.hpp"
#include "runtime/replay/replay_file.hpp"
#include "runtime/stage/load.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"

namespace kasuri {

namespace {

/// Who plays, from what start, and for how long.
struct RunPlan {
  Start start;
  std::unique_ptr<Bot> bot;
  InputLog inputs;
  int ticks = bot_tick_limit;
  bool has_own_limit = false;
};

Result<RunPlan> plan_of(const Arguments& arguments) {
  RunPlan plan;
  if (arguments.has("--inputs")) {
    auto replay = load_replay(arguments.text("--inputs"));
    if (!replay) return tl::unexpected(replay.error());
    plan = {replay->start, nullptr, std::move(replay->inputs), replay->ending.ticks, true};
  }
  if (const auto ticks = arguments.whole("--ticks")) {
    plan.ticks = static_cast<int>(*ticks);
    plan.has_own_limit = true;
  }

  plan.start.seed = arguments.whole("--seed").value_or(plan.start.seed);
  plan.bot = make_bot(arguments.text("--bot"), plan.start.seed);
  return plan;
}

/// With the line of the weapon or row that is at fault.
Problem runaway_problem(const World& world, const std::string& path) {
  std::vector<Problem> problems{{world.fault, "runaway", Severity::error, world.fault_place}};
  const auto file = load_level(path);
  locate(problems, file ? file->source : Source{path});
  return problems.front();
}

int run_level(const Arguments& arguments, const Console& console) {
  const std::string path = arguments.text("LEVEL");
  const std::string recording = arguments.text("--record");
  if (!recording.empty() && absolute_path(recording) == absolute_path(path)) {
    return console.misuse("--record would write over the level");
  }

  FilesRead read;
  const auto stage = read.during([&] { return load_stage(path); });
  if (!stage) return console.fail(stage.error());
  const auto plan = read.during([&] { return plan_of(arguments); });
  if (!plan) return console.fail(plan.error());

  // Events are printed as they come, since a long run has millions.
  const bool json = arguments.has("--json");
  const bool with_events = arguments.has("--events");
  const char* separator = "\n    ";
  if (json && with_events) console.out("{\n  \"events\": [");

  World world = start(*stage, plan->start);
  Stepper stepper;
  InputLog played;
  while (!world.over() && world.tick < plan->ticks) {
    const Input input =
        plan->bot ? plan->bot->play(*stage, world) : plan->inputs.at(world.tick + 1);
    played.append(input);
    const Events& events = stepper.step(*stage, world, input);

    for (std::size_t i = 0; with_events && i < events.list.size(); ++i) {
      const Value event =
          event_value(*stage, world.tick, events.list[i], events.detail(events.list[i]));
      console.out(json ? std::exchange(separator, ",\n    ") + json_line(event)
                       : event_line(event));
    }
  }

  const std::string result = json ? json_document(run_value(*stage, world)) : run_summary(world);
  console.out(json && with_events ? "\n  ]," + result.substr(1) : result);

  if (!world.fault.empty()) return console.fail(runaway_problem(world, path));
  if (!world.over() && !plan->has_own_limit) {
    console.err(fmt::format("{}: the game had not ended after {} ticks; --ticks plays longer\n",
                            path, world.tick));
  }
  if (recording.empty()) return exit_done;

  Replay replay = record(*stage, plan->start, std::move(played));
  if (plan->bot) replay.player = "bot:" + arguments.text("--bot");
  const auto saved = save_replay(std::move(replay), recording, folder_of(path), std::move(read));
  return saved ? exit_done : console.fail(saved.error());
}

}  // namespace

Subcommand run_subcommand() {
  using Form = Argument::Form;
  return {
      "run",
      "Play a level with no window",
      {{"LEVEL", Form::text, "The level", "", true},
       {.name = "--ticks",
        .form = Form::whole,
        .help = "Stop after this tick (default: 36000, or the replay's length)",
        .value_name = "N",
        .most = limits::ticks},
       {"--seed", Form::whole,
        "Seed the level's and the bot's randomness (default: 0, or the replay's)", "S"},
       {"--bot", Form::text, "Let a bot play: idle, novice or expert", "NAME", false, bot_names()},
       {"--inputs", Form::text, "Play a replay's inputs", "REPLAY", false, {}, "--bot"},
       {"--record", Form::text, "Save the run as a replay", "FILE"},
       {"--events", Form::flag, "Print every event"},
       {"--json", Form::flag, "Print JSON"}},
      run_level};
}

}  // namespace kasuri
