#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "editor/document/asset_copies.hpp"
#include "editor/exchange/project/project_files.hpp"
#include "editor/system/disk.hpp"
#include "editor/system/page.hpp"
#include "editor/ui/kit/widgets.hpp"
#include "editor/ui/web/transfers.hpp"
#include "shared/format/files.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

using Arrived = std::function<void(const std::vector<std::string>& paths)>;

void remove_whole(const std::string& path) {
  std::error_code error;
  std::filesystem::remove_all(path, error);
}

bool is_in_storage(const std::string& folder) {
  return same_file(folder, home_folder()) || is_within(folder, home_folder());
}

bool is_designers_own(const std::string& folder) {
  return is_in_storage(folder) || is_within(folder, computer_folder);
}

/// The outermost folder of its own that a file is in.
std::string project_of(const std::string& file) {
  std::string folder = folder_of(file);
  while (is_designers_own(folder_of(folder)) && folder_of(folder) != home_folder()) {
    folder = folder_of(folder);
  }
  return folder;
}

void download_path(Editor& editor, const std::string& path) {
  const bool whole = is_folder(path);
  const Result<std::string> bytes = whole ? zip_of_folder(path, name_of(path)) : read_file(path);
  if (!bytes) return editor.messages.add(bytes.error());

  const std::string name = name_of(path) + (whole ? ".zip" : "");
  download(name, *bytes);
  editor.messages.add(Tone::success, "Downloaded " + name);
}

/// Saves each changed file that is `wanted`, with any questions that this takes.
void after_saving(Editor& editor, const std::function<bool(const EditedFile&)>& wanted,
                  const std::function<void()>& next) {
  Workspace& workspace = editor.workspace;
  for (EditedFile* file : workspace.files()) {
    if (!file->modified() || !wanted(*file)) continue;

    if (const Tab* tab = workspace.find(file->id())) workspace.show(tab);
    return workspace.save(*file, [&editor, wanted, next] { after_saving(editor, wanted, next); });
  }
  next();
}

void download_project(Editor& editor) {
  EditedFile* front = editor.workspace.front();
  if (front == nullptr) return;
  if (front->path().empty()) {
    return editor.workspace.save(*front, [&editor] { download_project(editor); });
  }

  const std::string project = project_of(front->path());
  std::vector<std::string> left;
  if (const Document* document = editor.document()) {
    left = files_outside(document->level(), document->folder(), project);
  }
  if (!left.empty()) {
    editor.messages.add_lasting(
        Tone::warning, fmt::format("The zip lacks {}, which is outside {}. Save as… into another "
                                   "folder brings it along.",
                                   short_path(left.front()), short_path(project)));
  }

  const auto is_in_it = [project](const EditedFile& file) {
    return !file.path().empty() && is_within(file.path(), project);
  };
  after_saving(editor, is_in_it, [&editor, project] { download_path(editor, project); });
}

void download_everything(Editor& editor) {
  after_saving(
      editor, [](const EditedFile&) { return true; },
      [&editor] {
        const std::vector<std::string> opened = names_in(computer_folder);
        for (const std::string& name : opened) {
          download_path(editor, join_path(computer_folder, name));
        }

        const std::vector<std::string> names = names_in(home_folder());
        const auto is_shown = [](const std::string& name) { return !name.starts_with('.'); };
        if (opened.empty() || std::ranges::any_of(names, is_shown)) {
          download_path(editor, home_folder());
        }
      });
}

void open_computer_folder(Editor& editor) {
  ask_page("openFolder", {}, [&editor](const Value& answer) {
    if (answer.has("trouble")) editor.messages.add(Tone::error, answer["trouble"].text());
    if (!answer.has("folder")) return;

    editor.frames.defer([&editor, folder = answer["folder"].text()] {
      editor.preferences.set("folder", folder);
      editor.messages.add(Tone::success,
                          "What you save in " + folder + " goes to that folder on this computer");
      if (!files_to_open(folder).empty()) open_any_file(editor, folder);
    });
  });
}

