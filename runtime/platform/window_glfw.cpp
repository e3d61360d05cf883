#include "runtime/platform/window.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <thread>
#include <utility>

#include "runtime/platform/gl.hpp"
#include "runtime/platform/input_method.hpp"
#include "shared/format/native_path.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

#ifdef _WIN32
constexpr bool on_windows = true;
#else
constexpr bool on_windows = false;
#endif

AppWindow& owner_of(GLFWwindow* handle) {
  return *static_cast<AppWindow*>(glfwGetWindowUserPointer(handle));
}

/// Null for a key that types nothing.
const char* layout_name(KeyCode key) {
  return key > GLFW_KEY_SPACE && key <= GLFW_KEY_WORLD_2 ? glfwGetKeyName(key, 0) : nullptr;
}

/// On a layout with no Latin letters, shortcuts go by the key's place.
char32_t layout_character(KeyCode key) {
  const char* name = layout_name(key);
  const std::u32string letters = code_points(name == nullptr ? "" : name);
  if (letters.size() == 1 && letters[0] < 0x250) return letters[0];
  if (key <= GLFW_KEY_SPACE || key > GLFW_KEY_GRAVE_ACCENT) return 0;
  return static_cast<char32_t>(key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key);
}

/// X11 reports the modifiers as they were before the key.
int modifiers_after(int key, int action, int before) {
  if (key < GLFW_KEY_LEFT_SHIFT || key > GLFW_KEY_RIGHT_SUPER) return before;
  const int bit = 1 << ((key - GLFW_KEY_LEFT_SHIFT) % 4);
  return action == GLFW_RELEASE ? before & ~bit : before | bit;
}

Vec2 size_in_own_units(GLFWwindow* handle) {
  int width = 0;
  int height = 0;
  glfwGetWindowSize(handle, &width, &height);
  return {static_cast<double>(width), static_cast<double>(height)};
}

/// Windows lets a new window hang over the edge of the screen, and over the taskbar.
void show_centered(GLFWwindow* handle) {
  int x = 0;
  int y = 0;
  int room_width = 0;
  int room_height = 0;
  int side = 0;
  int top = 0;
  int width = 0;
  int height = 0;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    glfwGetMonitorWorkarea(monitor, &x, &y, &room_width, &room_height);
    glfwGetWindowFrameSize(handle, &side, &top, nullptr, nullptr);
    glfwGetWindowSize(handle, &width, &height);
    width = std::min(width, room_width - 2 * side);
    height = std::min(height, room_height - top - side);
    glfwSetWindowSize(handle, width, height);
    glfwSetWindowPos(handle, x + (room_width - width) / 2,
                     y + (room_height - height + top - side) / 2);
  }
  glfwShowWindow(handle);
}

/// Sizes are asked for at 100%, and GLFW applies the display's scale, once: to the window where
/// that is measured in pixels, as on X11 and Windows, and to its framebuffer alone on Wayland.
GLFWwindow* create_window(const WindowOptions& options) {
  float scale = 1;
  int width = 0;
  int height = 0;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &width, &height);
  }

  // The work area is in pixels on all of them.
  Vec2 size = options.size;
  if (width > 0 && height > 0) {
    const Vec2 room =
        Vec2{static_cast<double>(width), static_cast<double>(height)} / std::max(scale, 1.0F);
    size = {std::min(size.x, room.x), std::min(size.y, room.y)};
  }

  // On Windows this also resizes it when it moves to a monitor of another scale.
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, on_windows || scale > 1 ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHint(GLFW_VISIBLE, on_windows ? GLFW_FALSE : GLFW_TRUE);
  GLFWwindow* handle =
      glfwCreateWindow(static_cast<int>(std::lround(size.x)), static_cast<int>(std::lround(size.y)),
                       options.title.c_str(), nullptr, nullptr);
  if (on_windows && handle != nullptr) show_centered(handle);
  return handle;
}

void hint_window(const WindowOptions& options) {
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_ALPHA_BITS, 0);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, options.app_id.c_str());
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, options.app_id.c_str());
#ifdef GLFW_WAYLAND_APP_ID
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, options.app_id.c_str());
#endif
}

