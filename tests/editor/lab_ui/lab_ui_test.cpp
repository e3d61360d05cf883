#include "editor/ui/lab/requests.hpp"
#include "runtime/replay/replay_file.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/level/limits.hpp"
#include "shared/level/starter.hpp"
#include "tests/editor/ui/harness/editor_driver.hpp"
#include "tests/support/catch.hpp"

namespace kasuri::testing {
namespace {

const Place swept_radius = Place() / "types" / "ship" / "hitboxes" / 0 / "radius";

/// An orb of radius 3 passes 6 px from a ship of radius 4, and kills it on tick 49.
Level fatal_level() {
  const Object ship{"ship", "ship", {240, 500}, {}};
  const Object orb{"orb", "orb", {234, 400}, Value::record({{"velocity", Vec2{0, 2}}})};
  return {starter_level().root.with("lives", 1), ObjectList({ship, orb})};
}

void settle(EditorDriver& driver) {
  driver.wait_until([&] { return !driver.wants_frame(); });
}

void play_to_the_end(EditorDriver& driver) {
  driver.press("F5");
  driver.wait_until([&] { return driver.shows("Lost on tick 49"); });
}

}  // namespace

TEST_CASE("stopping restores the view and the selection, and leaves the level and its history") {
  EditorDriver driver;
  Document& document = driver.open(fatal_level());
  document.select(Selection::range(1, 1));
  driver.editor().workspace.view().center = {100, 120};
  driver.editor().workspace.view().zoom = 2.5;
  const Level level = document.level();

  play_to_the_end(driver);
  driver.click("Death 1");
  driver.press("Left");
  driver.press("Delete");
  settle(driver);
  CHECK(document.selection() == Selection::range(0, 1));

  driver.press("Escape");
  CHECK(driver.editor().workspace.view().center == Vec2{100, 120});
  CHECK(driver.editor().workspace.view().zoom == 2.5);
  CHECK(document.selection() == Selection::range(1, 1));
  CHECK(document.level() == level);
  CHECK(document.history().size() == 1);
}

TEST_CASE("a trigger's mark on the timeline says why it fired, and leads to where it did not") {
  const Result<JsonFile> logic = parse_json(R"({"counters": {"n": {}}, "triggers": [
      {"when": {"every": 20}, "if": "n >= 1", "do": [{"add": "score", "amount": 5}]},
      {"when": {"tick": 30}, "do": [{"add": "n"}]}]})",
                                            "test");
  REQUIRE(logic);
  Level level = fatal_level();
  level.root = level.root.with("counters", logic->value["counters"])
                   .with("triggers", logic->value["triggers"]);

  EditorDriver driver({}, {1366, 768});
  driver.open(level);
  play_to_the_end(driver);
  driver.click("Firing 2");
  settle(driver);
  CHECK(driver.shows("n was 1"));
  CHECK(driver.shows("score went from 0 to 5"));

  driver.click("Its occasion before");
  CHECK(driver.shows("Tick 20"));
  CHECK(driver.shows("n was 0"));
}

TEST_CASE("the frame after Play shows a played tick") {
  EditorDriver driver;
  driver.open(fatal_level());
  driver.editor().commands.run("play.start");
  driver.frames();
  CHECK(driver.shows("Tick 1"));
}

TEST_CASE("F9 pauses, F10 steps, and a paused playtest draws nothing unasked") {
  EditorDriver driver;
  driver.open(fatal_level());
  driver.editor().commands.run("play.start");
  driver.frames();
  driver.editor().commands.run("play.pause");
  driver.frames(30);
  CHECK(driver.shows("Tick 1"));
  CHECK_FALSE(driver.wants_frame());

  driver.press("F10");
  driver.press("F10");
  CHECK(driver.shows("Tick 3"));
  driver.press("Shift+F10");
  CHECK(driver.shows("Tick 2"));
  driver.press("T");
  driver.wait_until([&] { return driver.shows("Lost on tick 49"); });
}

TEST_CASE("F5 commits a field that is being typed") {
  EditorDriver driver;
  driver.open(fatal_level()).select(Selection::range(0, 1));
  driver.click("radius");
  driver.type("2");
  driver.press("F5");
  driver.wait_until([&] { return driver.shows("Tick 80") || driver.shows("Lost"); });
  CHECK(driver.shows("Tick 80"));
}

TEST_CASE("the arrow keys move the ship") {
  EditorDriver driver;
  driver.open(fatal_level());
  driver.press("F5");
  driver.hold("Right");
  driver.wait_until([&] { return driver.shows("Tick 80") || driver.shows("Lost"); });
  CHECK(driver.shows("Tick 80"));
}

TEST_CASE("a level with errors is not played, and the log says why") {
  EditorDriver driver;
  driver.open(with_value(fatal_level(), swept_radius, -3));
  driver.press("F5");
  CHECK(driver.logged("cannot be played"));
  CHECK_FALSE(driver.has("Run timeline"));
}

TEST_CASE(
    "an edit in play is one undo step, stays after stopping, and keeps the run from a replay") {
  EditorDriver driver;
  Document& document = driver.open(fatal_level());
  driver.press("F5");
  driver.click_field({240, 508});
  driver.editor().workspace.view().zoom = 5;
  driver.editor().workspace.view().center = {240, 500};
  driver.frames();
  driver.drag_field({244, 500}, {242, 500});
  driver.wait_until([&] { return driver.shows("Tick 80") || driver.shows("Lost"); });
  CHECK(driver.shows("Edited in play"));

  driver.run("lab.save_replay");
  CHECK(driver.logged("would not verify"));
  driver.press("Escape");
  CHECK(value_at(document.level(), swept_radius) == Value(2));
  CHECK(document.history().size() == 2);
}

