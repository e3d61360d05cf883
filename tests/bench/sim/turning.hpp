#pragma once

#include <array>
#include <memory>
#include <vector>

#include "scenes.hpp"

// Needles and polygons that turn, and Box2D's way to find their contacts.

namespace kasuri::bench {

/// A type with one hitbox: a capsule if it has two points, or else a polygon.
struct Figure {
  std::vector<Vec2> points;
  double radius = 0;
  double rotation = 0;
  double spin = 0;
};

/// The members of a flock take its figures in turn. Its radii are not used.
struct TurningFlock {
  Flock flock;
  std::vector<Figure> figures;
};

struct TurningScene {
  std::string name;
  Vec2 field{1920, 1080};
  std::array<TurningFlock, 2> sides;
};

/// An index in each side.
using IndexPair = std::array<std::size_t, 2>;

/// Moves a scene, and finds its contacts with b2DynamicTree and b2TimeOfImpact.
class Box2dSweep {
 public:
  struct Hit {
    IndexPair pair;
    float time = 0;
  };

  /// The side `indexed` is kept in the tree, and the other looks it up.
  Box2dSweep(const TurningScene& scene, std::size_t indexed);
  ~Box2dSweep();

  /// A pair that meets on both sides of an edge is given twice.
  const std::vector<Hit>& step();

  /// In pixels, at a time within the last tick, by b2Distance. An overlap is measured only as deep
  /// as the radii go.
  double gap(IndexPair pair, double time) const;

  /// Whether either went over an edge on the last tick.
  bool has_wrapped(IndexPair pair) const;

 private:
  struct Sides;
  std::unique_ptr<Sides> sides_;
};

}  // namespace kasuri::bench
