#pragma once

#include "editor/ui/lab/logic_focus.hpp"
#include "editor/ui/playtest/play_host.hpp"

namespace kasuri {

/// A run's marks in lanes, with a playhead to scrub. The wheel zooms.
class RunTimeline {
 public:
  void draw(PlayHost& host);

  LogicFocus focus;

 private:
  void follow_pointer(PlayHost& host, const Mark* hot, int tick);

  double zoom_ = 1;
  double from_ = 0;  ///< The first tick that shows.
  bool scrubbing_ = false;
};

}  // namespace kasuri
