#include <fmt/core.h>

#include <algorithm>

#include "editor/document/asset_copies.hpp"
#include "editor/document/asset_import.hpp"
#include "editor/document/libraries/open_libraries.hpp"
#include "editor/document/pack_copies.hpp"
#include "editor/ui/editor.hpp"
#include "editor/ui/shell/workspace.hpp"
#include "shared/format/files.hpp"

// The questions that keep saving, closing and reloading from losing work, for every kind of file.

namespace kasuri {

std::function<void()> Workspace::later(const EditedFile& file,
                                       const std::function<void(EditedFile&)>& act) {
  return [this, act, id = file.id()] {
    if (EditedFile* still_open = find_file(id)) act(*still_open);
  };
}

std::vector<OutputFile> Workspace::take_files_along(Document& document, const Saving& saving) {
  if (!saving.brings_files && !document.path().empty()) return {};

  // A saved level must not lean on the art that the editor kept for it until now.
  const std::string kept = unsaved_art_folder(editor_.folders.state);
  const std::string folder = folder_of(saving.path);
  const std::vector<std::string> outside =
      files_outside(document.level(), document.folder(), folder);
  AssetCopies copies =
      copy_assets(document.level(), document.folder(), folder, [&](const std::string& file) {
        return folder_of(file) == kept ||
               (saving.brings_files && std::ranges::binary_search(outside, file));
      });
  document.begin_gesture(saving.brings_files ? "Bring the files along" : "Copy the imported art");
  document.update_gesture(std::move(copies.level));
  return std::move(copies.files);
}

Result<std::vector<OutputFile>> Workspace::take_files_along(PackDocument& pack,
                                                            const Saving& saving) {
  return copy_pack_files(pack.pack(), pack.folder(), folder_of(saving.path))
      .map([&](PackCopies copies) {
        pack.begin_gesture("Bring the files along");
        pack.update_gesture(std::move(copies.pack));
        return std::move(copies.files);
      });
}

void Workspace::write(EditedFile& file, const Saving& saving) {
  file.end_gesture();
  update_libraries();
  Tab* tab = find(file.id());

  // A level's file must never name what its library's file does not have yet.
  if (LibraryDocument* library = tab != nullptr ? unsaved_library(tab->document) : nullptr) {
    return save(*library, later(file, [this, saving](EditedFile& it) {
      const bool is_done =
          !it.modified() && same_file(it.path(), saving.path) && !it.changed_on_disk();
      if (!is_done) return write(it, saving);
      if (saving.next) saving.next();
    }));
  }

  const bool is_new_pack = &file == pack() && file.path().empty();
  Result<std::vector<OutputFile>> copies;
  if (tab != nullptr) copies = take_files_along(tab->document, saving);
  if (&file == pack() && saving.brings_files) copies = take_files_along(*pack_, saving);

  auto* library = dynamic_cast<LibraryDocument*>(&file);
  const Result<std::string> saved = std::move(copies).and_then([&](std::vector<OutputFile> others) {
    if (library != nullptr) return save_library(*library, saving);
    return file.save(saving.path, saving.replacing, std::move(others)).map([] {
      return std::string();
    });
  });
  if (!saved) {
    if (&file == pack()) pack_->cancel_gesture();
    if (tab != nullptr) tab->document.cancel_gesture();
    if (saved.error().code == comments_code) return ask_about_comments(file, saving);

    editor_.messages.add(Tone::error,
                         fmt::format("{} was not saved. {}: {}", file.title(),
                                     short_path(saved.error().file), saved.error().message));
    return;
  }

  recovery_.forget(file);
  if (tab != nullptr) {
    std::erase_if(tab->problems, [](const Problem& problem) { return problem.line != 0; });
    remember(*tab, true);
  }
  if (&file == pack()) remember_pack();
  if (is_new_pack && !saving.next) editor_.commands.run("pack.share");
  editor_.messages.add(Tone::success, "Saved " + short_path(saving.path) + *saved);

  // Art that has just been copied may be that of a shared type.
  update_libraries();
  if (LibraryDocument* changed = tab != nullptr ? unsaved_library(tab->document) : nullptr) {
    return save(*changed, saving.next);
  }
  if (saving.next) saving.next();
}

void Workspace::offer_to_bring_files(EditedFile& file, const Saving& saving) {
  const Document* document = find_document(file.id());
  const std::string folder = folder_of(saving.path);
  const bool is_pack = &file == pack();
  if ((document == nullptr && !is_pack) || same_file(file.folder(), folder)) {
    return write(file, saving);
  }

  // A designer's level must not lean on the files that came with Kasuri.
  Saving bringing = saving;
  bringing.brings_files = true;
  if (same_file(file.folder(), samples_)) return write(file, bringing);

  std::vector<std::string> left = is_pack ? files_outside(pack_->pack(), file.folder(), folder)
                                          : files_outside(document->level(), file.folder(), folder);
  const std::string kept = unsaved_art_folder(editor_.folders.state);
  std::erase_if(left, [&](const std::string& path) { return folder_of(path) == kept; });
  if (left.empty()) return write(file, saving);

  const auto answer = [&](const Saving& how) {
    return later(file, [this, how](EditedFile& it) { write(it, how); });
  };
  const std::string which = name_of(left.front()) +
                            (left.size() == 1 ? "" : fmt::format(" and {} more", left.size() - 1));
  editor_.dialogs.ask(
      {is_pack ? "Bring the levels along?" : "Bring the files along?",
       is_pack
           ? fmt::format("The game uses {}, outside its new folder. With copies of them there, "
                         "as they were last saved, and of their art and sounds, it can be moved "
                         "and exported as a whole.",
                         which)
           : fmt::format("The level uses {}, outside its new folder. With copies in that "
                         "folder's \"assets\", it can be moved and exported as a whole.",
                         which),
       {{"Copy and save", answer(bringing)},
        {is_pack ? "Save the pack alone" : "Save the level alone", answer(saving)},
        {"Cancel"}}});
}

void Workspace::ask_about_comments(EditedFile& file, const Saving& saving) {
  Saving agreed = saving;
  agreed.replacing = Replacing::despite_comments;
  editor_.dialogs.ask(
      {"Comments will be lost",
       name_of(saving.path) +
           " has comments, which saving does not keep. Notes under \"meta\" are kept.",
       {{"Save without comments",
         later(file, [this, agreed](EditedFile& it) { write(it, agreed); })},
        {"Save as…",
         later(file, [this, next = saving.next](EditedFile& it) { save_as(it, next); })},
        {"Cancel"}}});
}

void Workspace::save(EditedFile& file, const std::function<void()>& next) {
  if (const std::string why = file.why_not_saved(); !why.empty())
    return editor_.messages.add(Tone::error, why);
  if (file.path().empty()) return save_as(file, next);

  const auto go_on =
      later(file, [this, path = file.path(), next](EditedFile& it) { write(it, {path, next}); });
  const Question::Answer elsewhere{
      "Save as…", later(file, [this, next](EditedFile& it) { save_as(it, next); })};

  if (file.changed_on_disk()) {
    editor_.dialogs.ask(
        {"The file has changed",
         file.title() + " was changed by another program. Saving here replaces those changes.",
         {elsewhere, {"Overwrite", go_on, true}, {"Cancel"}}});
  } else {
    go_on();
  }
}

void Workspace::save_as(EditedFile& file, const std::function<void()>& next) {
  if (const std::string why = file.why_not_saved(); !why.empty()) {
    return editor_.messages.add(Tone::error, why);
  }

  const auto chosen = [this, next, id = file.id()](const std::string& path) {
    for (const auto& other : tabs_) {
      if (other->document.id() != id && same_file(other->document.path(), path)) {
        editor_.messages.add(Tone::error,
                             name_of(path) + " is open in another tab. Close it first.");
        return;
      }
    }
    if (EditedFile* still_open = find_file(id)) offer_to_bring_files(*still_open, {path, next});
  };

  // A copy of a sample belongs with the designer's own files.
  const std::string proposed = file.proposed_path();
  const bool is_sample = file.path().empty() && same_file(file.folder(), samples_);
  editor_.dialogs.browse({.title = &file == pack()              ? "Save the pack"
                                   : find(file.id()) != nullptr ? "Save level as"
                                                                : "Save library as",
                          .mode = FileRequest::Mode::save,
                          .extensions = {file.extension()},
                          .folder = is_sample ? absolute_path(".") : folder_of(proposed),
                          .name = name_of(proposed),
                          .chosen = chosen});
}

void Workspace::ask_to_save(EditedFile& file, const std::function<void()>& next) {
  const Tab* tab = find(file.id());
  const LibraryDocument* library = tab != nullptr ? unsaved_library(tab->document, true) : nullptr;
  if (!file.modified() && library == nullptr) return next();

  std::string text = file.title() + " has changes that are not saved.";
  if (library != nullptr) {
    text = file.modified() ? fmt::format("{} So has its library, {}.", text, library->title())
                           : library->title() + ", its library, has changes that are not saved.";
    for (const auto& other : libraries_->all()) {
      if (other.get() == library || !other->modified()) continue;
      if (libraries_->is_used_by(*other, tab->document)) text += " So has " + other->title() + ".";
    }
  }
  if (tab != nullptr) show(tab);
  if (&file == pack()) show_pack();
  editor_.dialogs.ask({&file == pack() ? "Save the pack?" : "Save your changes?",
                       text,
                       {{"Save", later(file, [this, next](EditedFile& it) { save(it, next); })},
                        {"Don't save", next, true},
                        {"Cancel"}}});
}

void Workspace::save_whole_pack(const std::function<void()>& next) {
  if (!pack_) return;

  // The pack comes last, so that copies which go along with it are of the levels as they are now.
  const std::vector<EditedFile*> unsaved = unsaved_of_pack();
  if (unsaved.size() == 1) return save(*unsaved.back(), next);
  if (!unsaved.empty()) return save(*unsaved.back(), [this, next] { save_whole_pack(next); });
  if (next) next();
}

void Workspace::close_pack(const std::function<void()>& next) {
  if (!pack_) return next();
  ask_to_save(*pack_, [this, next] {
    set_pack(nullptr);
    next();
  });
}

void Workspace::close(EditedFile& file) {
  update_libraries();
  ask_to_save(file, [this, id = file.id()] { discard(id); });
}

void Workspace::quit() {
  update_libraries();
  quit_but_for({});
}

void Workspace::quit_but_for(std::set<std::uint64_t> answered) {
  // Files can open and close while a question waits, so they are looked through afresh each time.
  for (EditedFile* file : files()) {
    if (!file->modified() || !answered.insert(file->id()).second) continue;

    // A level's question is about the library that it alone uses, too.
    const Tab* tab = find(file->id());
    if (const auto* library = tab != nullptr ? unsaved_library(tab->document, true) : nullptr) {
      answered.insert(library->id());
    }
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
    editor_.messages.add_lasting(Tone::warning, "Not reloaded. " + describe(reloaded.error()));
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
    editor_.messages.add_lasting(Tone::warning,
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
  editor_.dialogs.ask(
      {"The file has changed",
       file.title() + " was changed by another program, and you have unsaved edits. "
                      "Reloading can be undone.",
       {{"Reload", answer(true)}, {"Keep my edits", answer(false)}}},
      Tie([this, id = file.id()] { return find_file(id) != nullptr; }));
}

}  // namespace kasuri
