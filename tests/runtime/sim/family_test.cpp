// Children, muzzles and beams, where they meet flips, edges, phases and the scroll.

#include <fmt/core.h>

#include <algorithm>

#include "tests/support/catch.hpp"
#include "tests/support/random_level.hpp"
#include "trial_level.hpp"

namespace kasuri::testing {

namespace {

/// A hull at (200, 200) with these children and keys.
Layout hull_with(const std::string& children, const std::string& keys,
                 const std::string& level_keys = {}) {
  return arcade(
             fmt::format(
                 "'ray': {{'category': 'orb', 'size': [4, 4]}},"
                 "'rock': {{'category': 'rock', 'hitboxes': [{{'box': [40, 20]}}]}},"
                 "'gun': {{'category': 'enemy', 'size': [10, 10], 'facing': 'up', 'weapons': "
                 "[{{'bullet': 'orb', 'every': 1, 'speed': 0, 'offset': [0, -8]}}]}},"
                 "'lamp': {{'category': 'lamp', 'weapons': [{{'bullet': 'ray', 'times': 1, "
                 "'beam': {{'length': 100}}}}]}},"
                 "'wrapper': {{'category': 'enemy', 'size': [10, 10], 'edge': 'wrap'}},"
                 "'dart': {{'category': 'dart', 'art': 'missile', 'velocity': [0, -2], 'homing': "
                 "{{'ticks': 3, 'turn': 30}}}},"
                 "'walker': {{'category': 'walker', 'clip_for': {{'down': 'go', 'right': 'go'}}, "
                 "'clips': {{'stand': {{'frames': [{{}}]}}, 'go': {{'frames': [{{}}]}}}}}},"
                 "'hull': {{'category': 'enemy', 'size': [20, 20], 'children': [{}], {}}}",
                 children, keys),
             level_keys)
      .add("hull", "hull", {200, 200});
}

/// A hull with no children, which fires one beam straight down on tick 1.
Layout hull_beaming(const std::string& weapon, const std::string& keys = "'health': 1") {
  return hull_with(
      "", fmt::format("'weapons': [{{'bullet': 'ray', 'angle': 180, 'times': 1, {}}}], {}", weapon,
                      keys));
}

const char* const scrolling =
    "'field': {'size': [400, 2000], 'view': [400, 400], 'scroll': "
    "{'direction': 'down', 'speed': 2}}";

double angle_in(const Match& match, const std::string& id) {
  const Body body = match[id];
  return picture_angle(match.stage.kinds[body.kind].parts, body);
}

Rect first_bounds(const Match& match, const Body& body) {
  return colliders_of(match.stage, body)[0].shape.bounds();
}

/// A boss in the middle of the view, with a family of any shape that fires in any way.
Level random_family(std::uint64_t seed, const std::string& boss) {
  const std::string joint =
      "'offset': [<-40#40>, <-40#40>]<50%, 'pivot': [<-30#30>, <-30#30>]><50%, 'angle': <-90#90>>"
      "<50%, 'swing': {'amplitude': <-60#60>, 'period': <6#40>}><30%, 'links': 2>";
  const std::string looks = "'hitboxes': [" + any_hitbox(20) +
                            "]<30%, 'flip': '<x|y|xy>'><30%, 'rotation': <-90#90>>"
                            "<30%, 'spin': <-40#40>><20%, 'scale': 1.5>";
  Dice dice(seed);
  return level_from_blanks(
      dice,
      "{'format': 2, 'rules': 2, 'field': {'size': [2000, 2000]}, 'types': {"
      "'orb': {'category': 'orb', 'size': [4, 4]},"
      "'claw': {'category': 'part', " +
          looks +
          ", 'weapons': [{'bullet': 'orb', 'every': 9, 'angle': <0#359>, 'count': <1#3>, "
          "'spread': 40, 'spin': <0|7>, 'curve': <0|2>, 'offset': [<-9#9>, <-9#9>]"
          "<40%, 'beam': {'length': 90, 'ticks': 8, 'sweep': <-9#9>}>}]},"
          "'arm': {'category': 'part', " +
          looks + ", 'children': [{'type': 'claw', " + joint +
          "}]}, 'boss': {'category': 'boss', 'children': [{'type': 'arm', " + joint + "}], " +
          boss + "}}, 'objects': [{'id': 'boss', 'type': 'boss', 'at': [1000, 1000]}]}");
}

}  // namespace

TEST_CASE("a muzzle turns with the picture, unless it is upright") {
  const auto shot = [](const char* weapon, const char* keys) {
    const std::string all =
        fmt::format("'weapons': [{{'bullet': 'orb', 'offset': [0, -10] {}}}], {}", weapon, keys);
    return Match(hull_with("", all)).play(1).told(EventKind::fire).at(0).detail;
  };
  CHECK(shot("", "'rotation': 90").other_at == Vec2{210, 200});
  CHECK(shot("", "'rotation': 90").angle == 0);
  CHECK(shot("", "'spin': -90, 'scale': 2").other_at == Vec2{180, 200});
  CHECK(shot("", "'face': true, 'facing': 'up', 'velocity': [0, 1]").other_at == Vec2{200, 211});
  CHECK(shot(", 'upright': true", "'rotation': 90").other_at == Vec2{200, 190});
}

TEST_CASE("an object fires alike whether or not its type is also some child") {
  Layout layout = hull_with("{'type': 'gun'}", "'enter': {'tick': 9}");
  Match match(layout.add("free", "gun", {100, 100}, "'rotation': 90"));
  CHECK(match.play(1).told(EventKind::fire).at(0).detail.angle == 0);
}

TEST_CASE("a flipped parent's family is the mirror image, with all that it fires") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    const bool across = seed % 2 == 0;
    Match plain(random_family(seed, "'spin': 3"));
    Match mirror(
        random_family(seed, across ? "'spin': -3, 'flip': 'x'" : "'spin': -3, 'flip': 'y'"));
    const std::vector<Body> all = bodies(plain.stage, plain.play(25).world);
    REQUIRE(bodies(mirror.stage, mirror.play(25).world).size() == all.size());

