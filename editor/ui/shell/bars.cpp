#include "editor/ui/shell/bars.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <cmath>
#include <functional>
#include "editor/document/object_edits.hpp"
#include "editor/system/page.hpp"
#include "editor/ui/kit/kit.hpp"
#include "editor/ui/kit/widgets.hpp"
#include "editor/ui/start/start_screen.hpp"
#include "editor/ui/workbench/workbench.hpp"
#include "shared/format/files.hpp"

namespace kasuri {
namespace {

using ui::px;
using ToolbarGroup = std::vector<const Command*>;

void draw_recent_menu(Editor& editor) {
  const std::vector<std::string> recent = editor.workspace.recent_files();
  if (!ui::begin_menu("Open recent", !recent.empty())) return;

  for (std::size_t i = 0; i < std::min<std::size_t>(recent.size(), 12); ++i) {
    if (ui::menu_item(short_path(recent[i]), {.icon = Icon::file})) {
      editor.frames.defer([&editor, path = recent[i]] { open_any_file(editor, path); });
    }
  }
  ImGui::EndMenu();
}

bool is_tool(const Command* command) {
  return command->id.starts_with("tool.") || command->id.starts_with("workbench.");
}

/// The workbench has tools and switches of its own, in place of the canvas's.
bool suits_toolbar(const Command& command, bool at_workbench) {
  if (command.id.starts_with("workbench.")) return at_workbench;
  const bool for_canvas =
      command.menu == Menu::tool || (command.menu == Menu::view && command.id != "view.fit");
  return !at_workbench || !for_canvas;
}

bool starts_section(const ToolbarGroup& group, std::size_t i) {
  return i > 0 && (group[i]->order / 100 != group[i - 1]->order / 100 ||
                   group[i]->menu != group[i - 1]->menu);
}

/// The first in the middle is the one that a designer looks for: Play.
bool is_labelled(const ToolbarGroup& group, std::size_t i) {
  return group[i]->icon == Icon::none || (i == 0 && group[i]->toolbar == Command::Toolbar::center);
}

float group_width(const ToolbarGroup& group) {
  float width = 0;
  for (std::size_t i = 0; i < group.size(); ++i) {
    width += is_labelled(group, i) ? ui::text_size(group[i]->label).x + px(43)
                                   : ImGui::GetFrameHeight() + px(4);
    if (starts_section(group, i)) width += px(13);
  }
  return width;
}

void draw_group(Editor& editor, const ToolbarGroup& group, float left) {
  ImGui::SetCursorPos({left, px(4)});
  for (std::size_t i = 0; i < group.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, px(starts_section(group, i) ? 15 : 2));
    if (starts_section(group, i)) {
      const ImVec2 at = ImGui::GetCursorScreenPos();
      ImGui::GetWindowDrawList()->AddRectFilled(
          {at.x - px(8), at.y + px(6)}, {at.x - px(8) + 1, at.y + px(24)}, ui::color::border);
    }
    editor.commands.draw_button(*group[i], is_labelled(group, i));
  }
}

/// Draws text that ends at `right`, moves that on, and returns whether it was clicked.
bool status_item(float& right, std::string_view name, const std::string& text,
                 Icon icon = Icon::none, ImU32 color = ui::color::dim) {
  const float icon_room = icon == Icon::none ? 0 : px(19);
  const float width = ui::text_size(text, ui::Font::small).x + icon_room;
  const ImVec2 min{right - width, ImGui::GetWindowPos().y};
  const ImVec2 max{right, min.y + ImGui::GetWindowHeight()};
  right = min.x - px(18);

  ImGui::SetCursorScreenPos(min);
  ui::push_text_id(name);
  const bool clicked = ImGui::InvisibleButton("item", {width, max.y - min.y});
  ImGui::PopID();
  ui::record(name);
  ui::tooltip(name);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  ui::draw_icon(list, {min.x + px(7), (min.y + max.y) / 2}, icon, color);
  ui::draw_text_in(list, {min.x + icon_room, min.y}, max, text, color, ui::Font::small);
  return clicked;
}

void draw_level_status(Editor& editor, const CanvasPanel& canvas, const Tab& tab, float& right) {
  if (status_item(right, "Zoom; click to fit the level",
                  fmt::format("{:.0f}%", view_in_front(editor).zoom * 100), Icon::search)) {
    editor.commands.run("view.fit");
  }

  const auto errors = static_cast<std::size_t>(
      std::ranges::count(tab.problems, Severity::error, &Problem::severity));
  const std::size_t warnings = tab.problems.size() - errors;
  const Tone tone = errors > 0 ? Tone::error : warnings > 0 ? Tone::warning : Tone::success;
  const std::string verdict = errors > 0 ? counted(std::max(errors, tab.check.errors()), "error")
                              : warnings > 0
                                  ? counted(std::max(warnings, tab.check.warnings()), "warning")
                                  : "No problems";
  if (status_item(right, "Show the problems", verdict, icon_of(tone), color_of(tone))) {
    editor.panels.show("problems");
  }

  const std::size_t selected = tab.document.selection().size();
  const std::size_t all = tab.document.level().objects.size();
  status_item(
      right, "Objects in the level",
      selected == 0 ? counted(all, "object") : fmt::format("{} of {} selected", selected, all));

  const Workbench* workbench = shown_workbench(editor);
  if (const auto at = workbench != nullptr ? workbench->pointer_at() : canvas.pointer_at()) {
    status_item(right, "Pointer",
                fmt::format("{:.0f}, {:.0f}", std::round(at->x) + 0.0, std::round(at->y) + 0.0),
                Icon::crosshairs);
  }
}

/// With its folder or a number, if another tab has the same title.
std::string tab_title(const Workspace& workspace, std::size_t index) {
  const Document& document = workspace.tabs()[index]->document;
  std::size_t namesakes = 0;
  std::size_t number = 0;
  for (std::size_t i = 0; i < workspace.tabs().size(); ++i) {
    if (workspace.tabs()[i]->document.title() == document.title()) ++namesakes;
    if (i == index) number = namesakes;
  }
  if (namesakes == 1) return document.title();
  return fmt::format("{} ({})", document.title(),
                     document.path().empty() ? std::to_string(number) : name_of(document.folder()));
}

/// The button that closes the tab that has just been drawn. Returns whether that is asked for.
bool draw_tab_end(bool modified) {
  const bool middle_click = ImGui::IsItemClicked(ImGuiMouseButton_Middle);
  ImGui::SameLine(0, 0);
  const bool closed = ImGui::InvisibleButton("close", {px(18), ImGui::GetWindowHeight()});
  ui::record("Close tab");
  ui::tooltip("Close", {}, key_words("Ctrl+W"));

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 at{ImGui::GetItemRectMin().x + px(4), ImGui::GetWindowPos().y + px(16)};
  if (modified && !ImGui::IsItemHovered()) {
    list.AddCircleFilled(at, px(4), ui::color::warning);
  } else {
    const ImU32 ink = ImGui::IsItemHovered() ? ui::color::text : ui::color::faint;
    const float arm = 3.5F * ui::scale();
    list.AddLine({at.x - arm, at.y - arm}, {at.x + arm, at.y + arm}, ink, 1.4F * ui::scale());
    list.AddLine({at.x - arm, at.y + arm}, {at.x + arm, at.y - arm}, ink, 1.4F * ui::scale());
  }
  return closed || middle_click;
}

void draw_pack_tab(Editor& editor, const PackDocument& pack) {
  const ui::Scope scope("pack");
  const std::string& title = pack.pack().title;
  ImGui::SameLine(0, 0);
  if (draw_tab("Game", title.empty() ? pack.title() : title, Icon::package,
               editor.workspace.shows_pack(), px(18))) {
    editor.commands.run("pack.show");
  }
  ui::tooltip(pack.path().empty() ? "Not saved yet" : short_path(pack.path()));
  if (draw_tab_end(pack.modified())) {
    editor.frames.defer([&editor] { editor.workspace.close_pack([] {}); });
  }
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

void draw_menu_bar(Editor& editor, const std::function<void(float left)>& draw_rest) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(8), px(7)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(9), px(7)});
  if (ImGui::BeginMenuBar()) {
    draw_logo(*ImGui::GetWindowDrawList(), {px(23), px(15)}, px(9));
    ImGui::SetCursorPosX(px(44));

    for (const Menu menu : {Menu::file, Menu::edit, Menu::select, Menu::arrange, Menu::view,
                            Menu::level, Menu::play, Menu::lab, Menu::help}) {
      const ui::Scope scope("Menu");
      if (!ui::begin_menu(menu_title(menu))) continue;

      if (menu == Menu::file) {
        editor.commands.draw_items({"file.new", "pack.new", "file.open"});
        draw_recent_menu(editor);
      }
      editor.commands.draw_menu(menu);
      ImGui::EndMenu();
    }
    draw_rest(ImGui::GetCursorScreenPos().x);
    ImGui::EndMenuBar();
  }
  ImGui::PopStyleVar(2);
}

