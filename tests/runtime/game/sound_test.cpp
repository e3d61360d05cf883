#include <algorithm>
#include <cmath>

#include "runtime/game/cues.hpp"
#include "runtime/media/sound_file.hpp"
#include "shared/format/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/packages.hpp"

namespace kasuri {
namespace {

using Samples = std::vector<std::int16_t>;

std::string low_bytes_first(std::size_t value, int count) {
  std::string bytes;
  for (; count > 0; --count, value >>= 8U) {
    bytes += static_cast<char>(value & 0xffU);
  }
  return bytes;
}

/// In mono, with a chunk of odd length before the data.
std::shared_ptr<const std::string> wav_file(std::size_t encoding, std::size_t bits,
                                            std::size_t rate, const std::string& data) {
  const std::string format = low_bytes_first(encoding, 2) + low_bytes_first(1, 2) +
                             low_bytes_first(rate, 4) + low_bytes_first(rate * bits / 8, 4) +
                             low_bytes_first(bits / 8, 2) + low_bytes_first(bits, 2);
  const std::string body = "WAVEfmt " + low_bytes_first(16, 4) + format + "LIST" +
                           low_bytes_first(3, 4) + "abc." + "data" +
                           low_bytes_first(data.size(), 4) + data;
  return std::make_shared<const std::string>("RIFF" + low_bytes_first(body.size(), 4) + body);
}

Samples mixed(Mixer& mixer, std::size_t frames) {
  Samples out(2 * frames);
  mixer.mix(out);
  return out;
}

std::shared_ptr<const SoundClip> level_clip(std::int16_t level, int rate = sound_rate) {
  return std::make_shared<const SoundClip>(SoundClip{rate, 1, Samples(101, level)});
}

TEST_CASE("WAV files of each depth give the same half-loud sample") {
  const auto sample = [](std::size_t encoding, std::size_t bits, std::size_t value) {
    const std::string data = low_bytes_first(value, static_cast<int>(bits / 8));
    return decode_sound(wav_file(encoding, bits, 8000, data), "a.wav").value().samples.at(0);
  };

  CHECK(sample(1, 8, 0x40) == -16384);
  CHECK(sample(1, 16, 0xc000) == -16384);
  CHECK(sample(1, 24, 0xc00000) == -16384);
  CHECK(sample(1, 32, 0xc0000000) == -16384);
  CHECK(std::abs(sample(3, 32, 0xbf000000) + 16384) <= 1);
}

TEST_CASE("a WAV file that is cut off anywhere plays what there is, or is refused") {
  const std::string whole = *wav_file(1, 16, 8000, std::string(20, 'a'));
  const std::size_t header = whole.size() - 20;
  for (std::size_t size = 0; size <= whole.size(); ++size) {
    const auto clip = decode_sound(std::make_shared<const std::string>(whole, 0, size), "a.wav");
    REQUIRE(clip.has_value() == (size >= header + 2));
    if (clip) CHECK(clip->frames() == (size - header) / 2);
  }
}

TEST_CASE("sounds add up, under the volume and the pan") {
  Mixer mixer;
  mixer.volume = 0.5;
  mixer.play(level_clip(4000));
  mixer.play(level_clip(2000), 1, -1);

  CHECK(mixed(mixer, 1) == Samples{3000, 2000});
  mixer.muted = true;
  CHECK(mixed(mixer, 1) == Samples{0, 0});
}

TEST_CASE("a sound lasts as long as its own rate says") {
  Mixer mixer;
  mixer.play(level_clip(4000, sound_rate / 2));
  const Samples out = mixed(mixer, 300);

  CHECK(std::count(out.begin(), out.end(), 0) == 200);
  CHECK(mixer.sounds_playing() == 0);
}

TEST_CASE("a din neither wraps around nor grows without end") {
  Mixer mixer;
  for (int i = 0; i < 1000; ++i) {
    mixer.play(level_clip(30000));
  }

  CHECK(mixer.sounds_playing() < 50);
  CHECK(mixed(mixer, 1)[0] > 30000);
}

TEST_CASE("music repeats with no gap, and goes on when it is asked for again") {
  std::string ramp;
  for (std::size_t i = 0; i < 5000; ++i) {
    ramp += low_bytes_first(i, 2);
  }
  Mixer mixer;
  mixer.volume = mixer.music_volume = 1;
  mixer.play_music(wav_file(1, 16, sound_rate, ramp));
  mixed(mixer, 100);
  mixer.play_music(wav_file(1, 16, sound_rate, ramp));

  const Samples out = mixed(mixer, 12000);
  int worst = 0;
  for (std::size_t i = 0; i < 12000; ++i) {
    worst = std::max(worst, std::abs(out[2 * i] - static_cast<int>((i + 100) % 5000)));
  }
  CHECK(worst == 0);
}

TEST_CASE("OGG music is heard", "[.published]") {
  const auto files = testing::package_files("rrootage-data", "stg_a.ogg");
  if (files.empty()) return;

  Mixer mixer;
  mixer.play_music(std::make_shared<const std::string>(read_file(files.front()).value()));

  const Samples out = mixed(mixer, std::size_t{2} * sound_rate);
  CHECK(*std::max_element(out.begin(), out.end()) > 500);
}

TEST_CASE("every built-in sound is audible, and starts and ends with no click") {
  for (std::size_t cue = 0; cue < cue_count; ++cue) {
    const Samples& samples = cue_clip(static_cast<Cue>(cue))->samples;
    CHECK(*std::max_element(samples.begin(), samples.end()) > 2000);
    CHECK(std::abs(samples.front()) < 50);
    CHECK(std::abs(samples.back()) < 50);
  }
}

}  // namespace
}  // namespace kasuri