tl::unexpected<Problem> window_failure(const char* code, std::string message) {
  const char* detail = nullptr;
  glfwGetError(&detail);
  if (detail != nullptr) message += std::string(" (") + detail + ")";
  glfwTerminate();
  return failure(code, "", std::move(message));
}

}  // namespace

Result<std::unique_ptr<AppWindow>> AppWindow::open(const WindowOptions& options) {
  if (glfwInit() == 0) {
    return window_failure("no-display", "cannot open a window, because there is no display");
  }

  hint_window(options);
  GLFWwindow* handle = create_window(options);
  bool has_gl = handle != nullptr;
  if (has_gl) glfwMakeContextCurrent(handle);
  has_gl = has_gl && gladLoadGL(glfwGetProcAddress) >= GLAD_MAKE_VERSION(3, 3);
  if (has_gl) {
    glfwSwapInterval(1);
    const Vec2 size = size_in_own_units(handle);
    glfwSetWindowSizeLimits(handle, static_cast<int>(std::min(options.min_size.x, size.x)),
                            static_cast<int>(std::min(options.min_size.y, size.y)), GLFW_DONT_CARE,
                            GLFW_DONT_CARE);
  }
  if (!has_gl) {
    return window_failure("no-gl",
                          "cannot open a window, because this display has no OpenGL 3.3; "
                          "a newer driver for the graphics card may have it");
  }
  return std::unique_ptr<AppWindow>(new AppWindow(handle));
}

AppWindow::AppWindow(GLFWwindow* handle)
    : handle_(handle), input_method_(system_input_method(handle)) {
  glfwSetWindowUserPointer(handle_, this);
  glfwGetCursorPos(handle_, &pointer_.x, &pointer_.y);
  listen();
}

AppWindow::~AppWindow() {
  input_method_.reset();
  glfwDestroyWindow(handle_);
  glfwTerminate();
}

InputEvent& AppWindow::queue(InputEvent::Kind kind) {
  const double width = size_in_own_units(handle_).x;

  InputEvent& event = events_.emplace_back();
  event.kind = kind;
  event.shift = (modifiers_ & GLFW_MOD_SHIFT) != 0;
  event.ctrl = (modifiers_ & GLFW_MOD_CONTROL) != 0;
  event.alt = (modifiers_ & GLFW_MOD_ALT) != 0;
  event.super = (modifiers_ & GLFW_MOD_SUPER) != 0;
  event.at = width > 0 ? pointer_ * (size().x / width) : pointer_;
  event.time = now();
  return event;
}

void AppWindow::listen() {
  using Kind = InputEvent::Kind;

  glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int key, int, int action, int modifiers) {
    if (key == GLFW_KEY_UNKNOWN) return;
    owner_of(handle).modifiers_ = modifiers_after(key, action, modifiers);
    InputEvent& event = owner_of(handle).queue(Kind::key);
    event.code = key;
    event.down = action != GLFW_RELEASE;
    event.repeat = action == GLFW_REPEAT;
    event.character = layout_character(key);
  });
  glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned character) {
    owner_of(handle).queue(Kind::text).character = character;
  });
  glfwSetCursorPosCallback(handle_, [](GLFWwindow* handle, double x, double y) {
    owner_of(handle).pointer_ = {x, y};
    owner_of(handle).queue(Kind::pointer);
  });
  glfwSetMouseButtonCallback(handle_,
                             [](GLFWwindow* handle, int button, int action, int modifiers) {
                               owner_of(handle).modifiers_ = modifiers;
                               InputEvent& event = owner_of(handle).queue(Kind::button);
                               event.code = button;
                               event.down = action == GLFW_PRESS;
                             });
  glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double x, double y) {
    owner_of(handle).queue(Kind::wheel).wheel = {x, y};
  });
  glfwSetWindowFocusCallback(handle_, [](GLFWwindow* handle, int focused) {
    if (const auto& method = owner_of(handle).input_method_) method->stand_first();
    owner_of(handle).modifiers_ = 0;
    owner_of(handle).queue(Kind::focus).down = focused != 0;
  });
  glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
    InputEvent& event = owner_of(handle).queue(Kind::drop);
    for (int i = 0; i < count; ++i) {
      event.paths.push_back(path_text(native_path(paths[i])));
    }
  });
  glfwSetWindowRefreshCallback(handle_,
                               [](GLFWwindow* handle) { owner_of(handle).exposed_ = true; });
  glfwSetWindowContentScaleCallback(
      handle_, [](GLFWwindow* handle, float, float) { owner_of(handle).exposed_ = true; });
  glfwSetFramebufferSizeCallback(
      handle_, [](GLFWwindow* handle, int, int) { owner_of(handle).exposed_ = true; });
}

