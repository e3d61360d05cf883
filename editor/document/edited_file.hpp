#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "editor/system/disk.hpp"
#include "editor/system/task.hpp"
#include "shared/format/output.hpp"

namespace kasuri {

/// Anything that is open for editing, as far as opening, saving and recovery need to know it. It
/// remembers its file as last seen, so that no change by another program is overwritten unnoticed.
class EditedFile {
 public:
  virtual ~EditedFile() = default;

  /// Random: it tells documents apart, even after one is closed.
  std::uint64_t id() const { return id_; }

  /// Goes up whenever what is edited changes: a key for caches.
  std::uint64_t revision() const { return revision_; }

  /// Absolute, or empty while untitled.
  const std::string& path() const { return path_; }

  /// What the paths within it start from. An untitled one has a folder too.
  const std::string& folder() const { return folder_; }

  /// Takes another folder without touching the paths within it: for what was made there.
  void set_folder(std::string folder) { folder_ = std::move(folder); }

  /// The file's name, or else what to call it meanwhile.
  std::string title() const;

  virtual DocumentKind kind() const = 0;
  virtual const char* extension() const = 0;

  /// Where to propose saving it.
  virtual std::string proposed_path() const = 0;

  /// Why it cannot be saved as it is; empty if it can.
  virtual std::string why_not_saved() const { return {}; }

  virtual bool in_gesture() const = 0;
  virtual bool end_gesture() = 0;
  virtual bool modified() const = 0;
  virtual void mark_saved() = 0;

  /// For what no file holds, such as an imported or recovered level.
  virtual void mark_unsaved() = 0;

  /// Gives the text of a file in `folder` that holds it as it is now. A job may step this later.
  virtual Task<std::string> writer(const std::string& folder) const = 0;

  /// Takes a file for its own, and begins its history there. A failure changes nothing.
  Result<void> open(const std::string& path);

  /// Takes its file as it is now, as an edit that can be undone. A failure changes nothing.
  Result<void> reload();

  /// Takes a recovery copy, whose paths start from `folder`. Undo goes back to the file, if there
  /// is one.
  Result<void> recover(const std::string& copy, const std::string& folder);

  /// Writes it to `path`, which becomes its file, with any `others` that it needs. A failure
  /// changes nothing. It never replaces a file that it names, or one of a newer format or of
  /// another kind.
  Result<void> save(const std::string& path, Replacing replacing = Replacing::safely,
                    std::vector<OutputFile> others = {});

  enum class News { none, changed, gone };

  /// What has happened to the file since the last call.
  News look_at_file();

  /// Whether the file holds something other than what was last loaded or saved.
  bool changed_on_disk() const;

  /// A hash of what was last loaded or saved. Setting an earlier one makes the file count as
  /// changed.
  std::uint64_t file_hash() const { return file_hash_; }
  void set_file_hash(std::uint64_t hash) { file_hash_ = hash; }

  /// What only the text of a file shows.
  struct Remarks {
    bool has_comments = false;  ///< Saving would drop them.
    std::vector<Problem> problems;
  };

  const Remarks& file_remarks() const { return remarks_; }

 protected:
  explicit EditedFile(const std::string& path);
  EditedFile(EditedFile&&) = default;
  EditedFile& operator=(EditedFile&&) = default;

  void note_change() { ++revision_; }

 private:
  virtual std::string untitled_name() const = 0;

  /// Makes an undo step of a file's text, whose paths start from `folder`. With no name for the
  /// step, the history begins afresh.
  virtual Result<Remarks> take_text(const std::string& step, std::string text,
                                    const std::string& file, const std::string& folder) = 0;

  virtual FilesRead named_files() const = 0;

  /// Rewrites the paths in the whole history, which start from folder(), to suit another.
  virtual void move_paths(const std::string& to) = 0;

  Result<void> load(const std::string& step, const std::string& path);

  std::uint64_t id_;
  std::uint64_t revision_ = 1;
  std::string path_;
  std::string folder_;
  std::optional<FileStamp> seen_;
  std::uint64_t file_hash_ = 0;
  Remarks remarks_;
};

}  // namespace kasuri
