#include "editor/ui/libraries/library_feature.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/document/libraries/open_libraries.hpp"
#include "editor/document/libraries/sharing.hpp"
#include "editor/document/object_edits.hpp"
#include "editor/document/upgrading.hpp"
#include "editor/ui/kit/widgets.hpp"
#include "editor/ui/libraries/sharing_marks.hpp"
#include "shared/format/files.hpp"
#include "shared/format/pack_file.hpp"
#include "shared/level/starter.hpp"

namespace kasuri {
namespace {

void take_up_library(Editor& editor, const std::string& path) {
  const LibraryReader read = editor.workspace.libraries().reader();
  if (const Result<LibraryFile> file = read(path); !file) return editor.messages.add(file.error());

  Document& document = *editor.document();
  if (!document.apply("Use " + name_of(path),
                      with_library_used(document.level(), document.folder(), path, read))) {
    return editor.messages.add(Tone::info, "This level uses " + name_of(path) + " already");
  }

  std::size_t copies = 0;
  for (const std::string& type : type_names(document.level())) {
    if (library_overridden(document.level(), "types", type)) ++copies;
  }
  const std::string kept =
      copies == 0 ? "" : fmt::format(", and keeps its own copy of {}", counted(copies, "type"));
  editor.messages.add(Tone::success, "This level now uses " + name_of(path) + kept);
}

/// The file is made at once, empty, so that the rest is one step to undo and one save.
void make_library(Editor& editor, const std::string& path) {
  if (file_exists(path)) {
    return editor.messages.add(Tone::error,
                               name_of(path) +
                                   " is there already, and other levels may use it. Choose another "
                                   "name, or use that library.");
  }
  const Result<void> saved = save_output(
      {.path = path, .bytes = write_library(empty_library()), .kind = DocumentKind::library}, {});
  if (!saved) return editor.messages.add(saved.error());

  // The library is opened by a step of its own, since an edit is told by what it changes in one.
  Document& document = *editor.document();
  document.apply("Use " + name_of(path),
                 with_library_used(document.level(), document.folder(), path, load_library));
  editor.workspace.update();

  const Level& level = document.level();
  if (libraries_of(level).empty()) return;
  document.apply("Move all into " + name_of(path),
                 with_all_shared(level, libraries_of(level).size() - 1));
}

class LibraryFeature final : public Feature {
 public:
  explicit LibraryFeature(Editor& editor) : editor_(editor) {}

  std::vector<Command> commands() override {
    const auto is_new_enough = [this] { return !can_upgrade(editor_.document()->level()); };
    const auto choose = [this](const char* title, FileRequest::Mode mode, const char* name,
                               void (*act)(Editor&, const std::string&)) {
      editor_.dialogs.browse(
          {.title = title,
           .mode = mode,
           .extensions = {library_extension},
           .folder = editor_.document()->folder(),
           .name = name,
           .chosen = [this, act](const std::string& path) { act(editor_, path); }});
    };
    return {
        {.id = "library.use",
         .label = "Use a library…",
         .menu = Menu::level,
         .order = 120,
         .icon = Icon::link,
         .help = "Takes up the types, collisions and logic that other levels share",
         .enabled = is_new_enough,
         .run =
             [choose] { choose("Use a library", FileRequest::Mode::open, "", take_up_library); }},
        {.id = "library.new",
         .label = "New library…",
         .menu = Menu::level,
         .order = 121,
         .icon = Icon::add,
         .help = "Moves this level's types, table and counters into a file that others can use",
         .enabled = is_new_enough,
         .run = [choose] {
           choose("New library", FileRequest::Mode::save, "common.klib", make_library);
         }}};
  }

