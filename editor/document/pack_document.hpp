#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "editor/document/edited.hpp"
#include "shared/format/pack_file.hpp"

namespace kasuri {

/// What can be said of one of a pack's levels.
struct PackEntry {
  std::string path;     ///< Absolute.
  std::string name;     ///< The level's own, or else its file's.
  std::string trouble;  ///< Why it cannot be played, if it cannot.
};

extern template class Edited<Pack>;

/// A pack being edited.
class PackDocument final : public Edited<Pack> {
 public:
  const Pack& pack() const { return value(); }

  /// One of its levels, as that file was when it was first asked for or last added.
  const PackEntry& entry(std::size_t index) const;

  // Each of these is one undo step.
  void add_level(const std::string& path);
  void swap_levels(std::size_t first, std::size_t second);
  void remove_level(std::size_t index);

  /// Appends each level of a folder that the pack does not have yet, in order of name.
  void add_folder(const std::string& folder);

  std::string proposed_path() const override;
  std::string why_not_saved() const override;

 private:
  std::string untitled_name() const override { return "A new pack"; }

  mutable std::map<std::string, PackEntry> entries_;
};

/// Whether a file is one to open as a pack.
bool is_pack_file(const std::string& path);

}  // namespace kasuri
