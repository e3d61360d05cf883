#include "shared/level/level.hpp"

#include <set>

#include <algorithm>
#include "shared/level/fields.hpp"
#include "shared/level/object_keys.hpp"
#include "shared/level/parts.hpp"
#include "shared/level/walk.hpp"

namespace kasuri {

namespace {

bool is_own_key(std::string_view key) {
  return key == "id" || key == "type" || key == "at";
}

bool is_in_objects(const Place& place) {
  return !place.empty() && place.steps[0].key == "objects";
}

/// The object that a place is in.
std::optional<std::size_t> object_at(const Level& level, const Place& place) {
  if (!is_in_objects(place) || place.steps.size() < 2) return std::nullopt;

  const auto index = place.steps[1].index;
  return index && *index < level.objects.size() ? index : std::nullopt;
}

std::optional<Value> copy_of(const Value* value) {
  return value != nullptr ? std::optional(*value) : std::nullopt;
}

/// What is in effect for a key of a type or an object that does not have it.
std::optional<Value> implied_part(const Level& level, const Place& owner, const std::string& key) {
  Value record = value_at(level, owner).value_or(Value());
  if (is_in_objects(owner)) record = overridden(level.root["types"][record["type"].text()], record);
  if (record.has(key)) return record[key];

  if (key == "size") return Value(parts_of(record).size);
  if (key == "hitboxes") {
    return Value::list({Value::record().with("radius", parts_of(record).size.x / 2)});
  }
  return std::nullopt;
}

/// What is in effect at a place that the file leaves out, given that its parent is in effect.
std::optional<Value> implied_value(const Level& level, const Place& place) {
  const std::string& top = place.steps[0].key;
  if (place.steps.size() == 3 && (top == "objects" || top == "types")) {
    if (auto part = implied_part(level, place.parent(), place.steps[2].key)) return part;
  }

  const Field* field = field_at(place);
  if (field == nullptr || field->key != place.steps.back().key) return std::nullopt;
  return field->fallback;
}

Place first_steps(const Place& place, std::size_t count) {
  return {{place.steps.begin(), place.steps.begin() + static_cast<std::ptrdiff_t>(count)}};
}

}  // namespace

Object take_object(std::span<Member> members) {
  Object object;
  std::vector<Member> rest;
  bool has_id = false;
  bool has_type = false;
  bool has_at = false;
  if (members.size() > 3) rest.reserve(members.size() - 3);

  for (Member& member : members) {
    const std::string_view key = member.key;
    has_id |= key == "id";
    has_type |= key == "type";
    has_at |= key == "at";

    if (key == "id" && member.value.is_text()) {
      object.id = member.value.text();
    } else if (key == "type" && member.value.is_text()) {
      object.type = member.value.text();
    } else if (key == "at" && member.value.pair()) {
      object.at = *member.value.pair();
    } else {
      rest.push_back(std::move(member));
    }
  }

  if (!has_id) rest.push_back({"id", {}});
  if (!has_type) rest.push_back({"type", {}});
  if (!has_at) rest.push_back({"at", {}});
  if (!rest.empty()) object.overrides = Value::record(std::move(rest));
  return object;
}

bool is_malformed(const Object& object) {
  const auto members = object.overrides.members();
  return std::any_of(members.begin(), members.end(),
                     [](const Member& member) { return is_own_key(member.key); });
}

Object to_object(const Value& record) {
  std::vector<Member> members(record.members().begin(), record.members().end());
  return take_object({members.data(), members.size()});
}

Value to_value(const Object& object) {
  std::vector<Member> members;
  const auto add_own = [&](const char* key, Value value, bool is_set) {
    const Value* malformed = object.overrides.find(key);
    if (malformed == nullptr || is_set) {
      members.push_back({key, std::move(value)});
    } else if (!malformed->is_null()) {
      members.push_back({key, *malformed});
    }
  };
  add_own("id", object.id, !object.id.empty());
  add_own("type", object.type, !object.type.empty());
  add_own("at", object.at, object.at != Vec2{});

  for (const Member& member : object.overrides.members()) {
    if (!is_own_key(member.key)) members.push_back(member);
  }
  return Value::record(std::move(members));
}

int format_of(const Level& level) {
  const double format = level.root["format"].number();
  return format >= 1 && format < level_format ? static_cast<int>(format) : level_format;
}

Versions versions_of(const Level& level) {
  return {format_of(level),
          static_cast<int>(std::clamp<double>(level.root["rules"].number(), 1, level_rules))};
}

std::optional<Value> value_at(const Level& level, const Place& place) {
  if (!is_in_objects(place)) return copy_of(find_at(level.root, place));

  const auto index = object_at(level, place);
  if (!index) return std::nullopt;
  return copy_of(find_at(to_value(level.objects[*index]), place.after(2)));
}

Level with_value(const Level& level, const Place& place, Value value) {
  if (!is_in_objects(place)) {
    return {with_at(level.root, place, std::move(value)), level.objects, level.borrowed};
  }

  if (const auto index = object_at(level, place)) {
    const Value record = with_at(to_value(level.objects[*index]), place.after(2), std::move(value));
    return {level.root, level.objects.with(*index, to_object(record)), level.borrowed};
  }
  if (place.steps.size() != 2) return level;
  return {level.root, level.objects.appended({to_object(value)}), level.borrowed};
}

Level without_value(const Level& level, const Place& place) {
  if (!is_in_objects(place)) return {without_at(level.root, place), level.objects, level.borrowed};

  const auto index = object_at(level, place);
  if (!index) return level;
  if (place.steps.size() == 2) return {level.root, level.objects.without({*index}), level.borrowed};

  const Value record = without_at(to_value(level.objects[*index]), place.after(2));
  return {level.root, level.objects.with(*index, to_object(record)), level.borrowed};
}

Level with_changes(Level level, const std::vector<Change>& changes) {
  for (const Change& change : changes) {
    level = change.value ? with_value(level, change.place, *change.value)
                         : without_value(level, change.place);
  }
  return level;
}

std::optional<Value> effective_value(const Level& level, const Place& place) {
  if (auto value = value_at(level, place); value && !value->is_null()) return value;
  if (place.empty() || (is_in_objects(place) && place.steps.size() < 3)) return std::nullopt;

  auto parent = effective_value(level, place.parent());
  if (!parent) return std::nullopt;

  const Value* within = find_at(*parent, place.after(place.steps.size() - 1));
  if (within != nullptr && !within->is_null()) return *within;
  if (parent->is_text() && place.parent().steps.back().key == "edge") return parent;
  return implied_value(level, place);
}

Level with_effective_value(const Level& level, const Place& place, Value value) {
  Level filled = level;
  for (std::size_t count = is_in_objects(place) ? 3 : 1; count < place.steps.size(); ++count) {
    const Place above = first_steps(place, count);
    auto effective = effective_value(filled, above);
    if (!effective) continue;

    if (effective->is_text() && above.steps.back().key == "edge") {
      effective = Value::record({{"left", *effective},
                                 {"right", *effective},
                                 {"top", *effective},
                                 {"bottom", *effective}});
    }
    filled = with_value(filled, above, *effective);
  }
  return with_value(filled, place, std::move(value));
}

std::vector<std::string> type_names(const Level& level) {
  std::vector<std::string> names;
  for (const Member& member : level.root["types"].members()) {
    names.push_back(member.key);
  }
  return names;
}

std::vector<std::string> category_names(const Level& level) {
  std::vector<std::string> names;
  std::set<std::string, std::less<>> seen;
  const auto add = [&](const std::string& name) {
    if (!name.empty() && seen.insert(name).second) names.push_back(name);
  };

  for (const Member& member : level.root["categories"].members()) {
    add(member.key);
  }
  for_each_reference(level, FieldKind::category, [&](const Reference& reference) {
    if (reference.field.defines) add(reference.name);
  });
  return names;
}

std::string id_from(std::uint64_t random_bits) {
  constexpr std::string_view letters = "abcdefghijkmnpqrstuvwxyz23456789";
  std::string id(1, letters[random_bits % 24]);
  random_bits /= 24;
  while (id.size() < 6) {
    id += letters[random_bits % letters.size()];
    random_bits /= letters.size();
  }
  return id;
}

}  // namespace kasuri
