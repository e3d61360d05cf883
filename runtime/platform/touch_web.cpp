#include "runtime/platform/touch_web.hpp"

#include <emscripten.h>
#include <emscripten/html5.h>

#include "runtime/platform/window.hpp"

// In runtime/player/web/devices.js.
extern "C" bool page_is_worked_by_touch();

namespace kasuri {
namespace {

EM_BOOL queue_touches(int type, const EmscriptenTouchEvent* touches, void* events) {
  for (int i = 0; i < touches->numTouches; ++i) {
    const EmscriptenTouchPoint& touch = touches->touches[i];
    if (!touch.isChanged) continue;

    const Vec2 at{static_cast<double>(touch.clientX), static_cast<double>(touch.clientY)};
    static_cast<std::vector<InputEvent>*>(events)->push_back(
        {.kind = type == EMSCRIPTEN_EVENT_TOUCHMOVE ? InputEvent::Kind::pointer
                                                    : InputEvent::Kind::button,
         .down = type == EMSCRIPTEN_EVENT_TOUCHSTART,
         .at = at * emscripten_get_device_pixel_ratio(),
         .finger = static_cast<int>(touch.identifier),
         .cancelled = type == EMSCRIPTEN_EVENT_TOUCHCANCEL,
         .time = AppWindow::now()});
  }
  return true;
}

}  // namespace

void listen_to_touches(const char* selector, std::vector<InputEvent>& events) {
  emscripten_set_touchstart_callback(selector, &events, false, queue_touches);
  emscripten_set_touchmove_callback(selector, &events, false, queue_touches);
  emscripten_set_touchend_callback(selector, &events, false, queue_touches);
  emscripten_set_touchcancel_callback(selector, &events, false, queue_touches);
}

bool is_worked_by_touch() {
  return page_is_worked_by_touch();
}

}  // namespace kasuri