    for (const Body& body : all) {
      const Rect own = first_bounds(plain, body);
      const Rect other =
          first_bounds(mirror, find_body(mirror.stage, mirror.world, body.key).value());
      const Vec2 image =
          scaled(own.center() - Vec2{1000, 1000}, across ? Vec2{-1, 1} : Vec2{1, -1});
      REQUIRE(is_near(other.center() - Vec2{1000, 1000}, image, 0.02));
      REQUIRE(is_near(other.size(), own.size(), 0.02));
    }
  }
}

TEST_CASE("a child sweeps along its arc, however fast it is swung") {
  for (const int spin : {90, 200, -340}) {
    CAPTURE(spin);
    const auto is_hit = [&](double distance) {
      Layout layout =
          hull_with("{'type': 'drone', 'offset': [0, -100]}", fmt::format("'spin': {}", spin));
      layout.add("ship", "ship", Vec2{200, 200} + direction(spin / 2.0) * distance);
      return !Match(layout).play(1).has("ship");
    };
    CHECK(is_hit(109.5));
    CHECK(is_hit(90.5));
    CHECK_FALSE(is_hit(110.5));
    CHECK_FALSE(is_hit(71));
  }
}

TEST_CASE("a family touches what it would in a game that ran 32 times as finely") {
  constexpr int finer = 32;
  int touched = 0;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    const double spin = dice.between(-100, 100);
    const std::string arm = filled_in(dice, "'offset': [<-50#50>, <-50#50>], 'pivot': [0, <0#40>]");
    const std::string hitbox = filled_in(dice, any_hitbox(20));
    const double own_spin = dice.between(-100, 100);
    const auto motes_met = [&](int ticks, double radius, const char* detect) {
      Layout layout(fmt::format(
          "'format': 2, 'rules': 2, 'types': {{'mote': {{'category': 'mote', 'hitboxes': "
          "[{{'radius': {}}}]}}, 'arm': {{'category': 'arm', 'spin': {}, 'hitboxes': [{}]}}, "
          "'hub': {{'category': 'hub', 'spin': {}, 'children': [{{'type': 'arm', {}}}]}}}}, "
          "'collisions': [{{'who': 'arm', 'hits': ['mote'], 'effect': 'collect', 'detect': '{}'}}]",
          radius, own_spin / ticks, hitbox, spin / ticks, arm, detect));
      layout.add("hub", "hub", {200, 200});
      Dice places(seed + 99);
      for (int i = 0; i < 60; ++i) {
        layout.add(std::to_string(i), "mote", {places.between(110, 290), places.between(110, 290)});
      }
      return static_cast<int>(Match(layout).play(ticks).told(EventKind::collect).size());
    };
    const int met = motes_met(1, 5, "swept");
    REQUIRE(met >= motes_met(finer, 4.7, "overlap"));
    REQUIRE(met <= motes_met(finer, 5.3, "swept"));
    touched += met;
  }
  CHECK(touched > 40);
}

