#pragma once

#include <string>

#include "editor/exchange/art/art_type.hpp"

namespace kasuri::sprites {

struct ArtImport {
  Import import;
  ArtType art;
};

/// A level for `folder` with one type made from the art, and one object of it. If the folder has
/// the level of an earlier import of it, that level is updated instead.
Result<ArtImport> import_art(const ArtSource& source, const std::string& folder);

}  // namespace kasuri::sprites
