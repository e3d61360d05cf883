#include <array>
#include <cstddef>
#include <optional>

#include "runtime/platform/gamepads.hpp"
#include "runtime/platform/gl.hpp"
#include "runtime/platform/pad_table.hpp"

namespace kasuri {
namespace {

Gamepad mapped_pad(const GLFWgamepadstate& state) {
  constexpr std::array<std::pair<int, std::size_t>, 14> buttons{{
      {GLFW_GAMEPAD_BUTTON_A, pad_button::a},
      {GLFW_GAMEPAD_BUTTON_B, pad_button::b},
      {GLFW_GAMEPAD_BUTTON_X, pad_button::x},
      {GLFW_GAMEPAD_BUTTON_Y, pad_button::y},
      {GLFW_GAMEPAD_BUTTON_LEFT_BUMPER, pad_button::left_bumper},
      {GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER, pad_button::right_bumper},
      {GLFW_GAMEPAD_BUTTON_BACK, pad_button::select},
      {GLFW_GAMEPAD_BUTTON_START, pad_button::start},
      {GLFW_GAMEPAD_BUTTON_LEFT_THUMB, pad_button::left_stick},
      {GLFW_GAMEPAD_BUTTON_RIGHT_THUMB, pad_button::right_stick},
      {GLFW_GAMEPAD_BUTTON_DPAD_UP, pad_button::up},
      {GLFW_GAMEPAD_BUTTON_DPAD_DOWN, pad_button::down},
      {GLFW_GAMEPAD_BUTTON_DPAD_LEFT, pad_button::left},
      {GLFW_GAMEPAD_BUTTON_DPAD_RIGHT, pad_button::right},
  }};

  Gamepad pad{{state.axes[GLFW_GAMEPAD_AXIS_LEFT_X], state.axes[GLFW_GAMEPAD_AXIS_LEFT_Y]}};
  for (const auto& [theirs, ours] : buttons) {
    pad.buttons[ours] = state.buttons[theirs] != 0;
  }

  // A trigger goes from -1 to 1, and one that the pad lacks reads 0.
  pad.buttons[pad_button::left_trigger] = state.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] > 0.1F;
  pad.buttons[pad_button::right_trigger] = state.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] > 0.1F;
  return pad;
}

std::optional<Gamepad> read_joystick(int id) {
  GLFWgamepadstate state;
  if (glfwGetGamepadState(id, &state) != 0) return mapped_pad(state);

  // Some mice and tablets pose as joysticks, whose stick follows the pointer. They have no hat.
  int hats = 0;
  glfwGetJoystickHats(id, &hats);
  if (hats == 0) return std::nullopt;

  int count = 0;
  const float* axes = glfwGetJoystickAxes(id, &count);
  const Vec2 stick = count >= 2 ? Vec2{axes[0], axes[1]} : Vec2{};
  const unsigned char* buttons = glfwGetJoystickButtons(id, &count);
  return unmapped_pad(stick, {buttons, static_cast<std::size_t>(count)},
                      static_cast<std::size_t>(hats));
}

}  // namespace

std::vector<PadReading> Gamepads::read_each() {
  std::vector<PadReading> readings;
  for (int id = GLFW_JOYSTICK_1; id <= GLFW_JOYSTICK_LAST; ++id) {
    const char* guid = glfwGetJoystickGUID(id);
    if (guid == nullptr) continue;

    const std::string model = guid;
    if (models_looked_up_.insert(model).second) {
      if (glfwJoystickIsGamepad(id) == 0) {
        glfwUpdateGamepadMappings(pad_table_line(system_pad_table(), model).c_str());
      }
      glfwUpdateGamepadMappings(user_pad_table(table_folders_).c_str());
    }
    if (const std::optional<Gamepad> pad = read_joystick(id)) {
      readings.push_back({model + std::to_string(id), *pad});
    }
  }
  return readings;
}

}  // namespace kasuri
