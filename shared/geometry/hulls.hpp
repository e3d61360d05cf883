#pragma once

#include <cstdint>
#include <vector>

#include "shared/geometry/lanes.hpp"
#include "shared/geometry/shape.hpp"

// A quick look, in 32 bits, at two sets of shapes that move and turn. It says whether they meet
// only where there is no doubt of what sweep.hpp would find.

namespace kasuri {

/// A convex part of a shape, without its radius.
struct Hull {
  /// Four sides. Each has the unit vector out of it, and how far it lies that way. It runs between
  /// `from` and `to` along that vector turned clockwise.
  struct Sides {
    FourFloats x{};
    FourFloats y{};
    FourFloats out{};
    FourFloats from{};
    FourFloats to{};
  };

  /// Both are filled up with repeats. A point and a segment have sides as a box of no size would.
  Sides sides[2];
  FourFloats points[Polygon::most_points_of_a_part / 2] = {};  ///< The x and y of two in each.
  std::uint32_t count = 0;                                     ///< Of points.
  float radius = 0;
  std::uint64_t mask = 0;
};

/// Shapes that turn as one, about the origin.
struct Hulls {
  float outer = 0;  ///< They are well within this distance of the origin.
  std::vector<Hull> parts;

  /// A glance() can leave out shapes by their `mask`.
  void add(const Shape& shape, std::uint64_t mask);
};

/// How a set of hulls moves from the time 0 to the time 1.
struct Course {
  FourFloats path;  ///< The x and y where it ends, and those of the way there.

  /// The turn that it ends in: a cosine and a sine, and an angle on top of that. Then how much of
  /// that came since the time 0. Angles are shares of a whole turn.
  FourFloats turning{1, 0, 0, 0};

  bool turns() const { return turning[3] != 0; }

  /// `up` is that at the time 1, and `turn` is in degrees.
  void set_turning(const Bearing& up, double turn) {
    // Adding a huge number rounds to a whole one.
    constexpr double huge = 0x1.8p52;
    const double turns = up.angle * (1. / 360);
    turning = FourFloats{static_cast<float>(-up.from.y), static_cast<float>(up.from.x),
                         static_cast<float>(turns - ((turns + huge) - huge)),
                         static_cast<float>(turn * (1. / 360))};
  }
};

/// In order of how much each matters, where there are several parts.
enum class Glance {
  apart,  ///< Throughout.
  apart_at_first,
  unsure,
  overlapping  ///< At the time 0.
};

/// Two floats for each lane: a vector, or a turn as its cosine and sine.
struct FourVectors {
  FourFloats x;
  FourFloats y;

  /// Turned back by a turn.
  FourVectors against(const FourVectors& turn) const {
    return {x * turn.x + y * turn.y, y * turn.x - x * turn.y};
  }
};

/// How each of two sets sees the other. The lanes are: `a` seeing `b` at the start and at the end
/// of some time, and then `b` seeing `a`.
struct Views {
  FourVectors turn;    ///< The viewer's own, in the terms of the other.
  FourVectors origin;  ///< The other's, in the terms of the viewer.
  FourFloats sag;      ///< The most that a point can be from the line between its two places.
  float doubt;         ///< Of any distance.
};

/// From the time 0 to the time 1.
Views views_of(const Hulls& a, const Course& of_a, const Hulls& b, const Course& of_b);

/// Looks at the shapes of each set that have a bit of its mask.
Glance glance(const Hulls& a, std::uint64_t mask_a, const Hulls& b, std::uint64_t mask_b,
              const Views& views);

struct Foresight {
  float time = 2;       ///< Above 1 if they never touch.
  bool is_sure = true;  ///< If not, all that is known is that they do not touch before then.
};

/// When two sets that are apart at first touch. It keeps to the tolerance of a sweep, but has not
/// the same bits. Contacts are put in order by it, so rules 2 depends on its arithmetic, and on
/// which pairs are given to it. A test holds both.
Foresight foresee(const Hulls& a, const Course& of_a, const Hulls& b, const Course& of_b);

}  // namespace kasuri
