// Each type is a tile, with its hitboxes as the tile's collision shapes and its other keys as the
// tile's properties. Its idle clip is the tile's animation. Each object is a tile object, with its
// overrides as properties.

#include "editor/exchange/tiled/export.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "editor/exchange/tiled/objects.hpp"
#include "editor/exchange/tiled/properties.hpp"
#include "editor/exchange/tiled/shapes.hpp"
#include "runtime/resources/resources.hpp"
#include "runtime/scene/object_picture.hpp"
#include "runtime/scene/rasterise.hpp"
#include "runtime/sim/step.hpp"
#include "shared/check/validate.hpp"
#include "shared/format/files.hpp"
#include "shared/format/json.hpp"
#include "shared/level/library.hpp"
#include "shared/level/limits.hpp"
#include "shared/level/settings.hpp"
#include "shared/level/walk.hpp"

namespace kasuri {
namespace {

constexpr double largest_tile_side = 2048;

/// Past so many, an object is shown by its type's tile. So many again may be frames.
constexpr std::size_t most_look_tiles = 2000;

Vec2 tile_pixels(const Parts& parts) {
  return {std::clamp(std::ceil(parts.size.x), 1.0, largest_tile_side),
          std::clamp(std::ceil(parts.size.y), 1.0, largest_tile_side)};
}

/// The side of the largest usual grid that a field is a whole number of.
double grid_side(Vec2 field) {
  for (const double side : {32, 20, 16, 10, 8, 5, 4, 2}) {
    if (std::fmod(field.x, side) == 0 && std::fmod(field.y, side) == 0) return side;
  }
  return 1;
}

Value object_layer(std::string_view name, Value objects) {
  return Value::record({{"type", "objectgroup"},
                        {"id", 1},
                        {"name", name},
                        {"draworder", "index"},
                        {"opacity", 1},
                        {"visible", true},
                        {"x", 0},
                        {"y", 0},
                        {"objects", std::move(objects)}});
}

Value with_collision_shapes(const Value& tile, const Value& record, const Parts& parts,
                            FrameId frame = {}, double upright_turn = 0) {
  const HitboxRun run = hitboxes_on(parts, frame);
  const Value* written = &record["hitboxes"];
  if (const Frame* shown = find_frame(parts, frame); shown != nullptr && shown->key >= 0) {
    const std::string& clip = parts.clips[static_cast<std::size_t>(frame.clip)].first;
    written =
        &record["clips"][clip]["frames"].item(static_cast<std::size_t>(shown->key))["hitboxes"];
  }
  return tile.with("objectgroup",
                   object_layer("", tiled::collision_shapes(run.hitboxes, *written, parts.size,
                                                            tile_pixels(parts), upright_turn)));
}

/// Tiled turns a tile's shapes with its object. This is the turn, within the tile, that undoes
/// that for upright hitboxes; 0 if none of them would notice.
double turn_for_upright(const Parts& parts) {
  const bool matters = std::ranges::any_of(parts.hitboxes, [](const Hitbox& hitbox) {
    return hitbox.upright && (hitbox.offset != Vec2{} || hitbox.kind() != ShapeKind::circle);
  });
  if (!matters) return 0;
  return parts.flip == Flip::x || parts.flip == Flip::y ? parts.rotation : -parts.rotation;
}

/// The poses that show each frame of the idle clip, or else of the sprite, with their ticks.
std::vector<std::pair<Pose, int>> idle_frames(const Parts& parts) {
  std::vector<std::pair<Pose, int>> frames;
  for (FrameId id{parts.clip_for[Occasion::idle], 0}; const Frame* frame = find_frame(parts, id);
       ++id.frame) {
    frames.emplace_back(Pose{.frame = id}, frame->ticks);
  }
  if (!frames.empty() || !parts.sprite || parts.sprite->by_health) return frames;

  const Sprite& sprite = *parts.sprite;
  const int count = sprite.frames.value_or(sprite.columns * sprite.rows - sprite.frame);
  for (int i = 0; count > 1 && i < std::min(count, limits::frames); ++i) {
    frames.emplace_back(Pose{.age = static_cast<double>(i) * sprite.every}, sprite.every);
  }
  return frames;
}

class MapWriter {
 public:
  /// `beside` is the name of the folder for the map's files.
  MapWriter(const Level& level, const std::string& folder, std::string beside)
      : beside_(std::move(beside)), pictures_(game_fonts()) {
    std::map<std::string, std::string> paths;
    for (const auto& entry : load_assets(level, folder)) {
      const std::string extension = "." + plain_name(extension_of(entry.first), "file");
      const std::string& path = paths[entry.first] = names_.take_path(entry.first, extension);
      assets_[path] = entry.second;
      if (entry.second.bytes) files[path] = *entry.second.bytes;
    }
    level_ = with_references(level, FieldKind::file,
                             [&](const std::string& path) { return paths[path]; });
  }

  const Assets& assets() const { return assets_; }

