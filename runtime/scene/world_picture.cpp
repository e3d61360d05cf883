#include "runtime/scene/world_picture.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/scene/art.hpp"
#include "runtime/scene/object_picture.hpp"
#include "runtime/scene/overlay.hpp"
#include "runtime/sim/body.hpp"
#include "shared/geometry/angle.hpp"

namespace kasuri {
namespace {

/// Walks one pool, and finds where each object is at the moment shown.
class PoolWalk {
 public:
  PoolWalk(const Stage& stage, const World& world, std::uint32_t pool, const WorldLook& look)
      : pool_(&world.pools[pool]),
        slot_{pool, 0},
        tick_(world.tick),
        between_(look.between),
        corner_(view_shown(stage, world, look.between).min),
        leap_(stage.view * 0.5) {
    if (look.before != nullptr && pool < look.before->pools.size()) {
      before_ = &look.before->pools[pool];
    }
  }

  bool done() const { return slot_.index == pool_->size(); }
  void next() { ++slot_.index; }
  Slot slot() const { return slot_; }
  const Facts& facts() const { return pool_->facts[slot_.index]; }
  Vec2 motion() const { return {pool_->dx[slot_.index], pool_->dy[slot_.index]}; }
  double age() const { return std::max(tick_ - facts().born - 1 + between_, 0.0); }

  /// On the field.
  Vec2 at() {
    const Vec2 now{pool_->x[slot_.index], pool_->y[slot_.index]};
    if (between_ >= 1 || facts().born == tick_) return corner_ + now;
    return corner_ + lerp(earlier(now), now, between_);
  }

 private:
  Vec2 earlier(Vec2 now) {
    if (before_ == nullptr) return now - motion();

    while (cursor_ < before_->size() && before_->facts[cursor_].order < facts().order) {
      ++cursor_;
    }
    if (cursor_ == before_->size() || before_->facts[cursor_].key != facts().key) {
      return now - motion();
    }

    // What wrapped around an edge did not cross the view to get there.
    const Vec2 was{before_->x[cursor_], before_->y[cursor_]};
    return std::abs(now.x - was.x) > leap_.x || std::abs(now.y - was.y) > leap_.y ? now : was;
  }

