#include "editor/ui/shell/panel_layout.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "editor/ui/canvas/canvas_panel.hpp"
#include "editor/ui/kit/imgui_version.hpp"
#include "editor/ui/kit/widgets.hpp"
#include "editor/ui/objects/object_list.hpp"
#include "editor/ui/shell/built_in.hpp"
#include "editor/ui/shell/shell.hpp"
#include "editor/ui/start/start_screen.hpp"

namespace kasuri {
namespace {

using ui::px;

constexpr float strip_height = 32;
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

const char* front_key(Panel::Side side) {
  return side == Panel::Side::right ? "right_panel" : "bottom_panel";
}

}  // namespace

bool draw_tab(std::string_view name, std::string_view text, Icon icon, bool current, float room) {
  const float icon_room = icon == Icon::none ? 0 : px(text.empty() ? 14 : 21);
  const float words = std::min(ui::text_size(text).x, px(200));
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const ImVec2 max{min.x + px(22) + icon_room + words + room, min.y + ImGui::GetWindowHeight()};

  ui::push_text_id(name);
  const bool clicked = ImGui::InvisibleButton("tab", {max.x - min.x - room, max.y - min.y});
  ImGui::PopID();
  ui::record(name);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImU32 ink = current || ImGui::IsItemHovered() ? ui::color::text : ui::color::dim;
  if (current) {
    list.AddRectFilled(min, max, ui::color::panel);
    list.AddRectFilled({min.x, max.y - px(2)}, max, ui::color::accent);
  }
  ui::draw_icon(list, {min.x + px(18), (min.y + max.y) / 2}, icon,
                current ? ui::color::accent : ink);
  ui::draw_text_in(list, {min.x + px(11) + icon_room, min.y},
                   {min.x + px(11) + icon_room + words, max.y}, text, ink);
  return clicked;
}

PanelLayout::PanelLayout(Shell& shell)
    : shell_(shell),
      object_list_(std::make_unique<ObjectListPanel>(shell)),
      start_screen_(std::make_unique<StartScreen>(shell)) {}

PanelLayout::~PanelLayout() = default;

void PanelLayout::add(std::vector<Panel> panels) {
  for (Panel& panel : panels) {
    const auto after = std::ranges::upper_bound(panels_, panel.order, {}, &Panel::order);
    panels_.insert(after, std::move(panel));
  }
}

void PanelLayout::show(std::string_view title) {
  const auto panel = std::ranges::find(panels_, title, &Panel::title);
  if (panel == panels_.end()) return;

  shell_.set_preference(front_key(panel->side), title);
  shell_.set_preference(panel->side == Panel::Side::right ? "side_panels" : "bottom_open", true);
}

const Panel* PanelLayout::front(Panel::Side side) const {
  auto panel = std::ranges::find(panels_, shell_.preference(front_key(side)).text(), &Panel::title);
  if (panel == panels_.end()) panel = std::ranges::find(panels_, side, &Panel::side);
  return panel == panels_.end() ? nullptr : &*panel;
}

double PanelLayout::size_of(const char* key, double usual, double least, double most) const {
  const double wanted = shell_.preference(key).number(usual);
  return std::round(std::min(std::max(wanted, least) * ui::scale(), most));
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
      shell_.set_preference(key, std::round(now / ui::scale()));
    }
  });
}

void PanelLayout::draw_panel_tabs(Panel::Side side) {
  const bool bottom = side == Panel::Side::bottom;
  const bool open = !bottom || shell_.preference("bottom_open").flag();
  const auto text_of = [&](const Panel& panel) {
    const std::size_t count = panel.title == "Problems" ? shell_.problems().size() : 0;
    return count == 0 ? panel.title : fmt::format("{}  {}", panel.title, count);
  };

  // Where the titles do not fit, only the front one keeps its words.
  float needed = bottom ? px(36) : 0;
  for (const Panel& panel : panels_) {
    if (panel.side == side) needed += ui::text_size(text_of(panel)).x + px(43);
  }
  const bool tight = needed > ImGui::GetWindowWidth();

  for (const Panel& panel : panels_) {
    if (panel.side != side) continue;

    const bool current = open && &panel == front(side);
    const bool bare = tight && !current && panel.icon != Icon::none;
    if (draw_tab(panel.title, bare ? "" : text_of(panel), panel.icon, current)) {
      show(panel.title);
      if (bottom && current) shell_.set_preference("bottom_open", false);
    }
    if (bare) ui::tooltip(text_of(panel));
    ImGui::SameLine(0, 0);
  }
  if (!bottom) return;

  ImGui::SetCursorPos({ImGui::GetWindowWidth() - px(30), px(3)});
  if (ui::icon_button(open ? "Hide this panel" : "Show this panel",
                      open ? Icon::chevron_down : Icon{0xf106})) {
    shell_.set_preference("bottom_open", !open);
  }
}

