#include <fmt/core.h>

#include "imported.hpp"
#include "shared/format/json.hpp"
#include "tests/support/catch.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

std::string map_of_classes(const std::string& objects, const std::string& before = {}) {
  return fmt::format(
      "<map width='8' height='8' tilewidth='16' "
      "tileheight='16'>{}<objectgroup>{}</objectgroup></map>",
      before, objects);
}

std::string json_map_of_classes(const std::string& properties) {
  return R"({"type": "map", "width": 8, "height": 8, "tilewidth": 16, "tileheight": 16, "layers": [
    {"type": "objectgroup", "objects": [{"id": 1, "properties": )" +
         properties + "}]}]}";
}

std::string project_with_health(int health) {
  return fmt::format(R"({{"folders": ["."], "propertyTypes": [{{"name": "tank", "type": "class",
    "members": [{{"name": "health", "type": "int", "value": {}}}]}}]}})",
                     health);
}

constexpr const char* nested_project = R"({"folders": ["."], "propertyTypes": [
  {"name": "Art", "type": "enum", "storageType": "int", "values": ["box", "circle"], "valuesAsFlags": false},
  {"name": "Point", "type": "class", "useAs": ["property"], "members": [
    {"name": "x", "type": "float", "value": 1}, {"name": "y", "type": "float", "value": 2}]},
  {"name": "Loot", "type": "class", "useAs": ["property"], "members": [
    {"name": "at", "type": "class", "propertyType": "Point", "value": {"y": 5}},
    {"name": "kinds", "type": "list", "value": [{"type": "string", "value": "gem"}]},
    {"name": "shape", "type": "int", "propertyType": "Art", "value": 1}]},
  {"name": "tank", "type": "class", "useAs": ["object", "tile"], "members": [
    {"name": "art", "type": "int", "propertyType": "Art", "value": 1},
    {"name": "health", "type": "int", "value": 7},
    {"name": "loot", "type": "class", "propertyType": "Loot", "value": {}},
    {"name": "score", "type": "int", "value": 250},
    {"name": "tint", "type": "color", "value": ""},
    {"name": "velocity", "type": "class", "propertyType": "Point", "value": {"x": 3}}]},
  {"name": "stage", "type": "class", "useAs": ["map", "layer"], "members": [
    {"name": "lives", "type": "int", "value": 9}, {"name": "damage", "type": "int", "value": 4}]}]})";

}  // namespace

TEST_CASE("a class gives the defaults that the project file has for it") {
  const Import import =
      imported(source_path("tests/editor/exchange/maps/current/class-defaults.tmx"));
  CHECK(parts_in(import.levels[0].level, "o1").health == 7);
  CHECK(parts_in(import.levels[0].level, "o1").score == 250);
  CHECK(import.notes.empty());
}

TEST_CASE("a class's defaults are found in each of Tiled's files, in a folder above the map") {
  const std::string xml =
      "<objecttypes><objecttype name='tank' color='#ff0000'>"
      "<property name='health' type='int' default='7'/></objecttype></objecttypes>";
  const std::string members = R"([{"name": "health", "type": "int", "value": 7}])";
  const std::vector<std::vector<std::pair<std::string, std::string>>> layouts{
      {{"game.tiled-project", project_with_health(7)}},
      {{"objecttypes.xml", xml}},
      {{"objecttypes.json", R"([{"name": "tank", "properties": )" + members + "}]"}},
      {{"propertytypes.json",
        R"([{"name": "tank", "type": "class", "members": )" + members + "}]"}},
      {{"game.tiled-project", R"({"objectTypesFile": "data/kinds.xml"})"}, {"data/kinds.xml", xml}},
      {{"game.tiled-project", project_with_health(3)},
       {"maps/b.tiled-project", project_with_health(7)}},
      {{"a.tiled-project", R"({"folders": ["other"]})"},
       {"b.tiled-project", project_with_health(7)}}};

  for (const auto& layout : layouts) {
    INFO(layout.back().first);
    const TempFolder folder;
    for (const auto& file : layout) {
      folder.write(file.first, file.second);
    }
    const Import import =
        imported(folder.write("maps/one/a.tmx", map_of_classes("<object id='1' type='tank'/>")));
    CHECK(parts_in(import.levels[0].level, "o1").health == 7);
    CHECK(import.notes.empty());
  }
}

TEST_CASE("classes within classes, enums and lists give their defaults") {
  const TempFolder folder;
  folder.write("game.tiled-project", nested_project);
  const Import import =
      imported(folder.write("a.tmx", map_of_classes("<object id='1' class='tank'/>")));

  const Parts tank = parts_in(import.levels[0].level, "o1");
  CHECK(tank.velocity == Vec2{3, 2});
  CHECK(tank.art == Art::circle);
  CHECK(json_line(tank.meta) ==
        R"({"loot": {"at": {"x": 1, "y": 5}, "kinds": ["gem"], "shape": 1}})");
  CHECK(import.notes.empty());
}

TEST_CASE("a property of a class keeps the members that it does not set, in XML and in JSON") {
  const std::string text = GENERATE(
      map_of_classes("<object id='1'><properties><property name='loot' type='class' "
                     "propertytype='Loot'><properties><property name='at' type='class' "
                     "propertytype='Point'><properties><property name='x' type='float' value='8'/>"
                     "</properties></property></properties></property></properties></object>"),
      json_map_of_classes(R"([{"name": "loot", "type": "class", "propertytype": "Loot",
                              "value": {"at": {"x": 8}}}])"));
  const TempFolder folder;
  const std::string path = folder.write("a.map", text);
  CHECK(has_note(imported(path), "lacks the defaults of its class"));

  folder.write("game.tiled-project", nested_project);
  CHECK(json_line(parts_in(imported(path).levels[0].level, "o1").meta["loot"]) ==
        R"({"at": {"x": 8, "y": 2}, "kinds": ["gem"], "shape": 1})");
}

