#include "editor/ui/commands/shortcut.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "shared/text/text.hpp"

namespace kasuri {
namespace {

constexpr KeyCode keypad_zero = 320;
constexpr KeyCode keypad_minus = 333;
constexpr KeyCode keypad_plus = 334;

constexpr std::array<std::pair<std::string_view, KeyCode>, 19> named_keys{{
    {"Space", 32},      {"Escape", 256}, {"Esc", 256},    {"Enter", 257},    {"Tab", 258},
    {"Backspace", 259}, {"Insert", 260}, {"Delete", 261}, {"Right", 262},    {"Left", 263},
    {"Down", 264},      {"Up", 265},     {"PageUp", 266}, {"PageDown", 267}, {"Home", 268},
    {"End", 269},       {"Shift", 340},  {"Ctrl", 341},   {"Alt", 342},
}};

bool is_latin_letter(char32_t character) {
  return character >= 'a' && character <= 'z';
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix) || text.size() == prefix.size()) return false;
  text.remove_prefix(prefix.size());
  return true;
}

}  // namespace

std::optional<Shortcut> parse_shortcut(std::string_view text) {
  Shortcut shortcut;
  for (std::size_t length = 0; length != text.size();) {
    length = text.size();
    if (take_prefix(text, "Ctrl+") || take_prefix(text, "Cmd+")) shortcut.ctrl = true;
    if (take_prefix(text, "Shift+")) shortcut.shift = true;
    if (take_prefix(text, "Alt+") || take_prefix(text, "Option+")) shortcut.alt = true;
  }

  if (text.size() == 1) {
    shortcut.character = static_cast<unsigned char>(lower_case(text)[0]);
    shortcut.code = static_cast<KeyCode>(shortcut.character);
    if (is_latin_letter(shortcut.character)) shortcut.code += 'A' - 'a';
    return shortcut;
  }

  for (const auto& [name, code] : named_keys) {
    if (name == text) shortcut.code = code;
  }
  if (text.starts_with('F')) {
    const double number = parse_decimal(text.substr(1)).value_or(0);
    if (number >= 1 && number <= 25) shortcut.code = keycode::f1 + static_cast<int>(number) - 1;
  }
  return shortcut.code == keycode::none ? std::nullopt : std::optional(shortcut);
}

KeyCode layout_key(const InputEvent& event) {
  if (event.code == keycode::keypad_enter) return keycode::enter;
  if (is_latin_letter(event.character)) return static_cast<KeyCode>(event.character) + 'A' - 'a';

  // A sign that a Latin layout has on a letter's key, such as AZERTY's comma, is not that letter.
  const bool on_letter = event.code >= 'A' && event.code <= 'Z';
  return on_letter && event.character != 0 && event.character < 0x80 ? keycode::none : event.code;
}

bool matches(const Shortcut& shortcut, const InputEvent& press) {
  if (shortcut.ctrl != press.ctrl || shortcut.alt != press.alt || press.super) return false;

  const char32_t sign = shortcut.character;
  if (sign == '+')
    return press.character == '+' || press.character == '=' || press.code == keypad_plus;
  if (shortcut.shift != press.shift) return false;

  if (sign >= '0' && sign <= '9') {
    return press.code == shortcut.code || press.code == keypad_zero + shortcut.code - '0';
  }
  if (sign == 0 || is_latin_letter(sign)) return layout_key(press) == shortcut.code;
  if (sign == '-' && press.code == keypad_minus) return true;
  return press.character != 0 && press.character < 0x80 ? press.character == sign
                                                        : press.code == shortcut.code;
}

bool edits_text(const InputEvent& press) {
  const KeyCode key = layout_key(press);
  if (key >= keycode::f1 && key < keycode::f1 + 25) return false;
  if (!press.ctrl || press.alt) return true;

  constexpr std::array<KeyCode, 13> used{'A', 'C', 'V', 'X', 'Y', 'Z', 259,
                                         260, 261, 262, 263, 268, 269};
  return std::ranges::find(used, key) != used.end();
}

}  // namespace kasuri
