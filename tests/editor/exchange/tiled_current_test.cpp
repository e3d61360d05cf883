// What recent versions of Tiled have added, what later ones may add, and files that are missing.

#include <fmt/core.h>

#include "imported.hpp"
#include "shared/format/files.hpp"
#include "tests/support/catch.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

std::string current_map(const std::string& name) {
  return source_path("tests/editor/exchange/maps/current/" + name);
}

/// A map of four cells, beside a picture of four tiles.
Import map_beside_tiles(const std::string& inside, const std::string& attributes = {}) {
  return imported_text(
      fmt::format("<map width='2' height='2' tilewidth='16' tileheight='16' {}>{}</map>",
                  attributes, inside),
      current_map("a.tmx"));
}

constexpr const char* four_tiles =
    "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='4' columns='4'>"
    "<image source='tiles.png' width='64' height='16'/></tileset>";
constexpr const char* four_cells =
    "<layer width='2' height='2'><data encoding='csv'>1,2,3,4</data></layer>";

/// Between them they have every element that the import reads, as Tiled saves it.
const std::map<std::string, std::string> full_xml{
    {"a.tmx",
     R"(<map version="1.10" tiledversion="1.12.2" orientation="orthogonal" renderorder="right-down" width="2" height="1" tilewidth="16" tileheight="16" infinite="0" nextlayerid="6" nextobjectid="6">
 <editorsettings><export target="a.lua"/></editorsettings>
 <tileset firstgid="1" source="t.tsx"/>
 <group id="1" name="g" locked="1">
  <layer id="2" name="a" width="2" height="1"><data><tile gid="1"/><tile/></data></layer>
  <layer id="3" name="b" width="2" height="1"><data encoding="csv"><chunk x="0" y="0" width="1" height="1">1</chunk></data></layer>
 </group>
 <imagelayer id="4" name="i"><image source="tiles.png" width="64" height="16"/></imagelayer>
 <objectgroup id="5" name="o" color="#ff0000">
  <object id="1" template="o.tx" x="1" y="1" width="9"/>
  <object id="2" width="4" height="4"><ellipse/></object>
  <object id="3"><polygon points="0,0 4,0 0,4"/></object>
  <object id="4" type="tank"><properties><property name="a" type="list"><item value="b"/></property></properties><point/></object>
 </objectgroup>
</map>)"},
    {"t.tsx",
     R"(<tileset version="1.10" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="4" objectalignment="top">
 <tileoffset x="1" y="0"/><grid orientation="isometric" width="1" height="1"/>
 <image source="tiles.png" width="64" height="16"/>
 <tile id="0" probability="0.5">
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0" width="4" height="8"><capsule/></object></objectgroup>
  <animation><frame tileid="1" duration="100"/></animation>
 </tile>
 <tile id="3" probability="0.1"/>
 <wangsets><wangset name="w"/></wangsets>
</tileset>)"},
    {"o.tx",
     R"(<template><tileset firstgid="1" source="t.tsx"/><object gid="1" width="8" height="8"/></template>)"},
    {"objecttypes.xml",
     R"(<objecttypes><objecttype name="tank" color="#ff0000"><property name="health" type="int" default="7"/></objecttype></objecttypes>)"}};

const std::map<std::string, std::string> full_json{
    {"a.tmx",
     R"({"type": "map", "version": "1.10", "compressionlevel": -1, "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 16, "tileheight": 16,
 "tilesets": [{"firstgid": 1, "name": "t", "image": "tiles.png", "imagewidth": 64, "imageheight": 16, "tilewidth": 16, "tileheight": 16, "margin": 0, "spacing": 0, "tileoffset": {"x": 0, "y": 1},
  "tiles": [{"id": 0, "animation": [{"tileid": 1, "duration": 100}],
   "objectgroup": {"type": "objectgroup", "name": "", "opacity": 1, "visible": true, "x": 0, "y": 0, "objects": [{"id": 1, "type": "", "visible": true, "width": 4, "height": 4}]}}]}],
 "layers": [{"type": "tilelayer", "id": 1, "x": 0, "y": 0, "opacity": 1, "visible": true, "mode": "normal", "width": 1, "height": 1, "data": [1]},
  {"type": "objectgroup", "draworder": "topdown", "x": 0, "y": 0, "objects": [{"id": 1, "name": "", "type": "tank", "opacity": 1, "rotation": 0, "width": 0, "height": 0,
   "polyline": [{"x": 0, "y": 0}, {"x": 4, "y": 4}], "properties": [{"name": "a", "type": "list", "value": [{"type": "int", "value": 1}]}]}]}]})"},
    {"a.tiled-project",
     R"({"folders": ["."], "commands": [], "compatibilityVersion": 1100, "extensionsPath": "extensions", "properties": [],
 "propertyTypes": [{"id": 1, "name": "tank", "type": "class", "color": "#ffa0a0a4", "drawFill": true, "useAs": ["object"], "members": [{"name": "health", "type": "int", "value": 7}]}]})"}};

/// Imports the files once as they are, and then with `addition` at each place that `places` gives.
template <class Places>
void check_each_addition(const std::map<std::string, std::string>& files,
                         const std::string& addition, Places places) {
  const TempFolder folder;
  folder.write("tiles.png", read_file(current_map("tiles.png")).value());
  for (const auto& file : files) {
    folder.write(file.first, file.second);
  }
  const Import plain = imported(folder / "a.tmx");
  INFO((plain.notes.empty() ? "" : plain.notes[0].message));
  REQUIRE(plain.notes.empty());

  for (const auto& file : files) {
    const std::vector<std::size_t> found = places(file.second);
    REQUIRE_FALSE(found.empty());
    for (const std::size_t at : found) {
      const std::string text = std::string(file.second).insert(at, addition);
      INFO(text);
      folder.write(file.first, text);
      const Import import = imported(folder / "a.tmx");
      REQUIRE(import.notes.size() == 1);
      CHECK(has_note(import, "future"));
      CHECK(has_note(import, "\"" + file.first + "\", line "));
      CHECK((import.levels[0].level.objects == plain.levels[0].level.objects));
    }
    folder.write(file.first, file.second);
  }
}

/// The end of each start tag, but for those of Tiled's own settings and brushes.
std::vector<std::size_t> ends_of_start_tags(const std::string& text) {
  std::vector<std::size_t> ends;
  for (std::size_t at = text.find('<'); at != std::string::npos; at = text.find('<', at + 1)) {
    const std::string_view tag = std::string_view(text).substr(at + 1);
    if (tag.starts_with('/') || tag.starts_with("editor") || tag.starts_with("export") ||
        tag.starts_with("wang") || tag.starts_with("grid") || tag.starts_with("tile id=\"3\""))
      continue;
    const std::size_t end = text.find('>', at);
    ends.push_back(text[end - 1] == '/' ? end - 1 : end);
  }
  return ends;
}

}  // namespace

