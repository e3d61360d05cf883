#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "editor/document/selection.hpp"
#include "shared/level/level.hpp"

// Adding, removing and labelling objects.

namespace kasuri {

/// A changed level, and what to select in it.
struct Edit {
  Level level;
  Selection selection;
};

/// Random ids that the level does not use.
std::vector<std::string> fresh_ids(const Level& level, std::size_t count);

/// With more objects at the end, each under a fresh id.
Edit with_objects(const Level& level, std::vector<Object> objects);

Level without_objects(const Level& level, const Selection& objects);
Edit with_duplicates(const Level& level, const Selection& objects, Vec2 offset);

/// With each of `objects` replaced by `change(index, object)`, which is called in file order.
template <class Change>
Level with_each_object(const Level& level, const Selection& objects, Change change) {
  std::vector<std::pair<std::size_t, Object>> changes;
  changes.reserve(objects.size());
  for (const std::size_t index : objects) {
    changes.emplace_back(index, change(index, level.objects[index]));
  }
  return {level.root, level.objects.with(std::move(changes))};
}

/// An object with one override set, or removed when `value` is null.
Object with_override(Object object, std::string_view key, const Value& value);

/// With `name` or `group` set, or removed when `text` is empty.
Level with_label(const Level& level, const Selection& objects, std::string_view key,
                 const std::string& text);

/// "Group 1", or the next that is free.
std::string unused_group_name(const Level& level);

/// Every object whose type is that of one of `objects`.
Selection of_same_types(const Level& level, const Selection& objects);
Selection of_type(const Level& level, std::string_view type);

/// With a fresh id for each object that has none, or has that of an earlier one.
Level with_sound_ids(const Level& level);

/// What to call objects in the history: "drone" for one, and else "12 objects".
std::string objects_text(const Level& level, const Selection& objects);

/// "1 object", "2 objects".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace kasuri
