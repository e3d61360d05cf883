#include "runtime/game/hints.hpp"

#include <fmt/core.h>

namespace kasuri {

std::string name_of_steering(const Controls& controls) {
  if (controls.device == Device::mouse) return "Mouse";
  if (controls.device == Device::touch) return "Drag";
  if (controls.device != Device::keys) return "Stick";

  const std::string keys = fmt::format("{} {} {} {}", name_of_control(controls, PlayAction::up),
                                       name_of_control(controls, PlayAction::left),
                                       name_of_control(controls, PlayAction::down),
                                       name_of_control(controls, PlayAction::right));
  return keys == "Up Left Down Right" ? "Arrows" : keys;
}

std::string name_of_control(const Controls& controls, PlayAction action) {
  if (controls.device == Device::gamepad || controls.device == Device::joystick) {
    return names_of(controls.pad_bindings.of(action), controls.device);
  }
  if (controls.device == Device::touch) return "Hold";
  if (controls.device == Device::mouse && action == PlayAction::fire) return "Click";
  if (controls.device == Device::mouse && action == PlayAction::focus) return "Right click";
  return controls.key_label(controls.bindings.keys[static_cast<std::size_t>(action)][0]);
}

void add_extra_hints(std::vector<Hint>& hints, const Controls& controls, const Stage& stage) {
  if (controls.device == Device::touch) return;
  for (const PlayAction action : extra_actions(stage)) {
    hints.push_back(
        {name_of_control(controls, action), action == PlayAction::bomb ? "bomb" : "special"});
  }
}

std::string launch_hint(const Controls& controls) {
  if (controls.device == Device::touch) return "Tap to launch";
  if (controls.device == Device::mouse) return "Click to launch";
  return fmt::format("Press {} to launch", name_of_control(controls, PlayAction::fire));
}

std::string names_of(const PadButtons& buttons, Device device, std::size_t most) {
  std::string names;
  for (std::size_t button = 0; button < buttons.size() && most > 0; ++button) {
    if (!buttons[button]) continue;

    if (!names.empty()) names += ", ";
    names += pad_button_name(button, device != Device::joystick);
    --most;
  }
  return names;
}

}  // namespace kasuri
