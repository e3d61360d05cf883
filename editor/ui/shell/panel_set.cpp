#include "editor/ui/shell/panel_set.hpp"

#include <algorithm>
#include <cassert>
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

const char* front_key(Panel::Side side) {
  return side == Panel::Side::right ? "right_panel" : "bottom_panel";
}

}  // namespace

void PanelSet::add(std::vector<Panel> panels) {
  for (Panel& panel : panels) {
    const auto after = std::ranges::upper_bound(panels_, panel.order, {}, &Panel::order);
    panels_.insert(after, std::move(panel));
  }
}

void PanelSet::show(std::string_view id) {
  const auto panel = std::ranges::find(panels_, id, &Panel::id);
  assert(panel != panels_.end() && "a panel is shown by its id, and not by its title");

  preferences_.set(front_key(panel->side), id);
  preferences_.set(panel->side == Panel::Side::right ? "side_panels" : "bottom_open", true);
  frames_.redraw();
}

const Panel* PanelSet::front(Panel::Side side) const {
  // The preferences of release 1 spell the same ids with a capital.
  const std::string id = lower_case(preferences_[front_key(side)].text());
  auto panel = std::ranges::find(panels_, id, &Panel::id);
  if (panel == panels_.end()) panel = std::ranges::find(panels_, side, &Panel::side);
  return panel == panels_.end() ? nullptr : &*panel;
}

}  // namespace kasuri
