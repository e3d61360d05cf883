// Checks of the collision table: tunnelling, sticking, and categories that nothing looks for.

#include <fmt/core.h>

#include <cmath>
#include <limits>

#include <algorithm>
#include <numbers>
#include "runtime/stage/design/cast.hpp"
#include "runtime/stage/design/hitboxes.hpp"
#include "shared/level/fields.hpp"
#include "shared/text/text.hpp"

namespace kasuri::design {
namespace {

Fix swept_fix(std::size_t row) {
  return {"Detect with \"swept\"", {{Place() / "collisions" / row / "detect", Value("swept")}}};
}

enum class Along { x, y, any };

/// Of the hitboxes of some categories, the one that moves furthest for its thickness.
struct Fleetest {
  const Role* role = nullptr;
  double speed = 0;
  double thickness = std::numeric_limits<double>::infinity();
};

void keep_fleeter(Fleetest& best, const Fleetest& each) {
  if (each.speed - each.thickness > best.speed - best.thickness) best = each;
}

/// How far something must go through a shape to pass it, along x and along y. For a turned shape
/// and a polygon it is the mean, since a thin arm can have large bounds.
Vec2 thickness_of(const Shape& shape) {
  const Vec2 size = shape.bounds().size();
  if (shape.is_upright()) return shape.reach() * 2;

  const std::vector<Vec2> points = points_of(shape);
  const double area = std::abs(signed_area(points)) +
                      shape.radius * (4 * shape.half.x + std::numbers::pi * shape.radius);
  return {area / size.y, area / size.x};
}

/// The same for a hitbox as it lies in play: facing its way, and at the worst of its spin.
Vec2 thickness_in_play(const Role& role, const Hitbox& hitbox) {
  const Parts& parts = role.kind.parts;
  if (is_spun(parts, hitbox)) {
    const Shape shape = posed(parts, hitbox, {});
    double least = std::numeric_limits<double>::infinity();
    for (int angle = 0; angle < 180; angle += 15) {
      least = std::min(least, thickness_of(shape.turned({}, direction(angle))).x);
    }
    return {least, least};
  }

  const auto going = [&](Vec2 velocity) {
    return thickness_of(posed(parts, hitbox, {.velocity = velocity}));
  };
  return {going({role.axis_speed.x, 0}).x, going({0, role.axis_speed.y}).y};
}

/// The fleetest of every category.
class Fleet {
 public:
  explicit Fleet(const Cast& cast) {
    for (const Role& role : cast.roles) {
      if (role.kind.beam_gun != no_index) continue;
      for (const std::size_t number : role.hitboxes) {
        const Parts& parts = role.kind.parts;
        const Hitbox& hitbox = hitbox_numbered(parts, number);
        const Vec2 size = thickness_in_play(role, hitbox);
        const double swing = is_spun(parts, hitbox)
                                 ? std::abs(parts.spin) * radians_per_degree *
                                       furthest_from({}, posed(parts, hitbox, {}))
                                 : 0;

        const CategoryMask category = category_bit(role.kind.category_of_hitbox[number]);
        keep_fleeter(best_[{category, Along::x}], {&role, role.axis_speed.x + swing, size.x});
        keep_fleeter(best_[{category, Along::y}], {&role, role.axis_speed.y + swing, size.y});
        keep_fleeter(best_[{category, Along::any}],
                     {&role, role.speed + swing, std::max(size.x, size.y)});
      }
    }
  }

  Fleetest of(CategoryMask categories, Along along) const {
    Fleetest best;
    for (const auto& [key, each] : best_) {
      if ((key.first & categories) != 0 && key.second == along) keep_fleeter(best, each);
    }
    return best;
  }

