#include "editor/ui/assets/sheet_choice.hpp"

#include <algorithm>
#include <string>

#include "editor/document/number_text.hpp"
#include "editor/ui/kit/widgets.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {
namespace {

/// A small field under its name. Returns whether another number was typed in it.
bool grid_field(const char* name, int& value, int least) {
  ImGui::BeginGroup();
  ImGui::AlignTextToFramePadding();
  ui::label(name, ui::color::dim);
  std::string text = std::to_string(value);
  const bool typed = ui::text_field(name, text, {.width = ui::px(64), .live = true});
  ImGui::EndGroup();

  const auto number = typed_number(text);
  if (!typed || !number) return false;

  const int before = value;
  value = static_cast<int>(std::clamp<double>(*number, least, limits::image_side));
  return value != before;
}

}  // namespace

SheetChoice::SheetChoice(const Image& sheet)
    : width_(sheet.width), height_(sheet.height), grid_(sprites::propose_grid(sheet)) {}

void SheetChoice::draw_cells(DrawList& list) const {
  if (cells() < 2 || cells() > static_cast<int>(limits::art_frames)) return;

  const int columns = grid_.columns_in(width_);
  for (int i = 0; i < cells(); ++i) {
    const sprites::Area cell = grid_.cell(i % columns, i / columns);
    const Vec2 corner{static_cast<double>(cell.x), static_cast<double>(cell.y)};
    const Vec2 size{static_cast<double>(cell.width), static_cast<double>(cell.height)};
    stroke_box(list, {corner, corner + size}, {{96, 165, 250, 200}, 1});
  }
}

void SheetChoice::draw_fields() {
  int columns = grid_.columns_in(width_);
  int rows = grid_.rows_in(height_);
  const auto divided = [&] {
    const sprites::SheetGrid grid = grid_.dividing(width_, height_, columns, rows);
    return sprites::SheetGrid{std::max(grid.width, 1), std::max(grid.height, 1), grid.margin,
                              grid.spacing};
  };

  if (grid_field("Columns", columns, 1)) grid_.width = divided().width;
  ImGui::SameLine();
  if (grid_field("Rows", rows, 1)) grid_.height = divided().height;
  ImGui::SameLine();
  grid_field("Width", grid_.width, 1);
  ImGui::SameLine();
  grid_field("Height", grid_.height, 1);
  ImGui::SameLine();
  if (grid_field("Margin", grid_.margin, 0)) grid_ = divided();
  ImGui::SameLine();
  if (grid_field("Spacing", grid_.spacing, 0)) grid_ = divided();

  if (rows > 1) ui::checkbox("A clip for each row", tag_rows_);
  tag_rows_ = tag_rows_ && rows > 1;
}

}  // namespace kasuri
