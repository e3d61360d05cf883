#include <fmt/core.h>

#include "editor/exchange/import/unpack.hpp"
#include "imported.hpp"
#include "shared/format/files.hpp"
#include "shared/text/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/packages.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

std::string fixture_map(const std::string& name) {
  return source_path("tests/editor/exchange/maps/" + name);
}

/// The error for a map of two cells with this in it, beside the fixtures.
bool map_refused_for(const std::string& inside, const std::string& cause) {
  const std::string refusal = import_refusal(
      "<map width='2' height='1' tilewidth='16' tileheight='16'>\n"
      "<tileset firstgid='1' source='sheet.tsx'/>\n" +
          inside + "</map>",
      fixture_map("a.tmx"));
  UNSCOPED_INFO(refusal);
  return refusal.find(cause) != std::string::npos;
}

/// A map of two cells with this in it, in a folder with the fixtures' sheet.
Import small_map(const std::string& inside, const std::string& attributes = {},
                 const TempFolder& folder = TempFolder()) {
  return imported(
      folder.write("a.tmx", fmt::format("<map width='2' height='1' tilewidth='16' tileheight='16' "
                                        "{}><tileset firstgid='1' source='{}'/>{}</map>",
                                        attributes, fixture_map("sheet.tsx"), inside)));
}

std::string property(const std::string& name, const std::string& value) {
  return fmt::format("<properties><property name='{}' value='{}'/></properties>", name, value);
}

Rect hitbox_on_field(const Level& level, std::string_view id) {
  return hitbox_bounds(parts_in(level, id)).moved(object_in(level, id).at);
}

double difference_from_tiled(const std::string& path, const Import& import) {
  const TempFolder folder;
  run_tiled("tmxrasterizer", {path, folder / "map.png"}, folder);
  const Level& level = import.levels[0].level;
  return share_that_differs(picture_of(level, assets_in(import, level)),
                            decode_image(folder.read("map.png"), "map.png").value());
}

}  // namespace

TEST_CASE("a tile layer gives the same blocks in every encoding") {
  const Import import = imported(fixture_map("encodings.tmx"));
  const Level level = stage_of(import).level;
  REQUIRE(level.objects.size() == std::size_t{6} * 11);

  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    const Object& object = level.objects[i];
    const Object& first = level.objects[i % 11];
    CHECK(parts_of(level, object).category == "block");
    CHECK(object.type == first.type);
    CHECK(object.at == first.at);
    CHECK(object.overrides.without("group") == first.overrides.without("group"));
  }
  CHECK(import.notes.empty());
}

TEST_CASE("a tile brings its sprite, its collision shapes and its properties") {
  const Import import = imported(fixture_map("encodings.tmx"));
  const Level& level = import.levels[0].level;

  const Parts coin = parts_in(level, "l1x7y1");
  CHECK(object_in(level, "l1x7y1").at == Vec2{120, 24});
  CHECK(coin.sprite->region == std::array<double, 4>{18, 18, 16, 16});
  CHECK(coin.hitboxes.at(0).radius == 4);
  CHECK(decode_image(*import.files.at(coin.sprite->image), "sheet")->at(18, 18).a == 0);

  const Parts moss = parts_of(level, "moss");
  CHECK(moss.health == 3);
  CHECK(moss.meta["slippery"].flag());
}

TEST_CASE("a collision shape follows each of a tile's eight flips") {
  const Level level = imported(fixture_map("encodings.tmx")).levels[0].level;
  const Rect expected[] = {{{0, 0}, {8, 4}},    {{8, 0}, {16, 4}},  {{0, 12}, {8, 16}},
                           {{0, 0}, {4, 8}},    {{12, 0}, {16, 8}}, {{0, 8}, {4, 16}},
                           {{12, 8}, {16, 16}}, {{8, 12}, {16, 16}}};
  for (int x = 0; x < 8; ++x) {
    INFO(x);
    CHECK(hitbox_on_field(level, fmt::format("l1x{}y0", x)) == expected[x].moved({16.0 * x, 0}));
  }
}

