#pragma once

#include <optional>
#include <vector>

#include "editor/document/stage_marks.hpp"
#include "editor/lab/scroll_plan.hpp"
#include "editor/ui/forms/form.hpp"
#include "editor/ui/stage/time_axis.hpp"

namespace kasuri::forms {

/// Scroll changes, holds, checkpoints and other timed triggers, on the Stage ruler.
class RulerMarks {
 public:
  explicit RulerMarks(Editor& editor) : editor_(editor) {}

  void follow(const Settings& settings, const ScrollPlan& plan);
  int last_tick() const { return marks_.empty() ? 0 : marks_.back().tick; }
  bool is_pointed_at() const { return hot_.has_value(); }

  /// Whether a mark hides some of the ruler between these two places on the screen.
  bool covers(const TimeAxis& axis, float left, float right) const;

  /// Where the mark that is being dragged is now.
  std::optional<int> dragged_to() const { return dragged_to_; }

  /// Call it before the ruler is an item, so that the marks get the pointer. The button that adds
  /// one at `tick` is at the cursor.
  void take_input(const TimeAxis& axis, float height, int tick);

  /// Call it while the ruler is the last item.
  void draw(const TimeAxis& axis, int pointed_tick);

 private:
  void drag(Document& document, const TimeAxis& axis);
  void draw_menu();
  void draw_holds(const TimeAxis& axis) const;

  Editor& editor_;
  std::vector<StageMark> marks_;
  ScrollPlan plan_;
  bool scrolls_ = false;
  std::optional<std::size_t> hot_;  ///< The first trigger of the mark under the pointer.

  std::optional<StageMark> held_;
  std::optional<Level> before_drag_;
  std::optional<int> dragged_to_;
  float held_x_ = 0;
  int menu_tick_ = 0;
};

}  // namespace kasuri::forms
