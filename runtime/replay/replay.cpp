#include "runtime/replay/replay.hpp"

#include <fmt/core.h>

#include "runtime/replay/coda.hpp"
#include "runtime/sim/body.hpp"

namespace kasuri {

namespace {

constexpr int checkpoint_every = 60;

char trace_byte(std::uint64_t hash) {
  return static_cast<char>(hash & 0xffU);
}

std::string ending_text(const Ending& ending) {
  return fmt::format("{} on tick {} with score {} and {} {}",
                     ending.outcome == Outcome::playing ? "still playing" : name_of(ending.outcome),
                     ending.ticks, ending.score, ending.lives,
                     ending.lives == 1 ? "life" : "lives");
}

Verdict differs(const World& world, int tick, const std::string& how) {
  return {false, tick, ending_of(world), fmt::format("differs first on tick {}: {}", tick, how)};
}

}  // namespace

Input InputLog::at(int tick) const {
  const auto run = std::partition_point(runs_.begin(), runs_.end(),
                                        [tick](const Run& r) { return r.last_tick < tick; });
  return run == runs_.end() ? Input{} : run->input;
}

void InputLog::append(Input input, int count) {
  if (count <= 0) return;

  // What play does not read is not kept, so that it cannot break a run in two.
  if (input.pointing) input.x = input.y = 0;
  if (!input.pointing) input.pointer_x = input.pointer_y = 0;

  if (!runs_.empty() && runs_.back().input == input) {
    runs_.back().last_tick += count;
  } else {
    runs_.push_back({ticks() + count, input});
  }
}

void InputLog::truncate(int count) {
  if (count <= 0) runs_.clear();
  while (runs_.size() > 1 && runs_[runs_.size() - 2].last_tick >= count) {
    runs_.pop_back();
  }
  if (ticks() > count && !runs_.empty()) runs_.back().last_tick = count;
}

Ending ending_of(const World& world) {
  return {world.tick, world.outcome, world.score, world.lives, hash_of(world)};
}

Replay record(const Stage& stage, const Start& how, InputLog inputs) {
  Replay replay{.level = stage.level, .start = how};
  for (const auto& asset : stage.assets) {
    if (asset.second.kind == FileKind::pattern) replay.patterns.insert(asset);
  }

  World world = start(stage, how);
  Stepper stepper;
  std::string trace;
  while (!world.over() && world.tick < inputs.ticks()) {
    stepper.step(stage, world, inputs.at(world.tick + 1));
    const std::uint64_t hash = hash_of(world);
    trace += trace_byte(hash);

    if (world.tick % checkpoint_every == 0 || world.over() || world.tick == inputs.ticks()) {
      replay.checkpoints.push_back({world.tick, hash, trace});
      trace.clear();
    }
  }

  inputs.truncate(world.tick);
  replay.inputs = std::move(inputs);
  replay.ending = ending_of(world);
  return replay;
}

Result<Verdict> verify(const Replay& replay) {
  const auto stage = compile(replay.level, replay.patterns);
  if (!stage) {
    Problem problem = stage.error();
    problem.message = "its level cannot be played: " + problem.message;
    return tl::unexpected(std::move(problem));
  }

  World world = start(*stage, replay.start);
  Stepper stepper;
  auto next = replay.checkpoints.begin();
  while (!world.over() && world.tick < replay.ending.ticks) {
    stepper.step(*stage, world, replay.inputs.at(world.tick + 1));
    if (next == replay.checkpoints.end()) continue;

    const auto to_go = static_cast<std::size_t>(next->tick - world.tick);
    if (to_go > 0 && to_go >= next->trace.size()) continue;

    const std::uint64_t hash = hash_of(world);
    const bool same = to_go == 0 ? hash == next->hash
                                 : trace_byte(hash) == next->trace[next->trace.size() - 1 - to_go];
    if (!same) return differs(world, world.tick, "the game's hash is not the recorded one");
    if (to_go == 0) ++next;
  }

  const Ending ending = ending_of(world);
  if (ending == replay.ending) return Verdict{true, std::nullopt, ending, {}};

  const std::string recorded = ending_text(replay.ending);
  const std::string now = ending_text(ending);
  return differs(world, world.tick,
                 recorded == now ? "the game's last hash is not the recorded one"
                                 : fmt::format("it was recorded as {}, but is {}", recorded, now));
}

Verdict verify_outcome(const Replay& replay, const Stage& stage) {
  // The recorded run is played beside the new one, to see where they part.
  const auto recorded_stage = compile(replay.level, replay.patterns);
  std::optional<World> recorded;
  if (recorded_stage) recorded = start(*recorded_stage, replay.start);

  World world = start(stage, replay.start);
  Stepper stepper;
  std::optional<int> parted;
  const int last =
      replay.ending.ticks + (replay.ending.outcome == Outcome::playing ? 0 : coda_ticks);
  while (!world.over() && world.tick < last) {
    const Input input = replay.inputs.at(world.tick + 1);
    stepper.step(stage, world, input);
    if (!recorded || parted) continue;

    stepper.step(*recorded_stage, *recorded, input);
    if (hash_of(*recorded) != hash_of(world)) parted = world.tick;
  }

  const Ending ending = ending_of(world);
  if (ending.outcome == replay.ending.outcome && world.fault.empty())
    return {true, parted, ending, {}};

  std::string message = fmt::format("the run was {}, but on this level it is {}",
                                    ending_text(replay.ending), ending_text(ending));
  if (parted) message += fmt::format("; it differs first on tick {}", *parted);
  if (!world.fault.empty()) message += "; " + world.fault;
  return {false, parted, ending, message};
}

}  // namespace kasuri
