#pragma once

#include <string>
#include <vector>

#include "shared/format/pack_file.hpp"

namespace kasuri {

/// What can be said of one of a pack's levels.
struct PackEntry {
  std::string path;     ///< Absolute.
  std::string name;     ///< The level's own, or else its file's.
  std::string trouble;  ///< Why it cannot be played, if it cannot.

  friend bool operator==(const PackEntry&, const PackEntry&) = default;
};

PackEntry pack_entry(const std::string& path);

/// A pack being edited. Its levels are held by their full paths until it is saved somewhere.
struct PackDraft {
  Pack pack;  ///< But for its levels.
  std::vector<PackEntry> entries;
  std::string path;            ///< Empty until it is saved.
  std::uint64_t contents = 0;  ///< A hash of what the file held when it was last read or written.
  std::string saved_text;      ///< The pack at that time, as it would be written.
  bool had_comments = false;

  /// As a file at `file` would have it.
  std::string text_for(const std::string& file) const;

  bool modified() const;
  bool changed_on_disk() const;
};

/// The states that a draft has been in, for undo and redo.
class PackHistory {
 public:
  /// Makes a step of whatever has changed.
  void note(const PackDraft& draft);

  bool can_undo() const { return at_ > 0; }
  bool can_redo() const { return at_ + 1 < states_.size(); }
  void undo(PackDraft& draft);
  void redo(PackDraft& draft);

 private:
  std::vector<std::pair<Pack, std::vector<PackEntry>>> states_;
  std::size_t at_ = 0;
};

/// `problems` gets those of a pack that opens all the same.
Result<PackDraft> open_pack_draft(const std::string& path,
                                  std::vector<Problem>* problems = nullptr);

/// The pack in a recovery copy, as unsaved changes to the file at `path`, if that opens.
Result<PackDraft> recovered_pack_draft(const std::string& copy, const std::string& path,
                                       std::uint64_t base);

/// Appends each level of a folder that the pack does not have yet, in order of name.
void add_folder(PackDraft& draft, const std::string& folder);

/// After a failure the draft is as it was.
Result<void> save_pack_draft(PackDraft& draft, const std::string& path);

}  // namespace kasuri
