#pragma once

#include <string>
#include <vector>

#include "editor/exchange/tiled/file.hpp"

namespace kasuri::tiled {

/// The classes and enums that apply to a map. Of two with one name, the first counts.
///
/// A map does not name its project, so that is looked for in the map's folder and in those above
/// it, as are files of exported types. One that cannot be read is noted, and passed over.
std::vector<Element> custom_types_for(const std::string& map_path, MapFiles& files,
                                      ImportNotes& notes);

}  // namespace kasuri::tiled
