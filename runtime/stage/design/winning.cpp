// Checks that a level can be cleared: of what nothing can remove, and of blocks that are walled in.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "runtime/stage/design/cast.hpp"
#include "runtime/stage/design/hitboxes.hpp"
#include "runtime/stage/design/script.hpp"
#include "shared/text/text.hpp"

namespace kasuri::design {
namespace {

constexpr double most_reach_cells = 400'000;

/// The categories that the level has ways to remove.
struct Removers {
  CategoryMask by_ball = 0;
  CategoryMask by_damage = 0;
  CategoryMask by_blast = 0;
  CategoryMask outright = 0;  ///< By being collected, or cleared by a phase or a trigger.
  std::vector<Selector> by_action;
  bool piercing = false;

  /// For each kind, the categories of the hitboxes that can be hurt on some frame.
  std::vector<CategoryMask> soft;
};

Removers removers_of(const Cast& cast) {
  Removers removers;
  CategoryMask hurting = 0;
  for (const Role& role : cast.roles) {
    if (role.kind.parts.damage > 0) hurting |= role.kind.hitbox_categories;
    removers.by_blast |= role.kind.blast_hurts;
    removers.outright |= role.kind.phase_clears;
    for (const Gift& gift : role.kind.parts.gives) {
      removers.piercing |= gift.power == Power::pierce;
    }
  }

  for (const TriggerLink& trigger : cast.stage.triggers) {
    for (const ActionLink& action : trigger.actions) {
      removers.outright |= action.clears;
      if (action.verb == Verb::hurt)
        removers.by_action.push_back(reach_of(cast.stage, trigger, action));
    }
  }

  for (const Kind& kind : cast.stage.kinds) {
    CategoryMask& soft = removers.soft.emplace_back();
    for (const std::size_t number : live_hitboxes(kind.parts)) {
      if (hitbox_numbered(kind.parts, number).vulnerability > 0)
        soft |= category_bit(kind.category_of_hitbox[number]);
    }
  }

  for (const Rule& rule : cast.stage.rules) {
    const Effect effect = rule.row.effect;
    const CategoryMask who = category_bit(rule.who);
    if (effect == Effect::collect && (who & cast.in_play) != 0) removers.outright |= rule.hits;
    if (effect == Effect::break_ && (who & hurting) != 0) removers.by_ball |= rule.hits;
    if (effect == Effect::damage && (who & hurting) != 0) removers.by_damage |= rule.hits;
    if (effect == Effect::damage && (rule.hits & hurting) != 0) removers.by_damage |= who;
  }
  return removers;
}

enum class Removal { never, by_ball_only, otherwise };

/// Leaving its shields aside. `placed` is null for a child.
Removal bare_removal_of(const Cast& cast, const Removers& removers, const Kind& kind,
                        const Placement* placed) {
  const Parts& parts = kind.parts;
  const Vec2 velocity = placed != nullptr ? placed->velocity : Vec2{};
  const bool carried_off =
      cast.stage.settings.field.scroll.has_value() && parts.anchor != Anchor::view;
  const bool leaves = parts.edge.any(Edge::remove) && (moves(parts, velocity) || carried_off);
  const bool may_not_enter = placed != nullptr && placed->condition != no_index;
  if (leaves || may_not_enter || parts.lifetime || !parts.phases.empty() || can_be_changed(kind) ||
      ((category_bit(kind.category) | kind.hitbox_categories) & removers.outright) != 0) {
    return Removal::otherwise;
  }
  if (parts.invulnerable) return Removal::never;
  if ((kind.hitbox_categories & removers.by_blast) != 0) return Removal::otherwise;
  for (const Selector& hurt : removers.by_action) {
    if (hurt.fits(kind, placed)) return Removal::otherwise;
  }
  if (parts.armored && !removers.piercing) return Removal::never;

  const CategoryMask soft =
      removers.soft[static_cast<std::size_t>(&kind - cast.stage.kinds.data())];
  if ((soft & removers.by_damage) != 0 && !parts.armored) return Removal::otherwise;
  return (soft & removers.by_ball) != 0 ? Removal::by_ball_only : Removal::never;
}

bool has_lasting_shield(const Cast& cast, const Removers& removers, const Kind& kind) {
  return std::any_of(kind.children.begin(), kind.children.end(), [&](const ChildLink& link) {
    return link.child.shields &&
           bare_removal_of(cast, removers, cast.stage.kinds[link.kind], nullptr) == Removal::never;
  });
}

Removal removal_of(const Cast& cast, const Removers& removers, const Kind& kind,
                   const Placement& placed) {
  if (!has_lasting_shield(cast, removers, kind))
    return bare_removal_of(cast, removers, kind, &placed);

  // It can then go only in a way that takes no harm.
  const Removers harmless{.outright = removers.outright, .soft = removers.soft};
  return bare_removal_of(cast, harmless, kind, &placed);
}

/// Where the centre of a ball can get to. It errs only towards calling a place reachable.
class Reach {
 public:
  Reach(Vec2 field, double ball_radius)
      : cell_(std::max(1.0, std::sqrt(field.x * field.y / most_reach_cells))),
        columns_(static_cast<int>(field.x / cell_) + 1),
        rows_(static_cast<int>(field.y / cell_) + 1),
        radius_(ball_radius),
        cells_(index_of(0, rows_), State::open) {}

