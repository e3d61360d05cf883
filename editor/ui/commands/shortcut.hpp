#pragma once

#include <optional>
#include <string_view>

#include "runtime/media/input_event.hpp"

namespace kasuri {

/// A key with its modifiers.
struct Shortcut {
  KeyCode code = keycode::none;  ///< Where a US keyboard has it.
  char32_t character = 0;        ///< In lower case; 0 for a key with a name, such as F5.
  bool ctrl = false;
  bool shift = false;
  bool alt = false;
};

/// From text such as "Ctrl+Shift+P", "F5", "Left" or "Ctrl++".
std::optional<Shortcut> parse_shortcut(std::string_view text);

/// Letters and signs follow the keyboard's layout, so Ctrl+Z is wherever that has its Z.
bool matches(const Shortcut& shortcut, const InputEvent& press);

/// The code of the letter that the layout has on a key. On a layout without Latin letters, and for
/// every other key, it is the key's own.
KeyCode layout_key(const InputEvent& event);

/// Whether a text field has a use of its own for a key press.
bool edits_text(const InputEvent& press);

}  // namespace kasuri