TEST_CASE("a tile, a template and an object each override their class") {
  const auto set = [](const char* name, int value) {
    return fmt::format("<properties><property name='{}' type='int' value='{}'/></properties>", name,
                       value);
  };
  const TempFolder folder;
  folder.write("game.tiled-project", nested_project);
  folder.write("t.tx",
               "<template><object type='tank'>" + set("health", 2) + "</object></template>");
  const Level level =
      imported(folder.write("a.tmx", map_of_classes(
                                         "<object id='1' gid='1'/><object id='2' template='t.tx'/>"
                                         "<object id='3' template='t.tx'>" +
                                             set("health", 3) + "</object>",
                                         "<tileset firstgid='1'><tile id='0' type='tank'>" +
                                             set("health", 1) +
                                             "</tile></tileset><layer width='1' height='1'>"
                                             "<data encoding='csv'>1</data></layer>")))
          .levels[0]
          .level;

  for (const auto& [id, health] : {std::pair("l1x0y0", 1), {"o1", 1}, {"o2", 2}, {"o3", 3}}) {
    INFO(id);
    CHECK(parts_in(level, id).health == health);
    CHECK(parts_in(level, id).score == 250);
  }
}

TEST_CASE("a map and a layer take the defaults of a class that is meant for them") {
  const TempFolder folder;
  folder.write("game.tiled-project", nested_project);
  const Import import =
      imported(folder.write("a.tmx",
                            "<map class='stage' width='1' height='1' tilewidth='8' tileheight='8'>"
                            "<objectgroup class='stage'><object id='1'/></objectgroup>"
                            "<objectgroup class='tank'><object id='2'/></objectgroup></map>"));
  CHECK(import.levels[0].level.root["lives"] == 9);
  CHECK(parts_in(import.levels[0].level, "o1").damage == 4);
  CHECK(parts_in(import.levels[0].level, "o2").health == 1);
  CHECK(has_note(import, R"(the layer's "class" is not used)"));
}

TEST_CASE("a list property is a list, in XML and in JSON") {
  const Import import =
      GENERATE(imported(source_path("tests/editor/exchange/maps/current/list-property.tmx")),
               imported_text(json_map_of_classes(R"([
        {"name": "velocity", "type": "list", "value": [{"type": "float", "value": 2}, {"type": "float", "value": 0.5}]},
        {"name": "loot", "type": "list", "value": [{"type": "string", "value": "gem"}, {"type": "string", "value": "coin"}]}])")));
  const Parts parts = parts_in(import.levels[0].level, "o1");
  CHECK(parts.velocity == Vec2{2, 0.5});
  CHECK(parts.meta["loot"] == Value::list({"gem", "coin"}));
  CHECK(import.notes.empty());
}

TEST_CASE("lists hold lists and classes, whose colours and paths suit their keys") {
  const TempFolder folder;
  folder.write("things/art/a.png", encode_png(Image::filled(4, 4, {255, 0, 0, 255})));
  folder.write("things/t.tx",
               "<template><object><properties><property name='sprite' type='class'><properties>"
               "<property name='image' type='file' value='art/a.png'/></properties></property>"
               "<property name='grid' type='list'><item type='list'/><item type='list'>"
               "<item type='bool' value='true'/></item><item type='class'/></property>"
               "</properties></object></template>");
  const Import import = imported(folder.write(
      "a.tmx", map_of_classes("<object id='1' template='things/t.tx'/>",
                              "<properties><property name='background' type='class'><properties>"
                              "<property name='color' type='color' value='#ff102030'/>"
                              "</properties></property></properties>")));
  const Level& level = import.levels[0].level;
  CHECK(json_line(parts_in(level, "o1").meta["grid"]) == "[[], [true], {}]");
  CHECK(import.files.contains(parts_in(level, "o1").sprite.value().image));
  CHECK_FALSE(parts_in(level, "o1").tint.has_value());
  CHECK(settings_of(level).background.color == Color{0x10, 0x20, 0x30, 255});
  CHECK(import.notes.empty());
}

TEST_CASE(
    "a damaged project, or a class that holds itself, is reported and the map still imports") {
  const TempFolder folder;
  const std::string path = folder.write("a.tmx", map_of_classes("<object id='1' type='tank'/>"));
  folder.write("game.tiled-project", "{\n\"folders\": [");
  CHECK(has_note(imported(path), R"(("game.tiled-project", line 2))"));

  folder.write("game.tiled-project",
               R"({"propertyTypes": [{"name": "tank", "type": "class", "members": [
    {"name": "self", "type": "class", "propertyType": "tank", "value": {}}]}]})");
  CHECK(has_note(imported(path), "a class holds itself"));
}

TEST_CASE("defaults that multiply past the limit are refused") {
  std::string types =
      fmt::format(R"({{"name": "c0", "members": [{{"name": "a", "value": "{}"}}]}})",
                  std::string(100'000, 'x'));
  for (int i = 1; i < 30; ++i) {
    types += fmt::format(R"(, {{"name": "c{0}", "members": [
      {{"name": "a", "type": "class", "propertyType": "c{1}"}},
      {{"name": "b", "type": "class", "propertyType": "c{1}"}}]}})",
                         i, i - 1);
  }
  const TempFolder folder;
  folder.write("game.tiled-project", R"({"propertyTypes": [)" + types + "]}");
  CHECK(import_refusal(map_of_classes("<object id='1' type='c29'/>"), folder / "a.tmx")
            .find("values from the defaults of classes") != std::string::npos);
}
