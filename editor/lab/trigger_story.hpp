#pragma once

#include <optional>
#include <string>
#include <vector>

#include "editor/lab/recording.hpp"

// Why a trigger fired, why it did not, and what it still waits for.

namespace kasuri {

/// What came of a trigger on one tick.
struct TriggerStory {
  int tick = 0;
  LogicNote::Kind verdict = LogicNote::Kind::fired;
  std::string headline;            ///< "Fired", or why not.
  std::string event;               ///< "drone is destroyed"
  std::string condition;           ///< Its `if`; empty if it has none, or was spent.
  std::string readings;            ///< "kills was 2", as the `if` saw it.
  std::vector<std::string> deeds;  ///< Its actions, if it fired.
  std::string changes;  ///< A line for each counter that it changes, over the whole tick.
  std::string remark;   ///< Of a delay, or of further occasions on that tick.
};

/// For a note that is a verdict. It plays the note's tick again.
TriggerStory story_of(const Recording& recording, const LogicNote& note);

/// How a trigger stands at some moment.
struct TriggerStanding {
  int fired = 0;
  bool can_fire = true;         ///< False once it is spent, or its one occasion has passed.
  std::string text;             ///< "score is 300 of 10,000"
  std::optional<double> share;  ///< Of the way to its next occasion, where that can be told.
};

/// `world` is one of the recording's, and plays under `stage`.
TriggerStanding standing_of(const Recording& recording, const Stage& stage, const World& world,
                            std::size_t trigger);

/// For each trigger of `stage`, its last verdict up to a tick, or null.
std::vector<const LogicNote*> last_verdicts(const Recording& recording, const Stage& stage,
                                            int tick);

/// The nearest verdict on a trigger before a tick, or after it.
const LogicNote* verdict_beside(const Recording& recording, const Stage& stage, std::size_t trigger,
                                int tick, int direction);

}  // namespace kasuri
