#include "editor/ui/commands/built_in_commands.hpp"
#include "shared/level/starter.hpp"

namespace kasuri {

std::vector<Command> file_commands(Editor& editor) {
  Workspace& workspace = editor.workspace;
  const auto open = [&editor] {
    editor.dialogs.browse(
        {.title = "Open",
         .extensions = {".json", ".kpack", ".klib", ".zip"},
         .chosen = [&editor](const std::string& path) { open_any_file(editor, path); }},
        Tie());
  };
  const auto has_file = [&workspace] { return workspace.front() != nullptr; };
  const auto save = [&workspace] {
    const bool is_whole = workspace.shows_pack() && !workspace.unsaved_of_pack().empty();
    is_whole ? workspace.save_whole_pack() : workspace.save(*workspace.front());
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
       .needs_level = false,
       .enabled = has_file,
       .run = save},
      {.id = "file.save_as",
       .label = "Save as…",
       .menu = Menu::file,
       .order = 210,
       .shortcuts = {"Ctrl+Shift+S"},
       .needs_level = false,
       .enabled = has_file,
       .run = [&workspace] { workspace.save_as(*workspace.front()); }},
      {.id = "file.reload",
       .label = "Reload from disk",
       .menu = Menu::file,
       .order = 220,
       .icon = Icon::restart,
       .needs_level = false,
       .enabled =
           [&workspace] {
             return workspace.front() != nullptr && !workspace.front()->path().empty();
           },
       .run = [&workspace] { workspace.reload(*workspace.front()); }},
      {.id = "file.recover",
       .label = "Recover unsaved work…",
       .menu = Menu::file,
       .order = 230,
       .icon = Icon::history,
       .needs_level = false,
       .enabled = [&workspace] { return workspace.has_lost_work(); },
       .run = [&workspace] { workspace.offer_recovery(); }},
      {.id = "file.close",
       .label = "Close",
       .menu = Menu::file,
       .order = 900,
       .shortcuts = {"Ctrl+W"},
       .needs_level = false,
       .enabled = has_file,
       .run = [&workspace] { workspace.close(*workspace.front()); }},
      {.id = "file.quit",
       .label = "Quit",
       .menu = Menu::file,
       .order = 910,
       .shortcuts = {"Ctrl+Q"},
       .needs_level = false,
       .run = [&workspace] { workspace.quit(); }},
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
