#pragma once

#include "editor/lab/trigger_story.hpp"
#include "editor/ui/lab/logic_focus.hpp"
#include "editor/ui/playtest/play_host.hpp"

namespace kasuri {

/// The counters and the triggers at the playhead, and why one of those fired or did not.
class LogicPage {
 public:
  void draw(PlayHost& host, LogicFocus& focus);

  /// Brings the chosen trigger into view when it is next drawn.
  void reveal() { reveals_ = 2; }

 private:
  void draw_details(PlayHost& host, std::size_t trigger, const LogicNote* last);

  /// A story costs a seek, so the last one is kept.
  TriggerStory story_;
  LogicNote told_;
  std::weak_ptr<const Stage> stage_;
  std::uint64_t revision_ = 0;

  int reveals_ = 0;  ///< Frames: on the first, the page may not have its full height yet.
};

}  // namespace kasuri
