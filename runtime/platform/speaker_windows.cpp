#include <windows.h>

#include <array>

#include "runtime/platform/speaker.hpp"

namespace kasuri {

/// Windows' wave output, fed with short blocks in turn. Together they last 93 ms: it starves with
/// much less.
struct Speaker::Device {
  static constexpr std::size_t block_frames = 512;
  static constexpr std::size_t block_count = 8;

  struct Block {
    WAVEHDR header{};
    std::array<std::int16_t, block_frames * 2> samples{};
  };

  HWAVEOUT out = nullptr;
  std::array<Block, block_count> blocks;
  std::size_t next = 0;
};

Speaker::Speaker() {
  constexpr WORD frame_bytes = 2 * sizeof(std::int16_t);
  const WAVEFORMATEX format{.wFormatTag = WAVE_FORMAT_PCM,
                            .nChannels = 2,
                            .nSamplesPerSec = sound_rate,
                            .nAvgBytesPerSec = sound_rate * frame_bytes,
                            .nBlockAlign = frame_bytes,
                            .wBitsPerSample = 16};

  auto device = std::make_unique<Device>();
  if (waveOutOpen(&device->out, WAVE_MAPPER, &format, 0, 0, CALLBACK_NULL) != MMSYSERR_NOERROR) {
    return;
  }
  for (Device::Block& block : device->blocks) {
    block.header.lpData = reinterpret_cast<char*>(block.samples.data());
    block.header.dwBufferLength = sizeof block.samples;
    waveOutPrepareHeader(device->out, &block.header, sizeof block.header);
  }
  device_ = std::move(device);
}

Speaker::~Speaker() {
  if (!device_) return;
  waveOutReset(device_->out);
  for (Device::Block& block : device_->blocks) {
    waveOutUnprepareHeader(device_->out, &block.header, sizeof block.header);
  }
  waveOutClose(device_->out);
}

void Speaker::feed(Mixer& mixer) {
  for (std::size_t i = 0; device_ && i < Device::block_count; ++i) {
    Device::Block& block = device_->blocks[device_->next];
    if ((block.header.dwFlags & WHDR_INQUEUE) != 0) return;

    mixer.mix(block.samples);
    waveOutWrite(device_->out, &block.header, sizeof block.header);
    device_->next = (device_->next + 1) % Device::block_count;
  }
}

}  // namespace kasuri
