#include "editor/ui/forms/rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/document/number_text.hpp"
#include "editor/ui/kit/kit.hpp"
#include "editor/ui/lab/requests.hpp"
#include "shared/format/json.hpp"
#include "shared/level/limits.hpp"

namespace kasuri::forms {
namespace {

constexpr ImU32 override_color = ui::packed(own_reach_color);

float card_padding() {
  return ui::px(7);
}

/// Where widgets start, in the window's pixels. Cards do not move it, so that all line up.
float widget_column() {
  const float width = ImGui::GetWindowWidth();
  return ImGui::GetWindowPos().x + std::floor(std::clamp(width * 0.37F, ui::px(96), ui::px(150)));
}

void draw_label(std::string_view title, ImU32 color) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float width = std::max(ui::px(24), widget_column() - at.x - ui::px(4));

  ImGui::InvisibleButton("label", {width, ImGui::GetFrameHeight()});
  ui::record("label");
  ui::draw_text(*ImGui::GetWindowDrawList(), {at.x, at.y + ImGui::GetStyle().FramePadding.y},
                ui::elided(title, width), color);
}

bool is_numeric(const Field& field) {
  return field.kind == FieldKind::number || field.kind == FieldKind::integer ||
         field.kind == FieldKind::numbers;
}

std::string facts_of(const Form& form, const Bound& bound) {
  const Field& field = bound.field;
  std::string facts = field.help + "\n\n";
  if (!field.unit.empty())
    facts += "Unit: " + field.unit + (field.unit == "ticks" ? " (60 a second)" : "") + " \u00b7 ";
  if (is_numeric(field) && field.max <= limits::speed) {
    facts += fmt::format("{}{} to {} \u00b7 ", field.above_min ? "above " : "",
                         short_number(field.min), short_number(field.max));
  }
  const bool plain = field.kind != FieldKind::record && field.kind != FieldKind::list;
  if (plain && field.fallback && !field.required && *field.fallback != Value("")) {
    facts += "default " + json_line(*field.fallback) + " \u00b7 ";
  }
  facts += "key " + bound.place.text();

  if (!form.subject().is_level()) {
    facts += "\nChanges " + reach_text(form.level(), form.subject(), bound.place.steps[0].key);
  }
  if (is_numeric(field)) facts += "\nDrag or type it.";
  if (is_numeric(field) && !form.of_pack) facts += " Right-click to sweep it.";
  if (field.takes_formula) facts += "\nIt can be a formula too, such as 2 + power.";
  return facts;
}

void revert(Form& form, const std::string& key) {
  form.document.apply("Revert " + key,
                      with_reverted(form.document.level(), form.subject().objects, key));
}

void apply_to_type(Form& form, const std::string& key) {
  form.document.apply("Apply " + key + " to type",
                      with_applied_to_type(form.document.level(), form.subject().objects, key));
}

std::size_t overriders(const Form& form, const std::string& key) {
  return type_record().find(key) == nullptr ? 0 : form.survey.overriding(key);
}

void field_menu(Form& form, const Bound& bound, std::optional<std::size_t> component) {
  const Field& field = bound.field;
  const auto sweep = [&](const std::string& label, const Place& place) {
    if (form.of_pack || !ui::menu_item(label, {.icon = Icon::chart})) return;
    form.editor.lab_requests.sweep = tuned_place(form.level(), form.subject(), place);
  };

  if (field.kind == FieldKind::numbers && !component) {
    sweep("Sweep the first value", bound.place / 0);
    sweep("Sweep the second value", bound.place / 1);
  } else if (is_numeric(field)) {
    sweep("Sweep this value", component ? bound.place / *component : bound.place);
  }

  const std::string& key = bound.place.steps[0].key;
  if (ui::menu_item("Reset to default", {.icon = Icon::restart, .enabled = can_reset(bound)})) {
    form.set(bound.place, {}, "Reset " + field.key);
  }

  if (overriders(form, key) == 0) return;
  ImGui::Separator();
  if (ui::menu_item("Revert " + key, {.icon = Icon::undo})) revert(form, key);
  if (ui::menu_item("Apply " + key + " to type", {.icon = Icon::arrow_up}))
    apply_to_type(form, key);
}

bool has_problem(const Form& form, const Place& place) {
  const std::size_t skipped = form.subject().is_level() ? 0 : 2;
  return std::ranges::any_of(form.problems, [&](const Problem& problem) {
    if (problem.place.steps.size() <= skipped) return false;
    const Place within = problem.place.after(skipped);
    return within == place || (within.steps.back().index && within.parent() == place);
  });
}

}  // namespace

