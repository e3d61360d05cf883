#include <fmt/core.h>

#include <string>
#include <vector>

#include "project.hpp"
#include "runtime/media/image.hpp"
#include "shared/format/files.hpp"
#include "shared/format/json.hpp"
#include "shared/format/level_file.hpp"
#include "shared/format/pack_file.hpp"
#include "tests/support/catch.hpp"

// tests/export/engines runs the Lua and the C, and compares their overlaps with Kasuri's.

namespace kasuri {
namespace {

Value json_of(const std::string& text) {
  return parse_json(text, "").value().value;
}

/// A project whose level has these types. Its `sheet.png` is 32 by 8.
struct EngineProject : testing::ExportProject {
  explicit EngineProject(const std::string& types, const std::string& rest = "", int version = 2) {
    folder.write("game/art/sheet.png", encode_png(Image::filled(32, 8, {})));
    folder.write("game/level.json",
                 fmt::format(R"({{"format": {0}, "rules": {0}, "field": {{"size": [99, 99]}},
                                  "types": {{{1}}}{2}}})",
                             version, types, rest.empty() ? "" : ", " + rest));
  }

  ExportReport send(ExportTarget target, const std::string& output) const {
    return export_game(request(target, output));
  }

  Value document() const {
    const ExportReport report = send(ExportTarget::hitboxes, "out/a.json");
    for (const Problem& problem : report.problems) {
      UNSCOPED_INFO(describe(problem));
    }
    REQUIRE(report.done());
    return json_of(folder.read("out/a.json"));
  }

  Value type() const { return document()["types"]["a"]; }

  bool scene_has(const std::string& name, const std::string& text) const {
    return folder.read("out/" + name).find(text) != std::string::npos;
  }
};

/// Each member of `expected` is in `value`.
void check_members(const Value& value, const std::string& expected) {
  const Value wanted = json_of(expected);
  for (const Member& member : wanted.members()) {
    INFO(member.key);
    REQUIRE(value.has(member.key));
    CHECK(json_line(value[member.key]) == json_line(member.value));
  }
}

}  // namespace

TEST_CASE("every engine's export says that it leaves out beams and what actions change") {
  const EngineProject project(
      R"("ray": {"category": "b"},
         "a": {"category": "a", "weapons": [{"bullet": "ray", "beam": {}}]})",
      R"("triggers": [{"when": {"tick": 1}, "do": [{"change": {"type": "a"}, "keys": {"scale": 2}},
                                                  {"change": {"type": "a"}, "keys": {"score": 2}}]}])");
  const ExportReport report = project.send(
      GENERATE(ExportTarget::hitboxes, ExportTarget::lua, ExportTarget::c, ExportTarget::godot),
      "out/a");
  CHECK(report.done());

  std::string places;
  for (const Problem& problem : report.problems) {
    if (problem.code == "left-out") places += problem.place.pointer() + " ";
  }
  CHECK(places == "/types/a/weapons/0/beam /triggers/0/do/0 ");
}

TEST_CASE("the hitboxes of a bare type have every default filled in") {
  const Value document =
      EngineProject(R"("a": {"category": "enemy", "size": [20, 10]}, "b": {"category": "ship"})",
                    R"("collisions": [{"who": "ship", "hits": ["enemy"], "effect": "graze"}])")
          .document();

  check_members(document, R"({"format": 1, "kind": "hitboxes", "collisions": [
    {"who": "ship", "hits": ["enemy"], "effect": "graze", "detect": "swept", "take": "all",
     "once": true, "score": null}]})");
  check_members(document["types"]["a"], R"({"size": [20, 10], "spin": 0, "face": false,
    "zones": [], "clips": {}, "phases": [], "variants": [], "hitboxes": [
    {"name": "", "category": "enemy", "shape": "circle", "center": [0, 0], "radius": 10,
     "upright": false, "vulnerability": 1}]})");
}

