#include <algorithm>
#include <cmath>

#include "tests/support/catch.hpp"
#include "tests/support/random_level.hpp"
#include "trial_level.hpp"

namespace kasuri::testing {

namespace {

Input restless_with_buttons(std::uint64_t seed, int tick) {
  Input input = restless_input(seed, tick);
  input.bomb = tick % 37 < 2;
  input.special = tick % 53 < 20;
  return input;
}

/// Where each object is and how it is turned, but for the keys, which can go by the tick.
std::vector<std::tuple<std::uint32_t, double, double, double, double>> scene_of(
    const Match& match) {
  std::vector<std::tuple<std::uint32_t, double, double, double, double>> scene;
  for (const Body& body : bodies(match.stage, match.world)) {
    scene.emplace_back(body.kind, body.at.x, body.at.y, body.turn, body.health);
  }
  std::sort(scene.begin(), scene.end());
  return scene;
}

bool has_twins(const Match& match) {
  std::vector<Key> keys;
  for (const Body& body : bodies(match.stage, match.world)) {
    keys.push_back(body.key);
  }
  std::sort(keys.begin(), keys.end());
  return std::adjacent_find(keys.begin(), keys.end()) != keys.end();
}

/// With an unused type that has a weapon before all others, and a shake before each trigger's
/// actions.
Level with_idle_additions(Level level) {
  std::vector<Member> types{{"spare", level.root["types"]["pod"]}};
  types.insert(types.end(), level.root["types"].members().begin(),
               level.root["types"].members().end());

  std::vector<Value> triggers;
  for (const Value& trigger : level.root["triggers"].items()) {
    std::vector<Value> actions{Value::record({{"shake", 1}})};
    actions.insert(actions.end(), trigger["do"].items().begin(), trigger["do"].items().end());
    triggers.push_back(trigger.with("do", Value::list(std::move(actions))));
  }
  level.root = level.root.with("types", Value::record(std::move(types)))
                   .with("triggers", Value::list(std::move(triggers)));
  return level;
}

}  // namespace

TEST_CASE(
    "with any logic, a copy plays on alike, and so does a world carried over to the same stage") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Match match(random_logic_level(seed), seed);
    Match copy(match.stage.level, seed);
    for (int tick = 1; tick <= 240; ++tick) {
      CAPTURE(tick);
      if (tick % 23 == 0) copy.world = carry_over(match.stage, copy.stage, match.world);
      match.play(1, restless_with_buttons(seed, tick));
      copy.play(1, restless_with_buttons(seed, tick));
      REQUIRE(hash_of(copy.world) == hash_of(match.world));
    }

    for (const Body& body : bodies(match.stage, match.world)) {
      REQUIRE(std::isfinite(body.at.x + body.at.y + body.turn));
      REQUIRE((body.holder == 0 || has_body(match.world, body.holder)));
    }
  }
}

TEST_CASE("any world can be carried over to any other logic, and plays on") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Match match(random_logic_level(seed), seed);
    Match other(random_logic_level(seed + 1000), seed);
    other.world = carry_over(match.stage, other.stage, match.play(90, {.fire = true}).world);
    REQUIRE_FALSE(has_twins(other.play(90, {.fire = true})));
  }
}

TEST_CASE("with any logic, unused types and actions for show change nothing, and keys are unique") {
  std::size_t returns = 0;
  for (std::uint64_t seed = 100; seed < 140; ++seed) {
    CAPTURE(seed);
    Match plain(random_logic_level(seed), seed);
    Match added(with_idle_additions(plain.stage.level), seed);
    for (int tick = 1; tick <= 240; ++tick) {
      CAPTURE(tick);
      plain.play(1, restless_with_buttons(seed, tick));
      added.play(1, restless_with_buttons(seed, tick));
      REQUIRE(hash_of(added.world) == hash_of(plain.world));
      if (tick % 8 == 0) REQUIRE_FALSE(has_twins(plain));
    }
    returns += plain.told(EventKind::rollback).size();
  }
  CHECK(returns > 0);
}

TEST_CASE("after a return to a checkpoint, the stage plays as it did the first time") {
  Layout layout = arcade(
      "'ray': {'category': 'harmless'},"
      "'boss': {'category': 'harmless', 'health': 9, 'sine': {}, 'heal': {'every': 7}, 'anchor': "
      "'view',"
      " 'path': {'points': [{'to': [50, 20], 'wait': 5}], 'end': 'reverse'},"
      " 'children': [{'type': 'ray', 'offset': [30, 0], 'swing': {}}],"
      " 'weapons': [{'bullet': 'ray', 'every': 9, 'spin': 10}, {'bullet': 'ray', 'every': 13, "
      "'if': '1', 'beam': {'warn': 4, 'ticks': 6, 'sweep': 2}}],"
      " 'phases': [{'after': 30, 'set': {'spin': 3, 'lifetime': 25, 'explode': {}}}]}",
      "'field': {'size': [400, 2000], 'view': [400, 400], 'scroll': {}}, 'triggers': ["
      "{'when': {'tick': 20}, 'do': [{'checkpoint': true}]},"
      "{'when': {'tick': 15}, 'after': 10, 'do': [{'scroll': 3}, {'hurt': {'type': 'boss'}, "
      "'amount': 3}]},"
      "{'when': {'tick': 70}, 'do': [{'hurt': {'type': 'ship'}}]}]");
  layout.add("ship", "ship", {20, 1980})
      .add("boss", "boss", {200, 1700})
      .add("late", "drone", {300, 1550}, "'wave': {}");

  Match first(layout);
  Match again(layout);
  first.play(20);
  REQUIRE(again.play(80).told(EventKind::rollback).size() == 1);
  for (int tick = 0; tick < 49; ++tick) {
    CAPTURE(tick);
    REQUIRE(scene_of(again.play(1)) == scene_of(first.play(1)));
  }
}

}  // namespace kasuri::testing
