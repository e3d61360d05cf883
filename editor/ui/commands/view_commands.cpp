#include <fmt/core.h>

#include "editor/document/arrange.hpp"
#include "editor/ui/commands/built_in_commands.hpp"
#include "editor/ui/kit/theme.hpp"
#include "editor/ui/workbench/workbench.hpp"

namespace kasuri {
namespace {

void add_tools(Editor& editor, std::vector<Command>& list) {
  const auto tool = [&](Tool which, const char* id, const char* label, const char* key, Icon icon,
                        const char* help) {
    list.push_back({.id = id,
                    .label = label,
                    .menu = Menu::tool,
                    .order = 400,
                    .shortcuts = {key},
                    .icon = icon,
                    .help = help,
                    .toolbar = Command::Toolbar::left,
                    .in_play = false,
                    .enabled = [&editor] { return editor.features.canvas_owner() == nullptr; },
                    .checked = [&editor, which] { return editor.toolbox.settings.tool == which; },
                    .run = [&editor, which] { editor.toolbox.take(*editor.document(), which); }});
  };
  tool(Tool::select, "tool.select", "Select tool", "V", Icon::pointer,
       "Select, move and resize objects, and drag their hitboxes.");
  tool(Tool::brush, "tool.brush", "Brush", "B", Icon{0xf1fc},
       "Click to place one object, or drag to paint many.");
  tool(Tool::erase, "tool.erase", "Eraser", "E", Icon{0xf12d},
       "Click or drag over objects to remove them.");
  tool(Tool::wall, "tool.wall", "Wall", "W", Icon::grid, "Drag a rectangle to fill it.");
  tool(Tool::row, "tool.row", "Row", "L", Icon::more, "Drag a line of evenly spaced objects.");
  tool(Tool::arc, "tool.arc", "Arc", "A", Icon{0xf1ce},
       "Drag from one end of an arc to the other.");
  tool(Tool::ring, "tool.ring", "Ring", "O", Icon{0xf110},
       "Drag from the centre of a ring to its rim.");

  for (std::size_t i = 0; i < 9; ++i) {
    const auto types = [&editor] { return editor.document()->level().root["types"].members(); };
    list.push_back({.id = fmt::format("palette.{}", i + 1),
                    .label = fmt::format("Pick type {}", i + 1),
                    .shortcuts = {std::to_string(i + 1)},
                    .in_play = false,
                    .enabled = [types, i] { return i < types().size(); },
                    .run = [&editor, types,
                            i] { editor.toolbox.pick_type(*editor.document(), types()[i].key); }});
  }
}

void add_switches(Editor& editor, std::vector<Command>& list) {
  const auto preference = [&](Command command, const char* key, bool usual) {
    command.menu = Menu::view;
    command.checked = [&editor, key, usual] { return editor.preferences[key].flag(usual); };
    command.run = [&editor, key, usual] {
      editor.preferences.set(key, !editor.preferences[key].flag(usual));
    };
    list.push_back(std::move(command));
  };
  const auto setting = [&](Command command, bool ToolSettings::* member) {
    command.menu = Menu::view;
    command.toolbar = Command::Toolbar::right;
    command.in_play = false;
    command.checked = [&editor, member] { return editor.toolbox.settings.*member; };
    command.run = [&editor, member] { editor.toolbox.settings.*member ^= true; };
    list.push_back(std::move(command));
  };

  preference({.id = "view.hitboxes",
              .label = "Hitboxes",
              .order = 300,
              .shortcuts = {"H"},
              .icon = Icon::target,
              .help = "Outline exactly what collides, coloured by category.",
              .toolbar = Command::Toolbar::right},
             "hitboxes", true);
  preference({.id = "view.grid",
              .label = "Grid",
              .order = 310,
              .shortcuts = {"G"},
              .icon = Icon{0xf292},
              .toolbar = Command::Toolbar::right,
              .in_play = false},
             "grid_lines", false);
  preference({.id = "view.minimap",
              .label = "Minimap",
              .order = 320,
              .help = "Shown while part of the field is out of view."},
             "minimap", true);
  preference(
      {.id = "view.performance", .label = "Performance overlay", .order = 330, .shortcuts = {"F3"}},
      "performance", false);
  preference({.id = "view.side_panels", .label = "Side panels", .order = 400, .shortcuts = {"Tab"}},
             "side_panels", true);
  preference(
      {.id = "view.bottom_panel", .label = "Bottom panel", .order = 410, .shortcuts = {"Ctrl+J"}},
      "bottom_open", false);

  setting({.id = "snap.grid",
           .label = "Snap to grid",
           .order = 200,
           .shortcuts = {"Shift+G"},
           .icon = Icon::magnet,
           .help = "Without snapping, objects land on whole pixels. Hold Ctrl to invert."},
          &ToolSettings::snap_to_grid);
  setting({.id = "snap.objects",
           .label = "Snap to objects",
           .order = 210,
           .shortcuts = {"Shift+O"},
           .icon = Icon{0xf247},
           .help = "Line edges and centres up with other objects and with the field."},
          &ToolSettings::snap_to_objects);
  setting({.id = "snap.mirror",
           .label = "Mirror mode",
           .order = 220,
           .shortcuts = {"M"},
           .icon = Icon::mirror,
           .help = "Place, move and erase on both sides of the field's centre line at once."},
          &ToolSettings::mirror);

  for (const int percent : {0, 100, 125, 150, 200}) {
    list.push_back(
        {.id = fmt::format("scale.{}", percent),
         .label = percent == 0 ? "Scale as the system does" : fmt::format("Scale {}%", percent),
         .menu = Menu::interface_size,
         .order = 420,
         .needs_level = false,
         .checked = [&editor,
                     percent] { return editor.preferences["scale"].number() == percent / 100.0; },
         .run = [&editor, percent] { editor.preferences.set("scale", percent / 100.0); }});
  }
}

}  // namespace

std::vector<Command> view_commands(Editor& editor) {
  const auto zoom_to = [&editor](double zoom) {
    View& view = view_in_front(editor);
    view = zoomed(view, zoom, view.screen.center());
  };
  const auto fit = [&editor] {
    if (Workbench* workbench = shown_workbench(editor)) return workbench->fit_view();
    fit_level(*editor.workspace.current());
  };
  const auto fit_selection = [&editor] {
    const Document& document = *editor.document();
    editor.workspace.view() =
        fitted(editor.workspace.view(), bounds_of(document.layout(), document.selection()),
               ui::px(90), 8 * ui::scale());
  };

  std::vector<Command> list{
      {.id = "view.fit",
       .label = "Fit level",
       .menu = Menu::view,
       .order = 100,
       .shortcuts = {"Ctrl+0"},
       .icon = Icon::fit,
       .toolbar = Command::Toolbar::right,
       .run = fit},
      {.id = "view.fit_selection",
       .label = "Fit selection",
       .menu = Menu::view,
       .order = 110,
       .shortcuts = {"F"},
       .icon = Icon::crosshairs,
       .toolbar = Command::Toolbar::right,
       .in_play = false,
       .enabled = [&editor] { return !editor.document()->selection().empty(); },
       .run = fit_selection},
      {.id = "view.actual_size",
       .label = "Zoom to 100%",
       .menu = Menu::view,
       .order = 120,
       .shortcuts = {"Ctrl+1"},
       .run = [zoom_to] { zoom_to(1); }},
      {.id = "view.zoom_in",
       .label = "Zoom in",
       .menu = Menu::view,
       .order = 130,
       .shortcuts = {"Ctrl++"},
       .icon = Icon{0xf00e},
       .repeats = true,
       .run = [&editor, zoom_to] { zoom_to(view_in_front(editor).zoom * 1.25); }},
      {.id = "view.zoom_out",
       .label = "Zoom out",
       .menu = Menu::view,
       .order = 140,
       .shortcuts = {"Ctrl+-"},
       .icon = Icon{0xf010},
       .repeats = true,
       .run = [&editor, zoom_to] { zoom_to(view_in_front(editor).zoom / 1.25); }},
      {.id = "view.problems",
       .label = "Show problems",
       .menu = Menu::level,
       .order = 900,
       .icon = Icon::warning,
       .run = [&editor] { editor.panels.show("problems"); }},
      {.id = "view.log",
       .label = "Show log",
       .menu = Menu::help,
       .order = 200,
       .icon = Icon::list,
       .run = [&editor] { editor.panels.show("log"); }},
  };

  add_tools(editor, list);
  add_switches(editor, list);
  return list;
}

}  // namespace kasuri
