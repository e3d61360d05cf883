#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "runtime/sim/event.hpp"
#include "runtime/sim/input.hpp"
#include "runtime/sim/world.hpp"

namespace kasuri {

constexpr int ticks_per_second = 60;

/// What a game begins with.
struct Start {
  std::uint64_t seed = 0;
  std::optional<int> lives;  ///< Carried on from an earlier level. Empty: as the level says.
  std::int64_t score = 0;

  /// By name: set in a game's menu, or carried on. One that the level lacks is passed over.
  std::vector<std::pair<std::string, double>> counters;

  friend bool operator==(const Start&, const Start&) = default;
};

/// The world before tick 1.
World start(const Stage& stage, const Start& how = {});

/// Which vector code the broad phase uses. Both give the same bits.
enum class Vectors { fastest, portable };

struct Scratch;

/// Steps worlds. It holds only working memory, so that a steady tick allocates nothing: any Stepper
/// gives the same result for any world. Each thread needs its own.
class Stepper {
 public:
  explicit Stepper(Vectors vectors = Vectors::fastest);
  ~Stepper();
  Stepper(Stepper&&) noexcept;
  Stepper& operator=(Stepper&&) noexcept;

  /// Plays one tick, unless the game is over. The events last until the next call.
  const Events& step(const Stage& stage, World& world, Input input = {});

  /// How many pairs the last tick had to look at closely.
  std::size_t pairs_tested() const;

  /// About how long the last tick took, in nanoseconds, by a count that is the same everywhere.
  std::uint64_t work() const;

 private:
  std::unique_ptr<Scratch> scratch_;
};

/// A running world as it would be under an edited stage. Objects keep their places and take their
/// new parts; those deleted from the level go, and those added come.
World carry_over(const Stage& from, const Stage& to, const World& running);

}  // namespace kasuri
