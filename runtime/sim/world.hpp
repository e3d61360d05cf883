#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/stage/stage.hpp"

namespace kasuri {

enum class Outcome { playing, won, lost };

std::string_view name_of(Outcome outcome);

/// The objects of a world, and what waits to happen to them. Only the simulation sees inside:
/// other code reads objects through body.hpp, and tries things out through probe.hpp.
struct State;

/// Holds a State as a value. Assigning one to another uses its memory again.
class SealedState {
 public:
  SealedState();
  ~SealedState();
  SealedState(const SealedState& other);
  SealedState(SealedState&& other) noexcept;
  SealedState& operator=(const SealedState& other);
  SealedState& operator=(SealedState&& other) noexcept;

  State& operator*() { return *state_; }
  const State& operator*() const { return *state_; }
  State* operator->() { return state_.get(); }
  const State* operator->() const { return state_.get(); }

 private:
  std::unique_ptr<State> state_;
};

/// Something that a trigger has put on show. Play does not depend on it.
template <class What>
struct OnShow {
  What what{};
  std::int32_t since = 0;
  std::int32_t until = 0;  ///< The first tick on which it no longer shows.
};

/// All that changes in play. A World is a plain value: copy it to keep a moment.
struct World {
  std::uint64_t seed = 0;
  std::int32_t tick = 0;  ///< How many have been played.
  Outcome outcome = Outcome::playing;
  std::int64_t score = 0;
  int lives = 0;
  std::uint64_t contacts = 0;
  std::uint64_t grazes = 0;
  std::size_t live_spawned = 0;  ///< How many of its objects were made in play.
  bool focused = false;

  /// Set when runaway content met a limit: names the weapon or row. Play has then stopped.
  std::string fault;
  Place fault_place;

  Vec2 camera;           ///< The top left of the view, on the field,
  Vec2 camera_before;    ///< and where it was before the last tick.
  double travelled = 0;  ///< By the view, along the scroll.

  /// The ticks that returns to a checkpoint have taken off the stage's clock.
  std::int32_t taken_back = 0;

  std::vector<double> counters;  ///< The level's own, in file order.

  /// An outcome that a trigger has decided, and the tick on which it comes.
  Outcome ending = Outcome::playing;
  std::int32_t ends_on = 0;

  OnShow<std::string> text;
  OnShow<double> shake;
  OnShow<Color> flash;
  std::string music;  ///< The file that a trigger has chosen, or "none". Empty: the level's own.

  SealedState state;

  bool over() const { return outcome != Outcome::playing || !fault.empty(); }
  std::size_t object_count() const;

  /// What entries, timed triggers and `win.survive` go by.
  std::int32_t clock() const { return tick - taken_back; }

  /// What formulas read. Its counter() numbers them as Stage::counter_names does.
  FormulaInputs readings() const;

  /// About how much memory a copy takes.
  std::size_t bytes() const;
};

/// What the player sees, on the field.
Rect view_of(const Stage& stage, const World& world);

/// A hash of what can be observed: the tick, score, lives, counters and outcome, and each object's
/// key, position, velocity and health.
std::uint64_t hash_of(const World& world);

/// As 16 hexadecimal digits.
std::string hash_digits(std::uint64_t hash);

}  // namespace kasuri
