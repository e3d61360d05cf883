#include <algorithm>
#include <unordered_map>
#include <utility>

#include "runtime/sim/body.hpp"
#include "runtime/sim/logic/triggers.hpp"
#include "runtime/sim/motion/children.hpp"
#include "runtime/sim/motion/followers.hpp"
#include "runtime/sim/motion/showing.hpp"
#include "runtime/sim/state/attachment.hpp"
#include "runtime/sim/state/entries.hpp"
#include "runtime/sim/state/renumbering.hpp"
#include "runtime/sim/state/roster.hpp"
#include "runtime/sim/step.hpp"

namespace kasuri {

namespace {

/// An object on its way from one stage to the other.
struct Carried {
  Instance instance;
  Vec2 at;
  Vec2 motion;
  std::optional<Actor> actor;
};

/// Applies the edits of an object's own place and velocity. One that has turned since it entered
/// keeps its direction, and takes the new speed.
void follow_placement(Carried& object, const Placement& old, const Placement& now) {
  object.at += now.at - old.at;
  if (object.actor) object.actor->path.origin += now.at - old.at;
  if (now.velocity == old.velocity) return;

  const Vec2 own = object.actor ? object.actor->velocity : object.motion;
  const bool turned = length(own - old.velocity) > 1e-3 && old.velocity != Vec2{};
  object.motion = turned ? own * (length(now.velocity) / length(old.velocity)) : now.velocity;
  if (object.actor) object.actor->velocity = object.motion;
}

void refit_actor(const Tick& tick, Renumbering& numbers, const Kind& old, Carried& object) {
  const Kind& kind = tick.stage.kinds[object.instance.kind];
  if (!object.actor && kind.acts) {
    object.actor = new_actor(tick, kind, object.at, object.motion);
    object.actor->attachment.rest = Rest::none;
    object.actor->showing.since = object.instance.born;
  }
  if (!object.actor) return;

  Actor& actor = *object.actor;
  if (!actor.is_child()) actor.guns.obeys = kind.parts.control.has_value();
  refit_showing(actor, old, kind);
  if (actor.is_child()) {
    actor.attachment.chain_of = numbers.spawned_kind(actor.attachment.chain_of);
    if (actor.attachment.chain_of == no_index) actor.attachment.chain_of = object.instance.kind;
  }
  actor.guns.shot_by = numbers.gun(actor.guns.shot_by);
  if (actor.boosts.weapon.until != 0) actor.guns.given = numbers.given_guns(actor.guns.given);

  if (old.parts.serve && kind.parts.serve && old.parts.serve->speed > 0) {
    actor.velocity =
        within_speed_limit(actor.velocity * (kind.parts.serve->speed / old.parts.serve->speed));
  }
  if (kind.parts.path && !old.parts.path) actor.path = {object.at, tick.world.tick};
  if (!kind.parts.path && old.parts.path) actor.velocity = kind.parts.velocity;

  if (actor.guns.state == no_index) return;
  std::uint32_t& gun = tick.state.firing[actor.guns.state].pattern_gun;
  gun = numbers.gun(gun);
  if (gun != no_index && !tick.stage.guns[gun].pattern) gun = no_index;
}

/// Gives false when the new stage has nothing for it to be.
bool refit(const Stage& from, const Tick& tick, Renumbering& numbers, Carried& object) {
  const Stage& to = tick.stage;
  const Instance old = object.instance;
  Instance& instance = object.instance;

  if (old.order < from.placements.size()) {
    instance.order = numbers.placement(old.order);

    // One that now enters later will come in again then.
    if (instance.order == no_index || !has_had_turn(to, tick.world, to.placements[instance.order]))
      return false;
    instance.kind = numbers.with_same_history(to.placements[instance.order].kind, old.kind);
    follow_placement(object, from.placements[old.order], to.placements[instance.order]);
  } else {
    instance.order += static_cast<std::uint32_t>(to.placements.size() - from.placements.size());
    instance.kind = numbers.spawned_kind(old.kind);
    if (instance.kind == no_index) return false;
    ++tick.world.live_spawned;
  }

  instance.health *= static_cast<float>(full_health(to, instance) / full_health(from, old));
  refit_actor(tick, numbers, from.kinds[old.kind], object);
  return true;
}

/// The kinds that objects had in the old stage.
using OldKinds = std::unordered_map<Key, std::uint32_t>;

void carry_objects(const Stage& from, const World& old, const Tick& tick, Renumbering& numbers,
                   OldKinds& old_kinds) {
  for (const Pool& pool : old.state->pools) {
    for (std::uint32_t i = 0; i < pool.size(); ++i) {
      Carried object{pool.instances[i], {pool.x[i], pool.y[i]}, {pool.dx[i], pool.dy[i]}, {}};
      if (object.instance.actor != no_index) object.actor = pool.actors[object.instance.actor];
      if (!refit(from, tick, numbers, object)) continue;

      append(tick, object.instance, object.at, object.motion,
             object.actor ? &*object.actor : nullptr);
      if (object.actor) old_kinds.emplace(object.instance.key, pool.instances[i].kind);
    }
  }
}

/// Finds each object's holder again.
void reattach(const Tick& tick) {
  std::unordered_map<Key, Slot> holders;
  for_each_actor(tick, [&](Slot /*slot*/, const Actor& actor, const Kind& /*kind*/) {
    if (actor.attachment.holder != 0) holders.emplace(actor.attachment.holder, Slot{no_index, 0});
  });
  for (std::uint32_t pool = 0; !holders.empty() && pool < tick.state.pools.size(); ++pool) {
    for (std::uint32_t i = 0; i < tick.state.pools[pool].size(); ++i) {
      const auto found = holders.find(tick.instance({pool, i}).key);
      if (found != holders.end()) found->second = {pool, i};
    }
  }

  for_each_actor(tick, [&](Slot /*slot*/, Actor& actor, const Kind& /*kind*/) {
    const auto found = holders.find(std::exchange(actor.attachment.holder, 0));
    if (found != holders.end() && found->second.pool != no_index)
      set_holder(tick, actor, found->second);
  });
}

/// Whether a child that was made from one link can go on under another.
bool is_same_child(const ChildLink* old, const Stage& from, const ChildLink& link,
                   const Stage& to) {
  return old != nullptr && old->is_option == link.is_option &&
         (link.is_option || from.kinds[old->kind].type == to.kinds[link.kind].type);
}

/// Takes away the children that an edit has replaced or removed, and adds those that it has added.
/// One that was destroyed stays so.
void refit_children(const Stage& from, const Tick& tick, const OldKinds& old_kinds) {
  const auto old_link = [&](Key parent, std::uint32_t index) -> const ChildLink* {
    const std::vector<ChildLink>& links = from.kinds[old_kinds.at(parent)].children;
    return index < links.size() ? &links[index] : nullptr;
  };

  std::vector<std::pair<Slot, std::uint32_t>> wanted;
  for_each_actor(tick, [&](Slot slot, const Actor& actor, const Kind& kind) {
    const Key key = tick.instance(slot).key;
    if (old_kinds.count(key) == 0) return;

    for (std::uint32_t i = 0; i < kind.children.size(); ++i) {
      const ChildLink* old = old_link(key, i);
      const bool stays = is_same_child(old, from, kind.children[i], tick.stage) &&
                         old->child.links >= kind.children[i].child.links;
      if (!stays) wanted.emplace_back(slot, i);
    }

    const std::optional<Slot> holder = actor.is_child() ? holder_of(tick, actor) : std::nullopt;
    if (!holder || actor.attachment.link > 0) return;

    const ChildLink* link = link_of(tick, actor, *holder);
    const ChildLink* old = old_link(actor.attachment.holder, actor.attachment.child);
    if (link == nullptr || !is_same_child(old, from, *link, tick.stage) ||
        old->child.links < link->child.links) {
      remove(tick, slot);
    }
  });

  for (const auto& [parent, index] : wanted) {
    if (tick.instance(parent).alive) spawn_children(tick, parent, index);
  }

  // The edit may have taken any holder away.
  tick.scratch.carrier_went = true;
  end_orphans(tick, false);
  drop_the_dead(tick);
}

/// Gives the rest of each wave that the view has reached their turns again.
void refit_following(const Stage& from, const World& old, const Tick& tick) {
  const Stage& to = tick.stage;
  State& state = tick.state;
  const int now = tick.world.clock();
  state.following.clear();

  for (state.reached = 0; state.reached < to.scroll_entries.size(); ++state.reached) {
    const std::uint32_t first = to.scroll_entries[state.reached];
    const Placement& leader = to.placements[first];
    if (!has_travelled(to, tick.world.travelled, leader.awaits)) break;

    const int began =
        std::max(leader.enters, tick_of_scroll(to.settings.field, tick.world.travelled));
    for (std::uint32_t i = first + 1; i < to.placements.size() && to.placements[i].member > 0;
         ++i) {
      const Placement* before = from.find_placement(to.placements[i].key);
      if (before != nullptr && has_had_turn(from, old, *before)) continue;

      int due = now + to.placements[i].enters - began;
      for (const Comeback& waiting : old.state->following) {
        if (&from.placements[waiting.placement] == before) due = waiting.due;
      }
      if (due > now) state.following.push_back({i, due});
    }
  }
}

/// Brings in what the new stage has by now, and the old one had not yet, or not at all.
void enter_newcomers(const Stage& from, const World& old, const Tick& tick) {
  const Stage& to = tick.stage;
  const auto enter_if_new = [&](std::uint32_t index) {
    const Placement* before = from.find_placement(to.placements[index].key);
    if (before == nullptr || !has_had_turn(from, old, *before)) take_turn(tick, index);
  };

  std::size_t& entered = tick.state.entered;
  for (entered = 0; entered < to.entries.size(); ++entered) {
    if (!has_had_turn(to, tick.world, to.placements[to.entries[entered]])) break;
    enter_if_new(to.entries[entered]);
  }
  for (std::uint32_t i = 0; to.scroll_varies && i < to.placements.size(); ++i) {
    if (to.placements[i].awaits > 0 && has_had_turn(to, tick.world, to.placements[i]))
      enter_if_new(i);
  }
}

/// Counters keep their values by name, or by position through a rename. One that has not left its
/// start takes its new one.
void refit_counters(const Stage& from, const Stage& to, const World& old, World& world) {
  world.counters.clear();
  for (const auto& [name, counter] : to.settings.counters) {
    const std::size_t index = world.counters.size();
    std::size_t before = std::size_t{from.find_counter(name)} - first_own_counter;
    if (before >= old.counters.size() && old.counters.size() == to.settings.counters.size())
      before = index;

    const bool has_changed = before < old.counters.size() &&
                             old.counters[before] != from.settings.counters[before].second.start;
    world.counters.push_back(counter.limited(has_changed ? old.counters[before] : counter.start));
  }
}

void refit_logic(const Stage& from, const Logic& old, const Tick& tick, Renumbering& numbers) {
  const Stage& to = tick.stage;
  Logic& logic = tick.state.logic;

  // A new trigger must not spawn with the keys of one that had its place before.
  Key salt = mix(1, static_cast<Key>(tick.world.tick));
  for (const TriggerState& trigger : old.triggers) {
    salt = mix(salt, trigger.key);
  }
  logic.triggers = fresh_triggers(to, tick.world, salt);
  for (std::uint32_t i = 0; i < from.triggers.size(); ++i) {
    const std::uint32_t now = numbers.trigger(i);
    if (now == no_index) continue;

    logic.triggers[now].fired = old.triggers[i].fired;
    logic.triggers[now].key = old.triggers[i].key;
    const bool waits_alike =
        from.level.root["triggers"].item(i)["when"] == to.level.root["triggers"].item(now)["when"];
    const std::optional<Threshold>& crossing = to.settings.triggers[now].when.counter;
    if (waits_alike && crossing && crossing->every) logic.triggers[now].seen = old.triggers[i].seen;
  }

  const auto refit_kind = [&](Occurrence& occurrence) {
    if (occurrence.kind != no_index) occurrence.kind = numbers.spawned_kind(occurrence.kind);
    if (occurrence.kind == no_index) occurrence.who = 0;
  };
  std::erase_if(logic.delayed, [&](Delayed& delayed) {
    refit_kind(delayed.occurrence);
    delayed.trigger = numbers.trigger(delayed.trigger);
    return delayed.trigger == no_index || to.settings.triggers[delayed.trigger].after == 0;
  });

  logic.groups.assign(to.groups.size(), {});
  for (std::size_t i = 0; i < to.groups.size(); ++i) {
    for (std::size_t j = 0; j < from.groups.size(); ++j) {
      if (from.groups[j].name == to.groups[i].name) logic.groups[i] = old.groups[j];
    }
    refit_kind(logic.groups[i].last);
  }
}

/// A pair stays spent under the row that has the same two sides, if that still has one contact.
void renumber_spent_pairs(const Stage& from, const Stage& to, std::vector<PairState>& spent) {
  std::erase_if(spent, [&](PairState& pair) {
    if (pair.row == no_index) return false;

    const Row& old = from.rules[pair.row].row;
    const auto is_same = [&](const Rule& rule) {
      return rule.row.once && rule.row.who == old.who && rule.row.hits == old.hits &&
             rule.row.effect == old.effect;
    };
    if (pair.row < to.rules.size() && is_same(to.rules[pair.row])) return false;

    const auto found = std::find_if(to.rules.begin(), to.rules.end(), is_same);
    pair.row = static_cast<std::uint32_t>(found - to.rules.begin());
    return found == to.rules.end();
  });
  std::sort(spent.begin(), spent.end(), [](const PairState& a, const PairState& b) {
    return std::tie(a.who, a.other, a.row) < std::tie(b.who, b.other, b.row);
  });
}

}  // namespace

World carry_over(const Stage& from, const Stage& to, const World& running) {
  World world = running;
  State& state = *world.state;
  state.pools.assign(to.categories.size(), {});
  state.next_order += static_cast<std::uint32_t>(to.placements.size() - from.placements.size());
  world.live_spawned = 0;
  if (!to.scroll_varies) state.scrolling = {};
  world.travelled = travelled_by_now(to, world);
  world.camera = view_after(to.settings.field, world.travelled).min;
  const double step = world.travelled >= scroll_length(to.settings.field) || world.tick == 0
                          ? 0
                          : scroll_speed(to, world);
  world.camera_before = view_after(to.settings.field, std::max(world.travelled - step, 0.0)).min;
  if (world.camera == running.camera) world.camera_before = running.camera_before;
  refit_counters(from, to, running, world);
  if (state.checkpoint) {
    state.checkpoint = std::make_shared<const World>(carry_over(from, to, *state.checkpoint));
  }

  Scratch scratch;
  scratch.pools.resize(state.pools.size());
  const Tick tick{to, world, scratch, {}, {}};
  Renumbering numbers(from, to);
  refit_logic(from, running.state->logic, tick, numbers);
  refit_following(from, running, tick);

  OldKinds old_kinds;
  carry_objects(from, running, tick, numbers, old_kinds);
  admit_births(tick);
  reattach(tick);
  refit_children(from, tick, old_kinds);
  enter_newcomers(from, running, tick);
  admit_births(tick);
  reattach(tick);
  seat_balls(tick);

  std::erase_if(state.blasts, [&](Blast& blast) {
    blast.kind = numbers.spawned_kind(blast.kind);
    return blast.kind == no_index || !to.kinds[blast.kind].parts.explode;
  });
  std::erase_if(state.comebacks, [&](Comeback& comeback) {
    comeback.placement = numbers.placement(comeback.placement);
    return comeback.placement == no_index ||
           !has_had_turn(to, world, to.placements[comeback.placement]);
  });
  renumber_spent_pairs(from, to, state.spent);
  return world;
}

}  // namespace kasuri
