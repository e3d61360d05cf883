#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runtime/game/drag.hpp"
#include "runtime/media/input_event.hpp"
#include "runtime/sim/input.hpp"

namespace kasuri {

enum class PlayAction { left, right, up, down, fire, focus, bomb, special };
constexpr std::size_t play_action_count = 8;

/// In the order of PlayAction.
constexpr std::array<const char*, play_action_count> play_action_names{
    "Left", "Right", "Up", "Down", "Fire", "Focus", "Bomb", "Special"};

/// Those of bomb and special that some weapon or trigger of a level asks for.
std::vector<PlayAction> extra_actions(const Stage& stage);

/// Two keys for each action, in the order of PlayAction.
struct KeyBindings {
  std::array<std::array<KeyCode, 2>, play_action_count> keys{{
      {keycode::left, 'A'},
      {keycode::right, 'D'},
      {keycode::up, 'W'},
      {keycode::down, 'S'},
      {keycode::space, 'Z'},
      {keycode::left_shift, keycode::right_shift},
      {'X', 'K'},
      {'C', 'L'},
  }};

  std::optional<PlayAction> action_of(KeyCode key) const;

  /// Makes `key` an action's first. An action that had it gets the key that it replaces.
  void bind(PlayAction action, KeyCode key);

  friend bool operator==(const KeyBindings&, const KeyBindings&) = default;
};

/// The buttons for each PlayAction, and then for pausing. The left stick always steers.
struct PadBindings {
  static constexpr std::size_t pause = play_action_count;

  std::array<PadButtons, play_action_count + 1> buttons{
      pad_buttons({pad_button::left}),
      pad_buttons({pad_button::right}),
      pad_buttons({pad_button::up}),
      pad_buttons({pad_button::down}),
      pad_buttons({pad_button::a}),
      pad_buttons({pad_button::x, pad_button::left_bumper, pad_button::right_bumper}),
      pad_buttons({pad_button::b}),
      pad_buttons({pad_button::y}),
      pad_buttons({pad_button::start})};

  const PadButtons& of(PlayAction action) const {
    return buttons[static_cast<std::size_t>(action)];
  }

  /// Makes `button` the only one of a row. A row that is left with none gets those it replaces.
  void bind(std::size_t row, std::size_t button);

  friend bool operator==(const PadBindings&, const PadBindings&) = default;
};

/// What someone plays with. A joystick is a gamepad whose layout is not known.
enum class Device { keys, mouse, touch, gamepad, joystick };

/// Which device a gamepad is, if it has just been pressed or clearly leant on.
std::optional<Device> device_used(const Gamepad& before, const Gamepad& now);

/// Turns keys, the mouse, fingers and gamepads into the Input of each tick. A press counts for at
/// least one tick, however short it was. The mouse steers from when it is pressed or has clearly
/// moved until something else does.
class Controls {
 public:
  KeyBindings bindings;
  PadBindings pad_bindings;

  /// The one that was last used, and how its keys are named, for hints.
  Device device = Device::keys;
  std::function<std::string(KeyCode)> key_label = key_name;

  void key(KeyCode key, bool down);
  void gamepad(const Gamepad& pad);

  /// `at` is a pixel of the view: see Game::view_point().
  void point(Vec2 at);

  /// The left button fires, the right one focuses, and the middle one is the bomb.
  void button(int button, bool down);

  /// For when the mouse is where a menu left it. The ship then does not fly to the pointer: it
  /// waits as the pointer comes nearer, and gains on it as it moves away, until the two have met.
  void ease_in_mouse() { eases_ = true; }

  /// A finger fires while it is down, but leaves a resting ball for a tap() to launch.
  void touch(bool down);
  void drag(Vec2 distance) { drag_.add(distance); }
  void tap(PlayAction action) { tapped_.set(static_cast<std::size_t>(action)); }

  /// A button on the screen.
  void hold(PlayAction action, bool down);

  /// For when the window loses the keyboard, or play is left.
  void release_all();

  /// Whether take() needs to be told what is steered.
  bool is_relative() const { return touching_ || touched_ || eases_ || !drag_.is_idle(); }

  /// The input of the next tick.
  Input take(const Steered& steered = {});

 private:
  Vec2 mouse_goal(const Steered& steered);

  std::bitset<keycode::last + 1> held_;
  std::bitset<play_action_count> tapped_;
  std::bitset<play_action_count> pressed_;  ///< By the mouse's buttons, or those on the screen.
  Gamepad pad_;
  std::optional<Vec2> idle_stick_;  ///< How it leant when another device took over, until it moves.

  std::optional<Vec2> pointer_;
  Vec2 parked_;  ///< Where the pointer was on the last tick, or when it last did not steer.
  bool pointing_ = false;
  bool eases_ = false;
  std::optional<Vec2> gap_;  ///< From the pointer to the ship, while the mouse eases in.

  FingerDrag drag_;
  bool touching_ = false;
  bool touched_ = false;  ///< Since the last tick.
};

}  // namespace kasuri
