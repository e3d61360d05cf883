#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/document/number_text.hpp"
#include "editor/document/zones.hpp"
#include "editor/system/page.hpp"
#include "editor/ui/forms/field_rows.hpp"
#include "editor/ui/forms/numbers.hpp"
#include "editor/ui/forms/part_editors.hpp"
#include "editor/ui/forms/pickers.hpp"
#include "editor/ui/forms/rows.hpp"
#include "runtime/scene/overlay.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/level/starter.hpp"

namespace kasuri::forms {
namespace {

void draw_bounce_arrow(ImDrawList& list, Vec2 from, Vec2 way, ImU32 color) {
  const Vec2 tip = from + way;
  const Vec2 back = with_length(way, ui::px(6));
  const Vec2 side{-back.y * 0.55, back.x * 0.55};
  list.AddLine(ui::to_im(from), ui::to_im(tip - back), color, 1.5F * ui::scale());
  list.AddTriangleFilled(ui::to_im(tip), ui::to_im(tip - back + side), ui::to_im(tip - back - side),
                         color);
}

/// The band of one zone, with its fraction, and arrows for a ball that arrives from the upper left.
void draw_band(ImDrawList& list, const Zone& zone, double fraction, Rect band, ImDrawFlags corners,
               bool shaded) {
  const ImU32 color =
      ui::packed(blend(zone_color(zone.bounce), {0, 0, 0, 255}, shaded ? 0.22 : 0.06));
  list.AddRectFilled(ui::to_im(band.min), ui::to_im(band.max), color, ui::px(6), corners);

  const std::string text = fraction_text(fraction);
  const Vec2 size = ui::from_im(ui::text_size(text, ui::Font::small));
  if (size.x + ui::px(6) < band.size().x) {
    const Vec2 at = band.center() - size / 2;
    ui::draw_text(list, ui::to_im({std::floor(at.x), std::floor(at.y)}), text, ui::color::window,
                  ui::Font::small);
  }

  const double reach = ui::px(28);
  const Vec2 incoming = direction(148);
  const auto foot = [&](double across) {
    return Vec2{band.min.x + band.size().x * across, band.min.y - ui::px(3)};
  };
  if (zone.bounce == Bounce::reflect) {
    list.AddLine(ui::to_im(foot(0.5) - incoming * reach), ui::to_im(foot(0.5)),
                 ui::faded(color, 0.4F));
  }

  const bool fans = zone.bounce == Bounce::aim && band.size().x > ui::px(36);
  for (const double across : {0.15, 0.5, 0.85}) {
    if (across != 0.5 && !fans) continue;
    const Vec2 way = with_length(zone_bounce(zone, across, incoming, true), reach);
    draw_bounce_arrow(list, foot(across), way, color);
  }
}

void divider_grip(Form& form, const Bound& zones, std::size_t divider, double position, Rect bar) {
  const auto x = static_cast<float>(std::round(bar.min.x + bar.size().x * position));
  const auto top = static_cast<float>(bar.min.y) - ui::px(3);
  const auto bottom = static_cast<float>(bar.max.y) + ui::px(3);

  const std::string name = fmt::format("divider {}", divider + 1);
  ImGui::SetCursorScreenPos({x - ui::px(5), top});
  ImGui::InvisibleButton(name.c_str(), {ui::px(10), bottom - top});
  ui::record(name);

  const bool hot = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (hot) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (!ImGui::IsItemActive())
    ui::tooltip("Drag the divider", key_words("Shift: both sides. Ctrl: no snapping."));

  const ImGuiIO& io = ImGui::GetIO();
  const bool held = ImGui::IsItemActive() || ImGui::IsItemDeactivated();
  if (held && (form.memory.before_drag || io.MousePos.x != io.MouseClickedPos[0].x)) {
    const double free = (io.MousePos.x - bar.min.x) / bar.size().x;
    const double to = io.KeyCtrl ? rounded_to(free, 0.001) : snapped_divider(free, 0.008);
    form.drag(zones.place,
              [&](const Value& old) { return with_divider(old, divider, to, io.KeyShift); });
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({x - ui::px(3), top - 1}, {x + ui::px(3), bottom + 1}, ui::color::field,
                     ui::px(3));
  list.AddRectFilled({x - ui::px(2), top}, {x + ui::px(2), bottom},
                     hot ? ui::color::accent : ui::color::text, ui::px(2));
}

void zone_bar(Form& form, const Bound& zones, const std::vector<Zone>& parsed) {
  const Vec2 min = ui::from_im(ImGui::GetCursorScreenPos());
  const Vec2 size{room(form), ui::px(72)};
  const Rect bar{min + Vec2{ui::px(18), ui::px(40)}, min + size - Vec2{ui::px(18), ui::px(10)}};

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(ui::to_im(min), ui::to_im(min + size), ui::color::field, ui::px(5));

  const std::vector<double> fractions = zone_fractions(zones.reading.first());
  double left = bar.min.x;
  for (std::size_t i = 0; i < parsed.size(); ++i) {
    ImDrawFlags corners = i == 0 ? ImDrawFlags_RoundCornersLeft : 0;
    if (i + 1 == parsed.size()) corners |= ImDrawFlags_RoundCornersRight;

    const double right = left + fractions[i] * bar.size().x;
    draw_band(list, parsed[i], fractions[i], {{left, bar.min.y}, {right, bar.max.y}},
              corners == 0 ? ImDrawFlags_RoundCornersNone : corners, i % 2 == 1);
    left = right;
  }

  const std::vector<double> dividers = zone_dividers(zones.reading.first());
  for (std::size_t i = 0; i < dividers.size(); ++i) {
    divider_grip(form, zones, i, dividers[i], bar);
  }

  ImGui::SetCursorScreenPos(ui::to_im(bar.min));
  ImGui::Dummy(ui::to_im(bar.size()));
  ui::record("bar");
  ImGui::SetCursorScreenPos(ui::to_im(min));
  ImGui::Dummy(ui::to_im(size));
}

void zone_row(Form& form, const Bound& zones, std::size_t index, const Zone& zone,
              double fraction) {
  const ui::Scope scope(index);
  const Bound item = zones.item(index);
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float height = ImGui::GetFrameHeight();

  ImGui::Dummy({ui::px(6), height});
  ImGui::SameLine(0, ui::px(4));
  const Bound weight = item.member("weight");
  const NumberLook look{fraction_text(fraction),       {}, "wide", {}, ui::px(82),
                        [&] { explain(form, weight); }};
  const NumberEdit edit = number_box(form.memory, "fraction", look);

  if (edit.kind == NumberEdit::Kind::typed) {
    // No zone is wider than its bar, so 20 can only mean 20%.
    const double wanted = edit.value > 1 ? edit.value / 100 : edit.value;
    form.change(zones.place,
                [&](const Value& old) { return with_zone_fraction(old, index, wanted); });
  } else if (edit.kind == NumberEdit::Kind::dragged) {
    form.drag(zones.place,
              [&](const Value& old) { return with_zone_widened(old, index, edit.value / 400); });
  }

  ImGui::SameLine(0, ui::px(4));
  form.inset += 2 * height;
  choice_picker(form, item.member("bounce"));
  form.inset -= 2 * height;

  ImGui::SameLine(0, 0);
  if (ui::icon_button("Split in two", Icon::cut)) {
    form.change(
        zones.place, [&](const Value& old) { return with_zone_split(old, index); }, "Add zone");
  }
  ImGui::SameLine(0, 0);
  if (ui::icon_button("Remove zone", Icon::close)) {
    form.change(
        zones.place, [&](const Value& old) { return without_zone(old, index); }, "Remove zone");
  }
  number_complaint(form, "fraction");

  if (zone.bounce == Bounce::aim) {
    ImGui::Indent(ui::px(16));
    field_row(form, item.member("angle"), "Leaves at");
    ImGui::Unindent(ui::px(16));
  }
  ImGui::GetWindowDrawList()->AddRectFilled(at, {at.x + ui::px(4), ImGui::GetItemRectMax().y},
                                            ui::packed(zone_color(zone.bounce)), ui::px(2));
}

void zone_buttons(Form& form, const Bound& zones) {
  const auto quiet = [](std::string_view label, Icon icon, std::string_view help) {
    return ui::button(label, {.icon = icon, .look = ui::Look::quiet, .tooltip = help});
  };

  if (quiet("Add zone", Icon::add, "Splits the widest zone in two")) {
    form.change(zones.place, with_widest_zone_split, "Add zone");
  }
  ImGui::SameLine();
  if (quiet("Mirror", Icon::mirror, "Makes the right half the mirror image of the left")) {
    form.change(zones.place, mirrored_zones, "Mirror zones");
  }
}

void zone_presets(Form& form, const Bound& zones) {
  const std::vector<Value> presets{classic_zones(), fan_zones(3), fan_zones(5), fan_zones(7)};
  const auto found = std::ranges::find(presets, zones.reading.first());
  int chosen = found == presets.end() || zones.reading.mixed()
                   ? -1
                   : static_cast<int>(found - presets.begin());

  if (ui::segmented("preset", chosen, {"1:4:1", "3 zones", "5 zones", "7 zones"}, room(form))) {
    form.set(zones.place, presets.at(static_cast<std::size_t>(chosen)), "Set zones");
  }
}

}  // namespace

void zone_editor(Form& form, const Bound& zones) {
  const Value& value = zones.reading.first();
  const std::vector<Zone> parsed = parts_of(Value::record({{"zones", value}})).zones;
  const std::vector<double> fractions = zone_fractions(value);

  if (zones.reading.mixed()) {
    ui::paragraph("The selected objects have different zones. A preset gives them all the same.");
    return zone_presets(form, zones);
  }

  zone_bar(form, zones, parsed);
  zone_presets(form, zones);
  for (std::size_t i = 0; i < parsed.size(); ++i) {
    zone_row(form, zones, i, parsed[i], fractions[i]);
  }
  zone_buttons(form, zones);
}

}  // namespace kasuri::forms
