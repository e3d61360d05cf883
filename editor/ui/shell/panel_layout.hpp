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
  void draw_body(Rect body);
  void draw_left(Rect area);
  void draw_tabbed(Panel::Side side, Rect area);
  void draw_panel_tabs(Panel::Side side);

  void splitter(const char* key, Rect edge, double size, double sign);

  Editor& editor_;
  CanvasPanel canvas_;
  ObjectListPanel objects_;
  StartScreen start_screen_;
  double dragged_from_ = 0;
};

/// What the open bottom panel leaves of the canvas, in pixels.
double canvas_height_over_panel(const Editor& editor);

}  // namespace kasuri
