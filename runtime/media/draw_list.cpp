#include "runtime/media/draw_list.hpp"

#include <algorithm>
#include <cmath>

#include "shared/geometry/angle.hpp"

namespace kasuri {
namespace {

/// Shapes are cut this far outside the target, so that floats keep their edges exact.
constexpr double cut_margin = 4096;

std::uint8_t to_byte(double value) {
  return static_cast<std::uint8_t>(std::clamp(value, 0.0, 255.0) + 0.5);  // NOLINT(*-roundings)
}

bool can_be_seen(const DrawList& list, Vec2 center, Vec2 reach) {
  return Rect::around(center, reach).overlaps(Rect{{}, list.size}.grown(1));
}

Quad& add_quad(DrawList& list, Vec2 center, Vec2 half, Color color) {
  Quad& quad = list.quads.emplace_back();
  quad.x = static_cast<float>(center.x);
  quad.y = static_cast<float>(center.y);
  quad.half_width = static_cast<float>(half.x);
  quad.half_height = static_cast<float>(half.y);
  quad.color = color;
  return quad;
}

void add_shape(DrawList& list, Rect box, double radius, const Stroke& stroke) {
  box = {list.lens.to_target(box.min), list.lens.to_target(box.max)};
  if (radius == 0) {
    box.min = {std::max(box.min.x, -cut_margin), std::max(box.min.y, -cut_margin)};
    box.max = {std::min(box.max.x, list.size.x + cut_margin),
               std::min(box.max.y, list.size.y + cut_margin)};
  }

  const Vec2 half = box.size() * 0.5;
  if (half.x <= 0 || half.y <= 0 || stroke.color.a == 0) return;
  if (!can_be_seen(list, box.center(), half)) return;

  Quad& quad = add_quad(list, box.center(), half, stroke.color);
  quad.a = static_cast<float>(std::min({radius * list.lens.zoom, half.x, half.y}));
  quad.b = static_cast<float>(stroke.width * list.ui_scale);
  quad.c = static_cast<float>(stroke.fill);
  quad.style = stroke.style;
}

/// Returns its length on the target. `travelled` is that of the pieces before it.
double add_line(DrawList& list, Vec2 from, Vec2 to, const Stroke& stroke, double travelled) {
  from = list.lens.to_target(from);
  to = list.lens.to_target(to);
  const double span = length(to - from);
  if (!(span > 0)) return 0;

  const Vec2 along = (to - from) / span;
  const double width = stroke.width * list.ui_scale;
  const double nearest = dot(list.size * 0.5 - from, along);
  const double reach = length(list.size) * 0.5 + width;
  const double first = std::max(0.0, nearest - reach);
  const double last = std::min(span, nearest + reach);

  const Vec2 center = from + along * ((first + last) / 2);
  const Vec2 half{(last - first) / 2, width / 2};
  const Vec2 extent{std::abs(along.x) * half.x + width, std::abs(along.y) * half.x + width};
  if (last <= first || !can_be_seen(list, center, extent)) return span;

  Quad& quad = add_quad(list, center, half, stroke.color);
  quad.form = QuadForm::line;
  quad.style = stroke.style;
  quad.cos = static_cast<float>(along.x);
  quad.sin = static_cast<float>(along.y);
  quad.b = static_cast<float>(width);
  quad.d = static_cast<float>(travelled + first);
  return span;
}

void turn_quad(Quad& quad, Vec2 up) {
  quad.cos = static_cast<float>(-up.y);
  quad.sin = static_cast<float>(up.x);
}

void add_turned_shape(DrawList& list, const Shape& shape, const Stroke& stroke) {
  const double zoom = list.lens.zoom;
  const Vec2 center = list.lens.to_target(shape.center);
  if (stroke.color.a == 0 || !can_be_seen(list, center, shape.reach() * zoom)) return;

  Quad& quad =
      add_quad(list, center, (shape.half + Vec2{shape.radius, shape.radius}) * zoom, stroke.color);
  quad.a = static_cast<float>(shape.radius * zoom);
  quad.b = static_cast<float>(stroke.width * list.ui_scale);
  quad.c = static_cast<float>(stroke.fill);
  quad.style = stroke.style;
  turn_quad(quad, shape.up);
}

/// In the target's pixels. With its longest side for a base, its tip is over that.
void add_triangle(DrawList& list, std::array<Vec2, 3> points, Color color) {
  for (int turn = 0; turn < 2; ++turn) {
    const double base = length(points[1] - points[0]);
    if (base >= length(points[2] - points[1]) && base >= length(points[2] - points[0])) break;
    std::rotate(points.begin(), points.begin() + 1, points.end());
  }
  if (cross(points[1] - points[0], points[2] - points[0]) > 0) std::swap(points[0], points[1]);

  const Vec2 along = with_length(points[1] - points[0], 1);
  const Vec2 up{along.y, -along.x};
  const Vec2 middle = (points[0] + points[1]) * 0.5;
  const Vec2 half{length(points[1] - points[0]) / 2, dot(points[2] - middle, up) / 2};
  const Vec2 center = middle + up * half.y;
  if (!(half.y > 1e-3) || !can_be_seen(list, center, {half.x + half.y, half.x + half.y})) return;

  Quad& quad = add_quad(list, center, half, color);
  quad.form = QuadForm::triangle;
  quad.a = static_cast<float>(dot(points[2] - middle, along));

  // Two soft edges that meet let some of the ground through, so opaque triangles are grown a
  // little.
  quad.b = color.a == 255 ? 0.5F : 0;
  turn_quad(quad, up);
}

void add_polygon(DrawList& list, const Shape& shape, const Stroke& stroke) {
  if (!shape.bounds().overlaps(list.visible())) return;
  if (stroke.fill > 0) {
    for (const std::vector<Vec2>& part : convex_parts_of(shape)) {
      fill_convex(list, {part.data(), part.size()}, faded(stroke.color, stroke.fill));
    }
  }
  if (stroke.width <= 0) return;

  // As for other shapes, the line lies just inside.
  const std::vector<Vec2> points = points_of(shape);
  const double inset = stroke.width * list.ui_scale / list.lens.zoom / 2;
  double travelled = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 to = points[(i + 1) % points.size()];
    const Vec2 along = with_length(to - points[i], inset);
    const Vec2 inward{-along.y, along.x};
    travelled += add_line(list, points[i] + inward, to + inward, stroke, travelled);
  }
}

}  // namespace