TEST_CASE("exported hitboxes are scaled, flipped and then turned, unless they are upright") {
  const Value type = EngineProject(R"("a": {"category": "enemy", "size": [10, 20], "scale": 2,
    "flip": "x", "rotation": 90, "spin": 3, "face": true, "facing": "right", "velocity": [1, 1],
    "hitboxes": [{"box": [8, 2], "offset": [5, 1], "angle": 30},
                 {"radius": 3, "offset": [5, 1], "upright": true},
                 {"capsule": [[1, 0], [4, 0]], "radius": 1}]})")
                         .type();

  check_members(type, R"({"size": [20, 40], "spin": 3, "face": true, "front": 270})");
  check_members(type["hitboxes"].item(0), R"({"center": [-2, -10], "size": [16, 4], "angle": 60})");
  check_members(type["hitboxes"].item(1), R"({"center": [-10, 2], "radius": 6, "upright": true})");
  check_members(type["hitboxes"].item(2), R"({"points": [[0, -8], [0, -2]], "radius": 2})");
  check_members(type["picture"], R"({"flip": "x", "angle": 90})");
}

TEST_CASE("the hitboxes of a level of rules 1 are exported upright") {
  const Value type = EngineProject(R"("a": {"category": "enemy", "rotation": 90,
    "hitboxes": [{"box": [8, 2], "offset": [5, 1]}]})",
                                   "", 1)
                         .type();
  check_members(type["hitboxes"].item(0), R"({"center": [5, 1], "angle": 0, "upright": true})");
}

TEST_CASE("exported zones are fractions of a bar, which may be tilted") {
  const Value type = EngineProject(R"("a": {"category": "bar", "rotation": -20,
    "hitboxes": [{"box": [60, 10]}],
    "zones": [{"weight": 1, "bounce": "reverse"}, {"weight": 3, "bounce": "aim"}]})")
                         .type();
  check_members(type, R"({"bar": {"center": [0, 0], "size": [60, 10], "angle": -20}, "zones": [
    {"from": 0, "to": 0.25, "bounce": "reverse"},
    {"from": 0.25, "to": 1, "bounce": "aim", "angle": [-60, 60]}]})");
}

TEST_CASE("each exported frame has the hitboxes that hold on it, and the way to its picture") {
  const Value type = EngineProject(R"("a": {"category": "enemy", "hitboxes": [{"radius": 1}],
    "sprite": {"image": "art/sheet.png", "columns": 4}, "clip_for": {"fire": "swing", "idle": "rest"},
    "clips": {"swing": {"next": "rest", "frames": [
        {"cell": 1}, {"region": [1, 2, 3, 4], "ticks": 2, "hitboxes": [{"radius": 2}]},
        {"image": "art/red.png"}, {"hitboxes": []}]},
      "rest": {"frames": [{}]}}})")
                         .type();

  const Value& swing = type["clips"]["swing"];
  check_members(swing, R"({"loop": false, "next": "rest"})");
  check_members(type["clips"]["rest"], R"({"loop": true, "next": null})");
  check_members(type["clip_for"], R"({"idle": "rest", "fire": "swing", "die": null})");

  const Value& frames = swing["frames"];
  check_members(frames.item(0),
                R"({"ticks": 6, "image": "../game/art/sheet.png", "region": [8, 0, 8, 8]})");
  check_members(frames.item(1), R"({"ticks": 2, "region": [1, 2, 3, 4]})");
  check_members(frames.item(2), R"({"image": "../game/art/red.png", "region": [0, 0, 4, 4]})");
  std::vector<double> radii;
  for (const Value& frame : frames.items()) {
    radii.push_back(frame["hitboxes"].item(0)["radius"].number());
  }
  CHECK(radii == std::vector<double>{1, 2, 2, 0});
}

TEST_CASE("children are exported where they enter, and beams and changes add no types") {
  const EngineProject project(
      R"("a": {"category": "enemy", "scale": 2, "weapons": [{"bullet": "b", "beam": {"warn": 9}}],
               "children": [{"type": "b", "offset": [5, 0], "pivot": [0, -4], "angle": 90, "links": 2}]},
         "b": {"category": "enemy"})",
      R"("triggers": [{"when": {"tick": 9}, "do": [{"change": {"type": "a"}, "keys": {"scale": 3}}]}])");
  const Value types = project.document()["types"];
  CHECK(types.members().size() == 2);
  CHECK(types["a"]["variants"].items().empty());
  CHECK(types["a"]["children"].items().size() == 2);
  check_members(
      types["a"]["children"].item(0),
      R"({"type": "b", "joint": [10, 0], "center": [6, 0], "flip": "none", "angle": 90})");

  REQUIRE(project.send(ExportTarget::godot, "out").done());
  CHECK(project.scene_has("a.tscn", "Marker2D"));
}

