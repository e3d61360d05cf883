#pragma once

#include <string>

#include "editor/exchange/import/notes.hpp"
#include "shared/level/value.hpp"

namespace kasuri::tiled {

/// Notes what a map, a tileset or a template has that no part of the import reads: names that look
/// mistyped, elements that Tiled does not have, and the classes of all but tiles and objects.
void note_strays(const Value& file, const std::string& name, ImportNotes& notes);

}  // namespace kasuri::tiled
