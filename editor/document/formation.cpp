#include "editor/document/formation.hpp"

#include "shared/geometry/angle.hpp"

namespace kasuri {

std::vector<Vec2> wall_points(Vec2 from, Vec2 to, Vec2 step) {
  const auto further_cells = [](double distance, double size, int most) {
    return static_cast<int>(std::clamp<double>(std::round(distance / size), 1 - most, most - 1));
  };
  const int columns = further_cells(to.x - from.x, step.x, most_wall_cells);
  const int rows = further_cells(to.y - from.y, step.y, most_wall_cells / (std::abs(columns) + 1));

  std::vector<Vec2> points;
  for (int row = std::min(rows, 0); row <= std::max(rows, 0); ++row) {
    for (int column = std::min(columns, 0); column <= std::max(columns, 0); ++column) {
      points.push_back(from + Vec2{column * step.x, row * step.y});
    }
  }
  return points;
}

std::vector<Vec2> row_points(Vec2 from, Vec2 to, int count) {
  std::vector<Vec2> points{from};
  for (int i = 1; i < count; ++i) {
    points.push_back(lerp(from, to, static_cast<double>(i) / (count - 1)));
  }
  return points;
}

std::vector<Vec2> arc_points(Vec2 from, Vec2 to, int count, double bend) {
  if (std::abs(bend) < 1) return row_points(from, to, count);

  const Vec2 half_chord = (to - from) * 0.5;
  const double cotangent = sine(90 - bend / 2) / sine(bend / 2);
  const Vec2 center = from + half_chord + rotated(half_chord, -90) * cotangent;

  std::vector<Vec2> points{from};
  for (int i = 1; i < count; ++i) {
    points.push_back(center + rotated(from - center, -bend * i / (count - 1)));
  }
  return points;
}

std::vector<Vec2> ring_points(Vec2 center, Vec2 first, int count) {
  std::vector<Vec2> points{first};
  for (int i = 1; i < count; ++i) {
    points.push_back(center + rotated(first - center, 360.0 * i / count));
  }
  return points;
}

Vec2 whole_pixels(Vec2 at) {
  return {std::round(at.x), std::round(at.y)};
}

}  // namespace kasuri
