// Checks of pictures: hitboxes that are far from them or do not turn with them, and frames that
// are not within their images.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "runtime/stage/changes.hpp"
#include "runtime/stage/design/cast.hpp"
#include "runtime/stage/design/design.hpp"
#include "runtime/stage/design/hitboxes.hpp"
#include "shared/format/contents.hpp"
#include "shared/level/upgrade.hpp"
#include "shared/text/text.hpp"

namespace kasuri::design {
namespace {

/// So many pixels between a hitbox and its picture are a hit that a player would call unfair.
constexpr double noticeable_gap = 6;

bool has_picture(const Parts& parts) {
  return parts.art != Art::none || has_images(parts);
}

/// Each hitbox that stands for a picture. One of another category is meant to stand out, as a graze
/// ring or a shield does.
template <class Visit>
void for_each_body_hitbox(const Cast& cast, const Visit& visit) {
  for (const Role& role : cast.roles) {
    if (!has_picture(role.kind.parts)) continue;
    for (const std::size_t number : role.hitboxes) {
      if (role.kind.category_of_hitbox[number] == role.kind.category) visit(role, number);
    }
  }
}

/// As it lies on a picture that is not turned, flipped or scaled.
Shape as_written(const Hitbox& hitbox) {
  static const Parts plain;
  return posed(plain, hitbox, {});
}

Fix centring_fix(const Place& place, const Hitbox& hitbox) {
  const Vec2 offset = hitbox.offset - as_written(hitbox).center;
  return {"Centre it on the picture",
          {{place / "offset", offset == Vec2{} ? std::nullopt : std::optional<Value>(offset)}}};
}

Fix fitting_fix(const Place& place, const Hitbox& hitbox, Vec2 size) {
  Fix fix{"Fit it to the picture", {}};
  if (hitbox.kind() == ShapeKind::circle) {
    fix.changes = {{place / "radius", size.x / 2}};
    return fix;
  }
  if (hitbox.box) {
    fix.changes = {{place / "box", size}, {place / "angle", std::nullopt}};
    return fix;
  }

  const Rect bounds = as_written(hitbox).bounds();
  const double shrink = std::min(size.x / bounds.size().x, size.y / bounds.size().y);
  std::vector<Value> points;
  for (const Vec2 point : hitbox.outline ? hitbox.polygon : hitbox.capsule) {
    points.emplace_back((point + hitbox.offset - bounds.center()) * shrink);
  }
  fix.changes = {{place / (hitbox.outline ? "polygon" : "capsule"), Value::list(std::move(points))},
                 {place / "offset", std::nullopt}};
  if (hitbox.radius) fix.changes.push_back({place / "radius", *hitbox.radius * shrink});
  return fix;
}

/// How far a circle or a box reaches out of a picture of this size, which is turned to `up`.
double reach_past(const Shape& shape, Vec2 size, Vec2 up) {
  const Shape picture = Shape::box({}, size).turned({}, up);
  double furthest = 0;
  for (const Vec2 point : points_of(shape)) {
    furthest =
        std::max(furthest, gap_between(Shape::circle(point, 0), picture).distance + shape.radius);
  }
  return furthest;
}

/// The most that the turns of a picture add to how far an upright hitbox reaches out of it.
double gap_from_turning(const Role& role, const Hitbox& hitbox) {
  const Parts& parts = role.kind.parts;
  std::vector<double> headings(role.headings.begin(), role.headings.end());
  for (int angle = 0; role.any_way && angle < 360; angle += 15) {
    headings.push_back(angle);
  }

  const Shape shape = posed(parts, hitbox, {});
  const Vec2 size = picture_size(parts);
  double most = headings.empty() ? reach_past(shape, size, picture_up(parts, {})) : 0;
  for (const double heading : headings) {
    most = std::max(most,
                    reach_past(shape, size, picture_up(parts, {.velocity = direction(heading)})));
  }
  return most - reach_past(shape, size, straight_up);
}

/// The part of a frame's picture that is wrong, and how; nothing if all is well or unknown.
std::optional<std::pair<const char*, std::string>> frame_trouble(const Parts& parts,
                                                                 const Frame& frame,
                                                                 const Assets& assets) {
  const int cells = parts.sprite ? parts.sprite->columns * parts.sprite->rows : 1;
  if (frame.cell && *frame.cell >= cells) {
    return std::pair(
        "cell", fmt::format("is {}, but the sprite's last cell is {}", *frame.cell, cells - 1));
  }

  const std::string& image =
      frame.image.empty() && parts.sprite ? parts.sprite->image : frame.image;
  const auto asset = assets.find(image);
  if (!frame.region || asset == assets.end() || !asset->second.bytes) return std::nullopt;

  const std::optional<Vec2> size = png_size(*asset->second.bytes);
  const auto [x, y, width, height] = *frame.region;
  if (!size || (x + width <= size->x && y + height <= size->y)) return std::nullopt;
  return std::pair("region",
                   fmt::format("reaches outside {}, which is {} by {} pixels", in_quotes(image),
                               number_text(size->x), number_text(size->y)));
}

}  // namespace

void check_pictures(const Cast& cast, Warnings& warnings) {
  std::set<std::string> told;
  for_each_body_hitbox(cast, [&](const Role& role, std::size_t number) {
    const Parts& parts = role.kind.parts;
    const Hitbox& hitbox = hitbox_numbered(parts, number);
    const Shape shape = as_written(hitbox);
    const Vec2 extent = shape.bounds().size();

    const bool away = !overlaps(shape, Shape::box({}, parts.size));
    const double longest = std::max(parts.size.x, parts.size.y) * parts.scale;
    const double beyond = (std::max(extent.x, extent.y) * parts.scale - longest) / 2;
    if (!away && beyond <= std::max(8.0, longest / 2)) return;

    // What a trigger resizes may be meant to leave its hitboxes behind.
    if (place_of_change(cast.stage, role.kind, "size")) return;

    // A phase's hitboxes are left to its designer, and the default circle is not in the file.
    const Place place = cast.place_of_hitbox(role.kind, number);
    if (place.steps[2].key == "phases" || !value_at(cast.stage.level, place) ||
        !told.insert(place.pointer()).second)
      return;

    warnings.add("hitbox-off-picture", place,
                 away ? fmt::format("{} lies wholly outside its picture", place.text())
                      : fmt::format("{} reaches {} px past its picture", place.text(),
                                    number_text(std::round(beyond))),
                 away ? centring_fix(place, hitbox) : fitting_fix(place, hitbox, parts.size));
  });
}

void check_frames(const Cast& cast, Warnings& warnings) {
  // One warning speaks for a clip, since a smaller image spoils most of its frames at once.
  std::set<std::string> told;
  for (const Role& role : cast.roles) {
    for (const auto& [name, clip] : role.kind.parts.clips) {
      for (std::size_t i = 0; i < clip.frames.size(); ++i) {
        const auto trouble = frame_trouble(role.kind.parts, clip.frames[i], cast.stage.assets);
        if (!trouble) continue;

        const Place owner = cast.place_in_phase(role.kind, "clips") / name;
        const Place place = owner / "frames" / i / trouble->first;
        if (told.insert(owner.pointer()).second) {
          warnings.add("frame-off-image", place, place.text() + " " + trouble->second);
        }
        break;
      }
    }
  }
}

void check_turning(const Cast& cast, Warnings& warnings) {
  CategoryMask in_rows = 0;
  for (const Rule& rule : cast.stage.rules) {
    in_rows |= category_bit(rule.who) | rule.hits;
  }

  std::map<std::string, double> gaps;
  for_each_body_hitbox(cast, [&](const Role& role, std::size_t number) {
    const Hitbox& hitbox = hitbox_numbered(role.kind.parts, number);
    if (!hitbox.upright || !picture_turns(role.kind.parts) ||
        (category_bit(role.kind.category) & in_rows) == 0)
      return;

    const double gap = gap_from_turning(role, hitbox);
    if (gap < noticeable_gap) return;
    double& most = gaps[cast.place_of_hitbox(role.kind, number).pointer()];
    most = std::max(most, gap);
  });
  if (gaps.empty()) return;

  // Of those, the ones that are upright only by their rules. The fix lets them all turn.
  const Level& level = cast.stage.level;
  Fix fix{"Upgrade to rules 2, and let it turn", version_changes(level)};
  std::vector<Place> noticed;
  for (Place& place : parts_to_keep_upright(level)) {
    if (gaps.count(place.pointer()) > 0) {
      noticed.push_back(std::move(place));
    } else {
      fix.changes.push_back({place / "upright", Value(true)});
    }
  }

  // A key of the user's own must be moved out of the way first, which only a whole upgrade does.
  const bool can_fix = newer_keys(level).empty();
  for (const Place& place : noticed) {
    if (!warnings.wants(fault_code)) break;
    warnings.add(fault_code, place,
                 fmt::format("{}: under rules 1, it does not turn with its picture, and so hits up "
                             "to {} px clear of it; under rules 2, it turns unless it is upright",
                             place.text(), number_text(std::round(gaps[place.pointer()]))),
                 can_fix ? std::optional(fix) : std::nullopt);
  }
}

}  // namespace kasuri::design
