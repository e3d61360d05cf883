#include <algorithm>

#include "editor/ui/commands/built_in_commands.hpp"
#include "shared/level/starter.hpp"

namespace kasuri {

std::vector<Command> file_commands(Editor& editor) {
  Workspace& workspace = editor.workspace;
  const auto open = [&editor] {
    editor.dialogs.browse(
        {.title = "Open",
         .extensions = {".json", ".kpack"},
         .chosen = [&editor](const std::string& path) { open_any_file(editor, path); }});
  };
  const auto has_tabs = [&workspace] { return !workspace.tabs().empty(); };

  // The File menu lists New and Open by itself, above the recent files.
  return {
      {.id = "file.new",
       .label = "New level",
       .order = 100,
       .shortcuts = {"Ctrl+N"},
       .icon = Icon::file,
       .help = "An empty level with the starter types and collision table.",
       .toolbar = Command::Toolbar::left,
       .needs_level = false,
       .run = [&workspace] { workspace.open_untitled(starter_level(), ""); }},
      {.id = "file.open",
       .label = "Open…",
       .order = 110,
       .shortcuts = {"Ctrl+O"},
       .icon = Icon::open,
       .toolbar = Command::Toolbar::left,
       .needs_level = false,
       .run = open},
      {.id = "file.start",
       .label = "Templates and samples",
       .menu = Menu::file,
       .order = 120,
       .shortcuts = {"Ctrl+Shift+N"},
       .icon = Icon::home,
       .needs_level = false,
       .run = [&workspace] { workspace.show(nullptr); }},
      {.id = "file.save",
       .label = "Save",
       .menu = Menu::file,
       .order = 200,
       .shortcuts = {"Ctrl+S"},
       .icon = Icon::save,
       .toolbar = Command::Toolbar::left,
       .run = [&workspace] { workspace.save(*workspace.current()); }},
      {.id = "file.save_as",
       .label = "Save as…",
       .menu = Menu::file,
       .order = 210,
       .shortcuts = {"Ctrl+Shift+S"},
       .run = [&workspace] { workspace.save_as(*workspace.current()); }},
      {.id = "file.reload",
       .label = "Reload from disk",
       .menu = Menu::file,
       .order = 220,
       .icon = Icon::restart,
       .enabled = [&editor] { return !editor.document()->path().empty(); },
       .run = [&workspace] { workspace.reload(*workspace.current()); }},
      {.id = "file.recover",
       .label = "Recover unsaved work…",
       .menu = Menu::file,
       .order = 230,
       .icon = Icon::history,
       .needs_level = false,
       .enabled = [&workspace] { return workspace.has_lost_work(); },
       .run = [&workspace] { workspace.offer_recovery(); }},
      {.id = "file.close",
       .label = "Close level",
       .menu = Menu::file,
       .order = 900,
       .shortcuts = {"Ctrl+W"},
       .run = [&workspace] { workspace.close(*workspace.current()); }},
      {.id = "file.quit",
       .label = "Quit",
       .menu = Menu::file,
       .order = 910,
       .shortcuts = {"Ctrl+Q"},
       .needs_level = false,
       .run =
           [&editor] {
             const auto agrees = [](const auto& feature) { return feature->may_quit(); };
             if (std::ranges::all_of(editor.features.all, agrees)) editor.workspace.quit();
           }},
      {.id = "tab.next",
       .label = "Next level",
       .menu = Menu::view,
       .order = 800,
       .shortcuts = {"Ctrl+Tab", "Ctrl+PageDown"},
       .needs_level = false,
       .enabled = has_tabs,
       .run = [&workspace] { workspace.show_next(1); }},
      {.id = "tab.previous",
       .label = "Previous level",
       .menu = Menu::view,
       .order = 810,
       .shortcuts = {"Ctrl+Shift+Tab", "Ctrl+PageUp"},
       .needs_level = false,
       .enabled = has_tabs,
       .run = [&workspace] { workspace.show_next(-1); }},
  };
}

}  // namespace kasuri
