// Checks of where things are: overlapping at the start, or out of sight.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "runtime/stage/design/cast.hpp"
#include "runtime/stage/design/hitboxes.hpp"
#include "shared/level/limits.hpp"
#include "shared/text/text.hpp"

namespace kasuri::design {
namespace {

/// A placed object's hitbox.
struct PlacedBox {
  std::size_t object = 0;
  Shape shape;
};

/// Hitboxes filed in a uniform grid.
class BoxGrid {
 public:
  BoxGrid(const std::vector<PlacedBox>& boxes, Effort& effort)
      : effort_(effort), area_(boxes.front().shape.bounds()) {
    double sizes = 0;
    for (const PlacedBox& box : boxes) {
      area_ = area_.united(box.shape.bounds());
      sizes += 2 * std::max(box.shape.reach().x, box.shape.reach().y);
    }

    const auto count = static_cast<double>(boxes.size());
    const Vec2 size = area_.size();
    cell_ =
        std::max({sizes / count, std::sqrt(size.x * size.y / count), (size.x + size.y) / count});
    columns_ = static_cast<std::size_t>(size.x / cell_) + 1;
    cells_.resize(columns_ * (static_cast<std::size_t>(size.y / cell_) + 1));
    for (const PlacedBox& box : boxes) {
      visit_cells(box.shape.bounds(), [&](std::size_t cell) {
        cells_[cell].push_back(&box);
        return false;
      });
    }
  }

  /// The first hitbox that overlaps a shape and that `counts` accepts.
  template <class Test>
  const PlacedBox* overlapping(const Shape& shape, Test counts) const {
    const PlacedBox* found = nullptr;
    if (!shape.bounds().overlaps(area_)) return found;

    visit_cells(shape.bounds(), [&](std::size_t cell) {
      for (const PlacedBox* box : cells_[cell]) {
        const std::size_t steps = steps_to_test(shape) * steps_to_test(box->shape);
        if (!effort_.spend(steps)) break;
        if (overlaps(shape, box->shape) && counts(*box)) found = box;
        if (found != nullptr) break;
      }
      return found != nullptr;
    });
    return found;
  }

 private:
  /// Until `visit` returns true, or the effort runs out.
  template <class Visit>
  void visit_cells(Rect bounds, Visit visit) const {
    const auto index = [&](double at, double min, double max) {
      return static_cast<std::size_t>((std::clamp(at, min, max) - min) / cell_);
    };
    const std::size_t left = index(bounds.min.x, area_.min.x, area_.max.x);
    const std::size_t right = index(bounds.max.x, area_.min.x, area_.max.x);
    const std::size_t bottom = index(bounds.max.y, area_.min.y, area_.max.y);
    for (std::size_t row = index(bounds.min.y, area_.min.y, area_.max.y); row <= bottom; ++row) {
      for (std::size_t column = left; column <= right; ++column) {
        if (!effort_.spend(1) || visit(row * columns_ + column)) return;
      }
    }
  }

