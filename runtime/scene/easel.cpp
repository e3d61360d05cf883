#include "runtime/scene/easel.hpp"

#include <cmath>
#include <utility>

#include "shared/geometry/angle.hpp"

namespace kasuri {
namespace {

Vec2 from_segment(Vec2 p, Vec2 a, Vec2 b) {
  const Vec2 along = b - a;
  const double share = std::clamp(dot(p - a, along) / std::max(dot(along, along), 1e-12), 0.0, 1.0);
  return p - a - along * share;
}

double polygon_distance(const std::vector<Vec2>& corners, Vec2 p) {
  double nearest = 1e9;
  bool inside = false;
  Vec2 a = corners.back();
  for (const Vec2 b : corners) {
    const Vec2 away = from_segment(p, a, b);
    nearest = std::min(nearest, dot(away, away));
    if ((a.y > p.y) != (b.y > p.y) && (cross(b - a, p - a) > 0) == (b.y > a.y)) inside = !inside;
    a = b;
  }
  return inside ? -std::sqrt(nearest) : std::sqrt(nearest);
}

double share_down(const Rect& bounds, Vec2 p) {
  return std::clamp((p.y - bounds.min.y) / bounds.size().y, 0.0, 1.0);
}

}  // namespace

Figure Figure::disc(Vec2 center, double radius) {
  return {[=](Vec2 p) { return length(p - center) - radius; },
          Rect::around(center, {radius, radius})};
}

Figure Figure::oval(Vec2 center, Vec2 half) {
  const Vec2 inverse{1 / half.x, 1 / half.y};
  const auto distance = [=](Vec2 p) {
    const Vec2 unit = scaled(p - center, inverse);
    const double slope = length(scaled(unit, inverse));
    return slope == 0 ? -std::min(half.x, half.y) : length(unit) * (length(unit) - 1) / slope;
  };
  return {distance, Rect::around(center, half)};
}

Figure Figure::slab(Vec2 center, Vec2 half, double corner) {
  corner = std::min({corner, half.x, half.y});
  const auto distance = [=](Vec2 p) {
    const double x = std::abs(p.x - center.x) - half.x + corner;
    const double y = std::abs(p.y - center.y) - half.y + corner;
    return length({std::max(x, 0.0), std::max(y, 0.0)}) + std::min(std::max(x, y), 0.0) - corner;
  };
  return {distance, Rect::around(center, half)};
}

Figure Figure::rod(Vec2 from, Vec2 to, double radius) {
  return {[=](Vec2 p) { return length(from_segment(p, from, to)) - radius; },
          Rect{from, from}.united({to, to}).grown(radius)};
}

Figure Figure::polygon(std::vector<Vec2> corners) {
  Rect bounds{corners[0], corners[0]};
  for (const Vec2 corner : corners) {
    bounds = bounds.united({corner, corner});
  }
  return {[corners = std::move(corners)](Vec2 p) { return polygon_distance(corners, p); }, bounds};
}

Figure Figure::symmetric(std::initializer_list<Vec2> right_half) {
  std::vector<Vec2> corners(right_half);
  for (std::size_t i = right_half.size(); i-- > 0;) {
    if (corners[i].x != 0) corners.push_back({-corners[i].x, corners[i].y});
  }
  return polygon(std::move(corners));
}

Figure Figure::star(int points, double outer, double inner) {
  std::vector<Vec2> corners;
  for (int i = 0; i < points; ++i) {
    corners.push_back(direction(360.0 * i / points) * outer);
    corners.push_back(direction(360.0 * (i + 0.5) / points) * inner);
  }
  return polygon(std::move(corners));
}

Figure Figure::paired() const {
  return {[half = distance](Vec2 p) { return half({std::abs(p.x), p.y}); },
          {{-bounds.max.x, bounds.min.y}, bounds.max}};
}

Figure Figure::grown(double by) const {
  return {[inner = distance, by](Vec2 p) { return inner(p) - by; }, bounds.grown(by)};
}

Figure Figure::outline(double width) const {
  return {[inner = distance, width](Vec2 p) { return std::abs(inner(p)) - width / 2; },
          bounds.grown(width / 2)};
}

Figure Figure::within(const Figure& other) const {
  return {[a = distance, b = other.distance](Vec2 p) { return std::max(a(p), b(p)); }, bounds};
}

Figure Figure::joined(const Figure& other) const {
  return {[a = distance, b = other.distance](Vec2 p) { return std::min(a(p), b(p)); },
          bounds.united(other.bounds)};
}

Easel::Easel(int width, int height, Vec2 extent)
    : width_(width),
      height_(height),
      extent_(extent),
      texel_(2 * std::sqrt(extent.x / width * extent.y / height)),
      texels_(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), Ink{0, 0, 0, 0}) {
}

