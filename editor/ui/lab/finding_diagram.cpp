#include "editor/ui/lab/finding_diagram.hpp"

#include <algorithm>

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
};

void draw_zone_bands(const Diagram& diagram, const Shape& bar, const BounceFacts& bounce) {
  const std::vector<Rect> bands = zone_bands(bounce.zones, bar.bounds());
  for (std::size_t index = 0; index < bands.size(); ++index) {
    const bool met = index == bounce.zone;
    const ImVec2 min = diagram.at(bands[index].min);
    const ImVec2 max = diagram.at(bands[index].max);
    const ImU32 color = ui::packed(zone_color(bounce.zones[index].bounce));
    diagram.list.AddRectFilled({min.x + 1, min.y}, {max.x - 1, max.y},
                               ui::faded(color, met ? 0.6F : 0.16F));
    if (max.x - min.x > ui::px(12) && max.y - min.y > ui::px(13)) {
      ui::draw_caption(diagram.list, {(min.x + max.x) / 2, (min.y + max.y) / 2}, {0.5F, 0.5F},
                       std::to_string(index + 1), met ? ui::color::text : ui::color::faint);
    }
  }
}

void draw_party_shape(const Diagram& diagram, const Party& party, ImU32 color) {
  const ImVec2 center = diagram.at(party.shape.center);
  const float line = 1.5F * ui::scale();
  if (party.shape.is_circle()) {
    const auto radius = static_cast<float>(party.shape.radius * diagram.lens.zoom);
    diagram.list.AddCircleFilled(center, radius, ui::faded(color, 0.18F), 64);
    diagram.list.AddCircle(center, radius, color, 64, line);
    diagram.list.AddCircleFilled(center, ui::px(2), color);
    return;
  }

  const Rect bounds = party.shape.bounds();
  diagram.list.AddRectFilled(diagram.at(bounds.min), diagram.at(bounds.max),
                             ui::faded(color, 0.1F));
  diagram.list.AddRect(diagram.at(bounds.min), diagram.at(bounds.max), color, 0, 0, line);
}

/// An arrow that leaves a shape's outline, or one that comes in to it.
void draw_motion(const Diagram& diagram, const Party& party, Vec2 motion, bool incoming,
                 ImU32 color) {
  if (length(motion) < 0.01 || !party.shape.is_circle()) return;

  const Vec2 center = diagram.lens.to_target(party.shape.center);
  const double rim = party.shape.radius * diagram.lens.zoom + ui::px(3);
  const Vec2 away = with_length(motion, incoming ? -1 : 1);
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
  const Rect both = finding.who.shape.bounds().united(finding.other.shape.bounds());
  const Diagram diagram{*ImGui::GetWindowDrawList(), frame,
                        lens_to_fit(both, frame.grown(-ui::px(32)))};
  diagram.list.AddRectFilled(ui::to_im(frame.min), ui::to_im(frame.max), ui::color::field,
                             ui::px(6));
  diagram.list.PushClipRect(ui::to_im(frame.min), ui::to_im(frame.max), true);

  if (finding.bounce) draw_zone_bands(diagram, finding.other.shape, *finding.bounce);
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
  }
  diagram.list.PopClipRect();
}

}  // namespace kasuri
