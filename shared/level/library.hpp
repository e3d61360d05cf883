#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/level/fields.hpp"
#include "shared/level/level.hpp"
#include "shared/level/problem.hpp"

// A level that `uses` libraries has their entries in its root, before its own, so nothing that
// reads or edits a level needs to know of them. `Level::borrowed` remembers whose each entry is.

namespace kasuri {

constexpr const char* library_extension = ".klib";

/// With those that they use in turn.
constexpr std::size_t most_libraries = 64;

/// What a library gives to a level.
constexpr std::array<std::string_view, 5> shared_keys{"categories", "types", "collisions",
                                                      "counters", "triggers"};

/// Whether the entries under a shared key go by their order, and not by names.
inline bool is_shared_list(std::string_view key) {
  return key == "collisions" || key == "triggers";
}

/// A library as its file has it.
struct Library {
  Value root;

  friend bool operator==(const Library&, const Library&) = default;
};

/// The keys of a library's file.
const Record& library_record();

/// A library as one level sees it: all paths start from that level's folder.
struct UsedLibrary {
  std::string path;
  Value root;  ///< Null if it could not be read.
};

/// A level and its libraries, each by itself.
struct SplitLevel {
  Level own;
  std::vector<UsedLibrary> libraries;  ///< Each comes after those that it uses.
  std::vector<Problem> problems;       ///< Those met in reading them.
};

/// Rows and triggers follow each other. Of entries with one name, the last is taken.
Level joined_level(const SplitLevel& split);

/// Undoes joined_level(), and gives each edit made since to the file whose entry it changed. A new
/// entry is the level's own, unless it is a row or a colour for a library's categories.
SplitLevel split_level(const Level& level);

/// What the level's file holds.
Level own_level(const Level& level);

/// A level that plays the same, and needs no library.
Level flattened(const Level& level);

// The rest go by the level as it was joined.

std::vector<UsedLibrary> libraries_of(const Level& level);
std::vector<Problem> library_problems(const Level& level);

/// Where a value of a level is written.
struct Origin {
  std::optional<std::size_t> library;  ///< Among libraries_of(). Empty: in the level's own file.
  Place place;
};

Origin origin_of(const Level& level, const Place& place);

/// The library whose entry of this name the level's own takes the place of.
std::optional<std::size_t> library_overridden(const Level& level, std::string_view key,
                                              std::string_view name);

/// The library that a new row of the collision table goes to: one that has all its categories.
std::optional<std::size_t> library_for_row(const Level& level, const Value& row);

}  // namespace kasuri