  const Pool* pool_;
  const Pool* before_ = nullptr;
  Slot slot_;
  std::uint32_t cursor_ = 0;
  int tick_;
  double between_;
  Vec2 corner_;
  Vec2 leap_;
};

std::vector<PoolWalk> pool_walks(const Stage& stage, const World& world, const WorldLook& look) {
  std::vector<PoolWalk> walks;
  for (std::uint32_t pool = 0; pool < world.pools.size(); ++pool) {
    if (world.pools[pool].size() > 0) walks.emplace_back(stage, world, pool, look);
  }
  return walks;
}

/// The one quad of a kind that is drawn the same whatever befalls it, as bullets are.
struct Stamp {
  bool made = false;
  bool usable = false;
  bool turns = false;
  double spin = 0;
  Quad quad;
};

Stamp make_stamp(DrawList& list, Pictures& pictures, const Stage& stage, const Parts& parts,
                 double opacity) {
  const Art art = art_of(parts);
  const bool bullet = art >= Art::shot && art <= Art::missile;
  if (parts.sprite || !parts.label.empty() || parts.control || !bullet) return {.made = true};

  // Drawn once, heading straight up, in the middle of the target.
  const std::size_t count = list.quads.size();
  draw_object(list, pictures, stage.assets, parts, list.visible().center(),
              {.opacity = opacity, .velocity = {0, -1}});
  if (list.quads.size() == count) return {.made = true};

  const ArtTraits& traits = traits_of(art);
  const Stamp stamp{true, true, parts.face || traits.pointing == Pointing::ahead, traits.spin,
                    list.quads.back()};
  list.quads.resize(count);
  return stamp;
}

void print_stamp(DrawList& list, const Stamp& stamp, Vec2 at, const PoolWalk& walk) {
  const Vec2 pixel = list.lens.to_target(at);
  if (!Rect{{}, list.size}.grown(stamp.quad.half_width + stamp.quad.half_height).contains(pixel)) {
    return;
  }

  Quad& quad = list.quads.emplace_back(stamp.quad);
  quad.x = static_cast<float>(pixel.x);
  quad.y = static_cast<float>(pixel.y);

  Vec2 up{0, -1};
  if (stamp.spin != 0) {
    up = direction(stamp.spin * walk.age());
  } else if (stamp.turns && walk.motion() != Vec2{}) {
    up = with_length(walk.motion(), 1);
  }
  quad.cos = static_cast<float>(-up.y * stamp.quad.cos - up.x * stamp.quad.sin);
  quad.sin = static_cast<float>(up.x * stamp.quad.cos - up.y * stamp.quad.sin);
}

double flash_of(const WorldLook& look, Key key) {
  const auto found = std::lower_bound(look.flashes.begin(), look.flashes.end(), key,
                                      [](const HitFlash& flash, Key k) { return flash.key < k; });
  return found != look.flashes.end() && found->key == key ? found->strength : 0;
}

void draw_body(DrawList& list, Pictures& pictures, const Stage& stage, const Body& body, Vec2 at,
               double age, const WorldLook& look) {
  const Kind& kind = stage.kinds[body.kind];
  const Vec2 size = scaled(kind.half, {2 * body.stretch, 2});
  if (body.piercing) {
    draw_patch(list, pictures.decal(Decal::glow), at, size * 4.5, faded(flame_color, look.opacity));
  }

  // A slow pulse, and no blinking, marks the time of grace.
  const double presence = body.in_grace ? 0.6 + 0.25 * sine(age * 15) : 1;
  draw_object(list, pictures, stage.assets, kind.parts, at,
              {.opacity = look.opacity * presence,
               .age = age,
               .health = body.full_health > 0 ? body.health / body.full_health : 1,
               .velocity = body.velocity,
               .stretch = body.stretch,
               .flash = flash_of(look, body.key)});

  if (body.sticky) {
    const Vec2 top = at - Vec2{0, kind.half.y};
    fill_box(list, Rect::around(top, {size.x * 0.44, 1.5}), faded({96, 240, 150}, look.opacity),
             1.5);
  }
}

/// What can hurt a ship, on top of everything.
void draw_focus(DrawList& list, Pictures& pictures, const Kind& kind, Vec2 at, double opacity) {
  for (const Collider& collider : kind.colliders) {
    const Shape shape = collider.shape.moved(at);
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

Rect view_shown(const Stage& stage, const World& world, double between) {
  Vec2 corner = world.camera;
  if (between < 1 && world.tick > 0) {
    corner = lerp(view_at(stage.settings.field, world.tick - 1).min, corner, between);
  }
  return {corner, corner + stage.view};
}

void draw_world(DrawList& list, Pictures& pictures, const Stage& stage, const World& world,
                const WorldLook& look) {
  std::vector<PoolWalk> walks = pool_walks(stage, world, look);
  std::vector<Stamp> stamps(stage.kinds.size());
  std::vector<std::pair<const Kind*, Vec2>> focused;
  const Rect visible = list.visible();

  // Each pool is in simulation order, so merging them gives the order of drawing.
  while (!walks.empty()) {
    const auto walk = std::min_element(
        walks.begin(), walks.end(),
        [](const auto& a, const auto& b) { return a.facts().order < b.facts().order; });
    const Facts& facts = walk->facts();
    const Kind& kind = stage.kinds[facts.kind];
    const Vec2 at = walk->at();

    Stamp& stamp = stamps[facts.kind];
    if (!stamp.made) stamp = make_stamp(list, pictures, stage, kind.parts, look.opacity);

    if (stamp.usable && !kind.is_ball) {
      print_stamp(list, stamp, at, *walk);
    } else if (facts.actor != no_index ||
               visible.grown(2 * (kind.half.x + kind.half.y)).contains(at)) {
      draw_body(list, pictures, stage, body_at(stage, world, walk->slot()), at, walk->age(), look);
      if (world.focused && kind.parts.control && kind.parts.zones.empty()) {
        focused.emplace_back(&kind, at);
      }
    }

    walk->next();
    if (walk->done()) walks.erase(walk);
  }

  for (const auto& [kind, at] : focused) {
    draw_focus(list, pictures, *kind, at, look.opacity);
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

  for (PoolWalk& walk : pool_walks(stage, world, look)) {
    for (; !walk.done(); walk.next()) {
      const Kind& kind = stage.kinds[walk.facts().kind];
      const Vec2 at = walk.at();
      const double stretch =
          walk.facts().actor == no_index ? 1 : body_at(stage, world, walk.slot()).stretch;

      if (!kind.parts.zones.empty()) draw_zones(list, kind.parts, at, look.opacity, stretch);
      for (const Collider& collider : kind.colliders) {
        const Shape shape = stretch == 1 ? collider.shape : stretched(collider.shape, stretch);
        if (crowded) {
          stroke_shape(list, shape.moved(at), strokes[collider.category]);
        } else {
          draw_hitbox(list, shape.moved(at), strokes[collider.category]);
        }
      }
    }
  }
}

}  // namespace kasuri
