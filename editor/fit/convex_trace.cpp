#include "editor/fit/convex_trace.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

namespace kasuri {
namespace {

double area_of(const Shape& convex) {
  return 4 * (convex.half.x * convex.half.y + convex.radius * convex.half.x) +
         std::numbers::pi * convex.radius * convex.radius;
}

/// A round shape's points lie a little outside it, so that the area is the same.
std::vector<Vec2> as_polygon(const Shape& convex) {
  if (convex.radius == 0) return points_of(convex);

  static const std::array<Vec2, 13> half_circle = [] {
    std::array<Vec2, 13> points;
    for (std::size_t i = 0; i < points.size(); ++i) {
      points[i] = direction(15 * static_cast<double>(i)) * 1.00575;
    }
    return points;
  }();

  std::vector<Vec2> points;
  points.reserve(2 * half_circle.size());
  for (const double side : {1, -1}) {
    for (const Vec2 out : half_circle) {
      const Vec2 own = (Vec2{convex.half.x, 0} + out * convex.radius) * side;
      points.push_back(convex.center + rotated_to(own, convex.up));
    }
  }
  return points;
}

/// Tversky's index. At a `strictness` of 1, it is what shape and art share over what either covers;
/// above that, sticking out counts for more.
double likeness(const Shape& convex, const TracedArt& art, double strictness) {
  const std::vector<Vec2> points = as_polygon(convex);
  const double shared = art.coverage.within(points);
  return shared / (art.coverage.total() + strictness * (signed_area(points) - shared));
}

/// Welzl's algorithm, as loops. The stride stands in for his shuffle.
Shape circle_around(const std::vector<Vec2>& hull) {
  const auto point = [&](std::size_t i) { return hull[i * 7919 % hull.size()]; };
  Shape circle = Shape::circle(point(0), 0);
  const auto holds = [&](Vec2 p) { return length(p - circle.center) <= circle.radius + 1e-9; };

  for (std::size_t i = 1; i < hull.size(); ++i) {
    const Vec2 a = point(i);
    if (holds(a)) continue;
    circle = Shape::circle(a, 0);
    for (std::size_t j = 0; j < i; ++j) {
      if (holds(point(j))) continue;
      const Vec2 b = point(j) - a;
      circle = Shape::circle(a + b / 2, length(b) / 2);
      for (std::size_t k = 0; k < j; ++k) {
        const Vec2 c = point(k) - a;
        if (holds(point(k)) || cross(b, c) == 0) continue;
        const Vec2 out = (c * dot(b, b) - b * dot(c, c)) / (2 * cross(b, c));
        circle = Shape::circle(a + Vec2{out.y, -out.x}, length(out));
      }
    }
  }
  return circle;
}

Shape box_around(const std::vector<Vec2>& hull, Vec2 up) {
  const Vec2 first = rotated_to(hull.front(), turned_back(up));
  Rect bounds{first, first};
  for (const Vec2 point : hull) {
    const Vec2 own = rotated_to(point, turned_back(up));
    bounds = bounds.united({own, own});
  }
  return {rotated_to(bounds.center(), up), bounds.size() / 2, 0, up};
}

/// One that is `plump` times as thick as it must be, which can make it much shorter.
Shape capsule_around(const std::vector<Vec2>& hull, Vec2 up, double plump) {
  const Shape box = box_around(hull, up);
  const double radius = box.half.y * plump;
  double left = std::numeric_limits<double>::infinity();
  double right = -left;
  for (const Vec2 point : hull) {
    const Vec2 own = rotated_to(point - box.center, turned_back(up));
    const double reach = std::sqrt(std::max(radius * radius - own.y * own.y, 0.0));
    left = std::min(left, own.x + reach);
    right = std::max(right, own.x - reach);
  }
  return {box.center + rotated_to({(left + right) / 2, 0}, up),
          {std::max(right - left, 0.0) / 2, 0},
          radius,
          up};
}

/// The least box or capsule lies along a side of the hull, or nearly so.
Shape least_around(const std::vector<Vec2>& hull, ShapeKind kind) {
  std::vector<Vec2> ups{straight_up, {1, 0}, direction(45), direction(-45)};
  for (std::size_t i = 0; i < hull.size(); ++i) {
    const Vec2 along = with_length(hull[(i + 1) % hull.size()] - hull[i], 1);
    ups.push_back({along.y, -along.x});
  }

  Shape best;
  const auto consider = [&](const Shape& shape) {
    if (best == Shape{} || area_of(shape) < 0.99 * area_of(best)) best = shape;
  };
  for (const Vec2 up : ups) {
    if (kind == ShapeKind::box) {
      consider(box_around(hull, up));
      continue;
    }
    for (const double plump : {1.0, 1.03, 1.08, 1.16, 1.3}) {
      consider(capsule_around(hull, up, plump));
    }
  }
  return best;
}

/// A small change to a shape, in its own axes.
struct Nudge {
  Vec2 center = {};
  Vec2 half = {};
  double radius = 0;
  double turn = 0;  ///< How far its ends go round.
};

std::vector<Nudge> nudges_for(ShapeKind kind, bool may_turn) {
  std::vector<Nudge> nudges{{{1, 0}}, {{0, 1}}};
  for (const double side : {0.5, -0.5}) {
    if (kind == ShapeKind::circle) nudges.push_back({{side, 0}, {}, 0.5});
    if (kind != ShapeKind::circle) nudges.push_back({{side, 0}, {0.5, 0}});
    if (kind == ShapeKind::box) nudges.push_back({{0, side}, {0, 0.5}});
    if (kind != ShapeKind::box) nudges.push_back({{0, side}, {}, 0.5});
    if (may_turn) nudges.push_back({{0, side}, {}, 0, 0.5});
  }
  if (kind == ShapeKind::circle) nudges.push_back({.radius = 1});
  if (kind == ShapeKind::capsule) nudges.push_back({{}, {-1, 0}, 1});
  if (may_turn) nudges.push_back({.turn = 1});
  return nudges;
}

Shape nudged(Shape shape, const Nudge& nudge, double by) {
  shape.center += rotated_to(nudge.center * by, shape.up);
  if (nudge.turn != 0) {
    const double arm = std::max(shape.half.x, shape.half.y) + shape.radius;
    shape.up = rotated(shape.up, nudge.turn * by / arm / radians_per_degree);
  }
  shape.half += nudge.half * by;
  shape.half.x = std::max(shape.half.x, 0.0);
  shape.radius += nudge.radius * by;
  return shape;
}

struct Climb {
  const TracedArt& art;
  ShapeKind kind;
  bool may_turn;
  double strictness;

