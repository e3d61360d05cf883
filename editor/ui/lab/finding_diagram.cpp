#include "editor/ui/lab/finding_diagram.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "editor/ui/lab/lab_widgets.hpp"
#include "runtime/scene/overlay.hpp"

namespace kasuri {
namespace {

/// The field, enlarged into part of a window.
struct Diagram {
  ImDrawList& list;
  Rect frame;
  Lens lens;

  ImVec2 at(Vec2 point) const { return ui::to_im(lens.to_target(point)); }

  std::vector<ImVec2> at(const std::vector<Vec2>& points) const {
    std::vector<ImVec2> all(points.size());
    std::ranges::transform(points, all.begin(), [this](Vec2 point) { return at(point); });
    return all;
  }

  /// Without smooth edges, which would show as seams between neighbours.
  void fill(const std::vector<Vec2>& convex, ImU32 color) const {
    const std::vector<ImVec2> points = at(convex);
    const ImDrawListFlags flags = list.Flags;
    list.Flags &= ~ImDrawListFlags_AntiAliasedFill;
    list.AddConvexPolyFilled(points.data(), static_cast<int>(points.size()), color);
    list.Flags = flags;
  }
};

void draw_zone_bands(const Diagram& diagram, Vec2 pivot, const BounceFacts& bounce) {
  const std::vector<Rect> bands = zone_bands(bounce.zones, bounce.bar);
  for (std::size_t index = 0; index < bands.size(); ++index) {
    const bool met = index == bounce.zone;
    const Vec2 size = bands[index].size() - Vec2{2 / diagram.lens.zoom, 0};
    const Shape band = Shape::box(bands[index].center(), size).turned(pivot, bounce.up);
    const ImU32 color = ui::packed(zone_color(bounce.zones[index].bounce));
    diagram.fill(points_of(band), ui::faded(color, met ? 0.6F : 0.16F));
    if (std::min(size.x, size.y) * diagram.lens.zoom > ui::px(12)) {
      ui::draw_caption(diagram.list, diagram.at(band.center), {0.5F, 0.5F},
                       std::to_string(index + 1), met ? ui::color::text : ui::color::faint);
    }
  }
}

/// The opaque pixels of a picture, as far as they are in the diagram.
void draw_opaque_pixels(const Diagram& diagram, const PosedPicture& picture,
                        std::size_t index = 0) {
  const Silhouette::Block& block = picture.silhouette->blocks[index];
  const Shape box = picture.on_field(block.bounds);
  const Rect shown{diagram.lens.to_field(diagram.frame.min),
                   diagram.lens.to_field(diagram.frame.max)};
  if (!shown.overlaps(box.bounds())) return;

  if (block.halves == 0 || length(box.half) * diagram.lens.zoom < 1) {
    return diagram.fill(points_of(box), ui::color::control_hot);
  }
  draw_opaque_pixels(diagram, picture, block.halves);
  draw_opaque_pixels(diagram, picture, block.halves + 1);
}

/// The outline of a circle or a capsule, clockwise.
std::vector<Vec2> round_outline(const Shape& shape) {
  std::vector<Vec2> points;
  for (const double side : {1, -1}) {
    for (int degrees = shape.is_circle() ? 5 : 0; degrees <= 180; degrees += 5) {
      const Vec2 own = (Vec2{shape.half.x, 0} + direction(degrees) * shape.radius) * side;
      points.push_back(shape.center + rotated_to(own, shape.up));
    }
  }
  return points;
}

void draw_party_shape(const Diagram& diagram, const Party& party, ImU32 color) {
  const Shape& shape = party.shape;
  const std::vector<Vec2> outline = shape.radius > 0 ? round_outline(shape) : points_of(shape);
  const std::vector<ImVec2> points = diagram.at(outline);
  if (!party.number) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      ui::draw_dashes(diagram.list, points[i], points[(i + 1) % points.size()], ui::color::faint);
    }
    return;
  }

  for (const auto& part : shape.polygon ? convex_parts_of(shape) : std::vector(1, outline)) {
    diagram.fill(part, ui::faded(color, shape.radius > 0 ? 0.18F : 0.1F));
  }
  diagram.list.AddPolyline(points.data(), static_cast<int>(points.size()), color,
                           ImDrawFlags_Closed, 1.5F * ui::scale());
  if (shape.is_circle()) diagram.list.AddCircleFilled(diagram.at(shape.center), ui::px(2), color);
}

