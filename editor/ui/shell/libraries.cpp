#include <fmt/core.h>

#include <algorithm>

#include "editor/document/libraries/open_libraries.hpp"
#include "editor/document/object_edits.hpp"
#include "editor/ui/editor.hpp"
#include "editor/ui/shell/workspace.hpp"
#include "shared/format/files.hpp"
#include "shared/geometry/hash.hpp"

// How the workspace keeps libraries in step with the levels that use them, on the disk too.

namespace kasuri {
namespace {

/// A pack names counters in its menu and its HUD, and as those that carry on.
void follow_renaming(PackDocument& pack, const OpenLibraries::SharedEdit& edit) {
  const auto is_packed = [&](const std::string& level) { return pack.place_of(level).has_value(); };
  if (!edit.renaming || std::ranges::none_of(edit.levels, is_packed)) return;

  const Renaming& renaming = *edit.renaming;
  std::optional<Value> renamed;
  for_each_reference(pack.pack(), renaming.kind, [&](const Reference& use) {
    if (use.name != renaming.from) return;
    renamed = with_at(renamed.value_or(to_value(pack.pack())), use.place, renaming.to);
  });
  if (renamed) pack.apply("Rename counter " + renaming.from, to_pack(*renamed));
}

}  // namespace

void Workspace::look_for_library_users() {
  libraries_->look_around(pack_ ? pack_->level_paths() : std::vector<std::string>());
}

void Workspace::update_libraries() {
  std::vector<Document*> documents;
  for (const auto& tab : tabs_) {
    documents.insert(tab.get() == current() ? documents.begin() : documents.end(), &tab->document);
  }

  const std::uint64_t revision = documents.empty() ? 0 : documents.front()->revision();
  const auto edit = libraries_->update(documents);
  if (edit && documents.front()->is_just_edited()) {
    editor_.messages.add(Tone::info, fmt::format("This edit of {} reaches {}", edit->library,
                                                 counted(edit->levels.size(), "level")));
  }
  if (edit && pack_) follow_renaming(*pack_, *edit);
  if (!documents.empty() && documents.front()->revision() != revision) editor_.frames.redraw();

  close_libraries([&](const LibraryDocument& library) {
    return !library.modified() && libraries_->open_users(library) == 0;
  });
  if (libraries_->wants_to_look()) look_for_library_users();
}

void Workspace::close_libraries(const std::function<bool(const LibraryDocument&)>& closes) {
  for (std::size_t i = libraries_->all().size(); i-- > 0;) {
    const LibraryDocument& library = *libraries_->all()[i];
    if (!closes(library)) continue;
    recovery_.forget(library);
    libraries_->close(library);
  }
}

LibraryDocument* Workspace::unsaved_library(const Document& document, bool its_alone) const {
  for (const auto& library : libraries_->all()) {
    if (!library->modified()) continue;

    // One that its last level has dropped would otherwise wait unseen until the editor is left.
    const std::size_t users = libraries_->open_users(*library);
    if (users == 0 || (libraries_->is_used_by(*library, document) && (users == 1 || !its_alone))) {
      return library.get();
    }
  }
  return nullptr;
}

bool Workspace::has_unsaved_edits(const Document& document) const {
  return document.modified() || unsaved_library(document) != nullptr;
}

Result<std::string> Workspace::save_library(LibraryDocument& library, const Saving& saving) {
  std::vector<OpenLibraries::Follower> followers;
  if (same_file(saving.path, library.path())) {
    look_for_library_users();
    followers = libraries_->followers_of(library);
  }

  std::vector<OutputFile> files;
  std::vector<std::pair<Document*, const OpenLibraries::Follower*>> open;
  std::string names;
  for (const OpenLibraries::Follower& follower : followers) {
    files.push_back(follower.file);
    names += (names.empty() ? ", and kept in step with it: " : ", ") + name_of(follower.file.path);
    Tab* tab = find_tab(follower.file.path);
    if (tab != nullptr && !tab->document.changed_on_disk())
      open.emplace_back(&tab->document, &follower);
  }
  if (const Result<void> saved = library.save(saving.path, saving.replacing, std::move(files));
      !saved) {
    return tl::unexpected(saved.error());
  }

  for (const auto& [document, follower] : open) {
    document->note_file(follower->level, hash_text(follower->file.bytes));
  }
  libraries_->note_saved();
  return names;
}

Result<Level> Workspace::level_as_edited(const std::string& path) const {
  if (const Tab* tab = find_tab(path)) return tab->document.settled_level();
  return load_level(path).map(
      [&](const LevelFile& file) { return libraries_->as_edited(file.level, folder_of(path)); });
}

bool Workspace::recover_library(const LostWork& work) {
  LibraryDocument& library = libraries_->open_for_recovery(work.path);

  // Two editors may have died on one file. The second copy must not hide the first.
  if (library.modified() || !take_recovery(library, work, true)) return false;

  if (libraries_->open_users(library) == 0) open_any_file(editor_, work.path);
  return true;
}

}  // namespace kasuri