  /// A pattern search: it takes each nudge that helps, and halves them when none does.
  std::pair<Shape, double> from(Shape shape) const {
    const std::vector<Nudge> nudges = nudges_for(kind, may_turn);
    const double finest = std::max(art.step / 4, art.extent / 1024);
    double best = likeness(shape, art, strictness);
    double by = art.extent / 8;
    for (int round = 0; round < 60 && by >= finest; ++round) {
      const double before = best;
      for (const Nudge& nudge : nudges) {
        for (const double way : {by, -by}) {
          const Shape tried = nudged(shape, nudge, way);
          const double thickness =
              kind == ShapeKind::box ? std::min(tried.half.x, tried.half.y) : tried.radius;
          const double score = thickness < art.step / 2 ? 0 : likeness(tried, art, strictness);
          if (score <= best + 1e-6) continue;

          shape = tried;
          best = score;
          break;
        }
      }
      if (best == before) by /= 2;
    }
    return {shape, best};
  }

  /// The better of two searches: one inward from `outer`, and one outward from the art's core.
  std::pair<Shape, double> between(const Shape& outer) const {
    Shape core{art.deepest, {}, art.greatest_depth, outer.up};
    if (kind == ShapeKind::box) core = {core.center, Vec2{0.7, 0.7} * core.radius, 0, outer.up};

    const auto inward = from(outer);
    const auto outward = from(core);
    return outward.second > inward.second + 1e-3 ? outward : inward;
  }
};

Shape quarter_turned(Shape shape) {
  shape.up = {-shape.up.y, shape.up.x};
  if (shape.radius == 0) std::swap(shape.half.x, shape.half.y);
  return shape;
}

/// The same shape, described so that its `up` is as near as can be to another.
Shape aligned(Shape shape, Vec2 up) {
  if (shape.radius == 0 && std::abs(dot(shape.up, up)) < std::abs(cross(shape.up, up))) {
    shape = quarter_turned(shape);
  }
  if (dot(shape.up, up) < 0) shape.up = -shape.up;
  return shape;
}

}  // namespace

Shape ConvexRange::at(double forgiving) const {
  const Shape end = aligned(forgiving < 0.5 ? covering : inside, matching.up);
  const double share = std::abs(2 * forgiving - 1);
  return aligned({lerp(matching.center, end.center, share), lerp(matching.half, end.half, share),
                  std::lerp(matching.radius, end.radius, share),
                  with_length(lerp(matching.up, end.up, share), 1)},
                 matching.radius == 0 ? straight_up : matching.up);
}

ConvexRange convex_range(const TracedArt& art, ShapeKind kind, bool may_turn) {
  ConvexRange range;
  const Climb level{art, kind, false, 1};
  const Climb turning{art, kind, true, 1};

  if (kind == ShapeKind::circle) {
    range.covering = circle_around(art.hull);
    range.matching = level.between(range.covering).first;
  } else {
    // A shape that is square to the picture is easier to work with, so a turn has to earn its
    // place.
    const Shape least = least_around(art.hull, kind);
    std::pair<Shape, double> square;
    std::pair<Shape, double> turned;
    if (kind == ShapeKind::box) {
      range.covering = box_around(art.hull, straight_up);
      square = level.between(range.covering);
      if (may_turn && area_of(least) < 0.8 * area_of(range.covering)) range.covering = least;
    } else {
      range.covering = least;
      square = level.between(capsule_around(art.hull, straight_up, 1));
      const auto standing = level.between(capsule_around(art.hull, {1, 0}, 1));
      if (standing.second > square.second) square = standing;
    }
    if (may_turn) turned = turning.between(least);

    const double margin = kind == ShapeKind::box ? 1.12 : 1.03;
    range.matching = (turned.second > square.second * margin ? turned : square).first;
  }

  constexpr double well_inside = 0.8;
  range.inside = Climb{art, kind, false, 60}.between(range.matching).first;
  range.inside.half = range.inside.half * well_inside;
  range.inside.radius *= well_inside;
  return range;
}

bool covers(const Shape& convex, const TracedArt& art) {
  return std::ranges::all_of(art.hull, [&](Vec2 point) {
    return gap_between(Shape::circle(point, 0), convex).distance < 1e-9;
  });
}

bool lies_inside(const Shape& convex, const TracedArt& art) {
  const std::vector<Vec2> points = as_polygon(convex);
  return signed_area(points) - art.coverage.within(points) < 1e-6;
}

}  // namespace kasuri
