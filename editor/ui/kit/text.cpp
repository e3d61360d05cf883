#include <imgui_internal.h>

#include "editor/ui/kit/kit.hpp"
#include "editor/ui/kit/widgets.hpp"
#include "shared/geometry/hash.hpp"

// Names, text and tooltips.

namespace kasuri::ui {
namespace {

void note_text(std::string_view text) {
  need_characters(text);
  if (kit().recording) kit().texts.emplace_back(text);
}

/// An empty view's pointer may be null, which ImGui reads as "up to a zero".
const char* start_of(std::string_view text) {
  return text.empty() ? "" : text.data();
}

std::string elided_in(std::string_view text, float width, Font which) {
  const std::string_view line = text.substr(0, text.find('\n'));
  if (line.size() == text.size() && text_size(line, which).x <= width + 1) return std::string(line);

  const char* start = start_of(line);
  const char* cut = start;
  const float room = std::max(width - text_size("…", which).x, 1.0F);
  font(which)->CalcTextSizeA(font(which)->FontSize, room, 0, start, start + line.size(), &cut);
  return std::string(start, cut) + "…";
}

void draw_glyph(ImDrawList& list, ImVec2 center, Icon icon, ImU32 color, Font which) {
  const ImFontGlyph* glyph = font(which)->FindGlyphNoFallback(static_cast<ImWchar>(icon));
  if (icon == Icon::none || glyph == nullptr) return;

  const ImVec2 at{std::round(center.x - (glyph->X0 + glyph->X1) / 2),
                  std::round(center.y - (glyph->Y0 + glyph->Y1) / 2)};
  list.AddText(font(which), font(which)->FontSize, at, ImGui::GetColorU32(color),
               icon_text(icon).c_str());
}

}  // namespace

void push_text_id(std::string_view text) {
  ImGui::PushID(static_cast<int>(hash_text(text) >> 33U));
}

Scope::Scope(std::string_view name) : length_(kit().scope.size()) {
  push_text_id(name);
  if (kit().recording) kit().scope.append(name).push_back('/');
}

Scope::Scope(std::size_t index) : Scope(std::to_string(index)) {}

Scope::~Scope() {
  kit().scope.resize(length_);
  ImGui::PopID();
}

void record(std::string_view name) {
  record(name, ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
}

void record(std::string_view name, ImVec2 min, ImVec2 max) {
  if (!kit().recording) return;

  ImGuiWindow* window = ImGui::GetCurrentWindowRead();
  if (window->SkipItems) return;

  const Rect clip{from_im(window->ClipRect.Min), from_im(window->ClipRect.Max)};
  kit().widgets.push_back(
      {kit().scope + std::string(name), {from_im(min), from_im(max)}, clip, window});
}

const DrawnWidget* find_widget(const std::vector<DrawnWidget>& widgets, std::string_view name) {
  const std::string ending = "/" + std::string(name);
  for (auto widget = widgets.rbegin(); widget != widgets.rend(); ++widget) {
    if (widget->name == name || widget->name.ends_with(ending)) return &*widget;
  }
  return nullptr;
}

void scroll_to(const DrawnWidget& widget) {
  for (ImGuiWindow* window = widget.window; window != nullptr; window = window->ParentWindow) {
    const ImVec2 center = to_im(widget.area.center());
    const ImRect inside = window->InnerRect;
    if (center.x < inside.Min.x || center.x > inside.Max.x) {
      ImGui::SetScrollX(window, std::max(window->Scroll.x + center.x - inside.GetCenter().x, 0.0F));
    }
    if (center.y < inside.Min.y || center.y > inside.Max.y) {
      ImGui::SetScrollY(window, std::max(window->Scroll.y + center.y - inside.GetCenter().y, 0.0F));
    }
    if ((window->Flags & ImGuiWindowFlags_ChildWindow) == 0) return;
  }
}

void label(std::string_view text, ImU32 color, Font font) {
  note_text(text);
  ImGui::PushFont(ui::font(font));
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextUnformatted(start_of(text), start_of(text) + text.size());
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

void paragraph(std::string_view text, ImU32 color) {
  const bool wraps = ImGui::GetCurrentWindowRead()->DC.TextWrapPos >= 0;
  if (!wraps) ImGui::PushTextWrapPos(0);
  label(text, color, Font::body);
  if (!wraps) ImGui::PopTextWrapPos();
}

void heading(std::string_view text) {
  label(text, color::text, Font::strong);
}

void icon(Icon icon, ImU32 color) {
  const float side = ImGui::GetFontSize();
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float lower = ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset;
  draw_icon(*ImGui::GetWindowDrawList(), {at.x + side / 2, at.y + lower + side / 2}, icon, color);
  ImGui::Dummy({side, side + lower});
}

std::string elided(std::string_view text, float width) {
  return elided_in(text, width, Font::body);
}

ImVec2 text_size(std::string_view text, Font font) {
  const char* start = start_of(text);
  const ImVec2 size = ui::font(font)->CalcTextSizeA(ui::font(font)->FontSize, FLT_MAX, 0, start,
                                                    start + text.size());
  return {std::ceil(size.x), size.y};
}

void draw_text(ImDrawList& list, ImVec2 at, std::string_view text, ImU32 color, Font font) {
  if (text.empty()) return;

  note_text(text);
  list.AddText(ui::font(font), ui::font(font)->FontSize, {std::round(at.x), std::round(at.y)},
               ImGui::GetColorU32(color), text.data(), text.data() + text.size());
}

void draw_text_in(ImDrawList& list, ImVec2 min, ImVec2 max, std::string_view text, ImU32 color,
                  Font font) {
  const std::string shown = elided_in(text, max.x - min.x, font);
  if (shown.size() != text.size()) note_text(text);
  draw_text(list, {min.x, (min.y + max.y - ui::font(font)->FontSize) / 2}, shown, color, font);
}

void draw_wrapped(ImDrawList& list, ImVec2 at, float width, std::string_view text) {
  note_text(text);
  list.AddText(font(Font::body), font(Font::body)->FontSize, at, ImGui::GetColorU32(color::text),
               start_of(text), start_of(text) + text.size(), width);
}

void draw_icon(ImDrawList& list, ImVec2 center, Icon icon, ImU32 color) {
  draw_glyph(list, center, icon, color, Font::body);
}

void tooltip(std::string_view text, std::string_view detail, std::string_view shortcut) {
  if (text.empty() && detail.empty()) return;
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyMouseDown()) return;

  // An idle editor draws nothing, so it has to be woken when the delay is over.
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled | ImGuiHoveredFlags_DelayNormal |
                            ImGuiHoveredFlags_NoSharedDelay)) {
    kit().wake_in = ImGui::GetStyle().HoverDelayNormal - GImGui->HoverItemDelayTimer;
    return;
  }

  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(6));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(8)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(14), px(4)});
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(px(340));

  if (!text.empty()) label(text, color::text, detail.empty() ? Font::body : Font::strong);
  if (!shortcut.empty()) {
    ImGui::PushTextWrapPos(-1);
    ImGui::SameLine();
    label(shortcut, color::accent, Font::body);
    ImGui::PopTextWrapPos();
  }
  if (!detail.empty()) label(detail, color::dim, Font::body);

  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
  ImGui::PopStyleVar(4);
}

