#include "editor/document/tuning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "editor/document/object_edits.hpp"
#include "shared/level/fields.hpp"

namespace kasuri {
namespace {

void note_value(Reading& reading, const Value& value) {
  if (reading.values.empty() || reading.values.back() != value) reading.values.push_back(value);
}

bool is_own_key(std::string_view key) {
  return key == "id" || key == "type" || key == "at";
}

/// Whether what it means to leave a key out depends on other keys.
bool is_implied(std::string_view key) {
  return key == "hitboxes" || key == "size";
}

/// What a type gives for a key.
Value inherited(const Level& level, const Place& owner, const Value& type, const std::string& key) {
  if (type.has(key) || !is_implied(key)) return type[key];
  return effective_value(level, owner / key).value_or(Value());
}

/// An empty list or record says nothing where leaving it out means the same.
bool says_nothing(const Value& value, const Record& record, const std::string& key) {
  if (value.is_null()) return true;
  if (value != Value::list() && value != Value::record()) return false;

  const Field* field = record.find(key);
  if (field == nullptr || field->required) return false;
  return field->fallback == value;
}

Object with_own_key_tuned(Object object, const Place& within, const Retune& retune) {
  const std::string& key = within.steps.front().key;
  const Value old = key == "at" ? Value(object.at) : Value(key == "id" ? object.id : object.type);
  const Value value = retuned(old, within.after(1), retune);

  if (key == "at") {
    object.at = value.pair().value_or(object.at);
  } else if (value.is_text()) {
    (key == "id" ? object.id : object.type) = value.text();
  }

  // A mistyped one waits among the overrides, and this mends it.
  return with_override(std::move(object), key, {});
}

Object with_override_tuned(const Level& level, std::size_t index, const Place& within,
                           const Retune& retune) {
  const std::string& key = within.steps.front().key;
  Object object = level.objects[index];
  if (is_own_key(key)) return with_own_key_tuned(std::move(object), within, retune);

  const Value& type = level.root["types"][object.type];
  const bool overrides = object.overrides.has(key);
  Value old = object.overrides[key];
  if (!overrides) old = type[key];
  if (old.is_null() && is_implied(key))
    old = inherited(level, Place() / "objects" / index, {}, key);

  Value value = retuned(old, within.after(1), retune);
  if (value == old && !old.is_null()) return object;
  if (!type.has(key) && says_nothing(value, object_record(), key)) {
    return with_override(std::move(object), key, {});
  }

  // To do without what the type has, an object must say so.
  if (value.is_null()) {
    const Field* field = type_record().find(key);
    if (field == nullptr) return with_override(std::move(object), key, {});
    if (!is_implied(key)) value = field->fallback.value_or(Value());
  }
  object.overrides = object.overrides.with(key, std::move(value));
  return object;
}

Level with_type_tuned(const Level& level, const std::string& name, const Place& within,
                      const Retune& retune) {
  const std::string& key = within.steps.front().key;
  const Place owner = Place() / "types" / name;
  const Value& type = level.root["types"][name];

  const Value old = inherited(level, owner, type, key);
  const Value value = retuned(old, within.after(1), retune);
  if (value == old && !old.is_null()) return level;

  const bool drops = says_nothing(value, type_record(), key);
  return with_value(level, owner, drops ? type.without(key) : type.with(key, value));
}

bool takes_edit_itself(const Level& level, const Object& object, Reach reach,
                       std::string_view key) {
  return reach == Reach::selection || places_object(key) || object.overrides.has(key) ||
         !level.root["types"].has(object.type);
}

}  // namespace

Value retuned(const Value& whole, const Place& place, const Retune& retune) {
  if (place.empty()) return retune(whole);

  const Place::Step& step = place.steps.front();
  if (step.index && !whole.is_record()) {
    if (*step.index >= whole.items().size()) return whole;
    const Value item = retuned(whole.item(*step.index), place.after(1), retune);
    return item.is_null() ? whole.without_item(*step.index) : whole.with_item(*step.index, item);
  }

  const Value member = retuned(whole[step.key], place.after(1), retune);
  if (!member.is_null()) return whole.with(step.key, member);
  return whole.has(step.key) ? whole.without(step.key) : whole;
}

bool places_object(std::string_view key) {
  constexpr std::array<std::string_view, 9> keys{"id",       "type",  "at",   "name", "group",
                                                 "velocity", "enter", "wave", "path"};
  return std::ranges::find(keys, key) != keys.end();
}

bool Reading::all_have() const {
  return std::ranges::none_of(values, &Value::is_null);
}

bool Reading::any_has() const {
  return !std::ranges::all_of(values, &Value::is_null);
}

std::size_t Reading::common_length() const {
  std::size_t shortest = first().items().size();
  for (const Value& value : values) {
    shortest = std::min(shortest, value.items().size());
  }
  return shortest;
}

Reading Reading::map(const std::function<Value(const Value&)>& part) const {
  Reading parts;
  for (const Value& value : values) {
    note_value(parts, part(value));
  }
  return parts;
}

Reading Reading::operator[](std::string_view key) const {
  return map([key](const Value& value) { return value[key]; });
}

Reading Reading::item(std::size_t index) const {
  return map([index](const Value& value) { return value.item(index); });
}

Reading Reading::or_else(const Value& fallback) const {
  return map([&](const Value& value) { return value.is_null() ? fallback : value; });
}

Survey::Survey(Level level, Subject subject)
    : level_(std::move(level)), subject_(std::move(subject)) {
  if (subject_.objects.empty()) return;

  Reading& ids = own_["id"];
  Reading& types = own_["type"];
  Reading& positions = own_["at"];
  const Object& first = level_.objects[subject_.objects.front()];
  bool x_differs = false;
  bool y_differs = false;
  positions.values.emplace_back(first.at);

  for (const std::size_t index : subject_.objects) {
    const Object& object = level_.objects[index];
    if (ids.values.size() < 2) note_value(ids, object.id);

    // One example of each way to differ is enough.
    if ((object.at.x != first.at.x && !std::exchange(x_differs, true)) ||
        (object.at.y != first.at.y && !std::exchange(y_differs, true))) {
      note_value(positions, object.at);
    }

    Members& members = types_.try_emplace(object.type, Members{0, index}).first->second;
    if (members.count++ == 0) note_value(types, object.type);

    for (const Member& member : object.overrides.members()) {
      Overrides& overrides = overrides_[member.key];
      const bool implied = member.value.is_null() && is_implied(member.key);
      note_value(
          overrides.reading,
          implied ? inherited(level_, Place() / "objects" / index, {}, member.key) : member.value);
      ++overrides.by_type[object.type];
    }
  }
}

Reading Survey::read(const std::string& key) const {
  const Value& types = level_.root["types"];
  if (subject_.is_level()) return {{level_.root[key]}};
  if (subject_.objects.empty()) {
    return {{inherited(level_, Place() / "types" / subject_.type, types[subject_.type], key)}};
  }
  if (is_own_key(key)) return own_.at(key);

  const auto found = overrides_.find(key);
  const Overrides none;
  const Overrides& overrides = found == overrides_.end() ? none : found->second;

  Reading reading = overrides.reading;
  for (const auto& [name, members] : types_) {
    const auto overriders = overrides.by_type.find(name);
    if (overriders != overrides.by_type.end() && overriders->second == members.count) continue;

    const Place owner =
        members.count == 1 ? Place() / "objects" / members.first : Place() / "types" / name;
    note_value(reading, inherited(level_, owner, types[name], key));
  }
  return reading;
}

std::size_t Survey::overriding(const std::string& key) const {
  const auto found = overrides_.find(key);
  if (found == overrides_.end()) return 0;

  std::size_t count = 0;
  for (const auto& [type, overriders] : found->second.by_type) {
    count += overriders;
  }
  return count;
}

std::vector<std::string> Survey::types() const {
  if (subject_.objects.empty() && !subject_.type.empty()) return {subject_.type};

  std::vector<std::string> names;
  names.reserve(types_.size());
  for (const auto& [name, members] : types_) {
    names.push_back(name);
  }
  return names;
}

Level with_tuned(const Level& level, const Subject& subject, const Place& within,
                 const Retune& retune) {
  const std::string& key = within.steps.front().key;
  if (subject.is_level()) {
    const Value value = retuned(level.root[key], within.after(1), retune);
    const bool drops = says_nothing(value, level_record(), key);
    return {drops ? level.root.without(key) : level.root.with(key, value), level.objects};
  }
  if (subject.objects.empty()) return with_type_tuned(level, subject.type, within, retune);

  std::set<std::string> types;
  std::vector<std::pair<std::size_t, Object>> changes;
  for (const std::size_t index : subject.objects) {
    const Object& object = level.objects[index];
    if (!takes_edit_itself(level, object, subject.reach, key)) {
      types.insert(object.type);
    } else if (Object tuned = with_override_tuned(level, index, within, retune); tuned != object) {
      changes.emplace_back(index, std::move(tuned));
    }
  }

  Level result = level;
  if (!changes.empty()) result.objects = level.objects.with(std::move(changes));
  for (const std::string& type : types) {
    result = with_type_tuned(result, type, within, retune);
  }
  return result;
}

Level with_tuned(const Level& level, const Subject& subject, const Place& within,
                 const Value& value) {
  return with_tuned(level, subject, within, Retune([&](const Value&) { return value; }));
}

Place tuned_place(const Level& level, const Subject& subject, const Place& within) {
  if (subject.is_level()) return within;
  if (subject.objects.empty()) return Place() / "types" / subject.type / within;

  const Object& object = level.objects[subject.objects.front()];
  if (takes_edit_itself(level, object, subject.reach, within.steps.front().key)) {
    return Place() / "objects" / subject.objects.front() / within;
  }
  return Place() / "types" / object.type / within;
}

bool reaches_type(const Level& level, const Subject& subject, std::string_view key) {
  if (subject.objects.empty()) return !subject.is_level();
  return std::ranges::any_of(subject.objects, [&](std::size_t index) {
    return !takes_edit_itself(level, level.objects[index], subject.reach, key);
  });
}

std::string reach_text(const Level& level, const Subject& subject, std::string_view key) {
  if (subject.is_level()) return "the level";

  if (!reaches_type(level, subject, key)) {
    if (subject.objects.size() > 1) return fmt::format("these {} only", subject.objects.size());
    return fmt::format("this {} only", level.objects[subject.objects.front()].type);
  }

  std::set<std::string> types;
  if (subject.objects.empty()) types.insert(subject.type);
  for (const std::size_t index : subject.objects) {
    types.insert(level.objects[index].type);
  }

  std::size_t count = 0;
  std::size_t exempt = 0;
  for (const Object& object : level.objects) {
    if (types.contains(object.type)) ++(object.overrides.has(key) ? exempt : count);
  }

  const std::string which =
      types.size() == 1 ? "type " + *types.begin() : fmt::format("{} types", types.size());
  if (exempt > 0) return fmt::format("{} of {} ({} with their own stay)", count, which, exempt);
  if (count == 0) return "everything of " + which;
  if (count == 1) return fmt::format("the {} (1 object)", which);
  return fmt::format("all {} of {}", count, which);
}

Level with_reverted(const Level& level, const Selection& objects, std::string_view key) {
  std::vector<std::pair<std::size_t, Object>> changes;
  for (const std::size_t index : objects) {
    const Object& object = level.objects[index];
    if (object.overrides.has(key)) changes.emplace_back(index, with_override(object, key, {}));
  }
  return {level.root, level.objects.with(std::move(changes))};
}

Level with_applied_to_type(const Level& level, const Selection& objects, std::string_view key) {
  std::map<std::string, Value> applied;
  std::vector<std::size_t> same;
  for (const std::size_t index : objects) {
    const Object& object = level.objects[index];
    const Value* value = object.overrides.find(key);
    if (value == nullptr || !level.root["types"].has(object.type)) continue;
    if (applied.try_emplace(object.type, *value).first->second == *value) same.push_back(index);
  }

  Level result = with_reverted(level, Selection(std::move(same)), key);
  for (const auto& [type, value] : applied) {
    const Place place = Place() / "types" / type / key;
    result = value.is_null() ? without_value(result, place) : with_value(result, place, value);
  }
  return result;
}

}  // namespace kasuri
