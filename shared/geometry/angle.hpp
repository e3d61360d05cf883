#pragma once

#include "shared/geometry/vec2.hpp"

// Trigonometry from arithmetic alone, since the C library's differs between systems. Angles are in
// degrees, clockwise from straight up. Multiples of 90 are exact.

namespace kasuri {

constexpr double radians_per_degree = 0.017453292519943295;
constexpr Vec2 straight_up{0, -1};

/// A direction that is yet to be worked out: a unit vector, turned by some degrees.
struct Bearing {
  Vec2 from = straight_up;
  double angle = 0;
};

/// The same angle in [0, 360).
double wrap_degrees(double degrees);

/// The shorter turn from one angle to another, in (-180, 180].
double turn_between(double from, double to);

/// The unit vector at an angle.
Vec2 direction(double degrees);

/// The angle of a vector, in [0, 360). The zero vector gives 0.
double angle_of(Vec2 v);

/// `v` turned by the turn that takes straight up to the unit vector `up`.
inline Vec2 rotated_to(Vec2 v, Vec2 up) {
  return {-v.x * up.y - v.y * up.x, v.x * up.x - v.y * up.y};
}

/// The `up` that undoes that turn.
constexpr Vec2 turned_back(Vec2 up) {
  return {-up.x, up.y};
}

/// `v` turned clockwise.
Vec2 rotated(Vec2 v, double degrees);

double sine(double degrees);

}  // namespace kasuri
