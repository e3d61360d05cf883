#include "editor/ui/shell/frames.hpp"

#include <algorithm>
#include <utility>

namespace kasuri {

void Frames::run_deferred() {
  for (const auto& action : std::exchange(deferred_, {})) {
    action();
  }
  settle();
}

void Frames::settle(int frames) {
  to_settle_ = std::max(to_settle_, frames);
}

void Frames::begin() {
  if (to_settle_ > 0) --to_settle_;
  if (std::exchange(redraw_wanted_, false)) settle(2);
}

void Frames::end(std::optional<double> wake_in) {
  due_ = wake_in ? std::optional(host_.now() + *wake_in) : std::nullopt;
}

double Frames::rest(double longest) const {
  if (redraw_wanted_ || !is_settled() || has_deferred()) return 0;
  return due_ ? std::clamp(*due_ - host_.now(), 0.0, longest) : longest;
}

}  // namespace kasuri
