#include <fmt/core.h>

#include "editor/document/arrange.hpp"
#include "editor/ui/canvas/canvas_panel.hpp"
#include "editor/ui/shell/built_in.hpp"
#include "editor/ui/shell/shell.hpp"

// The tools, and the View menu.

namespace kasuri {
namespace {

void add_tools(Shell& shell, std::vector<Command>& list) {
  const auto tool = [&](Tool which, const char* id, const char* label, const char* key, Icon icon,
                        const char* help) {
    list.push_back({.id = id,
                    .label = label,
                    .menu = "Edit/Tool",
                    .order = 400,
                    .shortcuts = {key},
                    .icon = icon,
                    .help = help,
                    .toolbar = Command::Toolbar::left,
                    .in_play = false,
                    .enabled = [&shell] { return shell.canvas_owner() == nullptr; },
                    .checked = [&shell, which] { return shell.toolbox().settings.tool == which; },
                    .run = [&shell, which] { shell.toolbox().take(*shell.document(), which); }});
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
    const auto types = [&shell] { return shell.document()->level().root["types"].members(); };
    list.push_back({.id = fmt::format("palette.{}", i + 1),
                    .label = fmt::format("Pick type {}", i + 1),
                    .shortcuts = {std::to_string(i + 1)},
                    .in_play = false,
                    .enabled = [types, i] { return i < types().size(); },
                    .run = [&shell, types,
                            i] { shell.toolbox().pick_type(*shell.document(), types()[i].key); }});
  }
}

void add_switches(Shell& shell, std::vector<Command>& list) {
  const auto preference = [&](Command command, const char* key, bool usual) {
    command.menu = "View";
    command.checked = [&shell, key, usual] { return shell.preference(key).flag(usual); };
    command.run = [&shell, key, usual] {
      shell.set_preference(key, !shell.preference(key).flag(usual));
    };
    list.push_back(std::move(command));
  };
  const auto setting = [&](Command command, bool ToolSettings::* member) {
    command.menu = "View";
    command.toolbar = Command::Toolbar::right;
    command.in_play = false;
    command.checked = [&shell, member] { return shell.toolbox().settings.*member; };
    command.run = [&shell, member] { shell.toolbox().settings.*member ^= true; };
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
         .menu = "View/Interface size",
         .order = 420,
         .needs_level = false,
         .checked = [&shell,
                     percent] { return shell.preference("scale").number() == percent / 100.0; },
         .run = [&shell, percent] { shell.set_preference("scale", percent / 100.0); }});
  }
}

}  // namespace

std::vector<Command> view_commands(Shell& shell) {
  const auto zoom_to = [&shell](double zoom) {
    shell.view() = zoomed(shell.view(), zoom, shell.view().screen.center());
  };
  const auto fit_selection = [&shell] {
    const Document& document = *shell.document();
    shell.view() = fitted(shell.view(), bounds_of(document.layout(), document.selection()),
                          ui::px(90), 8 * ui::scale());
  };

  std::vector<Command> list{
      {.id = "view.fit",
       .label = "Fit level",
       .menu = "View",
       .order = 100,
       .shortcuts = {"Ctrl+0"},
       .icon = Icon::fit,
       .toolbar = Command::Toolbar::right,
       .run = [&shell] { shell.canvas().fit_level(); }},
      {.id = "view.fit_selection",
       .label = "Fit selection",
       .menu = "View",
       .order = 110,
       .shortcuts = {"F"},
       .icon = Icon::crosshairs,
       .toolbar = Command::Toolbar::right,
       .in_play = false,
       .enabled = [&shell] { return !shell.document()->selection().empty(); },
       .run = fit_selection},
      {.id = "view.actual_size",
       .label = "Zoom to 100%",
       .menu = "View",
       .order = 120,
       .shortcuts = {"Ctrl+1"},
       .run = [zoom_to] { zoom_to(1); }},
      {.id = "view.zoom_in",
       .label = "Zoom in",
       .menu = "View",
       .order = 130,
       .shortcuts = {"Ctrl++"},
       .icon = Icon{0xf00e},
       .repeats = true,
       .run = [&shell, zoom_to] { zoom_to(shell.view().zoom * 1.25); }},
      {.id = "view.zoom_out",
       .label = "Zoom out",
       .menu = "View",
       .order = 140,
       .shortcuts = {"Ctrl+-"},
       .icon = Icon{0xf010},
       .repeats = true,
       .run = [&shell, zoom_to] { zoom_to(shell.view().zoom / 1.25); }},
      {.id = "view.problems",
       .label = "Show problems",
       .menu = "Level",
       .order = 900,
       .icon = Icon::warning,
       .run = [&shell] { shell.show_panel("Problems"); }},
      {.id = "view.log",
       .label = "Show log",
       .menu = "Help",
       .order = 200,
       .icon = Icon::list,
       .run = [&shell] { shell.show_panel("Log"); }},
  };

  add_tools(shell, list);
  add_switches(shell, list);
  return list;
}

}  // namespace kasuri
