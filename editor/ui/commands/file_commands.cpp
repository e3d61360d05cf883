#include <algorithm>

#include "editor/ui/shell/built_in.hpp"
#include "editor/ui/shell/shell.hpp"
#include "shared/level/starter.hpp"

namespace kasuri {

std::vector<Command> file_commands(Shell& shell) {
  Workspace& workspace = shell.workspace();
  const auto open = [&shell] {
    shell.browse({.title = "Open",
                  .extensions = {".json", ".kpack"},
                  .chosen = [&shell](const std::string& path) { shell.open_file(path); }});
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
       .menu = "File",
       .order = 120,
       .shortcuts = {"Ctrl+Shift+N"},
       .icon = Icon::home,
       .needs_level = false,
       .run = [&workspace] { workspace.show(nullptr); }},
      {.id = "file.save",
       .label = "Save",
       .menu = "File",
       .order = 200,
       .shortcuts = {"Ctrl+S"},
       .icon = Icon::save,
       .toolbar = Command::Toolbar::left,
       .run = [&workspace] { workspace.save(*workspace.current()); }},
      {.id = "file.save_as",
       .label = "Save as…",
       .menu = "File",
       .order = 210,
       .shortcuts = {"Ctrl+Shift+S"},
       .run = [&workspace] { workspace.save_as(*workspace.current()); }},
      {.id = "file.reload",
       .label = "Reload from disk",
       .menu = "File",
       .order = 220,
       .icon = Icon::restart,
       .enabled = [&shell] { return !shell.document()->path().empty(); },
       .run = [&workspace] { workspace.reload(*workspace.current()); }},
      {.id = "file.recover",
       .label = "Recover unsaved work…",
       .menu = "File",
       .order = 230,
       .icon = Icon::history,
       .needs_level = false,
       .enabled = [&workspace] { return workspace.has_lost_work(); },
       .run = [&workspace] { workspace.offer_recovery(); }},
      {.id = "file.close",
       .label = "Close level",
       .menu = "File",
       .order = 900,
       .shortcuts = {"Ctrl+W"},
       .run = [&workspace] { workspace.close(*workspace.current()); }},
      {.id = "file.quit",
       .label = "Quit",
       .menu = "File",
       .order = 910,
       .shortcuts = {"Ctrl+Q"},
       .needs_level = false,
       .run =
           [&shell] {
             const auto agrees = [](const auto& feature) { return feature->may_quit(); };
             if (std::ranges::all_of(shell.features(), agrees)) shell.workspace().quit();
           }},
      {.id = "tab.next",
       .label = "Next level",
       .menu = "View",
       .order = 800,
       .shortcuts = {"Ctrl+Tab", "Ctrl+PageDown"},
       .needs_level = false,
       .enabled = has_tabs,
       .run = [&workspace] { workspace.show_next(1); }},
      {.id = "tab.previous",
       .label = "Previous level",
       .menu = "View",
       .order = 810,
       .shortcuts = {"Ctrl+Shift+Tab", "Ctrl+PageUp"},
       .needs_level = false,
       .enabled = has_tabs,
       .run = [&workspace] { workspace.show_next(-1); }},
  };
}

}  // namespace kasuri
