#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/level/object_list.hpp"
#include "shared/level/place.hpp"
#include "shared/level/value.hpp"

namespace kasuri {

/// The newest syntax that this build reads, and the newest behaviour that it plays. New levels have
/// both, and others keep their own until they are upgraded.
constexpr int level_format = 2;
constexpr int level_rules = 2;

/// A level as its file has it. Copies are cheap, and share what did not change. For typed views of
/// it, see parts_of() and settings_of().
struct Level {
  Value root;  ///< A record of every key but `objects`.
  ObjectList objects;
  Value borrowed;  ///< What it has from its libraries. See library.hpp.

  friend bool operator==(const Level&, const Level&) = default;
};

/// The level's `format`; the newest if it names none that exists.
int format_of(const Level& level);

struct Versions {
  int format = level_format;
  int rules = level_rules;
};

Versions versions_of(const Level& level);

/// One value set, or removed when `value` is empty.
struct Change {
  Place place;
  std::optional<Value> value;
};

/// What the file has at a place, such as /objects/3/at/0. Defaults are not filled in.
std::optional<Value> value_at(const Level& level, const Place& place);

Level with_value(const Level& level, const Place& place, Value value);
Level without_value(const Level& level, const Place& place);
Level with_changes(Level level, const std::vector<Change>& changes);

/// What is in effect at a place: the file's value, else the one that an object takes from its
/// type, else the default.
std::optional<Value> effective_value(const Level& level, const Place& place);

/// As with_value(), but what was in effect around the place stays so. Setting an object's
/// hitboxes[0].radius first copies its type's hitboxes, or the default ones, into the object.
Level with_effective_value(const Level& level, const Place& place, Value value);

/// An object as its file has it, and back.
Value to_value(const Object& object);
Object to_object(const Value& record);

/// In file order.
std::vector<std::string> type_names(const Level& level);

/// Every category that the level declares or that a type, an object or a hitbox has, in order of
/// first use.
std::vector<std::string> category_names(const Level& level);

/// A short id made from random bits, such as "k3f9x2". The caller sees to it that it is unused.
std::string id_from(std::uint64_t random_bits);

}  // namespace kasuri
