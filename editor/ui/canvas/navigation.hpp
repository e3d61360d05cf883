#pragma once

#include <optional>

#include "editor/ui/editor.hpp"

// The mouse over a view of the field: the canvas's, or the workbench's.

namespace kasuri {

/// Whether the pointer is over the current window, and over none of its widgets.
bool is_ground_hovered();

/// The mouse on this frame.
Pointer pointer_in(const Editor& editor, const View& view);

void show_cursor(Cursor cursor);

/// Dragging a view with the middle button, or with Space and the left one.
class Panning {
 public:
  void update(View& view, bool hovered, bool space);
  bool active() const { return button_.has_value(); }

 private:
  std::optional<ImGuiMouseButton> button_;
  Vec2 from_;
};

/// The wheel zooms at the pointer, or with Shift pans.
void follow_wheel(View& view);

}  // namespace kasuri
