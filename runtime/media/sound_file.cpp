#include "runtime/media/sound_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/media/sound_damage.hpp"
#include "shared/format/contents.hpp"

// miniaudio is compiled here, as static functions, so that no time is spent on those that are
// unused. It reads Vorbis through stb_vorbis, whose body comes last, since it leaves short macros
// behind.
#define STB_VORBIS_HEADER_ONLY
#include <stb/stb_vorbis.h>

// Its reader of WAV takes more channels than the rest of it, which then frees memory twice.
#define MA_DR_WAV_MAX_CHANNELS MA_MAX_CHANNELS

#define MA_API static
#define MINIAUDIO_IMPLEMENTATION
#include <pinned/miniaudio/miniaudio.h>

namespace kasuri {
namespace {

/// Left to try each of its decoders, miniaudio can find a moment of MP3 in any damaged file.
ma_encoding_format decoder_for(const Contents& contents) {
  if (contents.extension == ".ogg") return ma_encoding_format_vorbis;
  if (contents.extension == ".flac") return ma_encoding_format_flac;
  const bool is_wav = contents.extension == ".wav" || contents.extension == ".aiff";
  return is_wav ? ma_encoding_format_wav : ma_encoding_format_mp3;
}

/// Whether a WAV file holds other than PCM, floating point, ADPCM, A-law or mu-law.
bool has_rare_codec(std::string_view wav) {
  const std::size_t chunk = wav.find("fmt ");
  if (chunk == std::string_view::npos || chunk + 10 > wav.size()) return false;

  const std::string_view codec = wav.substr(chunk + 8, 2);
  const bool is_usual = codec[1] == 0 && codec.find_first_of("\x01\x02\x03\x06\x07\x11") == 0;
  return !is_usual && codec != "\xfe\xff";
}

std::string why_silent(std::string_view bytes) {
  const Contents contents = contents_of(bytes);
  if (contents.use != FileKind::sound) return not_a_file_of(FileKind::sound, bytes);

  const bool is_rare = contents.extension == ".wav" && has_rare_codec(bytes);
  return fmt::format("the file is {} that {}", contents.name,
                     is_rare ? "is compressed with a codec that cannot be read; save it as PCM"
                             : "is cut off or damaged, or holds no sound");
}

/// The decoder stops at a block of Microsoft's ADPCM that names no predictor. But when it is asked
/// for more, it reads outside its table of them.
bool has_bad_adpcm_block(std::string_view file) {
  ma_dr_wav wav{};
  if (ma_dr_wav_init_memory(&wav, file.data(), file.size(), nullptr) == 0) return false;

  constexpr std::size_t frames = 1024;
  std::vector<ma_int16> samples(frames * wav.channels);
  bool goes_on = wav.translatedFormatTag == MA_DR_WAVE_FORMAT_ADPCM;
  while (goes_on) {
    goes_on = ma_dr_wav_read_pcm_frames_s16(&wav, frames, samples.data()) == frames;
  }

  constexpr int predictors = 7;
  const bool is_bad = std::max(wav.msadpcm.predictor[0], wav.msadpcm.predictor[1]) >= predictors;
  ma_dr_wav_uninit(&wav);
  return is_bad;
}

bool is_unsafe_to_decode(std::string_view bytes) {
  const std::string_view sound = without_id3_tags(bytes);
  if (sound.starts_with("OggS")) return !has_sound_ogg_headers(sound);
  return contents_of(sound).extension == ".wav" && has_bad_adpcm_block(sound);
}

}  // namespace

struct SoundStream::Decoder {
  explicit Decoder(std::shared_ptr<const std::string> bytes)
      : file(std::move(bytes)), sound(without_id3_tags(*file)), contents(contents_of(sound)) {
    ma_decoder_config config = ma_decoder_config_init(ma_format_s16, 2, 0);
    config.encodingFormat = decoder_for(contents);

    // An MP3 file need not start with its first frame, so one of no known kind may be that.
    is_open = (contents.use == FileKind::sound || contents.name.empty()) &&
              ma_decoder_init_memory(sound.data(), sound.size(), &config, &state) == MA_SUCCESS;
  }

  ~Decoder() {
    if (is_open) ma_decoder_uninit(&state);
  }

  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  std::shared_ptr<const std::string> file;
  std::string_view sound;
  Contents contents;
  ma_decoder state{};
  bool is_open = false;
};

SoundStream::SoundStream(std::unique_ptr<Decoder> decoder) : decoder_(std::move(decoder)) {}
SoundStream::~SoundStream() = default;

Result<std::unique_ptr<SoundStream>> SoundStream::open(std::shared_ptr<const std::string> bytes,
                                                       const std::string& file) {
  if (is_unsafe_to_decode(*bytes)) return failure("bad-sound", file, why_silent(*bytes));

  std::unique_ptr<SoundStream> stream(new SoundStream(std::make_unique<Decoder>(std::move(bytes))));
  const Decoder& decoder = *stream->decoder_;
  if (!decoder.is_open || stream->read(1).samples.empty()) {
    return failure("bad-sound", file, why_silent(*decoder.file));
  }

  if (const ma_uint32 rate = decoder.state.outputSampleRate; rate < 1000 || rate > 384'000) {
    return failure("bad-sound", file,
                   fmt::format("the sound's rate is {} Hz, and must be from 1000 to 384000", rate));
  }
  stream->rewind();
  return stream;
}

SoundClip SoundStream::read(std::size_t frames) {
  SoundClip clip{static_cast<int>(decoder_->state.outputSampleRate), 2, {}};
  clip.samples.resize(2 * frames);
  ma_uint64 count = 0;
  ma_decoder_read_pcm_frames(&decoder_->state, clip.samples.data(), frames, &count);
  clip.samples.resize(2 * static_cast<std::size_t>(count));
  frames_read_ += count;
  return clip;
}

void SoundStream::rewind() {
  // Seeking can fail in a file that plays well from its start.
  decoder_ = std::make_unique<Decoder>(decoder_->file);
  frames_read_ = 0;
}

std::string SoundStream::shortfall() {
  // Only these state their length. It counts the padding of a last block, so it can be a bit high.
  const ma_encoding_format format = decoder_for(decoder_->contents);
  ma_uint64 stated = 0;
  if (format == ma_encoding_format_wav || format == ma_encoding_format_flac) {
    ma_decoder_get_length_in_pcm_frames(&decoder_->state, &stated);
  }
  const bool lacks_end = decoder_->sound.starts_with("OggS") && !has_last_ogg_page(decoder_->sound);
  if (frames_read_ >= stated - stated / 50 && !lacks_end) return {};

  return fmt::format("the file is {} that is cut off or damaged, and plays for only {:.2f} s",
                     decoder_->contents.name,
                     static_cast<double>(frames_read_) / decoder_->state.outputSampleRate);
}

Result<SoundClip> decode_sound(std::shared_ptr<const std::string> bytes, const std::string& file) {
  const auto stream = SoundStream::open(std::move(bytes), file);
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

#undef STB_VORBIS_HEADER_ONLY
#include <stb/stb_vorbis.h>