Lens lens_to_fit(Rect shown, Rect target) {
  const Vec2 size{std::max(shown.size().x, 1e-3), std::max(shown.size().y, 1e-3)};
  const double zoom = std::max(std::min(target.size().x / size.x, target.size().y / size.y), 1e-9);
  return {shown.center() - target.center() / zoom, zoom};
}

void DrawList::begin(Vec2 target_size, Lens field_lens, double scale) {
  size = target_size;
  lens = field_lens;
  ui_scale = scale;
  quads.clear();
}

Color faded(Color color, double opacity) {
  color.a = to_byte(color.a * opacity);
  return color;
}

Color blend(Color from, Color to, double share) {
  const auto channel = [share](int a, int b) { return to_byte(a + (b - a) * share); };
  return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b),
          channel(from.a, to.a)};
}

void fill_circle(DrawList& list, Vec2 center, double radius, Color color) {
  stroke_circle(list, center, radius, {.color = color, .width = 0, .fill = 1});
}

void fill_box(DrawList& list, Rect box, Color color, double corner_radius) {
  add_shape(list, box, corner_radius, {.color = color, .width = 0, .fill = 1});
}

void stroke_circle(DrawList& list, Vec2 center, double radius, const Stroke& stroke) {
  add_shape(list, Rect::around(center, {radius, radius}), radius, stroke);
}

void stroke_box(DrawList& list, Rect box, const Stroke& stroke, double corner_radius) {
  add_shape(list, box, corner_radius, stroke);
}

void stroke_shape(DrawList& list, const Shape& shape, const Stroke& stroke) {
  if (shape.is_upright()) return add_shape(list, shape.bounds(), shape.radius, stroke);
  (shape.polygon ? add_polygon : add_turned_shape)(list, shape, stroke);
}

void fill_convex(DrawList& list, std::span<const Vec2> points, Color color) {
  const Lens& lens = list.lens;
  for (std::size_t i = 2; i < points.size(); ++i) {
    add_triangle(
        list, {lens.to_target(points[0]), lens.to_target(points[i - 1]), lens.to_target(points[i])},
        color);
  }
}

void stroke_line(DrawList& list, Vec2 from, Vec2 to, const Stroke& stroke) {
  add_line(list, from, to, stroke, 0);
}

void stroke_path(DrawList& list, std::span<const Vec2> points, const Stroke& stroke) {
  double travelled = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    travelled += add_line(list, points[i - 1], points[i], stroke, travelled);
  }
}

void stroke_arrow(DrawList& list, Vec2 from, Vec2 to, const Stroke& stroke) {
  stroke_line(list, from, to, stroke);

  const double barb = (4 + 1.5 * stroke.width) * list.ui_scale / list.lens.zoom;
  const Vec2 back = with_length(from - to, std::min(barb, length(to - from) * 0.45));
  const Stroke head{.color = stroke.color, .width = stroke.width};
  stroke_line(list, to, to + rotated(back, 30), head);
  stroke_line(list, to, to + rotated(back, -30), head);
}

void draw_patch(DrawList& list, const Patch& patch, Vec2 center, Vec2 size, Color tint,
                double degrees, double flash) {
  center = list.lens.to_target(center);
  const Vec2 half = Vec2{std::abs(size.x), std::abs(size.y)} * (list.lens.zoom / 2);
  const Vec2 reach = degrees == 0 ? half : Vec2{half.x + half.y, half.x + half.y};
  if (patch.width <= 0 || half.x <= 0 || half.y <= 0 || !can_be_seen(list, center, reach)) return;

  Quad& quad = add_quad(list, center, half, tint);
  quad.form = patch.form;
  quad.page = patch.page;
  quad.flash = to_byte(flash * 255);
  quad.a = patch.x;
  quad.b = patch.y;
  quad.c = patch.x + patch.width;
  quad.d = patch.y + patch.height;
  if (size.x < 0) std::swap(quad.a, quad.c);
  if (size.y < 0) std::swap(quad.b, quad.d);

  if (degrees != 0) turn_quad(quad, direction(degrees));
}

}  // namespace kasuri
