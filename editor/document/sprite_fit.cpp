#include "editor/document/sprite_fit.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "editor/document/number_text.hpp"
#include "runtime/scene/object_picture.hpp"
#include "runtime/scene/rasterise.hpp"

namespace kasuri {
namespace {

double to_half_pixel(double length) {
  return std::max(0.5, rounded_to(length, 0.5));
}

Value placed_hitbox(const char* key, const Value& size, Vec2 offset) {
  const Vec2 rounded{rounded_to(offset.x, 0.5), rounded_to(offset.y, 0.5)};
  const Value hitbox = Value::record({{key, size}});
  return rounded == Vec2() ? hitbox : hitbox.with("offset", rounded);
}

}  // namespace

std::optional<Fit> fit_to_image(const Image& image, double zoom) {
  const Vec2 middle = Vec2{static_cast<double>(image.width), static_cast<double>(image.height)} / 2;
  std::vector<Vec2> opaque;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (image.at(x, y).a >= 128) opaque.push_back(Vec2{x + 0.5, y + 0.5} - middle);
    }
  }
  if (opaque.empty()) return std::nullopt;

  Rect bounds = Rect::around(opaque.front(), {0.5, 0.5});
  Vec2 sum;
  for (const Vec2 pixel : opaque) {
    bounds = bounds.united(Rect::around(pixel, {0.5, 0.5}));
    sum += pixel;
  }

  const auto area = static_cast<double>(opaque.size());
  const Vec2 center = sum / area;
  const double radius = std::sqrt(area / std::numbers::pi);
  const auto shared = static_cast<double>(
      std::ranges::count_if(opaque, [&](Vec2 pixel) { return length(pixel - center) < radius; }));

  const Vec2 size = bounds.size();
  const Vec2 box{to_half_pixel(size.x / zoom), to_half_pixel(size.y / zoom)};
  return Fit{placed_hitbox("radius", to_half_pixel(radius / zoom), center / zoom),
             placed_hitbox("box", box, bounds.center() / zoom), shared / (2 * area - shared),
             area / (size.x * size.y)};
}

std::optional<Fit> fit_to_picture(const Parts& parts, const Assets& assets, Pictures& pictures) {
  if (parts.sprite && !pictures.image(assets, parts.sprite->image)) return std::nullopt;

  // Hitboxes are given before flip and scale.
  Parts plain = parts;
  plain.flip = Flip::none;
  plain.scale = 1;
  plain.face = false;
  plain.label.clear();
  plain.tint.reset();

  const double reach = std::ceil(length(parts.size) / 2) + 1;
  const double zoom = std::min(4.0, 320 / reach);
  const double side = 2 * std::ceil(reach * zoom);

  DrawList list;
  list.begin({side, side}, {Vec2{side, side} / (-2 * zoom), zoom});
  draw_object(list, pictures, assets, plain, {});
  return fit_to_image(rasterise(list, pictures), zoom);
}

Value reshaped_hitbox(const Value& hitbox, bool box) {
  if (hitbox.has(box ? "box" : "radius")) return hitbox.without(box ? "radius" : "box");
  if (box) {
    const double side = 2 * hitbox["radius"].number(8);
    return hitbox.without("radius").with("box", Vec2{side, side});
  }
  const Vec2 size = hitbox["box"].pair().value_or(Vec2{16, 16});
  return hitbox.without("box").with("radius", std::min(size.x, size.y) / 2);
}

Value with_fitted_hitbox(const Value& hitboxes, std::size_t index, const Value& fitted) {
  const Value old = hitboxes.item(index).without("radius").without("box").without("offset");
  return hitboxes.with_item(index, overridden(fitted, old));
}

}  // namespace kasuri