TEST_CASE("no ball gets into a child that is swung at it") {
  int bounces = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    Match match(level_from_blanks(
        dice,
        "{'format': 2, 'rules': 2, 'field': {'size': [400, 400]}, 'types': {"
        "'ball': {'category': 'ball', 'size': [8, 8], 'edge': 'bounce'},"
        "'bat': {'category': 'bat', 'spin': <-9#9>, 'hitboxes': [" +
            any_hitbox(30) +
            "]}, 'hub': {'category': 'hub', 'spin': <-30#30>, 'flip': '<none|x>', 'children': "
            "[{'type': 'bat', 'offset': [0, <50#80>], 'pivot': [0, <0#20>] <50%, 'swing': {}>}]}},"
            "'collisions': [{'who': 'ball', 'hits': ['bat'], 'effect': 'bounce'}], 'objects': ["
            "{'id': 'hub', 'type': 'hub', 'at': [200, 200]}, {'id': 'ball', 'type': 'ball', "
            "'at': [200, 60], 'velocity': [<-1..1>, <3..9>]}]}"));
    for (int tick = 0; tick < 80; ++tick) {
      CAPTURE(tick);
      const Shape ball = colliders_of(match.stage, match.play(1)["ball"])[0].shape;
      REQUIRE(gap_between(ball, colliders_of(match.stage, match["hub/0"])[0].shape).distance >
              -0.02);
    }
    bounces += static_cast<int>(match.told(EventKind::bounce).size());
  }
  CHECK(bounces > 10);
}

TEST_CASE("a child is where its parent bounced or wrapped to, for overlaps and for its weapons") {
  for (const char* edge : {"bounce", "wrap"}) {
    CAPTURE(edge);
    Match match(hull_with("{'type': 'gun', 'offset': [0, 30]}",
                          fmt::format("'velocity': [37, 0], 'edge': '{}'", edge)));
    for (int tick = 0; tick < 12; ++tick) {
      const Detail shot = match.play(1).told(EventKind::fire).back().detail;
      REQUIRE(is_near(shot.other_at, match["hull"].at + Vec2{0, 22}));
    }
  }
}

TEST_CASE("a tail goes round the view behind its head, and not across it") {
  for (const char* how : {"'trail': true", "'follow': 0.8"}) {
    CAPTURE(how);
    Layout layout =
        hull_with(fmt::format("{{'type': 'drone', 'offset': [-20, 0], 'links': 3, {}}}", how),
                  "'velocity': [7, 0], 'edge': 'wrap'");
    Match match(layout.add("ship", "ship", {100, 200}));
    for (int tick = 0; tick < 36; ++tick) {
      match.play(1);
      REQUIRE(is_near(match["hull/0/0/0"].at, match["hull"].at - Vec2{62, 0}, 4));
    }
    CHECK(match.has("ship"));
  }
}

TEST_CASE("the beam of an option does not cross the view as the option wraps") {
  Layout layout = hull_with(
      "", "'velocity': [7, 0], 'edge': 'wrap', 'options': [{'type': 'lamp', 'follow': 1}]");
  CHECK(Match(layout.add("ship", "ship", {150, 150}))
            .play(34)
            .ticks_of(EventKind::life_lost)
            .empty());
}

TEST_CASE("a child's own edge counts for nothing while it is carried") {
  Layout layout = hull_with("{'type': 'wrapper', 'offset': [210, 0]}", "'velocity': [1, 0]");
  CHECK(Match(layout.add("ship", "ship", {15, 200})).play(9).has("ship"));
}

TEST_CASE("a child goes over at once with a parent that turns right round") {
  Layout layout = hull_with("{'type': 'drone', 'offset': [0, -100]}",
                            "'face': true, 'facing': 'right', 'velocity': [1, 0], "
                            "'phases': [{'after': 3, 'set': {'velocity': [-1, 0]}}]");
  Match match(layout.add("ship", "ship", {200, 250}));
  CHECK(is_near(match.play(5)["hull/0"].at, {201, 300}));
  CHECK(match.has("ship"));
}

TEST_CASE("children show a trigger's change of their parent on the same tick") {
  Match match(hull_with("{'type': 'drone', 'offset': [0, -50]}", "'health': 1",
                        "'triggers': [{'when': {'tick': 2}, 'do': [{'change': {'type': 'hull'}, "
                        "'keys': {'rotation': 90}}]}]"));
  CHECK(match.play(2)["hull/0"].at == Vec2{250, 200});
  CHECK(angle_in(match, "hull/0") == 90);
}

