#include <algorithm>
#include <array>
#include <cmath>

#include "runtime/platform/gl.hpp"
#include "runtime/platform/window.hpp"

namespace kasuri {
namespace {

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

PadReading read_joystick(int id) {
  PadReading reading;
  int count = 0;
  const float* axes = glfwGetJoystickAxes(id, &count);
  if (count >= 2) reading.stick = {axes[0], axes[1]};

  const unsigned char* buttons = glfwGetJoystickButtons(id, &count);
  for (std::size_t i = 0; i < std::min(static_cast<std::size_t>(count), reading.buttons.size());
       ++i) {
    reading.buttons[i] = buttons[i] != 0;
  }
  return reading;
}

void add_pad(Gamepad& pad, const PadReading& reading, const PadLayout& layout) {
  constexpr double dead_zone = 0.22;
  const auto& held = reading.buttons;
  const auto axis = [&held](std::size_t less, std::size_t more) {
    return (held[more] ? 1.0 : 0.0) - (held[less] ? 1.0 : 0.0);
  };

  const double lean =
      std::clamp((length(reading.stick) - dead_zone) / (0.95 - dead_zone), 0.0, 1.0);
  pad.stick += with_length(reading.stick, lean);
  pad.stick += {axis(layout.left, layout.right), axis(layout.up, layout.down)};
  pad.fire = pad.fire || held[layout.a];
  pad.back = pad.back || held[layout.b];
  pad.start = pad.start || held[layout.start];
  pad.focus = pad.focus || held[layout.x] || held[layout.left_bumper] || held[layout.right_bumper];
}

}  // namespace

Gamepad AppWindow::gamepad() {
  Gamepad pad;
  for (int id = GLFW_JOYSTICK_1; id <= GLFW_JOYSTICK_LAST; ++id) {
    if (glfwJoystickPresent(id) == 0) continue;

    GLFWgamepadstate state;
    if (glfwGetGamepadState(id, &state) != 0) {
      constexpr PadLayout glfw_pad{0, 1, 2, 4, 5, 7, 11, 12, 13, 14};
      PadReading reading{
          {state.axes[GLFW_GAMEPAD_AXIS_LEFT_X], state.axes[GLFW_GAMEPAD_AXIS_LEFT_Y]}};
      std::copy(std::begin(state.buttons), std::end(state.buttons), reading.buttons.begin());
      add_pad(pad, reading, glfw_pad);
      continue;
    }

    // Some mice and tablets pose as joysticks that lean for ever. They have no hat.
    int hats = 0;
    glfwGetJoystickHats(id, &hats);
    if (hats > 0) add_pad(pad, read_joystick(id), browser_pad);
  }
  pad.stick = {std::clamp(pad.stick.x, -1.0, 1.0), std::clamp(pad.stick.y, -1.0, 1.0)};
  return pad;
}

}  // namespace kasuri
