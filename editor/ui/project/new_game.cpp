#include "editor/ui/project/new_game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "editor/document/libraries/sharing.hpp"
#include "editor/exchange/import/names.hpp"
#include "editor/ui/forms/rows.hpp"
#include "editor/ui/libraries/pack_sharing.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/level/settings.hpp"

namespace kasuri::forms {
namespace {

constexpr const char* own_levels_choice = "None: I have levels already";

/// The file of a game's level, by a name that is free in its folder.
OutputFile new_level_file(const Level& start, const std::string& folder, std::size_t number) {
  const auto path = [&] { return join_path(folder, fmt::format("level-{}.json", number)); };
  while (file_exists(path())) {
    ++number;
  }
  const Level level = with_value(start, Place() / "name", fmt::format("Level {}", number));
  return {.path = path(), .bytes = write_level(level), .kind = DocumentKind::level};
}

bool scrolls_sideways(const Level& level) {
  const std::optional<Scroll> scroll = settings_of(level).field.scroll;
  return scroll && (scroll->direction == Heading::left || scroll->direction == Heading::right);
}

/// A template with the libraries of a level in `folder`, and so with their types and table as they
/// have been tuned. It keeps its own of those types that must face another way.
Level with_libraries_of(Level start, const Level& other, const std::string& folder) {
  const bool faces_alike = scrolls_sideways(start) == scrolls_sideways(other);
  for (const UsedLibrary& library : libraries_of(other)) {
    if (library.root.has("collisions")) start = without_value(start, Place() / "collisions");
    for (const Member& type : library.root["types"].members()) {
      if (faces_alike) start = without_value(start, Place() / "types" / type.key);
    }
  }
  for (const UsedLibrary& library : libraries_of(other)) {
    start = with_library_used(start, folder, join_path(folder, library.path), load_library);
  }
  return start;
}

}  // namespace

void NewGameDialog::open() {
  templates_ = level_templates();
  title_ = "My game";
  first_level_ = templates_.at(1).title;
  if (parent_.empty()) parent_ = home_folder();
  trouble_.clear();
  open_ = is_fresh_ = true;
}

std::string NewGameDialog::game_folder() const {
  return absolute_path(join_path(parent_, plain_name(title_, "game")));
}

void NewGameDialog::create() {
  Workspace& workspace = editor_.workspace;
  const auto start = std::ranges::find(templates_, first_level_, &LevelTemplate::title);
  if (start == templates_.end()) {
    open_ = false;
    if (workspace.new_pack()) workspace.pack()->apply("New game", Pack{.title = title_});
    return;
  }

  const std::string path = join_path(game_folder(), std::string("game") + pack_extension);
  if (file_exists(path)) {
    trouble_ = short_path(game_folder()) + " has a game already. Choose another title or folder.";
    return;
  }

  const OutputFile level = new_level_file(start->level, game_folder(), 1);
  const Pack pack{.title = title_, .levels = {name_of(level.path)}};
  const Result<void> saved = save_files(
      {level, {.path = path, .bytes = write_pack(pack), .kind = DocumentKind::pack}}, {});
  if (!saved) {
    trouble_ = describe(saved.error());
    return;
  }
  open_ = false;
  share_between_levels(editor_, {level.path}, folder_of(path));
  workspace.open_pack(path);
}

void NewGameDialog::draw() {
  if (!ui::begin_dialog("New game", open_, Tie(), {480, 0})) return;

  row_label("Title", "Shown on the title screen.");
  ui::text_field("Title", title_, {.live = true, .focus = std::exchange(is_fresh_, false)});

  std::vector<std::string> starts;
  starts.reserve(templates_.size() + 1);
  for (const LevelTemplate& start : templates_) {
    starts.push_back(start.title);
  }
  starts.emplace_back(own_levels_choice);
  row_label("First level", "The template that it starts from.");
  ui::combo("First level", first_level_, starts);

  if (first_level_ != own_levels_choice) {
    row_label("In the folder", "The game gets a folder of its own in this one.");
    ui::text_field("Folder", parent_,
                   {.width = -ImGui::GetFrameHeight() - ui::px(4), .live = true});
    ImGui::SameLine(0, ui::px(4));
    if (ui::icon_button("Browse", Icon::folder)) {
      editor_.dialogs.browse({.title = "Where to put the game's folder",
                              .mode = FileRequest::Mode::folder,
                              .folder = parent_,
                              .chosen = [this](const std::string& path) { parent_ = path; }},
                             Tie());
    }
    ui::paragraph("Its files go in " + short_path(game_folder()), ui::color::faint);
  }
  if (!trouble_.empty()) ui::paragraph(trouble_, ui::color::error);

  const int pressed = ui::dialog_buttons({"Create", "Cancel"});
  if (pressed == 0 || (ImGui::IsWindowFocused() && ImGui::IsKeyPressed(ImGuiKey_Enter, false))) {
    editor_.frames.defer([this] { editor_.workspace.close_pack([this] { create(); }); });
  }
  if (pressed == 1) open_ = false;
  ui::end_dialog();
}

void add_new_level(Editor& editor, const std::optional<Level>& start) {
  PackDocument& pack = *editor.workspace.pack();
  const std::size_t count = pack.pack().levels.size();
  const std::string folder = count == 0 ? pack.folder() : folder_of(pack.level_path(count - 1));
  const auto add = [&editor, start, count, id = pack.id()](const std::string& into) {
    PackDocument* still_open = editor.workspace.pack();
    if (still_open == nullptr || still_open->id() != id) return;

    const Level like = level_for_pack(editor, still_open->level_paths(), into);
    const OutputFile file =
        new_level_file(start ? with_libraries_of(*start, like, into) : like, into, count + 1);
    if (const Result<void> saved = save_output(file, {}); !saved) {
      return editor.messages.add(saved.error());
    }
    if (count == 0) share_between_levels(editor, {file.path}, into);
    still_open->add_level(file.path);
    open_any_file(editor, file.path);
  };

  if (count > 0 || !pack.path().empty()) return add(folder);
  editor.dialogs.browse({.title = "The folder for the game's levels",
                         .mode = FileRequest::Mode::folder,
                         .chosen = add},
                        Tie());
}

}  // namespace kasuri::forms