  /// A library is edited within a level: one that uses it, or else a new one.
  bool open_file(const std::string& path) override {
    Workspace& workspace = editor_.workspace;
    if (workspace.libraries().find(path) == nullptr) {
      if (extension_of(path) != library_extension && kind_of_file(path) != DocumentKind::library) {
        return false;
      }
      if (const Result<LibraryFile> file = load_library(path); !file) {
        editor_.messages.add(file.error());
        return true;
      }
    }

    const auto is_opened = [&](const std::string& level) {
      return !level.empty() && workspace.open(level).has_value();
    };
    if (!std::ranges::any_of(users_of(path), is_opened)) {
      Level level = starter_level();
      level.root = level.root.without("types").without("collisions");
      workspace.open_untitled(
          with_library_used(level, folder_of(path), path, workspace.libraries().reader()),
          folder_of(path));
    }
    editor_.messages.add(Tone::info,
                         name_of(path) + " is edited through this level, which uses it");
    return true;
  }

 private:
  /// Those that are open come first.
  std::vector<std::string> users_of(const std::string& library) const {
    std::vector<std::string> users;
    const OpenLibraries& libraries = editor_.workspace.libraries();
    const LibraryDocument* open = libraries.find(library);
    for (const auto& tab : editor_.workspace.tabs()) {
      if (open != nullptr && libraries.is_used_by(*open, tab->document)) {
        users.push_back(tab->document.path());
      }
    }

    LevelSearch search;
    search.look({folder_of(library)}, {});
    for (const auto& [path, level] : search.found()) {
      if (level.libraries.contains(real_path(library))) users.push_back(path);
    }
    return users;
  }

  Editor& editor_;
};

void draw_library_row(Editor& editor, std::size_t use, const std::string& name) {
  Document& document = *editor.document();
  const OpenLibraries& libraries = editor.workspace.libraries();
  const std::string path = join_path(document.folder(), name);
  LibraryDocument* library = libraries.find(path);
  const bool modified = library != nullptr && library->modified();
  const std::string detail = library == nullptr ? "cannot be read"
                                                : counted(libraries.reach(path).size(), "level") +
                                                      (modified ? ", not saved" : "");

  const float button = ImGui::GetFrameHeight();
  const float buttons = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - 2 * button;
  const float room = buttons - ImGui::GetCursorPosX() - ui::text_size(detail).x - ui::px(36);
  ImGui::AlignTextToFramePadding();
  ui::label(icon_text(Icon::link) + "  " + ui::elided(name, room),
            library != nullptr ? shared_color : ui::color::error);
  ui::tooltip(short_path(path));
  ImGui::SameLine();
  ui::label(detail, ui::color::faint);

  const Tie tie = editor.workspace.tie_to_level();
  ImGui::SameLine();
  ImGui::SetCursorPosX(buttons);
  if (ui::icon_button("Reload it from disk", Icon::restart, false, modified)) {
    editor.frames.defer([&editor, path] {
      if (LibraryDocument* same = editor.workspace.libraries().find(path))
        editor.workspace.reload(*same);
    });
  }
  ImGui::SameLine(0, 0);
  if (ui::icon_button("Stop using it, and keep copies", Icon::close)) {
    editor.frames.defer(tie.guard([&editor, &document, use, name] {
      document.apply("Stop using " + name_of(name),
                     without_library(document.level(), document.folder(), use,
                                     editor.workspace.libraries().reader()));
    }));
  }
}

}  // namespace

std::unique_ptr<Feature> make_library_feature(Editor& editor) {
  return std::make_unique<LibraryFeature>(editor);
}

void draw_libraries(Editor& editor) {
  const Level level = editor.document()->level();
  for (std::size_t i = 0; format_of(level) >= 2 && i < level.root["uses"].items().size(); ++i) {
    const ui::Scope scope(i);
    draw_library_row(editor, i, level.root["uses"].item(i).text());
  }

  const bool can = !can_upgrade(level);
  const float width = std::floor((ImGui::GetContentRegionAvail().x - ui::px(4)) / 2);
  for (const char* id : {"library.use", "library.new"}) {
    const Command& command = *editor.commands.find(id);
    if (command.id != "library.use") ImGui::SameLine(0, ui::px(4));
    if (ui::button(command.label,
                   {.tooltip = can ? std::string_view(command.help) : "Upgrade the level first",
                    .enabled = can,
                    .width = width})) {
      editor.commands.run(id);
    }
  }
}

}  // namespace kasuri
