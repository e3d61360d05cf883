#pragma once

#include <cstdint>

#include "shared/level/weapon.hpp"

namespace kasuri {

/// What the player does during one tick. Keys, gamepads, pointers, bots and replays all give this.
struct Input {
  static constexpr std::int8_t full = 127;

  std::int8_t x = 0;  ///< From -full (left) to full (right).
  std::int8_t y = 0;  ///< From -full (up) to full (down).
  bool fire = false;  ///< Also launches a resting ball.
  bool focus = false;

  /// With `pointing`, controlled objects head for this pixel of the view, and x and y are unused.
  bool pointing = false;
  std::int32_t pointer_x = 0;
  std::int32_t pointer_y = 0;

  /// Two more buttons, for weapons and triggers that ask for them.
  bool bomb = false;
  bool special = false;

  static constexpr bool Input::* member(Button button) {
    if (button == Button::bomb) return &Input::bomb;
    if (button == Button::special) return &Input::special;
    return button == Button::fire ? &Input::fire : &Input::focus;
  }

  bool holds(Button button) const { return this->*member(button); }
  void set(Button button, bool held) { this->*member(button) = held; }

  friend bool operator==(const Input&, const Input&) = default;
};

}  // namespace kasuri
