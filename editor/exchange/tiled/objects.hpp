#pragma once

#include <vector>

#include "editor/exchange/tiled/types.hpp"
#include "editor/system/task.hpp"

namespace kasuri::tiled {

/// The cells, objects and images of every layer, in the order of drawing. It stops early once
/// the map is past a limit. What it is given by reference must outlast it.
Task<std::vector<Object>> place_objects(const Map& map, MapTypes& types, ImportNotes& notes);

/// The flags of a gid that show a flip.
std::uint32_t flags_of(Flip flip);

}  // namespace kasuri::tiled