TEST_CASE("a phantom hit is marked and explained, and goes once the outline is shrunk") {
  // The orb's picture passes well clear of the ship's, and its hitbox reaches 1 px into the ship's.
  const Place outline = Place() / "types" / "orb" / "hitboxes" / 0 / "polygon";
  const auto square = [](double half) {
    return Value::list(
        {Vec2{-half, -half}, Vec2{half, -half}, Vec2{half, half}, Vec2{-half, half}});
  };
  Level level = with_value(fatal_level(), Place() / "objects" / 1 / "at", Vec2{200, 400});
  level = with_value(level, outline.parent(), Value::record({{"polygon", square(37)}}));

  EditorDriver driver;
  Document& document = driver.open(level);
  driver.press("F5");
  driver.wait_until([&] { return driver.shows("Lost") && driver.has("Phantom 1"); });
  driver.click("Phantom 1");
  settle(driver);
  CHECK(driver.shows("Phantom hit"));
  CHECK(driver.shows("px apart"));

  driver.fill("orb outline in px", "-2");
  settle(driver);
  CHECK(value_at(document.level(), outline) == square(35));
  CHECK(driver.shows("Survives"));
  CHECK_FALSE(driver.has("Phantom 1"));

  driver.fill("orb outline in px", "0");
  CHECK(value_at(document.level(), outline) == square(37));
}

TEST_CASE("two clicked objects are explained") {
  EditorDriver driver;
  driver.open(fatal_level());
  driver.editor().commands.run("play.start");
  driver.frames();
  driver.run("play.pause");
  driver.click_field({240, 500});
  driver.click_field({234, 402});
  driver.frames(2);
  CHECK(driver.shows("Too far by"));

  driver.click("Go to where they come nearest");
  CHECK(driver.shows("4 + 3 = 7 px"));
}

TEST_CASE("near misses are listed with the radius that would hit") {
  EditorDriver driver;
  driver.open(with_value(fatal_level(), swept_radius, 2));
  driver.press("F5");
  driver.frames(80);
  driver.press("F9");
  driver.run("lab.misses");
  driver.wait_until([&] { return driver.has("Near miss"); });
  CHECK(driver.shows("hits above radius 3 (now 2)"));
}

TEST_CASE("a sweep of the last run says where it turns, and a point plays without an edit") {
  EditorDriver driver;
  Document& document = driver.open(fatal_level());
  play_to_the_end(driver);
  driver.press("Escape");
  driver.editor().lab_requests.sweep = swept_radius;
  driver.frames(2);
  driver.click("Run sweep");
  driver.wait_until([&] { return driver.has("Sweep plot"); });
  CHECK(driver.shows("Survives up to 3; dies on tick 49 at 3.5"));

  driver.click("Point 1");
  driver.wait_until([&] { return driver.shows("Tick 79"); });
  CHECK(document.history().size() == 1);
  driver.click("Keep this value");
  CHECK(value_at(document.level(), swept_radius) == Value(1.5));
}

TEST_CASE("bot runs are labelled as a bot's, and one can be watched") {
  EditorDriver driver;
  driver.open(with_value(fatal_level(), Place() / "win", Value::record({{"survive", 100}})));
  driver.run("lab.bots");
  driver.wait_until([&] { return driver.shows("The expert bot, over 20 runs"); });
  CHECK(driver.shows("100%"));

  driver.click("Bot run");
  driver.wait_until([&] { return driver.shows("Won on tick 100"); });
}

TEST_CASE("play can start from a tick") {
  EditorDriver driver;
  driver.open(fatal_level());
  driver.editor().lab_requests.play_from = 200;
  driver.wait_until([&] { return driver.has("Take over"); });
  CHECK(driver.shows("Tick 201"));
}

TEST_CASE("the editor goes on while a long run is prepared, and Esc gives it up") {
  EditorDriver driver;
  driver.open(
      with_value(fatal_level(), Place() / "win", Value::record({{"survive", limits::ticks}})));
  driver.editor().lab_requests.play_from = limits::ticks - 1;
  driver.frames(3);
  CHECK(driver.has("Cancel"));

  driver.press("Escape");
  CHECK_FALSE(driver.has("Cancel"));
  CHECK_FALSE(driver.has("Take over"));
}

TEST_CASE("a saved run verifies, and opens again on the timeline") {
  EditorDriver driver;
  driver.open(fatal_level());
  play_to_the_end(driver);
  driver.run("lab.save_replay");
  driver.press("Enter");

  const std::string path = driver.folder() / "level.kreplay";
  const Result<Replay> replay = load_replay(path);
  REQUIRE(replay);
  CHECK(verify(*replay)->passed);

  driver.drop(path);
  driver.wait_until([&] { return driver.has("Take over"); });
  CHECK(driver.has("Death 1"));
}

TEST_CASE("a slider's edit is an undo step, though play goes on while it is held") {
  EditorDriver driver;
  driver.open(fatal_level());
  play_to_the_end(driver);
  driver.click("Death 1");
  driver.frames(2);

  driver.move_to(driver.rect_of("ship radius").center());
  driver.button(true);
  driver.press("Shift+F5");
  driver.button(false);
  driver.frames(2);
  CHECK_FALSE(driver.document().in_gesture());
  CHECK(driver.document().can_undo());
}

TEST_CASE("an opened replay keeps its own patterns, and its tab is not edited") {
  EditorDriver driver;
  driver.drop(driver.folder().write(
      "a.kreplay", read_file(source_path("levels/replays/lotus.kreplay")).value()));
  driver.idle(2);
  driver.wait_until([&] { return driver.shows("No problems"); });
  CHECK(driver.document().assets().at("patterns/bloom.xml").bytes);
  CHECK_FALSE(driver.document().modified());
}

}  // namespace kasuri::testing
