#include <imgui_internal.h>

#include "editor/ui/kit/kit.hpp"
#include "editor/ui/kit/widgets.hpp"

// Buttons, choices and fields. Each lets ImGui handle a widget with no label, and draws the text
// itself.

namespace kasuri::ui {
namespace {

float resolved_width(float width, float natural) {
  if (width == 0) return natural;
  if (width > 0) return width;
  return std::max(ImGui::GetContentRegionAvail().x + (width == -1 ? 0 : width), px(16));
}

struct Fill {
  ImU32 rest;
  ImU32 hot;
  ImU32 ink;
};

Fill fill_of(Look look, bool on) {
  if (on) return {color::selected, IM_COL32(46, 72, 115, 255), IM_COL32(170, 206, 255, 255)};

  switch (look) {
    case Look::primary:
      return {color::accent_fill, IM_COL32(66, 130, 240, 255), IM_COL32_WHITE};
    case Look::danger:
      return {IM_COL32(92, 40, 46, 255), IM_COL32(122, 48, 56, 255), IM_COL32(255, 205, 205, 255)};
    case Look::quiet:
      return {0, IM_COL32(255, 255, 255, 20), IM_COL32(190, 197, 211, 255)};
    case Look::normal:
      break;
  }
  return {color::control, color::control_hot, color::text};
}

/// A button with nothing on it.
bool plate(std::string_view name, ImVec2 size, const Fill& fill) {
  ImGui::PushStyleColor(ImGuiCol_Button, fill.rest);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, fill.hot);
  push_text_id(name);
  const bool pressed = ImGui::Button("##button", size);
  ImGui::PopID();
  ImGui::PopStyleColor(2);
  record(name);
  return pressed;
}

ImVec2 item_center() {
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  return {(min.x + max.x) / 2, (min.y + max.y) / 2};
}

void outline(ImDrawList& list, ImVec2 min, ImVec2 max, ImU32 color) {
  list.AddRect(min, max, ImGui::GetColorU32(color), ImGui::GetStyle().FrameRounding);
}

bool tick_box(std::string_view name, bool& value, bool mixed, bool labelled) {
  const float side = px(16);
  const float width = side + (labelled ? px(7) + text_size(name).x : 0);
  ImGui::PushStyleColor(ImGuiCol_ButtonActive, 0U);
  const bool pressed = plate(name, {width, ImGui::GetFrameHeight()}, {});
  ImGui::PopStyleColor();
  if (pressed) value = mixed || !value;

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 min{ImGui::GetItemRectMin().x, std::round(item_center().y - side / 2)};
  const ImVec2 max{min.x + side, min.y + side};
  const bool marked = value || mixed;
  list.AddRectFilled(min, max, ImGui::GetColorU32(marked ? color::accent_fill : color::field),
                     px(4));
  if (ImGui::IsItemHovered() || !marked) {
    const ImU32 rim = ImGui::IsItemHovered() ? color::accent : color::control_hot;
    list.AddRect(min, max, ImGui::GetColorU32(rim), px(4));
  }

  const auto point = [&](float x, float y) { return ImVec2{min.x + side * x, min.y + side * y}; };
  if (marked) {
    list.PathLineTo(point(0.25F, 0.5F));
    if (!mixed) list.PathLineTo(point(0.43F, 0.69F));
    list.PathLineTo(point(0.76F, mixed ? 0.5F : 0.32F));
    list.PathStroke(ImGui::GetColorU32(IM_COL32_WHITE), 0, 1.8F * scale());
  }

  if (labelled) draw_text_in(list, {max.x + px(7), min.y}, {min.x + width, max.y}, name);
  return pressed;
}

void focus_next_item() {
  ImGui::SetKeyboardFocusHere();

  // ImGui passes over a widget that is not in the scope which has the focus.
  GImGui->NavFocusScopeId = GImGui->CurrentFocusScopeId;
}

int grow_buffer(ImGuiInputTextCallbackData* data) {
  auto& text = *static_cast<std::string*>(data->UserData);
  text.resize(static_cast<std::size_t>(data->BufTextLen));
  data->Buf = text.data();
  return 0;
}

}  // namespace

bool button(std::string_view label, const ButtonStyle& style) {
  const float icon_room = style.icon == Icon::none ? 0 : px(label.empty() ? 14 : 21);
  const float content = icon_room + text_size(label).x;
  const float width = resolved_width(style.width, content + px(20));
  const Fill fill = fill_of(style.look, style.on);

  ImGui::BeginDisabled(!style.enabled);
  const bool pressed = plate(label, {width, ImGui::GetFrameHeight()}, fill);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  const float left = min.x + std::max((width - content) / 2, px(4));
  draw_icon(list, {left + px(7), item_center().y}, style.icon, fill.ink);
  draw_text_in(list, {left + icon_room, min.y}, {max.x - px(3), max.y}, label, fill.ink);
  ImGui::EndDisabled();

  tooltip(style.tooltip);
  return pressed;
}