TEST_CASE("objects stand where their anchors, rotations and groups put them") {
  const Level level = stage_of(imported(fixture_map("objects.tmx"))).level;
  CHECK(hitbox_on_field(level, "o1") == Rect{{105, 46}, {137, 62}});
  CHECK(object_in(level, "o2").at == Vec2{177, 70});
  CHECK(hitbox_on_field(level, "o2") == Rect{{181, 70}, {185, 78}});
  CHECK(hitbox_on_field(level, "o4") == Rect{{10, 100}, {50, 120}});
  CHECK(parts_in(level, "o5").hitboxes.at(0).radius == 10);
  CHECK(hitbox_on_field(level, "o6") == Rect{{50, 140}, {90, 160}});
}

TEST_CASE("a template gives its own tileset's tile, its size and its properties") {
  const Level level = imported(fixture_map("objects.tmx")).levels[0].level;
  const Parts crate = parts_in(level, "o3");
  CHECK(crate.sprite->region == std::array<double, 4>{1, 18, 16, 16});
  CHECK(crate.size == Vec2{32, 32});
  CHECK(crate.score == 50);
  CHECK(crate.meta["weight"].number() == 2.5);
  CHECK(crate.meta["colour"].text() == "brown");
}

TEST_CASE("a property sets the key of its name if it suits, and is otherwise kept in meta") {
  const Import import = imported(fixture_map("objects.tmx"));
  const Level& level = import.levels[0].level;
  CHECK(settings_of(level).lives == 5);
  CHECK(level.root["format"].number() == level_format);
  CHECK(level.root["meta"]["format"].text() == "widescreen");
  CHECK(level.root["meta"]["story"].text() == "Two\nlines");

  const Parts enemy = parts_in(level, "o4");
  CHECK(enemy.category == "enemy");
  CHECK(enemy.velocity == Vec2{1, 0});
  CHECK(enemy.tint == Color{255, 0, 0, 128});
  CHECK(enemy.meta["health"].text() == "plenty");
  CHECK(has_note(import, "the property \"health\" does not suit"));
  CHECK(parts_in(level, "o6").hitboxes.at(0).polygon.size() == 3);
}

TEST_CASE("a property leaves alone what the drawing gives, unless it is that key") {
  const auto second_with = [](const std::string& own, const std::string& of_layer = {}) {
    return parts_in(
        small_map("<objectgroup>" + of_layer +
                  "<object id='1' width='10' height='10'/><object id='2' width='40' height='40'>" +
                  own + "</object></objectgroup>")
            .levels[0]
            .level,
        "o2");
  };
  const Parts large = second_with(property("size", "large"));
  CHECK(large.hitboxes.at(0).box == Vec2{40, 40});
  CHECK(large.meta["size"].text() == "large");

  CHECK(second_with(property("size", "[6, 8]")).hitboxes.at(0).box == Vec2{6, 8});
  CHECK(second_with({}, property("size", "[6, 8]")).hitboxes.at(0).box == Vec2{40, 40});
  CHECK(second_with(property("rotation", "45")).rotation == 45);
  CHECK(second_with(property("hitboxes", R"([{"radius": 3}])")).hitboxes.at(0).radius == 3);
  CHECK(second_with({}, property("hitboxes", R"([{"radius": 3}])")).hitboxes.at(0).radius == 3);

  const Level cells =
      small_map(property("background", "sky") + "<layer width='2' height='1'>" +
                    property("sprite", "hero") + "<data encoding='csv'>1,0</data></layer>",
                "backgroundcolor='#102030'")
          .levels[0]
          .level;
  CHECK(parts_in(cells, "l1x0y0").sprite);
  CHECK(cells.root["meta"]["background"].text() == "sky");
}

