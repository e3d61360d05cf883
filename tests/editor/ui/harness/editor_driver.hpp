#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "editor/tools/pointer.hpp"
#include "editor/ui/editor.hpp"
#include "tests/support/files.hpp"

namespace kasuri {
class Shell;
}

namespace kasuri::testing {

/// The whole editor without a window, driven by made-up input. Each action runs frames until the
/// editor has taken it in; a frame is a sixtieth of a second on the editor's clock.
///
/// A widget is found by its name or by the end of its scoped name: "Save", or "Inspector/radius".
/// Where several match, the last one drawn wins. One that is missing throws, with the names that
/// there are. One that is scrolled out of sight is scrolled to.
class EditorDriver {
 public:
  /// On the start screen. Settings and recovery files go under `home`, or else a fresh folder.
  explicit EditorDriver(const std::string& home = {}, Vec2 window = {1600, 1000});
  ~EditorDriver();

  Editor& editor();
  Shell& shell();
  Document& document();
  const TempFolder& folder() const;

  /// Opens a level in a new tab, as saved in folder() under `name`.
  Document& open(const Level& level, std::string_view name = "level.json");

  void frames(int count = 1);

  /// Lets time pass as the program's loop would, and returns how many frames were drawn in it.
  int idle(double seconds);

  /// Runs frames until a condition holds, as for work on another thread. Throws after a minute.
  void wait_until(const std::function<bool()>& condition);

  /// Whether the editor would draw another frame unasked.
  bool wants_frame();

  bool has(std::string_view widget) const;
  Rect rect_of(std::string_view widget);
  std::vector<std::string> widgets() const;

  /// Whether any label, paragraph or widget on the screen holds this text.
  bool shows(std::string_view text) const;

  /// Whether any message in the log holds this text.
  bool logged(std::string_view text) const;

  void click(std::string_view widget);
  void right_click(std::string_view widget);
  void double_click(std::string_view widget);

  /// Clicks a field, replaces its text, and presses Enter.
  void fill(std::string_view widget, std::string_view text);
  void type(std::string_view text);

  /// Types lower-case letters and digits as a keyboard does, with a press and a release for each.
  void strike(std::string_view keys);

  /// Makes all of these actions before the next frame, and then lets the editor take them in at one
  /// frame a second. Widgets are where they were before the first action.
  void within_one_frame(const std::function<void()>& actions);

  /// Presses and releases a shortcut, such as "Ctrl+Z", "F5" or "Escape".
  void press(std::string_view shortcut);

  /// Holds or releases one key, such as "Left" or "Shift".
  void hold(std::string_view key, bool down = true);

  /// Runs a command by its id.
  void run(std::string_view command);
  void drop(const std::string& path);

  /// The mouse, in the window's pixels. Button 0 is the left, 1 the right and 2 the middle.
  void move_to(Vec2 point);
  void button(bool down, int button = 0);
  void scroll(double steps);
  void click_at(Vec2 point, int button = 0);
  void drag(Vec2 from, Vec2 to);

  /// The same for points on the field.
  Vec2 on_screen(Vec2 at);
  void click_field(Vec2 at) { click_at(on_screen(at)); }
  void drag_field(Vec2 from, Vec2 to) { drag(on_screen(from), on_screen(to)); }

  std::string& clipboard();

  /// Asks to close the window, and returns whether the editor has agreed by now.
  bool close_window();
  bool closed() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kasuri::testing
