#include <algorithm>
#include <set>

#include "imported.hpp"
#include "runtime/sim/body.hpp"
#include "shared/format/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/packages.hpp"
#include "tests/support/slices.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

using Rows = std::vector<std::string>;

/// A level of a set, with these rows at the top left of its grids.
std::string set_level(const Rows& bricks, const Rows& bonuses = {}, const std::string& end = "\n") {
  const auto grid = [&](Rows rows) {
    rows.resize(18);
    std::string text;
    for (std::string& row : rows) {
      row.resize(std::max<std::size_t>(row.size(), 14), '.');
      text += row + end;
    }
    return text;
  };
  return "Level:" + end + "J\xf6rg" + end + "First" + end + "Bricks:" + end + grid(bricks) +
         "Bonus:" + end + grid(bonuses);
}

/// A level whose ball starts just under the brick at row 2, column 2, on its way up.
struct BrickTrial {
  explicit BrickTrial(const Rows& bricks, const Rows& bonuses = {}) {
    Import import = imported_text(set_level(bricks, bonuses));
    Level& level = import.levels[0].level;
    const Place ball = Place() / "objects" / level.objects.index_of("ball").value();
    level = with_changes(
        level,
        {{Place() / "types" / "ball" / "serve", std::nullopt},
         {Place() / "win", std::nullopt},
         {Place() / "lose", std::nullopt},
         {ball / "at", Vec2{60, 48}},
         {ball / "velocity", Vec2{0, -4}},
         {Place() / "objects" / level.objects.index_of("bar").value() / "at", Vec2{500, 427}}});
    stage = stage_of(import);
    world = start(stage);
  }

  void play(int ticks, Input input = {}) {
    for (int i = 0; i < ticks; ++i) {
      stepper.step(stage, world, input);
    }
  }

  std::vector<Body> all(std::string_view category) const {
    std::vector<Body> found = bodies(stage, world);
    std::erase_if(
        found, [&](const Body& body) { return stage.kinds[body.kind].parts.category != category; });
    return found;
  }

  Stage stage;
  World world;
  Stepper stepper;
};

}  // namespace

TEST_CASE("a set becomes a pack, with its bricks in place and its author's name") {
  const Import import =
      imported_text("Version: 1.00\r\n" + set_level({"#.v", "..............d"}, {}, "\r\n") +
                        set_level({"d"}) + "\n\n",
                    "My.Set");
  REQUIRE(import.levels.size() == 2);
  CHECK(import.pack->title == "My.Set");
  CHECK(import.pack->author == "Jörg");
  CHECK(import.pack->levels == Rows{"My-Set-01.json", "My-Set-02.json"});

  const Level& level = import.levels[0].level;
  CHECK(level.root["author"].text() == "Jörg");
  CHECK(level.root["name"].text() == "First");
  CHECK(object_in(level, "r1c1").at == Vec2{20, 10});
  CHECK(parts_in(level, "r1c1").armored);
  CHECK(parts_in(level, "r1c3").health == 4);
  CHECK(std::count_if(level.objects.begin(), level.objects.end(), [&](const Object& object) {
          return parts_of(level, object).category == "block";
        }) == 2);
}

TEST_CASE("names are read as Windows-1252, with a note where that looks wrong") {
  const auto named = [](const std::string& name) {
    std::string text = set_level({"d"});
    return imported_text(text.replace(text.find("First"), 5, name));
  };
  CHECK(named("\x93Hi there\x94 \x80").levels[0].level.root["name"].text() == "“Hi there” €");
  CHECK(named("\x93Hi there\x94 \x80").notes.empty());
  CHECK(has_note(named("\x82\xa9\x82\xb7\x82\xe8"), "a name is not UTF-8"));
}

TEST_CASE("one set can have names in UTF-8 and in Latin-1") {
  std::string text = set_level({"d"});
  const Level level = imported_text(text.replace(text.find("First"), 5, "かすり")).levels[0].level;
  CHECK(level.root["author"].text() == "Jörg");
  CHECK(level.root["name"].text() == "かすり");
}

TEST_CASE("what a set has that cannot be carried over is reported") {
  const Import import = imported_text(set_level({"ddQ"}, {"ddd5"}) + set_level({"E"}));
  CHECK(has_note(
      import,
      "the darkness bonus has no counterpart, and is left out (2 times, first in level 1)"));
  CHECK(has_note(import, "the unknown brick \"Q\""));
  CHECK(has_note(import, "a bonus with no brick"));
  CHECK(has_note(import, "no breakable brick"));
}

