#include "editor/ui/kit/theme.hpp"

#include <cmath>

#include "editor/ui/kit/kit.hpp"

namespace kasuri::ui {

Kit& kit() {
  return *static_cast<Kit*>(ImGui::GetIO().UserData);
}

float scale() {
  return kit().scale;
}

float px(float length) {
  return std::round(length * kit().scale);
}

ImFont* font(Font which) {
  return kit().fonts[static_cast<std::size_t>(which)];
}

void apply_theme(float scale) {
  ImGuiStyle style;
  style.WindowPadding = {10, 10};
  style.FramePadding = {8, 5};
  style.ItemSpacing = {6, 6};
  style.ItemInnerSpacing = {6, 4};
  style.CellPadding = {6, 3};
  style.IndentSpacing = 14;
  style.ScrollbarSize = 11;
  style.GrabMinSize = 12;
  style.WindowMinSize = {8, 8};
  style.WindowRounding = 8;
  style.PopupRounding = 7;
  style.FrameRounding = 5;
  style.GrabRounding = 4;
  style.TabRounding = 5;
  style.ScrollbarRounding = 6;
  style.ScaleAllSizes(scale);
  style.WindowBorderSize = 1;
  style.PopupBorderSize = 1;
  style.DisabledAlpha = 0.38F;

  ImGui::StyleColorsDark(&style);
  const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) {
      style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    }
  };

  paint(color::text, {ImGuiCol_Text});
  paint(color::faint, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
  paint(color::window, {ImGuiCol_MenuBarBg});
  paint(color::raised, {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_Tab,
                        ImGuiCol_TitleBgActive, ImGuiCol_TableHeaderBg});
  paint(color::field, {ImGuiCol_FrameBg, ImGuiCol_FrameBgActive});
  paint(IM_COL32(21, 24, 31, 255), {ImGuiCol_FrameBgHovered});
  paint(color::border, {ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
  paint(IM_COL32(58, 64, 80, 255), {ImGuiCol_Border});
  paint(color::control, {ImGuiCol_Button, ImGuiCol_ScrollbarGrab});
  paint(color::control_hot,
        {ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_TabHovered});
  paint(color::selected,
        {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TabActive});
  paint(faded(color::accent, 0.16F), {ImGuiCol_HeaderHovered});
  paint(faded(color::accent, 0.35F), {ImGuiCol_TextSelectedBg});
  paint(color::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_SeparatorHovered,
                        ImGuiCol_SeparatorActive, ImGuiCol_PlotLines, ImGuiCol_DragDropTarget});
  paint(color::accent_fill, {ImGuiCol_SliderGrab, ImGuiCol_PlotHistogram});
  paint(IM_COL32(255, 255, 255, 6), {ImGuiCol_TableRowBgAlt});
  paint(IM_COL32(5, 6, 10, 150), {ImGuiCol_ModalWindowDimBg});
  paint(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_BorderShadow, ImGuiCol_ResizeGrip,
            ImGuiCol_NavHighlight});

  ImGui::GetStyle() = style;
}

}  // namespace kasuri::ui
