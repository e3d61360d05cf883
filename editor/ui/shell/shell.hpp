#pragma once

#include <memory>
#include "editor/ui/editor.hpp"
#include "editor/ui/kit/kit.hpp"
#include "editor/ui/shell/panel_layout.hpp"

namespace kasuri {

/// Runs the editor a frame at a time, for a host. It owns an ImGui context, which is current while
/// it lives.
class Shell {
 public:
  Shell(Host& host, EditorFolders folders);
  ~Shell();

  Editor& editor() { return editor_; }

  /// Opens the files of the command line, or else the last session.
  void start(const std::vector<std::string>& paths);

  /// Does what is due without drawing, and returns how long there is nothing more to do. At 0, a
  /// frame is wanted.
  double rest();

  /// Makes one frame, up to ImGui::Render(). `scale` is the system's.
  void frame(Vec2 size, double scale);

  std::string window_title() const;

  /// Whether keys are now for writing text, and so should pass through an input method.
  bool wants_text() const;

 private:
  struct Context;

  void prepare_fonts(double scale);
  void take_input();
  bool take_shortcut(const InputEvent& press);
  void take_escape();
  void follow_level();
  void poll();

  ui::Kit kit_;
  std::unique_ptr<Context> context_;
  Editor editor_;
  PanelLayout layout_;

  Value lettered_root_;
  Tie panels_tie_;  ///< To the level that the panels last showed.
  double last_frame_ = 0;
  double input_time_ = 0;
  double next_poll_ = 0;
};

}  // namespace kasuri
