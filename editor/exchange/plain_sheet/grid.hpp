#pragma once

#include <string>

#include "editor/exchange/art/animation.hpp"

// A picture whose frames lie in rows and columns.

namespace kasuri::sprites {

/// In pixels. It does not count its cells, so that it still holds when the sheet grows.
struct SheetGrid {
  int width = 0;  ///< Of a cell.
  int height = 0;
  int margin = 0;   ///< Around the sheet.
  int spacing = 0;  ///< Between cells.

  int columns_in(int sheet_width) const { return count_in(sheet_width, width); }
  int rows_in(int sheet_height) const { return count_in(sheet_height, height); }
  Area cell(int column, int row) const;

  /// With the cells that divide a sheet of this size into so many.
  SheetGrid dividing(int sheet_width, int sheet_height, int columns, int rows) const;

  friend bool operator==(SheetGrid, SheetGrid) = default;

 private:
  int count_in(int length, int side) const;
};

/// The grid that a sheet seems to have, by the gaps or the seams between its frames. It is one cell
/// for a picture that shows no sign of any.
SheetGrid propose_grid(const Image& sheet);

/// A frame from each cell, along the rows, but for clear cells at the end of a row. With
/// `tag_rows`, each row has a tag. `path` is for messages.
Result<Animation> cut_sheet(const Image& sheet, SheetGrid grid, bool tag_rows,
                            const std::string& path);

}  // namespace kasuri::sprites
