#include <cmath>

#include "runtime/sim/actions/actions.hpp"
#include "runtime/sim/state/attachment.hpp"
#include "runtime/sim/state/roster.hpp"
#include "runtime/sim/state/work.hpp"
#include "shared/geometry/angle.hpp"

namespace kasuri {

namespace {

constexpr double degrees_between_copies = 25;

/// A ball that goes straight across, or straight up and down, may do so for ever.
double copy_turn(const Tick& tick, Vec2 velocity, double turn) {
  constexpr double least_slant = 5;
  const double past_axis = std::fmod(wrap_degrees(angle_of(velocity) + turn + least_slant), 90);

  // Whole angles often leave it at just the least slant, which is enough to either side.
  const double rounding = tick.stage.faults.ties_lean_one_way ? 0 : 1e-3;
  const bool is_too_straight = past_axis >= rounding && past_axis < 2 * least_slant - rounding;
  return is_too_straight ? turn - std::copysign(2 * least_slant, turn) : turn;
}

/// The first copy takes the steeper way; or, from straight up or down, the way to the middle.
bool is_clockwise_first(const Tick& tick, Slot slot, Vec2 velocity) {
  const Vec2 way = without_rounding({velocity.x, 0});
  const double across = way.x != 0 ? way.x : tick.at(slot).x - tick.stage.view.x / 2;
  return (across < 0) == (velocity.y <= 0);
}

}  // namespace

void clear(const Tick& tick, CategoryMask categories, Slot spared, Asker asker) {
  tick.scratch.cleared |= categories;
  for (std::uint32_t pool = 0; pool < tick.state.pools.size(); ++pool) {
    if ((categories & category_bit(pool)) == 0) continue;
    if (!afford(tick, asker, steps::look * tick.state.pools[pool].size())) return;
    for (std::uint32_t i = 0; i < tick.state.pools[pool].size(); ++i) {
      if (Slot{pool, i} != spared) remove(tick, {pool, i});
    }
  }
}

void spawn_at(const Tick& tick, Key key, std::uint32_t kind, Vec2 at, const Place& source) {
  const Kind& made = tick.stage.kinds[kind];
  const Birth birth{key, kind, no_index, at, made.parts.velocity};

  Actor actor = new_actor(tick, made, at, birth.velocity);
  actor.on_field = birth.velocity == Vec2{} && is_on_field(tick.stage, made);
  spawn(tick, birth, actor.on_field ? &actor : nullptr, source);
}

void multiply(const Tick& tick, Slot slot, int count, Key salt, Asker asker) {
  if (tick.kind(slot).beam_gun != no_index) return;

  const Instance& instance = tick.instance(slot);
  const Place source = asker.place();

  for (int i = 0; i < count; ++i) {
    Actor actor = *tick.actor(slot);
    if (actor.is_serving() && tick.kind(slot).parts.serve) {
      actor.velocity =
          direction(0) * (tick.kind(slot).parts.serve->speed * actor.boosts.speed.factor);
    }
    actor.guns.state = actor.attachment.child = no_index;
    actor.attachment.depth = 0;
    actor.showing.turning = 0;
    release(tick, actor);
    actor.since.lifetime = tick.world.tick;
    actor.swayed = {};

    // To either side in turn, and further out with each two.
    const bool clockwise_first =
        tick.stage.faults.ties_lean_one_way || is_clockwise_first(tick, slot, actor.velocity);
    const int turns = (i / 2 + 1) * ((i % 2 == 0) == clockwise_first ? 1 : -1);
    const double turn = copy_turn(tick, actor.velocity, degrees_between_copies * turns);
    actor.velocity = rotated(actor.velocity, turn);
    actor.path.x_axis = rotated(actor.path.x_axis, turn);
    const Key key = key_for(mix(instance.key, salt), Purpose::copy, static_cast<std::uint64_t>(i));
    if (!spawn(tick, {key, instance.kind, no_index, tick.at(slot), actor.velocity}, &actor, source))
      return;
  }
}

}  // namespace kasuri
