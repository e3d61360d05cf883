#include <fmt/core.h>

#include "runtime/stage/check.hpp"
#include "tests/support/catch.hpp"
#include "trial_level.hpp"

namespace kasuri::testing {

namespace {

using Ticks = std::vector<int>;

/// With the counters n and m.
Layout triggered(const std::string& triggers, const std::string& types = {},
                 const std::string& keys = "'lives': 3") {
  return arcade(types, fmt::format("'counters': {{'n': {{}}, 'm': {{}}}}, 'triggers': [{}], {}",
                                   triggers, keys));
}

Layout counting(const std::string& when, const std::string& types = {},
                const std::string& keys = "'lives': 3") {
  return triggered(fmt::format("{{'when': {{{}}}, 'do': [{{'add': 'n'}}]}}", when), types, keys);
}

/// Places a drone, and a shot that hits it on a tick.
void shoot(Layout& layout, const std::string& id, double x, int tick,
           const std::string& keys = {}) {
  layout.add(id, "drone", {x, 100}, keys);
  layout.add_moving("at " + id, "shot", {x, 106.5 + tick}, {0, -1});
}

const std::string long_stage =
    "'field': {'size': [2000, 400], 'view': [400, 400], 'scroll': {'direction': 'right', 'speed': "
    "2}}";

std::string first_problem(const Layout& layout) {
  const std::vector<Problem> problems = check(layout.level(), {});
  return problems.empty() ? "" : problems.front().message;
}

}  // namespace

TEST_CASE("a formula compares, joins and calls, over counters") {
  const std::vector<std::string> names{"score", "lives", "kills", "力"};
  const std::vector<double> own{3, 0.5};
  const auto value = [&](const char* text) {
    FormulaInputs inputs{
        .counters = {own.data(), own.size()}, .score = 1200, .lives = 2, .tick = 7};
    return evaluate(parse_formula(text, names).value(), inputs);
  };

  CHECK(value("kills >= 3") == 1);
  CHECK(value("kills > 3 or lives = 2 and not score < 1000") == 1);
  CHECK(value("kills != 3 || !(lives == 2)") == 0);
  CHECK(value("1 + kills * 2 <= 7 && 力") == 1);
  CHECK(value("min(kills, lives) + max(力, -1) + floor(-力) + abs(-$tick)") == 8.5);
  CHECK(value("0.7 + 0.1 >= 0.8 and 0.1 * kills == 0.3 and not 0.1 + 0.2 > 0.3") == 1);
  CHECK(value("floor(0.57 * 100)") == 57);

  CHECK(parse_formula("kils > 1", names).error().find("did you mean \"kills\"") !=
        std::string::npos);
  CHECK(parse_formula("kills > 1,5", names).error() == "has a comma; write decimals with a point");
  CHECK_FALSE(parse_formula("1 < kills < 5", names));
  CHECK_FALSE(parse_formula("1 < 2"));
  CHECK(renamed_in_formula("max + max(max2, max) + $max", "max", "top") ==
        "top + max(max2, top) + $max");
}

TEST_CASE("triggers run in file order, once for each event, and see what earlier ones did") {
  Layout layout = triggered(
      "{'when': {'destroyed': {'type': 'drone'}}, 'do': [{'add': 'n', 'amount': 1}]},"
      "{'when': {'destroyed': {'type': 'drone'}}, 'if': 'n >= 3', 'do': [{'add': 'm', 'amount': 'n "
      "* 10'}]}");
  shoot(layout, "a", 50, 5);
  shoot(layout, "b", 100, 9);
  shoot(layout, "c", 150, 9);

  Match match(layout);
  CHECK(match.play(5).counter("n") == 1);
  CHECK(match.play(4).counter("n") == 3);
  CHECK(match.counter("m") == 60);
}

TEST_CASE("triggers wait for ticks, distances and buttons") {
  CHECK(Match(counting("'tick': 0")).counter("n") == 1);
  CHECK(Match(counting("'tick': 7")).play(30).ticks_of(EventKind::trigger) == Ticks{7});
  CHECK(Match(counting("'every': 8")).play(30).ticks_of(EventKind::trigger) == Ticks{8, 16, 24});
  CHECK(Match(counting("'scroll': 21", "", long_stage)).play(30).ticks_of(EventKind::trigger) ==
        Ticks{11});

  Match match(counting("'button': 'bomb'"));
  match.play(2, {.special = true}).play(5, {.bomb = true}).play(1).play(1, {.bomb = true});
  CHECK(match.ticks_of(EventKind::trigger) == Ticks{3, 9});
}

TEST_CASE("times limits a trigger, and after delays its actions") {
  Match match(triggered("{'when': {'every': 2}, 'times': 3, 'after': 5, 'do': [{'add': 'n'}]}"));
  CHECK(match.play(30).ticks_of(EventKind::trigger) == Ticks{7, 9, 11});
}

TEST_CASE("a contact is known by its two sides, either way round, or by a hitbox's name") {
  const auto fired = [](const std::string& contact) {
    Layout layout = counting("'contact': {" + contact + "}",
                             "'knight': {'category': 'enemy', 'health': 9, 'hitboxes': ["
                             "{'radius': 5, 'name': 'head'}, {'radius': 5, 'offset': [40, 0]}]}");
    layout.add("knight", "knight", {100, 100})
        .add("a", "shot", {100, 100})
        .add("b", "shot", {140, 100});
    return Match(layout).play(1).told(EventKind::trigger);
  };

  CHECK(fired("'who': 'shot', 'hits': 'enemy'").size() == 2);
  CHECK(fired("'who': 'enemy'").at(0).who == "knight");
  CHECK(fired("'who': 'ship'").empty());
  REQUIRE(fired("'hitbox': 'head'").size() == 1);
  CHECK(fired("'hitbox': 'head'")[0].who == "a");
}

TEST_CASE("a notify row's contacts reach a trigger") {
  Layout layout = counting("'contact': {'who': 'shot'}", "",
                           "'collisions': [{'who': 'shot', 'hits': ['orb'], 'effect': 'notify'}]");
  CHECK(Match(layout.add("a", "shot", {9, 9}).add("b", "orb", {9, 9})).play(3).counter("n") == 3);
}

TEST_CASE("a group is wiped where its last falls, unless one got away") {
  Layout layout = triggered("{'when': {'wiped': 'squad'}, 'do': [{'spawn': 'gem'}]}");
  shoot(layout, "a", 50, 5, "'group': 'squad'");
  shoot(layout, "b", 150, 9, "'group': 'squad'");

  Match match(layout);
  CHECK(match.play(8).all("gem").empty());
  REQUIRE(match.play(1).all("gem").size() == 1);
  CHECK(match.all("gem")[0].at == Vec2{150, 100});

  layout.add("never", "drone", {300, 50}, "'group': 'squad', 'enter': {'if': 'n > 0'}");
  CHECK(Match(layout).play(30).all("gem").size() == 1);

  layout.add("c", "drone", {390, 50}, "'group': 'squad', 'velocity': [9, 0]");
  CHECK(Match(layout).play(30).all("gem").empty());
}

TEST_CASE("a member that comes back is not counted as gone twice") {
  Layout layout = triggered(
      "{'when': {'every': 20}, 'times': 2, 'do': [{'hurt': {'type': 'ship'}}]},"
      "{'when': {'wiped': 'crew'}, 'do': [{'add': 'n'}]}");
  layout.add("ship", "ship", {100, 300}, "'group': 'crew'")
      .add("mate", "gem", {300, 300}, "'group': 'crew'");
  CHECK(Match(layout).play(60).counter("n") == 0);
}

TEST_CASE("a counter's crossing fires once, and every multiple once") {
  const std::string swinging =
      "{'when': {'every': 1}, 'do': [{'set': 'm', 'to': '$tick % 10 * 0.1 * 10'}]},";
  const auto count = [&](const std::string& threshold) {
    return Match(triggered(swinging + "{'when': {'counter': {'name': 'm', " + threshold +
                           "}}, 'do': [{'add': 'n'}]}"))
        .play(25)
        .counter("n");
  };
  CHECK(count("'reaches': 3") == 3);
  CHECK(count("'falls_to': 0") == 2);
  CHECK(count("'every': 2") == 4);

  Layout extend =
      triggered("{'when': {'counter': {'name': 'score', 'every': 50}}, 'do': [{'add': 'lives'}]}");
  shoot(extend, "a", 50, 5);
  CHECK(Match(extend).play(5).world.lives == 5);
}

TEST_CASE("counters keep within their bounds, add decimals exactly, and enter the hash") {
  const auto after = [](const std::string& counter, const std::string& amount) {
    return Match(
               arcade("",
                      "'counters': {'n': {" + counter +
                          "}}, 'triggers': [{'when': {'every': 1}, 'do': [{'add': 'n', 'amount': " +
                          amount + "}]}]"))
        .play(10)
        .world;
  };
  CHECK(after("", "0.1").counters[0] == 1);
  CHECK(after("'max': 4", "1").counters[0] == 4);
  CHECK(after("'start': 5, 'min': 2", "-1").counters[0] == 2);
  CHECK(hash_of(after("", "1")) != hash_of(after("", "2")));
}

TEST_CASE("a trigger that feeds itself stops play, with its name") {
  Match match(
      triggered("{'name': 'echo', 'when': {'entered': {'type': 'gem'}}, 'do': [{'spawn': 'gem'}]},"
                "{'when': {'tick': 2}, 'do': [{'spawn': 'gem'}]}"));
  CHECK(match.play(5).world.fault ==
        "triggers[0] (trigger \"echo\") sets itself off past the limit of 64 rounds in a tick, so "
        "play stopped on tick 2");
}

TEST_CASE("clear turns a category into another type, and hurt scores and leaves drops") {
  Layout layout = triggered(
      "{'when': {'tick': 2}, 'do': [{'clear': 'orb', 'into': 'gem'}, {'spawn': 'orb', 'at': [7, "
      "8]},"
      "{'hurt': {'category': 'enemy'}, 'amount': 2}]}");
  layout.add("a", "orb", {50, 60}).add("b", "orb", {70, 60});
  layout.add("weak", "drone", {200, 60},
             "'drops': [{'type': 'shot', 'if': 'n == 0'}, {'type': 'shot', 'if': 'n'}]");
  layout.add("strong", "drone", {300, 60}, "'health': 5");

  Match match(layout);
  match.play(2);
  REQUIRE(match.all("gem").size() == 2);
  CHECK(match.all("gem")[1].at == Vec2{70, 60});
  REQUIRE(match.all("orb").size() == 1);
  CHECK(match.all("orb")[0].at == Vec2{7, 8});
  CHECK(match.world.score == 100);
  CHECK(match.all("shot").size() == 1);
  CHECK(match["strong"].health == 3);
}

TEST_CASE("protect keeps the object of the event from harm for its ticks") {
  Layout layout = triggered("{'when': {'button': 'bomb'}, 'do': [{'protect': {}, 'ticks': 20}]}");
  layout.add("ship", "ship", {100, 100}).add("orb", "orb", {100, 100}, "'enter': {'tick': 2}");
  CHECK(Match(layout).play(30, {.bomb = true}).ticks_of(EventKind::life_lost) == Ticks{22});
}

TEST_CASE("changes of keys add up, reach only those named, and outlast a phase") {
  Layout layout = triggered(
      "{'when': {'tick': 1}, 'do': [{'change': {'group': 'g'}, 'keys': {'velocity': [1, 0]}}]},"
      "{'when': {'tick': 2}, 'do': [{'change': {'type': 'boss'}, 'keys': {'score': 7, 'health': "
      "30}}]}",
      "'boss': {'category': 'enemy', 'phases': [{'after': 5, 'set': {'damage': 4}}]}");
  layout.add("a", "boss", {100, 100}, "'group': 'g'").add("b", "boss", {100, 200});

  Match match(layout);
  match.play(11);
  CHECK(match["a"].at == Vec2{110, 100});
  CHECK(match["b"].at == Vec2{100, 200});
  const Parts& parts = match.stage.kinds[match["a"].kind].parts;
  CHECK(parts.score == 7);
  CHECK(parts.damage == 4);
  CHECK(match["a"].health == 30);
  CHECK(match["a"].full_health == 30);
}

TEST_CASE("changes that combine in too many ways are refused by name") {
  std::string actions;
  for (const char* key : {"score", "damage", "rotation", "scale", "lifetime", "scatter"}) {
    for (int value = 1; value <= 4; ++value) {
      actions += fmt::format("{}{{'change': {{'type': 'drone'}}, 'keys': {{'{}': {}}}}}",
                             actions.empty() ? "" : ",", key, value);
    }
  }
  const auto stage = compile(triggered("{'when': {'tick': 1}, 'do': [" + actions + "]}").level());
  REQUIRE_FALSE(stage);
  CHECK(stage.error().message.find("can combine in too many ways") != std::string::npos);
}

TEST_CASE("a phase can have its own health, a name and a timer") {
  const std::string boss =
      "'boss': {'category': 'enemy', 'health': 3, 'phases': ["
      "{'name': 'Rain', 'after': 20, 'set': {'health': 50}},"
      "{'name': 'Storm', 'after': 10, 'set': {'health': 8, 'lifetime': 15}}]}";
  const std::string watching =
      "{'when': {'timeout': {'type': 'boss'}}, 'do': [{'add': 'n'}]},"
      "{'when': {'phase': {'phase': 'Storm'}}, 'do': [{'add': 'm'}]}";

  Match beaten(triggered(watching, boss)
                   .add("boss", "boss", {100, 100})
                   .add("shot", "shot", {100, 100}, "'damage': 9"));
  CHECK(beaten.play(1)["boss"].health == 50);
  CHECK(beaten["boss"].time_left == 10);
  CHECK(beaten.counter("n") == 0);

  Match waited(triggered(watching, boss).add("boss", "boss", {100, 100}));
  CHECK(waited.play(30)["boss"].health == 8);
  CHECK(waited.counter("m") == 1);
  CHECK(waited.play(20).ticks_of(EventKind::timeout) == Ticks{20, 30, 45});
}

TEST_CASE("a trigger takes an object to a later or an earlier phase") {
  Layout layout = triggered(
      "{'when': {'tick': 2}, 'do': [{'change': {'id': 'boss'}, 'phase': 'two'}]},"
      "{'when': {'tick': 5}, 'do': [{'change': {'id': 'boss'}, 'phase': 'one'}]}",
      "'boss': {'category': 'enemy', 'phases': [{'name': 'one', 'set': {'velocity': [1, 0]}},"
      "{'name': 'two', 'set': {'velocity': [0, 1]}}]}");
  CHECK(Match(layout.add("boss", "boss", {100, 100})).play(10)["boss"].at == Vec2{105, 103});
}

TEST_CASE("a hold keeps back what the view has yet to reach, but not the rest of a wave") {
  Layout layout = triggered(
      "{'when': {'scroll': 20}, 'do': [{'scroll': 0}]}, {'when': {'tick': 100}, 'do': [{'scroll': "
      "4}]},"
      "{'when': {'entered': {'type': 'drone'}}, 'do': []}",
      "", long_stage);
  layout.add("wave", "drone", {421, 50}, "'wave': {'count': 2, 'every': 30}");
  layout.add("far", "drone", {465, 100}).add("timed", "drone", {400, 200}, "'enter': {'tick': 50}");

  Match match(layout);
  CHECK(match.play(100).world.camera == Vec2{20, 0});
  CHECK(match["timed"].in_view == Vec2{300, 200});
  CHECK(match.play(20).ticks_of(EventKind::enter) == Ticks{8, 38, 50, 110});
  CHECK(match["far"].at == Vec2{465, 100});
}

TEST_CASE("a delayed win lets play go on, with no life lost and no earlier end") {
  Layout layout =
      triggered("{'when': {'destroyed': {'type': 'drone'}}, 'do': [{'win': {'after': 40}}]}", "",
                "'win': {'clear': ['enemy']}, 'lives': 1");
  shoot(layout, "boss", 50, 5);
  layout.add("ship", "ship", {300, 300}).add("orb", "orb", {300, 300}, "'enter': {'tick': 10}");

  Match match(layout);
  CHECK(match.play(44).world.outcome == Outcome::playing);
  CHECK(match.play(1).world.outcome == Outcome::won);
  CHECK(match.world.lives == 1);
}

TEST_CASE("a lost life goes back to the checkpoint, and keeps the score and the counters") {
  Layout layout = triggered(
      "{'when': {'scroll': 20}, 'do': [{'checkpoint': true}]}, {'when': {'tick': 15}, 'do': "
      "[{'add': 'n'}]},"
      "{'when': {'tick': 20}, 'if': 'lives == 3', 'do': [{'hurt': {'type': 'ship'}}, {'hurt': "
      "{'type': 'drone'}}]}",
      "", long_stage);
  layout.add("ship", "ship", {100, 300}, "'options': [{'type': 'orb', 'offset': [50, 0]}]")
      .add("drone", "drone", {300, 100});

  Match match(layout);
  CHECK(match.play(30).ticks_of(EventKind::rollback) == Ticks{30});
  CHECK(match.world.camera == Vec2{20, 0});
  CHECK(match.world.clock() == 10);
  CHECK(match["drone"].at == Vec2{300, 100});
  CHECK(match["ship"].in_view == Vec2{100, 300});
  CHECK(match.all("orb").size() == 1);
  CHECK(match.world.score == 100);
  CHECK(match.play(30).counter("n") == 2);
  CHECK(match.world.lives == 2);
}

TEST_CASE("text shows the counters that it names") {
  Match match(
      triggered("{'when': {'tick': 1}, 'do': [{'add': 'n', 'amount': 2.5}, {'text': 'x{n} {x} "
                "{{lives}}', 'ticks': 9}]}"));
  CHECK(match.play(1).world.text.what == "x2.5 {x} {3}");
  CHECK(match.world.text.until == 10);
}

TEST_CASE("a weapon's numbers follow the counters, and it fires only if it may") {
  Layout layout = triggered("{'when': {'every': 10}, 'do': [{'add': 'n'}]}");
  layout.add("gun", "drone", {200, 200},
             "'weapons': [{'bullet': 'orb', 'every': 10, 'count': 'n', 'speed': '1 + n', 'if': 'n "
             ">= 2'}]");

  Match match(layout);
  CHECK(match.play(31).ticks_of(EventKind::fire) == Ticks{21, 21, 31, 31, 31});
  CHECK(match.told(EventKind::fire).back().detail.speed == 4);
}

TEST_CASE("a weapon can need a button, focus, a charge or a cost") {
  const auto armed = [](const std::string& keys) {
    return Match(arcade("", "'counters': {'ammo': {'start': 5}}")
                     .add("ship", "ship", {200, 200},
                          "'weapons': [{'bullet': 'shot', 'every': 2, " + keys + "}]"));
  };
  const Input fire{.fire = true};

  CHECK(armed("'button': 'special'")
            .play(4, fire)
            .play(3, {.special = true})
            .ticks_of(EventKind::fire) == Ticks{5, 7});
  CHECK(armed("'focus': 'held'")
            .play(4, fire)
            .play(1, {.fire = true, .focus = true})
            .ticks_of(EventKind::fire) == Ticks{5});
  CHECK(
      armed("'charge': 5").play(4, fire).play(1).play(5, fire).play(5).ticks_of(EventKind::fire) ==
      Ticks{11});
  CHECK(armed("'charge': 5").play(4, fire)["ship"].charge == 0.8);

  Match paying = armed("'cost': {'counter': 'ammo', 'amount': 2}");
  CHECK(paying.play(20, fire).ticks_of(EventKind::fire) == Ticks{1, 3});
  CHECK(paying.counter("ammo") == 1);
}

TEST_CASE("a pickup is drawn only to a ship that is near") {
  const std::string drawn = "'homing': {'within': 50, 'speed': 5, 'turn': 180}";
  Match match(arcade("")
                  .add("ship", "ship", {200, 200})
                  .add("near", "gem", {200, 160}, drawn)
                  .add("far", "gem", {200, 140}, drawn));
  CHECK_FALSE(match.play(20).has("near"));
  CHECK(match["far"].at == Vec2{200, 140});
}

TEST_CASE("mistakes in logic are named with their place and cause") {
  CHECK(first_problem(triggered("{'when': {'tick': 1}, 'if': 'k > 1', 'do': []}"))
            .starts_with("triggers[0].if is \"k > 1\", which names \"k\", which is no counter"));
  CHECK(first_problem(triggered("{'when': {'tick': 1}, 'do': [{'add': 'scor'}]}")) ==
        "triggers[0].do[0].add is \"scor\", but the level has no such counter; did you mean "
        "\"score\"?");
  CHECK(first_problem(triggered("{'when': {'tick': 1}, 'do': [{'spawn': ''}]}")) ==
        "triggers[0].do[0].spawn is empty");
  CHECK(first_problem(triggered("{'when': {'tick': 1}, 'do': [{'set': 'n', 'amount': 2}]}")) ==
        "triggers[0].do[0].amount has an effect only beside \"add\" or \"hurt\"");
  CHECK(first_problem(arcade("", "'counters': {'boss hp': {}}")).find("cannot have that name") !=
        std::string::npos);
  CHECK(first_problem(arcade("'a': {'category': 'enemy', 'children': [{'type': 'a'}]}"))
            .starts_with("types.a.children never end"));
}

TEST_CASE("a counter's new name follows into actions, costs and formulas") {
  const auto with = [](const std::string& name) {
    return arcade(fmt::format("'gun': {{'category': 'enemy', 'weapons': [{{'bullet': 'orb', "
                              "'count': '{0} + 1', 'cost': {{'counter': '{0}'}}}}]}}",
                              name),
                  fmt::format("'counters': {{'{0}': {{}}}}, 'triggers': [{{'when': {{'counter': "
                              "{{'name': '{0}', 'every': 2}}}}, 'if': '{0}>1',"
                              "'do': [{{'add': '{0}'}}, {{'text': 'x{{{0}}}'}}]}}]",
                              name))
        .level();
  };
  CHECK(with_counter_renamed(with("n"), "n", "power") == with("power"));
}

}  // namespace kasuri::testing
