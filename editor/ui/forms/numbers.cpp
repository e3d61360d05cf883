#include "editor/ui/forms/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "editor/document/number_text.hpp"
#include "editor/ui/forms/rows.hpp"

namespace kasuri::forms {
namespace {

ImGuiID id_of(std::string_view name) {
  return ImGui::GetID(name.data(), name.data() + name.size());
}

/// Lies over the text field while that is not being typed in, and so gets the mouse.
std::optional<double> drag_surface(Memory& memory, ImGuiID id, const NumberLook& look) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImGuiIO& io = ImGui::GetIO();

  ImGui::PushID(static_cast<int>(id));
  ImGui::InvisibleButton("drag", {look.width, ImGui::GetFrameHeight()});
  ImGui::PopID();
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  }

  if (ImGui::IsItemActivated()) {
    memory.drag_x = io.MousePos.x;
    memory.dragged = 0;
    memory.drag_moved = false;
  }

  std::optional<double> dragged;
  if ((ImGui::IsItemActive() || ImGui::IsItemDeactivated()) && ImGui::IsMousePosValid()) {
    const float moved = io.MousePos.x - memory.drag_x;
    memory.drag_moved = memory.drag_moved || std::abs(moved) >= ui::px(3);
    if (memory.drag_moved) {
      memory.dragged += moved / ui::scale() * (io.KeyShift ? 10.0 : 1.0) * (io.KeyCtrl ? 0.1 : 1);
      memory.drag_x = io.MousePos.x;
      dragged = memory.dragged;
    } else if (ImGui::IsItemDeactivated()) {
      memory.to_focus = id;
    }
  }

  if (look.describe) look.describe();
  ImGui::SameLine();
  ImGui::SetCursorScreenPos(at);
  return dragged;
}

void draw_suffix(const NumberLook& look) {
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  const ImVec2 size = ui::text_size(look.suffix, ui::Font::small);
  const float padding = ImGui::GetStyle().FramePadding.x;
  const float used = ui::text_size(look.text.empty() ? look.hint : look.text).x + padding;

  const float x = max.x - size.x - ui::px(6);
  if (x < min.x + used + ui::px(3)) return;
  ui::draw_text(*ImGui::GetWindowDrawList(), {x, std::floor((min.y + max.y - size.y) / 2)},
                look.suffix, ui::color::faint, ui::Font::small);
}

/// How a field answers a drag.
struct Feel {
  double per_pixel = 1;
  double step = 1;
};

Feel feel_of(const Field& field) {
  if (field.unit == "ticks") return {0.5, 1};
  if (field.unit == "points") return {2.5, 10};
  if (field.kind == FieldKind::integer) return {0.1, 1};
  if (field.key == "radius") return {0.125, 0.5};
  if (field.unit == "px" || field.unit == "degrees") return {1, 1};
  if (field.unit == "px/tick per tick") return {0.001, 0.005};
  if (field.key == "health" || field.key == "damage") return {0.1, 1};
  if (field.max <= 1 || field.key == "scale" || field.key == "by") return {0.005, 0.01};
  return {0.04, 0.1};
}

double allowed(const Field& field, double number) {
  if (field.kind == FieldKind::integer) number = std::round(number);
  if (field.above_min && number <= field.min) return field.min + feel_of(field).step;
  return std::clamp(number, field.min, field.max);
}

std::string range_complaint(const Field& field, double typed) {
  if (field.above_min && typed <= field.min) return "It must be above " + short_number(field.min);
  if (typed < field.min) return "It must be at least " + short_number(field.min);
  if (typed > field.max) return "It must be at most " + short_number(field.max);
  return allowed(field, typed) == typed ? "" : "It must be a whole number";
}

std::string_view component_name(const Field& field, std::size_t component) {
  constexpr std::array<std::string_view, 4> sides{"x", "y", "w", "h"};
  if (field.key == "angle") return component == 0 ? "from" : "to";
  return sides.at(field.above_min && field.length == 2 ? component + 2 : component);
}

/// What leaving out a number means, where no number says it.
std::string absent_text(const Field& field) {
  if (field.key == "ticks" || field.key == "times" || field.key == "lifetime") return "no end";
  if (field.key == "survive" || field.key == "after" || field.key == "health") return "off";
  return field.key == "via" ? "none" : "auto";
}

