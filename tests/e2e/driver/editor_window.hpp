#pragma once

#include "shared/level/value.hpp"
#include "tests/e2e/driver/desktop.hpp"

namespace kasuri::testing {

/// The real editor on a desktop, worked with xdotool. It reads the editor's report of its last
/// frame to find widgets, and each action returns once the editor has taken it in.
class EditorWindow {
 public:
  EditorWindow(Desktop& desktop, const std::vector<std::string>& arguments);

  Process& process() { return *process_; }
  void focus();

  /// Has "title", "playing", "objects", "selected", "idle" and "frame".
  Value report();

  bool has(std::string_view widget);
  bool shows(std::string_view text);
  void wait_for_text(std::string_view text);

  /// Waits for a widget, by its name or the end of its scoped name, and scrolls to it.
  Rect rect_of(std::string_view widget);

  /// A point of the field, in the window's pixels.
  Vec2 on_screen(Vec2 at);

  // Each of these is one gesture.
  void click(std::string_view widget) { click_at(rect_of(widget).center()); }
  void click_at(Vec2 point, int button = 1);
  void click_field(Vec2 at) { click_at(on_screen(at)); }
  void double_click_at(Vec2 point);
  void drop(const std::string& path, Vec2 point);
  void drag(Vec2 from, Vec2 to);
  void drag_field(Vec2 from, Vec2 to) { drag(on_screen(from), on_screen(to)); }

  /// As xdotool names keys: "ctrl+s", "F5", "Escape".
  void press(const std::string& keys);

  /// Types text, and then Enter: two gestures.
  void enter(const std::string& text);

  int gestures() const { return gestures_; }

  // The parts of gestures.
  void move_to(Vec2 point);
  void button(bool down);
  void hold(const std::string& key, bool down = true);

 private:
  /// Runs xdotool, and waits until the editor has seen at least so many releases and settled.
  void act(std::vector<std::string> words, int releases);
  void wait(std::string_view what, const std::function<bool(const Value&)>& condition);

  Desktop& desktop_;
  TempFolder folder_;
  std::unique_ptr<Process> process_;
  int gestures_ = 0;
};

}  // namespace kasuri::testing
