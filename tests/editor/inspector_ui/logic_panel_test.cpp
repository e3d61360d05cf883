#include "editor/document/live_check.hpp"
#include "editor/document/phrases.hpp"
#include "editor/document/templates.hpp"
#include "panel_bench.hpp"

namespace kasuri::testing {
namespace {

Level with_logic(const char* triggers, const Level& level = tuning_level()) {
  return with_changes(level, {{pointer("/counters"), json_value(R"({"kills": {}})")},
                              {pointer("/triggers"), json_value(triggers)}});
}

}  // namespace

TEST_CASE("a counter and a trigger are made from pickers, and the counter is renamed") {
  PanelBench bench;
  bench.run("view.logic");
  bench.click("Logic/Counter");
  bench.fill("new name", "kills");
  bench.choose("Logic/Trigger", "Is destroyed");
  bench.choose("when/which", "Types/drone");
  bench.choose("trigger 1/Action", "Add to a counter");
  bench.click("trigger 1/Condition");
  bench.frames(3);
  bench.type("kils < 3");
  CHECK(bench.shows("did you mean"));
  bench.press("Enter");
  CHECK_FALSE(bench.at("/triggers/0").has("if"));

  bench.fill("trigger 1/if", "kills < 3");
  bench.click("trigger 1/Limit");
  bench.fill("trigger 1/name", "Count");
  bench.click("kills/Rename counter");
  bench.fill("new name", "downed");
  CHECK(json_line(bench.at("/triggers/0"), field_at(pointer("/triggers/0"))) ==
        R"({"name": "Count", "when": {"destroyed": {"type": "drone"}}, "if": "downed < 3", )"
        R"("times": 1, "do": [{"add": "downed"}]})");

  bench.choose("trigger 1/This trigger", "Duplicate");
  bench.choose("trigger 2/do/0/This action", "Delete");
  bench.choose("trigger 2/This trigger", "Move up");
  CHECK(bench.at("/triggers/0/do") == Value::list());
  CHECK(validate(bench.level()).empty());
}

TEST_CASE("every cause and action can be chosen, and a malformed trigger can be mended") {
  PanelBench bench({}, with_logic(R"([{"when": {}, "do": [{}]}, 7])",
                                  with_value(tuning_level(), pointer("/objects/0/group"), "g")));
  bench.run("view.logic");
  bench.choose("trigger 2/This trigger", "Delete");
  for (const Phrase& phrase : cause_phrases()) {
    bench.choose("when/phrase", phrase.title);
    CHECK(cause_phrase(bench.at("/triggers/0/when")) == &phrase);
  }
  for (const Phrase& phrase : action_phrases()) {
    bench.choose("do/0/phrase", phrase.title);
    CHECK(action_phrase(bench.at("/triggers/0/do/0")) == &phrase);
    CHECK(validate(bench.level()).empty());
  }
}

TEST_CASE("a change starts from the keys of its objects, in the inspector's rows") {
  PanelBench bench({}, with_logic(R"([{"when": {"entered": {"type": "drone"}},
                                       "do": [{"change": {}}]}])"));
  bench.run("view.logic");
  bench.choose("keys/Change a key", "Weapons");
  bench.fill("keys/weapons/weapons/0/count", "2 + kills");
  bench.drag_by("keys/weapons/weapons/0/count", 40);
  CHECK(bench.at("/triggers/0/do/0/keys/weapons/0") ==
        bench.at("/types/drone/weapons/0").with("count", "2 + kills"));
  CHECK_FALSE(bench.at("/types/drone/weapons/0").has("count"));
}

TEST_CASE("a weapon's number takes a formula, and a click on a counter completes its name") {
  PanelBench bench({0}, with_logic("[]"));
  bench.click("weapons/0/speed");
  bench.frames(3);
  bench.type("2 + ki");
  bench.frames(3);
  bench.click("offer kills");
  bench.press("Enter");
  CHECK(bench.at("/types/drone/weapons/0/speed") == Value("2 + kills"));

  bench.fill("weapons/0/speed", "6 / 4");
  CHECK(bench.at("/types/drone/weapons/0/speed") == Value(1.5));
}