TEST_CASE("a new spin goes on from the angle that the last one reached") {
  Match match(hull_with("",
                        "'spin': 1, 'hitboxes': [{'box': [2, 80]}], 'phases': ["
                        "{'after': 30, 'set': {'spin': 6}}, {'after': 10, 'set': {'spin': 0}},"
                        "{'after': 10, 'set': {'spin': 2, 'rotation': 10}}]"));
  CHECK(angle_in(match.play(31), "hull") == Approx(36));
  match.play(14);
  CHECK(is_near(first_bounds(match, match["hull"]).size(), {80, 2}));
  CHECK(angle_in(match.play(6), "hull") == Approx(12));
}

TEST_CASE("going back to a phase from before any spin leaves nothing of it") {
  Match match(
      hull_with("",
                "'hitboxes': [{'box': [2, 80]}], 'clips': {'idle': {'frames': [{}, {}]}},"
                "'phases': [{'name': 'calm', 'after': 5}, {'after': 5, 'set': {'spin': 3}}]",
                "'triggers': [{'when': {'tick': 30}, 'do': [{'change': {'type': 'hull'}, "
                "'phase': 'calm'}]}]"));
  CHECK(angle_in(match.play(29), "hull") > 45);
  match.play(3);
  CHECK(is_near(first_bounds(match, match["hull"]).size(), {2, 80}));
  CHECK(angle_in(match.play(5), "hull") < 10);
}

TEST_CASE("what stops a beam shelters what crosses it alongside, however fast") {
  const double speed = GENERATE(6, 60, 200);
  const bool is_sheltered = GENERATE(false, true);
  Layout layout = hull_beaming("'beam': {'length': 190, 'ticks': 99, 'stops': ['rock']}");
  if (is_sheltered) layout.add_moving("rock", "rock", {-130, 260}, {speed, 0});
  layout.add("ship", "ship", {-130, 330},
             fmt::format("'control': null, 'edge': 'ignore', 'velocity': [{}, 0]", speed));
  CHECK(Match(layout).play(70).contacts().empty() == is_sheltered);
}

TEST_CASE("a barrel with nothing to aim at turns with its parent") {
  Match match(hull_with("{'type': 'gun', 'aim': {}}", "'spin': 9"));
  CHECK(angle_in(match.play(10), "hull/0") == Approx(90));
}

TEST_CASE("the children of what stands on the field are still on it") {
  Match match(
      hull_with("{'type': 'drone', 'offset': [30, 0], 'trail': true},"
                "{'type': 'drone', 'offset': [-30, 0], 'follow': 0.1}, {'type': 'walker'}",
                "'health': 1", scrolling));
  match.play(40);
  CHECK(is_near(match["hull/0"].at, {230, 200}));
  CHECK(is_near(match["hull/1"].at, {170, 200}));
  CHECK(match["hull/2"].velocity == Vec2{});
}

TEST_CASE("a child's clip goes by how it moves on this tick") {
  Match match(hull_with("{'type': 'walker'}", "'velocity': [1, 0]"));
  CHECK(match.play(1)["hull/0"].frame == FrameId{1, 0});
}

TEST_CASE("a shield ends as its child does") {
  Layout layout = hull_with(
      "{'type': 'drone', 'offset': [40, 0], 'shields': true},"
      "{'type': 'drone', 'offset': [-40, 0], 'shields': true}",
      "'health': 9",
      "'triggers': [{'when': {'destroyed': {'type': 'drone'}}, 'do': [{'hurt': {'type': "
      "'hull'}}]}]");
  Match match(
      layout.add("a", "shot", {240, 200}).add("b", "shot", {160, 200}, "'enter': {'tick': 2}"));
  CHECK(match.play(2)["hull"].health == 9);
  CHECK(match.play(1)["hull"].health == 8);
  CHECK_FALSE(match["hull"].shielded);
}

TEST_CASE("a child ends where its parent was destroyed, and fires no more") {
  Layout layout = hull_with("{'type': 'gun', 'offset': [0, 50]}", "'velocity': [100, 0]");
  Match match(layout.add("shot", "shot", {252, 200}));
  CHECK(is_near(match.play(1).told(EventKind::destroyed).back().detail.who_at, {240, 250}));
  CHECK(match.told(EventKind::fire).empty());
}

