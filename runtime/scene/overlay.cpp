#include "runtime/scene/overlay.hpp"

#include <algorithm>
#include <array>

#include "shared/geometry/angle.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri {
namespace {

// Okabe and Ito's colours for colour-blind readers, lightened to stand on a dark field.
constexpr Color overlay_sky{96, 196, 255};
constexpr Color overlay_orange{255, 176, 32};
constexpr Color overlay_green{24, 214, 160};
constexpr Color overlay_yellow{250, 238, 80};
constexpr Color overlay_blue{120, 148, 255};
constexpr Color overlay_vermilion{255, 112, 56};
constexpr Color overlay_pink{240, 148, 204};
constexpr Color overlay_white{244, 246, 250};

struct CategoryLook {
  std::string_view name;
  Color color;
  LineStyle style;
};

/// Categories that meet in play differ in both.
constexpr std::array<CategoryLook, 9> starter_looks{{
    {"ship", overlay_green, LineStyle::solid},
    {"ship_bullet", overlay_sky, LineStyle::dash_dot},
    {"enemy", overlay_orange, LineStyle::dashed},
    {"enemy_bullet", overlay_yellow, LineStyle::dotted},
    {"option", overlay_blue, LineStyle::dotted},
    {"ball", overlay_white, LineStyle::solid},
    {"bar", overlay_sky, LineStyle::dashed},
    {"block", overlay_vermilion, LineStyle::long_dash},
    {"pickup", overlay_pink, LineStyle::dash_dot},
}};

CategoryLook category_look(std::string_view category) {
  for (const CategoryLook& look : starter_looks) {
    if (look.name == category) return look;
  }

  // Any other takes, by its name, a pairing of colour and style that no starter category has. Green
  // is the ship's alone, since a graze ring or a shield lies around that hitbox.
  for (std::uint64_t hash = hash_text(category);; hash = mix(hash, 1)) {
    const CategoryLook look{category, starter_looks[hash % starter_looks.size()].color,
                            static_cast<LineStyle>((hash >> 32U) % line_dashes.size())};
    const auto same = [&look](const CategoryLook& other) {
      return other.color == look.color && other.style == look.style;
    };
    if (look.color != overlay_green &&
        std::none_of(starter_looks.begin(), starter_looks.end(), same))
      return look;
  }
}

/// How a level bar is turned on the field.
struct Tilt {
  Vec2 pivot;
  Vec2 up;

  Vec2 operator()(Vec2 point) const { return pivot + rotated_to(point - pivot, up); }
};

/// The arrows start on the band's top face. A ball is shown coming down from the nearer side.
void draw_bounce_arrows(DrawList& list, const Zone& zone, Rect band, bool on_left, Color color,
                        Tilt tilt) {
  const double pixel = list.ui_scale / list.lens.zoom;
  const double reach = std::clamp(band.size().x * 0.9, 16 * pixel, 28 * pixel);
  const Stroke out{.color = color};

  if (zone.bounce == Bounce::aim) {
    const int count = band.size().x > 44 * pixel ? 3 : band.size().x > 16 * pixel ? 2 : 1;
    for (int i = 0; i < count; ++i) {
      const double across = count == 1 ? 0.5 : 0.12 + 0.76 * i / (count - 1);
      const Vec2 from{band.min.x + band.size().x * across, band.min.y};
      stroke_arrow(list, tilt(from),
                   tilt(from + with_length(zone_bounce(zone, across, {0, 1}, true), reach)), out);
    }
    return;
  }

  const Vec2 falling = direction(on_left ? 145 : 215) * reach;
  const Vec2 hit{band.center().x, band.min.y};
  const Vec2 apart{zone.bounce == Bounce::reverse ? (on_left ? 4 : -4) * pixel : 0, 0};
  stroke_line(list, tilt(hit - falling + apart), tilt(hit + apart),
              {.color = faded(color, 0.7), .width = 1.2, .style = LineStyle::dotted});
  stroke_arrow(list, tilt(hit), tilt(hit + zone_bounce(zone, 0.5, falling, true)), out);
}

}  // namespace

Stroke category_stroke(const Settings& settings, std::string_view category) {
  const CategoryLook look = category_look(category);
  Stroke stroke{.color = look.color, .width = 1.8, .style = look.style, .fill = 0.14};
  for (const auto& [name, style] : settings.categories) {
    if (name == category && style.color) stroke.color = *style.color;
  }
  return stroke;
}

Color zone_color(Bounce bounce) {
  if (bounce == Bounce::reflect) return overlay_sky;
  return bounce == Bounce::reverse ? overlay_orange : overlay_pink;
}

std::vector<Rect> zone_bands(const std::vector<Zone>& zones, Rect bar) {
  double sum = 0;
  for (const Zone& zone : zones) {
    sum += zone.weight;
  }
  if (sum <= 0) return {};

  std::vector<Rect> bands;
  double left = bar.min.x;
  for (const Zone& zone : zones) {
    const double right = left + bar.size().x * zone.weight / sum;
    bands.push_back({{left, bar.min.y}, {right, bar.max.y}});
    left = right;
  }
  return bands;
}

void draw_hitbox(DrawList& list, const Shape& shape, const Stroke& stroke) {
  // A thick line would fill a small shape.
  const double reach =
      (std::min(shape.half.x, shape.half.y) + shape.radius) * list.lens.zoom / list.ui_scale;
  Stroke line = stroke;
  line.width = std::min(stroke.width, std::max(reach * 0.22, 1.1));

  const Color dark = faded({4, 6, 14, stroke.color.a}, 0.8);
  stroke_shape(list, shape,
               {.color = dark, .width = line.width + 0.9, .fill = reach < 8 ? 0.55 : 0.22});
  stroke_shape(list, shape, line);
}

void draw_hitboxes(DrawList& list, const Settings& settings, const Parts& parts, const Pose& pose,
                   double opacity) {
  for (const Hitbox& hitbox : hitboxes_of(parts, pose).hitboxes) {
    Stroke stroke =
        category_stroke(settings, hitbox.category.empty() ? parts.category : hitbox.category);
    stroke.color = faded(stroke.color, opacity);
    draw_hitbox(list, posed(parts, hitbox, pose), stroke);
  }
}

void draw_zones(DrawList& list, const Parts& parts, const Pose& pose, double opacity) {
  if (parts.zones.empty()) return;

  const Rect bar = body_bounds(parts, pose);
  const Tilt tilt{pose.at, body_up(parts, pose)};
  const double pixel = list.ui_scale / list.lens.zoom;
  const std::vector<Rect> bands = zone_bands(parts.zones, bar);
  for (std::size_t i = 0; i < bands.size(); ++i) {
    const Zone& zone = parts.zones[i];
    const Rect band = bands[i];
    const Color color = faded(zone_color(zone.bounce), opacity);
    const Shape shape = Shape::box(band.center(), band.size()).turned(tilt.pivot, tilt.up);
    stroke_shape(list, shape, {.color = faded({8, 10, 20}, 0.75 * opacity), .width = 0, .fill = 1});
    stroke_shape(list, shape, {.color = color, .width = 1, .fill = 0.66});
    if (band.size().x > 4 * pixel) {
      draw_bounce_arrows(list, zone, band, band.center().x <= bar.center().x + 1e-6, color, tilt);
    }
  }
}

}  // namespace kasuri
