#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "editor/exchange/art/byte_reader.hpp"
#include "editor/exchange/art/clips.hpp"
#include "editor/exchange/art/merging.hpp"
#include "editor/exchange/art/sheet_file.hpp"
#include "editor/exchange/aseprite/read.hpp"
#include "editor/exchange/gif/read.hpp"
#include "editor/exchange/json_sheet/read.hpp"
#include "fuzz.hpp"
#include "shared/check/validate.hpp"
#include "shared/format/json.hpp"
#include "shared/level/limits.hpp"

namespace kasuri::fuzz {
namespace {

using namespace sprites;

/// Art can rightly be large, which takes long and shows nothing more.
bool is_slow_canvas(std::int64_t width, std::int64_t height, std::int64_t frames) {
  const std::int64_t pixels = width * height * frames;
  return pixels > 20'000 && pixels <= limits::art_pixels;
}

Image patterned_sheet() {
  Image sheet = Image::filled(16, 8, no_color);
  for (std::size_t i = 0; i < sheet.pixels.size(); i += 3) {
    sheet.pixels[i] = {static_cast<std::uint8_t>(i), 0, 0, 255};
  }
  return sheet;
}

Value type_showing(const Value& art) {
  std::vector<Member> clips;
  for (const Member& clip : art["clips"].members()) {
    clips.push_back({clip.key, without_file_lengths(clip.value)});
  }
  return art.without("region")
      .with("category", "enemy")
      .with("clips", Value::record(std::move(clips)))
      .with("sprite", Value::record({{"image", "sheet.png"}, {"region", art["region"]}}));
}

bool is_valid_type(const Value& type) {
  const Value root = Value::record({{"format", 2},
                                    {"rules", 2},
                                    {"field", Value::record({{"size", Vec2{99, 99}}})},
                                    {"types", Value::record({{"art", type}})}});
  return !has_errors(validate({root, {}}));
}

void make_type_of(Result<Animation> animation) {
  if (!animation) return require(!animation.error().message.empty(), "an error has a message");

  for (const Animation::Frame& frame : animation->frames) {
    require(frame.picture.width == animation->width && frame.picture.height == animation->height,
            "a frame fills the canvas");
  }
  if (is_slow_canvas(animation->width, animation->height, std::ssize(animation->frames))) return;

  const Result<PackedSheet> sheet = pack_sheet(*animation, "fuzz");
  const Result<Value> art = sheet.and_then(
      [&](auto& packed) { return describe_art(*animation, packed.regions, "fuzz"); });
  if (!art) return;

  const Value type = type_showing(*art);
  require(is_valid_type(type), "imported art is a valid type");

  const auto record = record_in_sheet(encode_sheet(Image::filled(1, 1, {}), {*art}));
  require(record && record->art == *art, "a sheet gives back its record");

  ImportNotes notes;
  const Edition edition{*art, sheet->picture};
  std::map<std::string, std::string> renames;
  require(with_fresh_art(type, edition, edition, notes, renames)["clips"] == type["clips"],
          "the same art changes no clip");
}

}  // namespace

void aseprite(const std::string& bytes) {
  ByteReader header(bytes);
  header.skip(6);
  if (!is_slow_canvas(header.u16(), header.u16(), header.u16()))
    make_type_of(read_aseprite(bytes, "fuzz"));
}

void gif(const std::string& bytes) {
  ByteReader header(bytes);
  header.skip(6);
  if (!is_slow_canvas(header.u16(), header.u16(), 1)) make_type_of(read_gif(bytes, "fuzz"));
}

/// Whatever picture a sheet names is this one, so that no input decides which files are read.
void json_sheet(const std::string& bytes) {
  static const std::string png = encode_png(patterned_sheet());

  const Result<JsonFile> json = parse_json(bytes, "fuzz.json");
  if (!json || !is_json_sheet(json->value)) return;
  make_type_of(read_json_sheet(*json, [](const std::string&) { return Result<std::string>(png); }));
}

/// The first byte is the sheet's width, and each other one a pixel.
void plain_sheet(const std::string& bytes) {
  const int width = std::max<int>(ByteReader(bytes).u8(), 1);
  Image sheet = Image::filled(width, static_cast<int>(bytes.size()) / width + 1, no_color);
  for (std::size_t i = 1; i < bytes.size(); ++i) {
    const auto level = static_cast<std::uint8_t>(bytes[i]);
    sheet.pixels[i - 1] = {level, level, 0, static_cast<std::uint8_t>(level == '.' ? 0 : 255)};
  }

  const Result<Animation> animation = cut_sheet(sheet, propose_grid(sheet), true, "fuzz");
  require(animation.has_value() || sheet.height > limits::image_side,
          "a grid that is proposed fits");
}

/// A `type` and the `record` in its sheet, both of which anyone may have edited.
void art_update(const std::string& bytes) {
  static const Edition fresh = [] {
    Animation animation = cut_sheet(patterned_sheet(), {4, 4}, true, "").value();
    add_slice(animation, {"sword", {{1, {0, 0, 2, 3}}, {5, {1, 1, 2, 2}}}});
    const PackedSheet sheet = pack_sheet(animation, "").value();
    return Edition{describe_art(animation, sheet.regions, "").value(), sheet.picture};
  }();

  const Result<JsonFile> json = parse_json(bytes, "fuzz.json");
  if (!json || !json->value["type"]["sprite"].is_record()) return;

  const Value& type = json->value["type"];
  const Value old =
      json->value.has("record") ? json->value["record"] : presumed_art(type, fresh.art);
  if (!can_be_merged(type) || !can_be_merged(old)) return;

  ImportNotes notes;
  std::map<std::string, std::string> renames;
  require(with_fresh_art(type, {old, patterned_sheet()}, fresh, notes, renames).is_record(),
          "an update gives a type");
}

}  // namespace kasuri::fuzz
