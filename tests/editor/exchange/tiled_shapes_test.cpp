#include <fmt/core.h>

#include <algorithm>

#include "editor/exchange/tiled/export.hpp"
#include "imported.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "tests/support/catch.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

/// A map with these objects, and a row of four tiles of 16 px that have these of their own.
Import map_of_shapes(const std::string& objects, const std::string& tiles = {},
                     const std::string& orientation = "orthogonal") {
  const TempFolder folder;
  folder.write("t.png", encode_png(Image::filled(64, 16, {255, 0, 0, 255})));
  return imported(folder.write(
      "a.tmx",
      fmt::format("<map orientation='{}' width='20' height='20' tilewidth='16' tileheight='16'>"
                  "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='4'>"
                  "<image source='t.png' width='64' height='16'/>{}</tileset>"
                  "<objectgroup>{}</objectgroup></map>",
                  orientation, tiles, objects)));
}

bool covers_point(const Level& level, std::string_view id, Vec2 point, double age = 0) {
  const Parts parts = parts_in(level, id);
  const Pose pose{.at = object_in(level, id).at, .age = age};
  return std::ranges::any_of(hitboxes_of(parts, pose).hitboxes, [&](const Hitbox& hitbox) {
    return overlaps(posed(parts, hitbox, pose), Shape::circle(point, 0.01));
  });
}

constexpr const char* knight_text = R"({
  "format": 2, "rules": 2, "field": {"size": [320, 320]},
  "types": {
    "knight": {"category": "enemy", "size": [32, 32], "spin": 1.5, "facing": "left",
      "hitboxes": [{"name": "body", "polygon": [[-9.123456789, -9], [0, -2], [9, -9], [0, 12]]},
                   {"capsule": [[-4, -4], [4.000000001, 2]], "radius": 3, "upright": true},
                   {"box": [20, 4], "angle": 33.3333333333, "offset": [1, 2]}],
      "clips": {"rest": {"frames": [{"ticks": 9}], "loop": false},
                "swing": {"frames": [{"ticks": 1}, {"ticks": 7, "hitboxes": [{"name": "sword", "box": [20, 4]}]},
                                     {}, {"ticks": 2, "hitboxes": []}]}},
      "clip_for": {"idle": "swing", "hit": "rest"}}
  },
  "objects": [{"id": "k", "type": "knight", "at": [100, 100]},
              {"id": "t", "type": "knight", "at": [200, 100], "rotation": 30, "flip": "x"}]
})";

/// A level and the map that it is exported as.
struct ExportedMap {
  explicit ExportedMap(const std::string& text) : level(parse_level(text, "a.json").value().level) {
    REQUIRE(export_tiled(level, folder.path(), folder / "map.tmj"));
    map = parse_json(folder.read("map.tmj"), "map.tmj").value().value;
  }

  Value at(const std::string& pointer) const {
    const Value* found = find_at(map, Place::from_pointer(pointer).value());
    return found != nullptr ? *found : Value();
  }

  void set(const std::string& pointer, const Value& value) {
    map = with_at(map, Place::from_pointer(pointer).value(), value);
  }

  Import back() const { return imported_text(json_pretty(map), folder / "map.tmj"); }

  TempFolder folder;
  Level level;
  Value map;
};

}  // namespace

TEST_CASE("each polygon of a map collides as it is drawn, and is drawn as it collides") {
  const Import import = map_of_shapes(
      "<object id='1' x='0' y='100'><polygon points='0,0 20,-60 40,-10 60,-60 80,0'/></object>"
      "<object id='2' x='200' y='100' rotation='90'><polygon points='0,0 40,0 0,20'/></object>");
  const Level level = stage_of(import).level;
  CHECK(import.notes.size() == 1);
  CHECK(has_note(import, "a tileset that the map does not use"));
  CHECK(covers_point(level, "o1", {20, 45}));
  CHECK_FALSE(covers_point(level, "o1", {40, 60}));
  CHECK(covers_point(level, "o2", {198, 130}));
  CHECK_FALSE(covers_point(level, "o2", {185, 130}));

  const Image picture = picture_of(level, assets_in(import, level));
  CHECK(picture.at(20, 60).a > 0);
  CHECK(picture.at(40, 60).a == 0);
  CHECK(picture.at(197, 110).a > 0);
  CHECK(picture.at(185, 130).a == 0);
}

