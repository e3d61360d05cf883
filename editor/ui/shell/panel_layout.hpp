#pragma once

#include <memory>

#include "editor/ui/feature.hpp"

namespace kasuri {

class ObjectListPanel;
class Shell;
class StartScreen;

/// Lays the bars, the panels and the canvas out in the window. Its sizes are preferences.
class PanelLayout {
 public:
  explicit PanelLayout(Shell& shell);
  ~PanelLayout();

  void add(std::vector<Panel> panels);
  void show(std::string_view title);
  void draw(const std::function<void()>& dialogs);

  ObjectListPanel& object_list() { return *object_list_; }

 private:
  /// Returns the canvas's area.
  Rect draw_workbench(Rect body);
  void draw_left(Rect area);
  void draw_tabbed(Panel::Side side, Rect area);
  void draw_panel_tabs(Panel::Side side);
  const Panel* front(Panel::Side side) const;

  /// A size that the designer can drag, in pixels, within limits.
  double size_of(const char* key, double usual, double least, double most) const;
  void splitter(const char* key, Rect edge, double size, double sign);

  Shell& shell_;
  std::vector<Panel> panels_;
  std::unique_ptr<ObjectListPanel> object_list_;
  std::unique_ptr<StartScreen> start_screen_;
  double dragged_from_ = 0;
};

/// One tab of a strip, as tall as the current window. Returns whether it was clicked. `room` is
/// left free at its right.
bool draw_tab(std::string_view name, std::string_view text, Icon icon, bool current,
              float room = 0);

}  // namespace kasuri
