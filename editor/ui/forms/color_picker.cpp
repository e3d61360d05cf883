#include <array>
#include <cmath>

#include "editor/document/mending.hpp"
#include "editor/ui/forms/pickers.hpp"
#include "editor/ui/forms/rows.hpp"
#include "runtime/scene/object_picture.hpp"

namespace kasuri::forms {
namespace {

constexpr std::array ready_colors{"#f4f6fb", "#ff5d73", "#ff9f45", "#ffd84d", "#6fdc7c",
                                  "#3fd6c6", "#4db3ff", "#7c83ff", "#c678ff", "#ff7ac8"};

bool swatch(std::string_view name, Color color, float side) {
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const ui::Scope scope(name);
  const bool pressed = ImGui::InvisibleButton("swatch", {side, side});
  ui::record("swatch");

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 max = ImGui::GetItemRectMax();
  list.AddRectFilled(min, max, ui::packed(color), ui::px(4));
  list.AddRect(min, max, ImGui::IsItemHovered() ? ui::color::text : ui::color::control_hot,
               ui::px(4));
  return pressed;
}

void color_field(Form& form, const Bound& bound, float width) {
  const Reading reading = bound.effective();
  std::string text = reading.mixed() ? "" : reading.first().text();
  const ui::FieldStyle style{.hint = reading.mixed() ? "Mixed" : "Its own", .width = width};
  if (ui::text_field(bound.field.key, text, style)) {
    if (const std::optional<Color> color = typed_color(text);
        color || (text.empty() && !form.in_sentence)) {
      form.set(bound.place, color ? color_text(*color) : Value());
    } else {
      form.editor.messages.add(Tone::warning,
                               text + " is not a colour. Write one such as #ff8800.");
    }
  }
}

}  // namespace

void color_popup(Form& form, const Bound& bound, Color shown) {
  const float side = ui::px(20);
  for (const char* text : ready_colors) {
    if (text != ready_colors.front()) ImGui::SameLine(0, ui::px(3));
    if (swatch(text, parse_color(text).value_or(Color()), side)) form.set(bound.place, text);
  }

  const ImVec4 start = ImGui::ColorConvertU32ToFloat4(ui::packed(shown));
  std::array channels{start.x, start.y, start.z, start.w};
  ImGui::SetNextItemWidth((side + ui::px(3)) * ready_colors.size() - ui::px(3));
  constexpr ImGuiColorEditFlags flags = ImGuiColorEditFlags_AlphaBar |
                                        ImGuiColorEditFlags_NoInputs |
                                        ImGuiColorEditFlags_NoSidePreview |
                                        ImGuiColorEditFlags_NoOptions | ImGuiColorEditFlags_NoLabel;
  if (ImGui::ColorPicker4("##color", channels.data(), flags)) {
    const auto byte = [&](std::size_t i) {
      return static_cast<std::uint8_t>(std::lround(channels.at(i) * 255));
    };
    const Value text = color_text({byte(0), byte(1), byte(2), byte(3)});
    form.drag(bound.place, [&](const Value&) { return Value(text); });
  }

  if (!bound.field.required && ui::button("Default colour", {.icon = Icon::restart,
                                                             .look = ui::Look::quiet,
                                                             .enabled = bound.reading.any_has()})) {
    form.set(bound.place, {});
    ImGui::CloseCurrentPopup();
  }
}

void color_picker(Form& form, const Bound& bound) {
  const Reading reading = bound.effective();
  const Color own = form.subject().is_level() || form.record().has("sprite")
                        ? Color()
                        : color_of(parts_of(form.record()));
  const Color shown = parse_color(reading.first().text()).value_or(own);

  const std::string popup = "color " + bound.field.key;
  if (swatch(bound.field.key, shown, ImGui::GetFrameHeight())) ImGui::OpenPopup(popup.c_str());
  explain(form, bound);
  if (begin_dropdown(popup.c_str())) {
    color_popup(form, bound, shown);
    if (form.in_sentence) color_field(form, bound, -1);
    ImGui::EndPopup();
  }

  if (form.in_sentence) return;

  ImGui::SameLine(0, ui::px(4));
  color_field(form, bound, room(form));
}

}  // namespace kasuri::forms
