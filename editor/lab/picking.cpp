#include "editor/lab/picking.hpp"

#include <algorithm>
#include <limits>

namespace kasuri {

Shape picture_box(const Parts& parts, const Pose& pose) {
  return {pose.at, picture_size(parts, pose) * 0.5, 0, picture_up(parts, pose)};
}

std::optional<Body> body_under(const Stage& stage, const World& world, Vec2 point, double slack) {
  const Shape pointer = Shape::circle(point, 0);
  std::optional<Body> best;
  double least = std::numeric_limits<double>::infinity();
  for_each_body(stage, world, {}, [&](const Body& body) {
    const Kind& kind = stage.kinds[body.kind];
    const double picture = length(picture_size(kind.parts, body));
    const double away = length(point - body.at);
    const double cost = away + picture / 4;
    if (cost >= least || away > picture + length(kind.reach) * body.stretch + slack) return;

    // Terrain and a long blade can reach far beyond the picture. A circle that does is an aura.
    // A beam has no picture, and its warning is picked as the beam would be.
    bool is_under = kind.beam_gun == no_index &&
                    gap_between(pointer, picture_box(kind.parts, body)).distance <= slack;
    const Kind& solid = kind.after_warning != no_index ? stage.kinds[kind.after_warning] : kind;
    for (const Collider& collider : solid.colliders(body)) {
      is_under |=
          !collider.shape.is_circle() && gap_between(pointer, collider.shape).distance <= slack;
    }
    if (!is_under) return;

    least = cost;
    best = body;
  });
  return best;
}

std::vector<const Mark*> spaced_marks(std::span<const Mark> marks, MarkFilter shown, double gap) {
  std::vector<const Mark*> spaced;
  for (auto mark = marks.rbegin(); mark != marks.rend(); ++mark) {
    const auto covers = [&](const Mark* newer) {
      return newer->kind == mark->kind && newer->player == mark->player &&
             length(newer->at - mark->at) < gap;
    };
    if (shown[static_cast<std::size_t>(mark->kind)] && std::ranges::none_of(spaced, covers))
      spaced.push_back(&*mark);
  }
  return spaced;
}

}  // namespace kasuri