bool icon_button(std::string_view name, Icon icon, bool on, bool enabled) {
  const Fill fill = fill_of(Look::quiet, on);
  ImGui::BeginDisabled(!enabled);
  const bool pressed = plate(name, {ImGui::GetFrameHeight(), ImGui::GetFrameHeight()}, fill);
  draw_icon(*ImGui::GetWindowDrawList(), item_center(), icon, fill.ink);
  ImGui::EndDisabled();

  tooltip(name);
  return pressed;
}

bool checkbox(std::string_view label, bool& value) {
  return tick_box(label, value, false, true);
}

bool check_mark(std::string_view name, bool& value, bool mixed) {
  return tick_box(name, value, mixed, false);
}

bool begin_combo(std::string_view name, std::string_view shown, float width) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const ImVec2 max{min.x + resolved_width(width, text_size(shown).x + px(34)),
                   min.y + ImGui::GetFrameHeight()};
  record(name, min, max);

  // The id cannot be pushed, since an open list would leave it on another window's stack.
  const std::string id = "##" + std::to_string(std::hash<std::string_view>()(name));
  ImGui::PushStyleColor(ImGuiCol_FrameBg, color::control);
  ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, color::control_hot);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(8), px(7)});
  ImGui::SetNextItemWidth(max.x - min.x);
  const bool open = ImGui::BeginCombo(id.c_str(), nullptr,
                                      ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(2);

  draw_text_in(list, {min.x + px(8), min.y}, {max.x - px(20), max.y}, shown);
  draw_icon(list, {max.x - px(12), (min.y + max.y) / 2}, Icon::chevron_down, color::dim);
  return open;
}

bool combo(std::string_view name, std::string& current, const std::vector<std::string>& choices,
           float width) {
  if (!begin_combo(name, current, width)) return false;

  bool changed = false;
  for (const std::string& choice : choices) {
    const bool is_current = choice == current;
    if (selectable(choice, is_current)) {
      current = choice;
      changed = true;
    }
    if (is_current) ImGui::SetItemDefaultFocus();
  }
  ImGui::EndCombo();
  return changed;
}

bool segmented(std::string_view name, int& current, const std::vector<std::string>& labels,
               float width) {
  float natural = 0;
  for (const std::string& label : labels) {
    natural += text_size(label).x + px(18);
  }

  const float total = resolved_width(width, natural);
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const ImVec2 max{min.x + total, min.y + ImGui::GetFrameHeight()};
  ImGui::GetWindowDrawList()->AddRectFilled(min, max, ImGui::GetColorU32(color::field),
                                            ImGui::GetStyle().FrameRounding);

  const int before = current;
  const Scope scope(name);
  ImGui::BeginGroup();
  for (int i = 0; const std::string& label : labels) {
    if (i > 0) ImGui::SameLine(0, 0);
    const float share = std::floor(total * (text_size(label).x + px(18)) / natural);
    if (button(label, {.look = Look::quiet, .on = i == before, .width = share})) current = i;
    ++i;
  }
  ImGui::EndGroup();
  return current != before;
}

bool selectable(std::string_view label, bool selected, Icon icon) {
  const float icon_room = icon == Icon::none ? 0 : px(22);
  const ImVec2 min = ImGui::GetCursorScreenPos();

  // A popup grows to fit its widest line; a panel cuts the line to fit.
  const bool grows = (ImGui::GetCurrentWindow()->Flags & ImGuiWindowFlags_AlwaysAutoResize) != 0;
  const float natural = std::min(icon_room + text_size(label).x + px(4), px(480));
  push_text_id(label);
  const bool pressed = ImGui::Selectable("##line", selected, ImGuiSelectableFlags_SpanAvailWidth,
                                         {grows ? natural : 0, px(18)});
  ImGui::PopID();
  record(label);
  if (!ImGui::IsItemVisible()) return pressed;

  ImDrawList& list = *ImGui::GetWindowDrawList();
  draw_icon(list, {min.x + px(8), min.y + px(9)}, icon, selected ? color::accent : color::dim);
  draw_text_in(list, {min.x + icon_room, min.y}, {ImGui::GetItemRectMax().x, min.y + px(18)},
               label);
  return pressed;
}

