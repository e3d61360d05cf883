#pragma once

#include <functional>

#include "editor/ui/canvas/canvas_panel.hpp"
#include "editor/ui/editor.hpp"

namespace kasuri {

/// The bars of the window, each within the current ImGui window.
void draw_menu_bar(Editor& editor, const std::function<void(float left)>& draw_rest);
void draw_toolbar(Editor& editor);
void draw_level_tabs(Editor& editor);
void draw_status_bar(Editor& editor, const CanvasPanel& canvas);

/// One tab of a strip, as tall as the current window. Returns whether it was clicked. `room` is
/// left free at its right.
bool draw_tab(std::string_view name, std::string_view text, Icon icon, bool current,
              float room = 0);

}  // namespace kasuri