/// Writes loose files into a folder. Before it replaces one that differs, it asks.
void place_files(Editor& editor, const std::vector<OutputFile>& files, const std::string& folder,
                 const Arrived& then) {
  const auto write = [&editor, files, then](const std::string& to, Replacing replacing) {
    std::vector<std::string> paths;
    std::vector<OutputFile> changes;
    for (OutputFile& file : in_folder(to, files)) {
      paths.push_back(file.path);
      file.replacing = replacing;
      if (!file_holds(file.path, file.bytes)) changes.push_back(std::move(file));
    }
    const Result<void> saved = save_files(changes, {});
    saved ? then(paths) : editor.messages.add(saved.error());
  };

  std::vector<std::string> clashes;
  for (const OutputFile& file : files) {
    const std::string path = join_path(folder, file.path);
    if (stamp_of(path) && !file_holds(path, file.bytes)) clashes.push_back(file.path);
  }
  if (clashes.empty()) return write(folder, Replacing::safely);

  // Files that come together may name each other, so none is renamed.
  const std::string apart = free_path(folder, stem_of(clashes.front()));
  editor.dialogs.ask(
      {"Replace the file?",
       fmt::format("{} already has {}{}. To keep both, the new goes into {}.", short_path(folder),
                   in_quotes(clashes.front()),
                   clashes.size() == 1 ? "" : fmt::format(" and {} more", clashes.size() - 1),
                   short_path(apart)),
       {{"Keep both", [write, apart] { write(apart, Replacing::safely); }},
        {"Replace", [write, folder] { write(folder, Replacing::in_place); }, true},
        {"Cancel"}}},
      Tie());
}

Result<std::string> place_folder(const std::string& source, const std::string& folder) {
  std::string target = free_path(folder, name_of(source));
  return read_folder(source)
      .and_then([&](std::vector<OutputFile> files) {
        return save_files(in_folder(target, std::move(files)), {});
      })
      .map([&] { return target; });
}

/// Empties the folder that files have arrived in. Each archive, and each folder with levels,
/// becomes a new folder in `projects`. All else goes into `folder`.
void place_arrivals(Editor& editor, const std::string& arrived, const std::string& projects,
                    const std::string& folder, const Arrived& then) {
  std::vector<std::string> folders;
  std::vector<OutputFile> loose;
  for (const FolderEntry& entry : list_folder(arrived).entries) {
    const std::string path = join_path(arrived, entry.name);
    if (!entry.folder && extension_of(path) != ".zip") {
      loose.push_back({entry.name, read_file(path).value_or("")});
      continue;
    }

    Result<std::string> placed =
        entry.folder ? place_folder(path, files_to_open(path).empty() ? folder : projects)
                     : unpack_project(path, projects);
    if (placed) {
      editor.messages.add(Tone::info, entry.name + " is now in " + short_path(*placed));
      folders.push_back(std::move(*placed));
    } else {
      placed.error().file = entry.name;
      editor.messages.add(placed.error());
    }
  }
  remove_whole(arrived);

  if (!folders.empty()) then(folders);
  if (!loose.empty()) place_files(editor, loose, folder, then);
}

void upload(Editor& editor, bool whole_folder, const std::string& folder, const Arrived& then) {
  ask_page("chooseFiles", whole_folder, [&editor, folder, then](const Value& arrived) {
    if (!arrived.is_text()) return;

    editor.frames.defer([&editor, arrived, folder, then] {
      place_arrivals(editor, arrived.text(), folder, folder, then);
    });
  });
}

}  // namespace

std::vector<Command> transfer_commands(Editor& editor) {
  std::vector<Command> commands{
      {.id = "file.download",
       .label = "Download the project",
       .menu = Menu::file,
       .order = 215,
       .icon = Icon::import,
       .help = "Saves, and downloads the game's folder as a zip that any Kasuri opens.",
       .needs_level = false,
       .enabled = [&editor] { return editor.workspace.front() != nullptr; },
       .run = [&editor] { download_project(editor); }},
      {.id = "file.download_all",
       .label = "Download everything",
       .menu = Menu::file,
       .order = 216,
       .help = "Saves, and downloads all that this browser keeps as a zip.",
       .needs_level = false,
       .run = [&editor] { download_everything(editor); }}};
  if (!call_page("opensFolders").flag()) return commands;

  commands.push_back({.id = "file.open_folder",
                      .label = "Work in a folder…",
                      .menu = Menu::file,
                      .order = 115,
                      .icon = Icon::folder,
                      .help = "Reads and saves directly in a folder on this computer.",
                      .needs_level = false,
                      .run = [&editor] { open_computer_folder(editor); }});
  return commands;
}

