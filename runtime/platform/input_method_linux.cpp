#include "runtime/platform/input_method.hpp"

#include <X11/Xlib.h>
#include <dlfcn.h>

#include <cstdint>
#include <map>
#include <optional>

// GLFW passes each key to XFilterEvent(), reports it even if the input method took it, and ignores
// the copy that comes back if the input method had no use for it. So Enter would both confirm a
// composition and close its field. The filter here runs ahead of the input method's, and hides the
// presses that it takes. GLFW then reports just those that come back.

namespace kasuri {
namespace {

using XFilter = Bool (*)(Display*, Window, XEvent*, XPointer);

/// Looked up in the libraries that GLFW has loaded, since on Wayland there are none. Xlib has no
/// header for the two that register filters, but the kits for writing input methods rely on them.
struct XFunctions {
  void (*add_filter)(Display*, Window, int first_type, int last_type, XFilter, XPointer) = nullptr;
  void (*remove_filter)(Display*, Window, XFilter, XPointer) = nullptr;
  decltype(&XFilterEvent) filter = nullptr;
  decltype(&XPutBackEvent) put_back = nullptr;
};

template <class Function>
bool look_up(Function& function, void* library, const char* name) {
  function = reinterpret_cast<Function>(dlsym(library, name));
  return function != nullptr;
}

/// X counts milliseconds in 32 bits, which wrap.
bool is_later(Time time, Time than) {
  return static_cast<std::int32_t>(static_cast<std::uint32_t>(time - than)) > 0;
}

class X11InputMethod final : public InputMethod {
 public:
  X11InputMethod(const XFunctions& x, Display* display, Window window)
      : x_(x), display_(display), window_(window) {}
  ~X11InputMethod() override { step_aside(); }
  X11InputMethod(const X11InputMethod&) = delete;
  X11InputMethod& operator=(const X11InputMethod&) = delete;

  void want_text(bool wanted) override { wanted_ = wanted; }

  void stand_first() override {
    step_aside();
    x_.add_filter(display_, window_, KeyPress, KeyRelease, on_key,
                  reinterpret_cast<XPointer>(this));
  }

 private:
  static Bool on_key(Display* /*display*/, Window /*window*/, XEvent* event, XPointer self) {
    return reinterpret_cast<X11InputMethod*>(self)->takes(*event) ? True : False;
  }

  void step_aside() {
    x_.remove_filter(display_, window_, on_key, reinterpret_cast<XPointer>(this));
  }

  bool takes(XEvent& event) {
    const XKeyEvent key = event.xkey;
    if (key.type == KeyRelease && key.send_event == True) return false;

    // What comes back must pass through the input method's filter again, which waits for it.
    // Committed text comes as a press with no key.
    const bool is_new = key.keycode != 0 && key.time != CurrentTime &&
                        (!last_offered_ || is_later(key.time, *last_offered_));
    if (is_new && !wanted_) return false;
    if (is_new) last_offered_ = key.time;

    // Xlib runs only the first filter that it finds.
    step_aside();
    const bool taken = x_.filter(&event, None) == True;
    stand_first();

    // A release is always reported, since the input method may keep it.
    if (key.type == KeyRelease) {
      released_[key.keycode] = key.time;
    } else if (taken) {
      event.xany.window = None;
    } else {
      release_if_overtaken(key);
    }
    return taken;
  }

  /// A press that comes back after its own release would leave the key held.
  void release_if_overtaken(const XKeyEvent& press) {
    const auto released = released_.find(press.keycode);
    if (released == released_.end() || is_later(press.time, released->second)) return;

    XEvent release{};
    release.xkey = press;
    release.xkey.type = KeyRelease;
    release.xkey.send_event = True;
    x_.put_back(display_, &release);
  }

  XFunctions x_;
  Display* display_;
  Window window_;
  bool wanted_ = false;
  std::optional<Time> last_offered_;   ///< The latest key that the input method was given.
  std::map<unsigned, Time> released_;  ///< When each key was last let go.
};

}  // namespace

std::unique_ptr<InputMethod> system_input_method(GLFWwindow* window) {
  // A GLFW that was built for Wayland alone lacks these, and one that runs on it returns null.
  Display* (*get_display)() = nullptr;
  Window (*get_window)(GLFWwindow*) = nullptr;
  if (!look_up(get_display, RTLD_DEFAULT, "glfwGetX11Display") ||
      !look_up(get_window, RTLD_DEFAULT, "glfwGetX11Window") || get_display() == nullptr) {
    return nullptr;
  }

  void* xlib = dlopen("libX11.so.6", RTLD_LAZY | RTLD_NOLOAD);
  if (xlib == nullptr) return nullptr;

  XFunctions x;
  const bool found = look_up(x.add_filter, xlib, "_XRegisterFilterByType") &&
                     look_up(x.remove_filter, xlib, "_XUnregisterFilter") &&
                     look_up(x.filter, xlib, "XFilterEvent") &&
                     look_up(x.put_back, xlib, "XPutBackEvent");
  dlclose(xlib);
  if (!found) return nullptr;
  return std::make_unique<X11InputMethod>(x, get_display(), get_window(window));
}

}  // namespace kasuri
