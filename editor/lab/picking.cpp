#include "editor/lab/picking.hpp"

#include <limits>

namespace kasuri {

std::optional<Body> body_under(const Stage& stage, const World& world, Vec2 point, double slack) {
  std::optional<Body> best;
  double least = std::numeric_limits<double>::infinity();
  for (std::uint32_t pool = 0; pool < world.pools.size(); ++pool) {
    for (std::uint32_t index = 0; index < world.pools[pool].size(); ++index) {
      const Body body = body_at(stage, world, {pool, index});
      const Rect picture = picture_of(stage, body);
      if (!picture.grown(slack).contains(point)) continue;

      const double cost = length(point - body.at) + length(picture.size()) / 4;
      if (cost < least) {
        least = cost;
        best = body;
      }
    }
  }
  return best;
}

Rect picture_of(const Stage& stage, const Body& body) {
  return Rect::around(body.at, scaled(stage.kinds[body.kind].half, {body.stretch, 1}));
}

}  // namespace kasuri
