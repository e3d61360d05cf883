#include "runtime/media/input_event.hpp"

#include <fmt/core.h>

#include <array>
#include <string_view>

namespace kasuri {

std::string key_name(KeyCode key) {
  constexpr std::array<std::string_view, 14> editing{
      "Esc",  "Enter", "Tab", "Backspace", "Insert",    "Delete", "Right",
      "Left", "Down",  "Up",  "Page Up",   "Page Down", "Home",   "End"};
  constexpr std::array<std::string_view, 17> keypad{"0", "1", "2", "3", "4", "5", "6",     "7", "8",
                                                    "9", ".", "/", "*", "-", "+", "Enter", "="};
  constexpr std::array<std::string_view, 9> modifiers{"Shift",     "Ctrl",        "Alt",
                                                      "Super",     "Right Shift", "Right Ctrl",
                                                      "Right Alt", "Right Super", "Menu"};
  constexpr KeyCode keypad_0 = 320;

  const auto from = [key](KeyCode first) { return static_cast<std::size_t>(key - first); };
  if (key == keycode::space) return "Space";
  if (key > keycode::space && key <= '`') return {static_cast<char>(key)};
  if (from(keycode::escape) < editing.size()) return std::string(editing[from(keycode::escape)]);
  if (from(keycode::f1) < 25) return fmt::format("F{}", from(keycode::f1) + 1);
  if (from(keypad_0) < keypad.size()) return fmt::format("Keypad {}", keypad[from(keypad_0)]);
  if (from(keycode::left_shift) < modifiers.size()) {
    return std::string(modifiers[from(keycode::left_shift)]);
  }
  return fmt::format("Key {}", key);
}

PadButtons pad_buttons(std::initializer_list<std::size_t> buttons) {
  PadButtons set;
  for (const std::size_t button : buttons) {
    set.set(button);
  }
  return set;
}

std::string pad_button_name(std::size_t button, bool layout_is_known) {
  constexpr std::array<const char*, pad_button::first_extra> names{
      "A",      "B",     "X",  "Y",  "LB",       "RB",         "LT",         "RT",
      "Select", "Start", "L3", "R3", "D-pad up", "D-pad down", "D-pad left", "D-pad right"};
  constexpr std::size_t directions = pad_button::first_extra - pad_button::up;

  if (button >= names.size()) return fmt::format("Button {}", button - directions + 1);
  if (button < pad_button::up && !layout_is_known) return fmt::format("Button {}", button + 1);
  return names[button];
}

}  // namespace kasuri
