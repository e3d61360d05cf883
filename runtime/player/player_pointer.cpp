#include <algorithm>

#include "runtime/player/player.hpp"

namespace kasuri {
namespace {

/// In pixels at 100%. A press that stays within it has not moved.
constexpr double press_slop = 12;

constexpr double longest_tap_seconds = 0.5;
constexpr double double_press_seconds = 0.35;

}  // namespace

bool Player::is_finger_steering() const {
  return std::any_of(presses_.begin(), presses_.end(),
                     [](const auto& each) { return each.first && each.second.steers; });
}

std::optional<Target> Player::target_at(Vec2 pixel) {
  for (Target& target : targets()) {
    if (target.box.contains(pixel)) return std::move(target);
  }
  return screen_ == Screen::playing ? std::nullopt : std::optional(backdrop());
}

void Player::use(const Target& target, const Press& press) {
  last_choice_ = Press{.at = press.at, .since = clock_};
  rebinding_.reset();
  selected_ = target.row.value_or(selected_);
  if (target.press) target.press(press.at);
}

void Player::begin_press(const InputEvent& event) {
  device_ = event.finger ? Device::touch : Device::mouse;
  hovered_.reset();
  presses_.erase(event.finger);
  const bool is_second_finger = event.finger && is_finger_steering();
  Press& press = presses_[event.finger] = {event.at, event.at, clock_};
  if (!menu_is_ready()) return;

  if (const std::optional<Target> target = target_at(event.at)) {
    press.target = target->name;
    press.holds = target->holds;
    hovered_ = target->row;
    if (target->holds) return game_->controls.hold(*target->holds, true);
    if (!event.finger || target->acts != Target::Acts::when_lifted) use(*target, press);
    return;
  }
  if (is_second_finger) return show(Screen::paused);

  // The second half of a double click on a menu is not meant for the game.
  const bool is_echo = last_choice_ && clock_ - last_choice_->since < double_press_seconds &&
                       length(event.at - last_choice_->at) < press_slop * ui_scale_;
  press.steers = event.finger || !is_echo;
  press.may_be_tap = event.finger && !is_echo;
  if (event.finger) {
    game_->controls.touch(true);
  } else if (press.steers) {
    game_->handle(event, window_size);
  }
}

void Player::move_press(const InputEvent& event, Press& press) {
  const Vec2 moved = event.at - press.at;
  press.at = event.at;
  if (length(press.at - press.start) > press_slop * ui_scale_) press.may_be_tap = false;

  if (screen_ == Screen::playing && event.finger && press.steers) {
    game_->controls.drag(moved / game_->lens(window_size).zoom);
    has_dragged_ = has_dragged_ || !press.may_be_tap;
  } else if (screen_ == Screen::playing && press.steers) {
    game_->handle(event, window_size);
  } else if (press.target) {
    for (const Target& target : targets()) {
      const bool is_dragged = target.acts == Target::Acts::while_dragged;
      if (is_dragged && target.name == press.target) return use(target, press);
    }
  }
}

void Player::end_press(const InputEvent& event, const Press& press) {
  if (event.finger) hovered_.reset();

  if (screen_ == Screen::playing && press.holds) {
    game_->controls.hold(*press.holds, false);
  } else if (screen_ == Screen::playing && press.steers && !event.finger) {
    game_->handle(event, window_size);
  } else if (screen_ == Screen::playing && press.steers) {
    game_->controls.touch(false);
    if (press.may_be_tap && !event.cancelled && clock_ - press.since < longest_tap_seconds) {
      game_->controls.tap(PlayAction::fire);
    }
  } else if (event.finger && !event.cancelled) {
    const std::optional<Target> target = target_at(press.at);
    if (target && target->name == press.target && target->acts == Target::Acts::when_lifted) {
      use(*target, press);
    }
  }
}

void Player::point(const InputEvent& event) {
  const bool is_button = event.kind == InputEvent::Kind::button;
  const bool is_left_button = is_button && event.code == 0;
  if (is_left_button && event.down) return begin_press(event);

  if (!event.finger) {
    if (!mouse_rest_) mouse_rest_ = event.at;
    if (length(event.at - *mouse_rest_) > press_slop * ui_scale_) device_ = Device::mouse;
  }

  const auto found = presses_.find(event.finger);
  if (found != presses_.end() && is_left_button) {
    const Press press = found->second;
    presses_.erase(found);
    end_press(event, press);
  } else if (found != presses_.end() && !is_button) {
    move_press(event, found->second);
  } else if (!event.finger && screen_ == Screen::playing) {
    game_->handle(event, window_size);
  } else if (!event.finger) {
    hovered_ = target_at(event.at).value_or(Target{}).row;
  }
}

}  // namespace kasuri
