#include "editor/ui/forms/form.hpp"
#include "panel_bench.hpp"
#include "shared/text/text.hpp"

using namespace kasuri;
using namespace kasuri::testing;

TEST_CASE("a typed sum changes the type, or with This one only the object") {
  PanelBench bench({0});
  CHECK(bench.shows("All 3 of the type"));
  bench.fill("hitboxes/0/radius", "２,５ * 3");
  CHECK(bench.parts(1).hitboxes[0].radius == 7.5);

  bench.click("This one");
  bench.fill("health", "8");
  CHECK(bench.parts(0).health == 8);
  CHECK(bench.parts(1).health == 3);
  CHECK(bench.steps() == 2);
}

TEST_CASE("arming the rest of a selection leaves the armed alone") {
  PanelBench bench({0, 4});
  bench.click("weapons/Add to the rest");
  CHECK(bench.parts(0).weapons.size() == 1);
  CHECK(bench.parts(4).weapons.size() == 1);
}

TEST_CASE("a right click on another object first commits what is being typed") {
  PanelBench bench({0});
  bench.click("This one");
  bench.click("health");
  bench.type("8");
  bench.click_at(bench.on_screen({200, 100}), 1);
  CHECK(bench.parts(0).health == 8);
  CHECK(bench.parts(1).health == 3);
  CHECK(bench.document().selection() == Selection({1}));
}

TEST_CASE("one step can change the types and take every object away") {
  PanelBench bench({0});
  const std::uint64_t roster = bench.document().layout().roster_revision();
  bench.document().apply("Clear",
                         {with_value(tuning_level(), pointer("/types/drone/score"), 7).root, {}});
  CHECK(bench.document().layout().roster_revision() != roster);
  bench.frames(2);
}

TEST_CASE("what cannot be used is explained beside the field") {
  PanelBench bench({0});
  bench.fill("hitboxes/0/radius", "3 px x");
  CHECK(bench.shows("is not part of a number"));
  bench.fill("hitboxes/0/radius", "-3");
  CHECK(bench.shows("It must be above 0"));
  CHECK(bench.steps() == 0);
}

TEST_CASE("saving commits a number that is still being typed") {
  PanelBench bench({0});
  bench.click("health");
  bench.type("42");
  bench.press("Ctrl+S");
  CHECK(parts_of(load_level(bench.document().path()).value().level, "drone").health == 42);
}

TEST_CASE("typing that a click on another object ends goes to the first") {
  PanelBench bench({0});
  bench.click("health");
  bench.type("42");
  bench.click_field({240, 500});
  bench.frames(3);
  CHECK(bench.parts(0).health == 42);
  CHECK(bench.parts(3).health == 1);
  CHECK(bench.document().selection() == Selection({3}));
}

TEST_CASE("a dragged number applies live, is one undo step, and Esc drops it") {
  PanelBench bench({0});
  const Vec2 from = bench.rect_of("at/x").center();
  for (const bool cancel : {true, false}) {
    bench.move_to(from);
    bench.button(true);
    bench.move_to(from + Vec2{10, 0});
    CHECK(bench.level().objects[0].at.x == 110);

    if (cancel) bench.press("Escape");
    bench.move_to(from + Vec2{30, 0});
    bench.button(false);
    CHECK(bench.level().objects[0].at.x == (cancel ? 100 : 130));
    CHECK(bench.steps() == (cancel ? 0 : 1));
  }
}

TEST_CASE("many objects show mixed values, which a drag shifts and typing evens") {
  PanelBench bench({0, 1, 2});
  bench.drag_by("at/x", 20);
  CHECK(bench.level().objects[0].at == Vec2{120, 100});
  CHECK(bench.level().objects[2].at == Vec2{320, 100});

  CHECK(bench.shows("Override in 1"));
  bench.fill("hitboxes/0/radius", "5");
  CHECK(bench.parts(1).hitboxes[0].radius == 5);
  CHECK(bench.parts(2).hitboxes[0].radius == 5);
  CHECK(parts_of(bench.level(), "drone").hitboxes[0].radius == 16);
}

TEST_CASE("an override can be reverted, or applied to its type") {
  PanelBench bench({2});
  bench.click("hitboxes/Revert");
  CHECK(bench.parts(2).hitboxes[0].radius == 16);

  bench.press("Ctrl+Z");
  bench.click("hitboxes/Apply to type");
  CHECK(bench.parts(0).hitboxes[0].radius == 12);
  CHECK_FALSE(bench.has("hitboxes/Revert"));
}

TEST_CASE("a field's tooltip gives its help, its unit and what it changes") {
  PanelBench bench({0});
  bench.move_to(bench.rect_of("hitboxes/0/radius").center());
  bench.frames(40);
  CHECK(bench.shows("A circle of this radius."));
  CHECK(bench.shows("Unit: px"));
  CHECK(bench.shows("Changes 2 of type drone"));
}

TEST_CASE("a number's menu hands it to the lab for a sweep") {
  PanelBench bench({0});
  bench.right_click("hitboxes/0/radius");
  bench.click("Sweep this value");
  bench.frames(3);
  CHECK(bench.shows("hitboxes[0].radius"));
  CHECK_FALSE(bench.has("Add part"));
}

TEST_CASE("F5 commits a number that is being typed, and an edit in play stays") {
  PanelBench bench({0});
  bench.click("health");
  bench.type("42");
  bench.press("F5");
  CHECK(bench.parts(0).health == 42);

  bench.editor().panels.show("inspector");
  bench.frames(2);
  bench.drag_by("hitboxes/0/radius", -40);
  bench.run("play.stop");
  CHECK(bench.parts(0).hitboxes[0].radius == 11);
  CHECK(bench.steps() == 2);
}

