#include <set>

#include "editor/exchange/import/names.hpp"
#include "editor/exchange/tiled/export.hpp"
#include "imported.hpp"
#include "runtime/media/image.hpp"
#include "runtime/stage/load.hpp"
#include "shared/format/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/packages.hpp"
#include "tests/support/slices.hpp"
#include "tests/support/small_disk.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

const std::string one_shot =
    "<bulletml><action label='top'><fire><bullet/></fire><wait>10</wait></action></bulletml>";

}  // namespace

TEST_CASE("a user's text becomes a harmless file name") {
  CHECK(plain_name("../../etc/passwd", "x") == "etc-passwd");
  CHECK(plain_name("-rf $(boom); `a`\n\"b\"", "x") == "rf-boom-a-b");
  CHECK(plain_name("弾幕 その1", "x") == "弾幕-その1");
  CHECK(plain_name("NUL", "x") == "NUL_");
  CHECK(plain_name("..", "x") == "x");
  CHECK(plain_name(std::string(5000, 'a'), "x").size() == 80);
}

TEST_CASE("files keep their paths only where those lead downward, and never share one") {
  UniqueNames names;
  CHECK(names.take_path("art/ship.png", ".png") == "art/ship.png");
  CHECK(names.take_path("art\\Ship.PNG", ".png") == "art/Ship-2.png");
  CHECK(names.take_path("../art/ship.png", ".png") == "ship.png");
  CHECK(names.take_path("/art/ship.json", ".png") == "ship-2.png");
}

TEST_CASE("a pattern is imported as a level that runs it from a copy") {
  const TempFolder folder;
  const std::string source = folder.write("[A] boss.XML", one_shot);
  REQUIRE(write_import(imported(source), folder / "out", Existing::keep));
  CHECK(folder.read("out/patterns/A-boss.xml") == one_shot);

  const auto stage = load_stage(folder / "out/A-boss.json");
  REQUIRE(stage);
  CHECK(stage->settings.name == "[A] boss");

  World world = start(*stage);
  Stepper stepper;
  CHECK(stepper.step(*stage, world).list.at(0).kind == EventKind::fire);
}

TEST_CASE("a pattern in Shift_JIS fires each bullet that it names") {
  const Stage stage = stage_of(imported(source_path("tests/portable/shift-jis.xml")));
  World world = start(stage);
  Stepper stepper;
  stepper.step(stage, world);
  stepper.step(stage, world);

  std::set<long> speeds;
  for (const Body& body : bodies(stage, world)) {
    if (length(body.motion) > 1.5) speeds.insert(std::lround(length(body.motion) * 100));
  }
  CHECK(speeds == std::set<long>{200, 500});
}

TEST_CASE("an import replaces a changed file only when told to") {
  const TempFolder folder;
  const Import import = imported_text(one_shot, "boss.xml");
  folder.write("boss.json", "my work");

  CHECK(write_import(import, folder.path(), Existing::keep).error().code == "exists");
  CHECK(folder.read("boss.json") == "my work");
  CHECK_FALSE(file_exists(folder / "patterns"));

  CHECK(write_import(import, folder.path(), Existing::replace));
  CHECK(folder.read("boss.json") != "my work");
  CHECK(write_import(import, folder.path(), Existing::keep));
}

TEST_CASE("an import never replaces the file that it came from") {
  const TempFolder folder;
  const std::string map = R"({"type": "map", "width": 1, "height": 1, "tilewidth": 8,
                              "tileheight": 8, "layers": []})";
  const Import import = imported(folder.write("map.json", map));

  CHECK(write_import(import, folder.path(), Existing::replace).error().code == in_the_way_code);
  CHECK(folder.read("map.json") == map);
}

TEST_CASE("an import never replaces a picture that its map uses") {
  const TempFolder folder;
  folder.write("images/a.png", encode_png(Image::filled(8, 8, {255, 0, 255, 255})));
  const Import import = imported(folder.write("map.tmx", R"(
<map width="1" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="images/a.png" trans="ff00ff"/></tileset>
<layer width="1" height="1"><data encoding="csv">1</data></layer></map>)"));
  const auto before = testing::all_below(folder.path());

  for (const Existing existing : {Existing::keep, Existing::replace}) {
    CHECK(write_import(import, folder.path(), existing).error().code == in_the_way_code);
    CHECK(testing::all_below(folder.path()) == before);
  }
}

TEST_CASE("an import that does not fit leaves nothing, and one over comments says so") {
  const TempFolder folder;
  const Import import = imported_text(one_shot, "boss.xml");
  CHECK_FALSE(testing::with_room_for(
      one_shot.size(), [&] { return write_import(import, folder / "out", Existing::keep); }));
  CHECK(names_in(folder.path()).empty());

  folder.write("boss.json", R"({"objects": []} // mine)");
  CHECK(write_import(import, folder.path(), Existing::keep).error().message.find("comments") !=
        std::string::npos);
}

TEST_CASE("a file's kind is told by its contents") {
  const TempFolder folder;
  CHECK(import_format_of(folder.write("a.txt", "<!-- <map> -->" + one_shot)) ==
        ImportFormat::bulletml);
  CHECK(import_format_of(folder.write("b.xml", "<map/>")) == ImportFormat::tiled);
  CHECK(import_format_of(folder.write("c", "\xef\xbb\xbfLevel:\r\n")) == ImportFormat::lbreakout);
  CHECK_FALSE(import_format_of(folder.write("d.json", R"({"format": 1, "objects": []})")));
  CHECK_FALSE(import_format_of(folder.write("e.png", "\x89PNG")));

  CHECK(import_refusal("hello").find("is not a BulletML pattern") != std::string::npos);
  CHECK(import_refusal("<tileset/>").find("is a Tiled tileset") != std::string::npos);
}

TEST_CASE("every published pattern makes a level that plays", "[.published]") {
  const auto paths =
      package_files("noiz2sa-data rrootage-data parsec47-data libbulletml-dev", ".xml");

  Stepper stepper;
  for (const std::string& path : paths) {
    const Stage stage = stage_of(imported(path));
    World world = start(stage);
    while (world.tick < 300 && !world.over()) {
      stepper.step(stage, world);
    }
    INFO(path);
    INFO(world.fault);
    CHECK(world.fault.empty());
  }
}

TEST_CASE("a large map is read, and written, in many steps") {
  const TempFolder folder;
  std::string objects;
  for (int id = 1; id <= 1000; ++id) {
    objects += "<object id='" + std::to_string(id) + "' width='4' height='4'/>";
  }
  Task<Result<Import>> reading = reading_import(folder.write(
      "a.tmx", "<map width='2' height='1' tilewidth='16' tileheight='16'><objectgroup>" + objects +
                   "</objectgroup></map>"));
  CHECK(pauses_of(reading) >= 4);
  const Level level = reading.finish().value().levels.at(0).level;
  CHECK(level.objects.size() == 1000);

  auto writing = tiled_files(level, folder.path(), folder / "b.tmj");
  CHECK(pauses_of(writing) > static_cast<int>(level.root["types"].members().size()) + 4);
  CHECK(writing.finish());
}
