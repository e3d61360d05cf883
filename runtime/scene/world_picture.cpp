#include "runtime/scene/world_picture.hpp"

#include <algorithm>

#include "runtime/scene/art.hpp"
#include "runtime/scene/beam_picture.hpp"
#include "runtime/scene/object_picture.hpp"
#include "runtime/scene/overlay.hpp"
#include "shared/geometry/angle.hpp"

namespace kasuri {
namespace {

/// The one quad of a kind that is drawn the same whatever befalls it, as bullets are.
struct Stamp {
  bool made = false;
  bool usable = false;
  bool turns = false;
  double spin = 0;
  Vec2 velocity;  ///< What it faces while it has no heading.
  Quad quad;
};

Stamp make_stamp(DrawList& list, Pictures& pictures, const Stage& stage, const Parts& parts,
                 double opacity) {
  const Art art = art_of(parts);
  const bool bullet = art >= Art::shot && art <= Art::missile;
  const bool changes = parts.sprite || !parts.clips.empty() || parts.spin != 0 || parts.control;
  if (changes || !parts.label.empty() || !bullet) return {.made = true};

  // Drawn once, heading straight up, in the middle of the target.
  const std::size_t count = list.quads.size();
  draw_object(list, pictures, stage.assets, parts, {list.visible().center(), {0, -1}}, {opacity});
  if (list.quads.size() == count) return {.made = true};

  const Stamp stamp{
      true, true, parts.front.has_value(), art_spin(parts), parts.velocity, list.quads.back()};
  list.quads.resize(count);
  return stamp;
}

void print_stamp(DrawList& list, const Stamp& stamp, const Body& body) {
  const Vec2 pixel = list.lens.to_target(body.at);
  if (!Rect{{}, list.size}.grown(stamp.quad.half_width + stamp.quad.half_height).contains(pixel)) {
    return;
  }

  Quad& quad = list.quads.emplace_back(stamp.quad);
  quad.x = static_cast<float>(pixel.x);
  quad.y = static_cast<float>(pixel.y);

  Vec2 up{0, -1};
  if (stamp.spin != 0) {
    up = direction(stamp.spin * body.age);
  } else if (stamp.turns) {
    Vec2 way = body.heading.value_or(body.velocity);
    if (way == Vec2{}) way = stamp.velocity;
    if (way != Vec2{}) up = with_length(way, 1);
  }
  quad.cos = static_cast<float>(-up.y * stamp.quad.cos - up.x * stamp.quad.sin);
  quad.sin = static_cast<float>(up.x * stamp.quad.cos - up.y * stamp.quad.sin);
}

double flash_of(const WorldLook& look, Key key) {
  const auto found = std::lower_bound(look.flashes.begin(), look.flashes.end(), key,
                                      [](const HitFlash& flash, Key k) { return flash.key < k; });
  return found != look.flashes.end() && found->key == key ? found->strength : 0;
}

void draw_body(DrawList& list, Pictures& pictures, const Stage& stage, const Body& body,
               const WorldLook& look) {
  const Kind& kind = stage.kinds[body.kind];
  if (kind.beam_gun != no_index) {
    draw_beam(list, pictures, stage, body, look.opacity);
    return;
  }

  const Vec2 at = body.at;
  const Vec2 size = picture_size(kind.parts, body);
  if (body.piercing) {
    draw_patch(list, pictures.decal(Decal::glow), at, size * 4.5, faded(flame_color, look.opacity));
  }

  // A slow pulse, and no blinking, marks the time of grace.
  const double presence = body.grace > 0 ? 0.6 + 0.25 * sine(body.age * 15) : 1;
  draw_object(list, pictures, stage.assets, kind.parts, body,
              {.opacity = look.opacity * presence,
               .health = body.full_health > 0 ? body.health / body.full_health : 1,

               .flash = flash_of(look, body.key)});

  if (body.sticky) {
    const Shape glue{at - Vec2{0, kind.half.y}, {std::max(size.x * 0.44 - 1.5, 0.0), 0}, 1.5};
    stroke_shape(list, glue.turned(at, picture_up(kind.parts, body)),
                 {.color = faded({96, 240, 150}, look.opacity), .width = 0, .fill = 1});
  }
}

/// What can hurt a ship, on top of everything.
void draw_focus(DrawList& list, Pictures& pictures, const Kind& kind, const Pose& pose,
                double opacity) {
  for (const Collider& collider : kind.colliders(pose)) {
    const Shape& shape = collider.shape;
    if (collider.category != kind.category) {
      stroke_shape(list, shape, {faded({}, 0.45 * opacity), 1, LineStyle::dotted});
      continue;
    }

    const Color rim = faded({255, 48, 96}, opacity);
    if (shape.radius > 8 || !shape.is_circle()) {
      stroke_shape(list, shape, {.color = rim, .fill = 0.2});
      continue;
    }
    draw_patch(list, pictures.decal(Decal::glow), shape.center, shape.reach() * 2 + Vec2{18, 18},
               rim);
    fill_circle(list, shape.center, shape.radius + 1.5, faded({20, 0, 10}, opacity));
    fill_circle(list, shape.center, shape.radius + 0.8, rim);
    fill_circle(list, shape.center, shape.radius, faded({}, opacity));
  }
}

}  // namespace

void draw_world(DrawList& list, Pictures& pictures, const Stage& stage, const World& world,
                const WorldLook& look) {
  std::vector<Stamp> stamps(stage.kinds.size());
  std::vector<Body> focused;
  const Rect visible = list.visible();

  for_each_body_shown(stage, world, look.between, look.before, [&](const Body& body) {
    const Kind& kind = stage.kinds[body.kind];
    Stamp& stamp = stamps[body.kind];
    if (!stamp.made && !kind.has_turn)
      stamp = make_stamp(list, pictures, stage, kind.parts, look.opacity);

    if (stamp.usable && !kind.is_ball) {
      print_stamp(list, stamp, body);
    } else if (kind.acts || visible.grown(2 * (kind.half.x + kind.half.y)).contains(body.at)) {
      draw_body(list, pictures, stage, body, look);
      if (world.focused && kind.parts.control && kind.parts.zones.empty()) focused.push_back(body);
    }
  });

  for (const Body& body : focused) {
    draw_focus(list, pictures, stage.kinds[body.kind], body, look.opacity);
  }
}

void draw_world_overlays(DrawList& list, const Stage& stage, const World& world,
                         const WorldLook& look) {
  std::vector<Stroke> strokes;
  for (const Category& category : stage.categories) {
    Stroke& stroke = strokes.emplace_back(category_stroke(stage.settings, category.name));
    stroke.color = faded(stroke.color, look.opacity);
  }

  // In a dense crowd the dark rims would double the drawing, and hide more than they show.
  const bool crowded = world.object_count() > 4000;

  for_each_body_shown(stage, world, look.between, look.before, [&](const Body& body) {
    const Kind& kind = stage.kinds[body.kind];
    if (!kind.parts.zones.empty()) draw_zones(list, kind.parts, body, look.opacity);
    for (const Collider& collider : kind.colliders(body)) {
      (crowded ? stroke_shape : draw_hitbox)(list, collider.shape, strokes[collider.category]);
    }
  });
}

}  // namespace kasuri