  Task<Value> write() {
    constexpr std::size_t objects_in_a_step = 64;

    for (const Member& type : level_.root["types"].members()) {
      add_type(type.key, type.value);
      co_yield {0, level_.objects.size()};
    }
    for (const Member& type : level_.root["types"].members()) {
      add_animation(type.key);
      co_yield {0, level_.objects.size()};
    }

    std::vector<Value> objects;
    for (const Object& object : level_.objects) {
      objects.push_back(object_value(object, static_cast<int>(objects.size()) + 1));
      if (objects.size() % objects_in_a_step == 0) co_yield {objects.size(), level_.objects.size()};
    }
    co_return map_of(std::move(objects));
  }

  /// By their paths within the folder.
  std::map<std::string, std::string> files;

 private:
  Value map_of(std::vector<Value> objects) const {
    const Settings settings = settings_of(level_);
    const Vec2 size{std::ceil(settings.field.size.x), std::ceil(settings.field.size.y)};
    const double side = grid_side(size);
    const std::string color = color_text(settings.background.color);

    // The map's size is the field's, so that resizing it in Tiled comes back.
    Value root = level_.root.without("types");
    if (size == settings.field.size) root = root.with("field", root["field"].without("size"));
    std::vector<Value> properties = tiled::to_properties(root, level_record());
    properties.push_back(tiled::make_property(tiled::own_property, beside_).with("type", "file"));

    return Value::record(
        {{"type", "map"},
         {"version", "1.8"},
         {"orientation", "orthogonal"},
         {"renderorder", "right-down"},
         {"infinite", false},
         {"width", size.x / side},
         {"height", size.y / side},
         {"tilewidth", side},
         {"tileheight", side},
         {"backgroundcolor",
          color.size() == 9 ? "#" + color.substr(7) + color.substr(1, 6) : color},
         {"nextlayerid", 2},
         {"nextobjectid", static_cast<int>(objects.size()) + 1},
         {"properties", Value::list(std::move(properties))},
         {"tilesets", Value::list({tileset()})},
         {"layers", Value::list({object_layer("Objects", Value::list(std::move(objects)))})}});
  }

  struct TypeTile {
    std::size_t id = 0;
    Value record;
    Parts parts;
  };

  /// A tile that shows these parts unturned and unflipped; Tiled does the rest.
  Value picture_tile(const std::string& type, Parts parts, const Pose& pose = {}) {
    const Vec2 pixels = tile_pixels(parts);
    largest_ = {std::max(largest_.x, pixels.x), std::max(largest_.y, pixels.y)};
    parts.size = pixels;
    parts.scale = 1;
    parts.rotation = 0;
    parts.flip = Flip::none;
    parts.spin = 0;
    parts.front.reset();

    DrawList list;
    list.begin(pixels);
    draw_object(list, pictures_, assets_, parts, moved_to(pose, pixels / 2));
    const std::string path = names_.take("tiles/" + plain_name(type, "type"), ".png");
    files[path] = encode_png(rasterise(list, pictures_));
    pictures_.trim();

    return Value::record({{"id", static_cast<int>(tiles_.size())},
                          {"type", type},
                          {"image", beside_ + "/" + path},
                          {"imagewidth", pixels.x},
                          {"imageheight", pixels.y}});
  }

  void add_type(const std::string& name, const Value& record) {
    const TypeTile& type =
        types_[name] = {tiles_.size(), record, parts_of(record, versions_of(level_))};

    std::vector<Value> properties = tiled::to_properties(record.without("hitboxes"), type_record());
    if (!record.has("size")) {
      properties.push_back(tiled::make_property(tiled::placed_property, type.parts.size));
    }
    tiles_.push_back(with_collision_shapes(picture_tile(name, type.parts), record, type.parts)
                         .with("properties", Value::list(std::move(properties))));
  }

  /// Each frame is a tile. One that has the type's own hitboxes has no shapes.
  void add_animation(const std::string& name) {
    const TypeTile& type = types_[name];
    const std::vector<std::pair<Pose, int>> frames = idle_frames(type.parts);
    if (frames.empty() || frame_tiles_ + frames.size() > most_look_tiles) return;
    frame_tiles_ += frames.size();

    const auto milliseconds = [](double ticks) {
      return std::round(ticks * 1000 / ticks_per_second);
    };
    std::vector<Value> animation;
    double ticks = 0;
    for (const auto& [pose, length] : frames) {
      Value tile = picture_tile(name, type.parts, pose);
      if (pose.frame && find_frame(type.parts, *pose.frame)->key >= 0) {
        tile = with_collision_shapes(tile, type.record, type.parts, *pose.frame);
      }
      const Value number = pose.frame ? Value(pose.frame->frame) : Value(false);
      tiles_.push_back(tile.with(
          "properties", Value::list({tiled::make_property(tiled::look_property, true),
                                     tiled::make_property(tiled::frame_property, number)})));

      animation.push_back(
          Value::record({{"tileid", tile["id"]},
                         {"duration", milliseconds(ticks + length) - milliseconds(ticks)}}));
      ticks += length;
    }
    tiles_[type.id] = tiles_[type.id].with("animation", Value::list(std::move(animation)));
  }

