#pragma once

#include <optional>

#include "runtime/sim/input.hpp"
#include "runtime/sim/world.hpp"

namespace kasuri {

/// What the controls need to know of a world, to move its ship by a distance and not to a place.
struct Steered {
  std::optional<Vec2> at;  ///< In the view. Empty while there is nothing to steer.

  /// Whether to steer by Input's pointer. It will not do when the level forbids it, or when it
  /// would pull several objects to one place.
  bool by_pointer = true;
  double speed = 0;
  double focus_speed = 0;

  bool ball_rests = false;  ///< Fire would launch it.
};

Steered steered_in(const Stage& stage, const World& world);

/// Moves what is steered as far as a finger has moved, wherever the finger is. It gives ordinary
/// Input, so a replay needs to know nothing of it.
class FingerDrag {
 public:
  /// In pixels of the view.
  void add(Vec2 distance) { added_ += distance; }

  /// Sets the direction or the pointer of the next tick's input, if there is still a way to go.
  void steer(const Steered& steered, Input& input);

  bool is_idle() const { return added_ == Vec2{} && !from_; }

 private:
  Vec2 added_;
  Vec2 owed_;
  std::optional<Vec2> from_;  ///< Where the ship was when it was last asked to move.
};

/// A lean from -1 to 1, or a place in the view, as Input holds it.
void set_lean(Input& input, Vec2 lean);
void set_pointer(Input& input, Vec2 at);

}  // namespace kasuri
