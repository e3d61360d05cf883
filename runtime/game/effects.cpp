#include "runtime/game/effects.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/game/hud.hpp"
#include "runtime/scene/lettering.hpp"
#include "runtime/scene/object_picture.hpp"
#include "runtime/sim/body.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri {
namespace {

constexpr std::size_t most_particles = 2500;
constexpr std::size_t most_flashes = 256;
constexpr int flash_ticks = 7;
constexpr Color ember{255, 168, 72};

/// Where two objects touch: on the larger, nearest to the smaller.
Vec2 touching_point(const Stage& stage, const Detail& detail) {
  if (detail.other_kind == no_index) return detail.who_at;

  const Vec2 who = stage.kinds[detail.who_kind].half;
  const Vec2 other = stage.kinds[detail.other_kind].half;
  const bool who_is_larger = who.x * who.y > other.x * other.y;
  const Rect large =
      who_is_larger ? Rect::around(detail.who_at, who) : Rect::around(detail.other_at, other);
  const Vec2 small = who_is_larger ? detail.other_at : detail.who_at;
  return {std::clamp(small.x, large.min.x, large.max.x),
          std::clamp(small.y, large.min.y, large.max.y)};
}

}  // namespace

double Effects::chance() {
  return unit_interval(scramble(++draws_));
}

void Effects::add(Particle particle) {
  particle.born = tick_ - 1 + particle.delay;
  if (particles_.size() < most_particles) particles_.push_back(particle);
}

void Effects::sparks(Vec2 at, int count, double reach, Color color) {
  for (int i = 0; i < count; ++i) {
    add({.at = at,
         .travel = direction(360 * chance()) * (reach * (0.35 + 0.65 * chance())),
         .size = 3.5 + 3 * chance(),
         .life = 10 + reach * 0.25 + 12 * chance(),
         .color = color});
  }
}

void Effects::flash(const Kind& kind, Key key) {
  // A boss is under steady fire, and must keep its colours.
  if (hits_.size() < most_flashes)
    hits_.push_back({key, tick_, kind.parts.health_bar ? 0.22 : 0.7});
}

void Effects::destroy(const Kind& kind, const Detail& detail) {
  using Form = Particle::Form;
  const Vec2 at = detail.who_at;
  const Color color =
      has_images(kind.parts) ? kind.parts.tint.value_or(ember) : color_of(kind.parts);
  const double radius = std::min((kind.half.x + kind.half.y) / 2, 120.0);

  if (kind.parts.score > 0) {
    add({.form = Form::score,
         .at = at,
         .travel = {0, -18},
         .size = 11,
         .life = 40,
         .score = kind.parts.score});
  }
  if (const int clip = kind.parts.clip_for[Occasion::die]; clip >= 0) {
    if (dying_.size() < most_particles) {
      dying_.push_back({detail.who_kind, at, detail.angle, tick_,
                        ticks_once_through(kind.parts, clip), detail.flip});
    }
    return;
  }
  if (radius <= 8)
    return add({.form = Form::glow, .at = at, .size = 12 + radius * 2, .life = 8, .color = color});

  const auto somewhere = [&] {
    return at + scaled(kind.half, {2 * chance() - 1, 2 * chance() - 1});
  };
  for (int i = 0; i < 9; ++i) {
    const Vec2 from = somewhere();
    add({.form = Form::shard,
         .at = from,
         .travel = (from - at) * (0.6 + chance()) + direction(360 * chance()) * 12,
         .size = 2.5 + chance() * std::min(radius * 0.25, 6.0),
         .life = 26 + 18 * chance(),
         .color = blend(color, {}, 0.35 * chance())});
  }
  add({.form = Form::glow, .at = at, .size = radius * 4.5, .life = 14, .color = color});
  if (!kind.parts.hitboxes.empty() && kind.parts.hitboxes[0].box && !kind.parts.health_bar) return;

  add({.form = Form::glow, .at = at, .size = radius * 5.5, .life = 22, .color = ember});
  add({.form = Form::ring, .at = at, .size = radius * 2.4, .life = 20, .color = color});
  sparks(at, 10 + static_cast<int>(radius / 2), radius * 3.2, ember);
  for (int i = 0; kind.parts.health_bar && i < 10; ++i) {
    add({.form = Form::glow,
         .at = somewhere(),
         .size = radius * 3,
         .life = 24,
         .color = ember,
         .delay = 4.0 * i});
  }
}

