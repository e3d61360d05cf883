#pragma once

#include "editor/ui/kit/kit.hpp"
#include "editor/ui/kit/widgets.hpp"

namespace kasuri {

/// The title strip of a left-hand panel. It leaves the cursor at the place of one button at its
/// right end, and returns the strip's height.
inline float draw_panel_header(std::string_view title) {
  const ImVec2 min = ImGui::GetWindowPos();
  const ImVec2 max{min.x + ImGui::GetWindowWidth(), min.y + ui::px(32)};
  ui::draw_text_in(*ImGui::GetWindowDrawList(), {min.x + ui::px(12), min.y + ui::px(2)}, max, title,
                   ui::color::text, ui::Font::strong);
  ImGui::SetCursorScreenPos({max.x - ui::px(33), min.y + ui::px(4)});
  return max.y - min.y;
}

}  // namespace kasuri
