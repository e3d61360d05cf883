#include "editor/ui/lab/lab_overlays.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "editor/ui/lab/lab_widgets.hpp"
#include "editor/ui/lab/why_page.hpp"
#include "runtime/media/draw_list.hpp"
#include "runtime/scene/overlay.hpp"
#include "runtime/sim/body.hpp"

namespace kasuri {
namespace {

/// A trail that has no point for longer than this is broken: its object was lost and came back.
constexpr int trail_break_ticks = 3;

/// From dark violet to pale yellow, so that it reads by lightness alone.
Color heat_color(double heat) {
  constexpr std::array<Color, 4> ramp{
      {{70, 30, 140}, {190, 50, 120}, {250, 130, 40}, {255, 245, 160}}};
  const double place = heat * (ramp.size() - 1);
  const std::size_t low = std::min(static_cast<std::size_t>(place), ramp.size() - 2);
  return faded(blend(ramp[low], ramp[low + 1], place - static_cast<double>(low)),
               std::min(0.72, 0.08 + 1.4 * heat));
}

void draw_heat_key(Canvas& canvas, const std::string& title) {
  const float width = std::max(ui::text_size(title, ui::Font::small).x, ui::px(120));
  const ImVec2 min = ui::to_im(canvas.view.screen.min + Vec2{ui::px(10), ui::px(10)});
  const float left = min.x + ui::px(10);
  canvas.overlay.AddRectFilled(min, {min.x + width + ui::px(20), min.y + ui::px(56)},
                               ui::faded(ui::color::raised, 0.94F), ui::px(6));
  ui::draw_caption(canvas.overlay, {left, min.y + ui::px(7)}, {}, title, ui::color::text);

  constexpr int steps = 24;
  for (int step = 0; step < steps; ++step) {
    const auto x = [&](int edge) {
      return std::round(left + width * static_cast<float>(edge) / steps);
    };
    canvas.overlay.AddRectFilled({x(step), min.y + ui::px(26)}, {x(step + 1), min.y + ui::px(34)},
                                 ui::packed(heat_color((step + 1.0) / steps)));
  }
  ui::draw_caption(canvas.overlay, {left, min.y + ui::px(37)}, {}, "seldom", ui::color::faint);
  ui::draw_caption(canvas.overlay, {left + width, min.y + ui::px(37)}, {1, 0}, "often",
                   ui::color::faint);
}

void draw_future(DrawList& scene, const Future& future, Color color, LineStyle style) {
  for (const GhostTrail& trail : future.trails) {
    const Stroke stroke{faded(color, trail.player ? 0.95 : 0.6), trail.player ? 2.0 : 1.4, style};
    stroke_path(scene, trail.points, stroke);
    if (trail.destroyed && trail.player) {
      stroke_cross(scene, trail.points.back(), color);
    } else {
      fill_circle(scene, trail.points.back(), ui::px(3) / scene.lens.zoom, stroke.color);
    }
  }
}

}  // namespace

void stroke_cross(DrawList& scene, Vec2 at, Color color, double size) {
  const double arm = size * ui::px(5) / scene.lens.zoom;

  stroke_line(scene, at - Vec2{arm, arm}, at + Vec2{arm, arm}, {color, size * 2.4});
  stroke_line(scene, at - Vec2{arm, -arm}, at + Vec2{arm, -arm}, {color, size * 2.4});
}

void draw_heat_map(Canvas& canvas, const HeatMap& map, std::uint64_t peak,
                   const std::string& title) {
  fill_box(canvas.scene, {{}, settings_of(canvas.document.level()).field.size}, {6, 8, 14, 120});
  for (int row = 0; row < map.rows(); ++row) {
    for (int column = 0; column < map.columns(); ++column) {
      const auto count = static_cast<double>(map.at(column, row));
      if (count == 0) continue;

      // Whole pixels, so that no seam shows between two squares.
      const auto corner = [&](int across, int down) {
        const Vec2 pixel = canvas.scene.lens.to_target(Vec2{1.0 * across, 1.0 * down} * map.cell());
        return canvas.scene.lens.to_field({std::round(pixel.x), std::round(pixel.y)});
      };
      fill_box(canvas.scene, {corner(column, row), corner(column + 1, row + 1)},
               heat_color(std::pow(std::min(count / static_cast<double>(peak), 1.0), 0.7)));
    }
  }
  draw_heat_key(canvas, title);
}

void draw_run_trail(Canvas& canvas, const Recording& recording, int from, int to) {
  const Stroke pilot{ui::unpacked(ui::faded(ui::color::accent, 0.75F)), 1.6};
  const Stroke ball{ui::unpacked(ui::faded(ui::color::as_played, 0.45F)), 1.1, LineStyle::dotted};
  const std::vector<TrailPoint>& trail = recording.trail();

  std::map<Key, const TrailPoint*> last;
  for (auto point = std::ranges::lower_bound(trail, from, {}, &TrailPoint::tick);
       point != trail.end() && point->tick <= to; ++point) {
    const TrailPoint*& before = last[point->key];
    if (before != nullptr && point->tick - before->tick <= trail_break_ticks &&
        point->taken_back == before->taken_back) {
      stroke_line(canvas.scene, before->at, point->at, point->controlled ? pilot : ball);
    }
    before = &*point;
  }

  for (const Mark& mark : recording.marks()) {
    if (mark.kind == MarkKind::death && mark.tick >= from && mark.tick <= to) {
      stroke_cross(canvas.scene, mark.at, ui::unpacked(ui::color::error));
    }
  }
}

void draw_ghosts(Canvas& canvas, const WhatIf& ghosts) {
  draw_future(canvas.scene, ghosts.after, ui::unpacked(ui::color::what_if), LineStyle::solid);
  draw_future(canvas.scene, ghosts.before, ui::unpacked(ui::color::as_played), LineStyle::dashed);
}

void draw_spotlight(Canvas& canvas, const Stage& stage, const World& world,
                    const Finding& finding) {
  fill_box(canvas.scene, canvas.scene.visible(), {8, 10, 18, 130});
  for (const Party* party : {&finding.who, &finding.other}) {
    const std::optional<Body> body = find_body(stage, world, party->key);
    if (!body) continue;

    // The hitbox is the stage's, which may be under a drag, and not the finding's.
    const Kind& kind = stage.kinds[body->kind];
    const Color color = category_stroke(stage.settings, party->category).color;
    for (const Collider& collider : kind.colliders(*body)) {
      if (collider.index != party->number) continue;

      const Shape& shape = collider.shape;
      if (shape.is_circle())
        fill_circle(canvas.scene, shape.center, shape.radius, {8, 10, 18, 150});
      stroke_shape(canvas.scene, shape,
                   {color, 2.2, LineStyle::solid, shape.is_circle() ? 0.35 : 0});
    }
    draw_zones(canvas.scene, kind.parts, *body);
  }
}

void draw_finding(Canvas& canvas, const Finding& finding) {
  const Color verdict = ui::unpacked(verdict_color(finding));
  const Color ink = ui::unpacked(ui::color::text);
  for (const Party* party : {&finding.who, &finding.other}) {
    // Where it came from, over the last few ticks.
    const Vec2 center = party->shape.center;
    stroke_line(canvas.scene, center - party->motion * 8, center,
                {faded(ink, 0.6), 1.4, LineStyle::dotted});
  }

  if (finding.bounce) {
    const Vec2 center = finding.who.shape.center;
    stroke_arrow(canvas.scene, center, center + finding.bounce->velocity_out * 6, {ink, 1.6});
  } else if (finding.gap > 0) {
    stroke_line(canvas.scene, finding.nearest_on_who, finding.nearest_on_other,
                {faded(ink, 0.8), 1.2, LineStyle::dashed});
  }
  if (finding.is_phantom()) {
    stroke_line(canvas.scene, finding.pictures->gap.from, finding.pictures->gap.to, {verdict, 2.4});
  }

  const Rect both = finding.focus();
  const Vec2 above = canvas.view.to_screen(Vec2{both.center().x, both.min.y}) - Vec2{0, ui::px(26)};
  canvas.sketch.add(Sketch::Label{above, finding.headline, {0.5, 1}, verdict});
}

void draw_prediction(Canvas& canvas, const Prediction& prediction) {
  DrawList& scene = canvas.scene;
  for (const FanRay& ray : prediction.rays) {
    const Color color = zone_color(prediction.zones[ray.zone].bounce);
    for (std::size_t index = 1; index < ray.points.size(); ++index) {
      const double left = 1 - static_cast<double>(index) / static_cast<double>(ray.points.size());
      stroke_line(scene, ray.points[index - 1], ray.points[index],
                  {faded(color, 0.08 + 0.72 * left), 1.3});
    }
  }
  if (!prediction.rays.empty()) {
    const FanRay& middle = prediction.rays[prediction.rays.size() / 2];
    const Vec2 spot = middle.points.front();
    stroke_line(scene, spot - with_length(middle.velocity_in, 70), spot,
                {ui::unpacked(ui::faded(ui::color::text, 0.5F)), 1.2, LineStyle::dotted});
  }

  const Color ink = ui::unpacked(ui::color::what_if);
  for (const BallPath& path : prediction.balls) {
    stroke_path(scene, path.points, {faded(ink, 0.8), 1.4, LineStyle::dashed});
    for (const Shape& ball : path.shapes) {
      stroke_shape(scene, ball, {faded(ink, 0.9), 1.2, LineStyle::solid, 0.15});
    }
    if (path.lost) stroke_cross(scene, path.points.back(), ui::unpacked(ui::color::error));
  }
}

}  // namespace kasuri
