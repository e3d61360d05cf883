#include "runtime/media/mixer.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/media/sound_file.hpp"

namespace kasuri {
namespace {

constexpr std::size_t most_voices = 24;

/// Leaves quiet sound as it is, and bends loud sound so that it never clips.
float softened(float sample) {
  constexpr float knee = 0.7F;
  const float over = std::abs(sample) - knee;
  return over <= 0 ? sample : std::copysign(knee + (1 - knee) * over / (over + 1 - knee), sample);
}

}  // namespace

Mixer::Mixer() = default;
Mixer::~Mixer() = default;
Mixer::Mixer(Mixer&&) noexcept = default;
Mixer& Mixer::operator=(Mixer&&) noexcept = default;

void Mixer::play(std::shared_ptr<const SoundClip> clip, double gain, double pan, double pitch) {
  if (!clip || muted) return;
  if (voices_.size() == most_voices) voices_.erase(voices_.begin());

  const double step = pitch * clip->rate / sound_rate;
  voices_.push_back({std::move(clip), 0, step, static_cast<float>(gain * std::min(1 - pan, 1.0)),
                     static_cast<float>(gain * std::min(1 + pan, 1.0))});
}

void Mixer::play_music(const std::shared_ptr<const std::string>& file) {
  if (file && music_ && (file == music_file_ || *file == *music_file_)) return;

  music_file_ = file;
  music_piece_ = {};
  music_.reset();
  if (!file) return;

  if (auto stream = SoundStream::open(file, "")) music_ = std::move(*stream);
}

void Mixer::stop() {
  voices_.clear();
  play_music(nullptr);
}

void Mixer::add(Voice& voice, std::span<float>& sum) {
  const SoundClip& clip = *voice.clip;
  const auto channels = static_cast<std::size_t>(clip.channels);

  for (; sum.size() >= 2; sum = sum.subspan(2), voice.position += voice.step) {
    const auto frame = static_cast<std::size_t>(voice.position);
    if (frame + 1 >= clip.frames()) return;

    const auto share = static_cast<float>(voice.position - static_cast<double>(frame));
    const auto sample = [&](std::size_t channel) {
      const float from = clip.samples[frame * channels + channel];
      const float to = clip.samples[(frame + 1) * channels + channel];
      return (from + (to - from) * share) / 32768;
    };
    sum[0] += sample(0) * voice.left;
    sum[1] += sample(channels - 1) * voice.right;
  }
}

void Mixer::add_music(std::span<float> sum) {
  constexpr std::size_t piece_frames = 4096;
  Voice& voice = music_piece_;
  voice.left = voice.right = static_cast<float>(music_volume);

  while (music_) {
    if (voice.clip) add(voice, sum);
    if (sum.size() < 2) return;

    SoundClip piece = music_->read(piece_frames);
    if (piece.samples.empty()) {
      music_->rewind();
      piece = music_->read(piece_frames);
    }
    if (piece.samples.empty()) return music_.reset();

    // Each piece begins with the last frame of the one before, so that they join with no click.
    if (voice.clip) {
      const auto& last = voice.clip->samples;
      piece.samples.insert(piece.samples.begin(), last.end() - piece.channels, last.end());
      voice.position -= static_cast<double>(voice.clip->frames() - 1);
    }
    voice.step = static_cast<double>(piece.rate) / sound_rate;
    voice.clip = std::make_shared<const SoundClip>(std::move(piece));
  }
}

void Mixer::mix(std::span<std::int16_t> out) {
  sum_.assign(out.size(), 0);
  for (Voice& voice : voices_) {
    std::span<float> rest = sum_;
    add(voice, rest);
    if (rest.size() >= 2) voice.clip.reset();
  }
  std::erase_if(voices_, [](const Voice& voice) { return !voice.clip; });
  add_music(sum_);

  const float gain = muted ? 0 : static_cast<float>(volume);
  std::transform(sum_.begin(), sum_.end(), out.begin(), [gain](float sample) {
    return static_cast<std::int16_t>(std::lrint(softened(sample * gain) * 32767));
  });
}

}  // namespace kasuri
