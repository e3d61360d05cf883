#pragma once

#include <string>
#include <vector>

#include "editor/document/document.hpp"

namespace kasuri {

bool can_upgrade(const Level& level);

/// The keys that the document's last edit added, and that its format or its rules are too old for.
std::vector<Place> keys_needing_upgrade(const Document& document);

/// A sentence for each thing that an upgrade changes. Keys that are `meant` are not moved.
std::vector<std::string> upgrade_notes(const Document& document, const std::vector<Place>& meant);

}  // namespace kasuri
