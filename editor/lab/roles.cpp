#include "editor/lab/roles.hpp"

namespace kasuri {
namespace {

template <class Test>
std::vector<Body> bodies_where(const Stage& stage, const World& world, CategoryMask categories,
                               Test of_kind) {
  std::vector<Body> found;
  for_each_body(stage, world, {categories}, [&](const Body& body) {
    if (of_kind(stage.kinds[body.kind])) found.push_back(body);
  });
  return found;
}

}  // namespace

bool is_mortal_pilot(const Kind& kind) {
  return kind.parts.control && !kind.parts.invulnerable;
}

CategoryMask harmful_categories(const Stage& stage) {
  CategoryMask mortal = 0;
  for (const Kind& kind : stage.kinds) {
    if (is_mortal_pilot(kind)) mortal |= kind.hitbox_categories;
  }
  return stage.met_by(mortal, Effect::damage);
}

std::vector<Body> controlled_bodies(const Stage& stage, const World& world) {
  return bodies_where(stage, world, stage.categories_that(&Category::controlled),
                      [](const Kind& kind) { return kind.parts.control.has_value(); });
}

std::vector<Body> ball_bodies(const Stage& stage, const World& world) {
  CategoryMask bouncing = 0;
  for (const Rule& rule : stage.rules) {
    if (rule.row.bounces()) bouncing |= category_bit(rule.who);
  }
  return bodies_where(stage, world, stage.owners_of(bouncing),
                      [](const Kind& kind) { return kind.is_ball && !kind.parts.control; });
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

Place place_of_hitbox(const Stage& stage, Key key, std::uint32_t kind, std::size_t number) {
  const Place within = hitbox_place(stage.kinds[kind].parts, number);
  return place_of_part(stage, key, kind, within.steps.front().key) / within.after(1);
}

}  // namespace kasuri
