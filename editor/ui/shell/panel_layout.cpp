#include "editor/ui/shell/panel_layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "editor/ui/kit/widgets.hpp"
#include "editor/ui/palette/palette.hpp"
#include "editor/ui/project/project_feature.hpp"
#include "editor/ui/shell/bars.hpp"
#include "editor/ui/workbench/workbench.hpp"

namespace kasuri {
namespace {

using ui::px;

constexpr float strip_height = 32;
constexpr float toolbar_height = 38;
constexpr float status_height = 24;
constexpr ImGuiWindowFlags no_scrolling =
    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

template <class Draw>
void region(std::string_view name, Rect area, ImU32 ground, ImVec2 padding, ImGuiWindowFlags flags,
            const Draw& draw) {
  if (area.size().x < 4 || area.size().y < 4) return;

  const ui::Scope scope(name);
  ImGui::SetCursorScreenPos(ui::to_im(area.min));
  ImGui::PushStyleColor(ImGuiCol_ChildBg, ground);
  const bool shows = ui::begin_child("region", ui::to_im(area.size()), padding, flags);
  ImGui::PopStyleColor();
  if (shows) draw();
  ImGui::EndChild();
}

// Each of these cuts a strip off an area, with a line's gap, and returns it.

Rect cut_top(Rect& area, double height) {
  const Rect strip{area.min, {area.max.x, area.min.y + height}};
  area.min.y += height + 1;
  return strip;
}

Rect cut_bottom(Rect& area, double height) {
  const Rect strip{{area.min.x, area.max.y - height}, area.max};
  area.max.y -= height + 1;
  return strip;
}

Rect cut_left(Rect& area, double width) {
  const Rect strip{area.min, {area.min.x + width, area.max.y}};
  area.min.x += width + 1;
  return strip;
}

Rect cut_right(Rect& area, double width) {
  const Rect strip{{area.max.x - width, area.min.y}, area.max};
  area.max.x -= width + 1;
  return strip;
}

/// A size that the designer can drag, in pixels, within limits.
double dragged_size(const Editor& editor, const char* key, double usual, double least,
                    double most) {
  const double wanted = editor.preferences[key].number(usual);
  return std::round(std::min(std::max(wanted, least) * ui::scale(), most));
}

double left_panel_width(const Editor& editor) {
  return dragged_size(editor, "left_width", 244, 150, ImGui::GetIO().DisplaySize.x * 0.24);
}

double bottom_panel_height(const Editor& editor) {
  const double window = ImGui::GetIO().DisplaySize.y;
  return dragged_size(editor, "bottom_height", std::min(250.0, window * 0.27 / ui::scale()), 100,
                      window * 0.46 - px(status_height));
}

}  // namespace

double canvas_height_over_panel(const Editor& editor) {
  return ImGui::GetIO().DisplaySize.y - px(strip_height + toolbar_height + status_height) -
         bottom_panel_height(editor);
}

void PanelLayout::splitter(const char* key, Rect edge, double size, double sign) {
  const bool upright = edge.size().x < edge.size().y;
  const Rect grip = edge.grown(px(2));
  region(key, grip, 0, {0, 0}, no_scrolling, [&] {
    ImGui::InvisibleButton("splitter", ui::to_im(grip.size()));
    ui::record("splitter");
    if (ImGui::IsItemActivated()) dragged_from_ = size;
    if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;

    ImGui::SetMouseCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    ImGui::GetWindowDrawList()->AddRectFilled(ui::to_im(edge.grown(1).min),
                                              ui::to_im(edge.grown(1).max), ui::color::accent);
    if (ImGui::IsItemActive()) {
      const ImVec2 moved = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0);
      const double now = dragged_from_ + sign * (upright ? moved.x : moved.y);
      editor_.preferences.set(key, std::round(now / ui::scale()));
    }
  });
}

