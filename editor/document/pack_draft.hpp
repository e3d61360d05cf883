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
};

PackEntry pack_entry(const std::string& path);

/// A pack being edited. Its levels are held by their full paths until it is saved somewhere.
struct PackDraft {
  Pack pack;  ///< But for its levels.
  std::vector<PackEntry> entries;
  std::string path;         ///< Empty until it is saved.
  std::string saved_bytes;  ///< What the file held when it was last read or written.
  std::string saved_text;   ///< The pack at that time, as it would be written.

  /// As a file at `file` would have it.
  std::string text_for(const std::string& file) const;

  bool modified() const;
  bool changed_on_disk() const;
};

Result<PackDraft> open_pack_draft(const std::string& path);

/// Appends each level of a folder that the pack does not have yet, in order of name.
void add_folder(PackDraft& draft, const std::string& folder);

/// After a failure the draft is as it was.
Result<void> save_pack_draft(PackDraft& draft, const std::string& path);

}  // namespace kasuri