TEST_CASE("an id that is changed in the inspector follows into triggers, in the same step") {
  PanelBench bench({0}, with_logic(R"([{"when": {"destroyed": {"id": "d1"}}, "do": []}])"));
  bench.click("Placement/more");
  bench.fill("Placement/id", "leader");
  CHECK(bench.at("/triggers/0/when/destroyed/id") == Value("leader"));
  CHECK(bench.steps() == 1);
}

TEST_CASE("a problem in a trigger leads to it, and shows beside it") {
  PanelBench bench({}, with_logic(R"([{"when": {"tick": 1}, "do": [{"add": "kils"}]}])"));
  bench.run("view.problems");
  bench.wait_until([&] { return bench.has("unknown-counter"); });
  bench.click("unknown-counter");
  CHECK(bench.shows("add is \"kils\""));
  bench.click("do/0/0/" + fix_label(bench.editor().workspace.problems().front()));
  CHECK(bench.at("/triggers/0/do/0/add") == Value("kills"));
}

TEST_CASE("a recipe is one step, with the upgrade that an older level needs") {
  const Level older = with_changes(
      tuning_level(), {{pointer("/format"), Value(1)}, {pointer("/rules"), std::nullopt}});
  PanelBench bench({}, older);
  bench.run("view.logic");
  bench.click("Recipes");
  CHECK(bench.shows("The level does not scroll"));
  bench.click("Bomb/add");
  bench.frames(3);
  bench.click("Upgrade");
  CHECK((bench.steps() == 1 && settings_of(bench.level()).triggers.size() == 2));
  CHECK(validate(bench.level()).empty());
}

TEST_CASE("an action that is added during a playtest takes effect in it") {
  PanelBench bench(
      {}, with_logic(R"([{"when": {"every": 5}, "do": []}])", level_templates().back().level));
  bench.run("view.logic");
  bench.press("F5");
  bench.choose("trigger 1/Action", "Win");
  bench.wait_until([&] { return bench.shows("Won on tick"); });
  CHECK(bench.shows("Edited in play"));
}

TEST_CASE("a phase's and a hitbox's new names follow into triggers") {
  const Level level = with_changes(
      tuning_level(),
      {{pointer("/types/drone/phases"), json_value(R"([{"name": "rage", "after": 9}])")},
       {pointer("/types/drone/hitboxes"), json_value(R"([{"name": "eye", "radius": 9}])")}});
  PanelBench bench({0}, with_logic(R"([{"when": {"contact": {"hitbox": "eye"}},
                                        "do": [{"change": {}, "phase": "rage"}]}])",
                                   level));
  bench.fill("hitboxes/0/name", "core");
  CHECK(bench.at("/triggers/0/when/contact/hitbox") == Value("core"));

  bench.click("phases/1/tab");
  bench.fill("Inspector/name", "fury");
  CHECK(bench.at("/triggers/0/do/0/phase") == Value("fury"));
}

TEST_CASE("the ruler leaves out a time that a marker would half hide") {
  PanelBench bench;
  bench.run("stage.show");
  CHECK(bench.shows("0:00"));

  const Value opening = json_value(R"([{"when": {"tick": 0}, "do": [{"text": "GO"}]}])");
  bench.document().apply("Opening", with_value(bench.level(), pointer("/triggers"), opening));
  bench.wait_until([&] { return bench.has("marker 1/mark"); });
  CHECK_FALSE(bench.shows("0:00"));
}

TEST_CASE("a hold is added on the ruler, dragged with its end, and clicked to be edited") {
  PanelBench bench({}, level_templates().back().level);
  bench.run("stage.show");
  bench.click_at(bench.rect_of("ruler").center(), 1);
  bench.click("Hold");
  const double before = bench.at("/triggers/0/when/scroll").number();

  bench.drag_by("marker 1/mark", -60);
  CHECK(bench.at("/triggers/0/when/scroll").number() < before);
  CHECK(bench.at("/triggers/0/when") == bench.at("/triggers/1/when"));
  CHECK(bench.steps() == 2);

  bench.run("level.settings");
  bench.click("marker 1/mark");
  CHECK(bench.has("Logic/trigger 1/when/scroll"));
}

}  // namespace kasuri::testing
