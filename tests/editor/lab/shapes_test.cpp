#include <cmath>
#include <string>
#include <vector>

#include "editor/lab/batch.hpp"
#include "editor/lab/near_miss.hpp"
#include "editor/lab/picking.hpp"
#include "editor/lab/playtest.hpp"
#include "editor/lab/prediction.hpp"
#include "editor/lab/sweep.hpp"
#include "scenes.hpp"
#include "shared/format/json.hpp"
#include "tests/support/catch.hpp"

// The lab with capsules, turned boxes, polygons, spin and clips.

namespace kasuri::testing {
namespace {

Value parsed(const std::string& text) {
  return parse_json(text, "test").value().value;
}

/// A lab_level() of rules 2, with one more type, "thing", which hurts the ship and is drawn as a
/// box.
Level shaped_level(const std::string& thing, const std::string& objects) {
  const Value type = overridden(
      parsed(R"({"category": "enemy_bullet", "art": "box", "edge": "ignore"})"), parsed(thing));
  return with(with(with(lab_level(objects), "/format", 2), "/rules", 2), "/types/thing", type);
}

/// The ship is at (100, 200), and its picture is a box of 8 by 8.
Level beside_ship(const std::string& thing, const std::string& object) {
  const Level level = shaped_level(thing, R"({"id": "ship", "type": "ship", "at": [100, 200]},
                                             {"id": "it", "type": "thing", )" +
                                              object + "}");
  return with(with(level, "/types/ship/art", "box"), "/types/ship/size", Vec2{8, 8});
}

Explanation encounter_in(const Level& level, int ticks = 100) {
  const RunLog log{stage_of(level)};
  return explain_encounter(log, first_world(log).finish(), {key_of("ship"), key_of("it"), {}},
                           ticks)
      .value();
}

void find_phantoms(Playtest& playtest) {
  playtest.pause();
  playtest.advance(0);
  while (playtest.seeks_phantoms()) {
    playtest.advance(0);
  }
}

std::ptrdiff_t phantoms_of(Playtest& playtest) {
  find_phantoms(playtest);
  return std::ranges::count(playtest.recording().marks(), MarkKind::phantom, &Mark::kind);
}

std::size_t wins_of(const char* bot, const Level& level, int ticks, std::size_t runs = 2) {
  return run_batch(stage_of(level), {{bot, {}, {}, ticks}, 0, runs}).finish().tally.wins;
}

Level to_survive(const Level& level, int ticks) {
  return with(level, "/win", Value::record({{"survive", ticks}}));
}

/// An arm of 50 px from (100, 160), which points right and turns 20° a tick.
const char* const spinning_arm = R"({"spin": 20, "size": [100, 2],
    "hitboxes": [{"name": "arm", "capsule": [[0, 0], [50, 0]], "radius": 1}]})";

/// Two walls, 40 px apart, under a roof.
const char* const cave = R"({"size": [100, 100], "invulnerable": true, "hitboxes": [{"polygon":
    [[-50, -50], [50, -50], [50, 50], [20, 50], [20, -20], [-20, -20], [-20, 50], [-50, 50]]}]})";

/// Its blade is out from tick 10, and is longer from tick 20.
const char* const swordsman = R"({"hitboxes": [], "clips": {"swing": {"frames": [{"ticks": 10},
    {"ticks": 10, "hitboxes": [{"name": "blade", "box": [20, 4], "offset": [10, 0]}]},
    {"ticks": 10, "hitboxes": [{"name": "hilt", "radius": 1},
                               {"name": "blade", "box": [40, 4], "offset": [20, 0]}]}]}}})";

}  // namespace

TEST_CASE("a spinning arm is shown at the angle at which it met the ship") {
  Playtest playtest(idle_run(beside_ship(spinning_arm, R"("at": [100, 160])"), 20));
  playtest.examine(*first_death(playtest.recording().marks()));
  const Finding& finding = playtest.explanation().value().chief();

  // It is 40 px from the ship, and the two radii make 5.
  const double angle = 90 - std::asin(5.0 / 40) / radians_per_degree;
  CHECK(playtest.explanation()->tick - 1 + finding.time == Approx(angle / 20).margin(0.001));
  CHECK(finding.gap == Approx(0).margin(0.005));
  CHECK(finding.other.name == "arm");
  CHECK(length(finding.nearest_on_who - Vec2{100, 200}) == Approx(4).margin(0.01));

  const Game& shown = playtest.shown();
  const Body arm = find_body(shown.stage(), shown.world(), key_of("it")).value();
  CHECK(picture_angle(shown.stage().kinds[arm.kind].parts, arm) == Approx(angle).margin(0.02));
}

