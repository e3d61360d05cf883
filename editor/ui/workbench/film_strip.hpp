#pragma once

#include <optional>
#include <utility>

#include "editor/ui/workbench/bench.hpp"

namespace kasuri::workbench {

/// The frames of the clip in a row, with their lengths and keys, under the buttons that play and
/// key them.
class FilmStrip {
 public:
  explicit FilmStrip(Bench& bench) : bench_(bench) {}

  static float height();
  void draw();

  /// Drops the drag of a frame, and returns whether there was one.
  bool cancel() { return std::exchange(held_, std::nullopt).has_value(); }

 private:
  void draw_buttons();
  void draw_frames();
  void draw_cell(int frame, ImVec2 min);
  void draw_key_mark(int frame, ImVec2 min);
  void follow_pointer(ImVec2 origin);

  Bench& bench_;
  FrameId revealed_{-2};
  std::optional<int> held_;  ///< The frame that the left button went down on.
};

}  // namespace kasuri::workbench
