#include "shared/format/contents.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace kasuri {
namespace {

struct Signature {
  std::string_view start;  ///< Each `?` stands for any byte.
  Contents contents;
};

constexpr Contents as_image(std::string_view name, std::string_view extension) {
  return {name, FileKind::image, extension};
}

constexpr Contents as_sound(std::string_view name, std::string_view extension) {
  return {name, FileKind::sound, extension};
}

constexpr Contents mp3_contents = as_sound("an MP3 sound", ".mp3");
constexpr std::string_view lfs_start = "version https://git-lfs.";

/// The first that fits counts.
constexpr Signature signatures[] = {
    {"\x89PNG", as_image("a PNG image", ".png")},
    {"\xff\xd8\xff", as_image("a JPEG image", ".jpg")},
    {"BM", as_image("a BMP image", ".bmp")},
    {"GIF8", as_image("a GIF image", ".gif")},

    {"RIFF????WAVE", as_sound("a WAV sound", ".wav")},
    {"RF64????WAVE", as_sound("a WAV sound", ".wav")},
    {"FORM????AIF", as_sound("an AIFF sound", ".aiff")},
    {"fLaC", as_sound("a FLAC sound", ".flac")},
    {"OggS????????????????????????\177FLAC", as_sound("a FLAC sound", ".flac")},
    {"OggS????????????????????????OpusHead", {"an Ogg file of Opus, and not of Vorbis"}},
    {"OggS????????????????????????Speex", {"an Ogg file of Speex, and not of Vorbis"}},
    {"OggS????????????????????????\x80theora", {"an Ogg video"}},
    {"OggS", as_sound("an Ogg Vorbis sound", ".ogg")},
    {"\xff\xfb", mp3_contents},
    {"\xff\xfa", mp3_contents},
    {"\xff\xf3", mp3_contents},
    {"\xff\xf2", mp3_contents},
    {"\xff\xe3", mp3_contents},

    {"RIFF????WEBP", {"a WebP image"}},
    {"????ftypavi", {"an AVIF image"}},
    {"????ftyphei", {"a HEIC image"}},
    {"????ftypmif1", {"a HEIC image"}},
    {"8BPS", {"a Photoshop document"}},
    {"gimp xcf", {"a GIMP document"}},
    {"II*", {"a TIFF image"}},
    {"MM?*", {"a TIFF image"}},
    {"\xff\x0a", {"a JPEG XL image"}},
    {"????JXL ", {"a JPEG XL image"}},
    {"????jP  ", {"a JPEG 2000 image"}},
    {"qoif", {"a QOI image"}},
    {"DDS ", {"a DDS texture"}},
    {"%PDF", {"a PDF document"}},

    {"\xff\xf1", {"an AAC sound"}},
    {"\xff\xf9", {"an AAC sound"}},
    {"????ftypM4A", {"an M4A sound (AAC or Apple Lossless)"}},
    {"????ftyp", {"an MP4 video or sound"}},
    {"\x1a\x45\xdf\xa3", {"a WebM or Matroska video or sound"}},
    {"RIFF????AVI ", {"an AVI video"}},
    {"\x30\x26\xb2\x75", {"a Windows Media file"}},
    {"caff", {"a Core Audio file"}},
    {"MThd", {"a MIDI score"}},
    {"Extended Module:", {"a tracker module"}},
    {"IMPM", {"a tracker module"}},

    {lfs_start, {"a Git LFS pointer; fetch the file itself with `git lfs pull`"}},
    {"PK\x03\x04", {"a zip archive"}},
    {"\x1f\x8b", {"a gzip archive"}},
    {"\177ELF", {"a program"}},
    {"MZ", {"a program"}},
};

/// A text format can only be told from XML by looking further in.
std::string_view markup_kind(std::string_view bytes) {
  const std::string_view head = bytes.substr(0, 1024);
  const auto has = [head](std::string_view tag) { return head.find(tag) != std::string::npos; };
  if (has("<html") || has("<!DOCTYPE html") || has("<!doctype html")) return "a web page";
  return has("<svg") ? "an SVG drawing" : "";
}

}  // namespace

Contents contents_of(std::string_view bytes) {
  const std::string_view head = without_id3_tags(bytes);
  const auto fits = [](char wanted, char byte) { return wanted == '?' || wanted == byte; };
  for (const auto& [start, contents] : signatures) {
    if (head.size() >= start.size() && std::equal(start.begin(), start.end(), head.begin(), fits)) {
      return contents;
    }
  }
  return head.size() < bytes.size() ? mp3_contents : Contents();
}

std::string_view without_id3_tags(std::string_view bytes) {
  constexpr std::size_t header = 10;
  while (bytes.size() >= header && bytes.starts_with("ID3")) {
    std::size_t size = 0;
    for (const char byte : bytes.substr(6, 4)) {
      size = size * 128 + (static_cast<unsigned char>(byte) & 0x7fU);
    }
    const bool has_footer = (bytes[5] & 0x10) != 0;
    bytes.remove_prefix(std::min(bytes.size(), header + size + (has_footer ? header : 0)));
  }
  return bytes;
}

std::string not_a_file_of(FileKind kind, std::string_view bytes) {
  if (bytes.empty()) return "the file is empty";

  const Contents contents = contents_of(bytes);
  if (bytes.starts_with(lfs_start)) return fmt::format("the file is {}", contents.name);

  const bool image = kind == FileKind::image;
  const char* formats = image ? "PNG, JPEG, BMP or GIF" : "WAV, Ogg Vorbis, MP3 or FLAC";
  const std::string_view name = contents.name.empty() ? markup_kind(bytes) : contents.name;
  if (name.empty()) return fmt::format("the file is not {}", formats);
  return fmt::format("the file is {}; {} must be {}", name, image ? "a picture" : "a sound",
                     formats);
}

std::optional<Vec2> png_size(std::string_view bytes) {
  if (bytes.size() < 24 || !bytes.starts_with("\x89PNG") || bytes.substr(12, 4) != "IHDR") {
    return std::nullopt;
  }

  const auto side = [&](std::size_t at) {
    double number = 0;
    for (const char byte : bytes.substr(at, 4)) {
      number = number * 256 + static_cast<unsigned char>(byte);
    }
    return number;
  };
  return Vec2{side(16), side(20)};
}

}  // namespace kasuri
