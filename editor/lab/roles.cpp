#include "editor/lab/roles.hpp"

namespace kasuri {
namespace {

template <class PoolTest, class KindTest>
std::vector<Body> bodies_where(const Stage& stage, const World& world, PoolTest in_pool,
                               KindTest of_kind) {
  std::vector<Body> found;
  for (std::uint32_t pool = 0; pool < world.pools.size(); ++pool) {
    if (!in_pool(stage.categories[pool])) continue;

    const std::vector<Facts>& facts = world.pools[pool].facts;
    for (std::uint32_t index = 0; index < facts.size(); ++index) {
      if (of_kind(stage.kinds[facts[index].kind])) {
        found.push_back(body_at(stage, world, {pool, index}));
      }
    }
  }
  return found;
}

}  // namespace

CategoryMask hitbox_categories(const Kind& kind) {
  CategoryMask mask = 0;
  for (const Collider& collider : kind.colliders) {
    mask |= category_bit(collider.category);
  }
  return mask;
}

CategoryMask met_by(const Stage& stage, CategoryMask categories, Effect effect) {
  CategoryMask met = 0;
  for (const Rule& rule : stage.rules) {
    if (rule.row.effect != effect) continue;
    if ((category_bit(rule.who) & categories) != 0) met |= rule.hits;
    if ((rule.hits & categories) != 0) met |= category_bit(rule.who);
  }
  return met;
}

CategoryMask bounces_off(const Stage& stage, CategoryMask categories) {
  CategoryMask met = 0;
  for (const Rule& rule : stage.rules) {
    if (rule.row.bounces() && (category_bit(rule.who) & categories) != 0) met |= rule.hits;
  }
  return met;
}

bool is_mortal_pilot(const Kind& kind) {
  return kind.parts.control && !kind.parts.invulnerable;
}

CategoryMask harmful_categories(const Stage& stage) {
  CategoryMask mortal = 0;
  for (const Kind& kind : stage.kinds) {
    if (is_mortal_pilot(kind)) mortal |= hitbox_categories(kind);
  }
  return met_by(stage, mortal, Effect::damage);
}

Body body_in_view(const Stage& stage, const World& world, Slot slot) {
  Body body = body_at(stage, world, slot);
  body.velocity = {world.pools[slot.pool].dx[slot.index], world.pools[slot.pool].dy[slot.index]};
  return body;
}

std::vector<Body> controlled_bodies(const Stage& stage, const World& world) {
  return bodies_where(
      stage, world, [](const Category& category) { return category.controlled; },
      [](const Kind& kind) { return kind.parts.control.has_value(); });
}

std::vector<Body> ball_bodies(const Stage& stage, const World& world) {
  CategoryMask bouncing = 0;
  for (const Rule& rule : stage.rules) {
    if (rule.row.bounces()) bouncing |= category_bit(rule.who);
  }
  return bodies_where(
      stage, world,
      [&](const Category& category) { return (category.hitbox_categories & bouncing) != 0; },
      [](const Kind& kind) { return kind.is_ball && !kind.parts.control; });
}

void shelter(const Stage& stage, World& world, int until) {
  for (std::size_t category = 0; category < world.pools.size(); ++category) {
    if (!stage.categories[category].controlled) continue;

    Pool& pool = world.pools[category];
    for (Actor& actor : pool.actors) {
      if (is_controlled(stage, pool.facts[actor.index].kind)) actor.grace_until = until;
    }
  }
}

Place place_of_part(const Stage& stage, Key key, std::uint32_t kind, std::string_view part) {
  const Kind& its = stage.kinds[kind];
  const Placement* placement = stage.find_placement(key);
  const auto owner_of = [&](std::string_view name) {
    if (placement != nullptr && stage.level.objects[placement->object].overrides.has(name)) {
      return Place() / "objects" / std::size_t{placement->object};
    }
    return Place() / "types" / its.type;
  };

  const auto phase = phase_that_set(its.parts, its.phase, part);
  return phase ? owner_of("phases") / "phases" / *phase / "set" / part : owner_of(part) / part;
}

}  // namespace kasuri
