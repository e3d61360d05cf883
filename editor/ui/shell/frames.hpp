#pragma once

#include <functional>
#include <optional>
#include <vector>
#include "editor/ui/host/host.hpp"

namespace kasuri {

/// Decides when the editor draws, since an idle one draws nothing, and holds what has to wait until
/// a frame is over.
class Frames {
 public:
  explicit Frames(Host& host) : host_(host) {}

  /// Asks for another frame.
  void redraw() { redraw_wanted_ = true; }

  /// Runs after this frame, when nothing holds a document any more.
  void defer(std::function<void()> action) { deferred_.push_back(std::move(action)); }
  bool has_deferred() const { return !deferred_.empty(); }
  void run_deferred();

  /// Keeps frames coming for a moment, since ImGui takes a few to fit what has appeared.
  void settle(int frames = 3);
  bool is_settled() const { return to_settle_ == 0; }

  /// These go around each frame. `wake_in` is the time until something is due to be drawn.
  void begin();
  void end(std::optional<double> wake_in);

  /// Seconds until a frame is wanted, and at most `longest`.
  double rest(double longest) const;

 private:
  Host& host_;
  bool redraw_wanted_ = true;
  int to_settle_ = 0;
  std::optional<double> due_;
  std::vector<std::function<void()>> deferred_;
};

}  // namespace kasuri