  void add_wall(const Shape& wall) {
    any_cell_within(wall, radius_ - slack(), State::open, [&](std::size_t cell) {
      cells_[cell] = State::wall;
      return false;
    });
  }

  void flood_from(Vec2 start) {
    std::vector<std::pair<int, int>> frontier;
    const auto enter = [&](int column, int row) {
      if (column < 0 || row < 0 || column >= columns_ || row >= rows_) return;
      State& state = cells_[index_of(column, row)];
      if (state != State::open) return;
      state = State::reached;
      frontier.push_back({column, row});
    };

    enter(cell_of(start.x, columns_), cell_of(start.y, rows_));
    flooded_ |= !frontier.empty();
    while (!frontier.empty()) {
      const std::pair<int, int> at = frontier.back();
      frontier.pop_back();
      enter(at.first - 1, at.second);
      enter(at.first + 1, at.second);
      enter(at.first, at.second - 1);
      enter(at.first, at.second + 1);
    }
  }

  bool flooded() const { return flooded_; }
  const Effort& effort() const { return effort_; }

  bool touches(const Shape& shape) {
    return any_cell_within(shape, radius_ + slack(), State::reached,
                           [](std::size_t) { return true; }) ||
           effort_.ran_out();
  }

 private:
  enum class State : std::uint8_t { open, wall, reached };

  /// How far a point can be from the middle of its cell.
  double slack() const { return cell_ * 0.71; }
  int cell_of(double at, int count) const {
    return static_cast<int>(std::clamp(at / cell_, 0.0, count - 1.0));
  }
  std::size_t index_of(int column, int row) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(columns_) +
           static_cast<std::size_t>(column);
  }

  /// Visits the cells of one state whose middles are near a shape, until `visit` returns true.
  template <class Visit>
  bool any_cell_within(const Shape& shape, double distance, State state, Visit visit) {
    const Rect bounds = shape.bounds().grown(distance);
    const int left = cell_of(bounds.min.x, columns_);
    const int right = cell_of(bounds.max.x, columns_);
    for (int row = cell_of(bounds.min.y, rows_); row <= cell_of(bounds.max.y, rows_); ++row) {
      if (!effort_.spend(index_of(right - left + 1, 0))) return false;
      for (int column = left; column <= right; ++column) {
        if (cells_[index_of(column, row)] != state) continue;
        if (shape.polygon && !effort_.spend(steps_to_test(shape))) return false;
        const Shape middle = Shape::circle(Vec2{column + 0.5, row + 0.5} * cell_, 0);
        if (gap_between(middle, shape).distance < distance && visit(index_of(column, row)))
          return true;
      }
    }
    return false;
  }

