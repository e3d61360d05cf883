#pragma once

#include <algorithm>
#include <functional>
#include <initializer_list>
#include <vector>

#include "runtime/media/image.hpp"

// What the built-in art is painted with. A figure is a distance to its outline, so the same
// strokes give smooth edges at any size.

namespace kasuri {

/// A colour as amounts of the object's tint, of white and of flame, so that one painting serves
/// every tint. They are premultiplied: with no `alpha`, an ink only adds light.
struct Ink {
  double tint = 0;
  double white = 0;
  double flame = 0;
  double alpha = 1;

  friend Ink operator*(Ink a, double k) {
    return {a.tint * k, a.white * k, a.flame * k, a.alpha * k};
  }
  friend Ink operator+(Ink a, Ink b) {
    return {a.tint + b.tint, a.white + b.white, a.flame + b.flame, a.alpha + b.alpha};
  }

  Ink lit(double by) const { return {tint * by, white * by, flame * by, alpha}; }
};

struct Figure {
  std::function<double(Vec2)> distance;  ///< Negative inside.
  Rect bounds;

  static Figure disc(Vec2 center, double radius);
  static Figure oval(Vec2 center, Vec2 half);
  static Figure slab(Vec2 center, Vec2 half, double corner = 0);
  static Figure rod(Vec2 from, Vec2 to, double radius);
  static Figure polygon(std::vector<Vec2> corners);

  /// A polygon from the corners of its right half, top to bottom.
  static Figure symmetric(std::initializer_list<Vec2> right_half);

  /// With `points` tips.
  static Figure star(int points, double outer, double inner);

  /// With its mirror image. It must lie to the right of the middle.
  Figure paired() const;
  Figure grown(double by) const;
  Figure outline(double width) const;
  Figure within(const Figure& other) const;
  Figure joined(const Figure& other) const;
};

class Easel {
 public:
  /// The picture spans from `-extent` to `extent`.
  Easel(int width, int height, Vec2 extent);

  /// The size of a texel.
  double texel() const { return texel_; }

  void fill(const Figure& figure, Ink ink);

  /// From one ink at the figure's top to another at its bottom.
  void fill(const Figure& figure, Ink top, Ink bottom);

  /// A raised plate, lit from the top left, with a dark seam around it.
  void plate(const Figure& figure, Ink ink, double bevel = 0.07);

  /// A shiny sphere.
  void dome(Vec2 center, Vec2 half, Ink ink);

  /// Light that fades to nothing at `reach` from the figure.
  void glow(const Figure& figure, double reach, Ink ink);

  /// Lays the ink that `shade` gives for each point over an area.
  void wash(Rect area, const std::function<Ink(Vec2)>& shade);

  /// How much of a texel at this distance from an outline lies inside it.
  double coverage(double distance) const { return std::clamp(0.5 - distance / texel_, 0.0, 1.0); }

  Rect whole() const { return Rect::around({}, extent_); }
  Image image() const;

 private:
  /// `shade` takes a point and its distance from the figure, and is spared those beyond `reach`.
  template <class Shade>
  void wash_near(const Figure& figure, double reach, Shade shade);

  int width_;
  int height_;
  Vec2 extent_;
  double texel_;
  std::vector<Ink> texels_;
};

}  // namespace kasuri