TEST_CASE("an arm that sweeps past within a tick misses by what its tip lacks") {
  const Level level = beside_ship(spinning_arm, R"("at": [100, 143])");
  CHECK(encounter_in(level, 10).chief().headline == "Too far by 2 px");

  const std::vector<NearMiss> misses = near_misses(idle_run(level, 10).log()).finish();
  REQUIRE(misses.size() == 1);
  CHECK(misses[0].tick == 5);
  CHECK(misses[0].hits_above == Approx(6).margin(0.001));
}

TEST_CASE("a hit by a frame's hitbox names it, its frame and its place, though it destroyed it") {
  const Explanation explanation = encounter_in(beside_ship(swordsman, R"("at": [70, 200])"));
  const Party& it = explanation.chief().other;
  CHECK(explanation.tick == 20);
  CHECK(explanation.chief().reason == Reason::hit);
  CHECK(it.name == "blade");
  CHECK(it.frame == "swing, frame 3 of 3");
  CHECK(it.hitbox.pointer() == "/types/thing/clips/swing/frames/2/hitboxes/1");
}

TEST_CASE("a frame without a hitbox is given as the reason for a miss") {
  const Level level = beside_ship(swordsman, R"("at": [70, 200])");
  CHECK(encounter_in(level, 5).chief().reason == Reason::no_hitbox);
  CHECK(encounter_in(level, 15).chief().headline == "Too far by 6 px");
}

TEST_CASE("the same hitbox is found on a clip's other frames by its name") {
  const Level level = beside_ship(swordsman, R"("at": [70, 200])");
  const Place frames = Place() / "types" / "thing" / "clips" / "swing" / "frames";
  CHECK(on_other_frames(level, frames / 1 / "hitboxes" / 0 / "box" / 0) ==
        std::vector{frames / 2 / "hitboxes" / 1 / "box" / 0});
  CHECK(on_other_frames(level, *Place::from_pointer(ship_radius)).empty());
  CHECK(std::ranges::count(likely_places(level), frames / 2 / "hitboxes" / 1 / "box" / 0) == 1);
}

TEST_CASE("a near miss of any shape turns into a hit at just the size that it gives") {
  const std::string hitbox = GENERATE(
      R"({"box": [30, 4], "angle": 60})", R"({"capsule": [[-6, -9], [8, 9]], "radius": 2})",
      R"({"polygon": [[-10, -9], [9, -9], [9, 9], [-10, 9], [0, 0]]})");
  Level level = beside_ship(R"({"scale": 1.25, "hitboxes": [)" + hitbox + "]}",
                            R"("at": [118, 100], "velocity": [0, 3])");
  level = with(level, "/types/ship/hitboxes/0",
               parsed(R"({"polygon": [[-4, -9], [4, -9], [4, 9], [-4, 9]]})"));

  const NearMiss miss = near_misses(idle_run(level, 60).log()).finish().at(0);
  const auto dies_at = [&](double size) {
    return first_death(idle_run(with_measure(level, miss.place, size).value(), 60).marks()) !=
           nullptr;
  };
  CAPTURE(hitbox, miss.place.pointer(), miss.hits_above);
  CHECK(dies_at(miss.hits_above + 0.02));
  CHECK_FALSE(dies_at(miss.hits_above - 0.02));
}

TEST_CASE("an outline grows and shrinks by the same distance on every side") {
  const std::vector<Vec2> ell{{0, 0}, {10, 0}, {10, 20}, {30, 20}, {30, 22}, {0, 22}};
  CHECK(grown_polygon(ell, 1) ==
        std::vector<Vec2>{{-1, -1}, {11, -1}, {11, 19}, {31, 19}, {31, 23}, {-1, 23}});

  // Its foot is 2 px thick, and wears away.
  CHECK(signed_area(grown_polygon(ell, -2).value()) == Approx(6 * 18));
  CHECK_FALSE(grown_polygon(ell, -5));
}

