#include "editor/document/asset_import.hpp"

#include <algorithm>

#include "editor/document/asset_copies.hpp"
#include "editor/document/clip_edits.hpp"
#include "editor/document/number_text.hpp"
#include "editor/document/part_edits.hpp"
#include "editor/fit/trace.hpp"
#include "runtime/media/font_file.hpp"
#include "runtime/media/sound_file.hpp"
#include "runtime/scene/object_picture.hpp"
#include "shared/format/files.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

constexpr double largest_picture = 256;

/// An image's own size or, if that is huge, one whose longer side is `instead`.
Vec2 size_on_field(Vec2 image, double instead) {
  const double longer = std::max(image.x, image.y);
  const Vec2 size = longer > largest_picture ? image * (instead / longer) : image;
  return {std::max(1.0, rounded_to(size.x, 1)), std::max(1.0, rounded_to(size.y, 1))};
}

std::optional<Vec2> measured(const Assets& assets, const std::string& path) {
  const auto asset = assets.find(path);
  if (asset == assets.end() || !asset->second.bytes) return std::nullopt;

  const Result<Vec2> size = measure_image(*asset->second.bytes, path);
  return size ? std::optional(*size) : std::nullopt;
}

}  // namespace

Result<void> check_contents(const std::string& bytes, FileKind kind, const std::string& file) {
  const auto nothing = [](const auto&) {};
  if (kind == FileKind::image) return decode_image(bytes, file).map(nothing);
  if (const std::string trouble = kind == FileKind::font ? font_trouble(bytes) : "";
      !trouble.empty()) {
    return failure("bad-file", file, trouble);
  }
  if (kind != FileKind::sound) return {};
  return SoundStream::open(std::make_shared<const std::string>(bytes), file).map(nothing);
}

std::vector<std::string> extensions_for(FileKind kind) {
  switch (kind) {
    case FileKind::image:
      return {".png", ".jpg", ".jpeg", ".bmp", ".gif"};
    case FileKind::sound:
      return {".wav", ".ogg", ".mp3", ".flac"};
    case FileKind::font:
      return {".ttf", ".otf", ".ttc"};
    case FileKind::pattern:
      return {".xml"};
    default:
      return {".json"};
  }
}

FileKind media_kind(const std::string& path) {
  for (const FileKind kind : {FileKind::image, FileKind::sound}) {
    if (std::ranges::count(extensions_for(kind), extension_of(path)) > 0) return kind;
  }
  return FileKind::none;
}

FileKind face_file_kind(const std::string& path) {
  // Web fonts count, so that whoever brings one is told what to use instead.
  const std::string extension = extension_of(path);
  const bool is_font = extension.starts_with(".woff") ||
                       std::ranges::count(extensions_for(FileKind::font), extension) > 0;
  return is_font ? FileKind::font : media_kind(path);
}

bool leaves_folder(const std::string& path) {
  const std::string normal = normal_path(path);
  return normal.starts_with("../") || normal.starts_with('/');
}

Result<std::string> import_asset(const std::string& file, FileKind kind, const std::string& folder,
                                 bool copy) {
  const Result<std::string> bytes = read_file(file, limits::asset_bytes);
  const Result<void> sound = bytes.and_then(
      [&](const std::string& contents) { return check_contents(contents, kind, file); });
  if (!sound) return tl::make_unexpected(sound.error());

  std::string path = relative_path(absolute_path(file), absolute_path(folder));
  if (first_invalid_utf8(path)) {
    return failure("bad-name", file, "its name is not UTF-8, so a level cannot hold it; rename it");
  }
  if (!copy || !leaves_folder(path)) return path;

  std::vector<OutputFile> copies;
  path = place_copy(file, *bytes, folder, copies);
  return save_files(copies, {}).map([&] { return path; });
}

std::string unsaved_art_folder(const std::string& state_folder) {
  return absolute_path(join_path(state_folder, "art"));
}

Vec2 frame_size(const Value& sprite, Vec2 image_size) {
  const Parts parts = parts_of(Value::record({{"sprite", sprite}}));
  return sprite_frame(parts.sprite.value_or(Sprite()), image_size, 0).size();
}

Level with_sprite_type(const Level& level, const std::string& name, const std::string& category,
                       const std::string& path, Vec2 image_size) {
  const Vec2 whole = size_on_field(image_size, largest_picture);
  return with_value(
      level, Place() / "types" / name,
      Value::record(
          {{"category", category}, {"size", whole}, {"sprite", Value::record({{"image", path}})}}));
}

Level with_fitted_sprite_type(const Level& level, const std::string& name,
                              const std::string& category, const std::string& path,
                              const Asset& image, Pictures& pictures) {
  const Vec2 size = measure_image(*image.bytes, path).value_or(Vec2{32, 32});
  Level made = with_sprite_type(level, name, category, path, size);
  const std::optional<Value> fit =
      plain_hitbox_for(silhouette_of(parts_of(made, name), {}, {{path, image}}, pictures));
  if (!fit) return made;
  return with_value(made, Place() / "types" / name / "hitboxes", Value::list({*fit}));
}

Level with_sprite(const Level& level, const Subject& subject, const Place& owner,
                  const std::string& path, const Assets& assets, Pictures& pictures) {
  const Value record = record_of(level, subject);
  const Value& old = record["sprite"];
  const std::optional<Vec2> image = measured(assets, path);
  if (!image || image == measured(assets, old["image"].text()))
    return with_tuned(level, subject, owner / "sprite", old.without("source").with("image", path));

  Level result = with_tuned(level, subject, owner / "sprite", Value::record({{"image", path}}));
  if (old.is_null() && owner.empty()) {
    // It was the colour of built-in art, and would stain the image.
    result = with_tuned(result, subject, Place() / "tint", Value());
  }
  for (const Member& clip : record["clips"].members()) {
    if (old.is_record() && !subject.type.empty() && owner.empty())
      result = without_clip(result, subject.type, clip.key);
  }

  const Vec2 before = parts_of(record).size;
  return with_frame_size(result, subject, owner,
                         size_on_field(*image, std::max(before.x, before.y)), assets, pictures);
}

Level with_layer(const Level& level, const std::string& path) {
  const std::size_t count = level.root["background"]["layers"].items().size();
  return with_value(level, Place() / "background" / "layers" / count,
                    Value::record({{"image", path}}));
}

}  // namespace kasuri