bool can_reset(const Bound& bound) {
  if (bound.field.required || bound.place == Place() / "category") return false;

  // An item of a list, such as a corner, has no default.
  if (bound.place.steps.back().index) return false;

  // A hitbox must keep its shape.
  const Place within = bound.place.parent();
  const Field* owner = field_at(Place() / "types" / "any" / within);
  if (owner == nullptr) owner = field_at(within);
  const bool needed = owner != nullptr && owner->record != nullptr &&
                      !owner->record->forms.empty() && !owner->record->forms.front().empty() &&
                      std::ranges::count(owner->record->keys_of_forms(), bound.field.key) > 0;
  return !needed && bound.reading.any_has();
}

void push_tight_rows() {
  const ImGuiStyle& style = ImGui::GetStyle();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {style.ItemSpacing.x, ui::px(4)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {style.FramePadding.x, ui::px(4)});
}

float room(const Form& form) {
  return std::max(ui::px(20), ImGui::GetContentRegionAvail().x - form.inset);
}

void row_label(std::string_view title, std::string_view help) {
  const ui::Scope scope(title);
  draw_label(title, ui::color::dim);
  if (!help.empty()) ui::tooltip(help);
  ImGui::SameLine(0, ui::px(4));
}

void row_label(Form& form, const Bound& bound, std::string_view title) {
  const ui::Scope scope(bound.field.key);
  const bool own = bound.place.steps.size() == 1 && overriders(form, bound.field.key) > 0;
  const ImU32 color = own ? override_color : ui::color::dim;

  draw_label(title.empty() ? title_of(bound.field.key) : std::string(title),
             has_problem(form, bound.place) ? ui::color::error : color);
  explain(form, bound);
  ImGui::SameLine(0, ui::px(4));
}

void explain(Form& form, const Bound& bound, std::optional<std::size_t> component) {
  const bool hovered = ImGui::IsItemHovered();
  if (hovered && !ImGui::IsAnyItemActive())
    ui::tooltip(title_of(bound.field.key), facts_of(form, bound));

  const std::string menu = fmt::format("menu {} {}", bound.field.key, component.value_or(9));
  if (hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) ImGui::OpenPopup(menu.c_str());
  if (!ui::begin_popup(menu.c_str())) return;
  field_menu(form, bound, component);
  ImGui::EndPopup();
}

void row_note(Form& form, std::string_view text, ImU32 color) {
  if (form.in_sentence) return;

  const ImVec2 at = ImGui::GetCursorScreenPos();
  ImGui::SetCursorScreenPos({widget_column(), at.y});

  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + room(form));
  ui::label(text, color, ui::Font::small);
  ImGui::PopTextWrapPos();
}

bool link(std::string_view label, ImU32 color, std::string_view help, Icon icon) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 size = ui::text_size(label, ui::Font::small);
  const float left = at.x + (icon == Icon::none ? 0 : ui::px(16));

  ImGui::PushID(label.data(), label.data() + label.size());
  const bool pressed = ImGui::InvisibleButton("link", {left - at.x + size.x, size.y + ui::px(2)});
  ImGui::PopID();
  ui::record(label);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  ui::draw_icon(list, {at.x + ui::px(6), at.y + size.y / 2}, icon, color);
  ui::draw_text(list, {left, at.y}, label, color, ui::Font::small);
  if (ImGui::IsItemHovered()) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    list.AddLine({left, at.y + size.y}, {left + size.x, at.y + size.y}, color);
  }
  ui::tooltip(help);
  return pressed;
}

bool fold(const char* name, std::string_view closed, std::string_view open) {
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID id = ImGui::GetID(name);
  const bool is_open = storage.GetBool(id);

  if (link(is_open ? open : closed, ui::color::dim, {},
           is_open ? Icon{0xf106} : Icon::chevron_down)) {
    storage.SetBool(id, !is_open);
  }
  ui::record(name);
  return is_open;
}

bool more_rows(std::size_t count) {
  return count > 0 && fold("more", fmt::format("{} more", count), "Fewer");
}

bool begin_dropdown(const char* id) {
  if (!ImGui::IsPopupOpen(id)) return false;

  // It opens towards the middle of the screen, where there is room.
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  const bool upwards = min.y > screen.y * 0.55F;
  const bool leftwards = screen.x - min.x < ui::px(240);

  // Its width is known once it has been drawn, and then keeps it on the screen.
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID width = ImGui::GetID(id) + 1;
  const float left = std::min(min.x, screen.x - storage.GetFloat(width) - ui::px(6));
  ImGui::SetNextWindowPos(
      {leftwards ? max.x : left, upwards ? min.y - ui::px(2) : max.y + ui::px(2)}, ImGuiCond_Always,
      {leftwards ? 1.0F : 0.0F, upwards ? 1.0F : 0.0F});
  if (!ui::begin_popup(id)) return false;

  const float now = ImGui::GetWindowWidth();
  if (now != storage.GetFloat(width)) ui::kit().wake_in = 0;
  storage.SetFloat(width, now);
  return true;
}

