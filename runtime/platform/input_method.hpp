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

/// Null on Wayland, which sees to it.
std::unique_ptr<InputMethod> system_input_method(GLFWwindow* window);

}  // namespace kasuri