template <class Shade>
void Easel::wash_near(const Figure& figure, double reach, Shade shade) {
  const Vec2 step{2 * extent_.x / width_, 2 * extent_.y / height_};
  const auto cell = [](double offset, double size, int count) {
    return static_cast<std::size_t>(std::clamp(offset / size, 0.0, static_cast<double>(count)));
  };
  reach += std::max(step.x, step.y);
  const Rect area = figure.bounds.grown(2 * reach).moved(extent_);
  const std::size_t right = cell(area.max.x, step.x, width_);

  for (auto y = cell(area.min.y, step.y, height_); y < cell(area.max.y, step.y, height_); ++y) {
    for (auto x = cell(area.min.x, step.x, width_); x < right; ++x) {
      const Vec2 middle{static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5};
      const Vec2 p = scaled(middle, step) - extent_;
      const double distance = figure.distance(p);
      if (distance > reach) {
        // The figure cannot begin any nearer than its distance.
        x += cell(0.9 * (distance - reach), step.x, width_);
        continue;
      }

      const Ink ink = shade(p, distance);
      Ink& under = texels_[y * static_cast<std::size_t>(width_) + x];
      under = ink + under * (1 - ink.alpha);
    }
  }
}

void Easel::wash(Rect area, const std::function<Ink(Vec2)>& shade) {
  wash_near({[](Vec2) { return 0.0; }, area}, 0, [&shade](Vec2 p, double) { return shade(p); });
}

void Easel::fill(const Figure& figure, Ink ink) {
  fill(figure, ink, ink);
}

void Easel::fill(const Figure& figure, Ink top, Ink bottom) {
  wash_near(figure, 0, [&](Vec2 p, double distance) {
    const double down = share_down(figure.bounds, p);
    return (top * (1 - down) + bottom * down) * coverage(distance);
  });
}

void Easel::plate(const Figure& figure, Ink ink, double bevel) {
  const double seam = std::max(bevel * 0.4, texel_ * 0.7);
  const Vec2 to_light{-0.5 * bevel, -0.86 * bevel};

  wash_near(figure, seam, [&](Vec2 p, double distance) {
    const Ink dark = Ink{0.06, 0.01, 0, 0.9} * coverage(distance - seam);
    if (distance > texel_) return dark;

    Ink face = ink.lit(1.08 - 0.36 * share_down(figure.bounds, p));
    if (const double rim = coverage(-distance - bevel); rim > 0) {
      const double facing = rim * (figure.distance(p + to_light) - distance) / bevel;
      face = face.lit(1 + 0.42 * std::min(facing, 0.0));
      face.white += 0.3 * std::max(facing, 0.0);
    }

    const double inside = coverage(distance);
    return face * inside + dark * (1 - inside);
  });
}

void Easel::dome(Vec2 center, Vec2 half, Ink ink) {
  wash_near(Figure::oval(center, half), 0, [&](Vec2 p, double distance) {
    const Vec2 unit = scaled(p - center, {1 / half.x, 1 / half.y});
    const double from_light = length(unit - Vec2{-0.3, -0.42});
    Ink face = ink.lit(std::max(1.15 - 0.42 * from_light * from_light, 0.3));
    face.white += 0.85 * std::exp(-9 * from_light * from_light);
    return face * coverage(distance);
  });
}

void Easel::glow(const Figure& figure, double reach, Ink ink) {
  wash_near(figure, reach, [&](Vec2, double distance) {
    const double near = 1 - std::clamp(distance / reach, 0.0, 1.0);
    return ink * (near * near * (0.4 + 0.6 * near));
  });
}

Image Easel::image() const {
  const auto byte = [](double value) {
    return static_cast<std::uint8_t>(std::lrint(std::clamp(value, 0.0, 1.0) * 255));
  };

  Image image{width_, height_, {}};
  image.pixels.reserve(texels_.size());
  for (const Ink& ink : texels_) {
    image.pixels.push_back({byte(ink.tint), byte(ink.white), byte(ink.flame), byte(ink.alpha)});
  }
  return image;
}

}  // namespace kasuri
