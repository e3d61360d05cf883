#pragma once

#include <array>
#include <cstddef>

#include "runtime/media/input_event.hpp"

namespace kasuri {

struct PadReading {
  Vec2 stick;
  std::array<bool, 16> buttons{};
};

/// Where each button is in a reading.
struct PadLayout {
  std::size_t a, b, x, left_bumper, right_bumper, start, up, right, down, left;
};

// The standard layout of browsers, which is also the best guess for a pad that GLFW does not know.
constexpr PadLayout browser_pad{0, 1, 2, 4, 5, 9, 12, 15, 13, 14};

/// Adds one device to what the others are doing.
void add_pad(Gamepad& pad, const PadReading& reading, const PadLayout& layout);

}  // namespace kasuri
