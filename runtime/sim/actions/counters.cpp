#include <algorithm>
#include <cmath>

#include "runtime/sim/actions/actions.hpp"

namespace kasuri {

namespace {

/// Decimal amounts add up exactly: ten of 0.1 make 1. Adding 0 keeps a zero from being -0.
double to_millionths(double value) {
  return std::round(value * 1e6) / 1e6 + 0.0;
}

}  // namespace

void set_counter(const Tick& tick, std::uint32_t counter, double value) {
  World& world = tick.world;
  if (counter == score_counter) {
    // Far below what an integer holds, and far above any score.
    constexpr double most_score = 1e18;
    world.score = static_cast<std::int64_t>(std::round(std::clamp(value, -most_score, most_score)));
  } else if (counter == lives_counter) {
    const double lives = std::round(std::clamp(value, 0.0, largest_formula_value));
    add_lives(tick, static_cast<int>(lives) - world.lives);
  } else if (counter != no_index) {
    const std::size_t own = counter - first_own_counter;
    world.counters[own] = tick.stage.settings.counters[own].second.limited(to_millionths(value));
  }
}

void add_to_counter(const Tick& tick, std::uint32_t counter, double amount) {
  if (counter != no_index)
    set_counter(tick, counter, tick.world.readings().counter(counter) + amount);
}

bool can_pay(const Tick& tick, std::uint32_t counter, double amount) {
  if (counter == no_index) return false;

  double least = counter == lives_counter ? 1 : 0;
  if (counter >= first_own_counter) {
    least = tick.stage.settings.counters[counter - first_own_counter].second.limited(0);
  }
  return to_millionths(tick.world.readings().counter(counter) - amount) >= least;
}

}  // namespace kasuri
