#pragma once

#include <algorithm>
#include <string_view>

#include "editor/ui/kit/kit.hpp"
#include "editor/ui/kit/widgets.hpp"

namespace kasuri::workbench {

/// A line of a list, with small print at its right end. Returns whether it was clicked.
inline bool list_line(std::string_view name, std::string_view detail, bool selected, Icon icon,
                      ImU32 icon_color = ui::color::dim) {
  const float width = std::max(ImGui::GetContentRegionAvail().x, ui::px(40));
  ui::push_text_id(name);
  const bool clicked = ImGui::InvisibleButton("line", {width, ImGui::GetFrameHeight()});
  ImGui::PopID();
  ui::record(name);
  if (!ImGui::IsItemVisible()) return clicked;

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  if (selected || ImGui::IsItemHovered()) {
    list.AddRectFilled(min, max, selected ? ui::color::selected : ui::color::raised, ui::px(5));
  }

  const float words = std::min(ui::text_size(detail, ui::Font::small).x + 1, width / 2);
  const float right = max.x - ui::px(8);
  ui::draw_icon(list, {min.x + ui::px(14), (min.y + max.y) / 2}, icon, icon_color);
  ui::draw_text_in(list, {min.x + ui::px(28), min.y}, {right - words - ui::px(4), max.y}, name);
  ui::draw_text_in(list, {right - words, min.y}, {right, max.y}, detail, ui::color::dim,
                   ui::Font::small);
  return clicked;
}

}  // namespace kasuri::workbench
