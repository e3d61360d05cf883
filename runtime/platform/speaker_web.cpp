#include <array>

#include "runtime/platform/speaker.hpp"

// In runtime/player/web/page.js.
extern "C" {
bool page_open_sound(int rate);
bool page_wants_sound();
void page_queue_sound(const std::int16_t* samples, std::size_t frames);
}

namespace kasuri {

struct Speaker::Device {
  static constexpr std::size_t block_frames = 1024;
  std::array<std::int16_t, block_frames * 2> block{};
};

Speaker::Speaker() {
  if (page_open_sound(sound_rate)) device_ = std::make_unique<Device>();
}

Speaker::~Speaker() = default;

void Speaker::feed(Mixer& mixer) {
  while (device_ && page_wants_sound()) {
    mixer.mix(device_->block);
    page_queue_sound(device_->block.data(), Device::block_frames);
  }
}

}  // namespace kasuri
