#include "editor/document/tuning.hpp"

#include "editor/document/live_check.hpp"
#include "editor/document/mending.hpp"
#include "editor/document/starters.hpp"
#include "shared/check/validate.hpp"
#include "shared/level/settings.hpp"
#include "tests/support/catch.hpp"
#include "tuning_level.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

Subject these(std::vector<std::size_t> indices, Reach reach = Reach::selection) {
  return {Selection(std::move(indices)), {}, reach};
}

double radius_of(const Level& level, std::size_t index) {
  return parts_of(level, level.objects[index]).hitboxes.at(0).radius.value();
}

}  // namespace

TEST_CASE("an edit of the type reaches every object but those with their own value") {
  const Level level = tuning_level();
  const Subject subject = these({0}, Reach::type);
  const Level tuned = with_tuned(level, subject, pointer("/hitboxes/0/radius"), Value(5));

  CHECK(radius_of(tuned, 1) == 5);
  CHECK(radius_of(tuned, 2) == 12);
  CHECK(tuned.objects == level.objects);
  CHECK(reach_text(level, subject, "hitboxes") == "2 of type drone (1 with their own stay)");
  CHECK(reach_text(level, subject, "health") == "all 3 of type drone");
}

TEST_CASE("an edit of the selection becomes an override, and leaves the type alone") {
  const Level level = tuning_level();
  const Level tuned = with_tuned(level, these({0}), pointer("/weapons/0/speed"), Value(7));

  CHECK(tuned.root == level.root);
  CHECK(tuned.objects[0].overrides["weapons"].item(0) ==
        level.root["types"]["drone"]["weapons"].item(0).with("speed", 7));
  CHECK(reach_text(level, these({0}), "weapons") == "this drone only");
}

TEST_CASE("an overridden key and a placement stay the object's, even with the reach of a type") {
  const Level level = tuning_level();
  const Subject subject = these({2}, Reach::type);

  for (const char* place : {"/hitboxes/0/radius", "/enter/tick", "/at/0"}) {
    const Level tuned = with_tuned(level, subject, pointer(place), Value(9));
    CHECK(tuned.root == level.root);
    CHECK(value_at(tuned, tuned_place(level, subject, pointer(place))) == Value(9));
  }
}

TEST_CASE("a survey tells mixed values from shared ones, down to one number of a pair") {
  const Survey survey(tuning_level(), these({0, 1, 2}));
  CHECK(survey.read("health").values == std::vector<Value>{3});
  CHECK(survey.read("hitboxes").item(0)["radius"].mixed());
  CHECK(survey.read("at").item(0).mixed());
  CHECK_FALSE(survey.read("at").item(1).mixed());
  CHECK(survey.overriding("hitboxes") == 1);
}

TEST_CASE("editing a list's item skips objects whose list is shorter") {
  const Level level = tuning_level();
  const Level tuned = with_tuned(level, these({0, 4}), pointer("/weapons/0/count"), Value(3));
  CHECK(parts_of(tuned, tuned.objects[0]).weapons.at(0).count == 3);
  CHECK(tuned.objects[4] == level.objects[4]);
}

TEST_CASE("one object can do without a part of its type") {
  const Level tuned = with_tuned(tuning_level(), these({3}), pointer("/control"), Value());
  CHECK_FALSE(parts_of(tuned, tuned.objects[3]).control);
  CHECK(parts_of(tuned, "ship").control);
  CHECK(validate(tuned).empty());
}

TEST_CASE("revert takes the type's value, and apply gives the type the object's") {
  const Level level = tuning_level();
  const Selection third({2});
  CHECK(radius_of(with_reverted(level, third, "hitboxes"), 2) == 16);

  const Level applied = with_applied_to_type(level, third, "hitboxes");
  CHECK(radius_of(applied, 0) == 12);
  CHECK(applied.objects[2].overrides.is_null());
}

TEST_CASE("a subject's problems come with fixes that point at the right object") {
  const Level level = with_value(tuning_level(), pointer("/objects/4/helth"), 2);
  CHECK(problems_of(level, these({0})).empty());

  const std::vector<Problem> problems = problems_of(level, these({4}));
  REQUIRE(problems.size() == 1);
  CHECK(with_changes(level, problems[0].fix.value().changes).objects[4].overrides ==
        json_value(R"({"health": 2})"));
}

TEST_CASE("every part and every weapon preset starts out valid") {
  const Level level = tuning_level();
  const Value drone = level.root["types"]["drone"];
  const auto errors_with = [&](const std::string& key, const Value& value) {
    return has_errors(validate(with_value(level, Place() / "types" / "drone" / key, value)));
  };

  for (const Field& field : type_record().fields) {
    INFO(field.key);
    if (field.key != "sprite")
      CHECK_FALSE(errors_with(field.key, starter_for(level, drone, field)));
  }
  for (const WeaponPreset& preset : weapon_presets(level, drone)) {
    CHECK(preset.weapon["bullet"] == Value("orb"));
    CHECK_FALSE(errors_with("weapons", Value::list({preset.weapon})));
  }
}

TEST_CASE("changing or ending the scroll drops the length that was never used") {
  const Level level = tuning_level();
  const Level up = with_scrolling(level, "up");
  CHECK(write_level(with_scrolling(up, "")) == write_level(level));
  CHECK(write_level(with_scrolling(up, "right")) == write_level(with_scrolling(level, "right")));

  const Level spread = with_value(up, pointer("/objects/0/at"), Vec2{100, 100});
  CHECK(view_size(settings_of(with_scrolling(spread, "")).field) == Vec2{480, 1920});
}

TEST_CASE("a bullet's first weapon fires a new bullet of its own side, which fires nothing") {
  const Value shot = tuning_level().root["types"]["shot"];
  const Level level = with_bullet_for(tuning_level(), shot);
  CHECK(weapon_presets(level, shot).front().weapon["bullet"].text() == "shard");
  CHECK(parts_of(level, "shard").category == "ship_bullet");
  CHECK(with_bullet_for(level, shot) == level);
}

TEST_CASE("the quick fix mends an id that play would give to something else") {
  const Level level = with_value(tuning_level(), pointer("/objects/1/id"), "~0123456789ab");
  CHECK(validate(with_fix(level, validate(level).at(0))).empty());
}

TEST_CASE("a power that multiplies starts with an amount that does something") {
  const Value wider = with_power(Value::record({{"power", "life"}}), "width");
  CHECK(wider["amount"].number() > 1);
  CHECK_FALSE(with_power(wider, "life").has("amount"));
}

TEST_CASE("making a level scroll keeps what the first view shows") {
  const Level level = with_scrolling(tuning_level(), "up");
  const PlayField field = settings_of(level).field;
  CHECK(field.size == Vec2{480, 1920});
  CHECK(level.objects[3].at - view_at(field, 0).min == Vec2{240, 500});
}
