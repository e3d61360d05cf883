#pragma once

#include <functional>
#include <utility>

namespace kasuri {

/// Ties a dialog, a menu or an answer to what it is about, so that it ends when that does. Most are
/// made by Workspace::tie_to_level().
class Tie {
 public:
  /// For what is about no level, such as the About box. It always holds.
  Tie() = default;
  explicit Tie(std::function<bool()> holds) : holds_(std::move(holds)) {}

  bool holds() const { return !holds_ || holds_(); }

  /// An action for later, which does nothing if the tie no longer holds by then.
  std::function<void()> guard(std::function<void()> action) const {
    return [tie = *this, action = std::move(action)] {
      if (tie.holds()) action();
    };
  }

 private:
  std::function<bool()> holds_;
};

}  // namespace kasuri
