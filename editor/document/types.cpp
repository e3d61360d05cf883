#include "editor/document/types.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "editor/document/collision_table.hpp"
#include "editor/document/logic_names.hpp"
#include "editor/document/object_edits.hpp"
#include "editor/document/tuning.hpp"
#include "shared/level/logic.hpp"
#include "shared/level/walk.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

constexpr std::string_view of_an_action = " has an action that needs it";

const char* map_key(FieldKind kind) {
  if (kind == FieldKind::counter) return "counters";
  return kind == FieldKind::type ? "types" : "categories";
}

bool contains(const std::vector<std::string>& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

bool is_objects_type(const Place& place) {
  return place.steps.size() == 3 && place.steps[0].key == "objects" && place.steps[2].key == "type";
}

/// Whether the place gives a whole type or object its category.
bool is_membership(const Place& place) {
  return place.steps.size() == 3 && place.steps[2].key == "category";
}

std::vector<Place> mentions(const Level& level, FieldKind kind, const std::string& name) {
  if (kind == FieldKind::counter) return counter_mentions(level, name);

  std::vector<Place> places;
  for_each_reference(level, kind, [&](const Reference& reference) {
    if (reference.name == name) places.push_back(reference.place);
  });
  return places;
}

Level with_mentions_turned(const Level& level, FieldKind kind, const std::string& from,
                           const std::string& to) {
  return with_references(level, kind,
                         [&](const std::string& name) { return name == from ? to : name; });
}

/// A mention goes alone where it can, and else with the weapon, drop or row that needs it.
Level without_mentions(Level level, FieldKind kind, const std::string& name) {
  level = without_logic_needing(level, mentions(level, kind, name));
  const std::vector<Place> places = mentions(level, kind, name);

  // From the last, so that the indices of earlier ones hold.
  for (const Place& place : std::views::reverse(places)) {
    if (value_at(level, place) != Value(name)) continue;
    const Field* field = field_at(place);
    const bool in_list = value_at(level, place.parent()).value_or(Value()).is_list();
    const bool needed = !in_list && field != nullptr && field->required;
    level = without_value(level, needed ? place.parent() : place);
  }
  return level;
}

Level without_empty_goals(Level level) {
  for (const Place& place : {Place() / "win" / "clear", Place() / "lose" / "lost"}) {
    if (value_at(level, place) == Value::list()) level = without_value(level, place);
    if (value_at(level, place.parent()) == Value::record()) {
      level = without_value(level, place.parent());
    }
  }
  return level;
}

Level without_type(const Level& level, const std::string& name) {
  return without_mentions(without_objects(level, of_type(level, name)), FieldKind::type, name);
}

Level without_category(Level level, const std::string& name) {
  const std::string inert = free_name(level, FieldKind::category, "scenery");
  for (const Place& place : mentions(level, FieldKind::category, name)) {
    if (is_membership(place)) level = with_value(level, place, inert == name ? name + "_2" : inert);
  }
  return without_empty_goals(without_mentions(level, FieldKind::category, name));
}

std::string use_text(const Level& level, const Place& place) {
  const std::string& top = place.steps[0].key;
  if (top == "win") return "Winning depends on it";
  if (top == "lose") return "Losing depends on it";
  if (place.steps.size() < 3) return "It is named in " + place.text();

  const std::size_t index = place.steps[1].index.value_or(0);
  if (top == "collisions") return fmt::format("Row {} of the collision table names it", index + 1);
  if (top == "triggers") {
    const std::string_view how = !logic_needs(place)          ? " names it"
                                 : place.steps[2].key == "do" ? of_an_action
                                                              : " needs it";
    return trigger_words(level, index).append(how);
  }

  const std::string owner = top == "types" ? "The type " + in_quotes(place.steps[1].key)
                                           : "The object " + in_quotes(level.objects[index].id);
  if (is_membership(place)) return owner + " belongs to it";
  return owner + " names it in its " + place.steps[2].key;
}

}  // namespace

std::string noun_of(FieldKind kind) {
  if (kind == FieldKind::counter) return "counter";
  return kind == FieldKind::type ? "type" : "category";
}

std::vector<std::string> names_of(const Level& level, FieldKind kind) {
  if (kind == FieldKind::counter) return counter_names(level);
  return kind == FieldKind::type ? type_names(level) : category_names(level);
}

std::string free_name(const Level& level, FieldKind kind, const std::string& wanted) {
  const std::vector<std::string> taken = names_of(level, kind);
  if (!contains(taken, wanted)) return wanted;

  const std::size_t last = wanted.find_last_not_of("0123456789");
  const bool numbered =
      last != std::string::npos && last + 1 < wanted.size() && wanted[last] == '_';
  const std::string stem = numbered ? wanted.substr(0, last) : wanted;
  for (int number = 2;; ++number) {
    std::string name = fmt::format("{}_{}", stem, number);
    if (!contains(taken, name)) return name;
  }
}

