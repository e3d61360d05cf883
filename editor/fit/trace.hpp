#pragma once

#include <array>
#include <memory>
#include <optional>

#include "editor/fit/convex_trace.hpp"
#include "editor/fit/silhouette.hpp"
#include "shared/level/value.hpp"

namespace kasuri {

struct TraceSettings {
  /// At 0 the hitbox covers all the art, at 0.5 it matches it best, and at 1 it lies well inside.
  double forgiving = 0.5;

  int most_points = 12;  ///< Of a polygon, which has fewer where more would add nothing.
  bool may_turn = true;  ///< A box gets an `angle` where that is clearly better.
};

struct Traced {
  Value hitbox;  ///< The keys of the shape alone, in half pixels where those will do.
  Shape shape;   ///< The same, for fit_of() and for drawing.
};

/// Fits hitboxes to one silhouette. Most of the work does not depend on the settings and is done
/// once, so keep a Tracer for each frame while a slider moves.
///
/// Holes count as art. A polygon is always simple: it reaches islands by thin bridges, and gives up
/// specks, and then thin parts and islands, as it gets more forgiving.
class Tracer {
 public:
  explicit Tracer(const Silhouette& silhouette);

  /// Nothing for an empty silhouette.
  std::optional<Traced> trace(ShapeKind kind, const TraceSettings& settings = {});

 private:
  std::shared_ptr<const TracedArt> art_;

  /// For a circle, a box, a capsule, and a box that may not turn.
  std::array<std::optional<ConvexRange>, 4> ranges_;
};

/// The circle or the upright box that matches best, which any format and rules allow.
std::optional<Value> plain_hitbox_for(const Silhouette& silhouette);

/// A hitbox with the shape and offset of `traced` in place of its own. Its name, its category and
/// all else stay.
Value with_shape_of(const Value& hitbox, const Value& traced);

}  // namespace kasuri
