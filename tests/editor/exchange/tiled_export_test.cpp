#include "editor/exchange/tiled/export.hpp"

#include "imported.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_level.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

/// Numbers with more digits than Tiled saves, and text that XML does not like.
constexpr const char* awkward_text = R"({
  "format": 1, "rules": 1, "name": "[<\"A\" & 弾>]\n\u0001", "field": {"size": [480, 640]},
  "surprise": {"a": 1},
  "types": {
    "zeta": {"category": "enemy", "size": [33.3, 20], "tint": "#ff800080", "meta": {"a": [1], "hp": 2},
             "hitboxes": [{"radius": 3.14159265358979, "offset": [0.1, -7]},
                          {"box": [10, 4], "category": "armor", "vulnerability": 0.30000000000000004}],
             "sine": {"amplitude": 12.345678912345}},
    "alpha": {"category": "ship", "control": {"speed": 4}, "label": "12"},
    "ghost": {"category": "enemy", "hitboxes": []}
  },
  "collisions": [{"who": "ship", "hits": ["enemy", "armor"], "effect": "damage"}],
  "objects": [
    {"id": "a", "type": "zeta", "at": [123.456789012345, 77.7777777777], "health": 2.123456789012},
    {"id": "A", "type": "zeta", "at": [300, 200], "flip": "x", "rotation": 33.123456789, "scale": 1.7},
    {"id": "7", "type": "alpha", "at": [240, 500], "name": "Our ship", "group": "Us"},
    {"id": "g", "type": "ghost", "at": [100, 400], "tint": "#00ff00", "flip": "none"},
    {"id": "n", "type": "zeta", "at": [400, 400], "sine": null}
  ]
})";

Level awkward_level() {
  return parse_level(awkward_text, "awkward.json").value().level;
}

/// The level that comes back after the map's JSON is changed, as Tiled would change it.
Level after_edit(const std::vector<std::pair<std::string, Value>>& edits) {
  const TempFolder folder;
  REQUIRE(export_tiled(awkward_level(), folder.path(), folder / "map.tmj"));

  Value map = parse_json(folder.read("map.tmj"), "map.tmj").value().value;
  for (const auto& edit : edits) {
    const Place place = Place::from_pointer(edit.first).value();
    const Value* old = find_at(map, place);
    const bool adds = edit.second.is_number() && old != nullptr;
    map = with_at(map, place, adds ? old->number() + edit.second.number() : edit.second);
  }
  return imported_text(json_pretty(map), folder / "map.tmj").levels[0].level;
}

std::uint64_t hash_after_play(const Stage& stage) {
  World world = start(stage, {.seed = 7});
  Stepper stepper;
  while (world.tick < 600 && !world.over()) {
    const auto x = static_cast<std::int8_t>(world.tick / 40 % 2 == 0 ? 90 : -90);
    stepper.step(stage, world, {.x = x, .fire = true});
  }
  return hash_of(world);
}

/// Out as JSON, through Tiled as XML and again as JSON, each time into another folder.
Import through_tiled(const Level& level, const std::string& level_folder,
                     const TempFolder& folder) {
  REQUIRE(export_tiled(level, level_folder, folder / "out 地図/map.tmj"));
  REQUIRE(make_folders(folder / "xml"));
  run_tiled("tiled", {"--export-map", "tmx", folder / "out 地図/map.tmj", folder / "xml/map.tmx"},
            folder);
  run_tiled("tiled", {"--export-map", "json", folder / "xml/map.tmx", folder / "map.json"}, folder);

  Import import = imported(folder / "map.json");
  CHECK(write_level(imported(folder / "xml/map.tmx").levels[0].level) ==
        write_level(import.levels[0].level));
  return import;
}

}  // namespace

TEST_CASE("an exported map comes back as the same level") {
  CHECK(write_level(after_edit({})) == write_level(awkward_level()));
}