  Effort& effort_;
  Rect area_;
  double cell_ = 1;
  std::size_t columns_ = 1;
  std::vector<std::vector<const PlacedBox*>> cells_;
};

/// The hitboxes of some categories that are there from the start. A served ball goes to its bar.
std::vector<PlacedBox> starting_boxes(const Cast& cast, CategoryMask categories, Effort& effort) {
  constexpr std::size_t steps_to_keep_a_box = 4;

  std::vector<PlacedBox> boxes;
  effort.spend(cast.placed.size() / 4);
  for (std::size_t index = 0; index < cast.placed.size(); ++index) {
    const Placement& placed = *cast.placed[index];
    const Kind& kind = cast.kind_of(placed);
    if ((kind.hitbox_categories & categories) == 0 || kind.parts.serve || placed.enters != 0 ||
        placed.condition != no_index)
      continue;

    const Colliders colliders = kind.colliders(starting_pose(placed));
    if (!effort.spend(steps_to_keep_a_box * colliders.size())) return {};
    for (const Collider& box : colliders) {
      if (box.is_in(categories)) boxes.push_back({index, box.shape});
    }
  }
  return boxes;
}

void warn_of_overlap(const Cast& cast, std::size_t row, const PlacedBox& who,
                     const PlacedBox& other, Warnings& warnings) {
  const Gap gap = gap_between(who.shape, other.shape);
  const Vec2 apart = cast.placed[who.object]->at + gap.normal * (2 - gap.distance);
  const Place place = Place() / "objects" / who.object;
  warnings.add(
      "starts-overlapping", place,
      fmt::format("{} starts overlapping {}, and collisions[{}] makes them collide at once",
                  cast.title_of(who.object), cast.title_of(other.object), row),
      Fix{"Move them apart", {{place / "at", Vec2{std::round(apart.x), std::round(apart.y)}}}});
}

/// Whether a picture, going its own way from where it is placed, ever comes into an area.
bool comes_into(Rect area, const Kind& kind, Vec2 velocity, Rect picture, Effort& effort) {
  const Parts& parts = kind.parts;
  if (parts.control || parts.homing || parts.serve || !parts.phases.empty() ||
      parts.edge.any(Edge::clamp) || parts.edge.any(Edge::wrap) || parts.edge.any(Edge::bounce) ||
      !parts.children.empty() || can_be_changed(kind) || effort.ran_out()) {
    return true;
  }

  if (parts.sine) picture = picture.grown(std::abs(parts.sine->amplitude));
  const Shape shape = Shape::box(picture.center(), picture.size());
  const Shape goal = Shape::box(area.center(), area.size());
  const auto meets = [&](Vec2 from, Vec2 motion) {
    return first_contact(shape.moved(from), goal, motion).has_value();
  };

  const Route& route = kind.route;
  effort.spend(2 * route.stops.size());
  for (std::size_t stop = 1; stop < route.stops.size(); ++stop) {
    const Vec2 from = route.stops[stop - 1].at;
    if (meets(from, route.stops[stop].at - from)) return true;
  }
  return meets(route.stops.back().at, with_length(route.onward + velocity, 4 * limits::coordinate));
}

/// Around a picture, both before it is turned and at each angle that it takes.
Rect bounds_in_play(const Parts& parts, Vec2 at) {
  const Rect upright = picture_bounds(parts, {at});
  if (parts.spin != 0 || parts.face) return Rect{at, at}.grown(length(upright.size()) / 2);
  if (parts.rotation == 0) return upright;
  return upright.united(
      Shape::box(at, upright.size()).turned(at, direction(parts.rotation)).bounds());
}

/// Around the pictures of all members of an object's wave, each within the view that it enters.
Rect wave_bounds(const Stage& stage, const Placement& first) {
  const Placement* last = &first;
  while (last != &stage.placements.back() && last[1].object == first.object) {
    ++last;
  }

  const PlayField& field = stage.settings.field;
  const Vec2 scrolled = view_at(field, last->enters).min - view_at(field, first.enters).min;
  const Parts& parts = stage.kinds[first.kind].parts;
  return bounds_in_play(parts, first.at).united(bounds_in_play(parts, last->at - scrolled));
}

}  // namespace

void check_overlaps(const Cast& cast, Warnings& warnings) {
  std::set<std::pair<std::size_t, std::size_t>> told;
  Effort effort;
  for (std::size_t row = 0; row < cast.stage.rules.size() && !effort.ran_out(); ++row) {
    const Rule& rule = cast.stage.rules[row];
    if (rule.row.effect == Effect::notify || rule.row.effect == Effect::graze) continue;
    if ((category_bit(rule.who) & cast.in_play) == 0 || (rule.hits & cast.in_play) == 0) continue;

    const std::vector<PlacedBox> whos = starting_boxes(cast, category_bit(rule.who), effort);
    if (whos.empty()) continue;
    const std::vector<PlacedBox> others = starting_boxes(cast, rule.hits, effort);
    if (others.empty()) continue;

    const bool file_whos = whos.size() < others.size();
    const BoxGrid grid(file_whos ? whos : others, effort);
    for (const PlacedBox& box : file_whos ? others : whos) {
      const PlacedBox* met = grid.overlapping(box.shape, [&](const PlacedBox& filed) {
        return filed.object != box.object && told.count(std::minmax(filed.object, box.object)) == 0;
      });
      if (met == nullptr) continue;

      told.insert(std::minmax(met->object, box.object));
      warn_of_overlap(cast, row, file_whos ? *met : box, file_whos ? box : *met, warnings);
      if (!warnings.wants("starts-overlapping")) return;
    }
  }
  warnings.admit(effort, "starts-overlapping");
}

void check_entering(const Cast& cast, Warnings& warnings) {
  const PlayField& field = cast.stage.settings.field;
  const Rect seen = view_at(field, 0).united(view_at(field, limits::ticks));
  const std::optional<int> survive = cast.stage.settings.win.survive;
  Effort effort;
  std::vector<std::size_t> too_late;

  for (std::size_t index = 0; index < cast.placed.size(); ++index) {
    const Placement& placed = *cast.placed[index];
    const Parts& parts = cast.kind_of(placed).parts;
    const auto place = [&] { return Place() / "objects" / index; };

    // An object's own `enter` is no part of its kind.
    const Value* own = cast.stage.level.objects[index].overrides.find("enter");
    const double waits_for =
        own != nullptr ? (*own)["scroll"].number() : parts.enter.scroll.value_or(0);
    if (waits_for > scroll_length(field)) {
      warnings.add(
          "never-enters", place(),
          fmt::format("{} never enters: it waits for a scroll of {} px, and the view travels {}",
                      cast.title_of(index), number_text(waits_for),
                      number_text(scroll_length(field))));
      continue;
    }
    // Triggers may hasten the scroll that it waits for.
    if (survive && placed.enters >= *survive && placed.awaits == 0) {
      too_late.push_back(index);
      continue;
    }

    // What has no picture may well stand outside, as a wall or a source of bullets.
    const Rect picture = bounds_in_play(parts, placed.at);
    if (picture.overlaps(seen) || parts.art == Art::none || !warnings.wants("outside-field"))
      continue;
    const Rect wave = wave_bounds(cast.stage, placed);
    if (comes_into(seen, cast.kind_of(placed), placed.velocity, wave, effort)) continue;

    const Vec2 half{std::min(picture.size().x, seen.size().x) / 2,
                    std::min(picture.size().y, seen.size().y) / 2};
    const Vec2 inside{std::min(std::max(placed.at.x, seen.min.x + half.x), seen.max.x - half.x),
                      std::min(std::max(placed.at.y, seen.min.y + half.y), seen.max.y - half.y)};
    warnings.add("outside-field", place(),
                 fmt::format("{} is outside the {}, and never comes in", cast.title_of(index),
                             picture.overlaps({{}, field.size}) ? "view" : "field"),
                 Fix{"Move it inside", {{place() / "at", inside}}});
  }
  warnings.admit(effort, "outside-field");
  if (too_late.empty()) return;

  // One number is the cause of them all.
  int last = 0;
  for (const Placement& placement : cast.stage.placements) {
    last = std::max(last, placement.enters);
  }
  const bool one = too_late.size() == 1;
  const std::string who =
      cast.title_of(too_late.front()) +
      (one ? " never enters" : fmt::format(" and {} more never enter", too_late.size() - 1));
  warnings.add("never-enters",
               one ? Place() / "objects" / too_late.front() : Place() / "win" / "survive",
               fmt::format("{}: the level is won on tick {}, before {} turn", who,
                           survive.value_or(0), one ? "its" : "their"),
               survive_past(last));
}

}  // namespace kasuri::design
