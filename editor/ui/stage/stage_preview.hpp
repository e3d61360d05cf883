#pragma once

#include <map>
#include <optional>

#include "editor/document/rehearsal.hpp"
#include "editor/lab/scroll_plan.hpp"
#include "editor/ui/editor.hpp"

namespace kasuri::forms {

/// The canvas as the level is at some tick, if nothing has been hit until then.
class StagePreview {
 public:
  explicit StagePreview(Editor& editor) : editor_(editor) {}

  bool showing() const { return view_before_.has_value(); }
  bool running() const { return running_; }
  int tick() const { return static_cast<int>(tick_); }

  void show(double tick);
  void run(bool running);

  /// Gives the canvas and its view back. Returns whether it had them.
  bool end();

  /// Follows the tabs, each of which has its own time, and edits and the clock, up to `last_tick`.
  void update(int last_tick, const ScrollPlan& plan);

  /// Has it made again, for another plan.
  void outdate() { revision_ = 0; }
  void draw(Canvas& canvas);
  std::optional<Live> state_of(std::size_t index) const;

 private:
  void pick(Canvas& canvas) const;

  Editor& editor_;
  bool running_ = false;
  bool drawn_ = false;
  double tick_ = 0;
  double last_time_ = 0;
  std::map<std::uint64_t, double> other_ticks_;  ///< By document.

  std::uint64_t document_ = 0;
  std::uint64_t revision_ = 0;
  std::uint64_t assets_revision_ = 0;
  std::optional<Playhead> rehearsal_;
  std::string trouble_;

  std::optional<View> view_before_;  ///< Set for as long as it shows.
  std::optional<Vec2> camera_;
};

}  // namespace kasuri::forms
