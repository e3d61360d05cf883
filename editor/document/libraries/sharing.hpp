#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "shared/format/library_file.hpp"

// Moving entries between a level and its libraries. An entry is a place of two steps, such as
// /types/ship or /triggers/2, and a library is a number among libraries_of().

namespace kasuri {

/// Those types and counters of the root `among` that `user` names.
std::vector<Place> entries_named_by(const Level& user, const Value& among);

/// Whether two entries under a key would be written alike.
bool is_written_alike(std::string_view key, const Value& a, const Value& b);

/// An edit of `before`, a level in `folder`, with each change given to the file that it belongs to.
/// What a library has come to name, and only the level had, goes into that library.
Level with_edit_shared(const Level& before, Level after, const std::string& folder);

/// The level's own entry goes into a library, with the types and counters that it needs.
Level with_entry_shared(const Level& level, const Place& entry, std::size_t library);

/// All of the level's own types, categories, rows and counters do.
Level with_all_shared(const Level& level, std::size_t library);

/// The level gets its own copy of a shared type or counter. A row or a trigger leaves its library.
Level with_entry_local(const Level& level, const Place& entry);

/// A root without one of its entries. A key that is emptied goes too.
Value without_entry(const Value& root, const Place& entry);

/// The level's own copy goes, and its library's shows again.
Level without_local_copy(const Level& level, const Place& entry);

/// The level takes up the library at `path`, and drops the entries that it then has twice.
Level with_library_used(const Level& level, const std::string& folder, const std::string& path,
                        const LibraryReader& read);

/// The level drops one of its `uses`, and keeps a copy of all that it had from there.
Level without_library(const Level& level, const std::string& folder, std::size_t use,
                      const LibraryReader& read);

}  // namespace kasuri
