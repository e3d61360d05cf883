#include "editor/ui/forms/numbers.hpp"

#include <array>
#include <cmath>

#include "editor/document/number_edits.hpp"
#include "editor/document/number_text.hpp"
#include "editor/ui/forms/formula_box.hpp"
#include "editor/ui/forms/rows.hpp"

namespace kasuri::forms {
namespace {

/// Lies over the text field while that is not being typed in, and so gets the mouse.
std::optional<double> drag_surface(Memory& memory, ImGuiID id, const NumberLook& look) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImGuiIO& io = ImGui::GetIO();

  ImGui::PushID(static_cast<int>(id));
  ImGui::InvisibleButton("drag", {look.width, ImGui::GetFrameHeight()});
  ImGui::PopID();
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
    ImGui::SetMouseCursor(look.drags ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_TextInput);
  }

  if (ImGui::IsItemActivated()) {
    memory.drag_x = io.MousePos.x;
    memory.dragged = 0;
    memory.drag_moved = false;
  }

  std::optional<double> dragged;
  if ((ImGui::IsItemActive() || ImGui::IsItemDeactivated()) && ImGui::IsMousePosValid()) {
    const float moved = io.MousePos.x - memory.drag_x;
    memory.drag_moved = memory.drag_moved || (look.drags && std::abs(moved) >= ui::px(3));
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

std::string_view component_name(const Field& field, std::size_t component) {
  constexpr std::array<std::string_view, 4> sides{"x", "y", "w", "h"};
  if (field.key == "angle") return component == 0 ? "from" : "to";
  return sides.at(field.above_min && field.length == 2 ? component + 2 : component);
}

/// What leaving out a number means, where no number says it.
std::string absent_text(const Field& field) {
  if (field.key == "ticks" || field.key == "times" || field.key == "lifetime") return "no end";
  if (field.key == "survive" || field.key == "after" || field.key == "health") return "off";
  if (field.key == "min" || field.key == "max") return "no limit";
  return field.key == "via" ? "none" : "auto";
}

void number_part(Form& form, const Bound& bound, std::optional<std::size_t> component,
                 float width) {
  const Field& field = bound.field;
  const Reading reading = component ? bound.effective().item(*component) : bound.effective();
  const std::string_view name = component ? component_name(field, *component) : field.key;
  const bool known = !reading.mixed() && reading.first().is_number();

  NumberLook look{
      known ? short_number(reading.first().number()) : "", "",
      component ? std::string(name) : number_suffix(field, known ? reading.first() : Value()),
      field.unit, width};
  look.hint = reading.mixed() ? "Mixed" : reading.any_has() ? "?" : absent_text(field);
  look.describe = [&] { explain(form, bound, component); };

  const NumberEdit edit = field.takes_formula || field.kind == FieldKind::formula
                              ? formula_box(form, bound, look)
                              : number_box(form.memory, name, look);
  if (edit.kind == NumberEdit::Kind::typed) {
    const std::string complaint = range_complaint(field, edit.value);
    if (!complaint.empty()) {
      form.memory.complaint_about = box_id(name);
      form.memory.complaint = complaint;
    }

    if (const auto retune = typed_retune(field, component, edit.value))
      form.change(bound.place, *retune);
  } else if (edit.kind == NumberEdit::Kind::dragged) {
    form.drag(bound.place, dragged_retune(field, component, edit.value, ImGui::GetIO().KeyCtrl));
  } else if (edit.kind == NumberEdit::Kind::cleared && can_reset(bound)) {
    if (!component || !field.fallback) form.set(bound.place, {});
  }
}

}  // namespace

ImGuiID box_id(std::string_view name) {
  return ImGui::GetID(name.data(), name.data() + name.size());
}

BoxEdit draggable_box(Memory& memory, std::string_view name, const NumberLook& look) {
  const ImGuiID id = box_id(name);
  BoxEdit edit;
  if (memory.typing != id) edit.dragged = drag_surface(memory, id, look);

  const bool focus = memory.to_focus == id;
  if (focus) memory.to_focus = 0;
  if (memory.complaint_about == 0) memory.refused.clear();
  if (memory.complaint_about == id && memory.refused.empty() && (focus || memory.before_drag)) {
    memory.complaint_about = 0;
  }

  std::string text = look.text;
  ImGui::PushStyleColor(ImGuiCol_Text, look.ink);
  const bool committed =
      ui::text_field(name, text, {.hint = look.hint, .width = look.width, .focus = focus});
  ImGui::PopStyleColor();
  if (ImGui::IsItemActive()) {
    memory.typing = id;
  } else {
    if (memory.typing == id) memory.typing = 0;
    draw_suffix(look);
  }
  if (committed) edit.typed = std::move(text);
  return edit;
}

NumberEdit number_box(Memory& memory, std::string_view name, const NumberLook& look) {
  const BoxEdit edit = draggable_box(memory, name, look);
  if (!edit.typed) {
    return edit.dragged ? NumberEdit{NumberEdit::Kind::dragged, *edit.dragged} : NumberEdit();
  }

  const std::string& text = *edit.typed;
  memory.complaint_about = 0;
  memory.refused.clear();
  if (text.empty()) return {NumberEdit::Kind::cleared};

  const auto number = typed_number(text, look.unit);
  if (number) return {NumberEdit::Kind::typed, *number};

  memory.complaint_about = box_id(name);
  memory.complaint = number.error();
  return {};
}

void number_complaint(Form& form, std::string_view name) {
  if (form.memory.complaint_about != box_id(name)) return;
  row_note(form, form.memory.complaint, ui::color::error);
}

bool has_complaint(const Memory& memory, const Field& field) {
  if (field.kind != FieldKind::numbers) return memory.complaint_about == box_id(field.key);

  const ui::Scope scope(field.key);
  for (std::size_t i = 0; i < field.length; ++i) {
    if (memory.complaint_about == box_id(component_name(field, i))) return true;
  }
  return false;
}

std::string number_suffix(const Field& field, const Value& value) {
  if (field.unit != "ticks" || value.number() <= 0) return short_unit(field);
  return short_unit(field) + " \u00b7 " + seconds_text(value.number());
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
