#include "runtime/platform/keys_web.hpp"

#include <string>
#include <vector>

namespace kasuri {
namespace {

struct BrowserKey {
  std::string code;
  KeyCode key = keycode::none;
};

std::vector<BrowserKey> list_browser_keys() {
  std::vector<BrowserKey> keys{
      {"Space", keycode::space},
      {"Escape", keycode::escape},
      {"Enter", keycode::enter},
      {"Tab", keycode::tab},
      {"Backspace", keycode::backspace},
      {"Insert", 260},
      {"Delete", 261},
      {"ArrowRight", keycode::right},
      {"ArrowLeft", keycode::left},
      {"ArrowDown", keycode::down},
      {"ArrowUp", keycode::up},
      {"PageUp", 266},
      {"PageDown", 267},
      {"Home", 268},
      {"End", 269},
      {"NumpadEnter", keycode::keypad_enter},
      {"ShiftLeft", keycode::left_shift},
      {"ControlLeft", keycode::left_ctrl},
      {"AltLeft", keycode::left_alt},
      {"ShiftRight", keycode::right_shift},
      {"ControlRight", keycode::right_ctrl},
      {"AltRight", keycode::right_alt},
      {"Quote", '\''},
      {"Comma", ','},
      {"Minus", '-'},
      {"Period", '.'},
      {"Slash", '/'},
      {"Semicolon", ';'},
      {"Equal", '='},
      {"BracketLeft", '['},
      {"Backslash", '\\'},
      {"BracketRight", ']'},
      {"Backquote", '`'},
  };

  for (char letter = 'A'; letter <= 'Z'; ++letter) {
    keys.push_back({std::string("Key") + letter, letter});
  }
  constexpr KeyCode keypad_0 = 320;
  for (int digit = 0; digit <= 9; ++digit) {
    const std::string name = std::to_string(digit);
    keys.push_back({"Digit" + name, '0' + digit});
    keys.push_back({"Numpad" + name, keypad_0 + digit});
  }
  for (int number = 1; number <= 12; ++number) {
    keys.push_back({"F" + std::to_string(number), keycode::f1 + number - 1});
  }
  return keys;
}

}  // namespace

KeyCode key_of_browser_code(std::string_view code) {
  static const std::vector<BrowserKey> keys = list_browser_keys();
  for (const BrowserKey& known : keys) {
    if (known.code == code) return known.key;
  }
  return keycode::none;
}

}  // namespace kasuri
