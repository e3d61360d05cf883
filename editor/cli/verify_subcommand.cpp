#include <fmt/core.h>

#include "editor/cli/subcommands.hpp"
#include "runtime/replay/replay_file.hpp"
#include "runtime/sim/body.hpp"
#include "runtime/stage/load.hpp"

namespace kasuri {

namespace {

int verify_file(const std::string& path, const Stage* stage, const Console& console) {
  const auto replay = load_replay(path);
  if (!replay) return console.fail(replay.error());

  const auto verdict = stage != nullptr ? verify_outcome(*replay, *stage) : verify(*replay);
  if (!verdict || !verdict->passed) {
    return console.fail(
        Problem{.message = verdict ? verdict->message : verdict.error().message, .file = path});
  }

  const Ending& ending = verdict->ending;
  console.out(fmt::format("{}: ok, {} after {} ticks, score {}, hash {}\n", path,
                          name_of(ending.outcome), ending.ticks, ending.score,
                          hash_digits(ending.hash)));
  return exit_done;
}

int verify_files(const Arguments& arguments, const Console& console) {
  std::optional<Stage> stage;
  if (arguments.has("--level")) {
    auto loaded = load_stage(arguments.text("--level"));
    if (!loaded) return console.fail(loaded.error());
    stage = std::move(*loaded);
  }

  int status = exit_done;
  for (const std::string& path : arguments.texts("REPLAY")) {
    status = std::max(status, verify_file(path, stage ? &*stage : nullptr, console));
  }
  return status;
}

}  // namespace

Subcommand verify_subcommand() {
  using Form = Argument::Form;
  return {"verify",
          "Play replays again, and name the first tick that differs",
          {{"REPLAY", Form::texts, "The replays", "", true},
           {"--level", Form::text, "Ask whether the inputs still give the outcome on this level",
            "FILE"}},
          verify_files};
}

}  // namespace kasuri
