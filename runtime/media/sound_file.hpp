#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "runtime/media/mixer.hpp"
#include "shared/level/problem.hpp"

namespace kasuri {

/// A WAV, Ogg Vorbis, MP3 or FLAC file that is decoded a piece at a time, so that long music starts
/// at once.
class SoundStream {
 public:
  /// `file` is for messages. A failure names what the file really is, or what is wrong with it.
  static Result<std::unique_ptr<SoundStream>> open(std::shared_ptr<const std::string> bytes,
                                                   const std::string& file);
  ~SoundStream();

  /// Up to so many frames, in stereo; none at the end.
  SoundClip read(std::size_t frames);
  void rewind();

  /// Once all has been read: why that was less than the file should hold. Empty if it was not.
  std::string shortfall();

 private:
  struct Decoder;
  explicit SoundStream(std::unique_ptr<Decoder> decoder);

  std::unique_ptr<Decoder> decoder_;
  std::uint64_t frames_read_ = 0;
};

/// Effects are held whole, and are cut at this length.
constexpr std::size_t longest_effect_seconds = 20;

Result<SoundClip> decode_sound(std::shared_ptr<const std::string> bytes, const std::string& file);

}  // namespace kasuri