void draw_toolbar(Editor& editor) {
  const bool at_workbench = shown_workbench(editor) != nullptr;
  std::array<ToolbarGroup, 4> groups;
  for (const Command& command : editor.commands.all()) {
    if (suits_toolbar(command, at_workbench))
      groups[static_cast<std::size_t>(command.toolbar)].push_back(&command);
  }
  auto& [unlisted, left, center, right] = groups;

  // Files, then history, then tools, wherever they stand in their menus.
  std::ranges::stable_sort(left, {}, [](const Command* command) {
    return is_tool(command) ? 2 : command->menu == Menu::edit ? 1 : 0;
  });

  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(8), px(7)});
  const float room = ImGui::GetWindowWidth() - px(16);
  const auto needed = [&] {
    return group_width(groups[1]) + group_width(groups[2]) + group_width(groups[3]) + px(24);
  };

  // A narrow window loses the buttons that the menus make up for best.
  if (needed() > room) std::erase_if(left, std::not_fn(is_tool));
  while (needed() > room && !right.empty()) {
    right.pop_back();
  }

  const float after_left = px(20) + group_width(left);
  const float before_right = room - px(4) - group_width(right) - group_width(center);
  const float middle = std::round((ImGui::GetWindowWidth() - group_width(center)) / 2);
  draw_group(editor, left, px(8));
  draw_group(editor, center, std::max(after_left, std::min(middle, before_right)));
  if (!right.empty()) draw_group(editor, right, room + px(10) - group_width(right));
  ImGui::PopStyleVar();
}

