// AppWindow in a browser, on a canvas that fills the page. Emscripten's GLFW is not used: it knows
// neither where keys are, nor how dense the screen is.

#include <emscripten.h>
#include <emscripten/html5.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/platform/keys_web.hpp"
#include "runtime/platform/touch_web.hpp"
#include "runtime/platform/window.hpp"
#include "shared/text/text.hpp"

// In runtime/player/web/page.js.
extern "C" {
void page_announce(const char* text);
void page_watch_canvas();
int page_graphics_generation();
void page_guard_closing(bool on);
bool page_is_fullscreen();
void page_set_fullscreen(bool on);
}

namespace kasuri {
namespace {

constexpr const char* canvas_selector = "#canvas";

Vec2 canvas_point(long x, long y) {
  return Vec2{static_cast<double>(x), static_cast<double>(y)} * emscripten_get_device_pixel_ratio();
}

bool is_claimed(const std::vector<KeyCode>& claimed, KeyCode key) {
  return std::find(claimed.begin(), claimed.end(), key) != claimed.end();
}

bool plays_with_ctrl(const EmscriptenKeyboardEvent& key, const std::vector<KeyCode>& claimed) {
  return key.ctrlKey &&
         (is_claimed(claimed, keycode::left_ctrl) || is_claimed(claimed, keycode::right_ctrl));
}

/// Shortcuts, reloading, the developer tools and moving the focus stay the browser's, unless their
/// keys play the game.
bool belongs_to_browser(const EmscriptenKeyboardEvent& key, KeyCode code,
                        const std::vector<KeyCode>& claimed) {
  if (key.metaKey) return true;
  if (key.ctrlKey) return !plays_with_ctrl(key, claimed);
  return !is_claimed(claimed, code) &&
         (code == keycode::f1 + 4 || code == keycode::f1 + 11 || code == keycode::tab);
}

}  // namespace

Result<std::unique_ptr<AppWindow>> AppWindow::open(const WindowOptions& options) {
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  attributes.alpha = false;
  attributes.depth = false;
  attributes.antialias = false;

  const auto context = emscripten_webgl_create_context(canvas_selector, &attributes);
  if (context <= 0) return failure("no-gl", "", "this browser has no WebGL 2, or it is turned off");
  emscripten_webgl_make_context_current(context);
  page_watch_canvas();

  std::unique_ptr<AppWindow> window(new AppWindow(nullptr));
  if (options.listens) window->listen();
  window->take_events();
  return window;
}

AppWindow::AppWindow(GLFWwindow* handle) : handle_(handle) {}

AppWindow::~AppWindow() {
  emscripten_html5_remove_all_event_listeners();
}

InputEvent& AppWindow::queue(InputEvent::Kind kind) {
  events_.push_back({.kind = kind, .at = pointer_, .time = now()});
  return events_.back();
}

void AppWindow::listen() {
  const auto on_key = [](int type, const EmscriptenKeyboardEvent* key, void* window) -> EM_BOOL {
    const KeyCode code = key_of_browser_code(key->code);
    if (code == keycode::none) return false;

    auto& self = *static_cast<AppWindow*>(window);
    // No page can keep Ctrl+W from the browser, and W is Up. It can have the browser ask first.
    page_guard_closing(plays_with_ctrl(*key, self.claimed_keys_));

    InputEvent& event = self.queue(InputEvent::Kind::key);
    event.code = code;
    event.down = type == EMSCRIPTEN_EVENT_KEYDOWN;
    // A key that types nothing has a name there, such as "Enter".
    const std::u32string typed = code_points(lower_case(key->key));
    event.character = typed.size() == 1 ? typed.front() : 0;
    event.repeat = key->repeat;
    event.ctrl = key->ctrlKey;
    event.shift = key->shiftKey;
    event.alt = key->altKey;
    event.super = key->metaKey;
    return !belongs_to_browser(*key, code, self.claimed_keys_);
  };

  const auto on_mouse = [](int type, const EmscriptenMouseEvent* mouse, void* window) -> EM_BOOL {
    auto& self = *static_cast<AppWindow*>(window);
    self.pointer_ = canvas_point(mouse->clientX, mouse->clientY);
    if (type == EMSCRIPTEN_EVENT_MOUSEMOVE) {
      self.queue(InputEvent::Kind::pointer);
    } else {
      InputEvent& event = self.queue(InputEvent::Kind::button);
      event.code = mouse->button == 0 ? 0 : mouse->button == 2 ? 1 : 2;
      event.down = type == EMSCRIPTEN_EVENT_MOUSEDOWN;
    }
    return false;
  };

  const auto on_visibility = [](int, const EmscriptenVisibilityChangeEvent* page,
                                void* window) -> EM_BOOL {
    if (page->hidden) static_cast<AppWindow*>(window)->on_hidden();
    return false;
  };

  const auto on_focus = [](int type, const EmscriptenFocusEvent*, void* window) -> EM_BOOL {
    page_guard_closing(false);
    static_cast<AppWindow*>(window)->queue(InputEvent::Kind::focus).down =
        type == EMSCRIPTEN_EVENT_FOCUS;
    return false;
  };

  const char* page = EMSCRIPTEN_EVENT_TARGET_WINDOW;
  emscripten_set_keydown_callback(page, this, false, on_key);
  emscripten_set_keyup_callback(page, this, false, on_key);
  emscripten_set_mousemove_callback(page, this, false, on_mouse);
  emscripten_set_mousedown_callback(canvas_selector, this, false, on_mouse);
  emscripten_set_mouseup_callback(page, this, false, on_mouse);
  listen_to_touches(canvas_selector, events_);
  emscripten_set_focus_callback(page, this, false, on_focus);
  emscripten_set_blur_callback(page, this, false, on_focus);
  emscripten_set_visibilitychange_callback(this, false, on_visibility);
}

std::vector<InputEvent> AppWindow::take_events(double /*wait_seconds*/) {
  // The page decides how large the canvas is. It gets a pixel for each of the screen's.
  Vec2 shown;
  emscripten_get_element_css_size(canvas_selector, &shown.x, &shown.y);
  const Vec2 wanted{std::max(1.0, std::round(shown.x * ui_scale())),
                    std::max(1.0, std::round(shown.y * ui_scale()))};
  if (wanted != size()) {
    emscripten_set_canvas_element_size(canvas_selector, static_cast<int>(wanted.x),
                                       static_cast<int>(wanted.y));
    exposed_ = true;
  }
  return std::exchange(events_, {});
}

bool AppWindow::take_exposed() {
  return std::exchange(exposed_, false);
}

double AppWindow::now() {
  return emscripten_get_now() / 1000;
}

// A page cannot ask for the keyboard's layout.
std::string AppWindow::key_label(KeyCode key) {
  return key_name(key);
}

Vec2 AppWindow::size() const {
  int width = 0;
  int height = 0;
  emscripten_get_canvas_element_size(canvas_selector, &width, &height);
  return {static_cast<double>(width), static_cast<double>(height)};
}

double AppWindow::ui_scale() const {
  return emscripten_get_device_pixel_ratio();
}

int AppWindow::graphics_generation() const {
  return page_graphics_generation();
}

bool AppWindow::fullscreen() const {
  return page_is_fullscreen();
}

void AppWindow::set_fullscreen(bool on) {
  page_set_fullscreen(on);
}

void AppWindow::announce(std::string_view status) {
  page_announce(std::string(status).c_str());
}

// The browser calls for frames and shows them, and the page has its own title and is never closed.

void AppWindow::present() {}
void AppWindow::set_title(const std::string& /*title*/) {}
void AppWindow::request_close(bool /*close*/) {}

bool AppWindow::close_requested() const {
  return false;
}

}  // namespace kasuri
