#include "runtime/game/controls.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "shared/level/limits.hpp"

namespace kasuri {

std::optional<PlayAction> KeyBindings::action_of(KeyCode key) const {
  if (key == keycode::none) return std::nullopt;

  for (std::size_t action = 0; action < keys.size(); ++action) {
    if (keys[action][0] == key || keys[action][1] == key) return static_cast<PlayAction>(action);
  }
  return std::nullopt;
}

void KeyBindings::bind(PlayAction action, KeyCode key) {
  KeyCode& first = keys[static_cast<std::size_t>(action)][0];
  const KeyCode replaced = first;
  for (auto& pair : keys) {
    std::replace(pair.begin(), pair.end(), key, replaced);
  }
  first = key;
}

void Controls::key(KeyCode key, bool down) {
  if (key <= keycode::none || key > keycode::last) return;
  held_[static_cast<std::size_t>(key)] = down;

  const std::optional<PlayAction> action = bindings.action_of(key);
  if (down && action) tapped_[static_cast<std::size_t>(*action)] = true;
}

void Controls::point(Vec2 at) {
  // A nudge of the desk must not take the ship away from the keys.
  constexpr double clear_move = 12;
  pointer_ = at;
  if (!parked_) parked_ = at;
  if (length(at - *parked_) > clear_move) pointing_ = true;
}

void Controls::button(int button, bool down) {
  if (button != 0 && button != 1) return;
  buttons_[static_cast<std::size_t>(button)] = down;
  if (!down) return;

  tapped_[static_cast<std::size_t>(button == 0 ? PlayAction::fire : PlayAction::focus)] = true;
  pointing_ = pointer_.has_value();
}

void Controls::gamepad(const Gamepad& pad) {
  if (pad.fire && !pad_.fire) tapped_[static_cast<std::size_t>(PlayAction::fire)] = true;
  pad_ = pad;
}

void Controls::release_all() {
  held_.reset();
  tapped_.reset();
  buttons_.reset();
  pad_ = {};
  parked_.reset();
  pointing_ = false;
}

Input Controls::take() {
  const auto tapped = std::exchange(tapped_, {});
  const auto active = [&](PlayAction action) {
    const auto index = static_cast<std::size_t>(action);
    const auto& keys = bindings.keys[index];
    return tapped[index] || std::any_of(keys.begin(), keys.end(), [this](KeyCode key) {
             return held_[static_cast<std::size_t>(key)];
           });
  };
  const auto axis = [&](PlayAction less, PlayAction more, double stick) {
    const double lean = (active(more) ? 1 : 0) - (active(less) ? 1 : 0) + stick;
    return static_cast<std::int8_t>(std::lround(std::clamp(lean, -1.0, 1.0) * Input::full));
  };

  Input input{.x = axis(PlayAction::left, PlayAction::right, pad_.stick.x),
              .y = axis(PlayAction::up, PlayAction::down, pad_.stick.y),
              .fire = active(PlayAction::fire) || buttons_[0] || pad_.fire,
              .focus = active(PlayAction::focus) || buttons_[1] || pad_.focus};

  if (input.x != 0 || input.y != 0) {
    pointing_ = false;
    parked_ = pointer_;
  }
  if (pointing_) {
    const auto pixel = [](double at) {
      return static_cast<std::int32_t>(
          std::lround(std::clamp(at, -limits::coordinate, limits::coordinate)));
    };
    input.pointing = true;
    input.pointer_x = pixel(pointer_->x);
    input.pointer_y = pixel(pointer_->y);
  }
  return input;
}

}  // namespace kasuri
