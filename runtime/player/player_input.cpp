#include <algorithm>
#include <utility>

#include "runtime/game/cues.hpp"
#include "runtime/player/player.hpp"

namespace kasuri {
namespace {

bool is_enter(KeyCode key) {
  return key == keycode::enter || key == keycode::keypad_enter;
}

/// The arrow key that a gamepad leans towards, if it clearly does.
KeyCode leaning(const Gamepad& pad, const PadBindings& bindings) {
  // In menus the direction pad is always itself.
  Vec2 stick = pad.stick;
  const auto lean = [&](std::size_t button, PlayAction action, Vec2 way) {
    const PadButtons directions =
        pad_buttons({pad_button::up, pad_button::down, pad_button::left, pad_button::right});
    const bool is_bound = (pad.buttons & ~directions & bindings.of(action)).any();
    if (pad.buttons[button] || is_bound) stick += way;
  };
  lean(pad_button::left, PlayAction::left, {-1, 0});
  lean(pad_button::right, PlayAction::right, {1, 0});
  lean(pad_button::up, PlayAction::up, {0, -1});
  lean(pad_button::down, PlayAction::down, {0, 1});

  if (length(stick) < 0.6) return keycode::none;
  if (std::abs(stick.x) > std::abs(stick.y)) return stick.x < 0 ? keycode::left : keycode::right;
  return stick.y < 0 ? keycode::up : keycode::down;
}

/// Menus answer to the keys of play too.
KeyCode as_menu_key(const KeyBindings& bindings, KeyCode key) {
  constexpr std::array<KeyCode, play_action_count> meanings{
      keycode::left,  keycode::right, keycode::up,   keycode::down,
      keycode::space, keycode::none,  keycode::none, keycode::none};
  const std::optional<PlayAction> action = bindings.action_of(key);
  const bool is_own =
      (key >= keycode::right && key <= keycode::up) || is_enter(key) || key == keycode::space;
  return is_own || !action ? key : meanings[static_cast<std::size_t>(*action)];
}

}  // namespace

Controls Player::fresh_controls() const {
  Controls controls;
  controls.bindings = settings_.bindings;
  controls.pad_bindings = settings_.pad_bindings;
  controls.device = device_;
  controls.key_label = options_.key_label;
  return controls;
}

/// Play always begins with controls that have heard nothing of the menu. They are told only of what
/// is still down from play, or plainly meant for it.
void Player::hand_over_controls(bool resumes) {
  Controls& controls = game_->controls;
  controls = fresh_controls();
  if (resumes || device_ == Device::mouse) controls.ease_in_mouse();
  if (device_ == Device::mouse && last_choice_) {
    controls.point(game_->view_point(game_->lens(window_size), last_choice_->at));
  }

  // Fire may have chosen this screen, and must not also launch a ball.
  for (const KeyCode key : held_) {
    if (settings_.bindings.action_of(key) != PlayAction::fire) controls.key(key, true);
  }
  spent_buttons_ = pad_.buttons & (settings_.pad_bindings.of(PlayAction::fire) |
                                   pad_buttons({pad_button::a, pad_button::b, pad_button::start}));

  for (const auto& [finger, press] : presses_) {
    if (press.holds) controls.hold(*press.holds, true);
    if (press.steers && finger) controls.touch(true);
    if (press.steers && !finger && resumes) controls.hold(PlayAction::fire, true);
  }
}

void Player::toggle_mute() {
  settings_.muted = !mixer.muted;
  options_.muted = false;
  keep_settings();
}

void Player::toggle_fullscreen() {
  settings_.fullscreen = !settings_.fullscreen;
  keep_settings();
}

void Player::follow_fullscreen(bool was_on, bool on) {
  if (on == settings_.fullscreen) return;
  toggle_fullscreen();
  if (on == was_on) return tell("Fullscreen is not allowed here.", 3);

  // A browser takes Esc to leave fullscreen, and the game never hears of the key.
  if (screen_ == Screen::playing) show(Screen::paused);
}

void Player::go_back() {
  switch (screen_) {
    case Screen::title:
      selected_ = menu().items.size() - 1;
      return;
    case Screen::playing:
      return show(Screen::paused);
    case Screen::paused:
      return show(Screen::playing);
    case Screen::cleared:
      return;
    case Screen::ended:
      return leave_game();
    case Screen::watching:
      if (!game_) return quit();
      return show_outcome(outcome_);
    case Screen::card:
      return skip_story();
    case Screen::keys:
    case Screen::gamepad:
      return show(Screen::options);
    case Screen::options:
    case Screen::scores:
      return show(game_ ? Screen::paused : Screen::title);
  }
}

bool Player::menu_is_ready() const {
  // Someone who is still dodging and firing must not choose by accident.
  const bool just_ended = screen_ == Screen::cleared || screen_ == Screen::ended;
  return !just_ended || game_->seconds_over() > 0.9;
}

/// Whether Ctrl or Alt is down as a key of play, and so makes no shortcut.
bool Player::is_play_modifier(KeyCode left_key, KeyCode right_key) const {
  const auto plays = [this](KeyCode key) {
    return held_.count(key) > 0 && settings_.bindings.action_of(key).has_value();
  };
  return plays(left_key) || plays(right_key);
}

bool Player::press_shortcut(const InputEvent& key) {
  const bool is_bound = settings_.bindings.action_of(key.code).has_value();
  const char32_t letter = is_bound ? 0 : key.character;
  const auto is_function = [&](int number) {
    return !is_bound && key.code == keycode::f1 + number - 1;
  };

  const bool ctrl = key.ctrl && !is_play_modifier(keycode::left_ctrl, keycode::right_ctrl);
  const bool alt = key.alt && !is_play_modifier(keycode::left_alt, keycode::right_alt);
  const bool can_pause = screen_ == Screen::playing || screen_ == Screen::paused;

  if (key.code == keycode::escape || (can_pause && (letter == U'p' || is_function(9)))) {
    go_back();
  } else if (is_function(11) || (alt && is_enter(key.code))) {
    toggle_fullscreen();
  } else if (is_function(1) || letter == U'h') {
    look_.overlays = !look_.overlays;
  } else if (is_function(3)) {
    look_.performance = !look_.performance;
  } else if (letter == U'm') {
    toggle_mute();
    tell(mixer.muted ? "Sound off" : "Sound on", 1.5);
  } else if (key.character == U'q' && ctrl && options_.on_desktop) {
    quit();
  } else {
    return false;
  }
  return true;
}

void Player::press_in_replay(KeyCode key) {
  constexpr int jump = 5 * ticks_per_second;
  Game& game = *replay_game_;

  if (key == keycode::left || key == keycode::right)
    seek_replay(key == keycode::left ? -jump : jump);
  if (key == keycode::up) game.speed = std::min(game.speed * 2, 8.0);
  if (key == keycode::down) game.speed = std::max(game.speed / 2, 0.125);
  if (key != keycode::space && !is_enter(key)) return;

  if (game.world().tick >= replay_ticks() || game.world().over()) {
    game.restart();
    game.paused = replay_ticks() == 0;
  } else if (key == keycode::space || game.paused) {
    game.paused = !game.paused;
  }
}

void Player::press_in_menu(KeyCode key) {
  if (screen_ == Screen::watching) return press_in_replay(key);

  const PageMenu shown = menu();
  if (shown.items.empty() || (!menu_is_ready() && !is_enter(key))) return;

  // A card's items are side by side.
  if (screen_ == Screen::card && key == keycode::left) key = keycode::up;
  if (screen_ == Screen::card && key == keycode::right) key = keycode::down;

  const std::size_t count = shown.items.size();
  const MenuItem& item = shown.items[std::min(selected_, count - 1)];
  if (key == keycode::up || key == keycode::down) {
    selected_ = (selected_ + (key == keycode::up ? count - 1 : 1)) % count;
  } else if ((key == keycode::left || key == keycode::right) && item.adjust) {
    item.adjust(key == keycode::left ? -1 : 1);
  } else if ((is_enter(key) || key == keycode::space) && item.choose) {
    item.choose();
  } else {
    return;
  }
  mixer.play(cue_clip(Cue::menu));
}

void Player::press(const InputEvent& key) {
  if (rebinding_) {
    if (key.repeat) return;
    if (key.code != keycode::escape && screen_ == Screen::keys) {
      settings_.bindings.bind(static_cast<PlayAction>(*rebinding_), key.code);
      keep_settings();
    }
    return rebinding_.reset();
  }

  if (!key.repeat && press_shortcut(key)) return;

  const KeyCode meaning = as_menu_key(settings_.bindings, key.code);
  const bool chooses = is_enter(meaning) || meaning == keycode::space;
  const bool held_from_play = screen_ == Screen::cleared || screen_ == Screen::ended;
  if (!key.repeat || (!chooses && !held_from_play)) press_in_menu(meaning);
}

void Player::handle(const InputEvent& event) {
  if (event.kind == InputEvent::Kind::pointer || event.kind == InputEvent::Kind::button) {
    return point(event);
  }
  if (screen_ == Screen::playing) game_->handle(event, window_size);

  if (event.kind == InputEvent::Kind::key && event.down) {
    device_ = Device::keys;
    mouse_rest_.reset();
    held_.insert(event.code);
    press(event);
  } else if (event.kind == InputEvent::Kind::key) {
    held_.erase(event.code);
  } else if (event.kind == InputEvent::Kind::focus && !event.down) {
    held_.clear();
    presses_.clear();

    // Whoever watches a file is switching to its editor, and wants to see the game run.
    if (screen_ == Screen::playing && !options_.watch) show(Screen::paused);
  }
}

void Player::rebind_pad(const PadButtons& pressed) {
  for (std::size_t button = 0; button < pressed.size() && rebinding_; ++button) {
    if (!pressed[button]) continue;

    settings_.pad_bindings.bind(*rebinding_, button);
    keep_settings();
    rebinding_.reset();
  }
}

void Player::gamepad(const Gamepad& pad) {
  const Gamepad before = std::exchange(pad_, pad);
  const PadBindings& bindings = settings_.pad_bindings;
  const PadButtons pressed = pad.buttons & ~before.buttons;
  const bool pauses = (pressed & bindings.buttons[PadBindings::pause]).any();
  const KeyCode way = leaning(pad, bindings);

  spent_buttons_ &= pad.buttons;
  if (const std::optional<Device> used = device_used(before, pad)) {
    device_ = *used;
    mouse_rest_.reset();
  }

  if (screen_ == Screen::playing) {
    game_->controls.gamepad({pad.stick, pad.buttons & ~spent_buttons_, pad.layout_is_known});
    if (pauses) show(Screen::paused);
  } else if (rebinding_ && screen_ == Screen::gamepad && pressed.any()) {
    rebind_pad(pressed);
  } else if (pressed[pad_button::b] ||
             (pauses && screen_ == Screen::paused && !pressed[pad_button::a])) {
    if (menu_is_ready()) go_back();
  } else if (pauses || pressed[pad_button::a] || pressed[pad_button::start]) {
    press_in_menu(keycode::space);
  } else if (way != leaning(before, bindings) && way != keycode::none) {
    rebinding_.reset();
    press_in_menu(way);
  }
}

}  // namespace kasuri
