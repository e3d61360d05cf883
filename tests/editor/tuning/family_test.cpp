#include "editor/document/child_edits.hpp"
#include "editor/document/part_edits.hpp"
#include "editor/document/phase_edits.hpp"
#include "editor/document/solo_preview.hpp"
#include "editor/tools/handles/tuning_handles.hpp"
#include "runtime/sim/body.hpp"
#include "shared/check/validate.hpp"
#include "tests/support/catch.hpp"
#include "tuning_level.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

/// A mirrored and turned boss with an arm, which has a hand, and a chain.
Level family_level() {
  const Value types = json_value(R"({
    "boss": {"category": "enemy", "size": [60, 60], "flip": "x", "rotation": 90, "scale": 2,
             "children": [{"type": "arm", "offset": [50, 0], "pivot": [0, -30], "angle": 20},
                          {"type": "hand", "offset": [0, -40], "links": 3}],
             "options": [{"type": "hand", "offset": [-60, 0]}]},
    "arm": {"category": "enemy", "size": [10, 60], "children": [{"type": "hand", "offset": [0, 60]}]},
    "hand": {"category": "enemy", "size": [8, 8]}})");
  return {unopposed(starter_level()).root.with("types", types),
          ObjectList({Object{"b", "boss", {240, 300}, {}}})};
}

std::size_t most_bullets(const Level& level, const std::string& type) {
  SoloPreview preview =
      SoloPreview::make(level, {}, level.root["types"][type], {}, Aspect::weapons, 0).value();
  std::size_t most = 0;
  for (int tick = 0; tick < 300; tick += 5) {
    preview.show(tick, false);
    most = std::max(most, preview.in_flight());
  }
  return most;
}

}  // namespace

TEST_CASE("the canvas has a family where play has it as it enters") {
  const Level level = family_level();
  const Stage stage = compile(level).value();
  const std::vector<Body> played = bodies(stage, start(stage));
  const std::vector<Relative> family = Families(level).of(parts_of(level, "boss"), {{240, 300}});

  REQUIRE(family.size() == 6);
  REQUIRE(played.size() == 7);
  for (std::size_t i = 0; i < family.size(); ++i) {
    CHECK(length(family[i].pose.at - played[i + 1].at) < 0.01);
  }
}

TEST_CASE("types that carry each other make a family that ends") {
  const Level level = with_value(family_level(), pointer("/types/hand/children"),
                                 json_value(R"([{"type": "boss"}, {"type": "unknown"}])"));
  CHECK(Families(level).of(parts_of(level, "boss")).size() == Families::most_relatives);
}

TEST_CASE("an object is in view while only a child of it is") {
  const Document document(family_level());
  const Vec2 hand =
      Families(document.level()).of(document.layout().parts(0), {{240, 300}}).back().pose.at;
  REQUIRE_FALSE(document.layout().bounds(0).contains(hand));
  CHECK(document.layout().within(Rect::around(hand, {1, 1})).size() == 1);
}

TEST_CASE(
    "a joint at any depth, and an angle, follow the pointer on a mirrored and turned parent") {
  Document document(family_level());
  document.select(Selection({0}));
  const ToolContext context{document, View{{240, 320}, 2, {{0, 0}, {960, 1280}}}};
  const auto family = [&] {
    return Families(document.level()).of(document.layout().parts(0), {{240, 300}});
  };
  const auto drag = [&](Vec2 from, Vec2 to) {
    TuningHandles handles;
    REQUIRE(handles.press(context, {from, context.view.to_screen(from)}));
    handles.drag(context, {to, context.view.to_screen(to)});
    handles.release(context);
  };

  // An option, a child, and the child of that.
  for (const std::size_t index : {0U, 1U, 3U}) {
    const Vec2 joint = family()[index].joint;
    drag(joint, joint + Vec2{10, 14});
    CHECK(length(family()[index].joint - joint - Vec2{10, 14}) < 1.5);
  }

  const Relative arm = family()[1];
  const Vec2 out = with_length(arm.pose.at - arm.joint, 66);
  drag(arm.joint + out, arm.joint + rotated(out, 30));
  CHECK(turn_between(arm.pose.turn, family()[1].pose.turn) == Approx(30));
  CHECK(document.history_position() == 4);
}

TEST_CASE("each child preset is valid on an enemy, on a ship, and on its own type") {
  for (std::size_t i = 0; i < child_presets.size(); ++i) {
    const auto preset = static_cast<ChildPreset>(i);
    for (const char* owner : {"drone", "ship"}) {
      const Level once = with_child(tuning_level(), {{}, owner}, preset);
      const Level twice = with_child(once, {{}, owner}, preset);
      const Value& children = twice.root["types"][owner]["children"];
      CHECK(type_names(twice) == type_names(once));
      CHECK(children.item(0) != children.item(1));
      CHECK(compile(with_child(twice, {{}, children.item(0)["type"].text()}, preset)).has_value());
    }
  }
}

TEST_CASE("a preview presses whatever a weapon needs, and no trigger disturbs it") {
  Level level = tuning_level();
  level.root = level.root.with("counters", json_value(R"({"bombs": {}})"))
                   .with("triggers", json_value(R"([{"when": {"tick": 1}, "do": [{"win": {}}]}])"));
  for (const char* keys :
       {R"({"button": "bomb", "cost": {"counter": "bombs"}})",
        R"({"button": "special", "charge": 40})", R"({"focus": "held", "charge": 40})",
        R"({"button": "focus", "charge": 9})", R"({"angle": "90 + bombs", "count": "1 + bombs"})",
        R"({"beam": {}})"}) {
    INFO(keys);
    const Value weapons = Value::list({json_value(keys).with("bullet", "shot")});
    CHECK(most_bullets(with_value(level, pointer("/types/ship/weapons"), weapons), "ship") > 0);
  }
}

TEST_CASE("a phase takes its timer along, and a new last phase takes over from a lifetime") {
  const Value boss = json_value(R"({"category": "enemy", "phases": [
    {"name": "a", "after": 10, "set": {}}, {"name": "b", "after": 20, "set": {"lifetime": 30}}]})");
  CHECK(with_phase_edited(boss, 1, ItemEdit::move_down) == json_value(R"([
    {"name": "b", "after": 10, "set": {}}, {"name": "a", "after": 30, "set": {"lifetime": 20}}])"));
  CHECK(with_phase_edited(boss, 1, ItemEdit::remove).item(0)["after"] == Value(10));

  const Value longer = with_phase_added(tuning_level(), boss);
  CHECK_FALSE(longer.item(1)["set"].has("lifetime"));
  CHECK(longer.item(2)["after"] == Value(30));
}

TEST_CASE("changing how an object enters keeps its condition") {
  const Level level = with_value(tuning_level(), pointer("/objects/0/enter"),
                                 json_value(R"({"tick": 30, "if": "score > 1"})"));
  for (const Level& edited : {with_entries_moved(level, Selection({0}), 9),
                              with_entry_by(level, Selection({0}), EntryBy::view)}) {
    CHECK(parts_of(edited, edited.objects[0]).enter.condition == "score > 1");
  }
}
