#include "runtime/game/cues.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "shared/geometry/angle.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri {
namespace {

enum class Timbre { pure, reedy, noise };

/// One struck tone that dies away. For noise, the pitches are those of its filter.
struct Tone {
  Timbre timbre = Timbre::pure;
  double from_hertz = 440;
  double to_hertz = 440;
  double seconds = 0.1;
  double loudness = 0.3;
  double start = 0;
};

std::vector<Tone> melody(std::initializer_list<double> notes, double apart, double seconds,
                         double loudness) {
  std::vector<Tone> tones;
  for (const double hertz : notes) {
    tones.push_back({Timbre::reedy, hertz, hertz, seconds, loudness,
                     apart * static_cast<double>(tones.size())});
  }
  return tones;
}

std::vector<Tone> tones_of(Cue cue) {
  switch (cue) {
    case Cue::shot:
      return {{Timbre::reedy, 1500, 420, 0.08, 0.1}};
    case Cue::enemy_shot:
      return {{Timbre::pure, 520, 240, 0.09, 0.1}};
    case Cue::hit:
      return {{Timbre::noise, 6000, 1500, 0.05, 0.25}, {Timbre::reedy, 320, 190, 0.06, 0.14}};
    case Cue::destroyed:
      return {{Timbre::noise, 3600, 200, 0.38, 0.6}, {Timbre::pure, 170, 48, 0.26, 0.35}};
    case Cue::bounce:
      return {{Timbre::reedy, 392, 410, 0.12, 0.34}, {Timbre::pure, 196, 196, 0.08, 0.2}};
    case Cue::pickup:
      return melody({659, 880, 1319}, 0.055, 0.16, 0.22);
    case Cue::wall:
      return {{Timbre::pure, 294, 270, 0.07, 0.26}};
    case Cue::shatter:
      return {{Timbre::reedy, 784, 784, 0.16, 0.24}, {Timbre::noise, 9000, 2500, 0.09, 0.2}};
    case Cue::graze:
      return {{Timbre::pure, 2600, 3400, 0.04, 0.08}, {Timbre::noise, 9000, 9000, 0.03, 0.06}};
    case Cue::blast:
      return {{Timbre::noise, 2400, 90, 0.7, 0.9}, {Timbre::pure, 110, 34, 0.55, 0.5}};
    case Cue::life_lost:
      return {{Timbre::reedy, 620, 70, 0.7, 0.3}, {Timbre::noise, 2800, 120, 0.6, 0.5}};
    case Cue::won:
      return melody({523, 659, 784, 1047, 1319}, 0.1, 0.55, 0.2);
    case Cue::lost:
      return melody({392, 349, 311, 196}, 0.2, 0.6, 0.22);
    case Cue::menu:
      break;
  }
  return {{Timbre::pure, 880, 990, 0.05, 0.16}};
}

void add_tone(std::vector<double>& wave, const Tone& tone) {
  constexpr double attack_frames = 90;
  const auto first = static_cast<std::size_t>(tone.start * sound_rate);
  const auto count = static_cast<std::size_t>(tone.seconds * sound_rate);
  wave.resize(std::max(wave.size(), first + count));

  const double glide = std::pow(tone.to_hertz / tone.from_hertz, 1 / static_cast<double>(count));
  double turn = tone.from_hertz / sound_rate;
  double phase = 0;
  double sample = 0;
  for (std::size_t i = 0; i < count; ++i, turn *= glide) {
    if (tone.timbre == Timbre::noise) {
      sample += (unit_interval(scramble(i)) * 2 - 1 - sample) * std::min(turn * 5, 1.0);
    } else {
      phase += turn * 360;
      sample = sine(phase);
      if (tone.timbre == Timbre::reedy) sample *= 1.9 - sample * sample;
    }

    const double left = 1 - static_cast<double>(i) / static_cast<double>(count);
    const double envelope = std::min(static_cast<double>(i) / attack_frames, 1.0) * left * left;
    wave[first + i] += sample * envelope * tone.loudness;
  }
}

}  // namespace

std::shared_ptr<const SoundClip> cue_clip(Cue cue) {
  static std::array<std::shared_ptr<const SoundClip>, cue_count> made;
  auto& kept = made[static_cast<std::size_t>(cue)];
  if (kept) return kept;

  std::vector<double> wave;
  for (const Tone& tone : tones_of(cue)) {
    add_tone(wave, tone);
  }

  SoundClip clip;
  for (const double sample : wave) {
    clip.samples.push_back(static_cast<std::int16_t>(std::clamp(sample, -1.0, 1.0) * 32767));
  }
  kept = std::make_shared<const SoundClip>(std::move(clip));
  return kept;
}

}  // namespace kasuri
