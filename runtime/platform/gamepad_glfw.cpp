#include <algorithm>

#include "runtime/platform/gl.hpp"
#include "runtime/platform/pad_reading.hpp"
#include "runtime/platform/window.hpp"

namespace kasuri {
namespace {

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
  return pad;
}

}  // namespace kasuri
