#include "runtime/game/controls.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace kasuri {

std::vector<PlayAction> extra_actions(const Stage& stage) {
  const auto is_asked_for = [&](Button button) {
    const std::vector<Trigger>& triggers = stage.settings.triggers;
    return std::any_of(stage.guns.begin(), stage.guns.end(),
                       [&](const Gun& gun) { return gun.weapon.button == button; }) ||
           std::any_of(triggers.begin(), triggers.end(),
                       [&](const Trigger& trigger) { return trigger.when.button == button; });
  };

  std::vector<PlayAction> actions;
  if (is_asked_for(Button::bomb)) actions.push_back(PlayAction::bomb);
  if (is_asked_for(Button::special)) actions.push_back(PlayAction::special);
  return actions;
}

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

void PadBindings::bind(std::size_t row, std::size_t button) {
  const PadButtons replaced = buttons[row];
  for (PadButtons& other : buttons) {
    if (other[button] && other.reset(button).none()) other = replaced;
  }
  buttons[row] = pad_buttons({button});
}

std::optional<Device> device_used(const Gamepad& before, const Gamepad& now) {
  const bool leant = length(now.stick) > 0.5 && length(before.stick) <= 0.5;
  if (!leant && (now.buttons & ~before.buttons).none()) return std::nullopt;
  return now.layout_is_known ? Device::gamepad : Device::joystick;
}

void Controls::key(KeyCode key, bool down) {
  if (key <= keycode::none || key > keycode::last) return;
  held_[static_cast<std::size_t>(key)] = down;

  const std::optional<PlayAction> action = bindings.action_of(key);
  if (!down || !action) return;
  tap(*action);
  if (!pointing_) device = Device::keys;
  if (*action <= PlayAction::down) idle_stick_ = pad_.stick;
}

void Controls::gamepad(const Gamepad& pad) {
  constexpr double stick_tremor = 0.1;
  for (std::size_t action = 0; action < play_action_count; ++action) {
    if ((pad.buttons & ~pad_.buttons & pad_bindings.buttons[action]).any()) tapped_.set(action);
  }
  if (idle_stick_ && length(pad.stick - *idle_stick_) > stick_tremor) idle_stick_.reset();
  device = device_used(pad_, pad).value_or(device);
  pad_ = pad;
}

void Controls::point(Vec2 at) {
  // A nudge of the desk must not take the ship away from the keys.
  constexpr double clear_move = 12;
  if (!pointer_) parked_ = at;
  pointer_ = at;
  if (length(at - parked_) <= clear_move) return;

  pointing_ = true;
  device = Device::mouse;
  idle_stick_ = pad_.stick;
}

void Controls::button(int button, bool down) {
  constexpr std::array actions{PlayAction::fire, PlayAction::focus, PlayAction::bomb};
  if (button < 0 || button >= static_cast<int>(actions.size())) return;
  hold(actions[static_cast<std::size_t>(button)], down);
  if (!down) return;

  pointing_ = pointer_.has_value();
  device = Device::mouse;
  idle_stick_ = pad_.stick;
}

void Controls::touch(bool down) {
  touching_ = down;
  touched_ = touched_ || down;
  pointing_ = false;
  pointer_.reset();
  device = Device::touch;
  idle_stick_ = pad_.stick;
}

void Controls::hold(PlayAction action, bool down) {
  pressed_[static_cast<std::size_t>(action)] = down;
  if (down) tap(action);
}

void Controls::release_all() {
  Controls released;
  released.bindings = bindings;
  released.pad_bindings = pad_bindings;
  released.device = device == Device::mouse ? Device::keys : device;
  released.key_label = std::move(key_label);
  *this = std::move(released);
}

Vec2 Controls::mouse_goal(const Steered& steered) {
  const Vec2 at = pointer_.value_or(parked_);
  const Vec2 from = std::exchange(parked_, at);
  if (!eases_) return at;

  const auto narrowed = [](double gap, double moved) {
    return std::copysign(std::max(std::abs(gap) - std::abs(moved), 0.0), gap);
  };
  const Vec2 before = gap_.value_or(steered.at.value_or(from) - from);
  const Vec2 gap{narrowed(before.x, at.x - from.x), narrowed(before.y, at.y - from.y)};
  gap_ = gap;
  eases_ = gap != Vec2{};
  return at + gap;
}

Input Controls::take(const Steered& steered) {
  const auto tapped = std::exchange(tapped_, {});
  const auto active = [&](PlayAction action) {
    const auto index = static_cast<std::size_t>(action);
    const auto& keys = bindings.keys[index];
    return tapped[index] || pressed_[index] || (pad_.buttons & pad_bindings.of(action)).any() ||
           std::any_of(keys.begin(), keys.end(),
                       [this](KeyCode key) { return held_[static_cast<std::size_t>(key)]; });
  };
  const auto axis = [&](PlayAction less, PlayAction more) {
    return (active(more) ? 1.0 : 0.0) - (active(less) ? 1.0 : 0.0);
  };

  const bool touched = std::exchange(touched_, false) || touching_;
  Input input{.fire = active(PlayAction::fire) || (touched && !steered.ball_rests),
              .focus = active(PlayAction::focus),
              .bomb = active(PlayAction::bomb),
              .special = active(PlayAction::special)};
  const Vec2 keys{axis(PlayAction::left, PlayAction::right),
                  axis(PlayAction::up, PlayAction::down)};
  set_lean(input, idle_stick_ ? keys : keys + pad_.stick);

  if (input.x != 0 || input.y != 0) {
    if (pointing_ && device == Device::mouse) device = Device::keys;
    pointing_ = false;
    parked_ = pointer_.value_or(parked_);
    gap_.reset();
    drag_ = {};
  } else if (pointing_) {
    set_pointer(input, mouse_goal(steered));
  } else {
    drag_.steer(steered, input);
  }
  return input;
}

}  // namespace kasuri
