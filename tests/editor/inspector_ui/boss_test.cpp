#include "editor/document/child_edits.hpp"
#include "panel_bench.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

/// The first drone is a boss of two phases, alone with the ship.
Level boss_level() {
  Level level = with_value(tuning_level(), pointer("/types/boss"), json_value(R"({
    "category": "enemy", "size": [120, 80], "health": 90, "phases": [
      {"name": "Storm", "health": 60, "set": {"weapons": [{"bullet": "orb", "count": 7}]}},
      {"name": "Calm", "health": 30, "after": 600, "set": {"tint": "#00ff00"}}]})"));
  level.objects = ObjectList(
      std::vector<Object>{{"boss", "boss", {240, 200}, {}}, {"s1", "ship", {240, 560}, {}}});
  return level;
}

Level boss_with(ChildPreset preset) {
  return with_child(boss_level(), {{}, "boss"}, preset);
}

}  // namespace

TEST_CASE("a phase's tab shows only what that phase sets") {
  PanelBench bench({0}, boss_level());
  CHECK(bench.has("hitboxes/0/radius"));
  CHECK_FALSE(bench.has("weapons/0/count"));

  bench.click("phases/1/tab");
  CHECK_FALSE(bench.has("hitboxes/0/radius"));
  CHECK(bench.shows("Begins when health is down to 60."));
  bench.fill("Own health/health", "200");
  bench.fill("Timer/after", "300");
  CHECK(bench.at("/types/boss/phases/0/set/health") == Value(200));
  CHECK(bench.at("/types/boss/phases/1/after") == Value(300));

  bench.click("phases/2/tab");
  bench.fill("Timer/lifetime", "900");
  CHECK(bench.at("/types/boss/phases/1/set/lifetime") == Value(900));
}

TEST_CASE("the grips are on the hitboxes of the phase whose tab is open") {
  PanelBench bench({0}, with_value(boss_level(), pointer("/types/boss/phases/0/set/hitboxes"),
                                   json_value(R"([{"radius": 100}])")));
  bench.click("phases/1/tab");
  bench.drag_field({340, 200}, {360, 200});
  CHECK(bench.at("/types/boss/phases/0/set/hitboxes/0/radius").number() == Approx(120).margin(2));
  CHECK(bench.parts(0).hitboxes[0].radius == 60);
}

TEST_CASE("phases are added, copied, moved and deleted, each in one step") {
  PanelBench bench({0}, boss_level());
  bench.click("phases/1/tab");
  bench.click("Move phase later");
  CHECK(bench.at("/types/boss/phases/1/name") == Value("Storm"));
  CHECK(bench.at("/types/boss/phases/1/health") == Value(30));

  bench.click("Duplicate phase");
  CHECK(bench.at("/types/boss/phases/2/name") == Value("Storm 2"));
  CHECK(bench.at("/types/boss/phases/2/health") == Value(15));
  bench.click("Add phase");
  CHECK(bench.parts(0).phases.size() == 4);
  bench.click("Delete phase");
  CHECK(bench.parts(0).phases.size() == 3);
  CHECK(bench.steps() == 4);

  for (int i = 0; i < 4; ++i) {
    bench.press("Ctrl+Z");
  }
  CHECK(bench.level() == boss_level());
}

TEST_CASE("the preview fills the canvas until Esc, and gives way to a playtest") {
  PanelBench bench({0}, boss_level());
  bench.click("phases/1/tab");
  bench.click("Preview on the canvas");
  CHECK(bench.editor().features.canvas_owner() != nullptr);
  bench.press("Escape");
  CHECK(bench.editor().features.canvas_owner() == nullptr);

  bench.click("Preview on the canvas");
  bench.click("Play from this phase");
  bench.wait_until([&] { return bench.editor().features.have_keyboard(); });
  bench.frames(2);
  CHECK(bench.editor().features.canvas_owner()->live_object(0).value().phase == 1);
  bench.press("Escape");
  CHECK(bench.editor().features.canvas_owner() == nullptr);
}

TEST_CASE("a child is added from a preset, and its type is a click away") {
  PanelBench bench({0}, boss_level());
  bench.choose("Add part", "Children");
  bench.choose("Add child", "Shield");
  CHECK(bench.parts(0).children.at(1).shields);
  CHECK(bench.steps() == 2);

  bench.click("children/1/Go to this type");
  CHECK(bench.document().palette_type() == "shield");
  bench.click("Carried by boss");
  CHECK(bench.document().selection() == Selection({0}));
}

TEST_CASE("a click on a child selects its parent, and its joint is dragged in one step") {
  PanelBench bench({}, boss_with(ChildPreset::shield));
  const Vec2 offset = bench.parts(0).children[0].offset;
  const Vec2 joint = Vec2{240, 200} + offset;
  bench.click_field(joint + Vec2{25, 0});
  REQUIRE(bench.document().selection() == Selection({0}));

  bench.frames(30);
  bench.drag_field(joint, joint + Vec2{40, 20});
  CHECK(length(bench.parts(0).children[0].offset - offset - Vec2{40, 20}) < 2);
  CHECK(bench.level().objects[0].at == Vec2{240, 200});
  CHECK(bench.steps() == 1);
}

TEST_CASE("a weapon becomes a beam, and gets a cost, by a check mark") {
  PanelBench bench({0});
  bench.click("weapons/0/more");
  bench.click("weapons/0/beam");
  bench.fill("beam/warn", "20");
  CHECK(bench.parts(0).weapons[0].beam.value().warn == 20);

  bench.click("weapons/0/cost");
  CHECK(bench.parts(0).weapons[0].cost.has_value());
  bench.click("weapons/0/beam");
  CHECK_FALSE(bench.parts(0).weapons[0].beam.has_value());
  CHECK_FALSE(has_errors(validate(bench.level())));
}
