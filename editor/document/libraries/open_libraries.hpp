#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "editor/document/document.hpp"
#include "editor/document/libraries/following.hpp"
#include "editor/document/libraries/level_search.hpp"
#include "shared/format/library_file.hpp"

namespace kasuri {

extern template class Edited<Library>;

/// A library being edited. Its history only grows: undoing an edit in a level's tab is one more
/// step here.
class LibraryDocument final : public Edited<Library> {
 public:
  using Edited::Edited;

  std::string proposed_path() const override { return path(); }

  std::size_t saved_step = 0;  ///< The step of its history that its file holds.
  std::uint64_t replacements_seen = 0;
  bool was_modified = false;

 private:
  std::string untitled_name() const override { return "A new library"; }
};

/// The libraries of the open levels, each open once. A level is edited with its libraries' entries
/// in it; update() hands such an edit to the library, and from there to the other levels.
class OpenLibraries {
 public:
  /// A change that a level has just made to something shared.
  struct SharedEdit {
    std::string library;              ///< Its title.
    std::vector<std::string> levels;  ///< As reach() gives them.
    std::optional<Renaming> renaming;
  };

  /// `documents` are all the open levels, with the one in front first.
  std::optional<SharedEdit> update(const std::vector<Document*>& documents);

  /// Has the next update() read again each library that could not be read, if its file has changed.
  void retry_unreadable();

  /// Looks for the levels that use the open libraries. `packed` are those of the open pack.
  void look_around(const std::vector<std::string>& packed);

  /// Whether a level or a library has been opened or closed since the last look_around().
  bool wants_to_look() const { return wants_to_look_; }

  const std::vector<std::unique_ptr<LibraryDocument>>& all() const { return libraries_; }
  LibraryDocument* find(const std::string& path) const;

  /// One whose file cannot be read is opened empty, to be recovered into.
  LibraryDocument& open_for_recovery(const std::string& path);
  void close(const LibraryDocument& library);

  /// How many open levels use it.
  std::size_t open_users(const LibraryDocument& library) const;
  bool is_used_by(const LibraryDocument& library, const Document& document) const;

  /// The real paths of the levels, open or not, that have a library's entry and no copy of their
  /// own; with no entry, of all that use it. An untitled level has an empty one.
  std::vector<std::string> reach(const std::string& library, const Place& entry = {}) const;

  /// Gives the open libraries as they are edited, and any other from the disk.
  LibraryReader reader() const;

  /// A level that was just read from `folder`, with the unsaved edits of its libraries.
  Level as_edited(Level level, const std::string& folder) const;

  /// A file that must change along with a library's, to stay whole.
  struct Follower {
    OutputFile file;
    Level level;  ///< What it will hold, unless it is another library.
  };

  std::vector<Follower> followers_of(const LibraryDocument& library) const;

  /// After a library has been saved, perhaps under another name.
  void note_saved() { ++generation_; }

 private:
  /// An open level, as update() last left it.
  struct User {
    Level level;
    std::string folder;
    std::string path;
    std::string real_path;
    std::uint64_t generation = 0;
    std::set<std::string> libraries;             ///< Their real paths.
    std::map<std::uint64_t, std::size_t> steps;  ///< Of each library that it has followed, by id.
    std::vector<GivenEntry> given;
  };

  Result<LibraryFile> open(const std::string& path);
  std::optional<SharedEdit> take_edits(const Document& document, User& user);
  void note_replacements(const std::vector<Document*>& documents);
  void bring_up_to_date(Document& document, User& user, const std::string& step = {});

  /// The level after a library's history from `first` on. `renamed` is told of each renaming.
  static Level followed(Level level, const std::string& folder, const LibraryDocument& library,
                        std::size_t first, std::vector<GivenEntry>& given,
                        const std::function<void(const Renaming&)>& renamed = {});

  std::vector<std::unique_ptr<LibraryDocument>> libraries_;
  std::map<std::string, std::optional<FileStamp>> unreadable_;
  std::map<std::uint64_t, User> users_;  ///< By document.
  std::uint64_t generation_ = 1;         ///< Goes up whenever any library changes.
  LevelSearch search_;
  bool wants_to_look_ = false;
};

}  // namespace kasuri
