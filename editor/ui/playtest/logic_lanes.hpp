#pragma once

#include <optional>

#include "editor/lab/playtest.hpp"
#include "editor/ui/lab/logic_focus.hpp"
#include "editor/ui/playtest/lanes.hpp"

namespace kasuri {

/// The lanes of a timeline for triggers, phases and counters, on one frame. Each is there only if
/// the run has a use for it.
class LogicLanes {
 public:
  /// They begin at the lane `first`. The plot is taller if there is room for more lanes.
  LogicLanes(Playtest& playtest, LogicFocus& focus, std::size_t first, std::size_t room);

  /// One past the last of them.
  std::size_t end() const { return end_; }

  void draw_names(const Lanes& lanes, float left) const;

  /// Returns the note under the pointer, if there is one.
  const LogicNote* draw(ImDrawList& list, const Lanes& lanes, bool hovered) const;

  /// For the timeline as the last item: tells of the note under the pointer, or of the plot.
  void show_tooltip(const Lanes& lanes, const LogicNote* hot) const;

  /// Goes to a note, and has a trigger's explained.
  void examine(const LogicNote& note) const;

 private:
  const LogicNote* draw_triggers(ImDrawList& list, const Lanes& lanes, std::size_t lane,
                                 bool hovered) const;
  const LogicNote* draw_phases(ImDrawList& list, const Lanes& lanes, std::size_t lane,
                               bool hovered) const;
  void draw_plot(ImDrawList& list, const Lanes& lanes, std::size_t lane) const;

  Playtest& playtest_;
  const Recording& recording_;
  SharedStage stage_;
  LogicFocus& focus_;
  std::optional<std::size_t> triggers_;
  std::optional<std::size_t> phases_;
  std::optional<std::size_t> plot_;
  std::size_t end_;
};

}  // namespace kasuri
