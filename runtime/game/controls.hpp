#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <optional>

#include "runtime/media/input_event.hpp"
#include "runtime/sim/input.hpp"

namespace kasuri {

enum class PlayAction { left, right, up, down, fire, focus };
constexpr std::size_t play_action_count = 6;

/// Two keys for each action, in the order of PlayAction.
struct KeyBindings {
  std::array<std::array<KeyCode, 2>, play_action_count> keys{{
      {keycode::left, 'A'},
      {keycode::right, 'D'},
      {keycode::up, 'W'},
      {keycode::down, 'S'},
      {keycode::space, 'Z'},
      {keycode::left_shift, keycode::right_shift},
  }};

  std::optional<PlayAction> action_of(KeyCode key) const;

  /// Makes `key` an action's first. An action that had it gets the key that it replaces.
  void bind(PlayAction action, KeyCode key);

  friend bool operator==(const KeyBindings&, const KeyBindings&) = default;
};

/// Turns keys, the pointer and gamepads into the Input of each tick. A press counts for at least
/// one tick, however short it was. The pointer steers from when it is pressed or has clearly moved
/// until a key or a stick does.
class Controls {
 public:
  KeyBindings bindings;

  void key(KeyCode key, bool down);

  /// `at` is a pixel of the view: see Game::view_point().
  void point(Vec2 at);

  /// The left button fires, and the right one focuses.
  void button(int button, bool down);
  void gamepad(const Gamepad& pad);

  /// For when the window loses the keyboard, or play is left.
  void release_all();

  /// The input of the next tick.
  Input take();

 private:
  std::bitset<keycode::last + 1> held_;
  std::bitset<play_action_count> tapped_;
  std::bitset<2> buttons_;
  Gamepad pad_;
  std::optional<Vec2> pointer_;
  std::optional<Vec2> parked_;  ///< Where the pointer was when it last did not steer.
  bool pointing_ = false;
};

}  // namespace kasuri
