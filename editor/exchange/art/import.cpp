#include "editor/exchange/art/import.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "editor/exchange/import/formats.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"

namespace kasuri::sprites {
namespace {

constexpr std::string_view art_level = R"({
  "format": 2,
  "rules": 2,
  "categories": {"ship": {}, "ship_bullet": {}},
  "collisions": [{"who": "enemy", "hits": ["ship", "ship_bullet"], "effect": "damage"}]
})";

Level level_around(const ArtType& art) {
  const Vec2 size = art.type["size"].pair().value_or(Vec2());
  const Vec2 field{std::max(480.0, size.x + 64), std::max(640.0, size.y + 64)};

  const Value root = built_in_json(art_level)
                         .with("name", art.name)
                         .with("field", Value::record({{"size", field}}))
                         .with("types", Value::record({{art.name, art.type}}));
  return {root, ObjectList(std::vector<Object>{{art.name, art.name, field / 2}})};
}

/// Whether a type is of an earlier import of this source, which may have been moved since.
bool is_earlier_import(const Member& type, const std::string& folder, const ArtSource& source,
                       const std::string& name) {
  const std::string own = join_path(folder, type.value["sprite"]["source"].text());
  return is_made_from(type.value, folder, source) ||
         (follows_source(type.value) && type.key == name && !file_exists(own));
}

}  // namespace

Result<ArtImport> import_art(const ArtSource& source, const std::string& folder) {
  const ArtFolders folders{folder, "."};
  FilesRead read;
  Result<ArtType> art = read.during([&] { return make_art_type(source, folders); });
  if (!art) return tl::make_unexpected(art.error());

  // The artist's JSON sheet, whether or not it is the source, has the name that the level would.
  ImportedLevel level{art->name + ".json", level_around(*art)};
  if (art_format_of(join_path(folder, level.file))) {
    level.file = art->name + "-level.json";
  }

  Import import{.format = art->format, .source = source.path, .read = std::move(read)};
  const std::string path = join_path(folder, level.file);
  const auto earlier = read_file(path).and_then(
      [&](std::string text) { return parse_own_level(std::move(text), path); });
  const Value types = earlier ? earlier->level.root["types"] : Value();
  const ArtSource as_read{source.path, art->options};
  const std::string name = art->name;

  Level updated = earlier ? earlier->level : Level();
  bool is_update = false;
  for (const Member& type : types.members()) {
    if (!is_earlier_import(type, folder, as_read, name)) continue;

    art = update_art_type(type.value, source, folders);
    if (!art) return tl::make_unexpected(art.error());

    is_update = true;
    updated = with_updated_art(updated, type.key, *art);
    level = {level.file, updated, !earlier->source.had_comments};
    if (art->sheet && !file_exists(join_path(folder, art->sheet_path()))) {
      import.files[art->sheet_path()] = art->sheet;
    }
  }
  if (!is_update) import.files[art->sheet_path()] = art->sheet;

  import.levels.push_back(std::move(level));
  import.notes = art->notes;
  return ArtImport{std::move(import), std::move(*art)};
}

}  // namespace kasuri::sprites