TEST_CASE("a capsule is rounded on its shorter sides") {
  const Level level =
      stage_of(
          map_of_shapes("<object id='1' x='16' y='16' width='64' height='32'><capsule/></object>"
                        "<object id='2' x='100' y='0' width='10' height='40'><capsule/></object>"))
          .level;
  CHECK(parts_in(level, "o1").hitboxes.at(0).capsule == std::vector<Vec2>{{-16, 0}, {16, 0}});
  CHECK(parts_in(level, "o1").hitboxes.at(0).radius == 16);
  CHECK(parts_in(level, "o2").hitboxes.at(0).capsule == std::vector<Vec2>{{0, -15}, {0, 15}});
  CHECK(parts_in(level, "o2").hitboxes.at(0).radius == 5);
}

TEST_CASE("turned boxes, ellipses, lines and crossed polygons cover what they do in Tiled") {
  const Import import = map_of_shapes(
      "<object id='1' x='0' y='0' width='100' height='4' rotation='45'/>"
      "<object id='2' x='100' y='0' width='100' height='20'><ellipse/></object>"
      "<object id='3' x='0' y='200'><polyline points='0,0 50,-50 100,0'/></object>"
      "<object id='4' x='200' y='200'><polygon points='0,0 40,40 40,0 0,40'/></object>");
  const Level level = stage_of(import).level;
  CHECK(covers_point(level, "o1", {59, 61}));
  CHECK_FALSE(covers_point(level, "o1", {60, 50}));
  for (int angle = 0; angle < 360; angle += 7) {
    const Vec2 rim = scaled(direction(angle), {50, 10});
    CHECK(covers_point(level, "o2", Vec2{150, 10} + rim * 0.97));
    CHECK_FALSE(covers_point(level, "o2", Vec2{150, 10} + rim * 1.01));
  }
  CHECK(covers_point(level, "o3", {75, 175}));
  CHECK_FALSE(covers_point(level, "o3", {50, 190}));
  CHECK(covers_point(level, "o4", {200, 220}));
  CHECK(has_note(import, "only the outline collides"));
}

TEST_CASE("a rectangle of an isometric map is a diamond") {
  const Level level =
      stage_of(map_of_shapes("<object id='1' width='64' height='32'/>", {}, "isometric")).level;
  CHECK(covers_point(level, "o1", {160, 2}));
  CHECK(covers_point(level, "o1", {190, 32}));
  CHECK_FALSE(covers_point(level, "o1", {190, 2}));
}

TEST_CASE("a tile's shapes keep their names, and follow its object's flip, stretch and turn") {
  const Level level = stage_of(map_of_shapes("<object id='1' gid='2147483649' x='100' y='100' "
                                             "width='64' height='32' rotation='90'/>",
                                             "<tile id='0'><objectgroup><object name='slope' x='0' "
                                             "y='16'><polygon points='0,0 8,0 8,-8'/></object>"
                                             "<object name='bar' x='8' y='0' width='8' height='2' "
                                             "rotation='30'/></objectgroup></tile>"))
                          .level;
  const Parts type = parts_of(level, object_in(level, "o1").type);
  CHECK(type.hitboxes.at(0).name == "slope");
  CHECK(type.hitboxes.at(1).angle == 30);

  // The corners go to (100, 164), (100, 132) and (116, 132).
  CHECK(covers_point(level, "o1", {101, 160}));
  CHECK(covers_point(level, "o1", {114, 133}));
  CHECK_FALSE(covers_point(level, "o1", {112, 150}));
  CHECK(parts_in(level, "o1").hitboxes.at(1).name == "bar");
}