void line_end(const Form& form, int count) {
  const ImVec2 next = ImGui::GetCursorScreenPos();
  const float right = next.x + room(form);
  const float top =
      (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y - ImGui::GetFrameHeight()) / 2;

  ImGui::SameLine();
  ImGui::SetCursorScreenPos({right - ImGui::GetFrameHeight() * static_cast<float>(count), top});
}

Card::Card(Form& form, std::string_view title, std::string_view detail, int buttons)
    : form_(form),
      min_(ImGui::GetCursorScreenPos()),
      right_(min_.x + room(form)),
      next_button_(right_) {
  const float height = ImGui::GetFrameHeight();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(min_, {right_, min_.y + height}, ui::color::raised, ui::px(5),
                     ImDrawFlags_RoundCornersTop);

  const float end = right_ - height * static_cast<float>(buttons) - ui::px(4);
  ImVec2 at{min_.x + card_padding(), min_.y + ImGui::GetStyle().FramePadding.y};
  ui::draw_text(list, at, ui::elided(title, end - at.x));

  at.x += ui::text_size(title).x + ui::px(8);
  if (end - at.x > ui::px(24))
    ui::draw_text(list, at, ui::elided(detail, end - at.x), ui::color::faint);

  ImGui::Dummy({right_ - min_.x, height + ui::px(1)});
  ui::record(title);
  ImGui::Indent(card_padding());
  form_.inset += card_padding();
}

Card::~Card() {
  form_.inset -= card_padding();
  ImGui::Unindent(card_padding());

  const float bottom = ImGui::GetCursorScreenPos().y + ui::px(2);
  ImGui::GetWindowDrawList()->AddRect(min_, {right_, bottom}, ui::color::border, ui::px(5));
  ImGui::Dummy({0, ui::px(3)});
}

bool Card::button(std::string_view name, Icon icon, bool enabled) {
  const ImVec2 body = ImGui::GetCursorScreenPos();
  next_button_ -= ImGui::GetFrameHeight();

  ImGui::SetCursorScreenPos({next_button_, min_.y});
  const bool pressed = ui::icon_button(name, icon, false, enabled);
  ImGui::SetCursorScreenPos(body);
  return pressed;
}

OverrideMark::OverrideMark(Form& form, std::string key, bool above)
    : form_(form), key_(std::move(key)), top_(ImGui::GetCursorScreenPos()), above_(above) {
  if (above_) draw_buttons();
}

OverrideMark::~OverrideMark() {
  if (!above_) draw_buttons();
  if (overriders(form_, key_) == 0) return;

  const float bottom = ImGui::GetCursorScreenPos().y - ImGui::GetStyle().ItemSpacing.y;
  ImGui::GetWindowDrawList()->AddRectFilled(
      {top_.x - ui::px(7), top_.y}, {top_.x - ui::px(5), bottom}, override_color, ui::px(1));
}

void OverrideMark::draw_buttons() {
  const std::size_t count = overriders(form_, key_);
  if (count == 0) return;

  const ui::Scope scope(key_);
  const std::size_t selected = form_.subject().objects.size();
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float right = at.x + room(form_);

  ui::label(selected == 1 ? "Override" : fmt::format("Override in {}", count), override_color,
            ui::Font::small);
  ui::tooltip(selected == 1 ? "This object has its own value. Editing it changes no other."
                            : "These have their own value, whatever their type says.");

  const float links = ui::text_size("RevertApply to type", ui::Font::small).x + ui::px(14);
  ImGui::SameLine();
  ImGui::SetCursorScreenPos({right - links, at.y});
  if (link("Revert", ui::color::accent, "Take the type's value again")) revert(form_, key_);
  ImGui::SameLine(0, ui::px(12));
  if (link("Apply to type", ui::color::accent, "Give this value to the whole type")) {
    apply_to_type(form_, key_);
  }
}

void draw_thumbnail(ImDrawList& list, ImTextureID thumbnail, ImVec2 min, float side) {
  list.AddImage(thumbnail, min, {min.x + side, min.y + side});
}

}  // namespace kasuri::forms
