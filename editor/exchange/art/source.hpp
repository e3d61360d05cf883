#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "editor/exchange/art/animation.hpp"
#include "editor/exchange/import/import.hpp"
#include "editor/exchange/plain_sheet/grid.hpp"

// Which reader an artist's file needs.

namespace kasuri::sprites {

/// What a picture cannot say for itself. With none of it, a picture is one of a run of frames if
/// there are others beside it, and else a sheet.
struct ArtOptions {
  /// It is a sheet. Cells of no size are worked out from `cells`, or else proposed.
  std::optional<SheetGrid> grid;
  std::optional<std::array<int, 2>> cells;  ///< Columns and rows.
  bool tag_rows = false;

  /// It is one of a run: of `files`, by their paths from its folder, or else of all that there are.
  bool numbered = false;
  std::vector<std::string> files;

  std::optional<double> milliseconds;  ///< For every frame of any format.

  friend bool operator==(const ArtOptions&, const ArtOptions&) = default;
};

struct ArtSource {
  std::string path;  ///< Of a file or a folder.
  ArtOptions options;
};

/// The source of an animation that has these pictures as its frames, in the order of their numbers.
ArtSource source_of_frames(std::vector<std::string> paths);

/// By the contents. It is `plain_sheet` for any still picture, and `numbered_frames` for a folder.
std::optional<ImportFormat> art_format_of(const std::string& path);

struct ReadArt {
  ImportFormat format = ImportFormat::aseprite;
  std::string name;    ///< A plain name for what is made of it.
  ArtOptions options;  ///< With what was guessed filled in, so that it is read the same way again.
  Animation animation;
};

Result<ReadArt> read_art(const ArtSource& source);

}  // namespace kasuri::sprites
