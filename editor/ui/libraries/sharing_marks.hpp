#pragma once

#include <string>

#include "editor/ui/editor.hpp"
#include "editor/ui/kit/theme.hpp"

// How panels show what is shared. Each takes an entry of the current level, such as /types/ship or
// /triggers/2, and shows nothing in a level that uses no library.

namespace kasuri {

constexpr ImU32 shared_color = IM_COL32(45, 212, 191, 255);

inline bool uses_libraries(const Level& level) {
  return !level.borrowed.is_null();
}

/// "Shared by 3 levels, in common.klib", or what else it is. Empty without libraries.
std::string sharing_words(const Editor& editor, const Place& entry);

/// A link for a shared entry, and a broken one for a level's own copy of one.
void draw_sharing_mark(const Editor& editor, const Place& entry, ImVec2 center);

/// The same mark as a button with a menu, as large as an icon button. It always shows.
void sharing_button(Editor& editor, const Place& entry);

/// A line that says whom an edit reaches, with a link that changes that.
void sharing_line(Editor& editor, const Place& entry, float width);

/// Items for a menu: moving the entry into a library, or making it the level's own.
void sharing_items(Editor& editor, const Place& entry);

}  // namespace kasuri
