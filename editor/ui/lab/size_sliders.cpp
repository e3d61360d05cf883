#include "editor/ui/lab/size_sliders.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/document/number_text.hpp"
#include "editor/ui/lab/lab_widgets.hpp"
#include "editor/ui/lab/requests.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {
namespace {

constexpr double least_typed_size = 0.01;
constexpr double widest_slid_beam = 48;

/// The far end of a slider. It goes by the picture, so that it stays put during a drag.
double slider_end(const Measure& measure, Vec2 picture) {
  if (measure.name == "radius") return std::max(10.0, std::min(picture.x, picture.y) * 0.6);
  if (measure.place.parent().steps.back().key == "size") return widest_slid_beam;
  if (measure.name == "outline") return std::clamp(std::min(picture.x, picture.y) / 4, 4.0, 16.0);
  return 2 * (measure.name == "width" ? picture.x : picture.y);
}

/// A run can be of a version of the level in which objects had other places in the list.
bool is_of_same_object(const Level& played, const Level& edited, const Place& place) {
  if (place.steps.front().key != "objects") return true;
  const Place id = Place{{place.steps[0], place.steps[1]}} / "id";
  return value_at(played, id) == value_at(edited, id);
}

}  // namespace

void SizeSliders::draw(PlayHost& host, const Finding& finding) {
  const bool in_order = finding.who.kind <= finding.other.kind;
  const Party& first = in_order ? finding.who : finding.other;
  const Party& second = in_order ? finding.other : finding.who;

  bool has_other_frames = false;
  for (const Party* party : {&first, &second}) {
    if (party == &second && first.hitbox == second.hitbox) break;

    for (const Measure& measure : party->measures) {
      draw_slider(host, *party, measure);
      has_other_frames |=
          !on_other_frames(host.editor().document()->level(), measure.place).empty();
    }
  }

  if (!has_other_frames) return;
  if (ui::checkbox("On every frame of the clip", on_every_frame_)) growths_.clear();
  ui::tooltip("The same hitbox on the clip's other frames grows and shrinks by as much.");
}

std::vector<Place> SizeSliders::places_for(const Level& level, const Place& place) const {
  std::vector<Place> places =
      on_every_frame_ ? on_other_frames(level, place) : std::vector<Place>();
  places.insert(places.begin(), place);
  return places;
}

SizeSliders::Growth& SizeSliders::growth_at(const Level& level, const Place& place) {
  Growth& growth = growths_[place.pointer()];
  const Value now = effective_value(level, place).value_or(Value());
  if (growth.grown == now) return growth;

  growth = {{}, now, 0};
  for (const Place& each : places_for(level, place)) {
    growth.originals.emplace_back(each, effective_value(level, each).value_or(Value()));
  }
  return growth;
}

Level SizeSliders::with_size(Level level, const Place& place, double was, double value) {
  if (!is_outline(place)) {
    for (const Place& each : places_for(level, place)) {
      const double old = effective_value(level, each).value_or(Value()).number();
      const double moved = std::max(rounded_to(old + value - was, 0.001), least_typed_size);
      level = with_effective_value(level, each, each == place ? value : moved);
    }
    return level;
  }

  Growth& growth = growth_at(level, place);
  growth.by = feasible_growth(growth.originals.front().second, value);
  for (const auto& [each, original] : growth.originals) {
    const Value grown =
        grown_outline(original, feasible_growth(original, growth.by)).value_or(original);
    if (each == place) growth.grown = grown;
    level = with_effective_value(level, each, grown);
  }
  return level;
}

void SizeSliders::draw_slider(PlayHost& host, const Party& party, const Measure& measure) {
  Document& document = *host.editor().document();
  const Place& place = measure.place;
  const bool grows = is_outline(place);
  const std::optional<Value> now = effective_value(document.level(), place);
  if (!is_of_same_object(host.playtest()->shown().stage().level, document.level(), place)) return;
  if (!now || !(grows ? now->is_list() : now->is_number())) return;

  const std::string name =
      fmt::format("{} {}", party.name.empty() ? party.type : party.name, measure.name);
  const ui::Scope scope(std::to_string(party.key));
  ui::field_name(
      name, grows ? place.text() + "\nMoves every side outward, or inward below 0." : place.text());

  const double was = grows ? growth_at(document.level(), place).by : now->number();
  const double most = slider_end(measure, parts_of(document.level(), party.type).size);
  const float box = ui::px(48);
  double value = was;
  const bool changed = ui::slider(name, value, grows ? -most : 0.5, most, "",
                                  -box - ImGui::GetFrameHeight() - ui::px(8));
  value = changed ? rounded_to(value, most > 50 ? 1 : 0.1) : value;
  if (ImGui::IsItemActivated()) {
    document.begin_gesture("Set " + name);
    host.slider_is_held = true;
  }
  if (changed && value != was)
    document.update_gesture(with_size(document.level(), place, was, value));
  if (ImGui::IsItemDeactivated()) document.end_gesture();
  if (changed || ImGui::IsItemDeactivated()) host.editor().frames.redraw();

  ImGui::SameLine(0, ui::px(4));
  if (ui::number_box(name + " in px", value, grows ? -limits::coordinate : least_typed_size,
                     limits::coordinate, false, box)) {
    document.apply("Set " + name, with_size(document.level(), place, was, value));
    host.editor().frames.redraw();
  }
  ImGui::SameLine(0, ui::px(4));
  if (ui::icon_button("Sweep " + name, Icon::chart)) host.editor().lab_requests.sweep = place;
}

}  // namespace kasuri