TEST_CASE("a polygon is swept by how far its outline moves") {
  const Level level = beside_ship(cave, R"("at": [100, 200])");
  const Place outline = Place() / "types" / "thing" / "hitboxes" / 0 / "polygon";
  const auto sweep = [&](std::vector<double> values) {
    return run_sweep(level, {}, recorded_sweep(outline, std::move(values), idle_run(level, 5)))
        .finish();
  };
  CHECK(sweep_summary(sweep({15, 15.5, 16.5}).value()) ==
        "survives up to 15.5; dies on tick 1 at 16.5");
  CHECK(sweep({-40}).error().code == "bad-range");
}

TEST_CASE("a hit is a phantom if the pictures would have passed clear, and not if it came early") {
  // Its picture is 4 px wide, and its hitbox 24.
  const char* needle = R"({"size": [4, 20], "hitboxes": [{"radius": 12}]})";

  Playtest passing(idle_run(beside_ship(needle, R"("at": [114, 100], "velocity": [0, 2])"), 90));
  REQUIRE(phantoms_of(passing) == 1);
  passing.jump_to_mark(1, MarkFilter().set(static_cast<std::size_t>(MarkKind::phantom)));
  const Finding& phantom = passing.explanation().value().chief();
  CHECK(phantom.headline == "Phantom hit");
  CHECK(phantom.pictures.value().gap.distance == Approx(8).margin(0.01));

  Playtest head_on(idle_run(beside_ship(needle, R"("at": [100, 101], "velocity": [0, 2])"), 90));
  CHECK(phantoms_of(head_on) == 0);
  head_on.examine(*first_death(head_on.recording().marks()));
  const Finding& fair = head_on.explanation().value().chief();
  CHECK(fair.headline == "Hit");
  CHECK(fair.pictures.value().gap.distance == Approx(2).margin(0.01));
  CHECK(fair.pictures->touch.value() == Approx(1).margin(0.25));

  Playtest slow(idle_run(beside_ship(needle, R"("at": [100, 180], "velocity": [0, 0.1])"), 90));
  CHECK(phantoms_of(slow) == 1);
}

TEST_CASE("what has no picture makes no phantom hit") {
  const char* unseen = R"({"art": "none", "hitboxes": [{"radius": 30}]})";
  Playtest playtest(idle_run(beside_ship(unseen, R"("at": [130, 200])"), 5));
  REQUIRE(first_death(playtest.recording().marks()) != nullptr);
  CHECK(phantoms_of(playtest) == 0);
}

TEST_CASE("marks of phantom hits follow rewinding and retuning") {
  const Level level = beside_ship(R"({"size": [4, 20], "hitboxes": [{"radius": 12}]})",
                                  R"("at": [114, 100], "velocity": [0, 2])");
  Playtest playtest(idle_run(level, 90));
  REQUIRE(phantoms_of(playtest) == 1);

  playtest.seek(10);
  playtest.take_over();
  CHECK(phantoms_of(playtest) == 0);
  while (!playtest.game().world().over()) {
    playtest.step();
  }
  CHECK(phantoms_of(playtest) == 1);

  playtest.edit(stage_of(with(level, "/types/thing/size", Vec2{24, 20})), false);
  playtest.finish_rerun();
  CHECK(first_death(playtest.recording().marks()) != nullptr);
  CHECK(phantoms_of(playtest) == 0);
}

TEST_CASE("a turned picture is picked where it is drawn") {
  const SharedStage stage = stage_of(
      beside_ship(R"({"size": [100, 4], "rotation": 90, "hitboxes": []})", R"("at": [200, 200])"));
  CHECK(body_under(*stage, start(*stage), {200, 245}, 1));
  CHECK_FALSE(body_under(*stage, start(*stage), {245, 200}, 1));
}

