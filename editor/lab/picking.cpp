#include "editor/lab/picking.hpp"

#include <limits>

namespace kasuri {

std::optional<Body> body_under(const Stage& stage, const World& world, Vec2 point, double slack) {
  std::optional<Body> best;
  double least = std::numeric_limits<double>::infinity();
  for_each_body(stage, world, {}, [&](const Body& body) {
    const Rect picture = picture_bounds(stage.kinds[body.kind].parts, body);
    const double cost = length(point - body.at) + length(picture.size()) / 4;
    if (!picture.grown(slack).contains(point) || cost >= least) return;

    least = cost;
    best = body;
  });
  return best;
}

}  // namespace kasuri
