#pragma once

#include <imgui.h>

#include "shared/level/parts.hpp"

namespace kasuri::ui {

namespace color {

constexpr ImU32 window = IM_COL32(17, 19, 24, 255);  ///< Behind the panels, and the bars.
constexpr ImU32 panel = IM_COL32(26, 29, 36, 255);
constexpr ImU32 raised = IM_COL32(35, 39, 49, 255);  ///< Cards, menus and dialogs.
constexpr ImU32 field = IM_COL32(16, 18, 23, 255);   ///< Behind what is typed, and plots.
constexpr ImU32 control = IM_COL32(46, 51, 64, 255);
constexpr ImU32 control_hot = IM_COL32(60, 67, 84, 255);
constexpr ImU32 border = IM_COL32(47, 52, 65, 255);
constexpr ImU32 text = IM_COL32(226, 230, 238, 255);
constexpr ImU32 dim = IM_COL32(152, 160, 177, 255);
constexpr ImU32 faint = IM_COL32(104, 112, 130, 255);
constexpr ImU32 accent = IM_COL32(96, 165, 250, 255);
constexpr ImU32 accent_fill = IM_COL32(47, 111, 222, 255);  ///< Under white text.
constexpr ImU32 selected = IM_COL32(38, 59, 94, 255);
constexpr ImU32 success = IM_COL32(74, 210, 149, 255);
constexpr ImU32 warning = IM_COL32(245, 190, 80, 255);
constexpr ImU32 error = IM_COL32(250, 116, 116, 255);

}  // namespace color

constexpr ImU32 packed(Color c) {
  return IM_COL32(c.r, c.g, c.b, c.a);
}

/// With another opacity, from 0 to 1.
constexpr ImU32 faded(ImU32 color, float opacity) {
  return (color & ~IM_COL32_A_MASK) | (static_cast<ImU32>(opacity * 255) << IM_COL32_A_SHIFT);
}

inline ImVec2 to_im(Vec2 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

inline Vec2 from_im(ImVec2 v) {
  return {v.x, v.y};
}

/// The interface's scale: 1 at 100%.
float scale();

/// A length at 100%, in whole pixels at the interface's scale.
float px(float length);

enum class Font { body, strong, small, title };

ImFont* font(Font which);

/// Sets ImGui's colours and sizes.
void apply_theme(float scale);

}  // namespace kasuri::ui
