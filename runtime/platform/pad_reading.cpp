#include "runtime/platform/pad_reading.hpp"

#include <algorithm>

namespace kasuri {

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
  pad.stick = {std::clamp(pad.stick.x, -1.0, 1.0), std::clamp(pad.stick.y, -1.0, 1.0)};
  pad.fire = pad.fire || held[layout.a];
  pad.back = pad.back || held[layout.b];
  pad.start = pad.start || held[layout.start];
  pad.focus = pad.focus || held[layout.x] || held[layout.left_bumper] || held[layout.right_bumper];
}

}  // namespace kasuri
