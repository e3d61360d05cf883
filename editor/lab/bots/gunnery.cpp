#include "editor/lab/bots/gunnery.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "editor/lab/roles.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/level/limits.hpp"

namespace kasuri::bots {
namespace {

/// A target that takes no harm for this long is behind something, or too quick.
constexpr int patience = 200;

/// How close in front of itself it dares to have a target.
constexpr double standoff = 70;

/// The first that the fire button works, or else the first of all.
const Gun* main_gun(const Stage& stage, const Pilot& pilot) {
  const std::vector<const Gun*> guns = guns_of(stage, pilot);
  const auto fired =
      std::ranges::find(guns, Button::fire, [](const Gun* gun) { return gun->weapon.button; });
  if (fired != guns.end()) return *fired;
  return guns.empty() ? nullptr : guns.front();
}

/// The axis direction that is nearest to a gun's own.
Vec2 forward_of(const Gun* gun) {
  return direction(gun == nullptr ? 0 : std::round(gun->weapon.angle / 90) * 90);
}

/// The blow of a pilot that has no gun: a hitbox of its `fire` clip.
struct Blow {
  Vec2 reach;  ///< From the pilot's centre to that of the hitbox.
  CategoryMask prey = 0;
};

/// The one that reaches furthest.
std::optional<Blow> blow_of(const Stage& stage, const Pilot& pilot) {
  const Parts& parts = pilot.kind->parts;
  const int clip = parts.clip_for[Occasion::fire];
  std::optional<Blow> best;
  Pose pose = pilot.pose;
  for (pose.frame = {clip, 0}; find_frame(parts, *pose.frame) != nullptr; ++pose.frame->frame) {
    for (const Collider& collider : pilot.kind->colliders(pose)) {
      // A hitbox that takes harm as it deals it is no weapon.
      if (collider.vulnerability > 0 && is_mortal_pilot(*pilot.kind)) continue;

      const Blow blow{collider.shape.center,
                      stage.met_by(category_bit(collider.category), Effect::damage)};
      if (blow.prey != 0 && (!best || length(blow.reach) > length(best->reach))) best = blow;
    }
  }
  return best;
}

bool is_fair_game(const Stage& stage, const Body& body) {
  const Parts& parts = stage.kinds[body.kind].parts;
  return !parts.invulnerable && !parts.armored && !parts.control && !body.shielded &&
         Rect{{}, stage.view}.contains(body.in_view);
}

/// Whether the win or a trigger waits for its end, or it may guard something that they wait for.
bool is_wanted_gone(const Stage& stage, const Body& body) {
  const Kind& kind = stage.kinds[body.kind];
  if (stage.must_be_cleared(kind) || kind.is_child) return true;

  const Placement* placed = stage.triggers.empty() ? nullptr : stage.find_placement(body.key);
  return std::ranges::any_of(stage.triggers, [&](const TriggerLink& trigger) {
    if (trigger.cause == WhenKind::wiped)
      return placed != nullptr && placed->group == trigger.group;
    return trigger.cause == WhenKind::destroyed && trigger.of.fits(kind, placed);
  });
}

/// The hitboxes that a target can be hurt in. On a frame that has none, they are those of its other
/// frames, so that the bot is lined up when they come.
std::vector<Collider> weak_spots(const Kind& kind, const Pose& pose, CategoryMask prey) {
  std::vector<Collider> spots;
  const auto add = [&](Collider collider) {
    if (collider.vulnerability > 0 && collider.is_in(prey)) spots.push_back(std::move(collider));
  };
  for (const Collider& collider : kind.colliders(pose)) {
    add(collider);
  }
  if (spots.empty() && !kind.parts.clips.empty()) {
    for (std::size_t number = 0; number < kind.category_of_hitbox.size(); ++number) {
      add(kind.collider(number, pose));
    }
  }
  return spots;
}

/// Where to stand for a blow to land on the side of the handiest target that is nearest to it.
std::optional<Vec2> stand_for_blow(const Stage& stage, const World& world, const Pilot& pilot) {
  const std::optional<Blow> blow = blow_of(stage, pilot);
  if (!blow) return std::nullopt;

  std::optional<Vec2> best;
  double least = std::numeric_limits<double>::infinity();
  for_each_body(stage, world, {stage.owners_of(blow->prey)}, [&](const Body& body) {
    if (!is_fair_game(stage, body)) return;

    const Kind& kind = stage.kinds[body.kind];
    for (const Collider& spot : weak_spots(kind, moved_to(body, body.in_view), blow->prey)) {
      const Vec2 side = scaled(with_length(blow->reach, 1), spot.shape.reach());
      const Vec2 stand = spot.shape.center - side - blow->reach;
      const double cost = length(stand - pilot.at) + (is_wanted_gone(stage, body) ? 0 : 150);
      if (cost >= least) continue;

      least = cost;
      best = stand;
    }
  });
  return best;
}

/// Where a free-moving pilot can meet the handiest good pickup.
std::optional<Vec2> pickup_meeting(const Stage& stage, const World& world, const Pilot& pilot,
                                   Vec2 forward) {
  const double speed = std::min(pilot.speed.x, pilot.speed.y);
  if (speed == 0) return std::nullopt;

  std::optional<Vec2> best;
  double soonest = std::numeric_limits<double>::infinity();
  const CategoryMask pickups = stage.met_by(pilot.kind->hitbox_categories, Effect::collect);
  for_each_body(stage, world, {stage.owners_of(pickups)}, [&](const Body& body) {
    if (is_unwelcome(stage, stage.kinds[body.kind])) return;

    const Vec2 at = body.in_view;
    const Vec2 velocity = body.motion;
    const double ticks = length(at - pilot.at) / (speed + length(velocity));
    const Vec2 meeting = at + velocity * ticks;

    // One that is coming anyway is not worth a trip to where the enemies are.
    const bool far_ahead = dot(meeting - stage.view / 2, forward) > 0 && dot(velocity, forward) < 0;
    if (!far_ahead && ticks < soonest && Rect{{}, stage.view}.contains(meeting)) {
      soonest = ticks;
      best = meeting;
    }
  });
  return best;
}

}  // namespace

Gunner::Gunner(std::uint64_t seed) : dice_(seed), rear_(dice_.between(0.14, 0.24)) {}

std::optional<Gunner::Target> Gunner::best_target(const Stage& stage, const World& world,
                                                  const Pilot& pilot, const Gun& gun) const {
  const Vec2 forward = forward_of(&gun);
  const Vec2 across{-forward.y, forward.x};
  const double depth = std::abs(dot(stage.view, forward));
  const double home = dot(stage.view / 2, forward) - depth * (0.5 - rear_);
  const double rearmost = std::min(dot(pilot.range.min, forward), dot(pilot.range.max, forward));
  const std::uint32_t beam = stage.kinds[gun.bullet].after_warning;
  const Kind& bullet = stage.kinds[beam != no_index ? beam : gun.bullet];
  const CategoryMask prey = stage.met_by(bullet.hitbox_categories, Effect::damage);
  const double speed = gun.weapon.beam ? limits::speed : gun.weapon.speed;

  std::optional<Target> best;
  double least = std::numeric_limits<double>::infinity();
  for_each_body(stage, world, {stage.owners_of(prey)}, [&](const Body& body) {
    const Kind& kind = stage.kinds[body.kind];
    if (!is_fair_game(stage, body)) return;

    const Vec2 velocity = body.motion;
    const auto shunned = shunned_until_.find(body.key);
    const bool wanted = is_wanted_gone(stage, body);

    // A spot that spins about its object will have gone on by the time that a shot gets there.
    Pose pose = moved_to(body, body.in_view);
    if (kind.parts.spin != 0) {
      pose.veer = 0;
      const double way = std::max(dot(pose.at - pilot.at, forward), 0.0);
      pose = rewound(kind.parts, pose, -way / std::max(1.0, speed));
    }

    for (const Collider& collider : weak_spots(kind, pose, prey)) {
      // A shot anywhere across a polygon's bounds hits it, and those are tighter than its reach.
      const Rect bounds = collider.shape.bounds();
      const Shape mark =
          collider.shape.polygon ? Shape::box(bounds.center(), bounds.size()) : collider.shape;
      const Vec2 spot = mark.center;
      const double near_face = dot(spot, forward) - std::abs(dot(mark.reach(), forward));
      const double ahead = near_face - dot(pilot.at, forward);
      const bool closing = dot(velocity, forward) < -0.2;
      if (near_face < rearmost + 16 || (closing && ahead < standoff)) continue;

      const double flight = std::max(ahead, 0.0) / std::max(1.0, speed - dot(velocity, forward));
      const double side = dot(spot + velocity * flight, across);
      const double cost =
          std::abs(side - dot(pilot.at, across)) + 0.1 * ahead + (wanted ? 0 : 150) +
          (body.key == last_.key ? 0 : 20) + 200 / (1 + collider.vulnerability) +
          (shunned != shunned_until_.end() && shunned->second > world.tick ? 1000 : 0);
      if (cost >= least) continue;

      least = cost;
      const double line = std::max(rearmost, std::min(home, near_face - standoff));
      best = Target{body.key, body.health, std::abs(dot(mark.reach(), across)),
                    across * side + forward * line};
    }
  });
  return best;
}

void Gunner::mind_progress(const Target& target, int tick) {
  if (target.key != last_.key || target.health < last_.health) last_progress_ = tick;
  if (target.key != last_.key) offset_ = dice_.between(-0.3, 0.3);
  last_ = target;
  if (tick - last_progress_ < patience) return;

  shunned_until_[target.key] = tick + patience;
  offset_ = dice_.between(-1, 1);
  last_progress_ = tick;
}

void Gunner::choose(Wish& wish, const Stage& stage, const World& world, const Pilot& pilot,
                    std::size_t index) {
  const Gun* gun = main_gun(stage, pilot);
  const Vec2 forward = forward_of(gun);
  Vec2 stand = stage.view / 2 - scaled(stage.view, forward) * (0.5 - rear_);

  const auto target = gun != nullptr ? best_target(stage, world, pilot, *gun) : std::nullopt;
  wish.has_target = target.has_value();
  if (const std::optional<Vec2> meeting = pickup_meeting(stage, world, pilot, forward)) {
    stand = *meeting;
  } else if (target) {
    mind_progress(*target, world.tick);
    stand = target->stand + Vec2{-forward.y, forward.x} * (offset_ * target->width);
  } else if (gun == nullptr) {
    stand = stand_for_blow(stage, world, pilot).value_or(stand);
  }

  for (std::size_t axis = 0; axis < wish.spots.size(); ++axis) {
    if (along(pilot.speed, axis) == 0) continue;
    wish.spots[axis] = Spot{index, std::clamp(along(stand, axis), along(pilot.range.min, axis),
                                              along(pilot.range.max, axis))};
  }
}

}  // namespace kasuri::bots