TEST_CASE("counters, triggers, children, beams and formulas come back from a map") {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const TempFolder folder;
    const Level level = random_logic_level(seed);
    REQUIRE(export_tiled(level, folder.path(), folder / "map.tmj"));
    CHECK(write_level(imported(folder / "map.tmj").levels[0].level) == write_level(level));
  }
}

TEST_CASE("moving an object in Tiled changes its position, and nothing else") {
  const Level level = after_edit({{"/layers/0/objects/0/x", 10}});
  CHECK(level.objects[0].at.x == Approx(133.4568));
  CHECK(write_level(level) ==
        write_level(with_value(awkward_level(), Place() / "objects" / 0 / "at" / 0,
                               level.objects[0].at.x)));
}

TEST_CASE("resizing, flipping and turning an object in Tiled take its hitboxes along") {
  const Level level = after_edit({{"/layers/0/objects/2/width", 16},
                                  {"/layers/0/objects/2/height", 16},
                                  {"/layers/0/objects/0/gid", 2147483648.0},
                                  {"/layers/0/objects/4/rotation", 90}});
  CHECK(parts_in(level, "7").size == Vec2{32, 32});
  CHECK(parts_in(level, "7").hitboxes.at(0).radius == 16);
  CHECK(object_in(level, "7").at == Vec2{248, 492});
  CHECK(parts_in(level, "a").flip == Flip::x);
  CHECK(parts_in(level, "n").hitboxes.at(1).box == Vec2{4, 10});
}

TEST_CASE("a tile's collision shape and properties, changed in Tiled, change its type") {
  const Level level = after_edit(
      {{"/tilesets/0/tiles/1/objectgroup/objects/0/x", 3},
       {"/tilesets/0/tiles/1/properties/99", Value::record({{"name", "score"}, {"value", 9}})},
       {"/height", 2}});
  CHECK(parts_of(level, "alpha").hitboxes.at(0).offset == Vec2{3, 0});
  CHECK(parts_of(level, "alpha").score == 9);
  CHECK(settings_of(level).field.size == Vec2{480, 704});
}

TEST_CASE("objects that are added, copied or given another tile in Tiled come back") {
  const Value added = Value::record({{"id", 50}, {"gid", 2}, {"x", 0}, {"y", 16}});
  const Value id = Value::list({Value::record({{"name", "id"}, {"value", "a"}})});
  const Level level = after_edit({{"/layers/0/objects/5", added},
                                  {"/layers/0/objects/6", added.with("properties", id)},
                                  {"/layers/0/objects/4/gid", 2}});
  CHECK(level.objects[5] == Object{"o50", "alpha", {8, 8}, {}});
  CHECK(level.objects[6].id == "a-2");
  CHECK(level.objects[4].type == "ghost");
}

TEST_CASE("the real Tiled keeps every digit and letter of a level", "[.published]") {
  if (!tiled_is_installed()) return;

  const TempFolder folder;
  const Import import = through_tiled(awkward_level(), folder.path(), folder);
  CHECK(write_level(import.levels[0].level) == write_level(awkward_level()));
}

TEST_CASE("each sample goes through the real Tiled and plays to the same hash", "[.published]") {
  if (!tiled_is_installed()) return;

  REQUIRE(sample_levels().size() >= 3);
  for (const std::string& path : sample_levels()) {
    INFO(path);
    const TempFolder folder;
    const Level level = load_level(path).value().level;
    const Assets assets = load_assets(level, folder_of(path));

    const Import import = through_tiled(level, folder_of(path), folder);
    CHECK(hash_after_play(stage_of(import)) == hash_after_play(compile(level, assets).value()));
    CHECK(import.notes.empty());

    // Tiles have no room for the glow around built-in art, so the two are not quite the same.
    run_tiled("tmxrasterizer", {folder / "out 地図/map.tmj", folder / "map.png"}, folder);
    CHECK(share_that_differs(picture_of(level, assets),
                             decode_image(folder.read("map.png"), "map").value()) < 0.15);
  }
}
