#include <imgui_internal.h>

#include <algorithm>

#include "editor/ui/kit/kit.hpp"
#include "editor/ui/kit/widgets.hpp"

// Menus and dialogs.

namespace kasuri::ui {
namespace {

constexpr float menu_gutter = 26;
constexpr float menu_line = 19;

bool is_front_popup() {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  return context.OpenPopupStack.Size == context.BeginPopupStack.Size;
}

}  // namespace

bool menu_item(std::string_view label, const ItemStyle& style) {
  const float keys = style.shortcut.empty() ? 0 : text_size(style.shortcut, Font::small).x;
  const float width = px(menu_gutter) + text_size(label).x + (keys > 0 ? keys + px(32) : px(12));
  const ImVec2 min = ImGui::GetCursorScreenPos();

  ImGui::BeginDisabled(!style.enabled);
  push_text_id(label);
  const bool pressed = ImGui::Selectable("##item", false, ImGuiSelectableFlags_SpanAvailWidth,
                                         {std::clamp(width, px(140), px(560)), px(menu_line)});
  ImGui::PopID();
  record(label);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 max{ImGui::GetItemRectMax().x - px(5), min.y + px(menu_line)};
  draw_icon(list, {min.x + px(9), (min.y + max.y) / 2}, style.checked ? Icon::check : style.icon,
            style.checked ? color::accent : color::dim);
  draw_text_in(list, {min.x + px(menu_gutter), min.y}, {max.x - keys, max.y}, label);
  draw_text_in(list, {max.x - keys, min.y}, max, style.shortcut, color::dim, Font::small);
  ImGui::EndDisabled();
  return pressed;
}

bool begin_menu(const char* label, bool enabled) {
  // Spaces bring a submenu's label in line with the items' labels.
  const bool in_bar = ImGui::GetCurrentWindow()->DC.LayoutType == ImGuiLayoutType_Horizontal;
  const float space = font(Font::body)->GetCharAdvance(' ');
  const std::string shown =
      std::string(in_bar ? 0 : static_cast<std::size_t>(std::lround(px(menu_gutter) / space)),
                  ' ') +
      label;

  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float height = in_bar ? ImGui::GetFrameHeight() : ImGui::GetFontSize();
  record(label, at, {at.x + text_size(shown).x, at.y + height});
  return ImGui::BeginMenu(shown.c_str(), enabled);
}

bool begin_popup(const char* id) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(9)});
  const bool open = ImGui::BeginPopup(id, ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  return open;
}

bool begin_dialog(std::string_view title, bool& open, const Tie& tie, ImVec2 size) {
  if (open && !tie.holds()) {
    open = false;
    kit().untied.emplace_back(title);
  }

  const std::string id = "##dialog" + std::to_string(std::hash<std::string_view>()(title));
  const bool shown = ImGui::IsPopupOpen(id.c_str());
  if (!open && !shown) return false;

  // Two dialogs at one level would close each other, so the later one waits.
  if (!shown) {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    if (context.OpenPopupStack.Size > context.BeginPopupStack.Size) {
      const ImGuiWindow* other = context.OpenPopupStack[context.BeginPopupStack.Size].Window;
      if (other == nullptr || ((other->Flags & ImGuiWindowFlags_Modal) != 0 && other->WasActive))
        return false;
    }
    ImGui::OpenPopup(id.c_str());
  }

  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const ImVec2 most{screen.x - px(24), screen.y - px(24)};
  const float width = std::min(px(size.x), most.x);
  const float height = std::min(px(size.y), most.y);
  ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({width, height}, {width, height > 0 ? height : most.y});
  ImGui::SetNextWindowSize({width, height});

  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(18), px(14)});
  const ImGuiWindowFlags flags =
      ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;
  const bool visible = ImGui::BeginPopupModal(id.c_str(), nullptr, flags);
  ImGui::PopStyleVar();
  if (!visible) return false;

  if (kit().escape_is_free && is_front_popup()) {
    kit().escape_is_free = false;
    open = false;
  }
  if (!open) {
    ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return false;
  }

  const ImVec2 min = ImGui::GetCursorScreenPos();
  const float side = ImGui::GetFrameHeight();
  const float right = min.x + ImGui::GetContentRegionAvail().x - side;
  draw_text_in(*ImGui::GetWindowDrawList(), min, {right, min.y + side}, title, color::text,
               Font::strong);
  ImGui::SetCursorScreenPos({right, min.y});
  if (icon_button("Close dialog", Icon::close)) open = false;
  return true;
}

void end_dialog() {
  if (kit().draw_over_dialog) kit().draw_over_dialog();
  ImGui::EndPopup();
}

int dialog_buttons(const std::vector<std::string>& labels, bool first_enabled) {
  const auto width_of = [](const std::string& label) {
    return std::max(text_size(label).x + px(28), px(84));
  };

  float total = -ImGui::GetStyle().ItemSpacing.x;
  for (const std::string& label : labels) {
    total += width_of(label) + ImGui::GetStyle().ItemSpacing.x;
  }
  ImGui::Spacing();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                       std::max(ImGui::GetContentRegionAvail().x - total, 0.0F));

  int pressed = -1;
  for (std::size_t i = labels.size(); i-- > 0;) {
    const ButtonStyle style{.look = i == 0 ? Look::primary : Look::normal,
                            .enabled = i > 0 || first_enabled,
                            .width = width_of(labels[i])};
    if (button(labels[i], style)) pressed = static_cast<int>(i);
    if (i > 0) ImGui::SameLine();
  }
  return pressed;
}

bool is_popup_open() {
  return !ImGui::GetCurrentContext()->OpenPopupStack.empty();
}

bool is_focus_moving() {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  if (context.NavMoveSubmitted || context.NavNextActivateId != 0) return true;

  // A popup is hidden on its first frame, while ImGui measures it.
  return std::ranges::any_of(context.OpenPopupStack, [](const ImGuiPopupData& popup) {
    return popup.Window == nullptr || !popup.Window->Active || popup.Window->Hidden;
  });
}

void leave_panels() {
  if (ImGui::GetTopMostPopupModal() != nullptr) return;

  if (is_popup_open()) ImGui::ClosePopupToLevel(0, true);
  if (is_typing()) leave_field();
  kit().typing.clear();
}

bool close_menu() {
  const auto& popups = ImGui::GetCurrentContext()->OpenPopupStack;
  if (popups.empty() || popups.back().Window == nullptr) return false;
  if ((popups.back().Window->Flags & ImGuiWindowFlags_Modal) != 0) return false;

  ImGui::ClosePopupToLevel(popups.Size - 1, true);
  return true;
}

bool settle_popups() {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  for (int level = 0; level < context.OpenPopupStack.Size; ++level) {
    const ImGuiPopupData& popup = context.OpenPopupStack[level];
    const bool drawn = popup.Window != nullptr && popup.Window->Active;
    if (!drawn && popup.OpenFrameCount < context.FrameCount - 1)
      ImGui::ClosePopupToLevel(level, true);
  }
  return context.DimBgRatio > 0 && context.DimBgRatio < 1;
}

}  // namespace kasuri::ui
