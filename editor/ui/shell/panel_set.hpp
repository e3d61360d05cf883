#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>
#include "editor/ui/kit/icons.hpp"
#include "editor/ui/shell/frames.hpp"
#include "editor/ui/shell/preferences.hpp"

namespace kasuri {

/// A tab in the right-hand panel or the bottom one.
struct Panel {
  enum class Side { right, bottom };

  std::string id;  ///< Such as "inspector", in lower case. Preferences hold it.
  std::string title;
  Side side = Side::bottom;
  Icon icon = Icon::none;
  int order = 500;  ///< Problems is 800, and Log 900.

  /// Called inside a scrolling ImGui child window, and only while a level is open.
  std::function<void()> draw;

  /// A number to show beside the title, unless it is 0. May be empty.
  std::function<std::size_t()> count;
};

/// The tabbed panels in their order, and which of them is in front on each side.
class PanelSet {
 public:
  PanelSet(Preferences& preferences, Frames& frames) : preferences_(preferences), frames_(frames) {}

  void add(std::vector<Panel> panels);
  const std::vector<Panel>& all() const { return panels_; }

  /// Brings a panel's tab to the front, and opens its side of the window.
  void show(std::string_view id);
  const Panel* front(Panel::Side side) const;

 private:
  Preferences& preferences_;
  Frames& frames_;
  std::vector<Panel> panels_;
};

}  // namespace kasuri
