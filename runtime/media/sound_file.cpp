#include "runtime/media/sound_file.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <string_view>

#define STB_VORBIS_NO_STDIO
#define STB_VORBIS_HEADER_ONLY
#include <stb/stb_vorbis.h>

namespace kasuri {
namespace {

using OpenedSound = Result<std::unique_ptr<SoundStream>>;

bool is_playable_rate(std::size_t rate) {
  return rate >= 1000 && rate <= 384'000;
}

std::size_t little_endian(std::string_view bytes, std::size_t at, std::size_t count) {
  std::size_t value = 0;
  while (count-- > 0) {
    value = value << 8U | static_cast<unsigned char>(bytes[at + count]);
  }
  return value;
}

struct WavFormat {
  std::size_t encoding = 0;
  std::size_t channels = 0;
  std::size_t rate = 0;
  std::size_t sample_bytes = 0;

  bool is_float() const { return encoding == 3; }

  bool playable() const {
    const bool known = is_float() ? sample_bytes == 4 || sample_bytes == 8
                                  : encoding == 1 && sample_bytes >= 1 && sample_bytes <= 4;
    return known && channels > 0 && is_playable_rate(rate);
  }
};

class WavStream final : public SoundStream {
 public:
  WavStream(std::shared_ptr<const std::string> file, WavFormat format, std::string_view data)
      : file_(std::move(file)), format_(format), data_(data), rest_(data) {}

  SoundClip read(std::size_t frames) override {
    const std::size_t frame_bytes = format_.channels * format_.sample_bytes;
    SoundClip clip{static_cast<int>(format_.rate), format_.channels > 1 ? 2 : 1, {}};
    for (; frames > 0 && rest_.size() >= frame_bytes; --frames) {
      clip.samples.push_back(sample(0));
      if (clip.channels == 2) clip.samples.push_back(sample(format_.sample_bytes));
      rest_.remove_prefix(frame_bytes);
    }
    return clip;
  }

  void rewind() override { rest_ = data_; }

 private:
  template <class Real>
  std::int16_t real_sample(std::size_t at) const {
    Real value = 0;
    std::memcpy(&value, &rest_[at], sizeof value);
    return static_cast<std::int16_t>(std::isnan(value) ? 0
                                                       : std::clamp<Real>(value, -1, 1) * 32767);
  }

  std::int16_t sample(std::size_t at) const {
    const std::size_t bytes = format_.sample_bytes;
    if (format_.is_float()) return bytes == 4 ? real_sample<float>(at) : real_sample<double>(at);

    // Eight-bit samples alone have no sign.
    if (bytes == 1) return static_cast<std::int16_t>((little_endian(rest_, at, 1) ^ 0x80U) << 8U);
    return static_cast<std::int16_t>(little_endian(rest_, at + bytes - 2, 2));
  }

  std::shared_ptr<const std::string> file_;
  WavFormat format_;
  std::string_view data_;
  std::string_view rest_;
};

OpenedSound open_wav(std::shared_ptr<const std::string> bytes, const std::string& file) {
  constexpr std::size_t extensible = 0xfffe;
  WavFormat format;
  std::string_view data;

  for (std::string_view rest = std::string_view(*bytes).substr(12); rest.size() >= 8;) {
    const std::string_view chunk = rest.substr(8, little_endian(rest, 4, 4));
    if (rest.starts_with("data")) data = chunk;
    if (rest.starts_with("fmt ") && chunk.size() >= 16) {
      format = {little_endian(chunk, 0, 2), little_endian(chunk, 2, 2), little_endian(chunk, 4, 4),
                (little_endian(chunk, 14, 2) + 7) / 8};
      if (format.encoding == extensible && chunk.size() >= 26) {
        format.encoding = little_endian(chunk, 24, 2);
      }
    }
    rest.remove_prefix(std::min(rest.size(), 8 + chunk.size() + chunk.size() % 2));
  }

  if (data.empty()) return failure("bad-sound", file, "the WAV file is cut off, or holds no sound");
  if (!format.playable()) {
    return failure("bad-sound", file, "the WAV file is compressed or damaged; save it as PCM");
  }
  return std::make_unique<WavStream>(std::move(bytes), format, data);
}

class OggStream final : public SoundStream {
 public:
  explicit OggStream(std::shared_ptr<const std::string> file)
      : file_(std::move(file)),
        decoder_(stb_vorbis_open_memory(reinterpret_cast<const unsigned char*>(file_->data()),
                                        static_cast<int>(file_->size()), nullptr, nullptr),
                 stb_vorbis_close) {}

  bool playable() const {
    return decoder_ && is_playable_rate(stb_vorbis_get_info(decoder_.get()).sample_rate);
  }

  SoundClip read(std::size_t frames) override {
    SoundClip clip{static_cast<int>(stb_vorbis_get_info(decoder_.get()).sample_rate), 2, {}};
    clip.samples.resize(2 * frames);
    const int got = stb_vorbis_get_samples_short_interleaved(decoder_.get(), 2, clip.samples.data(),
                                                             static_cast<int>(2 * frames));
    clip.samples.resize(2 * static_cast<std::size_t>(got));
    return clip;
  }

  void rewind() override { stb_vorbis_seek_start(decoder_.get()); }

 private:
  std::shared_ptr<const std::string> file_;
  std::unique_ptr<stb_vorbis, void (*)(stb_vorbis*)> decoder_;
};

}  // namespace

OpenedSound SoundStream::open(std::shared_ptr<const std::string> bytes, const std::string& file) {
  const std::string_view head = *bytes;
  if (head.size() >= 12 && head.starts_with("RIFF") && head.substr(8, 4) == "WAVE") {
    return open_wav(std::move(bytes), file);
  }
  if (!head.starts_with("OggS")) return failure("bad-sound", file, "this is not a WAV or OGG file");

  auto stream = std::make_unique<OggStream>(std::move(bytes));
  if (!stream->playable()) {
    return failure("bad-sound", file, "the OGG file is damaged, or is not Vorbis");
  }
  return stream;
}

Result<SoundClip> decode_sound(std::shared_ptr<const std::string> bytes, const std::string& file) {
  const OpenedSound stream = SoundStream::open(std::move(bytes), file);
  if (!stream) return tl::unexpected(stream.error());

  SoundClip clip = (*stream)->read(0);
  while (clip.frames() < longest_effect_seconds * static_cast<std::size_t>(clip.rate)) {
    const SoundClip piece = (*stream)->read(8192);
    if (piece.samples.empty()) break;
    clip.samples.insert(clip.samples.end(), piece.samples.begin(), piece.samples.end());
  }
  return clip;
}

}  // namespace kasuri
