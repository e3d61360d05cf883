#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "editor/document/selection.hpp"
#include "shared/level/level.hpp"

namespace kasuri {

/// One heading of the object list: a group, or the objects of a type that are in no group.
struct ObjectSection {
  std::string name;
  bool group = false;
  Selection objects;
};

/// Groups and then types, each in order of first use. Only objects are kept whose name, id, type or
/// group holds `search`, in any case.
std::vector<ObjectSection> object_sections(const Level& level, std::string_view search);

/// Whether `text` holds `part`, with A to Z in either case.
bool holds_text(std::string_view text, std::string_view part);

}  // namespace kasuri