TEST_CASE("an animation keeps its order, its lengths and the shapes of its frames") {
  const Import import = map_of_shapes(
      "<object id='1' gid='1' x='0' y='16'/><object id='2' gid='1' x='100' y='32' width='32' "
      "height='32'/>",
      "<tile id='0'><animation><frame tileid='0' duration='100'/><frame tileid='1' duration='25'/>"
      "<frame tileid='2' duration='25'/><frame tileid='1' duration='500'/></animation></tile>"
      "<tile id='2'><objectgroup><object width='4' height='4'/></objectgroup></tile>");
  const Level level = stage_of(import).level;
  CHECK(import.notes.empty());

  std::string frames;
  const Parts parts = parts_in(level, "o1");
  for (const Frame& frame : parts.clips.at(0).second.frames) {
    frames += fmt::format("{}:{} ", frame.region.value()[0], frame.ticks);
  }
  CHECK(frames == "0:6 16:2 32:1 16:30 ");
  CHECK(covers_point(level, "o1", {12, 12}, 7));
  CHECK_FALSE(covers_point(level, "o1", {12, 12}, 8));
  CHECK(covers_point(level, "o1", {12, 12}, 9));
  CHECK(covers_point(level, "o2", {107, 7}, 8));
  CHECK_FALSE(covers_point(level, "o2", {109, 9}, 8));
}

TEST_CASE("an animation stops on a frame that has no length") {
  const Level level =
      stage_of(map_of_shapes("<object id='1' gid='1'/>",
                             "<tile id='0'><animation><frame tileid='1' duration='50'/><frame "
                             "tileid='2' duration='0'/>"
                             "<frame tileid='3' duration='50'/></animation></tile>"))
          .level;
  const Clip clip = parts_in(level, "o1").clips.at(0).second;
  CHECK(clip.frames.size() == 2);
  CHECK_FALSE(clip.loop);
}

TEST_CASE("shapes and clips go out as Tiled's own, and come back the same") {
  const ExportedMap out(knight_text);
  const std::string shapes = "/tilesets/0/tiles/0/objectgroup/objects/";
  CHECK(out.at(shapes + "0/name") == "body");
  CHECK(out.at(shapes + "0/polygon").items().size() == 4);
  CHECK(out.at(shapes + "1/capsule").flag());
  CHECK(out.at(shapes + "1/width").number() == Approx(16));
  CHECK(out.at(shapes + "2/rotation").number() == Approx(33.3333));
  CHECK(out.at("/tilesets/0/tiles/0/animation/1/duration") == 116);
  CHECK(out.at("/tilesets/0/tiles/3/objectgroup/objects/0/name") == "sword");

  const Import import = out.back();
  CHECK(write_level(import.levels[0].level) == write_level(out.level));
  CHECK(import.notes.empty());
}

TEST_CASE("points, names and frames that are changed in Tiled come back") {
  ExportedMap out(knight_text);
  const std::string tile = "/tilesets/0/tiles/0/";
  out.set(tile + "objectgroup/objects/0/polygon/3/y", 15);
  out.set(tile + "objectgroup/objects/1/capsule", false);
  out.set(tile + "objectgroup/objects/1/rotation", 0);
  out.set(tile + "objectgroup/objects/2/name", "arm");
  out.set(tile + "animation/0/duration", 200);
  out.set("/tilesets/0/tiles/3/objectgroup/objects/0/width", 24);

  const Parts knight = parts_of(out.back().levels[0].level, "knight");
  CHECK(knight.hitboxes.at(0).polygon.at(3) == Vec2{0, 15});
  CHECK(knight.hitboxes.at(1).capsule == std::vector<Vec2>{{-5, 0}, {5, 0}});
  CHECK(knight.hitboxes.at(1).upright);
  CHECK(knight.hitboxes.at(2).name == "arm");

  const std::vector<Frame>& swing = knight.clips.at(1).second.frames;
  CHECK(swing.at(0).ticks == 12);
  CHECK(swing.at(1).hitboxes.value().at(0).box == Vec2{20, 4});
  CHECK(swing.at(2).hitboxes.value().at(0).box == Vec2{24, 4});
}