std::optional<std::string> name_trouble(const Level& level, FieldKind kind,
                                        const std::string& name) {
  if (name.find_first_not_of(' ') == std::string::npos) return "It needs a name";
  if (contains(names_of(level, kind), name)) {
    return fmt::format("There is a {} called {} already", noun_of(kind), in_quotes(name));
  }
  const auto trouble = kind == FieldKind::counter ? counter_name_trouble(name) : std::nullopt;
  return trouble ? std::optional("It cannot have that name, since " + *trouble) : std::nullopt;
}

std::vector<std::string> uses_of(const Level& level, FieldKind kind, const std::string& name) {
  constexpr std::size_t most_listed = 10;
  std::vector<std::string> uses;
  std::size_t placed = 0;
  std::size_t unlisted = 0;

  for (const Place& place : mentions(level, kind, name)) {
    if (is_objects_type(place)) {
      ++placed;
    } else if (uses.size() == most_listed) {
      ++unlisted;
    } else if (std::string use = use_text(level, place); !contains(uses, use)) {
      uses.push_back(std::move(use));
    }
  }

  // A trigger that goes whole need not be listed for its actions too.
  const std::vector<std::string> all = uses;
  std::erase_if(uses, [&](const std::string& use) {
    return use.ends_with(of_an_action) &&
           contains(all, use.substr(0, use.size() - of_an_action.size()) + " needs it");
  });

  if (placed > 0) {
    uses.insert(uses.begin(), counted(placed, "object") + " of this type in the level");
  }
  if (unlisted > 0) uses.push_back("And " + counted(unlisted, "more use"));
  return uses;
}

Level with_new_type(const Level& level, const std::string& name, const std::string& category) {
  return with_value(level, Place() / "types" / name,
                    Value::record({{"category", category}, {"size", Vec2{32, 32}}}));
}

Level with_new_category(const Level& level, const std::string& name) {
  return with_value(level, Place() / "categories" / name, Value::record());
}

Level with_categories_kept(Level level, const Level& before) {
  const std::vector<std::string> left = category_names(level);
  for (const std::string& name : category_names(before)) {
    if (!contains(left, name) && !mentions(level, FieldKind::category, name).empty()) {
      level = with_new_category(level, name);
    }
  }
  return level;
}

Level with_copy(const Level& level, FieldKind kind, const std::string& name,
                const std::string& copy) {
  if (kind != FieldKind::category) {
    return with_value(level, Place() / map_key(kind) / copy, level.root[map_key(kind)][name]);
  }
  return with_collisions_copied(with_new_category(level, copy), name, copy);
}

Level with_renamed(const Level& level, FieldKind kind, const std::string& name,
                   const std::string& new_name) {
  if (kind == FieldKind::counter) return with_counter_renamed(level, name, new_name);

  Level renamed = with_mentions_turned(level, kind, name, new_name);
  const Value& map = renamed.root[map_key(kind)];
  if (!map.has(name)) return renamed;
  return with_value(renamed, Place() / map_key(kind), map.renamed(name, new_name));
}

Level without_named(const Level& level, FieldKind kind, const std::string& name,
                    const std::string& replacement) {
  Level rest = without_value(level, Place() / map_key(kind) / name);
  if (kind == FieldKind::counter) {
    rest = replacement.empty() ? without_counter(level, name)
                               : with_counter_renamed(rest, name, replacement);
    if (rest.root["counters"] == Value::record()) rest.root = rest.root.without("counters");
    return rest;
  }
  if (rest.root["categories"] == Value::record()) rest.root = rest.root.without("categories");

  if (kind == FieldKind::type) {
    return with_categories_kept(replacement.empty()
                                    ? without_type(rest, name)
                                    : with_mentions_turned(rest, kind, name, replacement),
                                level);
  }
  return with_tidy_rows(replacement.empty() ? without_category(rest, name)
                                            : with_mentions_turned(rest, kind, name, replacement));
}

Level with_type_from_object(const Level& level, std::size_t object, const std::string& name) {
  Object changed = level.objects[object];
  const Value overrides = changed.overrides;

  Value type = level.root["types"][changed.type];
  for (const Member& member : overrides.members()) {
    if (places_object(member.key) || type_record().find(member.key) == nullptr) continue;
    type = member.value.is_null() ? type.without(member.key) : type.with(member.key, member.value);
    changed = with_override(std::move(changed), member.key, {});
  }

  Level result = with_value(level, Place() / "types" / name, type);
  changed.type = name;
  result.objects = result.objects.with(object, std::move(changed));
  return result;
}

}  // namespace kasuri
