#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "editor/exchange/art/source.hpp"

// The PNG that an import writes. It carries a record of that import, so that an update can tell
// what the designer has changed from what the artist has, and the level needs to hold none of it.

namespace kasuri::sprites {

struct SheetRecord {
  Value art;  ///< From describe_art().
  ArtOptions options;
  std::string digest;
};

/// Eight hexadecimal digits that differ if the pixels or the rest of the record do.
std::string digest_of(const Image& sheet, const SheetRecord& record);

/// Such as "knight-3fa2c1d0.png". New art never takes the name of older art, which undo, the saved
/// level and other levels may all still need.
std::string sheet_file_name(const std::string& name, const std::string& digest);
bool is_sheet_file_name(const std::string& path);

std::string encode_sheet(const Image& sheet, const SheetRecord& record);

/// Nothing for any other PNG.
std::optional<SheetRecord> record_in_sheet(std::string_view png);

}  // namespace kasuri::sprites