TEST_CASE("a BulletML weapon's preview follows its rank") {
  PanelBench bench({0});
  bench.folder().write("ranked.xml",
                       R"(<bulletml><action label="top"><repeat><times>1 + $rank * 8</times>
      <action><fire><bullet/></fire></action></repeat></action></bulletml>)");
  const Value weapons = json_value(R"([{"bullet": "orb", "pattern": "ranked.xml", "rank": 0}])");
  bench.document().apply("Arm",
                         with_value(bench.level(), pointer("/types/drone/weapons"), weapons));
  bench.click("Show the preview");
  bench.wait_until([&] { return bench.shows("1 in flight"); });

  bench.drag_by("rank slider", 200);
  CHECK(bench.parts(0).weapons[0].rank == 1);
  bench.click("preview/picture");
  bench.frames(5);
  CHECK(bench.shows("9 in flight"));
}

TEST_CASE("every key of a type can be reached, and what is added is valid") {
  PanelBench bench({0});
  for (const char* group : {"Placement", "Picture", "Health and score", "Edges and lifetime"}) {
    bench.click(std::string(group) + "/more");
  }

  for (const Field& field : object_record().fields) {
    INFO(field.key);
    const std::string title = forms::title_of(field.key);
    if (bench.has(field.key + "/label") || bench.has(title)) continue;
    if (field.key == "sprite" || field.key == "drop_mode") continue;

    bench.choose("Add part", title);
    if (field.key == "phases") {
      CHECK(bench.has("Delete phase"));
      bench.click("phases/0/tab");
      continue;
    }
    CHECK(bench.has("Remove " + lower_case(title)));
    CHECK_FALSE(has_errors(validate(bench.level())));
  }

  bench.click("drops/Add drop");
  bench.choose("drop_mode", "One");
  CHECK(bench.parts(0).drop_mode == DropMode::one);
}

TEST_CASE("an unknown key and a bad value are shown, and can be mended or removed") {
  Level level = with_value(tuning_level(), pointer("/objects/0/colour"), "red");
  PanelBench bench({0}, with_value(level, pointer("/types/drone/health"), "3,5"));
  CHECK(bench.shows("unknown key \"colour\""));

  bench.click("problems/0/Change to 3.5");
  bench.click("problems/0/Remove");
  CHECK(bench.parts(0).health == 3.5);
  CHECK(validate(bench.level()).empty());
}

TEST_CASE("art, colour, category and bullet are picked from lists") {
  PanelBench bench({0});
  bench.choose("art", "Saucer");
  bench.fill("tint", "f80");
  bench.choose("weapons/0/bullet", "weapons/0/gem");
  bench.choose("category", "New category…");
  bench.type("weak %s##");
  bench.press("Enter");

  const Parts parts = bench.parts(1);
  CHECK(parts.art == Art::saucer);
  CHECK(parts.tint == Color{255, 136, 0, 255});
  CHECK(parts.weapons[0].bullet == "gem");
  CHECK(parts.category == "weak %s##");
}

TEST_CASE("zones are typed as fractions, dragged, added, mirrored and removed") {
  PanelBench bench({4});
  const auto weights = [&] {
    std::vector<double> all;
    for (const Zone& zone : bench.parts(4).zones) {
      all.push_back(zone.weight);
    }
    return all;
  };

  bench.fill("zones/0/fraction", "25%");
  bench.click("zones/Mirror");
  CHECK(weights() == std::vector<double>{1, 2, 1});

  bench.drag_by("divider 1", bench.rect_of("zones/bar").size().x / 4);
  CHECK(weights() == std::vector<double>{2, 1, 1});

  bench.click("Add zone");
  bench.choose("zones/3/bounce", "Reverse");
  bench.click("zones/0/Remove zone");
  CHECK(weights() == std::vector<double>{2, 1, 1});
  CHECK(bench.parts(4).zones[2].bounce == Bounce::reverse);

  bench.click("5 zones");
  CHECK(weights().size() == 5);
}

TEST_CASE("a weapon's preview plays, and then lets the editor rest") {
  PanelBench bench({0});
  bench.choose("Add weapon", "Ring");
  bench.click("preview/picture");
  bench.frames(5);
  CHECK(bench.shows("17 in flight"));
  CHECK(bench.wants_frame());

  bench.move_to({600, 300});
  bench.frames(60 * 8);
  CHECK_FALSE(bench.wants_frame());
}

TEST_CASE("a phase starts from the weapons before it, and changes only itself") {
  PanelBench bench({0});
  bench.choose("Add part", "Phases");
  bench.fill("set/weapons/weapons/0/count", "9");
  CHECK(bench.at("/types/drone/phases/0/set/weapons/0/count") == Value(9));
  CHECK(bench.parts(0).weapons[0].count == 1);
  CHECK(bench.has("phases/1/tab"));
}

TEST_CASE("deleting a type in use explains itself, and can be undone") {
  PanelBench bench({0});
  bench.run("type.delete");
  CHECK(bench.shows("3 objects of this type"));
  bench.click("Delete");
  CHECK(bench.level().objects.size() == 3);

  bench.press("Ctrl+Z");
  CHECK(bench.level() == tuning_level());
}

TEST_CASE("a type cannot be renamed to a name that is taken") {
  PanelBench bench({0});
  bench.run("type.rename");
  bench.type("ship");
  bench.press("Enter");
  CHECK(bench.shows("There is a type called \"ship\" already"));

  bench.fill("new name", "蜂");
  CHECK(bench.level().objects[1].type == "蜂");
}
