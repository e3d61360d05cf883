#pragma once

#include "editor/exchange/art/source.hpp"
#include "runtime/media/draw_list.hpp"

namespace kasuri {

/// The grid that a picture is to be cut by: proposed from its pixels, and then corrected.
class SheetChoice {
 public:
  explicit SheetChoice(const Image& sheet);

  /// Outlines the cells, in a list whose lens is on the picture's pixels.
  void draw_cells(DrawList& list) const;

  /// The fields for the grid.
  void draw_fields();

  int cells() const { return grid_.columns_in(width_) * grid_.rows_in(height_); }
  sprites::ArtOptions options() const { return {.grid = grid_, .tag_rows = tag_rows_}; }

 private:
  int width_;
  int height_;
  sprites::SheetGrid grid_;
  bool tag_rows_ = false;
};

}  // namespace kasuri
