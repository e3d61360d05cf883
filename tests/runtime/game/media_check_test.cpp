#include "runtime/media/media_check.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/media/image.hpp"
#include "runtime/media/sound_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace kasuri {
namespace {

using testing::media_file;

Assets one_asset(FileKind kind, const std::string& bytes) {
  return {{"a", {kind, std::make_shared<const std::string>(bytes)}}};
}

std::string media_trouble(FileKind kind, const std::string& bytes) {
  Assets assets = one_asset(kind, bytes);
  MediaTroubles known;
  MediaCheck(assets, known).finish();
  return assets["a"].trouble;
}

bool is_named(FileKind kind, const std::string& bytes, const std::string& cause) {
  const std::string trouble = media_trouble(kind, bytes);
  UNSCOPED_INFO(trouble);
  return trouble.find(cause) != std::string::npos;
}

bool is_red(Color color) {
  return color.r > 200 && color.b < 50;
}

/// The tag holds what looks like frames of MP3, as a cover picture may.
std::string behind_id3_tag(const std::string& sound) {
  return std::string("ID3\3\0\0\0\0\4\0", 10) + media_file("tone.mp3").substr(300, 512) + sound;
}

/// With an EXIF segment that has one other entry before the orientation.
std::string jpeg_oriented(const std::string& jpeg, char way, bool big_endian) {
  std::string segment(
      "\xff\xe1\0\x2e"
      "Exif\0\0",
      10);
  segment += big_endian ? "MM" : "II";
  const auto put = [&](int number, std::size_t size) {
    std::string bytes{static_cast<char>(number & 0xff), static_cast<char>(number >> 8), 0, 0};
    bytes.resize(size);
    if (big_endian) std::reverse(bytes.begin(), bytes.end());
    segment += bytes;
  };
  put(42, 2);
  put(8, 4);
  put(2, 2);
  for (const int tag : {0x100, 0x112}) {
    put(tag, 2);
    put(3, 2);
    put(1, 4);
    put(tag == 0x112 ? way : 3, 2);
    put(0, 2);
  }
  put(0, 4);
  return jpeg.substr(0, 2) + segment + jpeg.substr(2);
}

TEST_CASE("each usual kind of picture shows what it holds") {
  const std::string name = GENERATE("plain.jpg", "cmyk.jpg", "progressive.jpg", "deep.png",
                                    "interlaced.png", "plain.bmp", "plain.gif");
  INFO(name);
  const Image image = decode_image(media_file(name), name).value();

  CHECK(is_red(image.at(8, 2)));
  CHECK(image.at(8, 13).b > 200);
  CHECK(media_trouble(FileKind::image, media_file(name)).empty());
  CHECK(is_named(FileKind::image, media_file(name).substr(0, media_file(name).size() - 17),
                 "is cut off"));
}

TEST_CASE("a picture that cannot be shown is named for what it is") {
  const auto [name, cause] = GENERATE(table<std::string, std::string>({
      {"cut.png", "a PNG image that is cut off"},
      {"rle.bmp", "a BMP image that is compressed with RLE"},
      {"arithmetic.jpg", "arithmetic coding"},
      {"webp.png", "a WebP image; a picture must be PNG, JPEG, BMP or GIF"},
      {"avif.png", "an AVIF image"},
      {"tone.mp3", "an MP3 sound"},
  }));
  CHECK(is_named(FileKind::image, media_file(name), cause));
}

TEST_CASE("a picture that is damaged or too large is not called cut off") {
  std::string png = media_file("deep.png");
  CHECK(is_named(FileKind::image, std::string(png).replace(png.find("IDAT") + 4, 2, "??"),
                 "a PNG image that is damaged"));
  CHECK(is_named(FileKind::image, std::string(png).replace(png.find("IDAT") - 4, 1, "\x7f"),
                 "a PNG image that is damaged"));
  CHECK(is_named(FileKind::image, png.replace(18, 1, "@"), "16400 x 16 pixels"));

  std::string jpeg = media_file("plain.jpg");
  jpeg.replace(jpeg.find("\xff\xc4") + 5, 16, 16, '\x7f');
  CHECK(is_named(FileKind::image, jpeg, "a JPEG image that is damaged"));
}

TEST_CASE("a JPEG that lacks tables is not decoded with whatever was in memory") {
  std::string jpeg = media_file("plain.jpg");
  jpeg.replace(jpeg.rfind("\xff\xc4") + 1, 1, "\xfe");
  REQUIRE(decode_image(media_file("plain.jpg"), "whole.jpg"));
  CHECK_FALSE(decode_image(jpeg, "a.jpg"));

  for (std::size_t at = 0; (at = jpeg.find("\xff\xc4")) != std::string::npos;) {
    jpeg[at + 1] = '\xfe';
  }
  CHECK(is_named(FileKind::image, jpeg, "lacks its Huffman tables"));
}

TEST_CASE("what stands in for a file is named") {
  const FileKind kind = GENERATE(FileKind::image, FileKind::sound);
  CHECK(is_named(kind, "", "the file is empty"));
  CHECK(is_named(kind, "version https://git-lfs.github.com/spec/v1\noid sha256:4d", "lfs pull"));
  CHECK(is_named(kind, "<!DOCTYPE html><title>404</title>", "a web page"));
  CHECK(is_named(kind, "8BPS", "a Photoshop document"));
  CHECK(is_named(kind, "plain text", "the file is not "));
}

TEST_CASE("a JPEG is turned as its EXIF says, and measured so") {
  // The picture is 16 by 8 pixels, and red in its top left quarter alone. EXIF names the sides
  // where its first row and its first column belong.
  const auto [way, swaps, left, top] = GENERATE(table<char, bool, bool, bool>({
      {1, false, true, true},
      {2, false, false, true},
      {3, false, false, false},
      {4, false, true, false},
      {5, true, true, true},
      {6, true, false, true},
      {7, true, false, false},
      {8, true, true, false},
      {9, false, true, true},
  }));
  const std::string jpeg = jpeg_oriented(media_file("corner.jpg"), way, GENERATE(false, true));
  const Image image = decode_image(jpeg, "a.jpg").value();

  CHECK(measure_image(jpeg, "a.jpg").value() == (swaps ? Vec2{8, 16} : Vec2{16, 8}));
  REQUIRE(image.width == (swaps ? 8 : 16));
  CHECK(is_red(image.at(left ? 0 : image.width - 1, top ? 0 : image.height - 1)));
}

TEST_CASE("each usual kind of sound plays its tone, with or without an ID3 tag") {
  const std::string name = GENERATE("ima.wav", "ms.wav", "mulaw.wav", "extensible.wav", "tone.flac",
                                    "tone.mp3", "vorbis.ogg");
  const std::string bytes =
      GENERATE(false, true) ? behind_id3_tag(media_file(name)) : media_file(name);
  INFO(name);
  const SoundClip clip = decode_sound(std::make_shared<const std::string>(bytes), name).value();

  // Each wave rises once from well below the middle to well above it.
  int waves = 0;
  bool is_low = false;
  for (const std::int16_t sample : clip.samples) {
    waves += is_low && sample > 8000 ? 1 : 0;
    if (std::abs(sample) > 8000) is_low = sample < 0;
  }
  CHECK(std::abs(waves - 110) <= 2);
  CHECK(clip.rate == (name == "extensible.wav" ? 2000 : 8000));
  CHECK(media_trouble(FileKind::sound, bytes).empty());
}

TEST_CASE("music of each kind is the same when it starts again") {
  const std::string name = GENERATE("ms.wav", "tone.flac", "tone.mp3", "vorbis.ogg");
  const auto stream =
      SoundStream::open(std::make_shared<const std::string>(media_file(name)), name).value();
  const SoundClip first = stream->read(10'000);
  stream->rewind();
  CHECK(stream->read(10'000).samples == first.samples);
}

TEST_CASE("a sound that cannot be played is named for what it is") {
  const auto [name, cause] = GENERATE(table<std::string, std::string>({
      {"opus.ogg", "an Ogg file of Opus"},
      {"aac.mp3", "an AAC sound; a sound must be WAV, Ogg Vorbis, MP3 or FLAC"},
      {"m4a.mp3", "an M4A sound"},
      {"gsm.wav", "compressed with a codec that cannot be read"},
      {"plain.gif", "a GIF image"},
  }));
  CHECK(is_named(FileKind::sound, media_file(name), cause));
  CHECK(is_named(FileKind::sound, behind_id3_tag(media_file(name)), cause));
}

TEST_CASE("a sound that is cut off is named, even if some of it plays") {
  const std::string whole = media_file(GENERATE("mulaw.wav", "tone.flac", "vorbis.ogg"));
  for (const std::size_t size : {std::size_t{40}, whole.size() / 2, whole.size() - 150}) {
    CHECK(is_named(FileKind::sound, whole.substr(0, size), "cut off"));
  }
}

TEST_CASE("a sound that is damaged where its decoder would not survive it is refused") {
  std::string ogg = media_file("vorbis.ogg");
  CHECK(is_named(FileKind::sound, ogg.replace(ogg.find("\3vorbis") + 7, 4, "\xff\xff\xff\x7f"),
                 "damaged"));

  std::string wav = media_file("ms.wav");
  CHECK(is_named(FileKind::sound, wav.replace(wav.find("data") + 8, 1, "E"), "damaged"));

  // The decoder goes on past a chunk that is too short for one block.
  wav = media_file("ms.wav");
  wav.replace(wav.find("data") + 4, 4, std::string("\3\0\0\0", 4)).append(4096, 'E');
  CHECK(is_named(FileKind::sound, wav, "damaged"));

  std::string crowded = media_file("ms.wav");
  crowded.replace(crowded.find("fmt ") + 8, 4, std::string("\1\0\xff\0", 4));
  CHECK(is_named(FileKind::sound, crowded, "damaged"));
}

TEST_CASE("a PNG may have an empty chunk of pixels") {
  const std::string png = media_file("deep.png");
  const std::string empty("\0\0\0\0IDAT\x35\xaf\x06\x1e", 12);
  const auto read = decode_image(std::string(png).insert(png.find("IDAT") - 4, empty), "a.png");
  CHECK(read.value().pixels == decode_image(png, "a.png").value().pixels);
}

TEST_CASE("a file is decoded once, at whatever address it comes again") {
  MediaTroubles known;
  Assets first = one_asset(FileKind::image, media_file("cut.png"));
  CHECK_FALSE(MediaCheck(first, known).step());

  Assets again = one_asset(FileKind::image, media_file("cut.png"));
  CHECK(MediaCheck(again, known).step());
  CHECK_FALSE(again["a"].trouble.empty());
}

}  // namespace
}  // namespace kasuri
