#pragma once

#include <optional>
#include <vector>

#include "runtime/sim/world.hpp"

// How everything outside the simulation looks at a World.

namespace kasuri {

/// One live object, on the field.
struct Body {
  Key key = 0;
  std::uint32_t kind = 0;
  std::uint32_t order = 0;  ///< Lower is simulated and drawn first.
  Vec2 at;
  Vec2 velocity;  ///< For one that is steered, how it moved on the last tick.
  double health = 0;
  double full_health = 0;
  int age = 0;         ///< Ticks since it entered.
  double stretch = 1;  ///< What pickups have multiplied its width by.
  bool in_grace = false;
  bool resting = false;  ///< On a bar, until it is launched.
  bool sticky = false;
  bool piercing = false;
};

/// The object in one slot of one category's pool.
Body body_at(const Stage& stage, const World& world, Slot slot);

/// Searches the whole world.
std::optional<Slot> find_slot(const World& world, Key key);
std::optional<Body> find_body(const Stage& stage, const World& world, Key key);

/// Every live object, in simulation order.
std::vector<Body> bodies(const Stage& stage, const World& world);

/// Exactly what collides, on the field.
Shape shape_of(const Body& body, const Collider& collider);

/// What the player sees, on the field.
Rect view_of(const Stage& stage, const World& world);

/// A hash of what can be observed: the tick, score, lives and outcome, and each object's key,
/// position, velocity and health.
std::uint64_t hash_of(const World& world);

/// As 16 hexadecimal digits.
std::string hash_digits(std::uint64_t hash);

}  // namespace kasuri
