#include <string>
#include <vector>

#include "editor/cli/subcommands.hpp"
#include "runtime/media/image.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "tests/support/aseprite_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace kasuri {
namespace {

int status_of(const std::vector<std::string>& words) {
  const auto ignore = [](std::string_view) {};
  return run_command_line(words, {ignore, ignore});
}

Value value_in(const std::string& path, std::string_view pointer) {
  return value_at(load_level(path).value().level, Place::from_pointer(pointer).value())
      .value_or(Value());
}

}  // namespace

TEST_CASE("art is imported as a level of one type and one object, which passes the strict check") {
  const testing::TempFolder folder;
  const std::string source = folder.write("knight.aseprite", testing::sword_swing().bytes());
  const std::string level = folder / "out/knight.json";
  REQUIRE(status_of({"import", source, "-o", folder / "out"}) == exit_done);

  CHECK(value_in(level, "/types/knight/size") == Value(Vec2{48, 48}));
  CHECK(value_in(level, "/types/knight/sprite/source") == Value("../knight.aseprite"));
  CHECK(value_in(level, "/types/knight/clips/swing/frames").items().size() == 8);
  CHECK(load_level(level)->level.objects.size() == 1);
  CHECK(status_of({"check", "--strict", level}) == exit_done);
  CHECK(status_of({"fmt", "--check", level}) == exit_done);
}

TEST_CASE("importing art again updates its level and keeps what was edited there") {
  const testing::TempFolder folder;
  const std::string source = folder.write("knight.aseprite", testing::sword_swing().bytes());
  const std::string level = folder / "knight.json";
  REQUIRE(status_of({"import", source, "-o", folder.path()}) == exit_done);

  const std::string tuned = "/types/knight/clips/swing/frames/2/hitboxes";
  const Value circles = Value::list({Value::record({{"radius", 5}})});
  folder.write("knight.json", write_level(with_value(load_level(level)->level,
                                                     *Place::from_pointer(tuned), circles)));
  const std::string before = folder.read("knight.json");

  folder.write("knight.aseprite", testing::sword_swing().bytes().substr(0, 20'000));
  CHECK(status_of({"import", source, "-o", folder.path(), "--force"}) == exit_failed);
  CHECK(folder.read("knight.json") == before);

  folder.write("knight.aseprite", testing::sword_swing().frame().tags({{"rest", 8, 8}}).bytes());
  CHECK(status_of({"import", source, "-o", folder.path()}) == exit_done);
  CHECK(value_in(level, tuned) == circles);
  CHECK(value_in(level, "/types/knight/clips/rest").is_record());
  CHECK(status_of({"check", level}) == exit_done);
}

TEST_CASE(
    "importing art replaces neither its source nor a JSON sheet, and another level only by force") {
  const testing::TempFolder folder;
  const std::string png = encode_png(Image::filled(4, 2, {}));
  const std::string json = R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}]})";
  folder.write("hero.png", png);
  folder.write("hero.json", json);

  CHECK(status_of({"import", folder / "hero.json", "-o", folder.path(), "--force"}) == exit_done);
  CHECK(file_exists(folder / "hero-level.json"));
  CHECK(status_of({"import", folder / "hero.png", "-o", folder.path()}) == exit_failed);
  CHECK(status_of({"import", folder / "hero.png", "-o", folder.path(), "--force"}) == exit_done);
  CHECK(folder.read("hero.json") == json);
  CHECK(folder.read("hero.png") == png);
}

TEST_CASE("flags set a sheet's grid and the length of its frames, and are remembered") {
  const testing::TempFolder folder;
  const std::string sheet = folder.write("coin.png", encode_png(Image::filled(12, 4, {})));
  const std::string frames = "/types/coin/clips/default/frames";

  REQUIRE(status_of({"import", sheet, "-o", folder.path(), "--grid", "3x1", "--frame-ms", "50"}) ==
          exit_done);
  REQUIRE(status_of({"import", sheet, "-o", folder.path()}) == exit_done);
  CHECK(value_in(folder / "coin.json", frames).items().size() == 3);
  CHECK(value_in(folder / "coin.json", frames + "/2/ticks") == Value(3));

  REQUIRE(status_of({"import", sheet, "-o", folder.path(), "--cell", "2x4"}) == exit_done);
  CHECK(value_in(folder / "coin.json", frames).items().size() == 6);

  CHECK(status_of({"import", sheet, "-o", folder.path(), "--cell", "40x4"}) == exit_failed);
  CHECK(status_of({"import", sheet, "-o", folder.path(), "--grid", "3"}) == exit_usage);
  CHECK(status_of({"import", sheet, "-o", folder.path(), "--margin", "1"}) == exit_usage);
}

}  // namespace kasuri
