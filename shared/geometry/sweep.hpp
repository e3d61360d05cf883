#pragma once

#include <cstdint>
#include <optional>

#include "shared/geometry/shape.hpp"

// Shapes that turn as they move.

namespace kasuri {

/// How a shape moves from the time 0 to the time 1: its pivot goes straight, and it turns evenly
/// about that.
struct Motion {
  Vec2 by;
  Vec2 pivot = {};  ///< At the time 0.
  double turn = 0;  ///< In degrees, clockwise.

  Shape of(const Shape& shape, double time) const;

  /// What the turning adds to the velocity of the spot that is at `point` at some time.
  Vec2 swing_at(Vec2 point, double time) const;
};

/// The furthest that the path of a turning corner is taken to be from where it is. A graze that is
/// shallower than this may go unnoticed.
constexpr double sweep_tolerance = 0.002;

/// A corner that is brushed at less than this sine of an angle is a seam in a flat wall.
constexpr double glancing = 0.01;

/// When two shapes first overlap, if they do. Shapes that already overlap meet at 0.
std::optional<Impact> first_contact(const Shape& a, const Motion& of_a, const Shape& b,
                                    const Motion& of_b);

/// The time of that alone, which is far quicker to find for shapes that overlap. To say
/// that they `start_apart`, if that is known, saves a test.
std::optional<double> time_of_contact(const Shape& a, const Motion& of_a, const Shape& b,
                                      const Motion& of_b, bool start_apart = false);

/// The first impact between two solids, which overlap by no more than `slop` at the start. Only
/// spots that close on each other count, and no seam does.
std::optional<Impact> first_solid_impact(const Shape& a, const Motion& of_a, const Shape& b,
                                         const Motion& of_b, double slop);

Approach closest_approach(const Shape& a, const Motion& of_a, const Shape& b, const Motion& of_b);

/// The most acceleration that a point of either shape has, as the other sees it.
double swerve_between(const Shape& a, const Motion& of_a, const Shape& b, const Motion& of_b);

/// About how many times a sweep of these two may test a point against a side.
std::uint64_t tests_to_sweep(const Shape& a, const Motion& of_a, const Shape& b,
                             const Motion& of_b);

}  // namespace kasuri