void Effects::touch(const Stage& stage, const Event& event, const Detail& detail) {
  using Form = Particle::Form;
  const Kind& who = stage.kinds[detail.who_kind];
  const Vec2 point = touching_point(stage, detail);

  switch (event.kind) {
    case EventKind::damage:
    case EventKind::break_:
      if (detail.who_hurt) flash(who, event.who);
      if (detail.other_hurt) flash(stage.kinds[detail.other_kind], event.other);
      if (detail.who_hurt || detail.other_hurt || event.kind == EventKind::break_) {
        sparks(point, 3, 18, {255, 220, 160});
      }
      break;
    case EventKind::bounce:
    case EventKind::wall:
    case EventKind::launch:
      add({.form = Form::glow, .at = point, .size = 34, .life = 12, .color = color_of(who.parts)});
      add({.form = Form::ring, .at = point, .size = 14, .life = 12, .color = {200, 228, 255, 150}});
      break;
    case EventKind::collect: {
      const Color color = color_of(stage.kinds[detail.other_kind].parts);
      add({.form = Form::ring, .at = detail.other_at, .size = 30, .life = 18, .color = color});
      sparks(detail.other_at, 8, 30, color);
      break;
    }
    case EventKind::graze:
      sparks(lerp(detail.who_at, detail.other_at, 0.5), 2, 20, {190, 236, 255});
      break;
    case EventKind::destroyed:
      destroy(who, detail);
      break;
    case EventKind::explode: {
      const double radius = who.parts.explode ? who.parts.explode->radius : 40;
      add({.form = Form::glow,
           .at = detail.who_at,
           .size = radius * 3.4,
           .life = 20,
           .color = ember});
      add({.form = Form::ring, .at = detail.who_at, .size = radius, .life = 16, .color = ember});
      sparks(detail.who_at, 14, std::min(radius * 1.3, 160.0), ember);
      break;
    }
    case EventKind::phase:
    case EventKind::respawn:
      add({.form = Form::ring,
           .at = detail.who_at,
           .size = who.half.x * 4,
           .life = 30,
           .color = color_of(who.parts)});
      break;
    default:
      break;
  }
}

void Effects::leave_trails(const Stage& stage, const World& world) {
  constexpr std::uint32_t most_trails = 24;
  CategoryMask few = 0;
  for (std::uint32_t category = 0; category < stage.categories.size(); ++category) {
    if (count_of(world, category) <= most_trails) few |= category_bit(category);
  }

  for_each_body(stage, world, {few}, [&](const Body& body) {
    const Kind& kind = stage.kinds[body.kind];
    if (!kind.is_ball || body.resting) return;

    for (const double ahead : {0.0, 0.5}) {
      add({.form = Particle::Form::trail,
           .at = body.at + body.motion * ahead,
           .size = std::min(kind.half.x, 20.0) * 3,
           .life = 12,
           .color = faded(color_of(kind.parts), 0.18),
           .delay = 1 + ahead});
    }
  });
}

void Effects::watch(const Stage& stage, const World& world, const Events& events) {
  tick_ = world.tick;
  std::erase_if(particles_, [this](const Particle& p) { return p.born + p.life < tick_ - 1; });
  std::erase_if(dying_, [this](const Dying& one) { return one.born + one.life < tick_; });
  std::erase_if(hits_, [this](const Hit& hit) { return hit.tick + flash_ticks < tick_; });

  for (const Event& event : events.list) {
    if (event.kind == EventKind::life_lost) life_lost_ = tick_;

    const Detail* detail = events.detail(event);
    if (detail == nullptr || detail->who_kind == no_index || event.kind == EventKind::fire)
      continue;
    if (particles_.size() < most_particles) touch(stage, event, *detail);
  }
  leave_trails(stage, world);
}

