#pragma once

#include <memory>
#include <string>

#include "runtime/media/mixer.hpp"
#include "shared/level/problem.hpp"

namespace kasuri {

/// A WAV or OGG file that is decoded a piece at a time, so that long music starts at once.
class SoundStream {
 public:
  /// `file` is for messages.
  static Result<std::unique_ptr<SoundStream>> open(std::shared_ptr<const std::string> bytes,
                                                   const std::string& file);
  virtual ~SoundStream() = default;

  /// Up to so many frames; none at the end.
  virtual SoundClip read(std::size_t frames) = 0;
  virtual void rewind() = 0;
};

/// Effects are held whole, and are cut at this length.
constexpr std::size_t longest_effect_seconds = 20;

Result<SoundClip> decode_sound(std::shared_ptr<const std::string> bytes, const std::string& file);

}  // namespace kasuri