void number_part(Form& form, const Bound& bound, std::optional<std::size_t> component,
                 float width) {
  const Field& field = bound.field;
  const Reading reading = component ? bound.effective().item(*component) : bound.effective();
  const std::string_view name = component ? component_name(field, *component) : field.key;
  const bool known = !reading.mixed() && reading.first().is_number();

  NumberLook look{known ? short_number(reading.first().number()) : "", "",
                  component ? std::string(name) : short_unit(field), field.unit, width};
  look.hint = reading.mixed() ? "Mixed" : reading.any_has() ? "?" : absent_text(field);
  if (known && field.unit == "ticks" && reading.first().number() > 0) {
    look.suffix += " \u00b7 " + seconds_text(reading.first().number());
  }
  look.describe = [&] { explain(form, bound, component); };

  const auto retune = [&](auto change) -> Retune {
    return [&field, component, change](const Value& old) {
      const Value start = field.fallback.value_or(field.starter);
      if (!component) return Value(allowed(field, change(old.number(start.number()))));

      const Value whole = old.items().size() == field.length ? old : start;
      return whole.with_item(*component, allowed(field, change(whole.item(*component).number())));
    };
  };

  const NumberEdit edit = number_box(form.memory, name, look);
  if (edit.kind == NumberEdit::Kind::typed) {
    const std::string complaint = range_complaint(field, edit.value);
    if (!complaint.empty()) {
      form.memory.complaint_about = id_of(name);
      form.memory.complaint = complaint;
    }

    // "Above 0" has no nearest value to offer.
    if (field.above_min && edit.value <= field.min) return;
    form.change(bound.place, retune([&](double) { return edit.value; }));
  } else if (edit.kind == NumberEdit::Kind::dragged) {
    const Feel feel = feel_of(field);
    const double step = ImGui::GetIO().KeyCtrl ? feel.step / 10 : feel.step;
    const double by = rounded_to(edit.value * feel.per_pixel, step);
    form.drag(bound.place, retune([by](double old) { return rounded_to(old + by, 1e-6); }));
  } else if (edit.kind == NumberEdit::Kind::cleared && can_reset(bound)) {
    if (!component || !field.fallback) form.set(bound.place, {});
  }
}

}  // namespace

NumberEdit number_box(Memory& memory, std::string_view name, const NumberLook& look) {
  const ImGuiID id = id_of(name);
  NumberEdit edit;
  if (memory.typing != id) {
    if (const auto dragged = drag_surface(memory, id, look)) {
      edit = {NumberEdit::Kind::dragged, *dragged};
    }
  }

  const bool focus = memory.to_focus == id;
  if (focus) memory.to_focus = 0;
  if (memory.complaint_about == id && (focus || memory.before_drag)) memory.complaint_about = 0;

  std::string text = look.text;
  const bool committed =
      ui::text_field(name, text, {.hint = look.hint, .width = look.width, .focus = focus});
  if (ImGui::IsItemActive()) {
    memory.typing = id;
  } else {
    if (memory.typing == id) memory.typing = 0;
    draw_suffix(look);
  }
  if (!committed) return edit;

  memory.complaint_about = 0;
  if (text.empty()) return {NumberEdit::Kind::cleared};

  const auto number = typed_number(text, look.unit);
  if (number) return {NumberEdit::Kind::typed, *number};

  memory.complaint_about = id;
  memory.complaint = number.error();
  return {};
}

void number_complaint(Form& form, std::string_view name) {
  if (form.memory.complaint_about != id_of(name)) return;
  row_note(form, form.memory.complaint, ui::color::error);
}

void number_widget(Form& form, const Bound& bound) {
  const Field& field = bound.field;
  if (field.kind != FieldKind::numbers) {
    number_part(form, bound, std::nullopt, room(form));
    number_complaint(form, field.key);
    return;
  }

  const ui::Scope scope(field.key);
  const float left = ImGui::GetCursorScreenPos().x;
  const float gap = ui::px(4);
  const float width = std::floor((room(form) - gap) / 2);

  for (std::size_t i = 0; i < field.length; ++i) {
    if (i % 2 == 1) {
      ImGui::SameLine(0, gap);
    } else {
      ImGui::SetCursorScreenPos({left, ImGui::GetCursorScreenPos().y});
    }
    number_part(form, bound, i, i % 2 == 1 ? room(form) : width);
  }
  for (std::size_t i = 0; i < field.length; ++i) {
    number_complaint(form, component_name(field, i));
  }
}

}  // namespace kasuri::forms
