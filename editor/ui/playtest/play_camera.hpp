#pragma once

#include <optional>

#include "editor/tools/view.hpp"

namespace kasuri {

/// Moves the canvas's view during a playtest. It frames the game or a contact until the designer
/// pans or zooms, and after that only keeps up with the scroll.
class PlayCamera {
 public:
  void frame_game();
  void frame(Rect area);

  /// Back to the game, if it went in for a closer look.
  void draw_back();

  /// `game` is what the player sees. Returns whether the view is still on its way.
  bool move(View& view, Rect game, double seconds, double ui_scale);

 private:
  std::optional<Rect> closer_;
  bool free_ = false;
  bool gliding_ = false;
  std::optional<View> left_at_;
  Vec2 scroll_;
};

}  // namespace kasuri