std::vector<InputEvent> AppWindow::take_events(double wait_seconds) {
  if (input_method_) input_method_->stand_first();
  if (wait_seconds > 0 && events_.empty() && !exposed_) {
    glfwWaitEventsTimeout(wait_seconds);
  } else {
    glfwPollEvents();
  }
  return std::exchange(events_, {});
}

void AppWindow::want_text(bool wanted) {
  if (input_method_) input_method_->want_text(wanted);
}

bool AppWindow::take_exposed() {
  return std::exchange(exposed_, false);
}

double AppWindow::now() {
  return glfwGetTime();
}

std::string AppWindow::key_label(KeyCode key) {
  const char* name = layout_name(key);
  if (name == nullptr) return key_name(key);

  std::string label = name;
  if (label.size() == 1 && label[0] >= 'a' && label[0] <= 'z') {
    label[0] = static_cast<char>(label[0] - 'a' + 'A');
  }
  return label;
}

void AppWindow::present() {
  glfwSwapBuffers(handle_);

  // A virtual display has no refresh rate to wait for. A real one may have a driver that does not
  // wait, and the limit for that is too high to disturb one that does.
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode* mode = monitor == nullptr ? nullptr : glfwGetVideoMode(monitor);
  const double shortest = mode != nullptr && mode->refreshRate > 0 ? 1 / 500.0 : 1 / 62.0;
  std::this_thread::sleep_for(std::chrono::duration<double>(presented_ + shortest - now()));
  presented_ = now();
}

Vec2 AppWindow::size() const {
  int width = 0;
  int height = 0;
  glfwGetFramebufferSize(handle_, &width, &height);
  return {static_cast<double>(width), static_cast<double>(height)};
}

double AppWindow::ui_scale() const {
  float scale = 1;
  glfwGetWindowContentScale(handle_, &scale, nullptr);
  return std::max(scale, 1.0F);
}

bool AppWindow::close_requested() const {
  return glfwWindowShouldClose(handle_) != 0;
}

void AppWindow::request_close(bool close) {
  glfwSetWindowShouldClose(handle_, close ? 1 : 0);
}

void AppWindow::set_title(const std::string& title) {
  glfwSetWindowTitle(handle_, title.c_str());
}

void AppWindow::announce(std::string_view) {}

int AppWindow::graphics_generation() const {
  return 1;
}

bool AppWindow::fullscreen() const {
  return glfwGetWindowMonitor(handle_) != nullptr;
}

void AppWindow::set_fullscreen(bool on) {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode* mode = monitor == nullptr ? nullptr : glfwGetVideoMode(monitor);
  if (on == fullscreen() || mode == nullptr) return;

  if (on) {
    int x = 0;
    int y = 0;
    glfwGetWindowPos(handle_, &x, &y);
    windowed_ = Rect{{}, size_in_own_units(handle_)}.moved(
        {static_cast<double>(x), static_cast<double>(y)});
    glfwSetWindowMonitor(handle_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
  } else {
    glfwSetWindowMonitor(handle_, nullptr, static_cast<int>(windowed_.min.x),
                         static_cast<int>(windowed_.min.y), static_cast<int>(windowed_.size().x),
                         static_cast<int>(windowed_.size().y), GLFW_DONT_CARE);
  }
  glfwSwapInterval(1);
}

}  // namespace kasuri
