#pragma once

#include "editor/ui/lab/runs_review.hpp"

namespace kasuri {

/// Playtesters' runs of the level: where they died, and what an edit would have spared them.
class RunsPage {
 public:
  explicit RunsPage(RunsReview& review) : review_(review) {}

  /// Asks for files of runs.
  void browse();
  void draw();
  void draw_on(Canvas& canvas);

 private:
  void draw_summary();
  void draw_spared();
  void draw_timeline();
  void draw_causes();
  void draw_run_list();
  void draw_other_levels();

  enum Shown { nothing, marks, heat };

  RunsReview& review_;
  int shown_ = Shown::heat;
};

}  // namespace kasuri
