#include "tests/e2e/driver/file_drop.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>

#include "tests/e2e/driver/desktop.hpp"

// Xlib comes last, since its macros take plain words such as None.
#include <X11/Xlib.h>

namespace kasuri::testing {

void drop_file(const std::string& display, unsigned long window, const std::string& path, Vec2 at) {
  const std::unique_ptr<Display, int (*)(Display*)> connection(XOpenDisplay(display.c_str()),
                                                               XCloseDisplay);
  Display* x = connection.get();
  if (x == nullptr) throw std::runtime_error("the display " + display + " cannot be opened");

  const auto atom = [x](const char* name) { return XInternAtom(x, name, False); };
  const ::Window source = XCreateSimpleWindow(x, XDefaultRootWindow(x), 0, 0, 1, 1, 0, 0, 0);
  const auto send = [&](const char* message, std::array<unsigned long, 4> words) {
    XEvent event{};
    event.xclient.type = ClientMessage;
    event.xclient.window = window;
    event.xclient.message_type = atom(message);
    event.xclient.format = 32;
    event.xclient.data.l[0] = static_cast<long>(source);
    std::ranges::transform(words, event.xclient.data.l + 1,
                           [](unsigned long word) { return static_cast<long>(word); });
    XSendEvent(x, window, False, NoEventMask, &event);
  };

  constexpr unsigned long version = 5;
  const unsigned long place =
      (static_cast<unsigned long>(at.x) << 16U) | static_cast<unsigned long>(at.y);
  XSetSelectionOwner(x, atom("XdndSelection"), source, CurrentTime);
  send("XdndEnter", {version << 24U, atom("text/uri-list"), 0, 0});
  send("XdndPosition", {0, place, CurrentTime, atom("XdndActionCopy")});
  send("XdndDrop", {0, CurrentTime, 0, 0});

  const std::string list = "file://" + path + "\r\n";
  wait_for("the drop to be taken", [&] {
    while (XPending(x) > 0) {
      XEvent event{};
      XNextEvent(x, &event);
      if (event.type == ClientMessage && event.xclient.message_type == atom("XdndFinished")) {
        return true;
      }
      if (event.type != SelectionRequest) continue;

      const XSelectionRequestEvent asked = event.xselectionrequest;
      XChangeProperty(x, asked.requestor, asked.property, asked.target, 8, PropModeReplace,
                      reinterpret_cast<const unsigned char*>(list.data()),
                      static_cast<int>(list.size()));
      event.xselection = {.type = SelectionNotify,
                          .requestor = asked.requestor,
                          .selection = asked.selection,
                          .target = asked.target,
                          .property = asked.property,
                          .time = asked.time};
      XSendEvent(x, asked.requestor, False, NoEventMask, &event);
    }
    return false;
  });
}

}  // namespace kasuri::testing
