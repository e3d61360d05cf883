#pragma once

#include <memory>

struct GLFWwindow;

namespace kasuri {

/// Stands between a window's keys and the system's input method, so that each key goes either to a
/// composition or to the program, and never to both.
class InputMethod {
 public:
  virtual ~InputMethod() = default;

  virtual void want_text(bool wanted) = 0;

  /// Call it before taking events, and when the window gains the focus: the system's own filter
  /// moves to the front at such times.
  virtual void stand_first() = 0;
};

/// For Linux alone. Null for a window that is not on X11.
std::unique_ptr<InputMethod> x11_input_method(GLFWwindow* window);

}  // namespace kasuri
