#include "runtime/game/drag.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/sim/body.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {
namespace {

/// What is left of a way along one axis. A ship that met a wall, wrapped or was put back owes
/// nothing, so that it answers at once when the finger turns.
double still_owed(double owed, double moved) {
  const bool followed = moved * owed > 0 && std::abs(moved) <= std::abs(owed) + 1;
  if (followed) return owed - moved;
  return std::abs(owed) < 1 ? owed : 0;
}

}  // namespace

Steered steered_in(const Stage& stage, const World& world) {
  Steered steered;
  std::optional<double> x;
  std::optional<double> y;
  std::optional<Control> first;
  const auto share_axis = [&steered](std::optional<double>& axis, double place) {
    if (!axis) axis = place;
    if (std::abs(*axis - place) > 1) steered.by_pointer = false;
  };

  for_each_body(stage, world, {stage.categories_that(&Category::controlled)},
                [&](const Body& body) {
                  const std::optional<Control>& control = stage.kinds[body.kind].parts.control;
                  if (!control) return;

                  if (!first) first = control;
                  if (control->pointer_speed == 0) steered.by_pointer = false;
                  if (control->axes != Axes::y) share_axis(x, body.in_view.x);
                  if (control->axes != Axes::x) share_axis(y, body.in_view.y);
                });
  if (first) {
    steered.at = Vec2{x.value_or(0), y.value_or(0)};
    steered.speed = steered.by_pointer ? first->pointer_speed : first->speed;
    steered.focus_speed = first->focus_speed.value_or(first->speed / 2);
  }

  CategoryMask balls = stage.categories_that(&Category::serves);
  for (const Kind& kind : stage.kinds) {
    if (kind.is_ball) balls |= category_bit(kind.category);
  }
  for_each_body(stage, world, {balls}, [&steered](const Body& ball) {
    steered.ball_rests = steered.ball_rests || ball.resting;
  });
  return steered;
}

void FingerDrag::steer(const Steered& steered, Input& input) {
  // A slow ship must not go on for long after the finger has stopped.
  constexpr double most_ticks_behind = 20;
  const double speed = input.focus ? steered.focus_speed : steered.speed;
  if (!steered.at || speed <= 0) {
    *this = {};
    return;
  }

  if (from_) {
    const Vec2 moved = *steered.at - *from_;
    owed_ = {still_owed(owed_.x, moved.x), still_owed(owed_.y, moved.y)};
  }
  from_.reset();
  owed_ += std::exchange(added_, {});
  owed_ = with_length(owed_, std::min(length(owed_), speed * most_ticks_behind));
  if (std::max(std::abs(owed_.x), std::abs(owed_.y)) < 1) return;

  from_ = steered.at;
  if (steered.by_pointer) {
    set_pointer(input, *steered.at + owed_);
  } else {
    set_lean(input, owed_ / std::max(speed, length(owed_)));
  }
}

void set_lean(Input& input, Vec2 lean) {
  const auto axis = [](double share) {
    return static_cast<std::int8_t>(std::lround(std::clamp(share, -1.0, 1.0) * Input::full));
  };
  input.x = axis(lean.x);
  input.y = axis(lean.y);
}

void set_pointer(Input& input, Vec2 at) {
  const auto pixel = [](double place) {
    return static_cast<std::int32_t>(
        std::lround(std::clamp(place, -limits::coordinate, limits::coordinate)));
  };
  input.pointing = true;
  input.pointer_x = pixel(at.x);
  input.pointer_y = pixel(at.y);
}

}  // namespace kasuri
