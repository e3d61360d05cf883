#include <algorithm>

#include "runtime/sim/actions/actions.hpp"
#include "runtime/sim/motion/edges.hpp"
#include "runtime/sim/motion/showing.hpp"
#include "runtime/sim/weapons/weapons.hpp"

namespace kasuri {

namespace {

bool same_edges(const Edges& a, const Edges& b) {
  return a.left == b.left && a.right == b.right && a.top == b.top && a.bottom == b.bottom;
}

void become(const Tick& tick, Slot slot, std::uint32_t index, Resets resets) {
  Instance& instance = tick.instance(slot);
  Actor& actor = *tick.actor(slot);
  const Kind& earlier = tick.kind(slot);
  const Parts& before = earlier.parts;
  const Kind& kind = tick.stage.kinds[index];
  const int now = tick.world.tick;
  instance.kind = index;

  if (!actor.is_child()) actor.guns.obeys = kind.parts.control.has_value();
  if (resets.weapons) reset_guns(tick, actor);
  if (resets.health) instance.health = static_cast<float>(full_health(tick.stage, instance));
  if (resets.velocity || (before.path && !kind.parts.path) ||
      (before.control && !kind.parts.control)) {
    set_velocity(actor, within_speed_limit(given_velocity(tick, slot) * actor.boosts.speed.factor));
  }
  refit_showing(actor, earlier, kind);
  spin_on(actor, earlier, kind, now - instance.born, resets.rotation);
  if (resets.clips) {
    actor.showing.occasion = Occasion::idle;
    actor.showing.since = now;
  }
  if (resets.homing) actor.since.homing = now;
  if (resets.lifetime) actor.since.lifetime = now;
  if (resets.path && !(actor.is_resting() && tick.stage.faults.seat_is_path_origin)) {
    actor.path = {tick.at(slot), now};
  } else if (!same_edges(kind.parts.edge, before.edge) && !tick.stage.faults.paths_ignore_bounces) {
    // An edge may have held it back from its path, which then goes on from here.
    actor.path.origin = tick.at(slot) - kind.route.at(now - actor.path.since);
  }
  keep_in_view(tick, slot);
}

}  // namespace

void begin_phase(const Tick& tick, Slot slot, std::uint32_t kind) {
  const Kind& from = tick.kind(slot);
  const Kind& to = tick.stage.kinds[kind];
  Actor& actor = *tick.actor(slot);

  // Going back, it takes up again what this phase and those since have set.
  const bool goes_on = to.phase > from.phase;
  Resets resets{.weapons = true};
  for (std::size_t i = goes_on ? from.phase : to.phase - 1; i < std::max(from.phase, to.phase);
       ++i) {
    resets.add(to.parts.phases[i].set);
  }
  resets.health &= goes_on ? to.health_is_set : to.parts.phases[to.phase - 1].set.has("health");
  resets.clips &= tick.stage.settings.format >= 2;

  actor.since.phase = tick.world.tick;
  if (!goes_on) actor.since.rearmed = tick.world.tick;
  become(tick, slot, kind, resets);
  if (Instance& instance = tick.instance(slot); !goes_on) {
    instance.health =
        std::min(instance.health, static_cast<float>(full_health(tick.stage, instance)));
  }
  tick.tell(EventKind::phase, slot);
  clear(tick, to.phase_clears, slot, {to, "phases"});
}

void change_keys(const Tick& tick, Slot slot, std::uint32_t kind, Resets resets) {
  // Setting the same weapons again and again must not keep them from firing.
  resets.weapons &= kind != tick.instance(slot).kind;
  if (resets.weapons) tick.actor(slot)->since.rearmed = tick.world.tick;
  become(tick, slot, kind, resets);
}

}  // namespace kasuri
