#include "editor/document/types.hpp"

#include "editor/document/collision_table.hpp"
#include "shared/check/validate.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_level.hpp"
#include "tuning_level.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

using Indices = std::vector<std::size_t>;

Indices pair_rows(const Level& level, const std::string& who, const std::string& other) {
  return rows_for(settings_of(level).collisions, who, other);
}

}  // namespace

TEST_CASE("every use follows a renamed type or category") {
  const Level level = tuning_level();
  for (const FieldKind kind : {FieldKind::type, FieldKind::category}) {
    for (const std::string& name : names_of(level, kind)) {
      const Level renamed = with_renamed(level, kind, name, "新しい %s##");
      CHECK(validate(renamed).empty());
      CHECK(uses_of(renamed, kind, name).empty());
      CHECK(write_level(with_renamed(renamed, kind, "新しい %s##", name)) == write_level(level));
    }
  }
}

TEST_CASE("deleting any type or category leaves a sound level that never names it") {
  const Level level = tuning_level();
  for (const FieldKind kind : {FieldKind::type, FieldKind::category}) {
    const std::vector<std::string> names = names_of(level, kind);
    for (const std::string& name : names) {
      for (const std::string& replacement : {std::string(), names[name == names[0] ? 1 : 0]}) {
        INFO(name << " for " << replacement);
        const Level rest = without_named(level, kind, name, replacement);
        CHECK(validate(rest).empty());
        CHECK(uses_of(rest, kind, name).empty());
        CHECK(free_name(rest, kind, name) == name);
      }
    }
  }
}

TEST_CASE("a deleted type is named nowhere: in no drop, weapon, option, gift, phase or override") {
  const Value uses = json_value(R"({
    "drops": [{"type": "spark"}, {"type": "orb"}, {"type": "spark"}],
    "weapons": [{"bullet": "spark"}], "gives": [{"power": "weapon", "weapons": [{"bullet": "spark"}]}]})");
  const Value owner =
      uses.with("options", json_value(R"([{"type": "spark"}])"))
          .with("phases", Value::list({Value::record({{"after", 9}, {"set", uses}})}));
  Level level = with_new_type(tuning_level(), "spark", "enemy");
  for (const Member& member : owner.members()) {
    level = with_value(level, pointer("/types/drone") / member.key, member.value);
    level = with_value(level, pointer("/objects/3") / member.key, member.value);
  }
  REQUIRE_FALSE(has_errors(validate(level)));

  const Level rest = without_named(level, FieldKind::type, "spark");
  CHECK(write_level(rest).find("spark") == std::string::npos);
  CHECK(rest.root["types"]["drone"]["drops"] == json_value(R"([{"type": "orb"}])"));
  CHECK_FALSE(has_errors(validate(rest)));
}

TEST_CASE("deleting a type or a category of a random level leaves no error") {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const Level level = seed % 2 == 0 ? random_level(seed) : random_shaped_level(seed);
    for (const FieldKind kind : {FieldKind::type, FieldKind::category}) {
      for (const std::string& name : names_of(level, kind)) {
        const std::vector<Problem> problems = validate(without_named(level, kind, name));
        const Problem* error = first_error(problems);
        INFO("seed " << seed << " without " << name << ": " << (error ? error->message : ""));
        CHECK(error == nullptr);
      }
    }
  }
}

TEST_CASE("a type's uses say what deleting it takes along") {
  using Lines = std::vector<std::string>;
  const Level level = tuning_level();
  CHECK(uses_of(level, FieldKind::type, "drone") == Lines{"3 objects of this type in the level"});
  CHECK(uses_of(level, FieldKind::type, "orb") ==
        Lines{"The type \"drone\" names it in its weapons"});
  CHECK(without_named(level, FieldKind::type, "drone").objects.size() == 3);
  CHECK(parts_of(without_named(level, FieldKind::type, "orb"), "drone").weapons.empty());
}

TEST_CASE("a copy gets a free name, and a category's copy collides alike") {
  const Level level = with_copy(tuning_level(), FieldKind::type, "drone", "drone_2");
  CHECK(type_names(level).back() == "drone_2");
  CHECK(free_name(level, FieldKind::type, "drone_2") == "drone_3");
  CHECK(name_trouble(level, FieldKind::type, "drone_2"));
  CHECK(name_trouble(level, FieldKind::type, " "));

  const Level armour = with_copy(level, FieldKind::category, "enemy", "armour");
  CHECK(pair_rows(armour, "armour", "ship").size() == 1);
  CHECK(pair_rows(armour, "ball", "armour") == pair_rows(armour, "ball", "enemy"));
}

TEST_CASE("a type made from an object takes its overrides but not its placement") {
  const Level placed = with_value(tuning_level(), pointer("/objects/2/velocity"), Vec2{1, 0});
  const Level level = with_type_from_object(placed, 2, "small");
  CHECK(parts_of(level, "small").hitboxes.at(0).radius == 12);
  CHECK(level.objects[2] ==
        Object{"d3", "small", {300, 100}, json_value(R"({"velocity": [1, 0]})")});
}

TEST_CASE("a cell of the matrix joins a like row, and leaves the others as they were") {
  const Level level = tuning_level();
  const Level joined = with_pair(level, "ship", "block", Effect::damage);
  CHECK(pair_rows(joined, "ship", "block") == pair_rows(level, "ship", "enemy_bullet"));
  CHECK(with_pair(joined, "ship", "block", std::nullopt) == level);

  const Level changed = with_pair(level, "enemy", "ship", Effect::notify);
  CHECK(pair_rows(changed, "enemy", "ship_bullet") == Indices{0});
  CHECK(pair_rows(changed, "enemy", "ship") == Indices{1});
  CHECK(settings_of(changed).collisions[1].effect == Effect::notify);
}

TEST_CASE("a row goes with its last pair") {
  const Level level = tuning_level();
  const Level fewer = with_pair(level, "ball", "bar", std::nullopt);
  CHECK(settings_of(fewer).collisions.size() + 1 == settings_of(level).collisions.size());
}
