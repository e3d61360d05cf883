#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "shared/level/fields.hpp"
#include "shared/level/library.hpp"

// Keeping a level whole while its library changes under it, and undoing one edit of a library that
// others have edited since. A library is given by its root.

namespace kasuri {

/// Of a type, a category or a counter.
struct Renaming {
  FieldKind kind = FieldKind::type;
  std::string from;
  std::string to;
};

std::optional<Renaming> renaming_between(const Value& before, const Value& after);

/// A level's own copy follows too. Nothing changes in a level that has the new name already.
Level with_renaming(const Level& level, const Renaming& renaming);

/// `now` with the changes that lead from `from` to `to`. A value that has changed since stays.
Value with_changes_between(const Value& now, const Value& from, const Value& to);

/// An entry that a level dropped because its library came to have the same.
struct GivenEntry {
  std::string key;
  std::string name;  ///< Empty for a row or a trigger.
  Value value;
};

/// A level's own root without the entries that `shared` has alike. They are added to `given`.
Value without_entries_of(Value own, const Value& shared, std::vector<GivenEntry>* given = nullptr);

/// The level with another version of one of its libraries. It keeps its own copy of a type or a
/// counter that is gone and that it needs, and takes back what is gone of all that it has `given`.
Level with_library_changed(const Level& level, std::size_t library, const Value& root,
                           std::vector<GivenEntry>& given);

/// What a step of a level's history, from `from` to `to`, makes of the level `now`: it has the own
/// part of `to`, and the libraries of `now` with no more than that step's changes.
Level after_step(const Level& now, const Level& from, const Level& to);

}  // namespace kasuri
