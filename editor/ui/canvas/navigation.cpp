#include "editor/ui/canvas/navigation.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "editor/ui/kit/theme.hpp"

namespace kasuri {

bool is_ground_hovered() {
  return ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
         !ImGui::IsAnyItemHovered();
}

Pointer pointer_in(const Editor& editor, const View& view) {
  const ImGuiIO& io = ImGui::GetIO();
  const Vec2 screen = ui::from_im(io.MousePos);
  return {view.to_field(screen),       screen, io.KeyShift, io.KeyCtrl, io.KeyAlt,
          editor.input.pressed_twice()};
}

void show_cursor(Cursor cursor) {
  constexpr std::array<ImGuiMouseCursor, 7> cursors{
      ImGuiMouseCursor_Arrow,     ImGuiMouseCursor_Hand,     ImGuiMouseCursor_ResizeAll,
      ImGuiMouseCursor_ResizeEW,  ImGuiMouseCursor_ResizeNS, ImGuiMouseCursor_ResizeNESW,
      ImGuiMouseCursor_ResizeNWSE};
  if (cursor != Cursor::arrow) ImGui::SetMouseCursor(cursors[static_cast<std::size_t>(cursor)]);
}

void Panning::update(View& view, bool hovered, bool space) {
  const Vec2 pointer = ui::from_im(ImGui::GetIO().MousePos);
  if (hovered && !button_) {
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Middle)) button_ = ImGuiMouseButton_Middle;
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && space) button_ = ImGuiMouseButton_Left;
    from_ = pointer;
  }

  if (button_) {
    view.center -= (pointer - std::exchange(from_, pointer)) / view.zoom;
    if (!ImGui::IsMouseDown(*button_)) button_.reset();
  }
  if (button_ || (hovered && space)) show_cursor(Cursor::move);
}

void follow_wheel(View& view) {
  const ImGuiIO& io = ImGui::GetIO();
  view.center.x -= io.MouseWheelH * ui::px(48) / view.zoom;
  if (io.MouseWheel == 0) return;

  // On a trackpad the view follows the fingers, as far as ImGui scrolls a panel. A pinch zooms.
  if (io.MouseSource == ImGuiMouseSource_TouchScreen) {
    view.center.y -= io.MouseWheel * ui::px(80) / view.zoom;
  } else if (io.KeyShift) {
    view.center.y -= io.MouseWheel * ui::px(96) / view.zoom;
  } else {
    view = zoomed(view, view.zoom * std::pow(1.2, io.MouseWheel), ui::from_im(io.MousePos));
  }
}

}  // namespace kasuri
