#include "editor/exchange/hitboxes/type_entry.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "runtime/media/image.hpp"
#include "runtime/scene/object_picture.hpp"

namespace kasuri {
namespace {

/// Turning leaves numbers such as 19.999999999999996, which nobody wants to read.
double to_millionths(double number) {
  return std::round(number * 1e6) / 1e6 + 0.0;
}

Value point_entry(Vec2 point) {
  return Vec2{to_millionths(point.x), to_millionths(point.y)};
}

Value points_entry(const std::vector<Vec2>& points) {
  std::vector<Value> entries(points.size());
  std::transform(points.begin(), points.end(), entries.begin(), point_entry);
  return Value::list(std::move(entries));
}

Value region_entry(Rect texels) {
  return Value::list({to_millionths(texels.min.x), to_millionths(texels.min.y),
                      to_millionths(texels.size().x), to_millionths(texels.size().y)});
}

/// Of the numbers that mean the same angle, the one nearest to what the designer wrote.
double angle_near(double written, Vec2 up) {
  return to_millionths(written + turn_between(written, angle_of(up)));
}

std::vector<Member> shape_members(const Shape& shape, double written_angle) {
  const double radius = to_millionths(shape.radius);
  switch (shape.kind()) {
    case ShapeKind::circle:
      return {{"shape", "circle"}, {"center", point_entry(shape.center)}, {"radius", radius}};
    case ShapeKind::box:
      return {{"shape", "box"},
              {"center", point_entry(shape.center)},
              {"size", point_entry(shape.half * 2)},
              {"angle", angle_near(written_angle, shape.up)}};
    case ShapeKind::capsule:
      return {{"shape", "capsule"}, {"points", points_entry(points_of(shape))}, {"radius", radius}};
    case ShapeKind::polygon:
      break;
  }

  std::vector<Value> pieces;
  for (const std::vector<Vec2>& piece : convex_parts_of(shape)) {
    pieces.push_back(points_entry(piece));
  }
  return {{"shape", "polygon"},
          {"points", points_entry(points_of(shape))},
          {"convex_parts", Value::list(std::move(pieces))}};
}

Value hitboxes_entry(const Parts& parts, FrameId frame) {
  std::vector<Value> entries;
  for (const Hitbox& hitbox : hitboxes_on(parts, frame).hitboxes) {
    std::vector<Member> members = shape_members(posed(parts, hitbox, {}), hitbox.angle);
    const std::string& category = hitbox.category.empty() ? parts.category : hitbox.category;
    members.insert(members.begin(), {{"name", hitbox.name}, {"category", category}});
    members.push_back({"upright", hitbox.upright});
    members.push_back({"vulnerability", hitbox.vulnerability});
    entries.push_back(Value::record(std::move(members)));
  }
  return Value::list(std::move(entries));
}

Value zones_entry(const std::vector<Zone>& zones) {
  double total = 0;
  for (const Zone& zone : zones) {
    total += zone.weight;
  }
  const auto fraction = [total](double weight) { return std::round(weight / total * 1e12) / 1e12; };

  std::vector<Value> entries;
  double before = 0;
  for (const Zone& zone : zones) {
    const Value entry = Value::record({{"from", fraction(before)},
                                       {"to", fraction(before + zone.weight)},
                                       {"bounce", choice_name(zone.bounce)}});
    entries.push_back(zone.bounce == Bounce::aim ? entry.with("angle", zone.angle) : entry);
    before += zone.weight;
  }
  return Value::list(std::move(entries));
}

/// The box that zones lie across.
Value bar_entry(const Parts& parts) {
  if (parts.zones.empty()) return {};

  const Rect bounds = body_bounds(parts);
  const Vec2 up = body_up(parts);
  return Value::record({{"center", point_entry(rotated_to(bounds.center(), up))},
                        {"size", point_entry(bounds.size())},
                        {"angle", angle_near(0, up)}});
}

Value clip_name_entry(const Parts& parts, int index) {
  return index < 0 ? Value() : parts.clips[static_cast<std::size_t>(index)].first;
}

Value clip_for_entry(const Parts& parts) {
  constexpr std::array occasions{"idle", "left", "right", "up", "down", "fire", "hit", "die"};
  std::vector<Member> members;
  members.reserve(occasions.size());
  for (std::size_t i = 0; i < occasions.size(); ++i) {
    members.push_back({occasions[i], clip_name_entry(parts, parts.clip_for.indices[i])});
  }
  return Value::record(std::move(members));
}

/// What the children carry in turn is in the entries of their own types.
Value children_entry(const std::vector<Relative>& family) {
  std::vector<Value> entries;
  for (const Relative& one : family) {
    if (!one.owner.empty()) continue;
    entries.push_back(Value::record({{"type", one.child.type},
                                     {"center", point_entry(one.pose.at)},
                                     {"flip", choice_name(one.pose.flip)},
                                     {"angle", to_millionths(turn_between(0, one.pose.turn))},
                                     {"joint", point_entry(one.joint)},
                                     {"upright", one.child.upright},
                                     {"shields", one.child.shields}}));
  }
  return Value::list(std::move(entries));
}

bool ever_shows_art(const Parts& parts) {
  const auto lacks_an_image = [](const auto& clip) {
    const std::vector<Frame>& frames = clip.second.frames;
    return std::any_of(frames.begin(), frames.end(),
                       [](const Frame& frame) { return frame.image.empty(); });
  };
  return !parts.sprite && (parts.clips.empty() ||
                           std::any_of(parts.clips.begin(), parts.clips.end(), lacks_an_image));
}

}  // namespace

Value TypeEntries::hitboxes_and_clips(Parts parts) {
  // With a velocity, `face` would turn it.
  parts.velocity = {};

  const Value own = hitboxes_entry(parts, {});
  std::vector<Member> clips;
  clips.reserve(parts.clips.size());
  for (std::size_t i = 0; i < parts.clips.size(); ++i) {
    clips.push_back({parts.clips[i].first, clip_entry(parts, static_cast<int>(i), own)});
  }

  return Value::record({{"category", parts.category},
                        {"size", point_entry(picture_size(parts))},
                        {"spin", parts.spin},
                        {"face", parts.front.has_value()},
                        {"front", to_millionths(parts.front.value_or(0))},
                        {"hitboxes", own},
                        {"zones", zones_entry(parts.zones)},
                        {"bar", bar_entry(parts)},
                        {"clips", Value::record(std::move(clips))},
                        {"clip_for", clip_for_entry(parts)},
                        {"children", children_entry(families_.of(parts))}});
}

Value TypeEntries::picture(const Parts& parts) {
  const bool shows_art = ever_shows_art(parts);
  std::vector<Member> members =
      image_and_region(parts, shows_art ? Pose{.frame = FrameId{}} : Pose{});
  Vec2 size = picture_size(parts);
  if (shows_art && paths_.of_art) {
    if (const std::optional<ArtImage> art = paths_.of_art(parts)) {
      members = {{"image", art->path}, {"region", region_entry({{}, art->texels})}};
      size = art->size;
    }
  }

  const Color tint = has_images(parts) ? parts.tint.value_or(Color{}) : color_of(parts);
  members.insert(members.end(),
                 {{"art", shows_art ? choice_name(art_of(parts)) : Value()},
                  {"size", point_entry(size)},
                  {"flip", choice_name(parts.flip)},
                  {"angle", parts.rotation},
                  {"tint", color_text(tint)},
                  {"smooth", parts.sprite ? parts.sprite->smooth : !has_images(parts)},
                  {"sheet", sheet(parts)}});
  return Value::record(std::move(members));
}

const TypeEntries::KnownImage& TypeEntries::image_named(std::string_view name) {
  if (const auto known = images_.find(name); known != images_.end()) return known->second;

  KnownImage image;
  if (const auto asset = assets_.find(name); asset != assets_.end()) {
    if (const auto path = paths_.of_image(asset->first)) image.path = *path;
    if (asset->second.bytes) {
      if (const auto size = measure_image(*asset->second.bytes, asset->first)) image.size = *size;
    }
  }
  return images_.emplace(name, std::move(image)).first->second;
}

std::vector<Member> TypeEntries::image_and_region(const Parts& parts, const Pose& pose) {
  const Cutout cutout = cutout_of(parts, pose);
  const KnownImage& image = image_named(cutout.image);

  // A region that the level gives holds even while its image is missing.
  Value region;
  if (image.size || (cutout.sheet.region && !cutout.image.empty())) {
    region = region_entry(cutout.texels(image.size.value_or(Vec2{1e9, 1e9})));
  }
  return {{"image", image.path}, {"region", region}};
}

Value TypeEntries::sheet(const Parts& parts) {
  if (!parts.sprite || !parts.clips.empty()) return {};

  const Sprite& sprite = *parts.sprite;
  const std::optional<Vec2> size = image_named(sprite.image).size;
  const int cells = sprite.columns * sprite.rows;
  const int count = std::min(sprite.frames.value_or(cells - sprite.frame), cells);
  if (!size || count < 2) return {};

  std::vector<Value> regions;
  regions.reserve(static_cast<std::size_t>(count));
  for (int i = 0; i < count; ++i) {
    regions.push_back(region_entry(sprite_frame(sprite, *size, sprite.frame + i)));
  }
  return Value::record({{"every", sprite.every},
                        {"by_health", sprite.by_health},
                        {"regions", Value::list(std::move(regions))}});
}

Value TypeEntries::clip_entry(const Parts& parts, int index, const Value& own_hitboxes) {
  const Clip& clip = parts.clips[static_cast<std::size_t>(index)].second;
  std::vector<Value> frames;
  Value hitboxes = own_hitboxes;
  for (const Frame& frame : clip.frames) {
    const FrameId id{index, static_cast<int>(frames.size())};
    if (frame.hitboxes) hitboxes = hitboxes_entry(parts, id);

    std::vector<Member> members =
        image_and_region(parts, {.age = static_cast<double>(frame.starts), .frame = id});
    members.insert(members.begin(), {"ticks", frame.ticks});
    members.push_back({"hitboxes", hitboxes});
    frames.push_back(Value::record(std::move(members)));
  }

  const bool loops = clip.goes_to == index;
  return Value::record({{"loop", loops},
                        {"next", clip_name_entry(parts, loops ? -1 : clip.goes_to)},
                        {"frames", Value::list(std::move(frames))}});
}

}  // namespace kasuri
