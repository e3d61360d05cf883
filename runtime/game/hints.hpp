#pragma once

#include <string>
#include <vector>

#include "runtime/game/controls.hpp"

// What the controls are called, on the device in use and as they are bound.

namespace kasuri {

/// Such as "Space" and "fire".
struct Hint {
  std::string control;
  std::string does;
};

/// "Arrows", "W A S D", "Mouse", "Drag" or "Stick".
std::string name_of_steering(const Controls& controls);

/// The first key or button of an action: "Space", "Click", "Hold" or "A".
std::string name_of_control(const Controls& controls, PlayAction action);

/// Adds one for each of a level's extra_actions(). On a touch screen they have buttons instead.
void add_extra_hints(std::vector<Hint>& hints, const Controls& controls, const Stage& stage);

/// "Press Space to launch", or "Tap to launch".
std::string launch_hint(const Controls& controls);

/// "X, LB, RB", or only so many of the first.
std::string names_of(const PadButtons& buttons, Device device, std::size_t most = 1);

}  // namespace kasuri
