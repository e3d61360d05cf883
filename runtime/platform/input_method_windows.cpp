#include <windows.h>

#include <utility>

#include "runtime/platform/input_method.hpp"

#define GLFW_INCLUDE_NONE
#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>

namespace kasuri {
namespace {

/// GLFW leaves out the keys that a composition takes. So all there is to do is to part the window
/// from the input method while no text is wanted.
class WindowsInputMethod : public InputMethod {
 public:
  explicit WindowsInputMethod(HWND window) : window_(window) {
    ImmAssociateContextEx(window_, nullptr, 0);
  }

  void want_text(bool wanted) override {
    if (std::exchange(wanted_, wanted) == wanted) return;
    ImmAssociateContextEx(window_, nullptr, wanted ? IACE_DEFAULT : 0);
  }

  void stand_first() override {}

 private:
  HWND window_;
  bool wanted_ = false;
};

}  // namespace

std::unique_ptr<InputMethod> system_input_method(GLFWwindow* window) {
  return std::make_unique<WindowsInputMethod>(glfwGetWin32Window(window));
}

}  // namespace kasuri
