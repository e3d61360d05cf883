#include "editor/exchange/tiled/properties.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <utility>

#include "editor/exchange/tiled/element.hpp"
#include "shared/format/field_check.hpp"
#include "shared/format/json.hpp"
#include "shared/text/text.hpp"

namespace kasuri::tiled {
namespace {

bool starts_as_json(const std::string& text) {
  return text.find_first_of("{[\"") == 0 || text == "null";
}

/// Whether Tiled has a type for it that survives both XML and JSON.
bool is_native(const Value& value) {
  if (value.is_number()) {
    // Tiled saves fifteen digits.
    return value.exact_digits() == nullptr &&
           parse_decimal(fmt::format("{:.15g}", value.number())) == value.number();
  }

  const std::string& text = value.text();
  const auto is_control = [](char c) { return static_cast<unsigned char>(c) < ' '; };
  return value.is_flag() || (value.is_text() && !starts_as_json(text) &&
                             std::none_of(text.begin(), text.end(), is_control));
}

bool takes_text(const Field& field) {
  return field.kind == FieldKind::text || field.kind == FieldKind::color ||
         field.kind == FieldKind::choice || field.kind == FieldKind::type ||
         field.kind == FieldKind::category || field.kind == FieldKind::file;
}

/// Tiled says these in ways of its own, or not at all.
bool is_structure(std::string_view name) {
  return name == "type" || name == "at" || name == "types" || name == "objects";
}

Value read_as_json(const Value& value) {
  if (!value.is_text()) return value;
  const auto json = parse_json(value.text(), {});
  return json ? json->value : value;
}

/// The members of a class and the items of a list are read as properties are.
Value key_from(const Value& value, const Field& field) {
  if (field.kind == FieldKind::numbers && value.members().size() == 2 && value.has("x") &&
      value.has("y"))
    return Value::list({value["x"], value["y"]});

  if (value.is_list() && !field.item.empty()) {
    std::vector<Value> items;
    for (const Value& item : value.items()) {
      items.push_back(key_from(item, field.item.front()));
    }
    return Value::list(std::move(items));
  }
  if (value.is_record() && field.kind != FieldKind::free) {
    std::vector<Member> members;
    for (const Member& member : value.members()) {
      const Field* own = !field.item.empty()       ? &field.item.front()
                         : field.record != nullptr ? field.record->find(member.key)
                                                   : nullptr;
      members.push_back({member.key, own != nullptr ? key_from(member.value, *own) : member.value});
    }
    return Value::record(std::move(members));
  }

  if (field.kind == FieldKind::color) {
    if (const auto color = parse_tiled_color(value.text())) return color_text(*color);
  }
  return takes_text(field) && !starts_as_json(value.text()) ? value : read_as_json(value);
}

Value joined(const Value& base, const Value& more) {
  std::vector<Member> members(base.members().begin(), base.members().end());
  members.insert(members.end(), more.members().begin(), more.members().end());
  return record_of_latest(std::move(members));
}

}  // namespace

bool is_reserved(std::string_view name) {
  return name == own_property || name.starts_with("kasuri.");
}

bool is_key_for_text(std::string_view name) {
  const Field* field = object_record().find(name);
  return field != nullptr && takes_text(*field);
}

Value record_of_latest(std::vector<Member> members) {
  std::map<std::string, std::size_t> places;
  std::vector<Member> kept;
  for (Member& member : members) {
    const auto place = places.try_emplace(member.key, kept.size());
    if (place.second) kept.emplace_back();
    kept[place.first->second] = std::move(member);
  }
  return Value::record(std::move(kept));
}

Value make_property(std::string_view name, const Value& value) {
  const double number = value.number(0.5);
  const char* type = "string";
  if (value.is_flag()) type = "bool";
  if (value.is_number() && is_native(value)) {
    type = number == std::floor(number) && std::abs(number) < 2e9 ? "int" : "float";
  }
  return Value::record(
      {{"name", name}, {"type", type}, {"value", is_native(value) ? value : json_line(value)}});
}

std::vector<Value> to_properties(const Value& record, const Record& table) {
  std::vector<Value> properties;
  std::vector<Member> unknown;

  for (const Member& member : record.members()) {
    const Field* field = table.find(member.key);
    const Value& value = member.value;

    if (field == nullptr || is_structure(member.key)) {
      unknown.push_back(member);
    } else if (member.key == "meta" && !value.members().empty()) {
      // What can be is a property of its own, as it was if it came from Tiled.
      std::vector<Member> rest;
      for (const Member& item : value.members()) {
        if (is_native(item.value) && is_native(item.key) && !item.key.empty() &&
            !is_reserved(item.key) && table.find(item.key) == nullptr) {
          properties.push_back(make_property(item.key, item.value));
        } else {
          rest.push_back(item);
        }
      }
      if (!rest.empty())
        properties.push_back(make_property("meta", Value::record(std::move(rest))));
    } else if (field->kind == FieldKind::color && parse_color(value.text())) {
      const std::string& text = value.text();
      const std::string alpha = text.size() == 9 ? text.substr(7) : "ff";
      properties.push_back(
          make_property(member.key, "#" + alpha + text.substr(1, 6)).with("type", "color"));
    } else if (value.is_text() && !takes_text(*field)) {
      properties.push_back(make_property(member.key, "").with("value", json_line(value)));
    } else {
      properties.push_back(make_property(member.key, value));
    }
  }

  if (!unknown.empty()) {
    properties.push_back(make_property(unknown_property, Value::record(std::move(unknown))));
  }
  return properties;
}

Value from_properties(const Value& properties, const Record& table) {
  std::vector<Member> keys;
  std::vector<Member> meta;
  for (const Member& property : properties.members()) {
    const Field* field = is_structure(property.key) ? nullptr : table.find(property.key);
    if (field != nullptr) {
      keys.push_back({property.key, key_from(property.value, *field)});
    } else if (property.key == unknown_property) {
      const Value unknown = read_as_json(property.value);
      for (const Member& member : unknown.members()) {
        if (table.find(member.key) == nullptr) keys.push_back(member);
      }
    } else if (!is_reserved(property.key)) {
      meta.push_back(property);
    }
  }

  Value record = record_of_latest(std::move(keys));
  if (meta.empty()) return record;
  return merged(record, Value::record({{"meta", record_of_latest(std::move(meta))}}));
}

Value suitable_properties(const Value& properties, const Record& table, ImportNotes& notes) {
  Value keys = from_properties(properties, table);
  if (keys.members().empty()) return keys;

  FieldCheck check({}, {});
  check.check_members(keys.without("id"), table);
  for (const Problem& problem : check.finish()) {
    // Which types there are is not known yet.
    if (problem.severity != Severity::error || problem.code == "unknown-type" ||
        problem.place.empty())
      continue;

    const std::string& key = problem.place.steps.front().key;
    if (!keys.has(key)) continue;
    note_misfit(key, problem.message, notes);
    keys = merged(keys.without(key), Value::record({{"meta", Value::record({{key, keys[key]}})}}));
  }
  return keys;
}

void note_misfit(std::string_view key, const std::string& why, ImportNotes& notes) {
  notes.add(
      fmt::format("the property {} does not suit the key of that name, and is kept in meta: {}",
                  in_quotes(key), why));
}

const Value& property_named(const Value& properties, std::string_view name) {
  for (const Value& property : properties.items()) {
    if (property["name"].text() == name) return property["value"];
  }
  return properties[name];
}

Value json_property(const Value& properties, std::string_view name) {
  return read_as_json(property_named(properties, name));
}

Value merged(const Value& base, const Value& more) {
  if (more.members().empty()) return base;
  if (base.members().empty()) return more;

  Value record = joined(base, more);
  if (!base.has("meta") || !more.has("meta")) return record;

  const auto as_record = [](const Value& meta) {
    return meta.is_record() ? meta : Value::record({{"meta", meta}});
  };
  return record.with("meta", joined(as_record(base["meta"]), as_record(more["meta"])));
}

}  // namespace kasuri::tiled
