#pragma once

#include <vector>

#include "editor/system/task.hpp"
#include "runtime/replay/run_log.hpp"

namespace kasuri {

/// How far the view has travelled at each tick, with the holds and changes of speed that triggers
/// make when the stage runs by itself. That is how it runs before a start in mid-stage.
class ScrollPlan {
 public:
  /// The speed that holds after a tick.
  struct Change {
    int tick = 0;
    double travelled = 0;
    double speed = 0;
  };

  /// At the level's own speed throughout.
  explicit ScrollPlan(const PlayField& field = {});

  /// In order of time. The first is at tick 0, and the last is no hold.
  const std::vector<Change>& changes() const { return changes_; }
  void add(Change change);

  double travelled_at(int tick) const;

  /// The first tick by which the view has gone so far.
  int tick_of(double travelled) const;

  /// The tick at which the view would be as far at the level's own speed.
  int steady_tick(int tick) const;

  /// As if a hold that begins at this tick were not there.
  ScrollPlan without_hold(int tick) const;

  /// A level that scrolls by this plan, whatever is hit or not.
  Level imposed_on(const Level& level) const;

 private:
  PlayField field_;
  std::vector<Change> changes_;
};

/// Whether any trigger has a `scroll` action. If none has, a plan needs no run.
bool varies_scroll(const Settings& settings);

Task<ScrollPlan> plan_scroll(Level level, Assets assets);

}  // namespace kasuri
