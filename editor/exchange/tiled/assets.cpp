#include "editor/exchange/tiled/assets.hpp"

#include <fmt/core.h>

#include <utility>

#include <algorithm>
#include <cmath>
#include "editor/exchange/tiled/hitboxes.hpp"
#include "runtime/media/image.hpp"
#include "runtime/scene/rasterise.hpp"
#include "shared/format/contents.hpp"
#include "shared/format/files.hpp"
#include "shared/format/json.hpp"
#include "shared/level/walk.hpp"
#include "shared/pattern/pattern.hpp"
#include "shared/text/text.hpp"

namespace kasuri::tiled {
namespace {

Result<std::string> as_clear_png(std::string bytes, const std::string& file,
                                 std::optional<Color> clear) {
  if (!clear && bytes.starts_with("\x89PNG")) return bytes;

  return decode_image(bytes, file).map([&](Image image) {
    for (Color& pixel : image.pixels) {
      if (clear && pixel.r == clear->r && pixel.g == clear->g && pixel.b == clear->b) pixel.a = 0;
    }
    return encode_png(image);
  });
}

}  // namespace

MapAssets::Picture MapAssets::take_picture(Result<std::string> file, const std::string& source,
                                           std::string path, std::optional<Color> clear) {
  const auto png = std::move(file).and_then(
      [&](std::string bytes) { return as_clear_png(std::move(bytes), source, clear); });
  const auto size =
      png.and_then([&](const std::string& bytes) { return measure_image(bytes, source); });
  if (!size) {
    notes_.add("a picture is left out: " + size.error().message, in_quotes(name_of(source)));
    return {std::move(path), {}};
  }

  taken[path] = std::make_shared<const std::string>(*png);
  return {std::move(path), *size};
}

std::string MapAssets::take_sound(const std::string& source, const std::string& name) {
  auto bytes = files_.read(source);
  const Contents contents = bytes ? contents_of(*bytes) : Contents();
  const bool is_sound = contents.use == FileKind::sound;
  std::string path = names_.take_path(name, is_sound ? std::string(contents.extension) : ".wav");
  if (is_sound) {
    taken[path] = std::make_shared<const std::string>(std::move(*bytes));
  } else {
    notes_.add("a sound is left out: " +
                   (bytes ? not_a_file_of(FileKind::sound, *bytes) : bytes.error().message),
               in_quotes(name_of(source)));
  }
  return path;
}

const MapAssets::Picture& MapAssets::picture(const Element& owner) {
  const std::string source = join_path(owner.folder(), normal_path(owner["image"].text()));
  const std::optional<Color> clear = owner["transparentcolor"].color();

  // The picture itself tells its size and its format.
  owner.skip({"imagewidth", "imageheight", "image.format"});
  owner.skip_if("encoding", "base64");
  const Value& embedded = owner["data"].whole();

  // The map outlives this, so where an embedded picture's text lies tells it from the others.
  const void* text = embedded.is_text() ? embedded.text().data() : nullptr;
  const auto entry = pictures_.try_emplace(
      fmt::format("{}\n{}\n{}", source, clear ? color_text(*clear) : "", text));
  if (entry.second) {
    std::string path = names_.take("images/" + plain_name(stem_of(source), "image"), ".png");
    entry.first->second = take_picture(
        embedded.is_text() ? from_base64(embedded.text()).value_or("") : files_.read(source),
        source, std::move(path), clear);
  }
  return entry.first->second;
}

std::optional<std::string> MapAssets::silhouette(const std::vector<Hitbox>& hitboxes, Vec2 size) {
  constexpr std::size_t most_silhouettes = 200;
  constexpr double longest_side = 512;

  const std::string key = json_line(Value::list({size, hitboxes_value(hitboxes)}));
  if (const auto known = pictures_.find(key); known != pictures_.end()) return known->second.path;
  if (silhouettes_ == most_silhouettes) {
    notes_.add(fmt::format("past {} different shapes, each is drawn as the box around it",
                           most_silhouettes));
    return std::nullopt;
  }
  ++silhouettes_;

  const double zoom = std::min(2.0, longest_side / std::max(size.x, size.y));
  const Vec2 pixels{std::ceil(size.x * zoom), std::ceil(size.y * zoom)};
  DrawList list;
  list.begin(pixels);
  for (const Hitbox& hitbox : hitboxes) {
    std::vector<Vec2> points = corners_of(hitbox, zoom);
    for (Vec2& point : points) {
      point = scaled(point + hitbox.offset, {pixels.x / size.x, pixels.y / size.y}) + pixels / 2;
    }
    for (std::vector<Vec2>& part : convex_parts_of(Shape::of(make_polygon(points)))) {
      if (part.empty()) continue;
      fill_convex(list, part, {});

      // The line hides the seams between parts, and shows what is thinner than a pixel.
      part.push_back(part.front());
      stroke_path(list, part, {.color = {}, .width = 1});
    }
  }

  const Pictures none;
  std::string path = names_.take("images/shape", ".png");
  taken[path] =
      std::make_shared<const std::string>(encode_png(rasterise(list, none, {255, 255, 255, 0})));
  pictures_[key] = {path, pixels};
  return path;
}

Result<Level> MapAssets::with_files_taken(const Level& level, const std::string& folder) {
  std::map<std::string, std::string> paths;
  for (const auto& entry : pictures_) {
    paths[entry.second.path] = entry.second.path;
  }

  std::optional<Problem> error;
  for_each_reference(level, FieldKind::file, [&](const Reference& use) {
    if (error || paths.contains(use.name)) return;

    const std::string source = join_path(folder, normal_path(use.name));
    std::string& path = paths[use.name];
    if (use.field.file == FileKind::image) {
      path = take_picture(files_.read(source), source, names_.take_path(use.name, ".png"), {}).path;
    } else if (use.field.file == FileKind::sound) {
      path = take_sound(source, use.name);
    } else {
      const auto bytes = files_.read(source);
      const auto pattern =
          bytes.and_then([&](const std::string& text) { return parse_pattern(text, source); });
      if (!pattern) error = pattern.error();
      path = names_.take_path(use.name, ".xml");
      taken[path] = std::make_shared<const std::string>(bytes.value_or(""));
    }
  });
  if (error) return tl::make_unexpected(std::move(*error));

  return with_references(level, FieldKind::file,
                         [&](const std::string& name) { return paths[name]; });
}

}  // namespace kasuri::tiled