/// An arrow that leaves a shape's outline, or one that comes in to it.
void draw_motion(const Diagram& diagram, const Party& party, Vec2 motion, bool incoming,
                 ImU32 color) {
  const Shape& shape = party.shape;
  const Vec2 center = diagram.lens.to_target(shape.center);
  if (length(motion) < 0.01 || !diagram.frame.contains(center)) return;

  const Vec2 away = with_length(motion, incoming ? -1 : 1);
  double furthest = 0;
  for (const Vec2 point : points_of(shape)) {
    furthest = std::max(furthest, dot(point - shape.center, away));
  }
  const double rim = (furthest + shape.radius) * diagram.lens.zoom + ui::px(3);
  const ImVec2 near = ui::to_im(center + away * rim);
  const ImVec2 far = ui::to_im(center + away * (rim + ui::px(24)));
  ui::draw_arrow(diagram.list, incoming ? far : near, incoming ? near : far, color);
}

void draw_key(const Diagram& diagram, const Party& party, ImU32 color, bool right) {
  const std::string name =
      ui::elided(party.type, static_cast<float>(diagram.frame.size().x) * 0.4F);
  const auto x =
      static_cast<float>(right ? diagram.frame.max.x - ui::px(8) : diagram.frame.min.x + ui::px(8));
  ui::draw_caption(diagram.list, {x, static_cast<float>(diagram.frame.min.y) + ui::px(6)},
                   {right ? 1.0F : 0.0F, 0}, name, color);
}

}  // namespace

void draw_finding_diagram(const Finding& finding, const Settings& settings) {
  const Vec2 corner = ui::from_im(ImGui::GetCursorScreenPos());
  const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, ui::px(80)), ui::px(150)};
  ImGui::Dummy(size);
  ui::record("Diagram");

  const Rect frame{corner, corner + ui::from_im(size)};
  const bool shows_pictures = finding.pictures && finding.pictures->gap.distance >= seeming_touch;
  Rect both = finding.focus();
  if (shows_pictures) {
    const PictureGap& gap = finding.pictures->gap;
    both = both.united({gap.from, gap.from}).united({gap.to, gap.to});
  }
  const Diagram diagram{*ImGui::GetWindowDrawList(), frame,
                        lens_to_fit(both, frame.grown(-ui::px(32)))};
  diagram.list.AddRectFilled(ui::to_im(frame.min), ui::to_im(frame.max), ui::color::field,
                             ui::px(6));
  diagram.list.PushClipRect(ui::to_im(frame.min), ui::to_im(frame.max), true);

  if (shows_pictures) {
    draw_opaque_pixels(diagram, finding.pictures->who);
    draw_opaque_pixels(diagram, finding.pictures->other);
  }
  if (finding.bounce) draw_zone_bands(diagram, finding.other.at, *finding.bounce);
  for (const Party* party : {&finding.who, &finding.other}) {
    const Party& rest = party == &finding.who ? finding.other : finding.who;
    const ImU32 color = ui::packed(category_stroke(settings, party->category).color);
    draw_party_shape(diagram, *party, color);
    draw_motion(diagram, *party, party->motion, true, ui::faded(color, 0.7F));

    const bool level = party->at.x == rest.at.x;
    draw_key(diagram, *party, color, level ? party == &finding.other : party->at.x > rest.at.x);
  }
  if (finding.bounce)
    draw_motion(diagram, finding.who, finding.bounce->velocity_out, false, ui::color::text);
  if (finding.both_circles()) {
    ui::draw_dashes(diagram.list, diagram.at(finding.who.shape.center),
                    diagram.at(finding.other.shape.center), ui::color::text);
  } else if (finding.gap > 0.01) {
    ui::draw_dashes(diagram.list, diagram.at(finding.nearest_on_who),
                    diagram.at(finding.nearest_on_other), ui::color::text);
  } else if (finding.reason == Reason::hit) {
    diagram.list.AddCircleFilled(diagram.at(finding.nearest_on_who), ui::px(3), ui::color::text);
  }
  if (finding.is_phantom()) {
    diagram.list.AddLine(diagram.at(finding.pictures->gap.from),
                         diagram.at(finding.pictures->gap.to), ui::color_of(MarkKind::phantom),
                         2 * ui::scale());
  }
  diagram.list.PopClipRect();
}

}  // namespace kasuri