bool text_field(std::string_view name, std::string& text, const FieldStyle& style) {
  push_text_id(name);
  const ImGuiID id = ImGui::GetID("##field");
  const auto typed = kit().typing.find(id);
  const bool was_typing = typed != kit().typing.end() && !style.live;
  std::string buffer = was_typing ? typed->second : text;
  need_characters(buffer);
  need_characters(style.hint);

  ImVec2 padding = ImGui::GetStyle().FramePadding;
  if (style.icon != Icon::none) padding.x = px(26);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, padding);
  ImGui::SetNextItemWidth(resolved_width(style.width, px(160)));
  if (style.focus) focus_next_item();

  const bool was_active = ImGui::GetActiveID() == id;
  const ImGuiInputTextFlags flags = ImGuiInputTextFlags_CallbackResize |
                                    (style.select_all ? ImGuiInputTextFlags_AutoSelectAll : 0);
  const bool edited =
      style.lines > 1
          ? ImGui::InputTextMultiline(
                "##field", buffer.data(), buffer.capacity() + 1,
                {0, ImGui::GetFontSize() * static_cast<float>(style.lines) + 2 * padding.y}, flags,
                grow_buffer, &buffer)
          : ImGui::InputTextWithHint("##field", std::string(style.hint).c_str(), buffer.data(),
                                     buffer.capacity() + 1, flags, grow_buffer, &buffer);
  ImGui::PopStyleVar();
  ImGui::PopID();
  record(name);
  buffer.resize(std::char_traits<char>::length(buffer.c_str()));
  if (kit().recording) kit().texts.push_back(buffer);

  const bool active = ImGui::IsItemActive();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 min = ImGui::GetItemRectMin();
  outline(list, min, ImGui::GetItemRectMax(), active ? color::accent : color::border);
  draw_icon(list, {min.x + px(14), item_center().y}, style.icon, color::faint);

  const bool dropped = was_active && ImGui::IsKeyPressed(ImGuiKey_Escape, false);
  if (!style.live && active && !dropped) {
    if (edited) kit().typing[id] = buffer;
    return false;
  }

  kit().typing.erase(id);
  const bool committed = style.live ? edited : !dropped && (was_typing || (edited && was_active));
  if (committed) text = std::move(buffer);
  return committed;
}

bool is_typing() {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  return context.ActiveId != 0 && context.InputTextState.ID == context.ActiveId;
}

void leave_field() {
  ImGui::ClearActiveID();
}

bool slider(std::string_view name, double& value, double min, double max, const char* format,
            float width) {
  push_text_id(name);
  ImGui::SetNextItemWidth(resolved_width(width, px(160)));
  ImGui::PushStyleColor(ImGuiCol_SliderGrabActive, IM_COL32(66, 130, 240, 255));
  const bool changed = ImGui::SliderScalar("##slider", ImGuiDataType_Double, &value, &min, &max,
                                           format, ImGuiSliderFlags_AlwaysClamp);
  ImGui::PopStyleColor();
  ImGui::PopID();
  record(name);
  outline(*ImGui::GetWindowDrawList(), ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
          color::border);
  return changed;
}

void progress_bar(double fraction, std::string_view text, float width) {
  const ImVec2 size{resolved_width(width, px(160)), ImGui::GetFrameHeight()};
  ImGui::ProgressBar(static_cast<float>(fraction), size, "");

  const ImVec2 min = ImGui::GetItemRectMin();
  const float left = min.x + std::max((size.x - text_size(text).x) / 2, px(6));
  draw_text_in(*ImGui::GetWindowDrawList(), {left, min.y}, ImGui::GetItemRectMax(), text);
}

bool section(std::string_view title, bool open_at_first, Icon icon) {
  push_text_id(title);
  const ImGuiID id = ImGui::GetID("##section");
  bool open = ImGui::GetStateStorage()->GetBool(id, open_at_first);

  const ImVec2 min = ImGui::GetCursorScreenPos();
  const ImVec2 max{min.x + std::max(ImGui::GetContentRegionAvail().x, px(16)),
                   min.y + ImGui::GetFrameHeight()};
  const ImRect area(min, max);
  ImGui::ItemSize(area, ImGui::GetStyle().FramePadding.y);
  const bool visible = ImGui::ItemAdd(area, id);
  ImGui::PopID();
  record(title, min, max);
  if (!visible) return open;

  bool hovered = false;
  if (ImGui::ButtonBehavior(area, id, &hovered, nullptr, ImGuiButtonFlags_AllowOverlap)) {
    open = !open;
    ImGui::GetStateStorage()->SetBool(id, open);
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float middle = (min.y + max.y) / 2;
  list.AddRectFilled(min, max, ImGui::GetColorU32(hovered ? color::control : color::raised), px(5));
  draw_icon(list, {min.x + px(12), middle}, open ? Icon::chevron_down : Icon::chevron_right,
            color::dim);
  draw_icon(list, {min.x + px(31), middle}, icon, color::dim);
  draw_text_in(list, {min.x + px(icon == Icon::none ? 24 : 45), min.y}, max, title, color::text,
               Font::strong);
  return open;
}

bool begin_child(const char* id, ImVec2 size, ImVec2 padding, ImGuiWindowFlags flags) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  const bool shows = ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
  ImGui::PopStyleVar();
  return shows;
}

}  // namespace kasuri::ui
