#pragma once

#include "editor/ui/canvas/canvas_panel.hpp"
#include "editor/ui/editor.hpp"
#include "editor/ui/objects/object_list.hpp"

namespace kasuri {

std::vector<Command> file_commands(Editor& editor);

/// The Edit, Select and Arrange menus.
std::vector<Command> edit_commands(Editor& editor, CanvasPanel& canvas, ObjectListPanel& objects);

/// The tools, and the View menu.
std::vector<Command> view_commands(Editor& editor);

}  // namespace kasuri
