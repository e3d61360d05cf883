#pragma once

#include <string>
#include "editor/document/document.hpp"
#include "shared/level/fields.hpp"

namespace kasuri {

/// Making, copying, renaming or deleting a type, a category or a counter, as was asked.
struct Naming {
  /// `from_object` makes a type of the first selected object.
  enum class Task { make, copy, rename, remove, from_object };

  Task task = Task::make;
  FieldKind kind = FieldKind::type;
  std::string name;      ///< Of the one that exists.
  std::string answer;    ///< The new name, or the replacement.
  std::string category;  ///< For a new type.

  /// "type", "category" or "counter".
  std::string noun() const;

  /// Such as "Rename type".
  std::string title() const;
};

/// One undo step. A new type is picked in the palette, and the pick follows a type that goes.
void carry_out(Document& document, const Naming& naming);

/// Whether it renames or deletes a level's own copy of what a library has, which then shows again.
bool is_of_local_copy(const Level& level, const Naming& naming);

}  // namespace kasuri
