#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runtime/game/controls.hpp"
#include "runtime/scene/pictures.hpp"

namespace kasuri {

/// Something that the mouse or a finger can press.
struct Target {
  /// A menu draws its own rows. A button over play shows its name, or a sign.
  enum class Look { none, name, pause, play };

  /// The mouse acts as it is pressed. A finger does as it lifts, unless it is told otherwise here:
  /// it can slide off a wrong choice, and only then will a browser go fullscreen.
  enum class Acts { when_lifted, at_once, while_dragged };

  std::string name;                 ///< No other on its screen has it.
  std::function<void(Vec2)> press;  ///< With the pixel that was pressed.
  Look look = Look::none;
  Acts acts = Acts::when_lifted;
  std::optional<PlayAction> holds;  ///< What it keeps down in the game, for as long as it is down.
  std::optional<std::size_t> row;   ///< Of the menu.
  Rect box;                         ///< In the window's pixels.
};

/// Where buttons can go, in pixels. They keep off the game's view where the window has room.
struct ButtonRoom {
  Vec2 window;
  Rect view;
  double ui_scale = 1;
  std::vector<Rect> taken;  ///< By the items of a pack's own HUD, whose panels are part of `view`.

  Rect pause_button() const;

  /// From the bottom left corner, for the thumb that does not steer.
  void place_actions(std::vector<Target>& buttons) const;

  /// In a row under the view, or in a column beside it.
  void place_strip(std::vector<Target>& buttons) const;
};

/// The list's lens must be `Lens{}`.
void draw_button(DrawList& list, Pictures& pictures, const Target& button, bool is_down);

}  // namespace kasuri