TEST_CASE("a layer's property that does not suit is reported once") {
  const Import import = small_map("<objectgroup>" + property("size", "big") + "</objectgroup>");
  REQUIRE(import.notes.size() == 2);
  CHECK(import.notes[0].message.ends_with("a list of 2 numbers"));
  CHECK(has_note(import, "a tileset that the map does not use"));
}

TEST_CASE("two templates of one name stay apart") {
  const TempFolder folder;
  folder.write("a/r.tx", "<template><object>" + property("health", "4") + "</object></template>");
  folder.write("b/r.tx", "<template><object>" + property("health", "9") + "</object></template>");
  const Level level = small_map(
                          "<objectgroup><object id='1' template='a/r.tx'/><object id='2' "
                          "template='b/r.tx'/></objectgroup>",
                          {}, folder)
                          .levels[0]
                          .level;
  CHECK(parts_in(level, "o1").health == 4);
  CHECK(parts_in(level, "o2").health == 9);
}

TEST_CASE("an empty packed layer of an infinite map, and a tileset within Tiled, are no fault") {
  CHECK(small_map("<tileset firstgid='99' source=':/automap-tiles.tsx'/><layer width='2' "
                  "height='1'><data encoding='base64' compression='zlib'/></layer>",
                  "infinite='1'")
            .levels[0]
            .level.objects.empty());
}

TEST_CASE("an embedded picture, the keys of a tileset and an image layer, and tints carry over") {
  const std::string image = "<image><data encoding='base64'>" +
                            to_base64(read_file(fixture_map("sheet.png")).value()) +
                            "</data></image>";
  const Import import = small_map(
      "<tileset firstgid='99' tilewidth='8' tileheight='8'>" + property("score", "7") + image +
      "</tileset><layer x='1' width='1' height='1'><data "
      "encoding='csv'>99</data></layer><imagelayer>" +
      property("category", "sky") + image +
      "</imagelayer><objectgroup tintcolor='#ff0000'><object id='1'/></objectgroup>");
  const Level& level = import.levels[0].level;
  CHECK(parts_in(level, "l1x1y0").score == 7);
  CHECK(import.files.contains(parts_in(level, "l1x1y0").sprite->image));
  CHECK(parts_in(level, "l2").category == "sky");
  CHECK(parts_in(level, "o1").tint->g == 0);
  CHECK(import.notes.size() == 1);
  CHECK(has_note(import, R"(does not use is left out (tileset "sheet"))"));
}

TEST_CASE("a tile object of negative width is mirrored about its anchor") {
  const Level level = small_map(
                          "<objectgroup><object id='1' gid='1' x='100' y='50' width='-32' "
                          "height='16'/></objectgroup>")
                          .levels[0]
                          .level;
  CHECK(parts_in(level, "o1").flip == Flip::x);
  CHECK(parts_in(level, "o1").size == Vec2{32, 16});
}

TEST_CASE("a class with a starter type's name is that type") {
  const Level level = imported(fixture_map("objects.tmx")).levels[0].level;
  CHECK(object_in(level, "o7").type == "ball");
  CHECK(parts_in(level, "o8").control);
  CHECK(hitbox_on_field(level, "o8") == Rect{{128, 220}, {192, 228}});
  CHECK(settings_of(level).lose.lost == std::vector<std::string>{"ball"});
}

TEST_CASE("an infinite map is moved onto the field") {
  const Import import = imported(fixture_map("infinite.tmj"));
  const Level level = stage_of(import).level;
  CHECK(object_in(level, "l1x-2y-1").at == Vec2{8, 8});
  CHECK(object_in(level, "l1x1y0").at == Vec2{56, 24});
  CHECK(parts_in(level, "l1x1y0").category == "wall");
  CHECK(parts_in(level, "l1x1y0").tint->a == 128);
  CHECK(has_note(import, "moved by 32, 16"));
}

