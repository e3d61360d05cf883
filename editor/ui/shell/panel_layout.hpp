#pragma once

#include "editor/ui/canvas/canvas_panel.hpp"
#include "editor/ui/editor.hpp"
#include "editor/ui/objects/object_list.hpp"
#include "editor/ui/start/start_screen.hpp"

namespace kasuri {

/// Lays the bars, the panels and the canvas out in the window. Its sizes are preferences.
class PanelLayout {
 public:
  explicit PanelLayout(Editor& editor)
      : editor_(editor), canvas_(editor), objects_(editor), start_screen_(editor) {}

  void draw();

  CanvasPanel& canvas() { return canvas_; }
  ObjectListPanel& objects() { return objects_; }

 private:
  /// Returns the canvas's area.
  Rect draw_body(Rect body);
  void draw_left(Rect area);
  void draw_tabbed(Panel::Side side, Rect area);
  void draw_panel_tabs(Panel::Side side);

  /// A size that the designer can drag, in pixels, within limits.
  double size_of(const char* key, double usual, double least, double most) const;
  void splitter(const char* key, Rect edge, double size, double sign);

  Editor& editor_;
  CanvasPanel canvas_;
  ObjectListPanel objects_;
  StartScreen start_screen_;
  double dragged_from_ = 0;
};

}  // namespace kasuri
