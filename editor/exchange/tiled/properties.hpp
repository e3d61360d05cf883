#pragma once

#include <string_view>
#include <vector>

#include "editor/exchange/import/notes.hpp"
#include "shared/level/fields.hpp"

// A level's keys as Tiled's custom properties, and back. A property that has the name of a key is
// that key, as JSON text where Tiled has no type for it; any other belongs in `meta`.

namespace kasuri::tiled {

/// On an exported map, the folder that its paths start from. It also marks the exported tileset.
constexpr std::string_view own_property = "kasuri";

/// Where the export put an object or a shape, with every digit. Tiled rounds what it saves, so
/// this is how an import tells an edit from rounding.
constexpr std::string_view placed_property = "kasuri.placed";

/// Keys that are not in the table of fields.
constexpr std::string_view unknown_property = "kasuri.unknown";

/// One of Tiled's properties, with a type to suit the value, or else as JSON text.
Value make_property(std::string_view name, const Value& value);

std::vector<Value> to_properties(const Value& record, const Record& table);

/// `properties` is a record of them, as Classes reads it.
Value from_properties(const Value& properties, const Record& table);

/// The same for a map that was made in Tiled, where a property may only happen to be called like a
/// key. One that does not suit that key goes to `meta`, with a note.
Value suitable_properties(const Value& properties, const Record& table, ImportNotes& notes);

/// Whether a property has the name of an object's key that takes a word or a path.
bool is_key_for_text(std::string_view name);

/// Whether a property is one that only an export writes.
bool is_reserved(std::string_view name);

void note_misfit(std::string_view key, const std::string& why, ImportNotes& notes);

/// As it stands in the file; null when there is none.
const Value& property_named(const Value& properties, std::string_view name);

/// The same, with JSON text read.
Value json_property(const Value& properties, std::string_view name);

/// A record of these members, where a later one takes the place of an earlier.
Value record_of_latest(std::vector<Member> members);

/// As overridden(), but the members of the two `meta`s add up.
Value merged(const Value& base, const Value& more);

}  // namespace kasuri::tiled
