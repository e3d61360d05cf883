#include "runtime/sim/motion/paths.hpp"

#include <utility>

#include "runtime/sim/motion/edges.hpp"

namespace kasuri {

namespace {

/// Such an object takes each step of its path from wherever bounces and shoves have left it. Any
/// other heads for a point that is measured from the path's origin, so that rounding never adds up.
bool goes_step_by_step(const Stage& stage, const Kind& kind, const PathProgress& path) {
  if (stage.faults.paths_ignore_bounces) return false;
  return kind.deflects || kind.is_ball || path.mirrored || path.x_axis != Vec2{1, 0};
}

/// The step that its path takes on a tick, as bounces have turned it.
Vec2 path_step(const PathProgress& path, const Kind& kind, int tick) {
  const Vec2 step = kind.route.at(tick - path.since) - kind.route.at(tick - path.since - 1);
  const Vec2 y_axis = Vec2{-path.x_axis.y, path.x_axis.x} * (path.mirrored ? -1 : 1);
  return path.x_axis * step.x + y_axis * step.y;
}

}  // namespace

void deflect(const Tick& tick, Slot slot, Vec2 velocity) {
  Actor& actor = *tick.actor(slot);
  const Vec2 before = std::exchange(actor.velocity, velocity);
  if (!tick.kind(slot).parts.path || before == Vec2{} || velocity == Vec2{}) return;

  // The one reflection that takes the old direction to the new is along their difference.
  const Vec2 change = without_rounding(with_length(velocity, 1) - with_length(before, 1));
  if (change == Vec2{}) return;

  actor.path.x_axis = with_length(mirrored(actor.path.x_axis, with_length(change, 1)), 1);
  actor.path.mirrored = !actor.path.mirrored;
}

void follow_path(const Tick& tick, Slot slot, Actor& actor, const Kind& kind) {
  Vec2 step;
  if (goes_step_by_step(tick.stage, kind, actor.path)) {
    step = path_step(actor.path, kind, tick.world.tick);
    actor.path.origin = tick.at(slot) + step - kind.route.at(tick.world.tick - actor.path.since);
  } else {
    Vec2 goal = actor.path.origin + kind.route.at(tick.world.tick - actor.path.since);
    if (!tick.stage.faults.paths_ignore_bounces) {
      goal = clamped_to_view(tick.stage, kind, actor.boosts.width.factor, goal);
    }
    step = goal - tick.at(slot);

    // One that shrinks at an edge finds room again, and must not leap into it.
    if (!tick.stage.faults.paths_ignore_bounces && kind.parts.edge.any(Edge::clamp)) {
      const double along = length(path_step(actor.path, kind, tick.world.tick));
      const double most = std::max(along, kind.parts.path->speed) + 0.01;
      if (length(step) > most) step = with_length(step, most);
    }
  }
  set_velocity(actor, within_speed_limit(without_rounding(step)));
}

}  // namespace kasuri