void Effects::clear() {
  *this = {};
}

std::span<const HitFlash> Effects::flashes(double tick) {
  flashes_.clear();
  for (const Hit& hit : hits_) {
    const double strength = hit.strength * std::min(1 - (tick - hit.tick) / flash_ticks, 1.0);
    if (strength > 0) flashes_.push_back({hit.key, static_cast<float>(strength)});
  }
  std::sort(flashes_.begin(), flashes_.end(), [](const HitFlash& a, const HitFlash& b) {
    return a.key != b.key ? a.key < b.key : a.strength > b.strength;
  });
  return flashes_;
}

void Effects::draw_particle(DrawList& list, Pictures& pictures, const Particle& particle,
                            double tick) {
  const double age = (tick - particle.born) / particle.life;
  if (age < 0 || age >= 1) return;

  const double left = 1 - age;
  const double eased = 1 - left * left * left;
  const Vec2 at = particle.at + particle.travel * eased;
  const Vec2 size{particle.size, particle.size};

  switch (particle.form) {
    case Particle::Form::spark:
      return draw_patch(list, pictures.decal(Decal::spark), at,
                        scaled(size, {left, left + 2 * left * left}), particle.color,
                        angle_of(particle.travel));
    case Particle::Form::shard:
      return draw_patch(list, pictures.art(Art::gem, {12, 12}), at + Vec2{0, 26 * age * age},
                        size * 1.6, faded(particle.color, std::min(2 * left, 1.0)),
                        particle.travel.x * 14 * age + particle.travel.y * 40);
    case Particle::Form::glow:
      return draw_patch(list, pictures.decal(Decal::glow), at, size * (0.5 + 0.5 * eased),
                        faded(particle.color, left));
    case Particle::Form::trail:
      return draw_patch(list, pictures.decal(Decal::spark), at, size * (0.3 + 0.7 * left),
                        faded(particle.color, left));
    case Particle::Form::ring:
      return stroke_circle(list, at, particle.size * eased,
                           {.color = faded(particle.color, left * 0.8), .width = 1 + 2 * left});
    case Particle::Form::score:
      return draw_text(list, pictures, fmt::format("{}", particle.score), at,
                       {.size = legible(list, particle.size),
                        .color = faded({}, std::min(2 * left, 0.9)),
                        .align = TextAlign::center,
                        .shadow = true});
  }
}

void Effects::draw_behind(DrawList& list, Pictures& pictures, const Stage& stage,
                          double tick) const {
  for (const Dying& one : dying_) {
    // The level may have been edited since it died.
    const auto age = static_cast<std::int64_t>(std::ceil(tick)) - one.born;
    if (one.kind >= stage.kinds.size() || age >= one.life) continue;

    const Parts& parts = stage.kinds[one.kind].parts;
    const FrameId frame = frame_at(parts, parts.clip_for[Occasion::die], age);
    if (frame.clip < 0) continue;
    draw_object(list, pictures, stage.assets, parts,
                {.at = one.at, .frame = frame, .flip = one.flip}, {.angle = one.angle});
  }
  for (const Particle& particle : particles_) {
    if (particle.form == Particle::Form::trail) draw_particle(list, pictures, particle, tick);
  }
}

void Effects::draw(DrawList& list, Pictures& pictures, Rect view, double tick) const {
  for (const Particle& particle : particles_) {
    if (particle.form != Particle::Form::trail) draw_particle(list, pictures, particle, tick);
  }

  constexpr double warning_ticks = 40;
  const double left = std::min(1 - (tick - life_lost_) / warning_ticks, 1.0);
  if (left > 0) {
    const double height = view.size().y * 0.4;
    draw_patch(list, pictures.decal(Decal::fade), {view.center().x, view.max.y - height / 2},
               {view.size().x, -height}, faded({255, 40, 70}, 0.45 * left));
  }
}

}  // namespace kasuri
