#pragma once

#include <algorithm>
#include <cmath>

namespace kasuri {

/// A point or a vector, in pixels, with y down.
struct Vec2 {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
  friend constexpr Vec2 operator*(Vec2 a, double k) { return {a.x * k, a.y * k}; }
  friend constexpr Vec2 operator/(Vec2 a, double k) { return {a.x / k, a.y / k}; }
  constexpr Vec2& operator+=(Vec2 b) { return *this = *this + b; }
  constexpr Vec2& operator-=(Vec2 b) { return *this = *this - b; }
};

constexpr double dot(Vec2 a, Vec2 b) {
  return a.x * b.x + a.y * b.y;
}

/// Positive when `b` is clockwise of `a` on the screen.
constexpr double cross(Vec2 a, Vec2 b) {
  return a.x * b.y - a.y * b.x;
}

constexpr Vec2 scaled(Vec2 a, Vec2 factors) {
  return {a.x * factors.x, a.y * factors.y};
}

constexpr Vec2 lerp(Vec2 a, Vec2 b, double t) {
  return a + (b - a) * t;
}

inline double length(Vec2 a) {
  return std::sqrt(dot(a, a));
}

/// `a` at another length. The zero vector stays zero.
inline Vec2 with_length(Vec2 a, double wanted) {
  const double now = length(a);
  return now == 0 ? a : a * (wanted / now);
}

/// An axis-aligned rectangle.
struct Rect {
  Vec2 min;
  Vec2 max;

  friend constexpr bool operator==(Rect, Rect) = default;
  static constexpr Rect around(Vec2 center, Vec2 half) { return {center - half, center + half}; }

  constexpr Vec2 size() const { return max - min; }
  constexpr Vec2 center() const { return (min + max) * 0.5; }
  constexpr Rect moved(Vec2 by) const { return {min + by, max + by}; }
  constexpr Rect grown(double by) const { return {min - Vec2{by, by}, max + Vec2{by, by}}; }

  constexpr bool contains(Vec2 p) const {
    return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y;
  }

  /// Whether the two share some area. Touching along an edge is not enough.
  constexpr bool overlaps(Rect b) const {
    return min.x < b.max.x && b.min.x < max.x && min.y < b.max.y && b.min.y < max.y;
  }

  constexpr Rect united(Rect b) const {
    return {{std::min(min.x, b.min.x), std::min(min.y, b.min.y)},
            {std::max(max.x, b.max.x), std::max(max.y, b.max.y)}};
  }
};

}  // namespace kasuri