TEST_CASE("edits to an animation that cannot come back are reported") {
  ExportedMap knight(knight_text);
  knight.set("/tilesets/0/tiles/0/animation", Value::list());
  CHECK(has_note(knight.back(), "an animation that was removed stays"));

  ExportedMap bug(R"({"format": 2, "rules": 2, "field": {"size": [64, 64]},
    "types": {"bug": {"category": "enemy", "sprite": {"image": "bug.png", "columns": 3}}}})");
  CHECK_FALSE(has_note(bug.back(), "plain sprite"));
  bug.set("/tilesets/0/tiles/0/animation/1/tileid", 3);
  CHECK(has_note(bug.back(), "an edit to the frames of a plain sprite"));
}

TEST_CASE("a turned object of rules 1 is exported with its hitboxes where they collide") {
  const std::string flip = GENERATE("none", "x");
  ExportedMap out(R"({"format": 1, "rules": 1, "field": {"size": [320, 320]},
    "types": {"bar": {"category": "wall", "size": [40, 8], "hitboxes": [{"box": [30, 4], "offset": [5, 0]}]}},
    "objects": [{"id": "b", "type": "bar", "at": [100, 100], "rotation": 30, "flip": ")" +
                  flip + R"("}]})");
  CHECK(write_level(out.back().levels[0].level) == write_level(out.level));

  // Without Kasuri's own properties, it is read as any other program would read it.
  for (const char* owner : {"", "/tilesets/0", "/tilesets/0/tiles/1",
                            "/tilesets/0/tiles/1/objectgroup/objects/0", "/layers/0/objects/0"}) {
    out.set(std::string(owner) + "/properties", Value::list());
  }
  out.set("/tilesets/0/tiles/1/type", "other");
  out.set("/layers/0/objects/0/type", "other");
  const Rect seen = hitbox_bounds(parts_in(out.back().levels[0].level, "o1"));
  const Rect played = hitbox_bounds(parts_in(out.level, "b"));
  CHECK(length(seen.min - played.min) + length(seen.max - played.max) < 0.01);
}

TEST_CASE("a polygon that is drawn into a level of rules 1 upgrades it") {
  ExportedMap out(
      R"({"format": 1, "field": {"size": [64, 64]}, "types": {"rock": {"category": "wall"}}})");
  out.set(
      "/tilesets/0/tiles/0/objectgroup/objects/1",
      parse_json(
          R"({"x": 8, "y": 8, "polygon": [{"x": 0, "y": 0}, {"x": 4, "y": 0}, {"x": 0, "y": 4}]})",
          "")
          .value()
          .value);
  const Import import = out.back();
  CHECK(has_note(import, "upgraded to rules 2"));
  CHECK(parts_of(stage_of(import).level, "rock").hitboxes.at(1).polygon ==
        std::vector<Vec2>{{0, 0}, {4, 0}, {0, 4}});
}

TEST_CASE("the real Tiled keeps every shape and frame", "[.published]") {
  if (!tiled_is_installed()) return;

  const ExportedMap out(knight_text);
  const TempFolder& folder = out.folder;
  run_tiled("tiled", {"--export-map", "tmx", folder / "map.tmj", folder / "map.tmx"}, folder);
  run_tiled("tiled", {"--export-map", "json", folder / "map.tmx", folder / "again.tmj"}, folder);
  for (const char* name : {"map.tmx", "again.tmj"}) {
    CHECK(write_level(imported(folder / name).levels[0].level) == write_level(out.level));
  }
}
