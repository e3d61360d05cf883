#include <fmt/core.h>

#include "editor/document/asset_import.hpp"
#include "editor/ui/editor.hpp"
#include "editor/ui/shell/workspace.hpp"
#include "shared/format/document_kind.hpp"
#include "shared/format/files.hpp"

// The questions that keep saving, closing and reloading from losing work, for every kind of file.

namespace kasuri {

std::function<void()> Workspace::later(const EditedFile& file,
                                       const std::function<void(EditedFile&)>& act) {
  return [this, act, id = file.id()] {
    if (EditedFile* still_open = find_file(id)) act(*still_open);
  };
}

void Workspace::refuse(const EditedFile& file, const std::string& why) {
  editor_.messages.add(Tone::error, why);
  if (&file == pack()) pack_trouble_ = why;
}

void Workspace::write(EditedFile& file, const std::string& path,
                      const std::function<void()>& next) {
  // A designer's level must not lean on the files that came with Kasuri.
  Tab* tab = find(file.id());
  if (tab != nullptr && same_file(file.folder(), samples_) &&
      !same_file(folder_of(path), samples_) && check_replacing(path, file.kind())) {
    tab->document.apply("Copy the sample's files",
                        with_assets_copied(tab->document.level(), file.folder(), folder_of(path)));
  } else if (tab != nullptr && file.path().empty() && check_replacing(path, file.kind())) {
    const std::string kept = unsaved_art_folder(editor_.folders.state);
    tab->document.apply(
        "Copy the imported art",
        with_assets_copied(tab->document.level(), file.folder(), folder_of(path), kept));
  }

  if (const Result<void> saved = file.save(path); !saved) {
    refuse(file, fmt::format("{} was not saved. {}: {}", file.title(), short_path(path),
                             saved.error().message));
    return;
  }

  recovery_.forget(file);
  if (tab != nullptr) {
    std::erase_if(tab->problems, [](const Problem& problem) { return problem.line != 0; });
    remember(*tab, true);
  }
  editor_.messages.add(Tone::success, "Saved " + short_path(path));
  if (next) next();
}

void Workspace::save(EditedFile& file, const std::function<void()>& next) {
  if (const std::string why = file.why_not_saved(); !why.empty()) return refuse(file, why);
  if (file.path().empty()) return save_as(file, next);

  const auto go_on =
      later(file, [this, path = file.path(), next](EditedFile& it) { write(it, path, next); });
  const Question::Answer elsewhere{
      "Save as…", later(file, [this, next](EditedFile& it) { save_as(it, next); })};

  if (file.changed_on_disk()) {
    editor_.dialogs.ask(
        {"The file has changed",
         file.title() + " was changed by another program. Saving here replaces those changes.",
         {elsewhere, {"Overwrite", go_on, true}, {"Cancel"}}});
  } else if (file.file_remarks().has_comments) {
    editor_.dialogs.ask(
        {"Comments will be lost",
         file.title() + " has comments, which saving does not keep. Notes under \"meta\" are kept.",
         {{"Save without comments", go_on}, elsewhere, {"Cancel"}}});
  } else {
    go_on();
  }
}

void Workspace::save_as(EditedFile& file, const std::function<void()>& next) {
  const auto chosen = [this, next, id = file.id()](const std::string& path) {
    for (const auto& other : tabs_) {
      if (other->document.id() != id && same_file(other->document.path(), path)) {
        editor_.messages.add(Tone::error,
                             name_of(path) + " is open in another tab. Close it first.");
        return;
      }
    }
    if (EditedFile* still_open = find_file(id)) write(*still_open, path, next);
  };

  // A copy of a sample belongs with the designer's own files.
  const std::string proposed = file.proposed_path();
  const bool is_sample = file.path().empty() && same_file(file.folder(), samples_);
  editor_.dialogs.browse({.title = &file == pack() ? "Save the pack" : "Save level as",
                          .mode = FileRequest::Mode::save,
                          .extensions = {file.extension()},
                          .folder = is_sample ? absolute_path(".") : folder_of(proposed),
                          .name = name_of(proposed),
                          .chosen = chosen});
}

void Workspace::ask_to_save(EditedFile& file, const std::function<void()>& next) {
  if (!file.modified()) return next();

  if (const Tab* tab = find(file.id())) show(tab);
  editor_.dialogs.ask({&file == pack() ? "Save the pack?" : "Save your changes?",
                       file.title() + " has changes that are not saved.",
                       {{"Save", later(file, [this, next](EditedFile& it) { save(it, next); })},
                        {"Don't save", next, true},
                        {"Cancel"}}});
}

void Workspace::save_and_close(EditedFile& file) {
  save(file, [this, id = file.id()] { discard(id); });
}

void Workspace::close(EditedFile& file) {
  ask_to_save(file, [this, id = file.id()] { discard(id); });
}

void Workspace::quit() {
  quit_but_for({});
}

void Workspace::quit_but_for(std::set<std::uint64_t> answered) {
  // Files can open and close while a question waits, so they are looked through afresh each time.
  for (EditedFile* file : files()) {
    if (!file->modified() || !answered.insert(file->id()).second) continue;
    return ask_to_save(*file, [this, answered] { quit_but_for(answered); });
  }

  remember_session();
  for (const EditedFile* file : files()) {
    recovery_.forget(*file);
  }
  has_quit_ = true;
}

void Workspace::reload(EditedFile& file) {
  if (const Result<void> reloaded = file.reload(); !reloaded) {
    editor_.messages.add(Tone::warning, "Not reloaded. " + describe(reloaded.error()));
    file.mark_unsaved();
    return;
  }
  editor_.messages.add(Tone::success, "Reloaded " + file.title());
}

void Workspace::look_at_file(EditedFile& file) {
  if (file.path().empty() || file.in_gesture() || asked_about_.contains(file.id())) return;

  const EditedFile::News news = file.look_at_file();
  if (news == EditedFile::News::none) return;

  if (news == EditedFile::News::gone) {
    file.mark_unsaved();
    editor_.messages.add(Tone::warning,
                         file.title() + " is gone from its folder. Save to keep it.");
    return;
  }
  if (!file.modified()) return reload(file);

  const auto answer = [&](bool reloads) {
    return later(file, [this, reloads](EditedFile& it) {
      asked_about_.erase(it.id());
      reloads ? reload(it) : it.mark_unsaved();
    });
  };
  asked_about_.insert(file.id());
  editor_.dialogs.ask({"The file has changed",
                       file.title() +
                           " was changed by another program, and you have unsaved edits. "
                           "Reloading can be undone.",
                       {{"Reload", answer(true)}, {"Keep my edits", answer(false)}}});
}

}  // namespace kasuri
