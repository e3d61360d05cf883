#include "editor/document/collision_table.hpp"

#include <algorithm>

#include "shared/level/fields.hpp"
#include "shared/level/library.hpp"

namespace kasuri {
namespace {

std::vector<Value> items_of(const Value& list) {
  return {list.items().begin(), list.items().end()};
}

Level with_rows(const Level& level, std::vector<Value> rows) {
  if (rows.empty() && !level.root.has("collisions")) return level;
  return with_value(level, Place() / "collisions", Value::list(std::move(rows)));
}

bool hits(const Value& row, const std::string& other) {
  const auto names = row["hits"].items();
  return std::ranges::find(names, Value(other)) != names.end();
}

bool has_pair(const Value& row, const std::string& who, const std::string& other) {
  return row["who"].text() == who && hits(row, other);
}

Value with_hit(const Value& row, const std::string& other) {
  return row.with("hits", row["hits"].with_item(row["hits"].items().size(), other));
}

Value without_hit(const Value& row, const std::string& other) {
  std::vector<Value> names = items_of(row["hits"]);
  std::erase(names, Value(other));
  return row.with("hits", Value::list(std::move(names)));
}

}  // namespace

std::vector<std::size_t> rows_for(const std::vector<Row>& rows, const std::string& who,
                                  const std::string& other) {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].who == who && std::ranges::count(rows[i].hits, other) > 0) found.push_back(i);
  }
  return found;
}

Level with_pair(const Level& level, const std::string& who, const std::string& other,
                std::optional<Effect> effect) {
  std::vector<Value> rows = items_of(level.root["collisions"]);
  const auto old =
      std::ranges::find_if(rows, [&](const Value& row) { return has_pair(row, who, other); });
  if (effect && old != rows.end() && (*old)["effect"].text() == choice_name(*effect)) return level;

  const Value own = (old == rows.end() ? Value::record({{"who", who}}) : *old)
                        .with("hits", Value::list({Value(other)}));
  const std::ptrdiff_t position = old == rows.end() ? std::ssize(rows) : old - rows.begin() + 1;
  for (Value& row : rows) {
    if (has_pair(row, who, other)) row = without_hit(row, other);
  }

  if (effect) {
    // A pair stays in its file, so that other levels neither gain nor lose it.
    const auto library_of = [&](const Value& row) {
      const auto index = static_cast<std::size_t>(&row - rows.data());
      return origin_of(level, Place() / "collisions" / index).library;
    };
    const auto library = old != rows.end() ? library_of(*old) : library_for_row(level, own);
    const auto alike = std::ranges::find_if(rows, [&](const Value& row) {
      return library_of(row) == library && row["who"].text() == who &&
             row["effect"].text() == choice_name(*effect) && row["detect"] == own["detect"] &&
             row["take"] == own["take"] && row["once"] == own["once"];
    });
    if (alike != rows.end()) {
      *alike = with_hit(*alike, other);
    } else {
      rows.insert(rows.begin() + position, own.with("effect", choice_name(*effect)));
    }
  }
  return with_tidy_rows(with_rows(level, std::move(rows)));
}

namespace {

Level with_pair_apart(const Level& level, const std::string& who, const std::string& other) {
  std::vector<Value> rows = items_of(level.root["collisions"]);
  const auto shared =
      std::ranges::find_if(rows, [&](const Value& row) { return has_pair(row, who, other); });
  if (shared == rows.end() || (*shared)["hits"].items().size() == 1) return level;

  const Value own = shared->with("hits", Value::list({Value(other)}));
  *shared = without_hit(*shared, other);
  rows.insert(shared + 1, own);
  return with_rows(level, std::move(rows));
}

}  // namespace

Level with_pair_key(const Level& level, const std::string& who, const std::string& other,
                    std::string_view key, const std::optional<Value>& value) {
  const Level apart = with_pair_apart(level, who, other);
  const std::vector<std::size_t> own = rows_for(settings_of(apart).collisions, who, other);
  return own.empty() ? level
                     : with_changes(apart, {{Place() / "collisions" / own.front() / key, value}});
}

Level with_collisions_copied(const Level& level, const std::string& category,
                             const std::string& copy) {
  std::vector<Value> rows;
  for (const Value& old : level.root["collisions"].items()) {
    const Value row = hits(old, category) ? with_hit(old, copy) : old;
    rows.push_back(row);
    if (row["who"].text() == category) rows.push_back(row.with("who", copy));
  }
  return with_rows(level, std::move(rows));
}

Level with_tidy_rows(const Level& level) {
  std::vector<Value> rows;
  for (const Value& row : level.root["collisions"].items()) {
    if (!row["hits"].is_list()) {
      rows.push_back(row);
      continue;
    }

    std::vector<Value> names;
    for (const Value& name : row["hits"].items()) {
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
    if (!names.empty()) rows.push_back(row.with("hits", Value::list(std::move(names))));
  }
  return with_rows(level, std::move(rows));
}

}  // namespace kasuri
