#include "editor/ui/lab/runs_review.hpp"
#include "shared/format/level_file.hpp"
#include "shared/level/starter.hpp"
#include "tests/editor/ui/harness/editor_driver.hpp"
#include "tests/support/catch.hpp"

namespace kasuri::testing {
namespace {

const Place tested_radius = Place() / "types" / "ship" / "hitboxes" / 0 / "radius";

/// An orb of radius 3 passes 6 px from a ship that nobody steers, and kills one of radius 4.
Level tested_level(const std::string& name, double radius = 4) {
  const Object ship{"ship", "ship", {240, 500}, {}};
  const Object orb{"orb", "orb", {234, 400}, Value::record({{"velocity", Vec2{0, 2}}})};
  const Value root = starter_level().root.with("lives", 1).with("name", name);
  return with_effective_value({root, ObjectList({ship, orb})}, tested_radius, radius);
}

std::string tester_file(const EditorDriver& driver, const std::string& name,
                        const std::vector<std::pair<std::string, Level>>& tries) {
  std::vector<Value> levels;
  std::vector<Value> runs;
  for (const auto& [id, level] : tries) {
    InputLog inputs;
    inputs.append({}, 100);
    const Stage stage = compile(level).value();
    const Replay replay = record(stage, {}, inputs);
    levels.push_back(played_level_value({level.root["name"].text()}, stage));
    runs.push_back(played_run_value(id, levels.back(), {}, replay.inputs, replay.ending));
  }
  return driver.folder().write(name, json_document(runs_value(levels, runs)));
}

void await_text(EditorDriver& driver, std::string_view text) {
  driver.wait_until([&] { return driver.shows(text); });
}

}  // namespace

TEST_CASE("dropped runs show their deaths, and a drag says how many of them it would spare") {
  EditorDriver driver({}, {1366, 768});
  const Level level = tested_level("One");
  Document& document = driver.open(level);
  tester_file(driver, "sent/a.kruns", {{"1", level}});
  tester_file(driver, "sent/b.kruns", {{"1", level}, {"2", tested_level("One", 6)}});
  driver.drop(driver.folder() / "sent");
  await_text(driver, "2 deaths in 2 runs");
  CHECK(driver.shows("With 1 run of an older version"));

  document.begin_gesture("Resize");
  document.update_gesture(with_effective_value(level, tested_radius, 2));
  await_text(driver, "Players: 2 of 2 deaths spared");
  document.end_gesture();
  driver.click("With 1 run of an older version");
  await_text(driver, "Players: 1 of 1 death spared");

  // The run is still shown as it was played, with its death.
  driver.click("Deaths 1");
  await_text(driver, "ship radius");
  CHECK(driver.has("Death 1"));
  driver.press("Escape");

  driver.press("Ctrl+Z");
  driver.wait_until([&] { return !driver.shows("spared") && !driver.wants_frame(); });
  CHECK(runs_review_of(driver.editor()).old_runs() == 1);
}

TEST_CASE("runs are not old for an edit made before they came, and each level shows its own") {
  EditorDriver driver;
  const Level two = tested_level("Two", 5);
  Document& document = driver.open(tested_level("One"));
  document.apply("Resize", tested_level("One", 2));
  driver.drop(tester_file(driver, "a.kruns", {{"1", tested_level("One")}, {"2", two}, {"3", two}}));
  driver.drop(driver.folder().write("cut.kruns", R"({"format": 2, "kind": "ru)"));
  await_text(driver, "Players: 1 of 1 death spared");
  CHECK(runs_review_of(driver.editor()).old_runs() == 0);
  CHECK(driver.shows("Runs of other levels"));
  driver.wait_until([&] { return driver.logged("cut.kruns"); });

  driver.open(two, "two.json");
  await_text(driver, "2 deaths in 2 runs");
  driver.run("stage.show");
  CHECK(driver.has("Players/Deaths 1"));

  driver.click("Close all");
  await_text(driver, "See where people died");
  CHECK_FALSE(driver.has("Players/Deaths 1"));
}

TEST_CASE("runs that are dropped with no level open bring their own") {
  EditorDriver driver;
  driver.drop(tester_file(driver, "a.kruns.txt", {{"1", tested_level("One")}}));
  await_text(driver, "1 death in 1 run");
  CHECK(driver.document().level().root["name"] == "One");
}

TEST_CASE("runs that are dropped on a game open the level of it that they are of") {
  EditorDriver driver;
  driver.folder().write("one.json", write_level(tested_level("One")));
  const std::string two = driver.folder().write("two.json", write_level(tested_level("Two", 2)));
  driver.drop(
      driver.folder().write("all.kpack", R"({"format": 1, "levels": ["one.json", "two.json"]})"));
  driver.drop(tester_file(driver, "a.kruns", {{"1", tested_level("Two", 5)}}));
  await_text(driver, "Players: 1 of 1 death spared");
  CHECK(driver.document().path() == two);
}

}  // namespace kasuri::testing
