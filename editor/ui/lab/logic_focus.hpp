#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "editor/ui/lab/lab_widgets.hpp"

namespace kasuri {

/// What the timeline and the Logic page are both about.
struct LogicFocus {
  std::optional<std::size_t> trigger;
  std::string counter;      ///< The one that is plotted in front. Any other name means the first.
  bool wants_page = false;  ///< Set for the Logic page to come forward, and show the trigger.

  void explain(std::optional<std::size_t> index) {
    trigger = index;
    wants_page = true;
  }

  /// Numbered as Stage::counter_names.
  std::size_t counter_in(const Stage& stage) const {
    const std::uint32_t found = stage.find_counter(counter);
    if (found != no_index) return found;
    return stage.settings.counters.empty() ? score_counter : first_own_counter;
  }
};

namespace ui {

namespace color {
constexpr ImU32 trigger = IM_COL32(63, 214, 198, 255);
constexpr ImU32 phase = IM_COL32(198, 140, 255, 255);
}  // namespace color

/// As elided(), for draw_caption().
std::string elided_caption(std::string_view text, float width);

/// Its own colour, if it has one.
ImU32 counter_color(const Stage& stage, std::size_t counter);

}  // namespace ui
}  // namespace kasuri
