#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "runtime/media/input_event.hpp"

namespace kasuri {

/// What one device reports, with nothing taken off its stick yet.
struct PadReading {
  std::string device;  ///< The same for as long as it stays plugged in.
  Gamepad pad;
};

/// A pad that a browser reports. Only a `standard` one has its direction pad at buttons 12 to 15.
Gamepad browser_pad(Vec2 stick, std::span<const unsigned char> buttons, bool standard);

/// A joystick that GLFW has no mapping for. Its buttons end with four for each hat: up, right, down
/// and left.
Gamepad unmapped_pad(Vec2 stick, std::span<const unsigned char> buttons, std::size_t hats);

/// Makes one gamepad of all devices, and leaves out what a device does when nobody touches it: a
/// worn stick's lean, a throttle or a pedal, a switch that is on.
class PadMerger {
 public:
  /// Call it once a frame.
  Gamepad merge(const std::vector<PadReading>& readings);

 private:
  struct Axis {
    double rest = 0;  ///< Where it was first seen, until it has stayed in the middle a while.
    int frames_centred = 0;

    double lean(double value, bool is_stick);
  };

  struct Habits {
    std::array<Axis, 2> axes;
    PadButtons stuck;
  };

  std::map<std::string, Habits> devices_;
  bool layout_is_known_ = true;
};

}  // namespace kasuri
