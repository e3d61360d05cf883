#include "editor/document/libraries/open_libraries.hpp"

#include <algorithm>
#include <utility>

#include "editor/document/libraries/rewriting.hpp"
#include "shared/format/files.hpp"

namespace kasuri {
namespace {

LibraryFile file_of_document(const LibraryDocument& library) {
  return {library.value(), {library.path()}, library.file_remarks().problems};
}

/// Panels take a problem's place to be in the level, and show no file.
Level with_problems_in_words(const Level& level) {
  SplitLevel split = split_level(level);
  for (Problem& problem : split.problems) {
    if (problem.file.empty()) continue;
    const std::string line = problem.line > 0 ? ", line " + std::to_string(problem.line) : "";
    problem.message = name_of(problem.file) + line + ": " + problem.message;
    problem.place = {};
  }
  return joined_level(split);
}

/// The one type or counter that an edit changed; or, if it changed anything else, no place.
Place only_changed_entry(const Value& before, const Value& after) {
  for (const char* key : {"types", "counters"}) {
    for (const Member& member : after[key].members()) {
      if (member.value == before[key][member.key]) continue;
      const bool alone = before.with(key, before[key].with(member.key, member.value)) == after;
      return alone ? Place() / key / member.key : Place();
    }
  }
  return {};
}

}  // namespace

LibraryDocument* OpenLibraries::find(const std::string& path) const {
  for (const auto& library : libraries_) {
    if (same_file(library->path(), path)) return library.get();
  }
  return nullptr;
}

Result<LibraryFile> OpenLibraries::open(const std::string& path) {
  if (const LibraryDocument* library = find(path)) return file_of_document(*library);

  auto library = std::make_unique<LibraryDocument>();
  const std::optional<FileStamp> stamp = stamp_of(path);
  if (const Result<void> opened = library->open(path); !opened) {
    unreadable_[path] = stamp;
    return tl::unexpected(opened.error());
  }
  library->replacements_seen = library->replacements();
  wants_to_look_ = true;
  return file_of_document(*libraries_.emplace_back(std::move(library)));
}

LibraryDocument& OpenLibraries::open_for_recovery(const std::string& path) {
  if (!open(path)) libraries_.push_back(std::make_unique<LibraryDocument>(empty_library(), path));
  return *find(path);
}

void OpenLibraries::close(const LibraryDocument& library) {
  std::erase_if(libraries_, [&](const auto& open) { return open.get() == &library; });
}

LibraryReader OpenLibraries::reader() const {
  return [this](const std::string& path) {
    const LibraryDocument* library = find(path);
    return library != nullptr ? file_of_document(*library) : load_library(path);
  };
}

Level OpenLibraries::followed(Level level, const std::string& folder,
                              const LibraryDocument& library, std::size_t first,
                              std::vector<GivenEntry>& given,
                              const std::function<void(const Renaming&)>& renamed) {
  const std::vector<UsedLibrary> used = libraries_of(level);
  const auto one = std::ranges::find_if(used, [&](const UsedLibrary& each) {
    return same_file(join_path(folder, each.path), library.path());
  });
  if (one == used.end() || first >= library.history_position()) return level;

  for (std::size_t i = first + 1; i <= library.history_position(); ++i) {
    const LibraryDocument::Step& step = library.history()[i];
    if (const auto renaming = renaming_between(step.before.root, step.value.root)) {
      level = with_renaming(level, *renaming);
      if (renamed) renamed(*renaming);
    }
  }
  return with_library_changed(level, static_cast<std::size_t>(one - used.begin()),
                              library_moved(library.value(), library.folder(), folder).root, given);
}

Level OpenLibraries::as_edited(Level level, const std::string& folder) const {
  for (const auto& library : libraries_) {
    std::vector<GivenEntry> given;
    level = followed(std::move(level), folder, *library, library->saved_step, given);
  }
  return with_libraries({level}, folder, reader()).level;
}

std::optional<OpenLibraries::SharedEdit> OpenLibraries::take_edits(const Document& document,
                                                                   User& user) {
  std::optional<SharedEdit> edit;
  for (const UsedLibrary& now : libraries_of(document.settled_level())) {
    LibraryDocument* library = find(join_path(document.folder(), now.path));
    if (library == nullptr || now.root.is_null()) continue;

    for (const UsedLibrary& then : libraries_of(user.level)) {
      if (then.root.is_null() || find(join_path(user.folder, then.path)) != library) continue;

      // Only what differs is taken, so that the file's other paths stay as they were written.
      const Value from = library_moved({then.root}, user.folder, library->folder()).root;
      const Value to = library_moved({now.root}, document.folder(), library->folder()).root;
      if (!library->apply("Edit", {with_changes_between(library->value().root, from, to)}))
        continue;

      ++generation_;
      user.steps[library->id()] = library->history_position();
      edit = {library->title(), reach(library->path(), only_changed_entry(from, to)),
              renaming_between(from, to)};
    }
  }
  return edit;
}

void OpenLibraries::bring_up_to_date(Document& document, User& user, const std::string& step) {
  Level level = document.settled_level();
  const auto rename_in_history = [&](const Renaming& renaming) {
    if (!step.empty()) return;
    document.rewrite_history([&](const Level& old) { return with_renaming(old, renaming); });
  };
  for (const auto& library : libraries_) {
    const auto known = user.steps.find(library->id());
    level = followed(std::move(level), document.folder(), *library,
                     known != user.steps.end() ? known->second : library->saved_step, user.given,
                     rename_in_history);
  }

  user.libraries.clear();
  user.steps.clear();
  level = with_libraries({level}, document.folder(), [&](const std::string& path) {
            Result<LibraryFile> file = open(path);
            user.libraries.insert(real_path(path));
            if (const LibraryDocument* library = find(path)) {
              user.steps[library->id()] = library->history_position();
            }
            return file;
          }).level;
  level = with_problems_in_words(level);
  if (step.empty()) {
    document.follow(std::move(level));
  } else {
    document.apply(step, std::move(level));
  }

  user.level = document.settled_level();
  user.folder = document.folder();
  user.generation = generation_;
}

void OpenLibraries::note_replacements(const std::vector<Document*>& documents) {
  for (const auto& library : libraries_) {
    if (std::exchange(library->replacements_seen, library->replacements()) ==
        library->replacements()) {
      continue;
    }
    ++generation_;

    // Whoever changed the file answers for its levels too, so they are not changed to follow it.
    if (!library->modified()) {
      library->saved_step = library->history_position();
      for (auto& [id, user] : users_) {
        if (user.steps.contains(library->id())) user.steps[library->id()] = library->saved_step;
      }
    }

    // A level's undo must not bring back what a file used to hold, unless edits are at stake.
    const auto first = std::ranges::find_if(
        documents, [&](const Document* document) { return is_used_by(*library, *document); });
    if ((library->was_modified || library->modified()) && first != documents.end()) {
      const char* verb = library->modified() ? "Recover " : "Reload ";
      return bring_up_to_date(**first, users_[(*first)->id()], verb + library->title());
    }
  }
}

std::optional<OpenLibraries::SharedEdit> OpenLibraries::update(
    const std::vector<Document*>& documents) {
  std::erase_if(users_, [&](const auto& user) {
    return std::ranges::count(documents, user.first, &Document::id) == 0;
  });

  std::optional<SharedEdit> edit;
  for (const Document* document : documents) {
    const auto [entry, is_new] = users_.try_emplace(document->id());
    User& user = entry->second;
    if (is_new || user.path != document->path()) {
      user.path = document->path();
      user.real_path = user.path.empty() ? "" : real_path(user.path);
      wants_to_look_ = true;
    }

    // A gesture reaches the library when it ends, and holds its level still until then.
    const Level& level = document->settled_level();
    if (level.borrowed.identity() == user.level.borrowed.identity()) continue;
    if (auto made = take_edits(*document, user)) edit = std::move(made);
    user.level = level;
    user.folder = document->folder();
    user.generation = 0;
  }

  note_replacements(documents);
  for (Document* document : documents) {
    User& user = users_[document->id()];
    if (user.generation != generation_ && !document->in_gesture())
      bring_up_to_date(*document, user);
  }

  for (const auto& library : libraries_) {
    library->was_modified = library->modified();
    if (!library->modified()) library->saved_step = library->history_position();
  }
  return edit;
}

void OpenLibraries::look_around(const std::vector<std::string>& packed) {
  wants_to_look_ = false;
  std::set<std::string> folders;
  for (const auto& library : libraries_) {
    folders.insert(library->folder());
  }
  for (const auto& [id, user] : users_) {
    if (!user.libraries.empty()) folders.insert(user.folder);
  }
  search_.look(folders, libraries_.empty() ? std::vector<std::string>() : packed);
}

void OpenLibraries::retry_unreadable() {
  const auto has_changed = [](const auto& file) { return stamp_of(file.first) != file.second; };
  if (std::erase_if(unreadable_, has_changed) > 0) ++generation_;
}

std::size_t OpenLibraries::open_users(const LibraryDocument& library) const {
  return static_cast<std::size_t>(std::ranges::count_if(
      users_, [&](const auto& user) { return user.second.steps.contains(library.id()); }));
}

bool OpenLibraries::is_used_by(const LibraryDocument& library, const Document& document) const {
  const auto user = users_.find(document.id());
  return user != users_.end() && user->second.steps.contains(library.id());
}

std::vector<std::string> OpenLibraries::reach(const std::string& library,
                                              const Place& entry) const {
  const std::string real = real_path(library);
  const bool is_named = !entry.empty() && !is_shared_list(entry.steps[0].key);

  std::vector<std::string> paths;
  std::set<std::string> open;
  for (const auto& [id, user] : users_) {
    open.insert(user.real_path);
    if (!user.libraries.contains(real)) continue;
    if (is_named && library_overridden(user.level, entry.steps[0].key, entry.steps[1].key))
      continue;
    paths.push_back(user.real_path);
  }
  for (const auto& [path, level] : search_.found()) {
    if (open.contains(path) || !level.libraries.contains(real)) continue;
    if (!is_named || find_at(level.own, entry) == nullptr) paths.push_back(path);
  }
  std::ranges::sort(paths);
  return paths;
}

std::vector<OpenLibraries::Follower> OpenLibraries::followers_of(
    const LibraryDocument& library) const {
  const std::string real = real_path(library.path());
  std::vector<Follower> followers;
  std::set<std::string> libraries{real};
  for (const auto& [path, found] : search_.found()) {
    if (!found.libraries.contains(real)) continue;

    // Writing a level that has a key twice would lose one of the two.
    const Result<LevelFile> file = load_level(path);
    if (!file || std::ranges::count(file->problems, "duplicate-key", &Problem::code) > 0) continue;

    std::vector<GivenEntry> given;
    Level level = followed(file->level, folder_of(path), library, library.saved_step, given);
    const std::vector<UsedLibrary> before = libraries_of(file->level);
    const std::vector<UsedLibrary> after = libraries_of(level);
    for (std::size_t i = 0; i < before.size(); ++i) {
      // Another library may name it too. One that has unsaved edits is saved by itself.
      const std::string other = real_path(join_path(folder_of(path), before[i].path));
      const LibraryDocument* open = find(other);
      if (before[i].root == after[i].root || (open != nullptr && open->modified()) ||
          !libraries.insert(other).second) {
        continue;
      }
      const Library moved = library_moved({after[i].root}, folder_of(path), folder_of(other));
      followers.push_back({rewritten_file(other, write_library(moved))});
    }
    if (own_level(level) != own_level(file->level)) {
      followers.push_back({rewritten_file(path, write_level(level)), level});
    }
  }
  return followers;
}

}  // namespace kasuri