TEST_CASE("an attribute of a later Tiled is reported on any element of any file") {
  check_each_addition(full_xml, " future='1'", ends_of_start_tags);
}

TEST_CASE("an element of a later Tiled is reported within any other") {
  check_each_addition(full_xml, "<future id='a'><x/></future>", [](const std::string& text) {
    std::vector<std::size_t> insides;
    for (const std::size_t end : ends_of_start_tags(text)) {
      if (text[end] == '>') insides.push_back(end + 1);
    }
    return insides;
  });
}

TEST_CASE("a key of a later Tiled is reported in any record of a map or a project") {
  check_each_addition(full_json, R"("future": {"id": "a"}, )", [](const std::string& text) {
    std::vector<std::size_t> insides;
    for (std::size_t at = text.find('{'); at != std::string::npos; at = text.find('{', at + 1)) {
      insides.push_back(at + 1);
    }
    return insides;
  });
}

TEST_CASE("what is not used is reported once, with its count, its first place and its value") {
  const Import import = map_beside_tiles(
      "<objectgroup/>\n<objectgroup parallaxx='0.5'/>\n<objectgroup parallaxx='2'/>"
      "<objectgroup parallaxx='1'/>");
  REQUIRE(import.notes.size() == 1);
  CHECK(import.notes[0].message ==
        R"(the layer's "parallaxx" is not used (2 times, first in "a.tmx", line 2: 0.5))");
}

TEST_CASE("a value that is not understood is reported, as is a mistyped name") {
  const Import import = map_beside_tiles(
      "<Layer/><objectgroup draworder='spiral' tintcolor='red'><object widht='4'/></objectgroup>");
  CHECK(has_note(import, R"(the map's <Layer> is not used; did you mean "layer"?)"));
  CHECK(has_note(import, R"(the object's "widht" is not used; did you mean "width"?)"));
  CHECK(has_note(import, R"(the layer's "draworder" is not used ("a.tmx", line 1: "spiral"))"));
  CHECK(has_note(import, R"(the layer's "tintcolor" is not used)"));
  CHECK(import.notes.size() == 4);
}

TEST_CASE("tiles and tilesets that a map does not use make one note each") {
  const Import import = map_beside_tiles(
      std::string(four_tiles) + four_tiles +
      "<tileset firstgid='9' name='u'><tile id='0'/><tile id='1' type='a'/><tile id='2' type='b' "
      "future='1'/><tile id='3'><image source='tiles.png' width='64' height='16'/></tile>"
      "</tileset><objectgroup><object gid='9'/></objectgroup>");
  CHECK(has_note(import, "a tileset that the map does not use is left out (2 times"));
  CHECK(has_note(import, "a tile that is not placed is left out"));
  CHECK(has_note(import, R"((2 times, first in tile 1 of "u"))"));
  CHECK(import.notes.size() == 2);
}