  double cell_;
  int columns_;
  int rows_;
  double radius_;
  std::vector<State> cells_;
  bool flooded_ = false;
  Effort effort_;
};

/// The radius of a circle that is within a shape at any angle.
double inner_radius(const Shape& shape) {
  if (!shape.polygon) return std::min(shape.half.x, shape.half.y) + shape.radius;
  return std::max(0.0, -gap_between(Shape::circle(shape.center, 0), shape).distance);
}

/// Whether a ball can get to any hitbox of an object, on any frame and at any angle of its spin.
bool is_in_reach(Reach& reach, const Kind& kind, const Placement& placed) {
  const std::vector<std::size_t> numbers = live_hitboxes(kind.parts);
  return std::any_of(numbers.begin(), numbers.end(), [&](std::size_t number) {
    const Hitbox& hitbox = hitbox_numbered(kind.parts, number);
    const Shape shape = posed(kind.parts, hitbox, starting_pose(placed));
    return reach.touches(is_spun(kind.parts, hitbox)
                             ? Shape::circle(placed.at, furthest_from(placed.at, shape))
                             : shape);
  });
}

bool is_spawned_by_action(const Stage& stage, const Kind& kind) {
  return std::any_of(stage.triggers.begin(), stage.triggers.end(), [&](const TriggerLink& trigger) {
    return std::any_of(trigger.actions.begin(), trigger.actions.end(),
                       [&](const ActionLink& action) { return action.kind == kind.origin; });
  });
}

/// Nothing if no ball is hemmed in by lasting walls.
std::optional<Reach> reach_of_balls(const Cast& cast, const std::vector<Removal>& removals) {
  CategoryMask balls = 0;
  for (const Rule& rule : cast.stage.rules) {
    if (rule.row.effect == Effect::break_) balls |= category_bit(rule.who);
  }

  // A wall counts only if it stops every ball.
  CategoryMask solid = ~CategoryMask{0};
  std::optional<double> radius;
  for (const Role& role : cast.roles) {
    if ((role.kind.hitbox_categories & balls) == 0) continue;
    if (role.kind.parts.edge.any(Edge::wrap) || role.kind.parts.edge.any(Edge::ignore) ||
        changes_hitboxes(role.kind) || is_spawned_by_action(cast.stage, role.kind))
      return std::nullopt;

    solid &= cast.stage.bounces_off(role.kind.hitbox_categories);
    for (const Collider& box : role.kind.colliders()) {
      const double own = inner_radius(box.shape);
      radius = std::min(own, radius.value_or(own));
    }
  }

  std::optional<Reach> reach;
  for (std::size_t index = 0; radius && index < cast.placed.size(); ++index) {
    const Placement& placed = *cast.placed[index];
    const Kind& kind = cast.kind_of(placed);
    const Value* enter = cast.stage.level.objects[index].overrides.find("enter");
    const bool is_late = enter != nullptr ? enter->has("tick") : kind.parts.enter.tick.has_value();
    if (removals[index] != Removal::never || moves(kind.parts, placed.velocity) || is_late)
      continue;

    // What spins, or changes with its frames, may be a gate.
    if (changes_hitboxes(kind)) continue;
    for (const Collider& box : kind.colliders({placed.at})) {
      if (!box.is_in(solid) || is_spun(kind.parts, hitbox_numbered(kind.parts, box.index)))
        continue;
      if (!reach) reach.emplace(cast.stage.settings.field.size, *radius);
      reach->add_wall(box.shape);
    }
  }
  if (!reach) return reach;

  for (const Placement* placed : cast.placed) {
    const Kind& kind = cast.kind_of(*placed);
    if (kind.parts.control || (kind.hitbox_categories & balls) != 0) reach->flood_from(placed->at);
  }
  return reach->flooded() ? std::move(reach) : std::nullopt;
}

Fix unrequired_fix(const Place& owner) {
  return {"Do not require it for a win", {{owner / "required", false}}};
}

void warn_of_lasting(const Cast& cast, const Removers& removers, std::size_t object, bool own,
                     Warnings& warnings) {
  const Kind& kind = cast.kind_of(*cast.placed[object]);
  const char* why = kind.parts.invulnerable ? "it is invulnerable"
                    : has_lasting_shield(cast, removers, kind)
                        ? "nothing can remove the child that shields it"
                    : kind.parts.armored ? "only a piercing ball hurts it, and nothing gives one"
                                         : "nothing in the level can hurt it";
  warnings.add("unreachable-win", Place() / "objects" / object,
               fmt::format("the level cannot be won: win.clear needs {} gone, but {}",
                           cast.title_of(object), why),
               unrequired_fix(own ? Place() / "objects" / object : Place() / "types" / kind.type));
}

}  // namespace

void check_winning(const Cast& cast, Warnings& warnings) {
  const CategoryMask to_clear = cast.stage.win_clear;
  if (to_clear == 0 || (!cast.stage.triggers.empty() && Script(cast).can(Verb::win))) return;

  const Removers removers = removers_of(cast);
  std::vector<Removal> removals;
  removals.reserve(cast.placed.size());
  for (const Placement* placed : cast.placed) {
    removals.push_back(removal_of(cast, removers, cast.kind_of(*placed), *placed));
  }
  std::optional<Reach> reach = reach_of_balls(cast, removals);

  const auto is_needed = [&](const Kind& kind) {
    return (category_bit(kind.category) & to_clear) != 0 && kind.parts.required;
  };

  std::set<std::string> told;
  for (std::size_t index = 0; index < cast.placed.size(); ++index) {
    const Placement& placed = *cast.placed[index];
    const Kind& kind = cast.kind_of(placed);
    if (!is_needed(kind)) continue;

    if (removals[index] == Removal::never && !cast.stage.settings.win.survive &&
        warnings.wants("unreachable-win")) {
      // Unless the cause is in its overrides, one warning speaks for all of its type, since the
      // fix mends them all.
      const Kind& type =
          kind.object == no_index ? kind : cast.stage.kinds[*cast.stage.find_type(kind.type)];
      const bool own = !is_needed(type) ||
                       cast.stage.level.objects[index].overrides.has("required") ||
                       removal_of(cast, removers, type, placed) != Removal::never;
      if (own || told.insert(kind.type).second)
        warn_of_lasting(cast, removers, index, own, warnings);
    }

    if (!reach || removals[index] != Removal::by_ball_only || moves(kind.parts, placed.velocity))
      continue;
    if (!is_in_reach(*reach, kind, placed) && warnings.wants("walled-in")) {
      const Place place = Place() / "objects" / index;
      warnings.add(
          "walled-in", place,
          fmt::format("{} is walled in: no ball can get to it, so the level cannot be cleared",
                      cast.title_of(index)),
          unrequired_fix(place));
    }
  }
  if (reach) warnings.admit(reach->effort(), "walled-in");
}

}  // namespace kasuri::design