TEST_CASE("the fan of a tilted bar turns with it") {
  Level level =
      shaped_level("{}", R"({"id": "bar", "type": "bar", "at": [200, 300], "rotation": 20},
    {"id": "ball", "type": "ball", "at": [100, 100], "velocity": [0, -5]})");
  const std::vector<FanRay> fan = predict_fan(*stage_of(level), 0);
  REQUIRE(fan.size() == 16);
  for (const FanRay& ray : fan) {
    const std::array expected{direction(-40), direction(40), direction(0)};
    CHECK(length(with_length(ray.points[3] - ray.points[2], 1) - expected.at(ray.zone)) < 0.001);
  }
  CHECK(fan.front().zone == 0);
  CHECK(fan.back().zone == 2);
}

TEST_CASE("the hollow of a cave is no danger, to the map or to the expert") {
  // It comes down over the ship, which cannot get round it.
  Level level = beside_ship(cave, R"("at": [160, -140], "scale": 4, "velocity": [0, 1])");
  level = with(
      level, "/types/thing/hitboxes/0/polygon",
      parsed(
          "[[-50, -50], [70, -50], [70, 50], [5, 50], [5, -45], [-5, -45], [-5, 50], [-50, 50]]"));
  level = to_survive(level, 400);
  CHECK(wins_of("idle", level, 400, 1) == 0);

  const Batch batch = run_batch(stage_of(level), {{"expert", {}, {}, 400}, 0, 2}).finish();
  CHECK(batch.tally.wins == 2);
  CHECK(batch.danger.at(Vec2{160, 300}) == 0);
  CHECK(batch.danger.at(Vec2{220, 300}) > 0);
}

TEST_CASE("the expert keeps clear of a spinning arm, of turned needles and of a sudden blade") {
  const auto [thing, object] = GENERATE(table<const char*, const char*>({
      {R"({"spin": 2, "invulnerable": true, "hitboxes": [{"box": [260, 4]}]})",
       R"("at": [160, 290])"},
      {R"({"face": true, "hitboxes": [{"capsule": [[0, -40], [0, 40]], "radius": 1}]})",
       R"("at": [-60, 200], "velocity": [4, 0], "wave": {"count": 20, "every": 12, "step": [0, 9]})"},
      {R"({"hitboxes": [], "invulnerable": true, "clips": {"cut": {"frames": [{"ticks": 57},
          {"ticks": 1, "hitboxes": [{"box": [140, 400]}]}]}}})",
       R"("at": [160, 200])"},
  }));
  const Level level = to_survive(beside_ship(thing, object), 300);
  CAPTURE(thing);
  CHECK(wins_of("idle", level, 300, 1) == 0);
  CHECK(wins_of("expert", level, 300) == 2);
}

TEST_CASE("the expert shoots at a weak spot that only some frames have") {
  Level level = beside_ship(R"({"category": "enemy", "health": 3, "hitboxes": [],
      "clips": {"blink": {"frames": [{"ticks": 130},
        {"ticks": 10, "hitboxes": [{"polygon": [[60, 0], [70, 0], [65, 8]]}]}]}}})",
                            R"("at": [260, 60])");
  level =
      with(level, "/types/ship/weapons", parsed(R"([{"bullet": "shot", "every": 3, "speed": 8}])"));
  CHECK(wins_of("expert", level, 150) == 2);
}

TEST_CASE("a bot with a sword and no gun walks up to its enemy") {
  Level level = beside_ship(R"({"category": "enemy"})", R"("at": [300, 80])");
  level = with(level, "/types/ship/clips", parsed(R"({"stand": {"frames": [{}]}, "cut": {"frames": [
      {"hitboxes": [{"radius": 4}, {"box": [24, 4], "offset": [20, 0], "category": "ship_bullet",
                                    "vulnerability": 0}]}]}})"));
  level = with(level, "/types/ship/clip_for", parsed(R"({"fire": "cut"})"));
  CHECK(wins_of("expert", level, 200) == 2);
}

TEST_CASE("the expert keeps a ball in play with a tilted bar") {
  Level level = shaped_level("{}", R"({"id": "bar", "type": "bar", "at": [200, 370], "zones": []},
    {"id": "ball", "type": "ball", "at": [200, 200], "velocity": [4, -5], "loop_guard": {"min_angle": 35}})");
  level = with(level, "/objects/0/rotation", GENERATE(-25, 15));
  CHECK(wins_of("expert", to_survive(level, 1500), 1500) == 2);
}

}  // namespace kasuri::testing