 private:
  std::map<std::pair<CategoryMask, Along>, Fleetest> best_;
};

std::string tenths(double number) {
  return number_text(std::round(number * 10) / 10);
}

void check_tunnelling(const Cast& cast, const Fleet& fleet, std::size_t index, Warnings& warnings) {
  const Row& row = cast.stage.rules[index].row;
  for (const Along along : {Along::y, Along::x, Along::any}) {
    const Fleetest who = fleet.of(category_bit(cast.stage.rules[index].who), along);
    const Fleetest other = fleet.of(cast.stage.rules[index].hits, along);
    const double speed = who.speed + other.speed;
    const double thickness = who.thickness + other.thickness;
    if (speed < thickness) continue;

    const Place place = Place() / "collisions" / index;
    warnings.add("can-tunnel", place / "detect",
                 fmt::format("{}: {} can tunnel through {}: they close at up to {} px a tick, and "
                             "\"{}\" can miss them from {}",
                             place.text(),
                             in_quotes((who.speed >= other.speed ? who : other).role->kind.type),
                             in_quotes((who.speed >= other.speed ? other : who).role->kind.type),
                             tenths(speed), choice_name(row.detect), tenths(thickness)),
                 swept_fix(index));
    return;
  }
}

void warn_of_sticking(const Cast& cast, const Fleet& fleet, std::size_t index, Warnings& warnings) {
  const Row& row = cast.stage.rules[index].row;
  const Place place = Place() / "collisions" / index;
  const Role* bar = fleet.of(cast.stage.rules[index].hits, Along::any).role;
  if (bar == nullptr) return;

  warnings.add(
      "can-stick", place / "detect",
      fmt::format("{}: {} can stick in {}: under \"center\", one that enters from the side "
                  "bounces on every tick, and one that clips a corner is missed",
                  place.text(), in_quotes(row.who), in_quotes(bar->kind.type)),
      swept_fix(index));
}

/// The row that a role's use suggests.
std::optional<Fix> row_fix(const Cast& cast, const Role& role, const std::string& category) {
  const Role* pilot = nullptr;
  const Role* target = nullptr;
  const CategoryMask foes = cast.stage.mask_of(cast.stage.settings.win.clear);
  for (const Role& each : cast.roles) {
    if (each.kind.parts.control && (pilot == nullptr || !each.kind.parts.weapons.empty()))
      pilot = &each;
    const bool foe = (category_bit(each.kind.category) & foes) != 0;
    if (foe && (target == nullptr || !each.kind.parts.weapons.empty())) target = &each;
  }

  const Role* who = role.fired_by_player ? target : pilot;
  const bool pickup = !role.kind.parts.gives.empty();
  if (who == nullptr || !(pickup || role.fired_by_player || role.fired_by_others))
    return std::nullopt;

  const char* effect = pickup ? "collect" : "damage";
  const Value row = Value::record(
      {{"who", who->kind.parts.category}, {"hits", Value::list({category})}, {"effect", effect}});
  return Fix{fmt::format("Add a row: {} hits {}, {}", who->kind.parts.category, category, effect),
             {{Place() / "collisions" / cast.stage.rules.size(), row}}};
}

void check_categories(const Cast& cast, Warnings& warnings) {
  CategoryMask named = 0;
  CategoryMask harmful = 0;
  for (std::size_t index = 0; index < cast.stage.rules.size(); ++index) {
    const CategoryMask both =
        category_bit(cast.stage.rules[index].who) | cast.stage.rules[index].hits;
    named |= both;
    if (cast.stage.rules[index].row.effect != Effect::graze) harmful |= both;
  }

  CategoryMask told = 0;
  for (const Role& role : cast.roles) {
    const bool is_unseen = role.kind.parts.art == Art::none && role.kind.beam_gun == no_index;
    if (role.is_option || role.kind.parts.category == "option" || is_unseen) continue;

    const bool bullet = role.fired_by_player || role.fired_by_others;
    for (const std::size_t index : role.hitboxes) {
      const CategoryMask category = category_bit(role.kind.category_of_hitbox[index]);
      if ((category & ((bullet ? harmful : named) | told)) != 0) continue;
      told |= category;

      const std::string& own = hitbox_numbered(role.kind.parts, index).category;
      const std::string& name = own.empty() ? role.kind.parts.category : own;
      const Place place = own.empty() ? cast.place_of(role.kind, "category")
                                      : cast.place_of_hitbox(role.kind, index) / "category";
      warnings.add("unchecked-category", place,
                   fmt::format("{}: no row of the collision table {} {}, so {} {}", place.text(),
                               (category & named) != 0 ? "does more than graze" : "names",
                               in_quotes(name), in_quotes(role.kind.type),
                               bullet ? "is a harmless bullet" : "collides with nothing there"),
                   row_fix(cast, role, name));
    }
  }
}

}  // namespace

void check_collision_table(const Cast& cast, Warnings& warnings) {
  const Fleet fleet(cast);
  for (std::size_t index = 0; index < cast.stage.rules.size(); ++index) {
    const Row& row = cast.stage.rules[index].row;
    const bool used = (category_bit(cast.stage.rules[index].who) & cast.in_play) != 0 &&
                      (cast.stage.rules[index].hits & cast.in_play) != 0;
    if (!used || row.detect == Detect::swept) continue;

    check_tunnelling(cast, fleet, index, warnings);
    if (row.detect == Detect::center && row.bounces())
      warn_of_sticking(cast, fleet, index, warnings);
  }
  check_categories(cast, warnings);
}

}  // namespace kasuri::design
