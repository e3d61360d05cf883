#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/sim/step.hpp"

namespace kasuri {

/// Plays ships and bars through the same inputs as a person. The same bot, seed and level always
/// give the same run.
class Bot {
 public:
  virtual ~Bot() = default;

  /// The input for the next tick. Ask once a tick; the stage may change between two calls.
  virtual Input play(const Stage& stage, const World& world) = 0;
};

/// `idle`, `novice` and `expert`.
const std::vector<std::string>& bot_names();

/// Null when no bot has this name.
std::unique_ptr<Bot> make_bot(std::string_view name, std::uint64_t seed);

/// A bot's run stops here when it has not ended and nobody set a limit: ten minutes of play.
constexpr int bot_tick_limit = 10 * 60 * ticks_per_second;

}  // namespace kasuri
