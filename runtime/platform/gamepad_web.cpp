#include <array>
#include <cstddef>

#include "runtime/platform/gamepads.hpp"

// In runtime/player/web/devices.js.
extern "C" {
int page_sample_pads();
bool page_read_pad(int which, int* slot, double* stick, unsigned char* buttons, int most_buttons);
}

namespace kasuri {

std::vector<PadReading> Gamepads::read_each() {
  std::vector<PadReading> readings;
  const int count = page_sample_pads();
  for (int i = 0; i < count; ++i) {
    int slot = 0;
    std::array<double, 2> stick{};
    std::array<unsigned char, pad_button::count> buttons{};
    const bool standard = page_read_pad(i, &slot, stick.data(), buttons.data(), pad_button::count);
    readings.push_back(
        {std::to_string(slot), browser_pad({stick[0], stick[1]}, buttons, standard)});
  }
  return readings;
}

}  // namespace kasuri
