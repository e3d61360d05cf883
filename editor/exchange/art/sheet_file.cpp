#include "editor/exchange/art/sheet_file.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>

#include "shared/format/files.hpp"
#include "shared/format/json.hpp"
#include "shared/geometry/hash.hpp"
#include "shared/level/limits.hpp"

namespace kasuri::sprites {
namespace {

/// The kind of a chunk of UTF-8 text, its keyword, and its fields for packing and language.
constexpr std::string_view record_head{"iTXtKasuri\0\0\0\0\0", 15};
constexpr std::size_t digest_digits = 8;

std::string big_endian(std::size_t number) {
  return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U),
          static_cast<char>(number >> 8U), static_cast<char>(number)};
}

Value options_value(const ArtOptions& options) {
  Value value = Value::record();
  if (const auto& grid = options.grid) {
    value =
        value.with("grid", Value::list({grid->width, grid->height, grid->margin, grid->spacing}));
  }
  if (options.cells) value = value.with("whole", true);
  if (options.tag_rows) value = value.with("tag_rows", true);
  if (options.numbered) {
    value = value.with("files", Value::list({options.files.begin(), options.files.end()}));
  }
  return options.milliseconds ? value.with("ms", *options.milliseconds) : value;
}

ArtOptions options_in(const Value& value) {
  const auto length = [&](std::size_t i) {
    return static_cast<int>(
        std::clamp<double>(value["grid"].item(i).number(), 0, limits::image_side));
  };

  ArtOptions options{.tag_rows = value["tag_rows"].flag(), .numbered = value.has("files")};
  if (value.has("grid")) options.grid = SheetGrid{length(0), length(1), length(2), length(3)};
  if (value["whole"].flag()) options.cells = std::array{1, 1};
  if (value.has("ms")) options.milliseconds = std::clamp(value["ms"].number(), 1.0, 3'600'000.0);
  for (const Value& file : value["files"].items()) {
    options.files.push_back(file.text());
  }
  return options;
}

}  // namespace

std::string digest_of(const Image& sheet, const SheetRecord& record) {
  const std::string text = json_line(Value::list({record.art, options_value(record.options)}));

  // It starts with a letter, so that a sheet is never taken for one of a run of numbered frames.
  return fmt::format("{:08x}", mix(hash_of(sheet), hash_text(text)) >> 32U | 0xc0000000U);
}

std::string sheet_file_name(const std::string& name, const std::string& digest) {
  return fmt::format("{}-{}.png", name, digest);
}

bool is_sheet_file_name(const std::string& path) {
  const std::string stem = stem_of(path);
  const std::size_t dash = stem.find_last_not_of("0123456789abcdef");
  return dash != std::string::npos && stem[dash] == '-' &&
         stem.size() - dash - 1 == digest_digits && stem[dash + 1] >= 'a';
}

std::string encode_sheet(const Image& sheet, const SheetRecord& record) {
  constexpr std::size_t after_header = 33;

  const std::string chunk = std::string(record_head) +
                            json_line(Value::record({{"digest", record.digest},
                                                     {"options", options_value(record.options)},
                                                     {"art", record.art}}));
  const uLong check = crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size());
  return encode_png(sheet).insert(after_header,
                                  big_endian(chunk.size() - 4) + chunk + big_endian(check));
}

std::optional<SheetRecord> record_in_sheet(std::string_view png) {
  // Programs that shrink PNGs may move the chunk, so it is looked for anywhere.
  const std::size_t at = png.find(record_head);
  if (at == std::string_view::npos || at < 4) return std::nullopt;

  std::size_t size = 0;
  for (const char byte : png.substr(at - 4, 4)) {
    size = size * 256 + static_cast<unsigned char>(byte);
  }
  if (size + 4 < record_head.size() || size > limits::art_json_bytes * 2) return std::nullopt;

  const auto json =
      parse_json(std::string(png.substr(at, size + 4).substr(record_head.size())), "");
  if (!json || !json->value["art"]["clips"].is_record()) return std::nullopt;
  return SheetRecord{json->value["art"], options_in(json->value["options"]),
                     json->value["digest"].text()};
}

}  // namespace kasuri::sprites