  /// An object that looks or collides otherwise than Tiled would make its type's tile gets its own.
  std::size_t tile_for(const Object& object, const Parts& parts) {
    std::string look;
    for (const char* key :
         {"art", "sprite", "clips", "clip_for", "tint", "label", "category", "size"}) {
      if (object.overrides.has(key)) look += key + json_line(object.overrides[key]);
    }
    const double turn = turn_for_upright(parts);
    const TypeTile& type = types_[object.type];
    if (look.empty() && turn == 0 && !object.overrides.has("hitboxes")) return type.id;

    const std::pair key(object.type,
                        look + json_line(Value::list({object.overrides["hitboxes"], turn})));
    if (const auto found = looks_.find(key); found != looks_.end()) return found->second;
    if (looks_.size() == most_look_tiles) return type.id;

    const Value picture =
        look.empty()
            ? tiles_[type.id].with("id", static_cast<int>(tiles_.size())).without("animation")
            : picture_tile(object.type, parts);
    tiles_.push_back(
        with_collision_shapes(picture, overridden(type.record, object.overrides), parts, {}, turn)
            .with("properties", Value::list({tiled::make_property(tiled::look_property, true)})));
    return looks_[key] = tiles_.size() - 1;
  }

  Value object_value(const Object& object, int number) {
    const TypeTile& type = types_[object.type];
    std::optional<Parts> own;
    if (!object.overrides.members().empty()) own = parts_of(level_, object);
    const Parts& parts = own ? *own : type.parts;

    const auto tile = static_cast<double>(tile_for(object, parts));
    const double flags = tiled::flags_of(parts.flip);
    const Vec2 size = picture_size(parts);
    const Vec2 corner = object.at - tiled::anchored({}, size, parts.rotation, {0, 1}).center;

    const std::string& name = object.overrides["name"].text();
    const Value keys = name.empty() ? object.overrides : object.overrides.without("name");
    std::vector<Value> properties =
        tiled::to_properties(keys.with("id", object.id), object_record());
    properties.push_back(tiled::make_property(
        tiled::placed_property, Value::list({object.at.x, object.at.y, size.x, size.y,
                                             parts.rotation, flags / tiled::flipped_y, tile})));

    return Value::record({{"id", number},
                          {"name", name},
                          {"type", object.type},
                          {"gid", flags + tile + 1},
                          {"x", corner.x},
                          {"y", corner.y},
                          {"width", size.x},
                          {"height", size.y},
                          {"rotation", parts.rotation},
                          {"visible", true},
                          {"properties", Value::list(std::move(properties))}});
  }

  Value tileset() const {
    return Value::record(
        {{"firstgid", 1},
         {"name", "Types"},
         {"columns", 0},
         {"margin", 0},
         {"spacing", 0},
         {"tilewidth", largest_.x},
         {"tileheight", largest_.y},
         {"tilecount", static_cast<int>(tiles_.size())},
         {"properties", Value::list({tiled::make_property(tiled::own_property, true)})},
         {"tiles", Value::list(tiles_)}});
  }

  std::string beside_;
  Pictures pictures_;
  UniqueNames names_;
  Level level_;
  Assets assets_;
  std::map<std::string, TypeTile> types_;
  std::map<std::pair<std::string, std::string>, std::size_t> looks_;
  std::vector<Value> tiles_;
  std::size_t frame_tiles_ = 0;
  Vec2 largest_{1, 1};
};

}  // namespace

Task<Result<std::vector<OutputFile>>> tiled_files(Level level, std::string folder,
                                                  std::string path) {
  const std::vector<Problem> problems = validate(level);
  if (const Problem* error = first_error(problems)) co_return tl::make_unexpected(*error);

  // A colon in a path would make Tiled take it for an address.
  const std::string beside = plain_name(stem_of(path), "map") + "_files";
  MapWriter writer(flattened(level), folder, beside);
  for (const auto& entry : writer.assets()) {
    const Asset& asset = entry.second;
    if (asset.kind == FileKind::pattern && !asset.bytes) {
      co_return failure("missing-file", entry.first, asset.trouble);
    }
  }
  Task<Value> writing = writer.write();
  while (!writing.step()) {
    co_yield writing.progress();
  }
  const Value map = writing.finish();

  const std::string files_folder = join_path(folder_of(path), beside);
  std::vector<OutputFile> files;
  files.reserve(writer.files.size() + 1);
  for (auto& file : writer.files) {
    files.push_back({join_path(files_folder, file.first), std::move(file.second)});
  }
  files.push_back({path, json_pretty(map)});
  co_return files;
}

Result<void> export_tiled(const Level& level, const std::string& folder, const std::string& path) {
  FilesRead read;
  return read.during([&] { return tiled_files(level, folder, path).finish(); })
      .and_then([&](const std::vector<OutputFile>& files) { return save_files(files, read); });
}

}  // namespace kasuri
