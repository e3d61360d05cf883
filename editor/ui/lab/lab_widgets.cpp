#include "editor/ui/lab/lab_widgets.hpp"

#include <algorithm>
#include <cmath>

#include "editor/document/number_text.hpp"

namespace kasuri::ui {
namespace {

constexpr float name_column = 92;

}  // namespace

Color unpacked(ImU32 color) {
  const auto channel = [&](unsigned shift) { return static_cast<std::uint8_t>(color >> shift); };
  return {channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT), channel(IM_COL32_B_SHIFT),
          channel(IM_COL32_A_SHIFT)};
}

ImU32 color_of(MarkKind kind) {
  switch (kind) {
    case MarkKind::death:
      return color::error;
    case MarkKind::hit:
      return IM_COL32(245, 166, 90, 255);
    case MarkKind::phantom:
      return IM_COL32(255, 112, 214, 255);
    case MarkKind::graze:
      return IM_COL32(200, 160, 255, 255);
    case MarkKind::bounce:
      return IM_COL32(96, 200, 250, 255);
    case MarkKind::pickup:
      break;
  }
  return color::success;
}

ImU32 color_of(Outcome outcome) {
  if (outcome == Outcome::playing) return color::dim;
  return outcome == Outcome::won ? color::success : color::error;
}

void draw_mark_sign(ImDrawList& list, ImVec2 center, MarkKind kind, float radius, ImU32 color) {
  const auto at = [&](float x, float y) {
    return ImVec2{center.x + x * radius, center.y + y * radius};
  };
  switch (kind) {
    case MarkKind::death:
      list.AddLine(at(-0.9F, -0.9F), at(0.9F, 0.9F), color, radius * 0.55F);
      list.AddLine(at(-0.9F, 0.9F), at(0.9F, -0.9F), color, radius * 0.55F);
      break;
    case MarkKind::hit:
      list.AddQuadFilled(at(0, -1), at(1, 0), at(0, 1), at(-1, 0), color);
      break;
    case MarkKind::phantom:
      list.AddQuad(at(0, -1.1F), at(1.1F, 0), at(0, 1.1F), at(-1.1F, 0), color, 1.5F * scale());
      break;
    case MarkKind::graze:
      list.AddCircle(center, radius * 0.85F, color, 12, 1.3F * scale());
      break;
    case MarkKind::bounce:
      list.AddTriangleFilled(at(-1, -0.8F), at(1, -0.8F), at(0, 0.9F), color);
      break;
    case MarkKind::pickup:
      list.AddRectFilled(at(-0.8F, -0.8F), at(0.8F, 0.8F), color, radius * 0.3F);
      break;
  }
}

void draw_arrow(ImDrawList& list, ImVec2 from, ImVec2 to, ImU32 color) {
  const Vec2 head = with_length(from_im(to) - from_im(from), px(7));
  const Vec2 base = from_im(to) - head;
  const Vec2 wing{-head.y * 0.5, head.x * 0.5};
  list.AddLine(from, to_im(base), color, 1.5F * scale());
  list.AddTriangleFilled(to, to_im(base + wing), to_im(base - wing), color);
}

void draw_dashes(ImDrawList& list, ImVec2 from, ImVec2 to, ImU32 color) {
  const Vec2 way = from_im(to) - from_im(from);
  const int dashes = std::min(static_cast<int>(length(way) / px(7)) + 1, 400);
  for (int dash = 0; dash < dashes; ++dash) {
    const Vec2 start = from_im(from) + way * dash / dashes;
    list.AddLine(to_im(start), to_im(start + way * 0.55 / dashes), color, scale());
  }
}

void draw_caption(ImDrawList& list, ImVec2 at, ImVec2 pivot, std::string_view text, ImU32 color) {
  const ImVec2 size = text_size(text, Font::small);
  draw_text(list, {at.x - size.x * pivot.x, at.y - size.y * pivot.y}, text, color, Font::small);
}

void chip(std::string_view text, ImU32 color) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 size{text_size(text, Font::small).x + px(16), ImGui::GetFrameHeight()};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({at.x, at.y + px(3)}, {at.x + size.x, at.y + size.y - px(3)},
                     faded(color, 0.16F), size.y);
  draw_caption(list, {at.x + size.x / 2, at.y + size.y / 2}, {0.5F, 0.5F}, text, color);
  ImGui::Dummy(size);
}

void field_name(std::string_view name, std::string_view help) {
  const float left = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  label(elided(name, px(name_column - 4)), color::dim);
  tooltip(help);
  ImGui::SameLine();
  ImGui::SetCursorPosX(left + px(name_column));
}

void fact(std::string_view name, std::string_view value, ImU32 color) {
  const float left = ImGui::GetCursorPosX();
  label(name, color::dim);
  ImGui::SameLine();
  ImGui::SetCursorPosX(left + px(name_column));
  paragraph(value, color);
}

bool number_box(std::string_view name, double& value, double min, double max, bool whole,
                float width) {
  std::string text = short_number(value);
  if (!text_field(name, text, {.width = width})) return false;

  const auto typed = typed_number(text);
  if (typed) value = std::clamp(whole ? std::round(*typed) : *typed, min, max);
  return typed.has_value();
}

float shared_width(int count) {
  const float gaps = ImGui::GetStyle().ItemSpacing.x * static_cast<float>(count - 1);
  return std::floor((ImGui::GetContentRegionAvail().x - gaps) / static_cast<float>(count));
}

bool progress_with_cancel(double fraction, std::string_view text) {
  progress_bar(fraction, text, -px(76));
  ImGui::SameLine();
  return button("Cancel", {.width = -1});
}

std::string percent_text(double share) {
  return std::to_string(std::lround(share * 100)) + "%";
}

}  // namespace kasuri::ui
