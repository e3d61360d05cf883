// Where the parts of a stage's logic meet: actions, phases, checkpoints, lives and the scroll.

#include <fmt/core.h>

#include "tests/support/catch.hpp"
#include "trial_level.hpp"

namespace kasuri::testing {

namespace {

const std::string rolling_field =
    "'field': {'size': [2000, 400], 'view': [400, 400], "
    "'scroll': {'direction': 'right', 'speed': 2}}";

/// The counter n is kept at a checkpoint, and r is restored.
Layout staged(const std::string& triggers, const std::string& types = {},
              const std::string& keys = "'lives': 3") {
  return arcade(types, fmt::format("'counters': {{'n': {{}}, 'r': {{'checkpoint': 'restore'}}}}, "
                                   "'triggers': [{}], {}",
                                   triggers, keys));
}

/// A trigger for a tick of the clock.
std::string on_tick(int tick, const std::string& actions) {
  return fmt::format("{{'when': {{'tick': {}}}, 'do': [{}]}}", tick, actions);
}

/// A trigger that takes the first of three lives.
std::string first_miss(int tick) {
  return fmt::format(
      "{{'when': {{'tick': {}}}, 'if': 'lives == 3', 'do': [{{'hurt': {{'type': 'ship'}}}}]}}",
      tick);
}

const Parts& parts_now(const Match& match, const std::string& id) {
  return match.stage.kinds[match[id].kind].parts;
}

}  // namespace

TEST_CASE("an action reaches what the actions before it have made") {
  Match made(staged(on_tick(1,
                            "{'spawn': 'drone', 'at': [50, 50]},"
                            "{'change': {'type': 'drone'}, 'keys': {'velocity': [1, 0]}},"
                            "{'protect': {'type': 'drone'}, 'ticks': 30}")));
  const Body drone = made.play(11).all("drone").at(0);
  CHECK(drone.at == Vec2{60, 50});
  CHECK(drone.grace == 20);

  Layout vengeful =
      staged(on_tick(1, "{'hurt': {'type': 'drone'}}, {'clear': 'orb', 'into': 'gem'}"));
  vengeful.add("a", "drone", {50, 50},
               "'weapons': [{'bullet': 'orb', 'count': 3, 'trigger': 'end'}]");
  Match bombed(vengeful);
  CHECK(bombed.play(1).all("orb").empty());
  CHECK(bombed.all("gem").size() == 3);
}

TEST_CASE("a level that never had an enemy is not won by one that an `if` keeps out") {
  const char* const keys = "'win': {'clear': ['enemy']}";
  const Layout denied =
      staged("{'when': {'tick': 3}, 'if': 'n > 0', 'do': [{'spawn': 'drone'}]}", "", keys);
  CHECK_FALSE(Match(denied).play(9).world.over());

  Layout skipped = staged("", "", keys);
  skipped.add("late", "drone", {50, 50}, "'enter': {'tick': 3, 'if': 'n > 0'}");
  CHECK_FALSE(Match(skipped).play(9).world.over());

  skipped.add("early", "drone", {90, 50}, "'lifetime': 1");
  CHECK(Match(skipped).play(9).world.outcome == Outcome::won);
}

TEST_CASE("a shield holds on the tick of a return to a checkpoint") {
  const int kept_on = GENERATE(0, 1);
  Layout layout =
      staged(on_tick(kept_on, "{'checkpoint': true}") + "," + first_miss(5) +
                 ", {'when': {'life_lost': {}}, 'after': 3, 'do': [{'hurt': {'type': 'boss'}}]}",
             "'boss': {'category': 'boss', 'children': [{'type': 'drone', 'shields': true}]}");
  layout.add("boss", "boss", {50, 50}).add("ship", "ship", {200, 350}, "'respawn': {'delay': 3}");
  Match match(layout);
  CHECK(match.play(12).ticks_of(EventKind::rollback) == std::vector{8});
  CHECK(match.has("boss"));
}

TEST_CASE("what an action clears is gone for the actions after it, which can make more") {
  const std::string boss =
      "'boss': {'category': 'boss', 'children': [{'type': 'drone'}],"
      " 'phases': [{'name': 'two', 'clears': ['orb']}]}";
  const auto after = [&](const std::string& actions) {
    Match match(staged(on_tick(1, actions), boss).add("boss", "boss", {100, 100}));
    match.play(1);
    return match;
  };

  CHECK(after("{'clear': 'boss'}, {'hurt': {'type': 'drone'}}").world.score == 0);
  CHECK(after("{'spawn': 'orb'}, {'change': {'type': 'boss'}, 'phase': 'two'}, {'spawn': 'orb'}")
            .all("orb")
            .size() == 1);
}

TEST_CASE("a ship that one trigger replaces costs no life") {
  Match match(staged(on_tick(1, "{'clear': 'ship'}, {'spawn': 'ship'}")).add("s", "ship", {9, 9}));
  CHECK(match.play(30).world.lives == 3);
  CHECK(match.all("ship").size() == 1);
}

TEST_CASE("what is there from the start can be hurt at the start") {
  Layout layout = staged("{'when': {'entered': {}}, 'do': [{'hurt': {}, 'amount': 4}]}");
  layout.add("swaying", "drone", {100, 100}, "'health': 9, 'sine': {}");
  CHECK(Match(layout)["swaying"].health == 5);
}

TEST_CASE("chance in logic does not depend on unrelated objects, or on actions for show") {
  const auto played = [](bool is_busy) {
    const std::string other = is_busy ? "{'spawn': 'gem'}" : "";
    const std::string show = is_busy ? "{'shake': 3}," : "";
    Layout layout = staged(
        "{'when': {'contact': {}}, 'do': [" + other +
            "]}, {'when': {'every': 2}, 'if': '$rand < 0.5', 'do': [" + show +
            "{'add': 'n', 'amount': '$rand'}, {'spawn': 'gun', 'at': [300, 300]}]}",
        fmt::format("'early': {{'category': 'harmless', 'weapons': [{}]}},"
                    "'gun': {{'category': 'harmless', 'weapons': [{{'bullet': 'orb', "
                    "'every': 3, 'jitter': 30, 'speed': '1 + $rand', 'if': '$rand < 0.5'}}]}}",
                    is_busy ? "{'bullet': 'gem'}" : ""));
    if (is_busy) {
      layout.add("a", "shot", {20, 20}, "'damage': 0").add("b", "drone", {20, 20}, "'damage': 0");
    }

    Match match(layout);
    std::vector<double> drawn{match.play(30).counter("n")};
    for (const Body& orb : match.all("orb")) {
      drawn.push_back(orb.at.x);
    }
    return drawn;
  };
  CHECK(played(false).size() > 5);
  CHECK(played(true) == played(false));
}

TEST_CASE("each occasion of a trigger on one tick has its own chance") {
  Match match(staged(on_tick(1, "{'add': 'r', 'amount': 200}") +
                     ",{'when': {'counter': {'name': 'r', 'every': 1}}, 'if': '$rand < 0.5',"
                     " 'do': [{'add': 'n'}]}"));
  CHECK(match.play(1).counter("n") == Approx(100).margin(30));
}

TEST_CASE("a formula for a whole number drops its fraction, but not for rounding") {
  const auto fired = [](const std::string& count) {
    const std::string gun = "'weapons': [{'bullet': 'orb', 'count': '" + count + "'}]";
    return Match(arcade("").add("a", "drone", {99, 99}, gun)).play(1).all("orb").size();
  };
  CHECK(fired("2 + 0.9") == 2);
  CHECK(fired("(0.7 + 0.1) * 10") == 8);
}

TEST_CASE("a late action's place has scrolled as its object would have") {
  const auto wreck = [](const std::string& anchor) {
    Layout layout =
        staged(on_tick(5, "{'hurt': {'type': 'drone'}}") +
                   ",{'when': {'destroyed': {}}, 'after': 20, 'do': [{'spawn': 'gem'}]}",
               "", rolling_field);
    layout.add("a", "drone", {200, 100}, "'anchor': '" + anchor + "'");
    return Match(layout).play(25).all("gem").at(0);
  };
  CHECK(wreck("auto").at == Vec2{200, 100});
  CHECK(wreck("view").in_view == Vec2{200, 100});
}

TEST_CASE("a row of a wave that enters all at once keeps its places, at any speed of the scroll") {
  Layout layout = staged(on_tick(0, "{'scroll': 7}"), "", rolling_field);
  layout.add("wall", "drone", {450, 100}, "'wave': {'count': 2, 'every': 0, 'step': [10, 0]}");

  Match match(layout);
  const std::vector<Body> tiles = match.play(20).all("drone");
  CHECK(tiles.at(0).at == Vec2{450, 100});
  CHECK(tiles.at(1).at == Vec2{460, 100});
}

TEST_CASE("a level is not clear while a trigger has yet to spawn what must be cleared") {
  const auto won_on = [](const std::string& trigger) {
    Layout layout = staged(on_tick(5, "{'hurt': {'type': 'drone'}}") + "," +
                               on_tick(50, "{'hurt': {'type': 'drone'}}") + "," + trigger,
                           "", "'win': {'clear': ['enemy']}, " + rolling_field);
    return Match(layout.add("a", "drone", {200, 100})).play(99).world.tick;
  };
  CHECK(won_on("{'when': {'destroyed': {'id': 'a'}}, 'after': 9, 'do': [{'spawn': 'drone'}]}") ==
        50);
  CHECK(won_on("{'when': {'tick': 20}, 'after': 9, 'do': [{'spawn': 'drone'}]}") == 50);
  CHECK(won_on("{'when': {'scroll': 40}, 'do': [{'spawn': 'drone'}]}") == 50);
  CHECK(won_on("{'when': {'scroll': 40}, 'if': 'n', 'do': [{'spawn': 'drone'}]}") == 20);
  CHECK(won_on("{'when': {'tick': 20}, 'do': [{'spawn': 'gem'}]}") == 5);
  CHECK(won_on("{'when': {'every': 20}, 'do': [{'spawn': 'drone'}]}") == 5);
}

TEST_CASE("going back a phase keeps what triggers have changed, but for that phase's own keys") {
  Layout layout = staged(
      on_tick(1, "{'change': {'id': 'boss'}, 'keys': {'score': 7}}") + "," +
          on_tick(2, "{'change': {'id': 'boss'}, 'phase': 'two'}") + "," +
          on_tick(3, "{'change': {'id': 'boss'}, 'keys': {'armored': true, 'damage': 9}}") + "," +
          on_tick(4, "{'change': {'id': 'boss'}, 'phase': 'one'}"),
      "'boss': {'category': 'enemy', 'health': 5, 'phases': [{'name': 'one', 'set': {'damage': 2}},"
      "{'name': 'two', 'set': {'scale': 2, 'health': 50}}]}");

  Match match(layout.add("boss", "boss", {100, 100}));
  const Parts& parts = parts_now(match.play(4), "boss");
  CHECK(parts.score == 7);
  CHECK(parts.armored);
  CHECK(parts.damage == 2);
  CHECK(parts.scale == 1);
  CHECK(match["boss"].health == 5);
}

TEST_CASE("a lost life is the ship's, and not that of what it carried") {
  const std::string carried = GENERATE("options", "children");
  Layout layout =
      staged(first_miss(5) + ",{'when': {'life_lost': {'type': 'ship'}}, 'do': [{'spawn': 'gem'}]}",
             "'pod': {'category': 'ship'}");
  layout.add("ship", "ship", {100, 300}, "'" + carried + "': [{'type': 'pod', 'offset': [50, 0]}]");
  CHECK(Match(layout).play(5).all("gem").at(0).at == Vec2{100, 300});
}

TEST_CASE("a button sets off nothing while the player waits to come back") {
  Match match(staged(first_miss(5) + ",{'when': {'button': 'bomb'}, 'do': [{'add': 'n'}]}")
                  .add("ship", "ship", {100, 300}));
  CHECK(match.play(7).play(1, {.bomb = true}).counter("n") == 0);
  CHECK(match.play(7).play(1, {.bomb = true}).counter("n") == 1);
}

TEST_CASE("a late action after a lost life reaches the ship as it comes back") {
  const std::string checkpoint = GENERATE("false", "true");
  Match match(staged(on_tick(1, "{'checkpoint': " + checkpoint + "}") + "," + first_miss(5) +
                     ",{'when': {'life_lost': {}}, 'after': 10,"
                     " 'do': [{'change': {}, 'keys': {'score': 7}}]}")
                  .add("ship", "ship", {100, 300}));
  CHECK(parts_now(match.play(15), "ship").score == 7);
}

TEST_CASE("a counter that a checkpoint restores sets off its triggers again") {
  const auto played = [](const std::string& counter) {
    Match match(staged(on_tick(1, "{'add': '" + counter + "'}, {'checkpoint': true}") + "," +
                       on_tick(5, "{'add': '" + counter + "'}") + "," + first_miss(9) +
                       ",{'when': {'counter': {'name': '" + counter +
                       "', 'reaches': 2}}, 'times': 1, 'do': [{'spawn': 'drone'}]}")
                    .add("ship", "ship", {100, 300}));
    match.play(40);
    return std::pair(match.counter(counter), match.all("drone").size());
  };
  CHECK(played("r") == std::pair(2.0, std::size_t{1}));
  CHECK(played("n") == std::pair(3.0, std::size_t{0}));
}

TEST_CASE("a return to a checkpoint leaves nothing of the ship that was there") {
  Layout layout = staged(on_tick(1, "{'checkpoint': true}") + "," + first_miss(5),
                         "'pod': {'category': 'pod'}");
  layout.add("ship", "ship", {100, 300},
             "'children': [{'type': 'pod', 'offset': [50, 0], 'outlives': true}]");

  Match match(layout);
  CHECK(match.play(15).all("pod").size() == 1);
  CHECK(match["ship/0"].holder == key_of("ship"));
}

TEST_CASE("a checkpoint that is passed after the last was given up is earned") {
  Match match(staged(on_tick(1, "{'checkpoint': true}") + "," + first_miss(5) + "," +
                     on_tick(7, "{'checkpoint': false}") + "," +
                     on_tick(9, "{'checkpoint': true}") +
                     ",{'when': {'tick': 30}, 'if': 'lives == 2', "
                     "'do': [{'hurt': {'type': 'ship'}}]}")
                  .add("ship", "ship", {100, 300}));
  CHECK(match.play(40).ticks_of(EventKind::rollback) == std::vector{40});
  CHECK(match.world.clock() == 9);
}

TEST_CASE("a return to a checkpoint does not take one member of a group for another") {
  Layout layout = staged(on_tick(1, "{'hurt': {'id': 'mate'}}, {'checkpoint': true}") +
                         ",{'when': {'tick': 5}, 'do': [{'hurt': {'type': 'ship'}}]},"
                         "{'when': {'wiped': 'crew'}, 'do': [{'add': 'n'}]}");
  layout.add("ship", "ship", {100, 300}, "'group': 'crew'")
      .add("mate", "drone", {300, 300}, "'group': 'crew'");
  CHECK(Match(layout).play(20).counter("n") == 2);
}

TEST_CASE("win.survive counts the time of a hold") {
  Match match(staged(on_tick(5, "{'scroll': 0}"), "", "'win': {'survive': 30}, " + rolling_field));
  CHECK(match.play(99).world.tick == 30);
}

}  // namespace kasuri::testing