TEST_CASE("a child that outlives its parent faces its own way, and only then starts to home") {
  Layout layout = hull_with("{'type': 'dart', 'outlives': true}", "'rotation': 90, 'lifetime': 10");
  Match match(layout.add("ship", "ship", {20, 200}));
  match.play(20);
  CHECK(angle_of(match["hull/0"].velocity) == Approx(270).margin(2));
  CHECK(angle_in(match, "hull/0") == Approx(angle_of(match["hull/0"].velocity)));
}

TEST_CASE("a parent is not removed while a child of it is in view") {
  Match match(
      hull_with("{'type': 'drone', 'offset': [-50, 0], 'links': 2}", "'velocity': [20, 0]"));
  CHECK(match.play(15).has("hull/0/0"));
  CHECK(match.play(1).world.object_count() == 0);
  CHECK(match.world.score == 0);
}

TEST_CASE("a ship that comes back inside a child of something placed is safe until it is clear") {
  Layout layout = hull_with("{'type': 'drone', 'offset': [60, 0]}", "'health': 1");
  layout.add("ship", "ship", {260, 200}, "'damage': 0");
  CHECK(Match(layout).play(60).ticks_of(EventKind::life_lost) == std::vector{1});
}

TEST_CASE("a bullet with no speed points the way that it was fired") {
  Match match(arcade("'pin': {'category': 'orb', 'art': 'needle', 'hitboxes': [{'box': [2, 20]}]}")
                  .add("gun", "drone", {200, 200},
                       "'weapons': [{'bullet': 'pin', 'speed': 0, 'angle': 90}]"));
  CHECK(is_near(first_bounds(match, match.play(2).all("pin").at(0)).size(), {20, 2}));
}

TEST_CASE("a beam is lit before it first hits, and is cut short from the first") {
  Match brief(hull_beaming("'beam': {'warn': 3, 'ticks': 1}"));
  CHECK(colliders_of(brief.stage, brief.play(3).all("ray").at(0)).size() == 0);
  CHECK(colliders_of(brief.stage, brief.play(1).all("ray").at(0)).size() == 1);

  Match cut(hull_beaming("'beam': {'stops': ['rock']}").add("rock", "rock", {200, 300}));
  CHECK(first_bounds(cut, cut.play(1).all("ray").at(0)).max.y == Approx(290.5));
}

TEST_CASE("a beam that sweeps spares what is in a shadow, and hits what is beside one") {
  const auto is_hit = [](int sweep, double angle) {
    Layout layout =
        hull_beaming(fmt::format("'beam': {{'stops': ['rock'], 'sweep': {}, 'ticks': 1}}", sweep));
    layout.add("rock", "rock", Vec2{200, 200} + direction(210) * 80);
    layout.add("ship", "ship", Vec2{200, 200} + direction(angle) * 170);
    return !Match(layout).play(2).has("ship");
  };
  CHECK_FALSE(is_hit(60, 210));
  CHECK(is_hit(60, 234));
  CHECK(is_hit(30, 188));
}

TEST_CASE("a beam is not stopped by what carries its owner") {
  Layout layout = arcade(
      "'lamp': {'category': 'enemy', 'weapons': [{'bullet': 'orb', 'beam': {'stops': "
      "['enemy']}}]}");
  layout.add("hull", "drone", {200, 200}, "'children': [{'type': 'lamp'}]");
  CHECK_FALSE(Match(layout.add("ship", "ship", {200, 50})).play(2).has("ship"));
}

TEST_CASE("a beam that is fired as its owner ends stays where it is") {
  Layout layout = hull_beaming("'trigger': 'end', 'beam': {'warn': 5, 'ticks': 9, 'sweep': 10}",
                               "'lifetime': 2");
  Match match(layout.add("ship", "ship", Vec2{200, 200} + direction(205) * 150));
  CHECK(match.play(12).ticks_of(EventKind::life_lost) == std::vector{10});
  CHECK(match.all("ray").at(0).at == Vec2{200, 200});
  CHECK(match.play(4).all("ray").empty());
}

TEST_CASE("a beam breaks what it lies across, and is not turned by it") {
  Layout layout(
      "'format': 2, 'rules': 2, 'types': {'ray': {'category': 'ray'}, 'brick': {'category': "
      "'brick'}, 'gun': {'category': 'gun', 'weapons': [{'bullet': 'ray', 'beam': {}}]}},"
      "'collisions': [{'who': 'ray', 'hits': ['brick'], 'effect': 'break'}]");
  layout.add("gun", "gun", {200, 300}).add("a", "brick", {200, 200}).add("b", "brick", {205, 100});
  CHECK(Match(layout).play(2).all("brick").empty());
}

}  // namespace kasuri::testing
