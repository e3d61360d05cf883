#include "editor/document/object_edits.hpp"

#include <fmt/core.h>

#include <set>
#include <unordered_set>

#include "editor/document/logic_names.hpp"
#include "editor/document/random_bits.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri {
namespace {

template <class Test>
Selection objects_where(const Level& level, Test test) {
  std::vector<std::size_t> found;
  std::size_t index = 0;
  for (const Object& object : level.objects) {
    if (test(object)) found.push_back(index);
    ++index;
  }
  return Selection(std::move(found));
}

Object with_id(Object object, std::string id) {
  object.id = std::move(id);
  return with_override(std::move(object), "id", {});
}

}  // namespace

std::vector<std::string> fresh_ids(const Level& level, std::size_t count) {
  const std::uint64_t seed = random_bits();
  std::uint64_t draws = 0;

  std::unordered_set<std::string> ids;
  while (ids.size() < count) {
    while (ids.size() < count) {
      ids.insert(id_from(mix(seed, draws++)));
    }
    for (const Object& object : level.objects) {
      ids.erase(object.id);
    }
  }
  return {ids.begin(), ids.end()};
}

Edit with_objects(const Level& level, std::vector<Object> objects) {
  std::vector<std::string> ids = fresh_ids(level, objects.size());
  for (std::size_t i = 0; i < objects.size(); ++i) {
    objects[i] = with_id(std::move(objects[i]), std::move(ids[i]));
  }

  Selection added = Selection::range(level.objects.size(), objects.size());
  return {{level.root, level.objects.appended(std::move(objects))}, std::move(added)};
}

Level without_objects(const Level& level, const Selection& objects) {
  return {level.root, level.objects.without({objects.begin(), objects.end()})};
}

Edit with_duplicates(const Level& level, const Selection& objects, Vec2 offset) {
  std::vector<Object> copies;
  copies.reserve(objects.size());
  for (const std::size_t index : objects) {
    copies.push_back(level.objects[index]);
    copies.back().at += offset;
  }
  return with_objects(level, std::move(copies));
}

Object with_override(Object object, std::string_view key, const Value& value) {
  if (!value.is_null()) {
    object.overrides = object.overrides.with(key, value);
  } else if (object.overrides.has(key)) {
    object.overrides = object.overrides.without(key);
    if (object.overrides.members().empty()) object.overrides = {};
  }
  return object;
}

Level with_label(const Level& level, const Selection& objects, std::string_view key,
                 const std::string& text) {
  const Value value = text.empty() ? Value() : Value(text);
  Level labelled = with_each_object(level, objects, [&](std::size_t, const Object& object) {
    return with_override(object, key, value);
  });
  return with_rename_followed(level, std::move(labelled), text);
}

std::string unused_group_name(const Level& level) {
  std::set<std::string_view> used;
  for (const Object& object : level.objects) {
    used.insert(object.overrides["group"].text());
  }

  for (int number = 1;; ++number) {
    std::string name = fmt::format("Group {}", number);
    if (!used.contains(name)) return name;
  }
}

Selection of_same_types(const Level& level, const Selection& objects) {
  std::set<std::string_view> types;
  for (const std::size_t index : objects) {
    types.insert(level.objects[index].type);
  }
  return objects_where(level, [&](const Object& object) { return types.contains(object.type); });
}

Selection of_type(const Level& level, std::string_view type) {
  return objects_where(level, [&](const Object& object) { return object.type == type; });
}

Level with_sound_ids(const Level& level) {
  std::unordered_set<std::string_view> seen;
  const Selection faulty = objects_where(level, [&](const Object& object) {
    return object.id.empty() || object.overrides.has("id") || !seen.insert(object.id).second;
  });

  std::vector<std::string> ids = fresh_ids(level, faulty.size());
  auto id = ids.begin();
  return with_each_object(level, faulty, [&](std::size_t, const Object& object) {
    return with_id(object, std::move(*id++));
  });
}

std::string objects_text(const Level& level, const Selection& objects) {
  if (objects.size() != 1) return counted(objects.size(), "object");

  const Object& object = level.objects[objects.front()];
  const std::string& name = object.overrides["name"].text();
  return name.empty() ? object.type : name;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace kasuri