void PanelLayout::draw_panel_tabs(Panel::Side side) {
  const bool bottom = side == Panel::Side::bottom;
  const bool open = !bottom || editor_.preferences["bottom_open"].flag();
  const auto text_of = [&](const Panel& panel) {
    const std::size_t count = panel.count ? panel.count() : 0;
    return count == 0 ? panel.title : fmt::format("{}  {}", panel.title, count);
  };

  const auto is_listed = [&](const Panel& panel) {
    return panel.side == side &&
           (panel.id != Workbench::panel_id || shown_workbench(editor_) != nullptr);
  };

  // Where the tabs do not fit they lose their icons. If that is not enough, they keep those, and
  // only the front one its words.
  const Panel* front = open ? editor_.panels.front(side) : nullptr;
  float for_all = bottom ? px(36) : 0;
  float for_words = for_all;
  float for_front = for_all;
  for (const Panel& panel : editor_.panels.all()) {
    if (!is_listed(panel)) continue;

    const float titled = ui::text_size(text_of(panel)).x + px(43);
    for_all += titled;
    for_words += titled - px(21);
    for_front += &panel == front ? titled : px(36);
  }

  for (const Panel& panel : editor_.panels.all()) {
    if (!is_listed(panel)) continue;

    const bool current = &panel == front;
    const float room = ImGui::GetWindowWidth();
    const bool bare =
        for_words > room && (!current || for_front > room) && panel.icon != Icon::none;
    const Icon icon = for_all > room && for_words <= room ? Icon::none : panel.icon;
    if (draw_tab(panel.title, bare ? "" : text_of(panel), icon, current)) {
      editor_.panels.show(panel.id);
      if (bottom && current) editor_.preferences.set("bottom_open", false);
    }
    if (bare) ui::tooltip(text_of(panel));
    ImGui::SameLine(0, 0);
  }
  if (!bottom) return;

  ImGui::SetCursorPos({ImGui::GetWindowWidth() - px(30), px(3)});
  if (ui::icon_button(open ? "Hide this panel" : "Show this panel",
                      open ? Icon::chevron_down : Icon{0xf106})) {
    editor_.preferences.set("bottom_open", !open);
  }
}

void PanelLayout::draw_tabbed(Panel::Side side, Rect area) {
  const Panel* panel = editor_.panels.front(side);
  region(side == Panel::Side::right ? "right_panel" : "bottom_panel",
         cut_top(area, px(strip_height)), ui::color::window, {0, 0}, no_scrolling,
         [&] { draw_panel_tabs(side); });
  if (panel != nullptr)
    region(panel->title, area, ui::color::panel, {px(10), px(10)}, 0, panel->draw);
}

void PanelLayout::draw_left(Rect area) {
  const double height = dragged_size(editor_, "palette_height", 330, 110, area.size().y * 0.6);
  const Rect palette = cut_top(area, height);
  region("Palette", palette, ui::color::panel, {0, 0}, no_scrolling,
         [&] { draw_palette(editor_); });
  region("Objects", area, ui::color::panel, {0, 0}, no_scrolling, [&] { objects_.draw(); });
  splitter("palette_height", {{area.min.x, palette.max.y}, {area.max.x, area.min.y}}, height, 1);
}

