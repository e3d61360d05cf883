#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/media/input_event.hpp"
#include "shared/level/problem.hpp"

struct GLFWwindow;

namespace kasuri {

class InputMethod;

struct WindowOptions {
  std::string title = "Kasuri";
  std::string app_id = "kasuri";  ///< The window's class, which a desktop entry can name.
  Vec2 size{1280, 720};           ///< At 100% scale. It shrinks to fit the screen.
  Vec2 min_size{240, 240};
  bool listens = true;  ///< Not on a web page whose own script takes the input.
};

/// A program's one window, with a current GL 3.3 core (or WebGL 2) context. It takes GLFW's input
/// callbacks, and queues what they report, so that nothing is lost however slow a frame is.
class AppWindow {
 public:
  /// With no display, or no GL 3.3, the problem's message says so: print it and exit with 1.
  static Result<std::unique_ptr<AppWindow>> open(const WindowOptions& options);

  ~AppWindow();
  AppWindow(const AppWindow&) = delete;
  AppWindow& operator=(const AppWindow&) = delete;

  /// All that has happened since the last call, in order. If nothing has, it first waits for up to
  /// `wait_seconds`.
  std::vector<InputEvent> take_events(double wait_seconds = 0);

  /// While text is wanted, an input method gets each key first, and one that it uses is not
  /// reported. At other times keys pass it by. The web, where no text is written, lacks this.
  void want_text(bool wanted);

  /// Whether the window was resized or uncovered since the last call, and so must be drawn again.
  bool take_exposed();

  /// In seconds, from a steady clock.
  static double now();

  /// What the user's layout has on a key, for showing.
  static std::string key_label(KeyCode key);

  /// Shows what was drawn. Where the driver does not wait for the display, this does.
  void present();

  Vec2 size() const;        ///< Of the framebuffer, in pixels.
  double ui_scale() const;  ///< 1 at 100%.

  bool close_requested() const;
  void request_close(bool close = true);
  void set_title(const std::string& title);

  /// Tells a web page, and so its screen readers, how the game stands. A desktop has no use for it.
  void announce(std::string_view status);

  /// Keeps a browser from acting on these keys, and on Ctrl with any key if Ctrl is among them.
  void claim_keys(std::vector<KeyCode> keys) { claimed_keys_ = std::move(keys); }

  /// Called when a web page is hidden or closed, after which there may never be another frame.
  std::function<void()> on_hidden = [] {};

  /// Counts the GL contexts that the window has had; 0 while it has none. A browser can take one
  /// away, and all that was made in it, at any time.
  int graphics_generation() const;

  /// A browser may refuse, and lets the user leave: this tells what came of it.
  bool fullscreen() const;
  void set_fullscreen(bool on);

  GLFWwindow* handle() const { return handle_; }

 private:
  explicit AppWindow(GLFWwindow* handle);
  void listen();
  InputEvent& queue(InputEvent::Kind kind);

  GLFWwindow* handle_;
  std::shared_ptr<InputMethod> input_method_;  ///< Null where the system sees to it.
  std::vector<InputEvent> events_;
  std::vector<KeyCode> claimed_keys_;
  Vec2 pointer_;
  int modifiers_ = 0;
  bool exposed_ = true;
  Rect windowed_;
  double presented_ = 0;
};

}  // namespace kasuri