void draw_level_tabs(Editor& editor) {
  Workspace& workspace = editor.workspace;
  const auto on_tab = [&](const Tab& tab, void (*act)(Workspace&, Tab&)) {
    editor.frames.defer([&workspace, act, id = tab.document.id()] {
      if (Tab* still_open = workspace.find(id)) act(workspace, *still_open);
    });
  };

  if (draw_tab("Start screen", "", Icon::home, workspace.front() == nullptr))
    editor.commands.run("file.start");
  ui::tooltip("Start screen");
  if (workspace.pack() != nullptr) draw_pack_tab(editor, *workspace.pack());

  for (std::size_t i = 0; i < workspace.tabs().size(); ++i) {
    const Tab& tab = *workspace.tabs()[i];
    const Document& document = tab.document;
    const bool current = &tab == workspace.current();
    const ui::Scope scope(i);

    ImGui::SameLine(0, 0);
    const float left = ImGui::GetCursorScreenPos().x;
    if (draw_tab(document.title(), tab_title(workspace, i), Icon::none, current, px(18))) {
      on_tab(tab, [](Workspace& all, Tab& it) { all.show(&it); });
    }
    const float start = ImGui::GetWindowPos().x;
    const bool cut_off =
        left < start || ImGui::GetItemRectMax().x + px(18) > start + ImGui::GetWindowWidth();
    if (current && cut_off && !ImGui::IsWindowHovered()) ImGui::SetScrollHereX();
    ui::tooltip(document.path().empty() ? "Not saved yet" : short_path(document.path()));

    if (draw_tab_end(workspace.has_unsaved_edits(document)))
      on_tab(tab, [](Workspace& all, Tab& it) { all.close(it.document); });
  }
}

void draw_status_bar(Editor& editor, const CanvasPanel& canvas) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const float bottom = min.y + ImGui::GetWindowHeight();
  float right = ImGui::GetWindowPos().x + ImGui::GetWindowWidth() - px(12);
  const Tab* tab = editor.workspace.current();
  if (tab != nullptr) draw_level_status(editor, canvas, *tab, right);

  float left = min.x;
  if (const MessageLog::Message* latest = editor.messages.latest()) {
    const MessageLog::Message& last = *latest;
    const float words = ui::text_size(last.text, ui::Font::small).x;
    const float end = std::min(left + px(20) + words, left + (right - left) * 0.4F);
    ui::draw_icon(list, {left + px(7), (min.y + bottom) / 2}, icon_of(last.tone),
                  color_of(last.tone));
    ui::draw_text_in(list, {left + px(20), min.y}, {end, bottom}, last.text, ui::color::text,
                     ui::Font::small);
    left = end + px(28);
  }
  if (right - left > px(80) && !editor.workspace.shows_pack()) {
    const Workbench* workbench = shown_workbench(editor);
    const std::string hint = workbench != nullptr ? workbench->hint() : std::string(canvas.hint());
    ui::draw_text_in(list, {left, min.y}, {right, bottom}, key_words(hint), ui::color::dim,
                     ui::Font::small);
  }
}

}  // namespace kasuri
