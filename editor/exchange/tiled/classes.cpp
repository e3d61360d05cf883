#include "editor/exchange/tiled/classes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "editor/exchange/tiled/project.hpp"
#include "editor/exchange/tiled/properties.hpp"
#include "shared/format/files.hpp"
#include "shared/text/text.hpp"

namespace kasuri::tiled {
namespace {

/// A few classes within classes can stand for any number of values.
constexpr std::size_t most_default_values = 4'000'000;
constexpr int deepest_property = 32;

void append_members(std::vector<Member>& members, std::vector<Member> more) {
  members.insert(members.end(), std::make_move_iterator(more.begin()),
                 std::make_move_iterator(more.end()));
}

}  // namespace

Classes::Classes(std::string map_path, MapFiles& files, ImportNotes& notes)
    : map_path_(std::move(map_path)),
      map_folder_(folder_of(map_path_)),
      files_(files),
      notes_(notes) {}

Classes::Declared Classes::declared_by(const Element& property) {
  // A project spells it with a capital.
  return {property["type"].choice(
              {"string", "int", "float", "bool", "color", "file", "object", "class", "list"}),
          property[property.has("propertyType") ? "propertyType" : "propertytype"].text()};
}

void Classes::load() {
  loaded_ = true;
  for (const Element& type : custom_types_for(map_path_, files_, notes_)) {
    // Values are saved in the form that `storageType` asks for, and the rest is for Tiled's views.
    type.skip({"id", "color", "drawFill", "storageType"});
    type["type"].choice({"class", "enum"});

    Definition definition{.uses = type["useAs"].whole(), .names = type["values"].whole()};
    if (type["valuesAsFlags"].flag()) definition.names = {};
    for (const Element& member : type[type.has("members") ? "members" : "properties"].items()) {
      declared_by(member);
      member.skip({"value"});
      definition.members[member["name"].text()] = member;
    }
    definitions_.emplace(type["name"].text(), std::move(definition));
  }
}

Classes::Definition* Classes::find(std::string_view name, std::string_view use) {
  if (name.empty()) return nullptr;
  if (!loaded_) load();

  const auto range = definitions_.equal_range(name);
  for (auto entry = range.first; entry != range.second; ++entry) {
    Definition& definition = entry->second;
    if (!definition.uses.is_list() || std::ranges::count(definition.uses.items(), Value(use)) > 0)
      return &definition;
  }
  return nullptr;
}

std::vector<Member> Classes::defaults_of(Definition* definition, int depth) {
  if (definition == nullptr || excess()) return {};
  if (definition->expanding) {
    notes_.add("a class holds itself, and gives its defaults only once");
    return {};
  }

  definition->expanding = true;
  ++expansions_;
  std::vector<Member> members;
  for (const auto& [name, member] : definition->members) {
    Value value = property_value(member, depth);

    // Tiled has no other way to say that these are not set.
    const std::string_view type = declared_by(member).type;
    if ((type == "color" || type == "file") && value.text().empty()) continue;

    default_values_ += name.size() / 64;
    members.push_back({std::string(name), std::move(value)});
  }
  --expansions_;
  definition->expanding = false;
  return members;
}

/// XML gives a class's members as properties of their own, and JSON as a record with no types.
Value Classes::class_value(const Element& value, const Element& typed_members, Declared declared,
                           int depth) {
  Definition* definition = find(declared.custom, "property");
  if (definition == nullptr && !declared.custom.empty()) {
    notes_.add("a property lacks the defaults of its class, which is in no project near the map",
               "class " + in_quotes(declared.custom));
  }

  std::vector<Member> members = defaults_of(definition, depth);
  append_members(members, members_of(typed_members, depth));
  if (value.peek().members().empty()) value.whole();
  for (const auto& [name, member] : value.members()) {
    const bool is_known = definition != nullptr && definition->members.contains(name);
    const Declared own = is_known ? declared_by(definition->members.at(name)) : Declared();
    members.push_back({std::string(name), plain_value(member, own, depth)});
  }
  return record_of_latest(std::move(members));
}

Value Classes::plain_value(const Element& value, Declared declared, int depth) {
  if (expansions_ > 0) default_values_ += 1 + value.peek().text().size() / 64;
  if (depth > deepest_property) {
    notes_.add(fmt::format("a property is cut off {} lists or classes deep", deepest_property));
    value.whole();
    return {};
  }
  if (value.peek().is_record() || (declared.type == "class" && value.peek().is_null()))
    return class_value(value, {}, declared, depth + 1);

  if (value.peek().is_list()) {
    std::vector<Value> items;
    for (const Element& item : value.items()) {
      const bool is_typed = item.has("value") ? declared.type == "list" || item.has("type")
                                              : declared.type == "list" && item.has("type");
      items.push_back(is_typed ? property_value(item, depth + 1)
                               : plain_value(item, {}, depth + 1));
    }
    return Value::list(std::move(items));
  }

  const std::string& text = value.whole().text();
  const bool is_path =
      declared.type == "file" && !text.empty() && text.find("://") == std::string::npos;
  if (!is_path || value.folder() == map_folder_) return value.peek();
  return relative_path(join_path(value.folder(), normal_path(text)), map_folder_);
}

Value Classes::property_value(const Element& property, int depth) {
  const Declared declared = declared_by(property);
  if (property.has("properties"))
    return class_value({}, property["properties"], declared, depth + 1);

  Value value = plain_value(property["value"], declared, depth);

  // An enum that is saved as a number stays one, but for a key that takes a name.
  if (value.is_number() && !declared.custom.empty() && depth == 0 &&
      is_key_for_text(property["name"].text())) {
    const Definition* definition = find(declared.custom, "property");
    const auto index = static_cast<std::size_t>(std::clamp(value.number(), 0.0, largest_number));
    if (definition != nullptr && definition->names.item(index).is_text())
      return definition->names.item(index);
  }
  return value;
}

std::vector<Member> Classes::members_of(const Element& properties, int depth) {
  std::vector<Member> members;
  if (properties.peek().is_record() && properties.peek().members().empty()) properties.whole();
  for (const auto& [name, value] : properties.members()) {
    members.push_back({std::string(name), plain_value(value, {}, depth)});
  }
  for (const Element& property : properties.items()) {
    if (!property.peek()["name"].is_text()) continue;
    members.push_back({property["name"].text(), property_value(property, depth)});
  }
  return members;
}

Value Classes::read(const Element& properties) {
  std::vector<Member> members = members_of(properties, 0);
  return members.empty() ? Value() : record_of_latest(std::move(members));
}

Value Classes::defaults(std::string_view name, std::string_view use) {
  return Value::record(defaults_of(find(name, use), 0));
}

Value Classes::with_defaults(const Element& owner, std::string_view use) {
  const Element name = owner[owner.has("class") || use != "object" ? "class" : "type"];
  Definition* definition = find(name.peek().text(), use);
  if (definition != nullptr) name.whole();

  std::vector<Member> members = defaults_of(definition, 0);
  append_members(members, members_of(owner["properties"], 0));
  return record_of_latest(std::move(members));
}

std::optional<std::string> Classes::excess() const {
  if (default_values_ <= most_default_values) return std::nullopt;
  return fmt::format("takes more than {} values from the defaults of classes", most_default_values);
}

}  // namespace kasuri::tiled
