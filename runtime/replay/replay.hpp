#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/sim/step.hpp"

namespace kasuri {

constexpr const char* replay_extension = ".kreplay";

/// One input for each tick, held as runs of equal ones.
class InputLog {
 public:
  struct Run {
    int last_tick = 0;
    Input input;
  };

  int ticks() const { return runs_.empty() ? 0 : runs_.back().last_tick; }
  const std::vector<Run>& runs() const { return runs_; }

  /// The input of a tick, counted from 1. Past the end, nothing is pressed.
  Input at(int tick) const;
  void append(Input input, int count = 1);

  /// Keeps the first `count` ticks.
  void truncate(int count);

 private:
  std::vector<Run> runs_;
};

struct Checkpoint {
  int tick = 0;
  std::uint64_t hash = 0;

  /// One byte of the hash of each tick up to this one, which tells where two runs parted.
  std::string trace;
};

/// How a run ended.
struct Ending {
  int ticks = 0;
  Outcome outcome = Outcome::playing;
  std::int64_t score = 0;
  int lives = 0;
  std::uint64_t hash = 0;

  friend bool operator==(const Ending&, const Ending&) = default;
};

Ending ending_of(const World& world);

/// All that is needed to play a run again. It holds no snapshot.
struct Replay {
  Level level;
  Assets patterns;     ///< The level's BulletML files.
  std::string folder;  ///< Where its pictures and sounds were, from the replay's folder.
  std::string player;  ///< Such as "bot:expert"; empty for a person.
  Start start;
  InputLog inputs;
  std::vector<Checkpoint> checkpoints;
  Ending ending;
};

/// Plays the inputs from the start and notes the hashes, so that the result always verifies. Inputs
/// past the game's end are dropped.
Replay record(const Stage& stage, const Start& how, InputLog inputs);

struct Verdict {
  bool passed = false;
  std::optional<int> differs_at;  ///< The first tick that is known to differ.
  Ending ending;                  ///< Of this run.
  std::string message;            ///< What differs; empty when it passed.
};

/// Whether a replay plays as it was recorded. Fails when its level cannot be played.
Result<Verdict> verify(const Replay& replay);

/// Whether its inputs still give its outcome on another stage.
Verdict verify_outcome(const Replay& replay, const Stage& stage);

}  // namespace kasuri
