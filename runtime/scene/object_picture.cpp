#include "runtime/scene/object_picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "runtime/scene/art.hpp"
#include "runtime/scene/lettering.hpp"
#include "shared/geometry/angle.hpp"

namespace kasuri {
namespace {

constexpr Color missing_color{255, 64, 200, 255};

/// The letter and colour that tell one capsule from another when its type chooses neither.
std::pair<std::string_view, Color> capsule_look(const Gift& gift) {
  switch (gift.power) {
    case Power::weapon:
      return {"P", {255, 138, 48}};
    case Power::width:
      return gift.amount < 1 ? std::pair("N", Color{236, 72, 88})
                             : std::pair("W", Color{58, 150, 255});
    case Power::sticky:
      return {"C", {52, 199, 123}};
    case Power::multiply:
      return {"M", {168, 104, 255}};
    case Power::speed:
      return gift.amount < 1 ? std::pair("S", Color{38, 198, 218})
                             : std::pair("F", Color{240, 84, 160});
    case Power::pierce:
      return {"X", {245, 176, 32}};
    case Power::life:
    case Power::health:
      break;
  }
  return {"+", {255, 82, 120}};
}

int frame_shown(const Sprite& sprite, const Pose& pose, const ObjectLook& look) {
  const int on_sheet = std::max(sprite.columns, 1) * std::max(sprite.rows, 1);
  const int count = std::max(sprite.frames.value_or(on_sheet - sprite.frame), 1);
  if (sprite.by_health) {
    const double lost = std::clamp(1 - look.health, 0.0, 1.0);
    return sprite.frame + std::min(static_cast<int>(lost * count + 1e-4), count - 1);
  }
  return sprite.frame +
         static_cast<int>(std::max(pose.age, 0.0)) / std::max(sprite.every, 1) % count;
}

std::optional<Patch> sprite_patch(Pictures& pictures, const Assets& assets, const Cutout& cutout,
                                  Vec2 pixels) {
  const std::optional<Patch> whole = pictures.image(assets, cutout.image);
  if (!whole) return std::nullopt;

  const Rect frame = cutout.texels({whole->width, whole->height});
  if (frame.size().x <= 0 || frame.size().y <= 0) return std::nullopt;

  const double crowding = std::min(frame.size().x / pixels.x, frame.size().y / pixels.y);
  const int halvings = std::ilogb(std::clamp(crowding, 1.0, 4096.0));
  Patch patch = *pictures.image(assets, cutout.image, halvings);
  const Vec2 shrink{patch.width / whole->width, patch.height / whole->height};
  patch.x += static_cast<float>(frame.min.x * shrink.x);
  patch.y += static_cast<float>(frame.min.y * shrink.y);
  patch.width = static_cast<float>(frame.size().x * shrink.x);
  patch.height = static_cast<float>(frame.size().y * shrink.y);
  patch.form = cutout.sheet.smooth ? QuadForm::image : QuadForm::pixels;
  return patch;
}

void draw_exhaust(DrawList& list, Pictures& pictures, Vec2 at, Vec2 size, double angle, Color color,
                  double age) {
  const double reach = 0.5 + 0.09 * sine(age * 83) + 0.05 * sine(age * 37);
  for (const double side : {-0.15, 0.15}) {
    const Vec2 offset = scaled(size, {side, 0.36 + reach / 2});
    draw_patch(list, pictures.decal(Decal::flame), at + rotated(offset, angle),
               scaled(size, {0.3, reach}), color, angle);
  }
}

void draw_as_hitboxes(DrawList& list, const Parts& parts, std::span<const Hitbox* const> hitboxes,
                      const Pose& pose, const ObjectLook& look) {
  const Color color = blend(color_of(parts), {}, look.flash);
  const Color body =
      faded(blend({10, 14, 28, color.a}, color, 0.35 + 0.4 * look.health), look.opacity);
  const double rim = std::max(1.5 * list.lens.zoom / list.ui_scale, 1.0);
  for (const Hitbox* hitbox : hitboxes) {
    const Shape shape = posed(parts, *hitbox, pose);
    stroke_shape(list, shape, {.color = body, .width = 0, .fill = 1});
    stroke_shape(list, shape, {.color = faded(blend(color, {}, 0.3), look.opacity), .width = rim});
  }
}

void draw_label(DrawList& list, Pictures& pictures, std::string_view label, Vec2 at, Vec2 size,
                double opacity) {
  TextStyle style{.size = std::min(size.y * 0.72, size.x * 0.9),
                  .color = faded({}, opacity),
                  .align = TextAlign::center,
                  .shadow = true};
  const double width = text_width(pictures, label, style);
  if (width > size.x * 0.85) style.size *= size.x * 0.85 / width;
  draw_text(list, pictures, label, at, style);
}

}  // namespace

Color color_of(const Parts& parts) {
  if (parts.tint) return *parts.tint;

  const Art art = art_of(parts);
  if (art == Art::capsule && !parts.gives.empty()) return capsule_look(parts.gives.front()).second;
  if (art == Art::brick && parts.health > 1) {
    constexpr std::array<Color, 3> tougher{{{72, 204, 140}, {255, 184, 56}, {196, 112, 255}}};
    return tougher[static_cast<std::size_t>(std::min(std::ceil(parts.health), 4.0)) - 2];
  }
  return traits_of(art).color;
}

Rect sprite_frame(const Sprite& sprite, Vec2 image_size, int frame) {
  Rect sheet{{}, image_size};
  if (sprite.region) {
    const auto inside = [image_size](double x, double y) {
      return Vec2{std::clamp(x, 0.0, image_size.x), std::clamp(y, 0.0, image_size.y)};
    };
    const auto [x, y, width, height] = *sprite.region;
    sheet = {inside(x, y), inside(x + width, y + height)};
  }

  const int columns = std::max(sprite.columns, 1);
  const int rows = std::max(sprite.rows, 1);
  const int column = std::max(frame, 0) % columns;
  const int row = std::max(frame, 0) / columns % rows;
  const Vec2 cell{sheet.size().x / columns, sheet.size().y / rows};
  return Rect{{}, cell}.moved(sheet.min + Vec2{cell.x * column, cell.y * row});
}

Cutout cutout_of(const Parts& parts, const Pose& pose, const ObjectLook& look) {
  Cutout cutout;
  if (const std::optional<Sprite>& sprite = parts.sprite) {
    cutout = {sprite->image,
              {.region = sprite->region,
               .columns = sprite->columns,
               .rows = sprite->rows,
               .smooth = sprite->smooth},
              frame_shown(*sprite, pose, look)};
  }

  // A frame that says nothing of its picture only changes the hitboxes.
  const Frame* frame = find_frame(parts, frame_of(parts, pose));
  if (frame == nullptr) return cutout;
  if (!frame->image.empty()) cutout.image = frame->image;
  if (frame->cell) {
    cutout.cell = *frame->cell;
  } else if (frame->region || !frame->image.empty()) {
    cutout.sheet = {.region = frame->region, .smooth = cutout.sheet.smooth};
    cutout.cell = 0;
  }
  return cutout;
}

std::vector<const Hitbox*> drawn_hitboxes(const Parts& parts, const Pose& pose) {
  const std::span<const Hitbox> hitboxes = hitboxes_of(parts, pose).hitboxes;
  const auto is_odd = [](const Hitbox& hitbox) {
    return hitbox.kind() > ShapeKind::box || hitbox.angle != 0;
  };
  if (parts.art != Art::automatic || std::none_of(hitboxes.begin(), hitboxes.end(), is_odd))
    return {};

  const Art art = art_of(parts);
  const bool is_plain =
      art == Art::bar || art == Art::brick || art == Art::steel || art >= Art::circle;
  if (!is_plain || parts.sprite || !cutout_of(parts, pose).image.empty()) return {};

  std::vector<const Hitbox*> drawn;
  for (const Hitbox& hitbox : hitboxes) {
    if (hitbox.category.empty() || hitbox.category == parts.category) drawn.push_back(&hitbox);
  }
  return drawn;
}

double art_spin(const Parts& parts) {
  const bool is_free = parts.spin == 0 && parts.clips.empty() &&
                       std::all_of(parts.hitboxes.begin(), parts.hitboxes.end(), ignores_turns);
  return is_free ? traits_of(art_of(parts)).spin : 0;
}

void draw_object(DrawList& list, Pictures& pictures, const Assets& assets, const Parts& parts,
                 const Pose& pose, const ObjectLook& look) {
  const Vec2 at = pose.at;
  const Vec2 size = picture_size(parts, pose);
  if (!Rect{at, at}.grown(size.x + size.y).overlaps(list.visible())) return;

  const Vec2 factors = offset_factors(parts, pose.flip);
  const Vec2 flipped{std::copysign(size.x, factors.x), std::copysign(size.y, factors.y)};
  const Vec2 pixels = size * list.lens.zoom;
  std::string_view label = parts.label;

  double angle = look.angle.value_or(picture_turns(parts, pose) ? picture_angle(parts, pose) : 0);

  const Cutout cutout = cutout_of(parts, pose, look);
  if (parts.sprite || !cutout.image.empty()) {
    if (const auto patch = sprite_patch(pictures, assets, cutout, pixels)) {
      draw_patch(list, *patch, at, flipped, faded(parts.tint.value_or(Color{}), look.opacity),
                 angle, look.flash);
    } else {
      draw_patch(list, pictures.decal(Decal::missing), at, size,
                 faded(missing_color, look.opacity));
    }
  } else if (const std::vector<const Hitbox*> drawn = drawn_hitboxes(parts, pose); !drawn.empty()) {
    draw_as_hitboxes(list, parts, drawn, pose, look);
  } else {
    const Art art = art_of(parts);
    const ArtTraits& traits = traits_of(art);
    const Color color = faded(color_of(parts), look.opacity);
    if (traits.spin != 0) angle += art_spin(parts) * pose.age;
    const int wear = static_cast<int>(std::ceil((1 - look.health) * Pictures::most_wear - 0.01));

    if (art == Art::ship && pose.age > 0) {
      draw_exhaust(list, pictures, at, flipped, angle, color, pose.age);
    }
    draw_patch(list, pictures.art(art, pixels, wear), at, flipped * traits.margin, color, angle,
               look.flash);
    if (art == Art::capsule && label.empty() && !parts.gives.empty()) {
      label = capsule_look(parts.gives.front()).first;
    }
  }

  if (!label.empty()) draw_label(list, pictures, label, at, size, look.opacity);
}

bool draw_strip(DrawList& list, Pictures& pictures, const Assets& assets, const Parts& parts,
                Vec2 from, Vec2 to, double age, double opacity) {
  const Cutout cutout = cutout_of(parts, {.age = std::max(age, 0.0)});
  const Vec2 size = picture_size(parts);
  if (cutout.image.empty() || size.x <= 0 || size.y <= 0) return false;
  const std::optional<Patch> whole = sprite_patch(pictures, assets, cutout, size * list.lens.zoom);
  if (!whole) return false;

  constexpr double most_tiles = 512;
  const bool lies = parts.facing == Facing::left || parts.facing == Facing::right;
  const bool starts_low = parts.facing == Facing::right || parts.facing == Facing::down;
  const double total = length(to - from);
  const double tile = std::max(lies ? size.x * size.x / size.y : size.y, total / most_tiles);
  const double angle = angle_of(to - from) - (lies ? 90 : 0) - (starts_low == lies ? 0 : 180);
  const Color tint = faded(parts.tint.value_or(Color{}), opacity);

  for (int i = 0; i * tile < total; ++i) {
    // The last is cut, so that none moves as the strip grows.
    const double shown = std::min(tile, total - i * tile);
    Patch patch = *whole;
    float& extent = lies ? patch.width : patch.height;
    const auto cut = static_cast<float>(extent * (1 - shown / tile));
    extent -= cut;
    if (!starts_low) (lies ? patch.x : patch.y) += cut;

    draw_patch(list, patch, lerp(from, to, (i * tile + shown / 2) / total),
               lies ? Vec2{shown, size.x} : Vec2{size.x, shown}, tint, angle);
  }
  return true;
}

void draw_object_in(DrawList& list, Pictures& pictures, const Assets& assets, const Parts& parts,
                    Rect box, double age, const ObjectLook& look) {
  const Vec2 size = picture_size(parts);
  const Vec2 up = direction(parts.rotation);
  const Vec2 turned{std::abs(up.y) * size.x + std::abs(up.x) * size.y,
                    std::abs(up.x) * size.x + std::abs(up.y) * size.y};

  // Small things are not blown up to fill the box, so that a bullet still looks smaller than a
  // ship.
  const double room = std::max(1.0, 20 / std::max({turned.x, turned.y, 10.0}));
  const Lens outer = list.lens;
  list.lens = lens_to_fit(Rect::around({}, turned * (0.54 * room)),
                          {outer.to_target(box.min), outer.to_target(box.max)});
  draw_object(list, pictures, assets, parts, {.age = age}, look);
  list.lens = outer;
}

}  // namespace kasuri
