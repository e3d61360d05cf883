#pragma once

#include <memory>
#include <optional>
#include <string>

#include "editor/ui/project/project.hpp"
#include "runtime/game/hud_layout.hpp"
#include "runtime/player/player.hpp"

namespace kasuri::forms {

/// The project's spot as the player draws it, in a window of some shape. A HUD's items are dragged
/// in it.
class FacePreview {
 public:
  explicit FacePreview(Project& project) : project_(project) {}

  void draw();

  /// Of the picture, in the window's pixels.
  Rect area() const { return area_; }

 private:
  void follow();
  void draw_choices();
  Vec2 window_shape() const;
  void draw_hud_grips(const HudPlace& place);

  Project& project_;
  int shape_ = 0;
  Rect area_;
  DrawList list_;

  std::string level_edition_;
  Playlist::Entry level_;
  std::unique_ptr<Game> game_;

  std::unique_ptr<Player> player_;
  Spot shown_;  ///< By the player.

  Rect box_before_drag_;
};

}  // namespace kasuri::forms
