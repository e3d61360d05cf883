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

  /// Types that the level already had in another form.
  std::vector<std::string> differing_types;
};

/// What becomes of a pasted type that the level has in another form.
enum class DifferingType {
  dropped,  ///< The pasted objects take the level's.
  copied,   ///< It comes in under another name, as the level's own.
  taken     ///< It takes the place of the level's, even if that is shared.
};

/// The level with the objects of a clipboard text, or of any level's text, under fresh ids. They
/// are centred on `around`, or else stay where they were.
Result<Paste> pasted(const Document& document, std::string text, std::optional<Vec2> around,
                     DifferingType differing = DifferingType::dropped);

}  // namespace kasuri