TEST_CASE("a damaged map is refused with its place and cause") {
  const std::string layer = "<layer name='A' width='2' height='1'>";
  CHECK(map_refused_for(layer + "<data encoding='csv'>1</data></layer>",
                        "a.tmx:3:1: error: the layer \"A\" has 1 tiles, but its size needs 2"));
  CHECK(map_refused_for(layer + "<data encoding='csv'>1,x</data></layer>",
                        "no whole number for tile 2"));
  CHECK(map_refused_for(layer + "<data encoding='base64' compression='zlib'>AAAA</data></layer>",
                        "damaged"));
  CHECK(map_refused_for("<objectgroup><object x='1,5'/></objectgroup>", "decimal point"));
  CHECK(map_refused_for("<objectgroup><object template='objects.tmx'/></objectgroup>",
                        "is a Tiled map, where a template is needed"));
  CHECK(import_refusal("{\"type\": \"map\",\n\"width\": \"2\"}").find("test:2:") == 0);
}

TEST_CASE("a mistyped kind or orientation is refused, with the nearest that there is") {
  CHECK(import_refusal(R"({"type": "Map"})").find("did you mean \"map\"?") != std::string::npos);
  CHECK(import_refusal("<map orientation='Isometric' tilewidth='8' tileheight='8'/>")
            .find("did you mean \"isometric\"?") != std::string::npos);
}

TEST_CASE("a property of several lines is the same with any line ends") {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    const Import import = imported_text(
        "<map width='1' height='1' tilewidth='8' tileheight='8'><properties><property name='a'>x" +
        end + "y</property></properties></map>");
    CHECK(import.levels[0].level.root["meta"]["a"].text() == "x\ny");
  }
}

TEST_CASE("a map past a limit is refused before it is unpacked") {
  CHECK(map_refused_for("<layer width='100000' height='100000'><data/></layer>",
                        "past 16777216 cells"));

  // A thousand zero bytes, where the layer has room for eight.
  CHECK(
      map_refused_for("<layer width='2' height='1'><data encoding='base64' compression='zlib'>"
                      "eJxjYBgFo2AUDHcAAAPoAAE=</data></layer>",
                      "unpacks to more than 8 bytes"));
}

TEST_CASE("a map cannot have a file copied that is no picture") {
  const TempFolder folder;
  folder.write("diary.png", "Dear diary");
  const Import import =
      imported(folder.write("a.tmx",
                            "<map width='2' height='1' tilewidth='16' tileheight='16'>"
                            "<imagelayer><image source='diary.png'/></imagelayer></map>"));
  CHECK(import.files.empty());
  CHECK(has_note(import, "a picture is left out"));
}

TEST_CASE("Tiled's examples look as Tiled draws them, as XML and as JSON", "[.published]") {
  if (!tiled_is_installed()) return;

  // Tiled cannot read the gzipped ones, so all are unpacked into one folder.
  const TempFolder folder;
  const std::string marker = "/examples/";
  std::vector<std::string> maps{fixture_map("encodings.tmx")};
  for (const std::string& path : package_files("tiled", marker)) {
    std::string name = path.substr(path.find(marker) + marker.size());
    if (name.ends_with(".gz")) name.resize(name.size() - 3);
    folder.write(name, without_gzip(read_file(path).value(), path).value());
    if (name.ends_with(".tmx") && name.find("rule_") == std::string::npos)
      maps.push_back(folder / name);
  }

  for (const std::string& path : maps) {
    INFO(path);
    Import import = imported(path);
    stage_of(import);

    run_tiled("tiled", {"--export-map", "json", path, folder / (stem_of(path) + ".tmj")}, folder);
    const Level from_json = imported(folder / (stem_of(path) + ".tmj")).levels[0].level;
    CHECK((from_json.objects == import.levels[0].level.objects));

    // Tiled has a way of its own to draw shapes, and its rasterizer leaves out some templates.
    const bool has_objects = read_file(path).value().find("<object ") != std::string::npos;
    CHECK(difference_from_tiled(path, import) < (has_objects ? 0.06 : 0.02));
  }
}