TEST_CASE("an object's opacity is its tint's, times its layer's") {
  const Import import = imported(current_map("object-opacity.tmx"));
  CHECK(parts_in(import.levels[0].level, "o1").tint == Color{255, 255, 255, 0x40});
  CHECK(import.notes.empty());

  const Import both = map_beside_tiles(
      std::string(four_tiles) +
      "<objectgroup opacity='0.5'><object id='1' gid='1' opacity='0.5'/></objectgroup>");
  CHECK(parts_in(both.levels[0].level, "o1").tint.value().a == 0x40);
}

TEST_CASE("a blend mode is reported") {
  const Import import = imported(current_map("blend-mode.tmx"));
  REQUIRE(import.notes.size() == 1);
  CHECK(import.notes[0].message == R"(the blend mode "add" is drawn as "normal" (layer "L3"))");
}

TEST_CASE("an oblique map's rows and columns are shifted by its skew, and stay on the field") {
  const Level right = imported(current_map("oblique.tmx")).levels[0].level;
  CHECK(object_in(right, "l1x0y0").at == Vec2{16, 8});
  CHECK(object_in(right, "l1x0y1").at == Vec2{24, 24});
  CHECK(settings_of(right).field.size == Vec2{48, 32});

  const Level left = map_beside_tiles(std::string(four_tiles) + four_cells,
                                      "orientation='oblique' skewx='-8' skewy='-4'")
                         .levels[0]
                         .level;
  CHECK(object_in(left, "l1x0y0").at == Vec2{16, 16});
  CHECK(object_in(left, "l1x1y1").at == Vec2{24, 28});
  CHECK(settings_of(left).field.size == Vec2{48, 40});
}

TEST_CASE("on an oblique map a rectangle leans, and a tile object stays upright") {
  const Level level = map_beside_tiles(std::string(four_tiles) +
                                           "<objectgroup><object id='1' width='16' height='32'/>"
                                           "<object id='2' gid='1' x='0' y='32'/></objectgroup>",
                                       "orientation='oblique' skewx='8'")
                          .levels[0]
                          .level;
  CHECK(object_in(level, "o1").at == Vec2{16, 16});
  CHECK(parts_in(level, "o1").hitboxes.at(0).polygon ==
        std::vector<Vec2>{{-16, -16}, {0, -16}, {16, 16}, {0, 16}});
  CHECK(object_in(level, "o2").at == Vec2{24, 24});
  CHECK(parts_in(level, "o2").hitboxes.at(0).box == Vec2{16, 16});
}

TEST_CASE("the tiles of a missing tileset are placeholders, one type for each") {
  const Import import =
      map_beside_tiles(std::string("<tileset firstgid='1' source='../Sheet.tsx'/>") + four_cells);
  const Level level = stage_of(import).level;
  REQUIRE(level.objects.size() == 4);
  CHECK(object_in(level, "l1x1y1") == Object{"l1x1y1", "Sheet_3", {24, 24}, {}});
  CHECK(parts_in(level, "l1x1y1").hitboxes.at(0).box == Vec2{16, 16});
  CHECK(parts_in(level, "l1x1y1").label == "?");
  REQUIRE(import.notes.size() == 1);
  CHECK(has_note(import, R"(the tileset "../Sheet.tsx" is missing)"));
  CHECK(has_note(import, R"(did you mean "sheet.tsx"?)"));
}

TEST_CASE("the object of a missing template is a placeholder, with what it has of its own") {
  const Import import = map_beside_tiles(
      "<objectgroup><object id='1' template='gone.tx' name='Al' x='4' y='6'/></objectgroup>");
  const Level level = stage_of(import).level;
  CHECK(object_in(level, "o1") == Object{"o1", "gone", {4, 6}, Value::record({{"name", "Al"}})});
  CHECK(parts_in(level, "o1").label == "?");
  CHECK(has_note(import, R"(the template "gone.tx" is missing)"));
}

TEST_CASE("the tiles of a missing picture keep their places within it") {
  const Import import = map_beside_tiles(
      std::string("<tileset firstgid='1' tilewidth='16' tileheight='16' columns='2'>"
                  "<image source='gone.png'/></tileset>") +
      four_cells);
  CHECK(parts_in(import.levels[0].level, "l1x1y1").sprite.value().region ==
        std::array<double, 4>{16, 16, 16, 16});
  REQUIRE(import.notes.size() == 1);
  CHECK(has_note(import, "gone.png"));
}

TEST_CASE("a capsule and the order of an animation carry over with nothing to report") {
  const Import capsule = imported(current_map("capsule.tmx"));
  CHECK(parts_in(capsule.levels[0].level, "o1").hitboxes.at(0).kind() == ShapeKind::capsule);
  CHECK(capsule.notes.empty());

  const Import animated = imported(current_map("animation-order.tmx"));
  const Parts parts = parts_in(animated.levels[0].level, "l1x0y0");
  std::vector<double> order;
  for (const Frame& frame : parts.clips.at(0).second.frames) {
    order.push_back(frame.region.value()[0] / 16);
  }
  CHECK(order == std::vector<double>{0, 1, 2, 1});
  CHECK(animated.notes.empty());
}