TEST_CASE("phases and overrides are exported where they change more than the picture") {
  const EngineProject project(
      R"("a": {"category": "enemy", "health": 9, "hitboxes": [{"radius": 1}], "phases": [
           {"after": 5, "set": {"tint": "#ff0000"}},
           {"health": 3, "set": {"hitboxes": [{"radius": 7}]}}]},
         "b": {"category": "enemy", "hitboxes": [{"radius": 1}],
               "phases": [{"after": 5, "set": {"tint": "#ff0000"}}]})",
      R"("objects": [{"id": "tinted", "type": "b", "at": [9, 9], "tint": "#00ff00"},
         {"id": "large", "type": "b", "at": [9, 9], "scale": 3, "wave": {"count": 2}},
         {"id": "tough", "type": "b", "at": [9, 9], "scale": 3, "score": 5}])");
  const Value types = project.document()["types"];

  const Value& phases = types["a"]["phases"];
  check_members(phases.item(0), R"({"after": 5, "health": null})");
  check_members(phases.item(1), R"({"after": null, "health": 3})");
  CHECK(phases.item(1)["hitboxes"].item(0)["radius"].number() == 7);

  CHECK(types["b"]["phases"].items().empty());
  REQUIRE(types["b"]["variants"].items().size() == 1);
  const Value& variant = types["b"]["variants"].item(0);
  check_members(variant, R"({"objects": ["large", "tough"]})");
  CHECK(variant["hitboxes"].item(0)["radius"].number() == 3);

  REQUIRE(project.send(ExportTarget::godot, "out").done());
  CHECK(project.scene_has("variants/a.phase-2.tscn", "radius = 7.0"));
  CHECK(project.scene_has("variants/b.variant-1.tscn", "path=\"../pictures/"));
}

TEST_CASE("an export of hitboxes replaces an earlier one, and is not taken for a level") {
  const EngineProject project(R"("a": {"category": "enemy"})");
  const Value first = project.document();
  CHECK(project.document() == first);
  CHECK_FALSE(load_level(project.folder / "out/a.json"));
}

TEST_CASE("an export for an engine never replaces the level or a file that it names") {
  const EngineProject project(R"("a": {"category": "enemy",
    "sprite": {"image": "pictures/sheet.png", "source": "art/sheet.json"}})");
  project.folder.write("game/pictures/sheet.png", testing::red_png());
  project.folder.write("game/art/sheet.json", "{}");

  for (const char* file : {"game/level.json", "game/pictures/sheet.png", "game/art/sheet.json"}) {
    for (const auto target : {ExportTarget::hitboxes, ExportTarget::lua, ExportTarget::c}) {
      CHECK(project.send(target, file).refused_for("in-the-way"));
    }
  }
  CHECK(project.send(ExportTarget::godot, "game").refused_for("in-the-way"));
  CHECK_FALSE(file_exists(project.folder / "game/a.tscn"));
}

TEST_CASE("a pack is not exported for an engine") {
  const testing::ExportProject project;
  ExportRequest request = project.request(ExportTarget::lua, "a.lua");
  request.source =
      project.folder.write("game/a.kpack", write_pack({.title = "A", .levels = {"level.json"}}));
  CHECK(export_game(request).refused_for("wrong-kind"));
}

TEST_CASE("a small level that stands for a huge export is refused") {
  std::string points = "[0, 0]";
  for (int x = 1; x < 500; ++x) {
    points += fmt::format(", [{}, {}]", x, 5 + x % 2);
  }
  std::string frames = fmt::format(R"({{"hitboxes": [{{"polygon": [{}, [500, 0]]}}]}})", points);
  for (int i = 1; i < 4000; ++i) {
    frames += ", {}";
  }
  const EngineProject project(
      fmt::format(R"("a": {{"category": "enemy", "clips": {{"c": {{"frames": [{}]}}}}}})", frames));

  CHECK(project.send(ExportTarget::hitboxes, "out/a.json").refused_for("too-large"));
  CHECK(project.files_in("out").empty());
}

