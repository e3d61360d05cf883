#include <fmt/core.h>

#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/skip.hpp"
#include "trial_level.hpp"

namespace kasuri::testing {

namespace {

/// Circles of radius 5 in the categories a, b and c, under these rows.
Layout circles_under(const std::string& rows, const std::string& more = "'lives': 3") {
  return Layout(
      fmt::format("'types': {{'a': {{'category': 'a', 'size': [10, 10]}},"
                  "'b': {{'category': 'b', 'size': [10, 10], 'score': 7}},"
                  "'c': {{'category': 'c', 'size': [10, 10]}}}}, 'collisions': [{}], {}",
                  rows, more));
}

/// Every pair that touches in the coming tick, by testing them all.
std::vector<std::pair<Key, Key>> all_pairs_touching(const Match& match, bool swept) {
  std::vector<std::pair<Key, Key>> pairs;
  for (const Body& a : match.all("a")) {
    const Shape own = colliders_of(match.stage, a)[0].shape;
    for (const Body& b : match.all("b")) {
      const Shape theirs = colliders_of(match.stage, b)[0].shape;
      if (swept ? first_contact(own, theirs, a.velocity - b.velocity).has_value()
                : overlaps(own.moved(a.velocity), theirs.moved(b.velocity))) {
        pairs.emplace_back(a.key, b.key);
      }
    }
  }
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

Level crowd_of(Dice& dice, int who, int others, bool swept, bool mixed, const char* edge) {
  Layout layout =
      circles_under(fmt::format("{{'who': 'a', 'hits': ['b'], 'effect': 'notify', 'detect': '{}'}}",
                                swept ? "swept" : "overlap"));
  for (int i = 0; i < who + others; ++i) {
    const int size = i % 50 == 7 ? 150 : dice.whole(1, 12);
    std::string keys = fmt::format("'edge': '{}', 'velocity': [{}, {}]", edge,
                                   dice.whole(-40, 40) / 4.0, dice.whole(-40, 40) / 4.0);
    if (mixed) {
      keys += i % 3 == 0 && who > 100
                  ? fmt::format(", 'hitboxes': [{{'box': [{}, 3], 'offset': [4, 0]}}]", size)
                  : fmt::format(", 'hitboxes': [{{'radius': {}}}]", size);
    }
    layout.add(std::to_string(i), i < who ? "a" : "b",
               {dice.whole(-80, 1680) / 4.0, dice.whole(0, 1599) / 4.0}, keys);
  }
  return layout.level();
}

}  // namespace

TEST_CASE("damage takes health from both, and an invulnerable one ignores it") {
  Match match(circles_under("{'who': 'a', 'hits': ['b'], 'effect': 'damage'}")
                  .add("a", "a", {100, 100}, "'health': 5, 'damage': 2")
                  .add("b", "b", {105, 100}, "'health': 3")
                  .add("proof", "b", {95, 100}, "'invulnerable': true, 'damage': 0.5"));
  CHECK(match.play(1)["a"].health == 3.5);
  CHECK(match["b"].health == 1);
  CHECK_FALSE(match.play(1).has("b"));
  CHECK(match["proof"].health == 1);
  CHECK(match.world.score == 7);
}

TEST_CASE("contacts resolve by time, then row, then file order") {
  Match match(circles_under("{'who': 'a', 'hits': ['c'], 'effect': 'notify', 'detect': 'overlap'},"
                            "{'who': 'a', 'hits': ['c', 'b'], 'effect': 'notify'},"
                            "{'who': 'b', 'hits': ['a'], 'effect': 'notify'}")
                  .add("c2", "c", {130, 100})
                  .add("b1", "b", {120, 100})
                  .add("c1", "c", {120, 100})
                  .add_moving("a", "a", {100, 100}, {32, 0}));
  CHECK(match.play(1).contacts() == "a>b1 a>c1 b1>a a>c2 a>c2");
}

TEST_CASE("with first, each who has its earliest contact only; a removed object has no more") {
  const std::string take = GENERATE("first", "all");
  Match match(
      circles_under("{'who': 'a', 'hits': ['b'], 'effect': 'damage', 'take': '" + take + "'}")
          .add("far", "b", {160, 100})
          .add("near", "b", {130, 100})
          .add("beyond", "b", {190, 100})
          .add("a", "a", {100, 100}, "'velocity': [100, 0], 'health': 2"));
  CHECK(match.play(1).contacts() == (take == "first" ? "a>near" : "a>near a>far"));
}

TEST_CASE("overlap misses what passes within a tick, and touching is not enough") {
  Match match(
      circles_under("{'who': 'a', 'hits': ['a', 'b'], 'effect': 'notify', 'detect': 'overlap'}")
          .add("passed", "b", {120, 100})
          .add("touched", "b", {146, 108})
          .add_moving("a", "a", {100, 100}, {40, 0}));
  CHECK(match.play(1).world.contacts == 0);
}

TEST_CASE("a graze scores once a pair, and a pickup is taken") {
  Match match(circles_under("{'who': 'ring', 'hits': ['c'], 'effect': 'graze', 'score': 25},"
                            "{'who': 'a', 'hits': ['c'], 'effect': 'damage'},"
                            "{'who': 'a', 'hits': ['b'], 'effect': 'collect'}")
                  .add("a", "a", {100, 100},
                       "'hitboxes': [{'radius': 2}, {'radius': 30, 'category': 'ring'}]")
                  .add_moving("c", "c", {50, 120}, {2, 0})
                  .add_moving("b", "b", {100, 10}, {0, 2}));
  CHECK(match.play(60).contacts() == "a>c a>b");
  CHECK(match.world.score == 32);
  CHECK((match.has("a") && match.has("c") && !match.has("b")));
}

TEST_CASE("armour takes no damage, and a weak spot takes more") {
  Match match(
      circles_under("{'who': 'a', 'hits': ['b'], 'effect': 'damage'}")
          .add("boss", "b", {100, 100},
               "'health': 10, 'hitboxes': [{'radius': 5, 'offset': [-20, 0], 'vulnerability': 0},"
               "{'box': [9, 9], 'offset': [20, 0], 'vulnerability': 3}]")
          .add_moving("left", "a", {80, 150}, {0, -10})
          .add_moving("right", "a", {120, 200}, {0, -10}));
  CHECK(match.play(6)["boss"].health == 10);
  CHECK(match.play(6)["boss"].health == 7);
  CHECK(match.all("a").empty());
}

TEST_CASE("a life goes with the last of a category, which comes back in grace") {
  Match match(circles_under("{'who': 'a', 'hits': ['b'], 'effect': 'damage'}",
                            "'lives': 2, 'lose': {'lost': ['a']}")
                  .add("a", "a", {100, 100}, "'respawn': {'delay': 5, 'grace': 10}")
                  .add("b", "b", {100, 100}, "'invulnerable': true"));
  CHECK(match.play(1).world.lives == 1);
  CHECK_FALSE(match.play(4).has("a"));
  CHECK(match.play(1)["a"].grace > 0);
  CHECK(match.play(10).world.outcome == Outcome::playing);
  CHECK(match.play(5).world.outcome == Outcome::lost);
  CHECK(match.world.tick == 17);
}

TEST_CASE("a level is cleared when no required object is left, or yet to enter") {
  Match match(circles_under("", "'win': {'clear': ['b']}")
                  .add("kept", "b", {100, 100}, "'required': false")
                  .add("first", "b", {100, 100}, "'lifetime': 2")
                  .add("late", "b", {100, 100}, "'lifetime': 2, 'enter': {'tick': 10}"));
  CHECK(match.play(99).world.outcome == Outcome::won);
  CHECK(match.world.tick == 12);

  CHECK(Match(circles_under("", "'win': {'clear': ['b']}")).play(9).world.outcome ==
        Outcome::playing);
  CHECK(Match(circles_under("", "'win': {'survive': 4}")).play(9).world.tick == 4);
}

TEST_CASE("the broad phase finds exactly the pairs that testing them all finds") {
  const auto [who, others] = GENERATE(table<int, int>({{1, 300}, {300, 3}, {30, 30}, {150, 250}}));
  const bool swept = GENERATE(false, true);
  const bool mixed = GENERATE(false, true);
  Dice dice(static_cast<std::uint64_t>(who));
  Match match(crowd_of(dice, who, others, swept, mixed, "ignore"));

  for (int tick = 0; tick < 2; ++tick) {
    const auto expected = all_pairs_touching(match, swept);
    std::vector<std::pair<Key, Key>> found;
    float time = 0;
    for (const Event& event : match.stepper.step(match.stage, match.world).list) {
      found.emplace_back(event.who, event.other);
      REQUIRE(std::exchange(time, event.time) <= event.time);
    }
    std::sort(found.begin(), found.end());
    REQUIRE(found == expected);
  }
}

TEST_CASE("the vector kernels and the portable ones give the same bits", "[.avx2]") {
  if (!testing::has_avx2_or_skip()) return;

  const bool swept = GENERATE(false, true);
  const char* edge = GENERATE("wrap", "bounce", "remove");
  const auto [who, others, mixed] =
      GENERATE(table<int, int, bool>({{3, 501, false}, {203, 305, false}, {203, 305, true}}));
  Dice dice(12);
  Match match(crowd_of(dice, who, others, swept, mixed, edge));
  World portable_world = match.world;
  Stepper portable(Vectors::portable);

  for (int tick = 0; tick < 20; ++tick) {
    const std::vector<Event>& a = match.stepper.step(match.stage, match.world).list;
    const std::vector<Event>& b = portable.step(match.stage, portable_world).list;
    REQUIRE(std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const Event& x, const Event& y) {
      return x.who == y.who && x.other == y.other && x.time == y.time;
    }));
    REQUIRE(hash_of(match.world) == hash_of(portable_world));
  }
  CHECK(match.world.contacts > 0);
}

TEST_CASE("an object wraps from more views away than an integer holds") {
  Layout layout(
      "'field': {'size': [0.0001, 0.0001]}, 'types': {'a': {'category': 'a', 'edge': 'wrap'}}");
  CHECK(Match(layout.add_moving("a", "a", {1e6, 0}, {5, 0})).play(1)["a"].at.x == 0);
}

TEST_CASE("too many pairs stop play, and the message names the row") {
  Layout layout = circles_under("{'who': 'a', 'hits': ['a'], 'effect': 'notify'}");
  for (int i = 0; i < 3000; ++i) {
    layout.add(std::to_string(i), "a", {100, 100});
  }
  CHECK(Match(layout).play(1).world.fault.starts_with("collisions[0] brings more pairs"));
}

}  // namespace kasuri::testing
