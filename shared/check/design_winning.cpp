// Checks that a level can be cleared: of what nothing can remove, and of blocks that are walled in.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "shared/check/design_cast.hpp"
#include "shared/text/text.hpp"

namespace kasuri::design {
namespace {

constexpr double most_reach_cells = 400'000;

/// The categories that the level has ways to remove.
struct Removers {
  Mask by_ball = 0;
  Mask by_damage = 0;
  Mask by_blast = 0;
  Mask outright = 0;  ///< By being collected, or cleared by a phase.
  bool piercing = false;
};

Removers removers_of(const Cast& cast) {
  Removers removers;
  Mask hurting = 0;
  for (const Role& role : cast.roles) {
    if (role.parts.damage > 0) hurting |= role.box_categories;
    if (const std::optional<Explode>& blast = role.parts.explode) {
      removers.by_blast |= blast->hurts.empty() ? role.category : cast.mask_of(blast->hurts);
    }
    for (const Phase& phase : role.parts.phases) {
      removers.outright |= cast.mask_of(phase.clears);
    }
    for (const Gift& gift : role.parts.gives) {
      removers.piercing |= gift.power == Power::pierce;
    }
  }

  for (std::size_t index = 0; index < cast.rows.size(); ++index) {
    const Effect effect = cast.settings.collisions[index].effect;
    const RowMasks row = cast.rows[index];
    if (effect == Effect::collect && (row.who & cast.in_play) != 0) removers.outright |= row.hits;
    if (effect == Effect::break_ && (row.who & hurting) != 0) removers.by_ball |= row.hits;
    if (effect == Effect::damage && (row.who & hurting) != 0) removers.by_damage |= row.hits;
    if (effect == Effect::damage && (row.hits & hurting) != 0) removers.by_damage |= row.who;
  }
  return removers;
}

enum class Removal { never, by_ball_only, otherwise };

Removal removal_of(const Cast& cast, const Removers& removers, const Placed& placed) {
  const Role& role = *placed.role;
  const Parts& parts = role.parts;
  const bool carried_off = cast.settings.field.scroll.has_value() && parts.anchor != Anchor::view;
  const bool leaves =
      parts.edge.any(Edge::remove) && (moves(parts, placed.velocity) || carried_off);
  if (leaves || parts.lifetime || !parts.phases.empty() ||
      ((role.category | role.box_categories) & removers.outright) != 0) {
    return Removal::otherwise;
  }
  if (parts.invulnerable) return Removal::never;
  if ((role.box_categories & removers.by_blast) != 0) return Removal::otherwise;
  if (parts.armored && !removers.piercing) return Removal::never;

  Mask soft = 0;
  for (const Box& box : role.boxes) {
    if (box.vulnerability > 0) soft |= box.category;
  }
  if ((soft & removers.by_damage) != 0 && !parts.armored) return Removal::otherwise;
  return (soft & removers.by_ball) != 0 ? Removal::by_ball_only : Removal::never;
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

/// Nothing if no ball is hemmed in by lasting walls.
std::optional<Reach> reach_of_balls(const Cast& cast, const std::vector<Removal>& removals) {
  Mask balls = 0;
  for (std::size_t index = 0; index < cast.rows.size(); ++index) {
    if (cast.settings.collisions[index].effect == Effect::break_) balls |= cast.rows[index].who;
  }

  // A wall counts only if it stops every ball.
  Mask solid = ~Mask{0};
  std::optional<double> radius;
  for (const Role& role : cast.roles) {
    if ((role.box_categories & balls) == 0) continue;
    if (role.parts.edge.any(Edge::wrap) || role.parts.edge.any(Edge::ignore)) return std::nullopt;

    Mask stops = 0;
    for (std::size_t index = 0; index < cast.rows.size(); ++index) {
      const bool its_row = (cast.rows[index].who & role.box_categories) != 0;
      if (its_row && cast.settings.collisions[index].bounces()) stops |= cast.rows[index].hits;
    }
    solid &= stops;
    for (const Box& box : role.boxes) {
      const double own = std::min(box.shape.reach().x, box.shape.reach().y);
      radius = std::min(own, radius.value_or(own));
    }
  }

  std::optional<Reach> reach;
  for (std::size_t index = 0; radius && index < cast.placed.size(); ++index) {
    const Placed& placed = cast.placed[index];
    const Parts& parts = placed.role->parts;
    if (removals[index] != Removal::never || moves(parts, placed.velocity) || parts.enter.tick)
      continue;

    for (const Box& box : placed.role->boxes) {
      if ((box.category & solid) == 0) continue;
      if (!reach) reach.emplace(cast.settings.field.size, *radius);
      reach->add_wall(box.shape.moved(placed.object->at));
    }
  }
  if (!reach) return reach;

  for (const Placed& placed : cast.placed) {
    if (placed.role->parts.control || (placed.role->box_categories & balls) != 0) {
      reach->flood_from(placed.object->at);
    }
  }
  return reach->flooded() ? std::move(reach) : std::nullopt;
}

Fix unrequired_fix(const Place& owner) {
  return {"Do not require it for a win", {{owner / "required", false}}};
}

void warn_of_lasting(const Cast& cast, std::size_t object, Warnings& warnings) {
  const Role& role = *cast.placed[object].role;
  const char* why = role.parts.invulnerable ? "it is invulnerable"
                    : role.parts.armored    ? "only a piercing ball hurts it, and nothing gives one"
                                            : "nothing in the level can hurt it";
  const bool own = role.object.has_value();
  warnings.add("unreachable-win", Place() / "objects" / object,
               fmt::format("the level cannot be won: win.clear needs {} gone, but {}",
                           cast.title_of(object), why),
               unrequired_fix(own ? Place() / "objects" / object : Place() / "types" / role.type));
}

}  // namespace

void check_winning(const Cast& cast, Warnings& warnings) {
  const Mask to_clear = cast.mask_of(cast.settings.win.clear);
  if (to_clear == 0) return;

  const Removers removers = removers_of(cast);
  std::vector<Removal> removals;
  removals.reserve(cast.placed.size());
  for (const Placed& placed : cast.placed) {
    removals.push_back(removal_of(cast, removers, placed));
  }
  std::optional<Reach> reach = reach_of_balls(cast, removals);

  std::set<const Role*> told;
  for (std::size_t index = 0; index < cast.placed.size(); ++index) {
    const Placed& placed = cast.placed[index];
    const Role& role = *placed.role;
    if ((role.category & to_clear) == 0 || !role.parts.required) continue;

    // One warning speaks for all of a type, since its fix mends them all.
    if (removals[index] == Removal::never && !cast.settings.win.survive &&
        (role.object || told.insert(&role).second) && warnings.wants("unreachable-win")) {
      warn_of_lasting(cast, index, warnings);
    }

    if (!reach || removals[index] != Removal::by_ball_only || moves(role.parts, placed.velocity))
      continue;
    const bool touched = std::any_of(role.boxes.begin(), role.boxes.end(), [&](const Box& box) {
      return reach->touches(box.shape.moved(placed.object->at));
    });
    if (!touched && warnings.wants("walled-in")) {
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
