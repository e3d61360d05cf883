#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "editor/lab/batch.hpp"
#include "runtime/stage/load.hpp"
#include "tests/support/catch.hpp"

namespace kasuri::testing {
namespace {

/// A bot's run of a level with one life. Its JSON may use ' for ".
Trial bot_on(const char* bot, std::string keys, std::uint64_t seed) {
  std::replace(keys.begin(), keys.end(), '\'', '"');
  auto stage = parse_stage(
      R"({"format": 2, "rules": 2, "field": {"size": [480, 640]}, "lives": 1, )" + keys + "}",
      "level.json", ".");
  if (!stage) FAIL(describe(stage.error().front()));
  return run_batch(std::make_shared<const Stage>(std::move(*stage)), {{bot, {}, {}, 1500}, seed, 1})
      .finish()
      .trials.at(0);
}

Trial expert_on(std::string keys, std::uint64_t seed = 0) {
  return bot_on("expert", std::move(keys), seed);
}

/// A ship at the bottom and a foe at the top, each with more keys.
std::string standoff(const std::string& ship, const std::string& foe, const std::string& level) {
  return fmt::format(
      "'lose': {{'lost': ['ship']}}, 'types': {{"
      "'ship': {{'category': 'ship', 'size': [20, 20], 'edge': 'clamp', 'control': {{}}, {}}},"
      "'foe': {{'category': 'enemy', 'size': [30, 30], {}}}, 'guard': {{'category': 'enemy', "
      "'health': 3}},"
      "'shot': {{'category': 'shot', 'size': [6, 6]}}, 'orb': {{'category': 'orb', 'size': [24, "
      "24]}},"
      "'wall': {{'category': 'orb', 'hitboxes': [{{'box': [900, 10]}}], 'velocity': [0, 3]}},"
      "'gift': {{'category': 'pickup', 'score': 100, 'velocity': [0, 2],"
      " 'gives': [{{'power': 'speed', 'amount': 1.5, 'to': 'ship', 'ticks': 30}}]}}}},"
      "'collisions': [{{'who': 'ship', 'hits': ['enemy', 'orb'], 'effect': 'damage'}},"
      "{{'who': 'shot', 'hits': ['enemy'], 'effect': 'damage'}}, {{'who': 'ship', 'hits': "
      "['pickup'], 'effect': 'collect'}}],"
      "'objects': [{{'id': 's', 'type': 'ship', 'at': [240, 560]}}, {{'id': 'f', 'type': 'foe', "
      "'at': [280, 80]}}], {}",
      ship, foe, level);
}

}  // namespace

TEST_CASE("the expert gets clear of a blast, with a delay or without") {
  const int delay = GENERATE(0, 30);
  const std::string mine = fmt::format(
      "'path': {{'speed': 8, 'points': [{{'to': [0, 440]}}]}}, 'damage': 0, 'invulnerable': true, "
      "'lifetime': 100,"
      "'explode': {{'radius': 70, 'delay': {}, 'hurts': ['ship']}}",
      delay);
  CHECK(expert_on(standoff("'health': 1", mine, "'win': {'survive': 200}")).outcome ==
        Outcome::won);
}

TEST_CASE("the expert collects speed-ups of its own ship") {
  const Trial trial =
      expert_on(standoff("'health': 1", "'health': 1",
                         "'win': {'survive': 950}, 'triggers': [{'when': {'every': 120}, 'times': "
                         "5, 'do': [{'spawn': 'gift', 'at': [100, 20]}]}]"));
  CHECK(trial.score == 500);
}

TEST_CASE("the expert minds a bar at each end") {
  const Trial trial = expert_on(
      "'win': {'survive': 1500}, 'lose': {'lost': ['ball']}, 'types': {"
      "'bar': {'category': 'bar', 'hitboxes': [{'box': [60, 10]}], 'edge': 'clamp', 'control': "
      "{'speed': 8, 'axes': 'x'}},"
      "'ball': {'category': 'ball', 'size': [10, 10], 'velocity': [3, 4], 'edge': {'left': "
      "'bounce', 'right': 'bounce'}}},"
      "'collisions': [{'who': 'ball', 'hits': ['bar'], 'effect': 'bounce'}], 'objects': [{'id': "
      "'b', 'type': 'bar', 'at': [240, 600]},"
      "{'id': 'o', 'type': 'ball', 'at': [200, 300]}, {'id': 't', 'type': 'bar', 'at': [240, "
      "40]}]");
  CHECK(trial.outcome == Outcome::won);
}

TEST_CASE("the expert dodges beams that are brief, or that sweep") {
  const std::string beam =
      GENERATE("'warn': 30, 'ticks': 1", "'warn': 40, 'ticks': 40, 'sweep': 0.2");
  const std::string foe =
      "'weapons': [{'bullet': 'orb', 'every': 100, 'aim': 'target', 'beam': {" + beam + "}}]";
  CHECK(expert_on(standoff("'health': 1", foe, "'win': {'survive': 500}")).outcome == Outcome::won);
}

TEST_CASE("the novice mostly gets out of the way of a large, slow rock") {
  const std::string level =
      "'win': {'survive': 600}, 'lose': {'lost': ['ship']}, 'types': {"
      "'ship': {'category': 'ship', 'hitboxes': [{'radius': 3}], 'edge': 'clamp', 'control': {}},"
      "'rock': {'category': 'rock', 'size': [130, 130], 'invulnerable': true}},"
      "'collisions': [{'who': 'rock', 'hits': ['ship'], 'effect': 'damage'}],"
      "'objects': [{'id': 's', 'type': 'ship', 'at': [240, 300]},"
      "{'id': 'r', 'type': 'rock', 'at': [240, -60], 'velocity': [0, 1.2]}]";
  int survived = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    survived += bot_on("novice", level, seed).outcome == Outcome::won ? 1 : 0;
  }
  CHECK(survived > 10);
}

