#pragma once

#include <bitset>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "shared/geometry/vec2.hpp"

namespace kasuri {

/// A key by its place on the keyboard, whatever the layout. The numbers are GLFW's, so a letter or
/// a digit is the capital that a US keyboard has there: 'W'.
using KeyCode = int;

namespace keycode {
constexpr KeyCode none = 0;
constexpr KeyCode space = 32;
constexpr KeyCode escape = 256;
constexpr KeyCode enter = 257;
constexpr KeyCode tab = 258;
constexpr KeyCode backspace = 259;
constexpr KeyCode right = 262;
constexpr KeyCode left = 263;
constexpr KeyCode down = 264;
constexpr KeyCode up = 265;
constexpr KeyCode f1 = 290;  ///< The rest follow in order.
constexpr KeyCode keypad_enter = 335;
constexpr KeyCode left_shift = 340;
constexpr KeyCode left_ctrl = 341;
constexpr KeyCode left_alt = 342;
constexpr KeyCode right_shift = 344;
constexpr KeyCode right_ctrl = 345;
constexpr KeyCode right_alt = 346;
constexpr KeyCode last = 348;
}  // namespace keycode

/// As a US keyboard has it: "Left", "Space", "W".
std::string key_name(KeyCode key);

/// One thing that the user did.
struct InputEvent {
  enum class Kind { key, text, pointer, button, wheel, focus, drop };

  Kind kind = Kind::key;
  int code = 0;         ///< A KeyCode; or a button: 0 left, 1 right, 2 middle.
  bool down = false;    ///< For `focus`: gained.
  bool repeat = false;  ///< A key that is being held.

  /// The character typed; for a key, the one that the layout puts on it, in lower case, or 0.
  char32_t character = 0;
  bool ctrl = false;
  bool shift = false;
  bool alt = false;
  bool super = false;
  Vec2 at;  ///< The pointer, in the framebuffer's pixels.

  /// Which finger this is, on a touch screen: each is a pointer with a left button.
  std::optional<int> finger;
  bool cancelled = false;  ///< The system took the finger away: it was not lifted.
  Vec2 wheel;
  double time = 0;                 ///< In seconds.
  std::vector<std::string> paths;  ///< Dropped files.
};

/// A gamepad's buttons, numbered as browsers do, and named after the Xbox's.
namespace pad_button {
enum : std::size_t {
  a,
  b,
  x,
  y,
  left_bumper,
  right_bumper,
  left_trigger,
  right_trigger,
  select,
  start,
  left_stick,
  right_stick,
  up,
  down,
  left,
  right,
  first_extra,  ///< From here on, the further buttons of a pad whose layout is not known.
  count = 36
};
}  // namespace pad_button

using PadButtons = std::bitset<pad_button::count>;

PadButtons pad_buttons(std::initializer_list<std::size_t> buttons);

/// "A" or "LB"; on a pad whose layout is not known, "Button 1".
std::string pad_button_name(std::size_t button, bool layout_is_known);

/// All gamepads as one.
struct Gamepad {
  Vec2 stick;  ///< From -1 to 1.
  PadButtons buttons;
  bool layout_is_known = true;  ///< Of the pad that was last used.

  friend bool operator==(const Gamepad&, const Gamepad&) = default;
};

}  // namespace kasuri
