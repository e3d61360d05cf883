#include "editor/lab/bots/pilot.hpp"

#include <algorithm>
#include <optional>

#include "runtime/sim/outlook.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri::bots {
namespace {

Pilot pilot_of(const Stage& stage, const World& world, const Body& body, const Control& control) {
  const Kind& kind = stage.kinds[body.kind];
  const Vec2 half = picture_size(kind.parts, body) * 0.5;
  const double speed = control.speed * speed_factor(world, kind.category, body.key);
  return {.key = body.key,
          .kind = &kind,
          .at = body.in_view,
          .speed = {control.axes == Axes::y ? 0 : speed, control.axes == Axes::x ? 0 : speed},
          .range = Rect{body.in_view, body.in_view}.united({half, stage.view - half}),
          .pose = moved_to(body, {}),
          .given_guns = body.given_guns,
          .grace = body.grace,
          .charge = body.charge};
}

/// Whether a place lies across the view from a pilot, on an axis that the pilot cannot move along.
bool guards_other_side(const Stage& stage, const Pilot& pilot, Vec2 at) {
  const Vec2 sides = scaled(at - stage.view / 2, pilot.at - stage.view / 2);
  return (pilot.speed.x == 0 && sides.x < 0) || (pilot.speed.y == 0 && sides.y < 0);
}

/// Whether an action loses the level, or takes score or lives whatever the counters hold.
bool is_setback(const ActionLink& action) {
  const auto is_counter = [](const Formula::Term& term) { return term.op == Formula::Op::counter; };
  if (action.verb != Verb::add || action.counter >= first_own_counter ||
      std::ranges::any_of(action.amount.terms, is_counter)) {
    return action.verb == Verb::lose;
  }

  FormulaInputs none;
  return evaluate(action.amount, none) < 0;
}

}  // namespace

double Dice::between(double low, double high) {
  state_ = mix(state_, 1);
  return low + (high - low) * unit_interval(state_);
}

double Dice::error() {
  double sum = 0;
  for (int throws = 0; throws < 3; ++throws) {
    sum += between(-1, 1);
  }
  return sum;
}

Vec2 Pilot::moved(Vec2 from, Vec2 move, int ticks) const {
  const Vec2 to = from + scaled(move, speed) * ticks;
  return {std::clamp(to.x, range.min.x, range.max.x), std::clamp(to.y, range.min.y, range.max.y)};
}

std::vector<Pilot> pilots_of(const Stage& stage, const World& world) {
  std::vector<Pilot> pilots;
  std::optional<Pilot> opposite;
  for_each_body(stage, world, {stage.categories_that(&Category::controlled)},
                [&](const Body& body) {
                  const Kind& kind = stage.kinds[body.kind];
                  if (!kind.parts.control || pilots.size() == most_pilots) return;

                  if (pilots.empty() || pilots.back().kind->category != kind.category) {
                    pilots.push_back(pilot_of(stage, world, body, *kind.parts.control));
                  } else if (!opposite && guards_other_side(stage, pilots.back(), body.in_view)) {
                    opposite = pilot_of(stage, world, body, *kind.parts.control);
                  }
                });
  if (opposite && pilots.size() < most_pilots) pilots.push_back(*opposite);
  return pilots;
}

bool is_unwelcome(const Stage& stage, const Kind& pickup) {
  for (std::size_t i = 0; i < pickup.gifts.size(); ++i) {
    const Gift& gift = pickup.parts.gives[i];
    const std::uint32_t to = pickup.gifts[i].to;
    const bool is_for_player = to != no_index && stage.categories[to].controlled;
    if (gift.amount < 0 || (gift.power == Power::width && gift.amount < 1)) return true;
    if (gift.power == Power::speed && (is_for_player ? gift.amount < 1 : gift.amount > 1))
      return true;
  }

  return std::ranges::any_of(stage.triggers, [&](const TriggerLink& trigger) {
    return trigger.cause == WhenKind::collected && trigger.of.admits(pickup) &&
           std::ranges::any_of(trigger.actions, is_setback);
  });
}

std::vector<const Gun*> guns_of(const Stage& stage, const Pilot& pilot) {
  std::vector<const Gun*> guns;
  const auto add = [&](GunRange range) {
    for (std::uint32_t i = 0; i < range.count; ++i) {
      guns.push_back(&stage.guns[range.first + i]);
    }
  };
  add(pilot.given_guns.count > 0 ? pilot.given_guns : pilot.kind->guns);
  for (const ChildLink& child : pilot.kind->children) {
    add(stage.kinds[child.kind].guns);
  }
  return guns;
}

}  // namespace kasuri::bots
