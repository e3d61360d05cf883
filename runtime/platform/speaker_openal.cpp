#include <AL/al.h>
#include <AL/alc.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <vector>

#include "runtime/platform/speaker.hpp"

namespace kasuri {

namespace {

/// With no sound card, ALSA prints a screenful of errors, although nothing is wrong.
ALCdevice* open_sound_device() {
#ifdef __EMSCRIPTEN__
  return alcOpenDevice(nullptr);
#else
  const int messages = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  if (messages >= 0 && nowhere >= 0) dup2(nowhere, STDERR_FILENO);
  ALCdevice* device = alcOpenDevice(nullptr);

  if (messages >= 0) {
    dup2(messages, STDERR_FILENO);
    close(messages);
  }
  if (nowhere >= 0) close(nowhere);
  return device;
#endif
}

}  // namespace

struct Speaker::Device {
  static constexpr std::size_t frames_per_buffer = 512;

  ALCdevice* device = nullptr;
  ALCcontext* context = nullptr;
  ALuint source = 0;
  std::array<ALuint, 24> buffers{};
  std::vector<ALuint> spare;

  /// How many buffers are kept queued: few for a quick answer, and more after each time that slow
  /// frames let them run out.
  std::size_t ahead = 5;
  int steady_feeds = 0;
};

Speaker::Speaker() {
  ALCdevice* device = open_sound_device();
  if (device == nullptr) return;

  ALCcontext* context = alcCreateContext(device, nullptr);
  if (context == nullptr) {
    alcCloseDevice(device);
    return;
  }
  alcMakeContextCurrent(context);

  device_ = std::make_unique<Device>();
  device_->device = device;
  device_->context = context;
  alGenSources(1, &device_->source);
  alGenBuffers(static_cast<ALsizei>(device_->buffers.size()), device_->buffers.data());
  device_->spare.assign(device_->buffers.begin(), device_->buffers.end());
}

Speaker::~Speaker() {
  if (!device_) return;

  alSourceStop(device_->source);
  alDeleteSources(1, &device_->source);
  alDeleteBuffers(static_cast<ALsizei>(device_->buffers.size()), device_->buffers.data());
  alcMakeContextCurrent(nullptr);
  alcDestroyContext(device_->context);
  alcCloseDevice(device_->device);
}

void Speaker::feed(Mixer& mixer) {
  if (!device_) {
    mixer.stop();
    return;
  }
  Device& out = *device_;

  ALint state = AL_INITIAL;
  ALint played = 0;
  alGetSourcei(out.source, AL_SOURCE_STATE, &state);
  alGetSourcei(out.source, AL_BUFFERS_PROCESSED, &played);
  for (; played > 0; --played) {
    alSourceUnqueueBuffers(out.source, 1, &out.spare.emplace_back());
  }

  if (state == AL_STOPPED) {
    out.ahead = std::min(out.ahead + 2, out.buffers.size());
    out.steady_feeds = 0;
  } else if (++out.steady_feeds % 120 == 0) {
    out.ahead = std::max<std::size_t>(out.ahead - 1, 5);
  }

  std::array<std::int16_t, 2 * Device::frames_per_buffer> samples{};
  while (out.buffers.size() - out.spare.size() < out.ahead) {
    mixer.mix(samples);
    alBufferData(out.spare.back(), AL_FORMAT_STEREO16, samples.data(), sizeof samples, sound_rate);
    alSourceQueueBuffers(out.source, 1, &out.spare.back());
    out.spare.pop_back();
  }
  if (state != AL_PLAYING) alSourcePlay(out.source);
}

}  // namespace kasuri
