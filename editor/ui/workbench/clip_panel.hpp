#pragma once

#include <optional>
#include "editor/ui/workbench/bench.hpp"

namespace kasuri::workbench {

/// The workbench's left side: which type is on it, its clips, the frame, and when each clip plays.
class ClipPanel {
 public:
  explicit ClipPanel(Bench& bench) : bench_(bench) {}

  void draw();

  /// Puts the keyboard in the name of the clip that shows.
  void rename();

 private:
  void draw_header();
  void draw_list();
  std::optional<FrameId> draw_lines();
  void draw_name_field();
  void draw_buttons(forms::Form& form);

  Bench& bench_;
  int revealed_ = -1;  ///< The clip that the list was last scrolled to.

  /// The frames that the name field stays for without the keyboard. It takes a few to get it.
  int renaming_ = 0;
};

}  // namespace kasuri::workbench