TEST_CASE("the novice bombs when bullets crowd it, and mostly before one hits") {
  const std::string level = standoff(
      "'hitboxes': [{'radius': 2}]",
      "'weapons': [{'bullet': 'orb', 'every': 50, 'speed': 1.5, 'count': 60, 'spread': 360, "
      "'spin': 2.5}]",
      "'triggers': [{'when': {'button': 'bomb'}, 'do': [{'clear': 'orb'}, {'win': {}}]}]");
  int bombed = 0;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    bombed += bot_on("novice", level, seed).outcome == Outcome::won ? 1 : 0;
  }
  CHECK(bombed >= 6);
}

TEST_CASE("the expert keeps its bombs for what it cannot dodge") {
  const auto with_bombs = [](int bombs) {
    return expert_on(standoff(
        "'health': 1", "'health': 1",
        fmt::format(
            "'win': {{'survive': 850}}, 'counters': {{'bombs': {{'start': {}}}}}, 'triggers': ["
            "{{'when': {{'every': 300}}, 'do': [{{'spawn': 'wall', 'at': [240, 0]}}]}},"
            "{{'when': {{'button': 'bomb'}}, 'if': 'bombs', 'do': [{{'add': 'bombs', 'amount': "
            "-1}}, {{'clear': 'orb'}}]}}]",
            bombs)));
  };
  CHECK(with_bombs(2).outcome == Outcome::won);
  CHECK(with_bombs(1).outcome == Outcome::lost);
}

TEST_CASE(
    "the expert wins with a weapon that needs another button, focus or a charge, and shoots "
    "shields first") {
  const std::string needs = GENERATE("'button': 'special'", "'focus': 'held'", "'charge': 20",
                                     "'button': 'bomb', 'beam': {}");
  CAPTURE(needs);
  const Trial trial = expert_on(
      standoff("'weapons': [{'bullet': 'shot', 'every': 8, 'speed': 10, " + needs + "}]",
               "'health': 3, 'children': [{'type': 'guard', 'offset': [-150, 0], 'shields': true}]",
               "'triggers': [{'when': {'destroyed': {'type': 'foe'}}, 'do': [{'win': {}}]}]"));
  CHECK(trial.outcome == Outcome::won);
}

}  // namespace kasuri::testing