TEST_CASE("Godot's areas have their layers and masks from the collision table") {
  const EngineProject project(
      R"("a": {"category": "ship", "hitboxes": [{"radius": 1}, {"radius": 9, "category": "ring"}]},
         "b": {"category": "enemy"}, "c": {"category": "pickup"}, "d": {"category": "block"})",
      R"("collisions": [{"who": "ship", "hits": ["enemy"], "effect": "damage"},
                        {"who": "ship", "hits": ["pickup"], "effect": "collect"},
                        {"who": "ring", "hits": ["enemy"], "effect": "graze"}])");
  REQUIRE(project.send(ExportTarget::godot, "out").done());

  CHECK(project.scene_has("a.tscn", "collision_layer = 1\ncollision_mask = 6\n"));
  CHECK(project.scene_has("a.tscn", "collision_layer = 8\ncollision_mask = 2\n"));
  CHECK(project.scene_has("b.tscn", "collision_layer = 2\ncollision_mask = 0\n"));
  CHECK(project.scene_has("d.tscn", "collision_layer = 0\ncollision_mask = 0\n"));
  check_members(json_of(project.folder.read("out/hitboxes.json")),
                R"({"layers": {"ship": 1, "enemy": 2, "pickup": 3, "ring": 4}})");
}

TEST_CASE("Godot's animations key a hitbox where it changes, and end where Godot needs them to") {
  const EngineProject project(R"("a": {"category": "enemy", "hitboxes": [], "clips": {
    "a/b": {"frames": [{"ticks": 15}, {"ticks": 15, "hitboxes": [{"name": "sword", "radius": 2}]},
                       {"ticks": 30}]},
    "once": {"next": "a/b", "frames": [{"ticks": 31}]}}})");
  REQUIRE(project.send(ExportTarget::godot, "out").done());

  CHECK(project.scene_has("a.tscn", R"(NodePath("sword:disabled"))"));
  CHECK(project.scene_has("a.tscn", "PackedFloat32Array(0.0, 0.25, 1.0)"));
  CHECK(project.scene_has("a.tscn", "[true, false, true]"));
  CHECK(project.scene_has("a.tscn", "\"once\"\nlength = 0.5\n"));
  CHECK(project.scene_has("a.tscn", R"("next/once" = &"a_b")"));
}

TEST_CASE("Godot's files stay in their folder, and differ on every system") {
  const std::string type = R"({"category": "enemy", "sprite": {"image": "art/red.png"}})";
  const EngineProject project(fmt::format(
      R"("../up": {0}, "CON": {0}, "Knight": {0}, "knight": {0}, "剣": {0}, "?": {0})", type));
  REQUIRE(project.send(ExportTarget::godot, "out").done());

  CHECK(project.files_in("out") ==
        std::vector<std::string>{"CON_.tscn", "Knight.tscn", "hitboxes.json", "knight-2.tscn",
                                 "pictures/red.png", "type.tscn", "up.tscn", "剣.tscn"});
  CHECK(project.scene_has("up.tscn", R"(metadata/type = "../up")"));
}

TEST_CASE("an export to Godot replaces its own scenes, unless they were edited") {
  const EngineProject project(R"("a": {"category": "enemy", "hitboxes": [{"radius": 1}]})");
  project.folder.write("theirs/a.tscn", "a scene of their own");
  CHECK(project.send(ExportTarget::godot, "theirs").refused_for("in-the-way"));
  CHECK(project.files_in("theirs") == std::vector<std::string>{"a.tscn"});

  REQUIRE(project.send(ExportTarget::godot, "out").done());
  project.folder.write("game/level.json", R"({"format": 2, "rules": 2, "field": {"size": [99, 99]},
    "types": {"a": {"category": "enemy", "hitboxes": [{"radius": 2}]}}})");
  REQUIRE(project.send(ExportTarget::godot, "out").done());
  CHECK(project.scene_has("a.tscn", "radius = 2.0"));

  project.folder.write("out/a.tscn", "edited");
  CHECK(project.send(ExportTarget::godot, "out").refused_for("in-the-way"));
  CHECK(project.folder.read("out/a.tscn") == "edited");
}

}  // namespace kasuri
