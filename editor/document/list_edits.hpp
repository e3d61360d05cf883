#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>
#include "shared/level/fields.hpp"

namespace kasuri {

/// With one more item at the end, unless the list is as long as its field allows.
Value with_item_added(const Field& field, const Value& list, const Value& item);

enum class ItemEdit { remove, duplicate, move_up, move_down };

/// A list that is too short for the edit stays as it is: selected objects may have lists of
/// different lengths.
Value with_item_edited(const Value& list, std::size_t index, ItemEdit edit);

/// A list of names with one at its end, or without it. An optional list that ends up empty is null.
Value with_name(const Field& field, const Value& list, const std::string& name, bool present);

/// With each item passed through `change`. What is not a list stays as it is.
template <class Change>
Value with_each_item(const Value& list, Change change) {
  if (!list.is_list()) return list;

  std::vector<Value> items;
  for (const Value& item : list.items()) {
    items.push_back(change(item));
  }
  return Value::list(std::move(items));
}

}  // namespace kasuri
