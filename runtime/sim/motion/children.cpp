#include "runtime/sim/motion/children.hpp"

#include "runtime/sim/actions/actions.hpp"
#include "runtime/sim/motion/showing.hpp"
#include "runtime/sim/state/attachment.hpp"
#include "runtime/sim/state/roster.hpp"
#include "shared/level/children.hpp"

namespace kasuri {

namespace {

bool is_focused(const Tick& tick, const Actor& actor) {
  return actor.guns.obeys && tick.input.focus;
}

/// Turns the front of its art towards its target, by no more than it can in a tick.
double aimed_turn(const Tick& tick, Slot slot, const ChildLink& link, Vec2 joint, double most) {
  const double turn = tick.actor(slot)->showing.turn;
  const std::optional<double> aim = aim_of(tick, slot, joint, link.target, "children");
  if (!aim) return turn;

  const Parts& parts = tick.kind(slot).parts;
  const double front = picture_angle(parts, pose_of(tick, slot, {})) + facing_angle(parts);
  return turn + std::clamp(turn_between(front, *aim), -most, most);
}

/// Where a child that trails is dragged to: straight towards its holder, until it is near enough.
Vec2 dragged_to(Vec2 at, Vec2 holder, double distance) {
  return length(at - holder) > distance ? holder + with_length(at - holder, distance) : at;
}

void let_go(const Tick& tick, Slot slot, Actor& actor) {
  const Kind& kind = tick.kind(slot);
  tick.state.has_strays = true;
  actor.attachment = {};
  actor.showing.turning = 0;
  actor.guns.obeys = kind.parts.control.has_value();
  actor.velocity = kind.parts.velocity;
  actor.on_field = is_on_field(tick.stage, kind);
  actor.path = {tick.at(slot), tick.world.tick};
}

/// A parent that comes back goes without a child that has outlived it, since the two have one id.
bool is_still_there(const Tick& tick, Key child) {
  if (!tick.state.has_strays || tick.stage.find_descendant(child) == nullptr) return false;

  const std::optional<Slot> slot = find_slot(tick.state, child);
  tick.scratch.work += steps::look * tick.world.object_count();
  return slot && tick.instance(*slot).alive;
}

/// Whether it has ended the orphan, which may then have left orphans of its own.
bool end_orphan(const Tick& tick, Slot slot, Actor& actor, bool options_too) {
  const std::optional<Slot> holder = find_holder(tick, actor);
  if (holder && tick.instance(*holder).alive) return false;

  const ChildLink* link = holder && actor.is_child() ? link_of(tick, actor, *holder) : nullptr;
  const bool is_child = link != nullptr && !link->is_option;
  if (!options_too && actor.attachment.depth == 0) return false;
  if (is_child && link->child.outlives) {
    let_go(tick, slot, actor);
    return false;
  }

  if (is_child && tick.instance(*holder).health <= 0) {
    tick.instance(slot).health = 0;
    destroy(tick, slot, tick.instance(*holder).key, 1);
  } else {
    remove(tick, slot);
  }
  return true;
}

}  // namespace

const ChildLink* link_of(const Tick& tick, const Actor& child, Slot holder) {
  const Attachment& attachment = child.attachment;
  const Kind& owner =
      attachment.link > 0 ? tick.stage.kinds[attachment.chain_of] : tick.kind(holder);
  if (attachment.child >= owner.children.size()) return nullptr;

  const ChildLink& link = owner.children[attachment.child];
  return attachment.link < link.child.links ? &link : nullptr;
}

Pose pose_of(const Tick& tick, Slot slot, Vec2 at) {
  const Pose still{.at = at};
  return tick.kind(slot).animated ? tick.animated(slot, still, 1) : still;
}

void spawn_child(const Tick& tick, Slot parent, std::uint32_t index) {
  const Actor& holder = *tick.actor(parent);
  const Instance& instance = tick.instance(parent);
  const Kind& kind = tick.kind(parent);

  Attachment attachment{.child = index, .chain_of = instance.kind};
  if (index == no_index) {
    if (!holder.is_child()) return;
    attachment = holder.attachment;
    ++attachment.link;
  }
  const Kind& owner = tick.stage.kinds[attachment.chain_of];
  if (attachment.child >= owner.children.size()) return;

  const ChildLink& link = owner.children[attachment.child];
  if (attachment.link >= link.child.links) return;

  const Kind& made = tick.stage.kinds[link.kind];
  const Pose pose = pose_of(tick, parent, tick.at(parent));
  const Pose first = Joint{kind.parts, pose, link.child}.first_pose(made.parts);
  Actor actor = new_actor(tick, made, first.at, {});
  attachment.rest_since = actor.attachment.rest_since;
  attachment.seat = actor.attachment.seat;
  actor.attachment = attachment;
  actor.guns.obeys = holder.guns.obeys;
  set_holder(tick, actor, parent);

  const bool lies_deeper = !link.is_option || holder.attachment.depth > 0;
  actor.attachment.depth =
      static_cast<std::uint16_t>(lies_deeper ? holder.attachment.depth + 1 : 0);

  Key key =
      mix(key_for(instance.key, Purpose::option, link.number), static_cast<Key>(instance.born));
  if (!link.is_option) {
    const std::size_t number = index == no_index ? kind.parts.children.size() : link.number;
    key = key_of_child(instance.key, static_cast<std::uint32_t>(number));
    if (is_still_there(tick, key)) return;

    actor.showing.turn = static_cast<float>(first.turn);
    actor.life = tick.world.tick;
    actor.grace_until = holder.grace_until;
  }
  if (link.child.shields) tick.actor(parent)->shielded_until = tick.world.tick + 1;

  const Place place = place_in_type(owner, link.is_option ? "options" : "children");
  spawn(tick, {key, link.kind, no_index, first.at, {}}, &actor, place / std::size_t{link.number});
}

void spawn_children(const Tick& tick, Slot parent) {
  const std::size_t count = tick.kind(parent).children.size();
  for (std::uint32_t i = 0; i < count && tick.world.fault.empty(); ++i) {
    spawn_child(tick, parent, i);
  }
  if (tick.stage.carries) spawn_child(tick, parent, no_index);
}

void carry_child(const Tick& tick, Slot slot, Slot holder, Vec2 holder_goal) {
  Actor& actor = *tick.actor(slot);
  const ChildLink& link = *link_of(tick, actor, holder);
  const Child& child = link.child;
  const Kind& kind = tick.kind(slot);
  const Pose pose = pose_of(tick, holder, holder_goal);
  const Joint joint{tick.kind(holder).parts, pose, child, is_focused(tick, actor)};

  const Vec2 arm = posed(joint.parent, child.offset, {});
  const Vec2 dragged = dragged_to(tick.at(slot), holder_goal, length(arm));
  double turn = joint.turn(tick.world.tick - tick.instance(slot).born);
  if (child.aim) {
    turn = aimed_turn(tick, slot, link, child.trail ? dragged : joint.at(), child.aim->turn);
  } else if (child.trail) {
    const bool has_way = dragged != holder_goal && !child.upright;
    turn = has_way ? angle_of(dragged - holder_goal) - angle_of(arm) + child.angle
                   : actor.showing.turn;
  }

  const auto turned = static_cast<float>(wrap_degrees(turn));
  const double turning = turn_between(actor.showing.turn, turned);
  set_turn(tick, slot, turned, turning);

  const Vec2 goal = child.trail ? dragged : joint.centre(kind.parts, pose_of(tick, slot, {}));
  actor.velocity = within_speed_limit((goal - tick.at(slot)) * child.follow);
  actor.heading = static_cast<float>(heading_of(tick, holder));
  tick.set_motion(slot, actor.velocity);
  if (child.shields) tick.actor(holder)->shielded_until = tick.world.tick;
}

void settle_child(const Tick& tick, Slot slot, Slot holder) {
  const Actor& actor = *tick.actor(slot);
  const ChildLink* link = link_of(tick, actor, holder);
  if (link == nullptr || link->child.follow < 1) return;

  const Pose pose = pose_of(tick, holder, tick.at(holder));
  const Joint joint{tick.kind(holder).parts, pose, link->child, is_focused(tick, actor)};
  const double distance = length(posed(joint.parent, link->child.offset, {}));
  tick.set_at(slot, link->child.trail
                        ? dragged_to(tick.at(slot), pose.at, distance)
                        : joint.centre(tick.kind(slot).parts, pose_of(tick, slot, {})));
}

void end_orphans(const Tick& tick, bool options_too) {
  for (bool again = tick.scratch.lost != 0 && (options_too || tick.stage.carries); again;) {
    again = false;
    for_each_actor(tick, [&](Slot slot, Actor& actor, const Kind& /*kind*/) {
      tick.scratch.work += steps::look;
      if (actor.is_carried()) again |= end_orphan(tick, slot, actor, options_too);
    });
  }
}

}  // namespace kasuri
