#include "shared/level/upgrade.hpp"

#include <algorithm>

#include "shared/level/walk.hpp"

namespace kasuri {

namespace {

/// The type or object that a place is in, or else the level: each of these has a `meta`.
Place owner_with_meta(const Place& place) {
  const bool is_within =
      place.steps.size() > 2 && (place.steps[0].key == "types" || place.steps[0].key == "objects");
  return Place{{place.steps.begin(), place.steps.begin() + (is_within ? 2 : 0)}};
}

}  // namespace

std::vector<Place> newer_keys(const Level& level) {
  std::vector<Place> places;
  if (format_of(level) == level_format) return places;

  for_each_unknown_key(level, [&](const Place& place) {
    if (field_at(place) != nullptr) places.push_back(place);
  });
  return places;
}

std::vector<Change> version_changes(const Level& level) {
  std::vector<Change> changes;
  for (const auto& [key, newest] :
       {std::pair("format", level_format), std::pair("rules", level_rules)}) {
    if (level.root[key] != Value(newest)) changes.push_back({Place() / key, Value(newest)});
  }
  return changes;
}

Upgraded upgraded(const Level& level, const std::vector<Place>& meant) {
  Upgraded result{with_changes(level, version_changes(level)), {}};
  for (const Place& from : newer_keys(level)) {
    if (std::count(meant.begin(), meant.end(), from) > 0) continue;

    const Place owner = owner_with_meta(from);
    const Place place = owner / "meta";

    // An object's `meta` takes the place of its type's, and one that is no record has no room.
    Value meta = effective_value(result.level, place).value_or(Value());
    if (!meta.is_record())
      meta = meta.is_null() ? Value::record() : Value::record({{"meta", meta}});

    std::string key = from.after(owner.steps.size()).text();
    while (meta.has(key)) {
      key += '_';
    }
    result.level = with_changes(
        result.level, {{place, meta.with(key, *value_at(level, from))}, {from, std::nullopt}});
    result.moved.push_back({from, place / key});
  }
  return result;
}

}  // namespace kasuri
