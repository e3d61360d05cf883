#include "editor/ui/shell/workspace.hpp"

#include <algorithm>
#include <utility>

#include "editor/document/libraries/open_libraries.hpp"
#include "editor/ui/editor.hpp"
#include "shared/format/files.hpp"
#include "shared/level/starter.hpp"

namespace kasuri {

Workspace::Workspace(Editor& editor, const EditorFolders& folders)
    : editor_(editor),
      samples_(folders.samples),
      libraries_(std::make_unique<OpenLibraries>()),
      recovery_(join_path(folders.state, "recovery"), [&editor](const Problem& problem) {
        editor.messages.add_lasting(Tone::warning,
                                    "Unsaved work cannot be backed up: " + describe(problem));
      }) {}

Workspace::~Workspace() = default;

Tab* Workspace::find(std::uint64_t id) const {
  for (const auto& tab : tabs_) {
    if (tab->document.id() == id) return tab.get();
  }
  return nullptr;
}

Tab* Workspace::find_tab(const std::string& path) const {
  for (const auto& tab : tabs_) {
    if (same_file(tab->document.path(), path)) return tab.get();
  }
  return nullptr;
}

Document* Workspace::find_document(std::uint64_t id) const {
  Tab* tab = find(id);
  return tab == nullptr ? nullptr : &tab->document;
}

Tie Workspace::tie_to_level() const {
  const auto state = [this] {
    const Tab* tab = current();
    return std::pair(tab_changes_, tab == nullptr ? 0 : tab->document.replacements());
  };
  return Tie([state, then = state()] { return state() == then; });
}

void Workspace::show(const Tab* tab) {
  if (Tab* old = current(); old != nullptr && old != tab) old->document.end_gesture();
  const std::uint64_t id = tab == nullptr ? 0 : tab->document.id();
  if (shows_pack_ && pack_) pack_->end_gesture();
  if (current_ != id || shows_pack_) ++tab_changes_;
  current_ = id;
  shows_pack_ = false;
  editor_.frames.redraw();
}

void Workspace::show_pack() {
  if (shows_pack_) return;

  show(nullptr);
  shows_pack_ = true;
  ++tab_changes_;
}

EditedFile* Workspace::front() const {
  if (shows_pack_) return pack_.get();
  return find_document(current_);
}

std::vector<EditedFile*> Workspace::unsaved_of_pack() const {
  std::vector<EditedFile*> unsaved = files();
  std::erase_if(unsaved, [this](const EditedFile* file) {
    const bool is_other_level =
        file->kind() == DocumentKind::level && !pack_->place_of(file->path());
    return !file->modified() || is_other_level;
  });
  return unsaved;
}

void Workspace::show_next(int step) {
  if (tabs_.empty()) return;

  const auto count = std::ssize(tabs_);
  const auto at = std::ranges::find(tabs_, current(), &std::unique_ptr<Tab>::get) - tabs_.begin();
  show(tabs_[static_cast<std::size_t>((at + step + count) % count)].get());
}

std::vector<EditedFile*> Workspace::files() const {
  std::vector<EditedFile*> all;
  if (pack_) all.push_back(pack_.get());
  for (const auto& tab : tabs_) {
    all.push_back(&tab->document);
  }
  for (const auto& library : libraries_->all()) {
    all.push_back(library.get());
  }
  return all;
}

EditedFile* Workspace::find_file(std::uint64_t id) const {
  const std::vector<EditedFile*> all = files();
  const auto file = std::ranges::find(all, id, &EditedFile::id);
  return file != all.end() ? *file : nullptr;
}

Tab& Workspace::add(Document document) {
  Tab& tab = *tabs_.emplace_back(std::make_unique<Tab>(Tab{std::move(document)}));
  show(&tab);
  update_libraries();
  tab.document.set_assets(load_assets(tab.document.level(), tab.document.folder()));
  return tab;
}

Result<void> Workspace::open(const std::string& path) {
  if (const Tab* tab = find_tab(path)) {
    show(tab);
    return {};
  }

  Document document;
  if (Result<void> opened = document.open(path); !opened) return opened;

  Tab& tab = add(std::move(document));
  remember(tab, true);
  editor_.messages.add(Tone::info, "Opened " + short_path(tab.document.path()));
  return {};
}

void Workspace::open_new(const std::string& path) {
  add(Document(starter_level(), path));
  editor_.messages.add(Tone::warning, short_path(path) + " does not exist. Saving will create it.");
}

Tab& Workspace::open_untitled(Level level, const std::string& folder) {
  Document document(std::move(level));
  if (!folder.empty()) document.set_folder(absolute_path(folder));
  return add(std::move(document));
}

bool Workspace::pack_gives_way_to(const std::string& name) {
  if (!pack_ || !pack_->modified()) return true;

  show_pack();
  editor_.messages.add(Tone::error, "Save or close this game before you open " + name);
  return false;
}

void Workspace::set_pack(std::unique_ptr<PackDocument> pack) {
  if (pack_) recovery_.forget(*pack_);
  if (shows_pack_) show(tabs_.empty() ? nullptr : tabs_.back().get());
  pack_ = std::move(pack);
  if (pack_) show_pack();
  editor_.frames.redraw();
}

bool Workspace::new_pack() {
  if (!pack_gives_way_to("another")) return false;

  set_pack(std::make_unique<PackDocument>());
  return true;
}

bool Workspace::open_pack(const std::string& path) {
  if (pack_ && same_file(pack_->path(), path)) {
    show_pack();
    return true;
  }
  if (!pack_gives_way_to(name_of(path))) return false;

  auto pack = std::make_unique<PackDocument>();
  if (const Result<void> opened = pack->open(path); !opened) {
    editor_.messages.add(opened.error());
    return false;
  }

  for (const Problem& problem : pack->file_remarks().problems) {
    editor_.messages.add(problem);
  }
  set_pack(std::move(pack));
  remember_pack();
  return true;
}

void Workspace::discard(std::uint64_t id) {
  if (pack_ && pack_->id() == id) return set_pack(nullptr);

  const auto tab = std::ranges::find(tabs_, find(id), &std::unique_ptr<Tab>::get);
  if (tab == tabs_.end()) return;

  remember(**tab, false);
  recovery_.forget((*tab)->document);
  close_libraries([&](const LibraryDocument& library) {
    const bool is_its_own = libraries_->is_used_by(library, (*tab)->document);
    return libraries_->open_users(library) == (is_its_own ? 1U : 0U);
  });
  const auto after = tabs_.erase(tab);
  if (id != current_) return;

  if (after != tabs_.end()) {
    show(after->get());
  } else if (tabs_.empty() && pack_) {
    show_pack();
  } else {
    show(tabs_.empty() ? nullptr : tabs_.back().get());
  }
}

bool Workspace::update() {
  update_libraries();
  const bool autosaving = recovery_.work();
  Tab* tab = current();
  if (tab == nullptr) return autosaving;

  if (tab->check.update(tab->document)) {
    tab->problems = tab->document.file_remarks().problems;
    const std::vector<Problem>& found = tab->check.problems();
    tab->problems.insert(tab->problems.end(), found.begin(), found.end());
    editor_.frames.redraw();
  }
  return autosaving || tab->check.busy();
}

void Workspace::poll(bool mid_edit) {
  if (has_quit_) return;

  for (EditedFile* file : files()) {
    if (!mid_edit) look_at_file(*file);
    recovery_.update(*file);
  }

  constexpr unsigned polls_between_searches = 10;
  libraries_->retry_unreadable();
  if (++polls_ % polls_between_searches == 0 && !mid_edit) look_for_library_users();
  if (Tab* tab = current()) tab->check.look_at_files(tab->document);
}

}  // namespace kasuri