void PanelLayout::draw_tabbed(Panel::Side side, Rect area) {
  const Panel* panel = front(side);
  region(front_key(side), cut_top(area, px(strip_height)), ui::color::window, {0, 0}, no_scrolling,
         [&] { draw_panel_tabs(side); });
  if (panel != nullptr)
    region(panel->title, area, ui::color::panel, {px(10), px(10)}, 0, panel->draw);
}

void PanelLayout::draw_left(Rect area) {
  const double height = size_of("palette_height", 330, 110, area.size().y * 0.6);
  const Rect palette = cut_top(area, height);
  region("Palette", palette, ui::color::panel, {0, 0}, no_scrolling, [&] { draw_palette(shell_); });
  region("Objects", area, ui::color::panel, {0, 0}, no_scrolling, [&] { object_list_->draw(); });
  splitter("palette_height", {{area.min.x, palette.max.y}, {area.max.x, area.min.y}}, height, 1);
}

Rect PanelLayout::draw_workbench(Rect body) {
  const Vec2 window = ui::from_im(ImGui::GetIO().DisplaySize);
  const bool sides = shell_.preference("side_panels").flag(true);
  const bool bottom_open = shell_.preference("bottom_open").flag();

  // The limits keep the window's centre on the canvas.
  const double left_width = size_of("left_width", 244, 150, window.x * 0.24);
  const double right_width = size_of("right_width", 350, 240, window.x * 0.42);
  const double bottom_height =
      size_of("bottom_height", std::min(250.0, window.y * 0.27 / ui::scale()), 100,
              body.max.y - window.y * 0.54);

  const Rect left = sides ? cut_left(body, left_width) : Rect{};
  const Rect right = sides ? cut_right(body, right_width) : Rect{};
  const Rect tabs = cut_top(body, px(strip_height));
  const Rect bottom = cut_bottom(body, bottom_open ? bottom_height : px(strip_height));

  // Fields come before what can change the selection, so that they commit to the right objects.
  if (sides) draw_tabbed(Panel::Side::right, right);
  draw_tabbed(Panel::Side::bottom, bottom);
  if (sides) draw_left(left);
  region("Tabs", tabs, ui::color::window, {0, 0}, ImGuiWindowFlags_NoScrollbar,
         [&] { draw_level_tabs(shell_); });
  region("Canvas", body, 0, {0, 0}, no_scrolling, [&] { shell_.canvas().draw(body); });

  if (sides) {
    splitter("left_width", {{left.max.x, left.min.y}, {body.min.x, left.max.y}}, left_width, 1);
    splitter("right_width", {{body.max.x, right.min.y}, {right.min.x, right.max.y}}, right_width,
             -1);
  }
  if (bottom_open) {
    splitter("bottom_height", {{body.min.x, body.max.y}, {body.max.x, bottom.min.y}}, bottom_height,
             -1);
  }
  return body;
}

void PanelLayout::draw(const std::function<void()>& dialogs) {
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

  draw_menu_bar(shell_);
  region("Status", cut_bottom(area, px(24)), ui::color::window, {px(10), 0}, no_scrolling,
         [&] { draw_status_bar(shell_); });

  if (shell_.document() != nullptr) {
    region("Toolbar", cut_top(area, px(38)), ui::color::window, {px(8), px(4)}, no_scrolling,
           [&] { draw_toolbar(shell_); });
    area = draw_workbench(area);
  } else {
    area.min.y += 1;
    if (!shell_.workspace().tabs().empty()) {
      region("Tabs", cut_top(area, px(strip_height)), ui::color::window, {0, 0},
             ImGuiWindowFlags_NoScrollbar, [&] { draw_level_tabs(shell_); });
    }
    region("Start", area, ui::color::panel, {0, 0}, 0, [&] { start_screen_->draw(); });
  }

  dialogs();
  ImGui::End();
  shell_.messages().draw_unread(area);
}

}  // namespace kasuri
