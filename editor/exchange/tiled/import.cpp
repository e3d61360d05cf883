#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

#include "editor/exchange/import/formats.hpp"
#include "editor/exchange/tiled/objects.hpp"
#include "editor/exchange/tiled/properties.hpp"
#include "shared/check/validate.hpp"
#include "shared/format/files.hpp"
#include "shared/level/settings.hpp"
#include "shared/level/starter.hpp"
#include "shared/level/upgrade.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

/// Moves the objects of an infinite map to the origin, and gives the size that they cover.
Vec2 gathered_at_origin(std::vector<Object>& objects, const Value& types, ImportNotes& notes) {
  if (objects.empty()) return PlayField().size;

  std::map<std::string_view, Vec2> sizes;
  for (const Member& type : types.members()) {
    sizes[type.key] = type.value["size"].pair().value_or(Vec2{});
  }
  Vec2 least;
  Rect covered{objects.front().at, objects.front().at};
  for (const Object& object : objects) {
    const Vec2 size = object.overrides["size"].pair().value_or(sizes[object.type]);
    covered = covered.united(Rect::around(object.at, size / 2));
    least = {std::min(least.x, object.at.x), std::min(least.y, object.at.y)};
  }

  // A tall tile that only reaches over the edge is no reason to move the map.
  const Vec2 shift{least.x < 0 ? std::ceil(-covered.min.x) : 0,
                   least.y < 0 ? std::ceil(-covered.min.y) : 0};
  if (shift != Vec2{}) {
    notes.add(
        fmt::format("the map is infinite, and everything is moved by {}, {} to be on the field",
                    number_text(shift.x), number_text(shift.y)));
    for (Object& object : objects) {
      object.at = tiled::tidy(object.at + shift);
    }
  }
  return {std::max(std::ceil(covered.max.x + shift.x), 1.0),
          std::max(std::ceil(covered.max.y + shift.y), 1.0)};
}

/// Those of the categories that a level's objects have.
Value categories_in_use(const Level& level, const Value& categories) {
  std::set<std::string_view> types;
  for (const Object& object : level.objects) {
    types.insert(object.type);
  }

  std::set<std::string_view> used;
  for (const Member& type : level.root["types"].members()) {
    if (types.contains(type.key)) used.insert(type.value["category"].text());
  }
  std::vector<Value> kept;
  std::copy_if(categories.items().begin(), categories.items().end(), std::back_inserter(kept),
               [&](const Value& category) { return used.contains(category.text()); });
  return Value::list(std::move(kept));
}

/// The settings of a map that was made in Tiled. It can be won and lost only if it has a player.
Value starter_settings(const Level& level, const std::string& name) {
  const Value starter = starter_level().root;
  Value root = Value::record({{"name", name},
                              {"background", Value::record({{"art", "plain"}})},
                              {"collisions", starter["collisions"]}});

  const Value lost = categories_in_use(level, starter["lose"]["lost"]);
  const Value clear = categories_in_use(level, starter["win"]["clear"]);
  if (!lost.items().empty()) {
    root = root.with("lose", Value::record({{"lost", lost}}));
    if (!clear.items().empty()) root = root.with("win", Value::record({{"clear", clear}}));
  }
  return root;
}

/// With those properties of layers that are no keys.
Value with_layers_meta(const Value& root, const tiled::Map& map) {
  std::vector<Value> layers;
  ImportNotes told_already;
  for (const tiled::MapLayer& layer : map.layers) {
    for (const Value& properties : layer.properties) {
      const Value meta =
          tiled::suitable_properties(properties, type_record(), told_already)["meta"];
      if (meta.is_record()) layers.push_back(meta.with("layer", layer.name));
    }
  }
  if (layers.empty()) return root;
  return root.with("meta", Value::record({{"layers", Value::list(std::move(layers))}}));
}

/// Where the key that a problem is about stands: in the level, a type or an object.
Place key_place(const Problem& problem) {
  Place place = problem.place;
  const bool nested =
      !place.empty() && (place.steps[0].key == "types" || place.steps[0].key == "objects");
  const std::size_t length = nested ? 3 : 1;
  if (place.steps.size() < length || place.steps[length - 1].key == "at") return {};

  place.steps.resize(length);
  return place;
}

