#include "editor/ui/shell/workspace.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "editor/document/asset_import.hpp"
#include "editor/ui/editor.hpp"
#include "shared/format/document_kind.hpp"
#include "shared/format/files.hpp"
#include "shared/level/starter.hpp"

namespace kasuri {
namespace {

/// A file name from a level's title.
std::string proposed_name(const Document& document) {
  if (!document.path().empty()) return name_of(document.path());

  std::string name = document.title();
  std::ranges::replace_if(
      name, [](char c) { return c == '/' || c == '\\' || (c >= 0 && c < ' '); }, '-');
  return name + ".json";
}

}  // namespace

Workspace::Workspace(Editor& editor, const EditorFolders& folders)
    : editor_(editor),
      samples_(folders.samples),
      recovery_(join_path(folders.state, "recovery"), [&editor](const Problem& problem) {
        editor.messages.add(Tone::warning,
                            "Unsaved work cannot be backed up: " + describe(problem));
      }) {}

Workspace::~Workspace() = default;

Tab* Workspace::find(std::uint64_t id) const {
  for (const auto& tab : tabs_) {
    if (tab->document.id() == id) return tab.get();
  }
  return nullptr;
}

Document* Workspace::find_document(std::uint64_t id) const {
  Tab* tab = find(id);
  return tab == nullptr ? nullptr : &tab->document;
}

void Workspace::show(const Tab* tab) {
  if (Tab* old = current(); old != nullptr && old != tab) old->document.end_gesture();
  current_ = tab == nullptr ? 0 : tab->document.id();
  editor_.frames.redraw();
}

void Workspace::show_next(int step) {
  if (tabs_.empty()) return;

  const auto count = std::ssize(tabs_);
  const auto at = std::ranges::find(tabs_, current(), &std::unique_ptr<Tab>::get) - tabs_.begin();
  show(tabs_[static_cast<std::size_t>((at + step + count) % count)].get());
}

std::function<void()> Workspace::later(const Tab& tab, const std::function<void(Tab&)>& act) {
  return [this, act, id = tab.document.id()] {
    if (Tab* still_open = find(id)) act(*still_open);
  };
}

Tab& Workspace::add(Document document, LevelOnDisk disk) {
  document.set_assets(load_assets(document.level(), document.folder()));
  tabs_.push_back(std::make_unique<Tab>(Tab{std::move(document), std::move(disk)}));
  show(tabs_.back().get());
  return *tabs_.back();
}

Result<void> Workspace::open(const std::string& path) {
  for (const auto& tab : tabs_) {
    if (!tab->document.path().empty() && same_file(tab->document.path(), path)) {
      show(tab.get());
      return {};
    }
  }

  LevelOnDisk disk;
  Result<Level> level = disk.load(path);
  if (!level) return tl::unexpected(level.error());

  Tab& tab = add(Document(std::move(*level), path), std::move(disk));
  remember(tab, true);
  editor_.messages.add(Tone::info, "Opened " + short_path(tab.document.path()));
  return {};
}

void Workspace::open_new(const std::string& path) {
  add(Document(starter_level(), path), {});
  editor_.messages.add(Tone::warning, short_path(path) + " does not exist. Saving will create it.");
}

Tab& Workspace::open_untitled(Level level, const std::string& folder) {
  Document document(std::move(level));
  if (!folder.empty()) document.set_folder(absolute_path(folder));
  return add(std::move(document), {});
}

void Workspace::write(Tab& tab, const std::string& path, const std::function<void()>& next) {
  // A designer's level must not lean on the files that came with Kasuri.
  Document& document = tab.document;
  if (same_file(document.folder(), samples_) && !same_file(folder_of(path), samples_) &&
      check_replacing(path, DocumentKind::level)) {
    document.apply("Copy the sample's files",
                   with_assets_copied(document.level(), document.folder(), folder_of(path)));
  }

  if (const Result<void> saved = tab.disk.save(tab.document, path); !saved) {
    editor_.messages.add(Tone::error, fmt::format("{} was not saved. {}: {}", tab.document.title(),
                                                  short_path(path), saved.error().message));
    return;
  }

  std::erase_if(tab.problems, [](const Problem& problem) { return problem.line != 0; });
  recovery_.forget(tab.document);
  remember(tab, true);
  editor_.messages.add(Tone::success, "Saved " + short_path(path));
  if (next) next();
}

void Workspace::save(Tab& tab, const std::function<void()>& next) {
  const std::string path = tab.document.path();
  if (path.empty()) {
    save_as(tab, next);
    return;
  }

  const auto go_on = later(tab, [this, path, next](Tab& it) { write(it, path, next); });
  const Question::Answer elsewhere{"Save as…",
                                   later(tab, [this, next](Tab& it) { save_as(it, next); })};
  const std::string title = tab.document.title();

  if (tab.disk.differs(path)) {
    editor_.dialogs.ask(
        {"The file has changed",
         title + " was changed by another program. Saving here replaces those changes.",
         {elsewhere, {"Overwrite", go_on, true}, {"Cancel"}}});
  } else if (tab.disk.has_comments()) {
    editor_.dialogs.ask(
        {"Comments will be lost",
         title + " has comments, which saving does not keep. Notes under \"meta\" are kept.",
         {{"Save without comments", go_on}, elsewhere, {"Cancel"}}});
  } else {
    go_on();
  }
}

void Workspace::save_as(Tab& tab, const std::function<void()>& next) {
  const auto chosen = [this, next, id = tab.document.id()](const std::string& path) {
    for (const auto& other : tabs_) {
      if (other->document.id() != id && same_file(other->document.path(), path)) {
        editor_.messages.add(Tone::error,
                             name_of(path) + " is open in another tab. Close it first.");
        return;
      }
    }
    if (Tab* still_open = find(id)) write(*still_open, path, next);
  };

  // A copy of a sample belongs with the designer's own files.
  const Document& document = tab.document;
  const bool is_sample = document.path().empty() && same_file(document.folder(), samples_);
  editor_.dialogs.browse({.title = "Save level as",
                          .mode = FileRequest::Mode::save,
                          .extensions = {".json"},
                          .folder = is_sample ? absolute_path(".") : document.folder(),
                          .name = proposed_name(document),
                          .chosen = chosen});
}

void Workspace::ask_to_save(Tab& tab, const std::function<void()>& next) {
  if (!tab.document.modified()) {
    next();
    return;
  }

  show(&tab);
  editor_.dialogs.ask({"Save your changes?",
                       tab.document.title() + " has changes that are not saved.",
                       {{"Save", later(tab, [this, next](Tab& it) { save(it, next); })},
                        {"Don't save", next, true},
                        {"Cancel"}}});
}

void Workspace::discard(std::uint64_t id) {
  const auto tab = std::ranges::find(tabs_, find(id), &std::unique_ptr<Tab>::get);
  if (tab == tabs_.end()) return;

  remember(**tab, false);
  recovery_.forget((*tab)->document);
  const auto after = tabs_.erase(tab);
  if (id != current_) return;

  if (after != tabs_.end()) {
    show(after->get());
  } else {
    show(tabs_.empty() ? nullptr : tabs_.back().get());
  }
}

void Workspace::close(Tab& tab) {
  ask_to_save(tab, [this, id = tab.document.id()] { discard(id); });
}

void Workspace::quit() {
  quit_but_for({});
}

void Workspace::quit_but_for(std::set<std::uint64_t> answered) {
  // Tabs can open and close while a question waits, so they are looked through afresh each time.
  for (const auto& tab : tabs_) {
    if (!tab->document.modified() || !answered.insert(tab->document.id()).second) continue;
    ask_to_save(*tab, [this, answered] { quit_but_for(answered); });
    return;
  }

  remember_session();
  for (const auto& tab : tabs_) {
    recovery_.forget(tab->document);
  }
  has_quit_ = true;
}

void Workspace::reload(Tab& tab) {
  Document& document = tab.document;
  Result<Level> level = tab.disk.load(document.path());
  if (!level) {
    editor_.messages.add(Tone::warning, "Not reloaded. " + describe(level.error()));
    document.mark_unsaved();
    return;
  }

  document.apply("Reload from disk", std::move(*level));
  document.mark_saved();
  editor_.messages.add(Tone::success, "Reloaded " + document.title());
}

void Workspace::look_at_file(Tab& tab) {
  Document& document = tab.document;
  if (document.path().empty() || document.in_gesture() || tab.asking) return;

  const LevelOnDisk::News news = tab.disk.look(document.path());
  if (news == LevelOnDisk::News::none) return;

  if (news == LevelOnDisk::News::gone) {
    document.mark_unsaved();
    editor_.messages.add(Tone::warning,
                         document.title() + " is gone from its folder. Save to keep it.");
  } else if (!document.modified()) {
    reload(tab);
  } else {
    tab.asking = true;
    editor_.dialogs.ask({"The file has changed",
                         document.title() +
                             " was changed by another program, and you have unsaved edits. "
                             "Reloading can be undone.",
                         {{"Reload", later(tab,
                                           [this](Tab& it) {
                                             it.asking = false;
                                             reload(it);
                                           })},
                          {"Keep my edits", later(tab, [](Tab& it) {
                             it.asking = false;
                             it.document.mark_unsaved();
                           })}}});
  }
}

void Workspace::update() {
  Tab* tab = current();
  if (tab == nullptr) return;
  if (!tab->check.update(tab->document, checker_, [this] { editor_.frames.redraw(); })) return;

  tab->problems = tab->disk.problems();
  const std::vector<Problem> images = editor_.pictures.image_problems(tab->document.assets());
  for (const auto* found : {&tab->check.problems(), &images}) {
    tab->problems.insert(tab->problems.end(), found->begin(), found->end());
  }
  editor_.frames.redraw();
}

void Workspace::poll(bool dragging) {
  if (has_quit_) return;

  for (const auto& tab : tabs_) {
    if (!dragging) look_at_file(*tab);
    recovery_.update(tab->document, tab->disk.contents());
  }
  if (Tab* tab = current()) tab->check.look_at_files(tab->document);
  update();
}

}  // namespace kasuri