void take_dropped(Editor& editor, const std::string& arrived, Vec2 at) {
  const auto drop = [&editor, at](const std::vector<std::string>& paths) {
    editor.input.push(
        {.kind = InputEvent::Kind::drop, .at = at, .time = editor.host.now(), .paths = paths});
  };

  // Levels that come loose are a project of their own, with whatever came with them.
  const std::vector<std::string> levels = files_to_open(arrived);
  if (!levels.empty() && folder_of(levels.back()) == arrived) {
    const std::string project = free_path(home_folder(), stem_of(levels.back()));
    Result<std::vector<OutputFile>> files = read_folder(arrived);
    remove_whole(arrived);
    if (!files) return editor.messages.add(files.error());

    return place_files(editor, *files, project,
                       [drop, project](const std::vector<std::string>&) { drop({project}); });
  }

  const EditedFile* front = editor.workspace.front();
  const bool has_folder = front != nullptr && is_designers_own(front->folder());
  const std::string folder = has_folder ? front->folder() : home_folder();

  // Kasuri's own kinds of file lie beside a level, and art in its "assets".
  const auto is_own_kind = [](const std::string& name) {
    return extension_of(name).starts_with(".k");
  };
  const bool beside = std::ranges::any_of(names_in(arrived), is_own_kind);
  place_arrivals(editor, arrived, home_folder(), beside ? folder : join_path(folder, "assets"),
                 drop);
}

void draw_transfer_buttons(Editor& editor, const std::string& folder, const std::string& name,
                           const std::function<void(const std::string& name)>& changed) {
  const bool writable = is_designers_own(folder);
  const Arrived show = [changed](const std::vector<std::string>& paths) {
    changed(name_of(paths.front()));
  };
  if (ui::button("Add files…",
                 {.icon = Icon::export_,
                  .tooltip = "Copies files here from this computer. A zip is unpacked.",
                  .enabled = writable})) {
    upload(editor, false, folder, show);
  }
  ImGui::SameLine();
  if (ui::button("Add a folder…",
                 {.tooltip = "Copies a folder here from this computer", .enabled = writable})) {
    upload(editor, true, folder, show);
  }

  const std::vector<std::string> names = names_in(folder);
  const std::string path = join_path(folder, name);
  const bool chosen = std::ranges::find(names, name) != names.end();
  ImGui::SameLine(0, ui::px(20));
  if (ui::button("Download", {.icon = Icon::import,
                              .tooltip = "Downloads what is chosen. A folder comes as a zip.",
                              .enabled = chosen && folder != "/"})) {
    download_path(editor, path);
  }

  ImGui::SameLine();
  if (!ui::button("Delete…", {.icon = Icon::trash,
                              .tooltip = "Deletes what is chosen from this browser's storage",
                              .enabled = chosen && is_in_storage(folder)})) {
    return;
  }
  const auto erase = [path, changed] {
    remove_whole(path);
    changed("");
  };
  editor.dialogs.ask({"Delete it for good?",
                      in_quotes(name) + (is_folder(path) ? " and all that is in it" : "") +
                          " cannot be brought back.",
                      {{"Delete", erase, true}, {"Cancel"}}},
                     Tie());
}

std::string make_download_folder(const std::string& level_folder) {
  const std::string folder =
      join_path(is_designers_own(level_folder) ? level_folder : home_folder(), ".export");
  remove_whole(folder);
  return folder;
}

void download_export(Editor& editor, const std::string& output) {
  const std::string folder = folder_of(output);
  const bool whole = is_folder(output);
  if (!whole && names_in(folder).size() == 1) {
    download(name_of(output), read_file(output).value_or(""));
  } else {
    const std::string name = whole ? name_of(output) : stem_of(output);
    const Result<std::string> archive = zip_of_folder(whole ? output : folder, name);
    archive ? download(name + ".zip", *archive) : editor.messages.add(archive.error());
  }
  remove_whole(folder);
}

void fit_to_browser(Command& command, const CommandSet& commands) {
  const bool pastes = std::ranges::any_of(command.shortcuts, [](const std::string& keys) {
    return keys.starts_with("Ctrl+") && keys.ends_with("+V");
  });
  for (std::string& keys : command.shortcuts) {
    keys = key_words(keys);
  }
  command.help = key_words(command.help);
  if (!pastes) return;

  // The keys bring the clipboard along. From a menu it has to be asked for, and the user may be
  // too.
  command.run = [&commands, id = command.id, paste = std::move(command.run)] {
    if (call_page("knowsClipboard").flag()) return paste();
    ask_page("readClipboard", {}, [&commands, id](const Value&) { commands.run(id); });
  };
}

}  // namespace kasuri