/// Where a property makes an error that shows only in the whole level, it goes to `meta`, and the
/// key back to what `plain` says.
Level with_misfits_in_meta(Level level, const Value& plain, ImportNotes& notes) {
  // The check lists only so many problems at a time.
  constexpr int rounds = 20;

  for (int round = 0; round < rounds; ++round) {
    std::set<std::string> moved;
    for (const Problem& problem : validate(level)) {
      const Place place = key_place(problem);
      if (problem.severity != Severity::error || place.empty()) continue;

      const std::string& key = place.steps.back().key;
      const auto value = value_at(level, place);
      if (!value || (place.steps.size() == 1 && *value == plain[key])) continue;
      if (!moved.insert(place.pointer()).second) continue;

      tiled::note_misfit(key, problem.message, notes);
      level = with_value(without_value(level, place), place.parent() / "meta" / key, *value);
      if (place.steps.size() == 1 && plain.has(key)) level = with_value(level, place, plain[key]);
    }
    if (moved.empty()) break;
  }
  return level;
}

Level level_of(const tiled::Map& map, const Value& properties, std::vector<Object> objects,
               const Value& types, const std::string& name, ImportNotes& notes) {
  const tiled::Grid grid(map.data);
  if (!grid.is_orthogonal()) {
    notes.add(
        "the map is not orthogonal: everything is placed as Tiled draws it, and a tile with no "
        "collision shapes has an upright box");
  }
  const Vec2 size =
      map.data["infinite"].flag() ? gathered_at_origin(objects, types, notes) : grid.size();

  // A map that was exported from a level has that level's versions, and one with no `rules`
  // means 1.
  const bool exported = tiled::is_exported(map.data);
  Level level{Value::record({{"format", level_format},
                             {"rules", exported ? 1 : level_rules},
                             {"field", Value::record({{"size", size}})},
                             {"types", types}}),
              ObjectList(std::move(objects))};
  if (!exported) level.root = tiled::merged(level.root, starter_settings(level, name));
  level.root = with_layers_meta(level.root, map);

  const Value plain = level.root;
  level.root = tiled::merged(plain, tiled::from_properties(properties, level_record()));
  if (level.root["field"].is_record() && !level.root["field"].has("size")) {
    level = with_value(level, Place() / "field" / "size", size);
  }

  if (!exported) level = with_misfits_in_meta(std::move(level), plain, notes);

  const auto color = map.data["backgroundcolor"].color();
  if (color && *color != settings_of(level).background.color) {
    level = with_value(level, Place() / "background" / "color", color_text(*color));
  }
  return level;
}

/// An exported level of older rules, to which Tiled has added what those do not have.
Level upgraded_for_drawing(const Level& level, ImportNotes& notes) {
  if (version_changes(level).empty()) return level;

  std::vector<Place> drawn = newer_keys(level);
  std::erase_if(drawn, [](const Place& place) {
    constexpr std::array<std::string_view, 5> keys{"polygon", "capsule", "angle", "name", "clips"};
    return std::ranges::count(keys, place.steps.back().key) == 0;
  });
  notes.add(fmt::format(
      "the level is upgraded to rules {}, which its new shapes or animations need", level_rules));
  return upgraded(level, drawn).level;
}

}  // namespace

Task<Result<Import>> import_tiled(std::string bytes, std::string path, std::string name) {
  ImportNotes notes;
  tiled::MapFiles files;
  tiled::Classes classes(path, files, notes);
  const auto map = tiled::parse_map(std::move(bytes), path, files, classes, notes);
  if (!map) co_return tl::make_unexpected(map.error());

  const Value properties = classes.with_defaults(map->data, "map");
  tiled::MapAssets assets(files, notes);
  tiled::MapTypes types(*map, classes, assets, notes);
  Task<std::vector<Object>> placing = tiled::place_objects(*map, types, notes);
  while (!placing.step()) {
    co_yield placing.progress();
  }
  if (const auto excess = types.excess()) co_return failure("limit", path, *excess);

  Level placed = level_of(*map, properties, placing.finish(), types.all(), name, notes);
  if (types.needs_rules_2()) placed = upgraded_for_drawing(placed, notes);
  co_yield placing.progress();

  const std::vector<Problem> problems = validate(placed);
  if (const Problem* error = first_error(problems)) {
    co_return failure(error->code, path, "does not make a valid level: " + error->message);
  }

  const std::string& own_folder = properties[tiled::own_property].text();
  auto level = assets.with_files_taken(placed, join_path(folder_of(path), normal_path(own_folder)));
  if (!level) co_return tl::make_unexpected(level.error());

  for (const auto& set : map->tilesets) {
    set->note_leftovers(notes);
  }
  files.note_unused(notes);

  Import import;
  import.levels.push_back({plain_name(name, "map") + ".json", std::move(*level)});
  import.files = std::move(assets.taken);
  import.notes = notes.as_warnings(path);
  co_return import;
}

}  // namespace kasuri