TEST_CASE("a damaged set is refused with its line and cause") {
  const std::string level = set_level({"d"});
  CHECK(import_refusal(level.substr(0, 96)) ==
        "test:9:1: error: the file is cut off: this row of level 1 has 10 cells, but needs 14");
  CHECK(import_refusal(level + "<<<<<<< HEAD\n").find("merge conflict") != std::string::npos);
  CHECK(import_refusal(level + "level:\n").find("test:42:1: error: expected \"Level:\"") == 0);
  CHECK(import_refusal("Version: 1\n").find("no level") != std::string::npos);
}

TEST_CASE("an ordinary ball breaks neither solid nor armored bricks") {
  for (const char* row : {".E", ".#", ".@"}) {
    BrickTrial trial({"", row});
    trial.play(10);
    CHECK(trial.all("block").size() == 1);
    CHECK(trial.all("ball").at(0).velocity.y > 0);
  }
}

TEST_CASE("a healing brick gets a hit back after four seconds") {
  BrickTrial trial({"", ".z"});
  trial.play(235);
  CHECK(trial.all("block").at(0).health == 2);
  trial.play(10);
  CHECK(trial.all("block").at(0).health == 3);
}

TEST_CASE("an explosive brick takes its breakable neighbours, and no others, 150 ms later") {
  BrickTrial trial({"vE#d", "v*vd", "v.v", "d"});
  trial.play(9);
  CHECK(trial.all("block").size() == 10);
  trial.play(1);
  CHECK(trial.all("block").size() == 5);
}

TEST_CASE("a growing brick fills its empty neighbours") {
  BrickTrial trial({"E", ".!"});
  trial.play(1);
  CHECK(trial.all("block").size() == 8);

  const Level corner = imported_text(set_level({"!"})).levels[0].level;
  CHECK(parts_in(corner, "r1c1").drops.size() == 3);
}

TEST_CASE("each common bonus falls from its brick") {
  for (const char bonus : std::string("012345l+-spb><m?")) {
    BrickTrial trial({"", ".d"}, {"", {'.', bonus}});
    trial.play(3);
    INFO(bonus);
    REQUIRE(trial.all("pickup").size() == 1);
    CHECK(trial.all("pickup")[0].velocity.y > 0);
  }
}

TEST_CASE("a caught bonus does what it did in LBreakout") {
  // The bar is steered under the brick, so that it keeps the ball in play and catches the bonus.
  const auto after_catching = [](char bonus) {
    BrickTrial trial({"", ".d"}, {"", {'.', bonus}});
    trial.play(275, {.pointing = true, .pointer_x = 60, .pointer_y = 427});
    return trial;
  };
  CHECK(after_catching('3').world.score == 100 + 2000);
  CHECK(after_catching('l').world.lives == 7);
  CHECK(after_catching('+').all("bar").at(0).stretch > 1);
  CHECK(after_catching('-').all("bar").at(0).stretch < 1);
  CHECK(after_catching('s').all("bar").at(0).sticky);
  CHECK(after_catching('b').all("ball").size() == 2);
  CHECK(after_catching('m').all("ball").at(0).piercing);
  CHECK(length(after_catching('>').all("ball").at(0).velocity) > 5);
  CHECK(length(after_catching('<').all("ball").at(0).velocity) < 3);

  BrickTrial armed = after_catching('p');
  armed.play(1, {.fire = true});
  CHECK(armed.all("ship_bullet").size() == 1);
}

TEST_CASE("every published set imports, and each of its levels plays", "[.published]") {
  const auto paths = package_files("lbreakout2-data", "/levels/");
  if (paths.empty()) return;
  CHECK(paths.size() == 113);

  Stepper stepper;
  std::size_t levels = 0;
  std::size_t bricks = 0;
  for (const std::string& path : paths) {
    const Import import = imported(path);
    for (std::size_t i = 0; i < import.levels.size(); ++i, ++levels) {
      const Stage stage = stage_of(import, i);
      World world = start(stage);
      bricks += count_of(world, stage.find_category("block").value());
      while (world.tick < 200 && !world.over()) {
        stepper.step(stage, world, {.fire = true});
      }
      if (!world.fault.empty() || world.outcome == Outcome::lost)
        FAIL(path << ", level " << i + 1 << ": " << world.fault);
    }
  }
  CHECK(levels == 2416);
  CHECK(bricks == 368513);  // All the cells, less the 240,319 that hold a dot.
}

TEST_CASE("reading a set pauses before each of its levels") {
  const TempFolder folder;
  const auto pauses_for = [&](const std::string& text) {
    Task<Result<Import>> reading = reading_import(folder.write("set", text));
    const int pauses = pauses_of(reading);
    CHECK(reading.finish());
    return pauses;
  };
  const std::string level = set_level({"d"});
  CHECK(pauses_for(level + level + level) == pauses_for(level) + 2);
}
