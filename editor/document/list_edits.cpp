#include "editor/document/list_edits.hpp"

#include <utility>
#include <vector>

namespace kasuri {

Value with_item_added(const Field& field, const Value& list, const Value& item) {
  const std::size_t count = list.items().size();
  return static_cast<double>(count) < field.max ? list.with_item(count, item) : list;
}

Value with_item_edited(const Value& list, std::size_t index, ItemEdit edit) {
  std::vector<Value> items(list.items().begin(), list.items().end());
  const std::size_t neighbour = edit == ItemEdit::move_up     ? index - 1
                                : edit == ItemEdit::move_down ? index + 1
                                                              : index;
  if (index >= items.size() || neighbour >= items.size()) return list;

  const auto at = items.begin() + static_cast<std::ptrdiff_t>(index);
  if (edit == ItemEdit::remove) {
    items.erase(at);
  } else if (edit == ItemEdit::duplicate) {
    items.insert(at, list.item(index));
  } else {
    std::swap(items[index], items[neighbour]);
  }
  return Value::list(std::move(items));
}

Value with_name(const Field& field, const Value& list, const std::string& name, bool present) {
  std::vector<Value> names(list.items().begin(), list.items().end());
  std::erase(names, Value(name));
  if (present) names.emplace_back(name);
  return names.empty() && !field.required ? Value() : Value::list(std::move(names));
}

}  // namespace kasuri
