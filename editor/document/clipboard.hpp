#pragma once

#include <optional>
#include <string>

#include "editor/document/document.hpp"
#include "editor/document/object_edits.hpp"

namespace kasuri {

/// The selection as text for the system's clipboard: a small level with the types and
/// counters that it needs.
std::string clipboard_text(const Document& document);

struct Paste {
  Edit edit;
  std::vector<std::string> new_types;

  /// Types that the level already had in another form. The level's own are used.
  std::vector<std::string> differing_types;
};

/// The level with the objects of a clipboard text, or of any level's text, under fresh ids. They
/// are centred on `around`, or else stay where they were.
Result<Paste> pasted(const Document& document, std::string text, std::optional<Vec2> around);

}  // namespace kasuri
