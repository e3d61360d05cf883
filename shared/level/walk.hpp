#pragma once

#include <functional>
#include <string>

#include "shared/level/fields.hpp"
#include "shared/level/level.hpp"

namespace kasuri {

/// One mention of a type, a category or a file.
struct Reference {
  const Field& field;
  const std::string& name;
  const Place& place;
};

/// Visits every mention of one kind (type, category, counter, file or source), or the text of every
/// formula, in file order. The keys of `types`, `categories` and `counters` are not mentions.
void for_each_reference(const Level& level, FieldKind kind,
                        const std::function<void(const Reference&)>& visit);

/// The same for any value that a record describes.
void for_each_reference(const Value& value, const Record& record, FieldKind kind,
                        const std::function<void(const Reference&)>& visit);

/// Visits each key that the level's format does not know, in file order.
void for_each_unknown_key(const Level& level, const std::function<void(const Place&)>& visit);

/// The level with every mention of one kind passed through `rename`.
Level with_references(const Level& level, FieldKind kind,
                      const std::function<std::string(const std::string&)>& rename);

}  // namespace kasuri
