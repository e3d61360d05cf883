#include "editor/system/page.hpp"
#include "editor/ui/features.hpp"
#include "editor/ui/kit/kit.hpp"
#include "editor/ui/kit/widgets.hpp"
#include "editor/ui/start/start_screen.hpp"
#include "editor/ui/workbench/workbench.hpp"

namespace kasuri {
namespace {

using ui::px;

struct SheetLine {
  std::string what;
  std::string keys;
};

struct SheetSection {
  Menu menu = Menu::none;
  std::string title;
  std::vector<SheetLine> lines;
};

std::vector<SheetSection> sheet_of(const CommandSet& commands, bool at_workbench) {
  std::vector<SheetSection> sheet{{Menu::none,
                                   "Canvas",
                                   {{"Pick a type", "1 – 9"},
                                    {"Cancel", "Esc, right-click"},
                                    {"Pan", "Middle-drag, Space+drag"},
                                    {"Zoom", "Wheel"},
                                    {"Add to selection", "Shift+click"},
                                    {"Select what lies beneath", key_words("Alt+click")},
                                    {"Open in the workbench", "Double-click"},
                                    {"Lock the axis", "Shift+drag"},
                                    {"Invert snapping", key_words("Ctrl+drag")},
                                    {"Nudge a pixel", "Arrows"},
                                    {"Nudge a cell", "Shift+arrows"}}}};
  for (const Menu menu : {Menu::view, Menu::edit, Menu::tool, Menu::file, Menu::play, Menu::select,
                          Menu::arrange, Menu::level, Menu::lab, Menu::help}) {
    sheet.push_back({menu, menu == Menu::tool ? "Tools" : menu_title(menu)});
  }

  SheetSection hitboxes{Menu::none, "Workbench", {{"Nudge the hitbox", "Arrows"}}};
  SheetSection frames{Menu::none, "Frames and clips"};
  for (const Command& command : commands.all()) {
    const std::string& id = command.id;
    if (command.shortcuts.empty() || id.find("nudge") != std::string::npos ||
        id.starts_with("palette."))
      continue;
    if (id.starts_with("workbench.")) {
      SheetSection& section = command.order < frame_commands_order ? hitboxes : frames;
      section.lines.push_back({command.label, command.shortcuts.front()});
      continue;
    }

    // The workbench has other uses for the keys that act on objects.
    if (at_workbench && !command.in_play) continue;

    Menu menu = command.menu == Menu::tool ? Menu::tool : top_menu(command.menu);
    if (id.starts_with("file.")) menu = Menu::file;
    std::ranges::find(sheet, menu, &SheetSection::menu)
        ->lines.push_back({command.label, command.shortcuts.front()});
  }

  if (at_workbench) {
    sheet.front() = std::move(frames);
    sheet.insert(sheet.begin(), std::move(hitboxes));
  }
  std::erase_if(sheet, [](const SheetSection& section) { return section.lines.empty(); });
  return sheet;
}

/// Each section goes in the column that is shortest so far.
void draw_sheet(const std::vector<SheetSection>& sheet) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 origin = ImGui::GetCursorScreenPos();
  const float room = ImGui::GetContentRegionAvail().x + px(28);
  std::vector<float> heights(std::max<std::size_t>(static_cast<std::size_t>(room / px(260)), 1));
  const float pitch = room / static_cast<float>(heights.size());

  for (const SheetSection& section : sheet) {
    const auto column = std::ranges::min_element(heights);
    const float left = origin.x + pitch * static_cast<float>(column - heights.begin());
    const float right = left + pitch - px(28);
    float y = origin.y + *column;

    ui::draw_text(list, {left, y}, section.title, ui::color::accent, ui::Font::strong);
    y += px(24);
    for (const SheetLine& line : section.lines) {
      const float keys = right - ui::text_size(line.keys, ui::Font::small).x - px(12);
      list.AddRectFilled({keys, y + px(1)}, {right, y + px(20)}, ui::color::field, px(4));
      ui::draw_text_in(list, {keys + px(6), y}, {right, y + px(21)}, line.keys, ui::color::dim,
                       ui::Font::small);
      ui::draw_text_in(list, {left, y}, {keys - px(6), y + px(21)}, line.what);
      y += px(22);
    }
    *column = y - origin.y + px(14);
  }
  ImGui::Dummy({1, *std::ranges::max_element(heights)});
}

class HelpDialogs : public Feature {
 public:
  explicit HelpDialogs(Editor& editor) : editor_(editor) {}

  std::vector<Command> commands() override {
    return {{.id = "help.shortcuts",
             .label = "Keyboard shortcuts",
             .menu = Menu::help,
             .order = 110,
             .shortcuts = {"F1"},
             .icon = Icon::keyboard,
             .needs_level = false,
             .run = [this] { sheet_open_ = true; }},
            {.id = "help.about",
             .label = "About Kasuri",
             .menu = Menu::help,
             .order = 900,
             .icon = Icon::info,
             .needs_level = false,
             .run = [this] { about_open_ = true; }}};
  }

  void draw_dialogs() override {
    if (ui::begin_dialog("Keyboard shortcuts", sheet_open_, Tie(), {1160, 680})) {
      if (ui::begin_child("sheet", {0, 0}))
        draw_sheet(sheet_of(editor_.commands, shown_workbench(editor_) != nullptr));
      ImGui::EndChild();
      ui::end_dialog();
    }

    if (ui::begin_dialog("About", about_open_, Tie(), {420, 0})) {
      const ImVec2 at = ImGui::GetCursorScreenPos();
      draw_logo(*ImGui::GetWindowDrawList(), {at.x + px(16), at.y + px(15)}, px(15));
      ImGui::SetCursorScreenPos({at.x + px(42), at.y});
      ui::label("Kasuri " KASURI_VERSION, ui::color::text, ui::Font::title);
      ui::paragraph(
          "A level and hitbox editor with live playtest for 2D arcade games. Kasuri is the "
          "shooter player's word for a graze.",
          ui::color::text);
      ui::paragraph(
          "MIT licence. Built on Dear ImGui and GLFW, and set in Inter, VL Gothic, WenQuanYi Micro "
          "Hei and Font Awesome.");
      if (ui::dialog_buttons({"Close"}) == 0) about_open_ = false;
      ui::end_dialog();
    }
  }

 private:
  Editor& editor_;
  bool sheet_open_ = false;
  bool about_open_ = false;
};

}  // namespace

std::unique_ptr<Feature> make_help(Editor& editor) {
  return std::make_unique<HelpDialogs>(editor);
}

}  // namespace kasuri
