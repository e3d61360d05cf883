#include "editor/exchange/plain_sheet/grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace kasuri::sprites {

int SheetGrid::count_in(int length, int side) const {
  // Many sheets have their margin at the top and left only.
  return side < 1 ? 0 : std::max(length - margin + spacing, 0) / (side + spacing);
}

Area SheetGrid::cell(int column, int row) const {
  return {margin + column * (width + spacing), margin + row * (height + spacing), width, height};
}

SheetGrid SheetGrid::dividing(int sheet_width, int sheet_height, int columns, int rows) const {
  const auto side = [&](int length, int count) {
    return (length - 2 * margin + spacing) / std::max(count, 1) - spacing;
  };
  return {side(sheet_width, columns), side(sheet_height, rows), margin, spacing};
}

Result<Animation> cut_sheet(const Image& sheet, SheetGrid grid, bool tag_rows,
                            const std::string& path) {
  const int columns = grid.columns_in(sheet.width);
  const int rows = grid.rows_in(sheet.height);
  if (columns * rows == 0) {
    return failure("bad-grid", path,
                   fmt::format("is {} x {} pixels, which has no room for a cell of this grid",
                               sheet.width, sheet.height));
  }

  const std::size_t cells = static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows);
  if (const auto fits = check_extent(grid.width, grid.height, cells, path); !fits) {
    return tl::make_unexpected(fits.error());
  }

  Animation animation{grid.width, grid.height};
  auto& frames = animation.frames;
  for (int row = 0; row < rows; ++row) {
    const std::size_t first = frames.size();
    for (int column = 0; column < columns; ++column) {
      frames.push_back({cut(sheet, grid.cell(column, row))});
    }
    while (frames.size() > first && visible_area(frames.back().picture).empty()) {
      frames.pop_back();
    }

    if (!tag_rows || frames.size() == first) continue;
    add_tag(animation, {fmt::format("row_{}", row + 1)}, static_cast<std::int64_t>(first),
            std::ssize(frames) - 1, frames.size());
  }
  if (frames.empty()) frames.push_back({cut(sheet, grid.cell(0, 0))});

  const Area last = grid.cell(columns - 1, rows - 1);
  const Area drawn = visible_area(sheet);
  const int slack = std::max(grid.margin, grid.spacing);
  if (drawn.x + drawn.width > last.x + last.width + slack ||
      drawn.y + drawn.height > last.y + last.height + slack) {
    animation.notes.add("pixels to the right of the grid or below it are left out");
  }
  return animation;
}

}  // namespace kasuri::sprites