void empty_state(Icon icon, std::string_view title, std::string_view advice) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const float middle = start.x + room.x / 2;

  std::vector<std::string_view> lines;
  for (std::string_view rest = advice; !rest.empty();) {
    const char* end = font(Font::body)
                          ->CalcWordWrapPositionA(1, rest.data(), rest.data() + rest.size(),
                                                  std::clamp(room.x - px(16), px(80), px(380)));
    lines.push_back(
        rest.substr(0, std::max<std::size_t>(static_cast<std::size_t>(end - rest.data()), 1)));
    rest.remove_prefix(lines.back().size());
    if (rest.starts_with(' ')) rest.remove_prefix(1);
  }
  note_text(advice);

  const float words = px(24) + px(18) * static_cast<float>(lines.size());
  const float picture = room.y >= words + px(44) ? px(40) : 0;
  float y = start.y + std::clamp((room.y - words - picture) / 2, 0.0F, px(120));
  if (picture > 0) draw_glyph(list, {middle, y + px(14)}, icon, color::faint, Font::title);
  y += picture;

  draw_text(list, {middle - text_size(title, Font::strong).x / 2, y}, title, color::dim,
            Font::strong);
  y += px(24);
  for (const std::string_view line : lines) {
    draw_text(list, {middle - text_size(line).x / 2, y}, line, color::faint);
    y += px(18);
  }
  ImGui::Dummy({room.x, y - start.y});
}

}  // namespace kasuri::ui