void PanelLayout::draw_body(Rect body) {
  const Vec2 window = ui::from_im(ImGui::GetIO().DisplaySize);
  const bool sides = editor_.preferences["side_panels"].flag(true);
  const bool bottom_open = editor_.preferences["bottom_open"].flag();

  // The limits keep the window's centre on the canvas.
  const double left_width = left_panel_width(editor_);
  const double right_width = dragged_size(editor_, "right_width", 350, 240, window.x * 0.42);
  const double bottom_height = bottom_panel_height(editor_);

  const Rect left = sides ? cut_left(body, left_width) : Rect{};
  const Rect right = sides ? cut_right(body, right_width) : Rect{};
  const Rect bottom = cut_bottom(body, bottom_open ? bottom_height : px(strip_height));

  // Fields come before what can change the selection, so that they commit to the right objects.
  if (sides) draw_tabbed(Panel::Side::right, right);
  draw_tabbed(Panel::Side::bottom, bottom);
  Workbench* workbench = shown_workbench(editor_);
  if (sides && workbench != nullptr) {
    region("Clips", left, ui::color::panel, {0, 0}, no_scrolling, [&] { workbench->draw_clips(); });
  } else if (sides) {
    draw_left(left);
  }
  Rect canvas = body;
  if (workbench != nullptr) {
    region("Film", cut_bottom(canvas, workbench->film_strip_height()), ui::color::panel, {0, 0},
           no_scrolling, [&] { workbench->draw_film_strip(); });
    region("Bench", canvas, 0, {0, 0}, no_scrolling, [&] { workbench->draw_picture(canvas); });
  } else {
    region("Canvas", canvas, 0, {0, 0}, no_scrolling, [&] { canvas_.draw(canvas); });
  }

  if (sides) {
    splitter("left_width", {{left.max.x, left.min.y}, {body.min.x, left.max.y}}, left_width, 1);
    splitter("right_width", {{body.max.x, right.min.y}, {right.min.x, right.max.y}}, right_width,
             -1);
  }
  if (bottom_open) {
    splitter("bottom_height", {{body.min.x, body.max.y}, {body.max.x, bottom.min.y}}, bottom_height,
             -1);
  }
}

void PanelLayout::draw() {
  Rect area{{}, ui::from_im(ImGui::GetIO().DisplaySize)};
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ui::to_im(area.size()));

  // The ground shows only in the gaps, as the lines between the panels.
  ImGui::PushStyleColor(ImGuiCol_WindowBg, ui::color::border);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(8), px(7)});
  ImGui::Begin("##editor", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_MenuBar |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | no_scrolling);
  area.min.y = ImGui::GetFrameHeight();
  ImGui::PopStyleVar(4);
  ImGui::PopStyleColor();

  // The levels' tabs stand beside the menus, if they can, and leave their height to the canvas.
  const auto draw_tabs = [&](Rect strip) {
    region("Tabs", strip, ui::color::window, {0, 0}, ImGuiWindowFlags_NoScrollbar,
           [&] { draw_level_tabs(editor_); });
  };
  bool tabs_wait = !editor_.workspace.tabs().empty() || editor_.workspace.pack() != nullptr;
  draw_menu_bar(editor_, [&](float left) {
    if (area.max.x - left > px(300) && std::exchange(tabs_wait, false))
      draw_tabs({{left + px(16), 0}, {area.max.x, area.min.y}});
  });
  if (tabs_wait) draw_tabs(cut_top(area, px(strip_height)));
  region("Status", cut_bottom(area, px(status_height)), ui::color::window, {px(10), 0},
         no_scrolling, [&] { draw_status_bar(editor_, canvas_); });

  if (editor_.document() != nullptr) {
    region("Toolbar", cut_top(area, px(toolbar_height)), ui::color::window, {px(8), px(4)},
           no_scrolling, [&] { draw_toolbar(editor_); });
    draw_body(area);
  } else if (editor_.workspace.shows_pack()) {
    area.min.y += 1;
    region("Game", area, 0, {0, 0}, no_scrolling, [&] { forms::draw_project_page(editor_); });
  } else {
    area.min.y += 1;
    region("Start", area, ui::color::panel, {0, 0}, 0, [&] { start_screen_.draw(); });
  }

  for (const auto& feature : editor_.features.all) {
    feature->draw_dialogs();
  }
  editor_.dialogs.draw();
  ImGui::End();

  // At the foot of the left panels, they cover neither the field nor the inspector.
  const double width = std::max<double>(left_panel_width(editor_), px(244));
  editor_.messages.draw_unread(cut_left(area, width));
}

}  // namespace kasuri
