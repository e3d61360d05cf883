#include "runtime/sim/motion/children.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/sim/actions/actions.hpp"
#include "runtime/sim/motion/showing.hpp"
#include "runtime/sim/state/attachment.hpp"
#include "runtime/sim/state/roster.hpp"
#include "runtime/sim/state/work.hpp"

namespace kasuri {

namespace {

bool is_focused(const Tick& tick, const Actor& actor) {
  return actor.guns.obeys && tick.world.focused;
}

/// Whether it is always just where its joint has it.
bool is_rigid(const Child& child) {
  return child.follow == 1 && !child.trail;
}

/// The turn that takes the front of its art towards its target, by no more than it can in a tick.
std::optional<double> turn_to_aim(const Tick& tick, Slot slot, const ChildLink& link, Vec2 joint,
                                  double most) {
  const std::optional<double> aim = aim_of(tick, slot, joint, link.target, "children");
  if (!aim) return std::nullopt;

  const Parts& parts = tick.kind(slot).parts;
  const Pose pose = pose_of(tick, slot, {});
  const double front = picture_angle(parts, pose) + flipped_angle(facing_angle(parts), pose.flip);
  return std::clamp(turn_between(front, *aim), -most, most);
}

/// Sets its turn for this tick. One that trails is `dragged` to a place.
void turn_child(const Tick& tick, Slot slot, const ChildLink& link, const Joint& joint,
                Vec2 dragged) {
  const Child& child = link.child;
  const double before = tick.actor(slot)->showing.turn;
  const double with_parent = child.upright ? 0 : turn_rate(joint.parent, joint.pose);
  const int age = tick.world.tick - tick.instance(slot).born;
  if (!child.aim && !child.trail) {
    set_turn(tick, slot, wrap_degrees(joint.turn(age)),
             with_parent + (child.swing ? joint.bend(age) - joint.bend(age - 1) : 0));
    return;
  }

  std::optional<double> own;
  if (child.aim) {
    own = turn_to_aim(tick, slot, link, child.trail ? dragged : joint.at(), child.aim->turn);
  } else if (dragged != joint.pose.at && !child.upright) {
    own = turn_between(before,
                       angle_of(dragged - joint.pose.at) - angle_of(joint.arm()) + joint.bend(age));
  }

  // As with `face`, a thing that turns right round does so at once.
  const double turning = own.value_or(with_parent);
  set_turn(tick, slot, wrap_degrees(before + turning),
           own && std::abs(turning) >= 179.9 ? 0 : turning);
}

/// Where a child that trails is dragged to: straight towards its holder, until it is near enough.
Vec2 dragged_to(Vec2 at, const Joint& joint) {
  const Vec2 holder = joint.pose.at;
  const double distance = length(joint.arm());
  return length(at - holder) > distance ? holder + with_length(at - holder, distance) : at;
}

void count_shield(const Tick& tick, Actor& holder) {
  if (holder.shielded_until != tick.world.tick) holder.shields = 0;
  holder.shielded_until = tick.world.tick;
  ++holder.shields;
}

void let_go(const Tick& tick, Slot slot, Actor& actor) {
  const Kind& kind = tick.kind(slot);
  tick.state.has_strays = true;
  actor.attachment = {};
  actor.guns.obeys = kind.parts.control.has_value();
  actor.velocity = kind.parts.velocity;
  actor.on_field = is_on_field(tick.stage, kind);
  actor.path = {tick.at(slot), tick.world.tick};
  actor.since.homing = tick.world.tick;
  tick.set_motion(slot, actor.velocity - (actor.on_field ? tick.scrolled : Vec2{}));

  // A picture that faces its travel goes on from the way that it points now.
  Showing& showing = actor.showing;
  showing.turning = 0;
  if (const std::optional<double> front = kind.parts.front) {
    const Vec2 way = kind.parts.velocity != Vec2{} ? kind.parts.velocity : direction(*front);
    showing.head_for(rotated(scaled(way, signs_of(showing.flip)), showing.turn));
    showing.turn = 0;
  }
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

/// How many links of its chain should hang from it.
int links_after(const Stage& stage, const Actor& actor) {
  if (!actor.is_child()) return 0;

  const Attachment& own = actor.attachment;
  const std::vector<ChildLink>& all = stage.kinds[own.chain_of].children;
  return own.child < all.size() ? all[own.child].child.links - 1 - own.link : 0;
}

void spawn_held(const Tick& tick, Slot parent, const Held& held) {
  Actor& holder = *tick.actor(parent);
  const Instance& instance = tick.instance(parent);
  const Kind& kind = tick.kind(parent);

  const bool is_link = held.as == Held::As::link;
  const std::uint32_t chain_of = is_link ? holder.attachment.chain_of : instance.kind;
  const std::uint32_t index = is_link ? holder.attachment.child : kind.index_of(held);
  const Kind& owner = tick.stage.kinds[chain_of];
  const ChildLink& link = owner.children[index];

  const Key key = link.is_option ? mix(key_for(instance.key, Purpose::option, held.number),
                                       static_cast<Key>(instance.born))
                                 : key_of_child(instance.key, held.number);
  if (!link.is_option && is_still_there(tick, key)) return;

  const Kind& made = tick.stage.kinds[link.kind];
  Pose pose = pose_of(tick, parent, tick.at(parent));
  if (link.is_option) pose.stretch = 1;
  const Pose first = Joint{kind.parts, pose, link.child}.first_pose(made.parts);

  Actor actor = new_actor(tick, made, first.at, {});
  actor.attachment.rest = Rest::none;
  actor.attachment.child = index;
  actor.attachment.chain_of = chain_of;
  actor.attachment.link = static_cast<std::uint16_t>(is_link ? holder.attachment.link + 1 : 0);
  actor.attachment.is_option = link.is_option;
  actor.guns.obeys = holder.guns.obeys;
  if (link.is_option && holder.attachment.depth == 0) {
    set_holder(tick, actor, parent);
  } else {
    hang_from(tick, actor, parent);
  }

  if (!link.is_option) {
    actor.showing.flip = first.flip;
    actor.showing.turn = static_cast<float>(first.turn);
    actor.guns.are_barrels = true;
    actor.life = tick.world.tick;
    actor.grace_until = holder.grace_until;
  }
  if (link.child.shields) count_shield(tick, holder);

  const Place place = place_in_type(owner, link.is_option ? "options" : "children");
  spawn(tick, {key, link.kind, no_index, first.at, {}}, &actor, place / std::size_t{link.number});
}

/// Whether one object would go if another did.
bool depends_on(const Tick& tick, Slot slot, Slot ancestor) {
  while (slot != ancestor) {
    tick.scratch.work += steps::filing;
    const Actor& actor = *tick.actor(slot);
    const std::optional<Slot> holder = actor.is_child() ? holder_of(tick, actor) : std::nullopt;
    const ChildLink* link = holder ? link_of(tick, actor, *holder) : nullptr;
    if (link == nullptr || link->child.outlives) return false;
    slot = *holder;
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

Pose pose_of(const Tick& tick, Slot slot, Vec2 at, double time) {
  const Pose still{.at = at, .stretch = tick.stretch(slot)};
  return tick.kind(slot).animated ? tick.animated(slot, still, time) : still;
}

void spawn_children(const Tick& tick, Slot parent, std::uint32_t only) {
  const Kind& kind = tick.kind(parent);
  const int links = links_after(tick.stage, *tick.actor(parent));
  if (kind.children.empty() && links <= 0) return;

  for_each_held(kind.parts, links, [&](const Held& held) {
    const bool is_wanted = only == no_index || kind.index_of(held) == only;
    if (is_wanted && tick.world.fault.empty()) spawn_held(tick, parent, held);
  });
}

Vec2 place_on_parent(const Tick& tick, Slot slot, Slot holder, double time) {
  const Actor& actor = *tick.actor(slot);
  const Pose pose = pose_of(tick, holder, {}, time);
  const Joint joint{tick.kind(holder).parts, pose, link_of(tick, actor, holder)->child,
                    is_focused(tick, actor)};
  return joint.centre(tick.kind(slot).parts, pose_of(tick, slot, {}, time));
}

void carry_child(const Tick& tick, Slot slot, Slot holder, Vec2 holder_goal) {
  Actor& actor = *tick.actor(slot);
  Actor& parent = *tick.actor(holder);
  const ChildLink& link = *link_of(tick, actor, holder);
  const Child& child = link.child;
  const Parts& parts = tick.kind(slot).parts;
  const Pose pose = pose_of(tick, holder, holder_goal);
  const Joint joint{tick.kind(holder).parts, pose, child, is_focused(tick, actor)};

  actor.on_field = parent.on_field;
  actor.showing.flip = joint.flip();
  const Vec2 carried = actor.on_field ? -tick.scrolled : Vec2{};
  const Vec2 dragged = child.trail ? dragged_to(tick.at(slot) + carried, joint) : Vec2{};
  turn_child(tick, slot, link, joint, dragged);

  const Pose own = pose_of(tick, slot, {});
  actor.attachment.swerve = 0;
  if (is_rigid(child)) {
    // What its parent did at once, such as turning right round, it does at once too.
    tick.set_at(slot, tick.at(holder) + place_on_parent(tick, slot, holder, 0));
    actor.attachment.swerve = static_cast<float>(
        swerve_of(parent) +
        swerve_of(joint.arm(), child.upright ? 0 : turn_rate(joint.parent, pose)) +
        swerve_of(posed(parts, child.pivot, own), turn_rate(parts, own)));
  }

  const Vec2 goal = child.trail ? dragged : joint.centre(parts, own);
  actor.velocity =
      within_speed_limit(without_rounding(goal - tick.at(slot) - carried) * child.follow);
  actor.heading = static_cast<float>(heading_of(tick, holder));
  tick.set_motion(slot, actor.velocity + carried);
  if (child.shields) count_shield(tick, parent);
}

void settle_child(const Tick& tick, Slot slot, Slot holder, Vec2 short_by) {
  Actor& actor = *tick.actor(slot);
  const ChildLink* link = link_of(tick, actor, holder);
  if (link == nullptr) return;

  const Child& child = link->child;
  const Vec2 view = tick.stage.view;
  const Vec2 round =
      scaled({std::round(short_by.x / view.x), std::round(short_by.y / view.y)}, view);
  Vec2 at = tick.at(slot) + round + (short_by - round) * (child.trail ? 0 : child.follow);
  if (link->is_option) {
    tick.set_at(slot, at);
    return;
  }

  const Pose pose = pose_of(tick, holder, tick.at(holder));
  const Joint joint{tick.kind(holder).parts, pose, child, is_focused(tick, actor)};
  actor.showing.flip = joint.flip();
  if (!child.aim && !child.trail) {
    actor.showing.turn =
        static_cast<float>(wrap_degrees(joint.turn(tick.world.tick - tick.instance(slot).born)));
  }
  if (child.follow == 1) {
    at = child.trail ? dragged_to(at, joint)
                     : joint.centre(tick.kind(slot).parts, pose_of(tick, slot, {}));
  }
  tick.set_at(slot, at);
}

bool has_child_in_view(const Tick& tick, Slot parent) {
  const std::vector<Follower>& followers = tick.scratch.followers;
  if (!tick.actor(parent)->carries ||
      !afford(tick, tick.kind(parent), "children", steps::filing * followers.size())) {
    return false;
  }

  return std::any_of(followers.begin(), followers.end(), [&](const Follower& follower) {
    const Slot slot = follower.slot;
    return tick.instance(slot).alive && tick.actor(slot)->is_fixed() &&
           Rect::around(tick.at(slot), tick.kind(slot).half).overlaps({{}, tick.stage.view}) &&
           depends_on(tick, slot, parent);
  });
}

void leave_family(const Tick& tick, const Actor& actor) {
  tick.scratch.carrier_went |= actor.carries;
  const std::optional<Slot> holder = actor.is_child() ? holder_of(tick, actor) : std::nullopt;
  const ChildLink* link = holder ? link_of(tick, actor, *holder) : nullptr;
  if (link != nullptr && link->child.shields) --tick.actor(*holder)->shields;
}

void end_orphans(const Tick& tick, bool options_too) {
  for (bool again = options_too ? tick.scratch.lost != 0 : tick.scratch.carrier_went; again;) {
    again = false;
    for_each_actor(tick, [&](Slot slot, Actor& actor, const Kind& /*kind*/) {
      tick.scratch.work += steps::look;
      if (actor.is_carried()) again |= end_orphan(tick, slot, actor, options_too);
    });
  }
}

}  // namespace kasuri
