#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/exchange/art/source.hpp"

// Making a type from an artist's file, and keeping it up with that file. Only write_sheet() writes.

namespace kasuri::sprites {

struct ArtType {
  ImportFormat format = ImportFormat::aseprite;
  std::string name;  ///< A plain name, from the file's.
  Value type;
  std::size_t frames = 0;  ///< In the file.
  ArtOptions options;      ///< As it was read.

  /// The PNG that the type's sprite names; null if the type already has it.
  std::shared_ptr<const std::string> sheet;

  std::vector<std::string> files;  ///< All the files and folders that it was read from.
  std::vector<Problem> notes;      ///< What could not be carried over, as warnings.

  /// The clips that an update has renamed. One that is gone has an empty name.
  std::map<std::string, std::string> renames;

  const std::string& sheet_path() const { return type["sprite"]["image"].text(); }
};

struct ArtFolders {
  std::string level;
  std::string sheets;  ///< Where a new sheet is to go, from the level's.
};

Result<ArtType> make_art_type(const ArtSource& source, const ArtFolders& folders);

/// Whether a type shows art that was imported from its sprite's `source`, as far as names tell.
bool follows_source(const Value& type);

/// Whether that source is this one, or another file of the same run of frames.
bool is_made_from(const Value& type, const std::string& level_folder, const ArtSource& source);

/// The type with its art as the source has it; the same type if that has not changed. Options that
/// `source` leaves out are as they were last time.
Result<ArtType> update_art_type(const Value& type, ArtSource source, const ArtFolders& folders);

/// With an updated type in place of the one of this name. Its phases and objects follow `renames`.
Level with_updated_art(Level level, const std::string& name, const ArtType& art);

/// Writes the sheet unless its file is there. Returns whether it did.
Result<bool> write_sheet(const ArtType& art, const std::string& level_folder);

/// Such as "8 frames in 2 clips".
std::string summary_of(const ArtType& art);

}  // namespace kasuri::sprites
