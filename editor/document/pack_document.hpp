#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/document/edited.hpp"
#include "shared/format/pack_file.hpp"

namespace kasuri {

/// Files, as they were when they were read.
using FileStamps = std::map<std::string, std::optional<FileStamp>>;

/// One of a pack's levels, as its file has it.
struct PackEntry {
  std::string path;     ///< Absolute.
  std::string trouble;  ///< Why it cannot be played, if it cannot.
  Level level;          ///< Empty if the file cannot be read.
  Assets files;         ///< Listed, and not read.
  FileStamps stamps;
  std::uint64_t edition = 0;  ///< Differs each time that a level is read.
};

extern template class Edited<Pack>;

/// A pack being edited.
class PackDocument final : public Edited<Pack> {
 public:
  const Pack& pack() const { return value(); }

  /// Absolute.
  std::string level_path(std::size_t index) const;
  std::vector<std::string> level_paths() const;

  /// The first place of a level's file in the pack.
  std::optional<std::size_t> place_of(const std::string& path) const;

  /// A level is read when it is first asked for.
  const PackEntry& entry(std::size_t index) const;
  bool has_read(std::size_t index) const { return entries_.contains(level_path(index)); }

  /// With its files read.
  const std::shared_ptr<const Face>& face() const;

  /// Forgets what was read from files that have changed, and returns whether any has.
  bool look_at_files();

  /// Goes up whenever a file is read or forgotten.
  std::uint64_t files_revision() const { return files_revision_; }

  // Each of these is one undo step.
  void add_level(const std::string& path);
  void move_level(std::size_t from, std::size_t to);

  /// With the cards that come before it.
  void remove_level(std::size_t index);

  /// Appends each level of a folder that the pack does not have yet, in order of name. Gives how
  /// many there were.
  std::size_t add_folder(const std::string& folder);

  std::string proposed_path() const override;
  std::string why_not_saved() const override;

 private:
  std::string untitled_name() const override { return "A new game"; }

  mutable std::map<std::string, PackEntry> entries_;
  mutable std::shared_ptr<const Face> face_;
  mutable std::uint64_t face_revision_ = 0;
  mutable FileStamps face_stamps_;
  mutable std::uint64_t files_revision_ = 0;
};

/// Whether a file is one to open as a pack.
bool is_pack_file(const std::string& path);

}  // namespace kasuri
