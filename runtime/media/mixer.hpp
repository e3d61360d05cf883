#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace kasuri {

constexpr int sound_rate = 44100;

/// A whole sound in memory.
struct SoundClip {
  int rate = sound_rate;
  int channels = 1;  ///< 1, or 2 interleaved.
  std::vector<std::int16_t> samples;

  std::size_t frames() const { return samples.size() / static_cast<std::size_t>(channels); }
};

class SoundStream;

/// Adds up sounds and music. It knows no device: a Speaker asks it for samples.
class Mixer {
 public:
  Mixer();
  ~Mixer();
  Mixer(Mixer&&) noexcept;
  Mixer& operator=(Mixer&&) noexcept;

  double volume = 0.8;
  double music_volume = 0.7;  ///< A share of `volume`.
  bool muted = false;

  /// `pan` is from -1 (left) to 1. With too many sounds at once, the oldest ends.
  void play(std::shared_ptr<const SoundClip> clip, double gain = 1, double pan = 0,
            double pitch = 1);

  /// Repeats a sound file; null for none. Music that is playing already goes on.
  void play_music(const std::shared_ptr<const std::string>& file);

  /// Ends sounds and music.
  void stop();

  /// Fills interleaved stereo at `sound_rate`.
  void mix(std::span<std::int16_t> out);

  std::size_t sounds_playing() const { return voices_.size(); }

 private:
  struct Voice {
    std::shared_ptr<const SoundClip> clip;
    double position = 0;
    double step = 1;
    float left = 1;
    float right = 1;
  };

  /// Adds until either ends, and takes what it covered off the front of `sum`.
  static void add(Voice& voice, std::span<float>& sum);
  void add_music(std::span<float> sum);

  std::vector<Voice> voices_;
  std::shared_ptr<const std::string> music_file_;
  std::unique_ptr<SoundStream> music_;
  Voice music_piece_;
  std::vector<float> sum_;
};

}  // namespace kasuri
