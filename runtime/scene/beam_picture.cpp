#include "runtime/scene/beam_picture.hpp"

#include <algorithm>

#include "runtime/scene/object_picture.hpp"
#include "shared/geometry/angle.hpp"

namespace kasuri {

void draw_beam(DrawList& list, Pictures& pictures, const Stage& stage, const Body& body,
               double opacity) {
  const Kind& kind = stage.kinds[body.kind];
  const Beam beam = stage.guns[kind.beam_gun].weapon.beam.value_or(Beam());
  const Parts& type = stage.kinds[kind.type_index].parts;
  const Color color = color_of(type);
  const Vec2 end = body.at + direction(body.turn + 90) * (beam.length * body.stretch);
  const double radius = kind.half.y;

  const auto fill = [&](double half_width, Color tint, double strength) {
    stroke_shape(list, Shape::capsule(body.at, end, half_width),
                 {.color = faded(tint, strength * opacity), .width = 0, .fill = 1});
  };
  const auto flare = [&](Vec2 at, double size) {
    const Patch glow = pictures.decal(Decal::glow);
    draw_patch(list, glow, at, Vec2{size, size} * 2, faded(color, opacity));
    draw_patch(list, glow, at, Vec2{size, size}, faded({}, opacity));
  };

  if (kind.after_warning != no_index) {
    const double ripe = std::clamp(body.age / beam.warn, 0.0, 1.0);
    fill(radius * ripe, color, 0.16);
    fill(0.75, blend(color, {}, 0.4), 0.5 + 0.4 * ripe);
    flare(body.at, (radius * 2 + 8) * (0.3 + 0.7 * ripe));
    return;
  }

  const double pulse = sine(body.age * 24);
  if (!draw_strip(list, pictures, stage.assets, type, body.at, end, body.age - beam.warn,
                  opacity)) {
    for (const double spread : {1.0, 0.7, 0.45, 0.2}) {
      fill(radius + spread * (4 + radius * 0.5 + pulse), color, 0.09);
    }
    fill(radius, color, 0.95);
    fill(radius * 0.78, blend(color, {}, 0.3), 1);
    fill(radius * (0.58 + 0.04 * pulse), blend(color, {}, 0.65), 1);
    fill(radius * (0.36 + 0.05 * pulse), {}, 1);
  }

  flare(body.at, radius * 3 + 10 + pulse);
  if (body.stretch < 1) flare(end, radius * 2.5 + 10 - 2 * pulse);
}

}  // namespace kasuri
