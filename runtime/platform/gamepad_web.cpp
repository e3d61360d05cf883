#include <emscripten/html5.h>

#include <algorithm>

#include "runtime/platform/pad_reading.hpp"
#include "runtime/platform/window.hpp"

namespace kasuri {
namespace {

PadReading read_browser_pad(const EmscriptenGamepadEvent& pad) {
  PadReading reading;
  if (pad.numAxes >= 2) reading.stick = {pad.axis[0], pad.axis[1]};
  std::copy_n(pad.digitalButton,
              std::min(static_cast<std::size_t>(pad.numButtons), reading.buttons.size()),
              reading.buttons.begin());
  return reading;
}

}  // namespace

Gamepad AppWindow::gamepad() {
  Gamepad all;
  if (emscripten_sample_gamepad_data() != EMSCRIPTEN_RESULT_SUCCESS) return all;

  for (int i = 0; i < emscripten_get_num_gamepads(); ++i) {
    EmscriptenGamepadEvent pad;
    if (emscripten_get_gamepad_status(i, &pad) == EMSCRIPTEN_RESULT_SUCCESS) {
      add_pad(all, read_browser_pad(pad), browser_pad);
    }
  }
  return all;
}

}  // namespace kasuri
