#include "runtime/sim/body.hpp"

#include <fmt/core.h>

#include <cstring>

#include "runtime/sim/tick.hpp"

namespace kasuri {

namespace {

/// Two floats side by side. Both zeros hash alike.
std::uint64_t float_bits(float a, float b) {
  const float both[2] = {a + 0.0F, b + 0.0F};
  std::uint32_t bits[2];
  std::memcpy(bits, both, sizeof bits);
  return (std::uint64_t{bits[0]} << 32U) | bits[1];
}

}  // namespace

Body body_at(const Stage& stage, const World& world, Slot slot) {
  const Pool& pool = world.pools[slot.pool];
  const Facts& facts = pool.facts[slot.index];
  Body body{.key = facts.key,
            .kind = facts.kind,
            .order = facts.order,
            .at = Vec2{pool.x[slot.index], pool.y[slot.index]} + world.camera,
            .velocity = {pool.dx[slot.index], pool.dy[slot.index]},
            .health = facts.health,
            .full_health = full_health(stage, facts),
            .age = world.tick - facts.born};
  if (facts.actor == no_index) return body;

  const Actor& actor = pool.actors[facts.actor];
  if (actor.on_field && world.tick > 0) {
    body.velocity += world.camera - view_at(stage.settings.field, world.tick - 1).min;
  }
  body.stretch = actor.width.factor;
  body.in_grace = actor.grace_until > world.tick;
  body.resting = actor.resting;
  body.sticky = actor.sticky.until > world.tick;
  body.piercing = actor.pierce.until > world.tick;
  return body;
}

std::optional<Slot> find_slot(const World& world, Key key) {
  for (std::uint32_t pool = 0; pool < world.pools.size(); ++pool) {
    const std::vector<Facts>& all = world.pools[pool].facts;
    for (std::uint32_t i = 0; i < all.size(); ++i) {
      if (all[i].key == key) return Slot{pool, i};
    }
  }
  return std::nullopt;
}

std::optional<Body> find_body(const Stage& stage, const World& world, Key key) {
  const auto slot = find_slot(world, key);
  return slot ? std::optional(body_at(stage, world, *slot)) : std::nullopt;
}

std::vector<Body> bodies(const Stage& stage, const World& world) {
  std::vector<Body> all;
  all.reserve(world.object_count());
  for (std::uint32_t pool = 0; pool < world.pools.size(); ++pool) {
    const auto earlier = static_cast<std::ptrdiff_t>(all.size());
    for (std::uint32_t i = 0; i < world.pools[pool].size(); ++i) {
      all.push_back(body_at(stage, world, {pool, i}));
    }
    std::inplace_merge(all.begin(), all.begin() + earlier, all.end(),
                       [](const Body& a, const Body& b) { return a.order < b.order; });
  }
  return all;
}

Shape shape_of(const Body& body, const Collider& collider) {
  return stretched(collider.shape, body.stretch).moved(body.at);
}

Rect view_of(const Stage& stage, const World& world) {
  return {world.camera, world.camera + stage.view};
}

std::uint64_t hash_of(const World& world) {
  // A sum, so that the hash says nothing of how objects are stored.
  std::uint64_t objects = 0;
  for (const Pool& pool : world.pools) {
    for (std::uint32_t i = 0; i < pool.size(); ++i) {
      const std::uint64_t placed = mix(pool.facts[i].key, float_bits(pool.x[i], pool.y[i]));
      objects +=
          mix(mix(placed, float_bits(pool.dx[i], pool.dy[i])), float_bits(pool.facts[i].health, 0));
    }
  }

  std::uint64_t hash = mix(objects, static_cast<std::uint64_t>(world.tick));
  hash = mix(hash, static_cast<std::uint64_t>(world.score));
  hash = mix(hash, static_cast<std::uint64_t>(world.lives));
  return mix(hash, static_cast<std::uint64_t>(world.outcome));
}

std::string hash_digits(std::uint64_t hash) {
  return fmt::format("{:016x}", hash);
}

}  // namespace kasuri
