#include "editor/lab/explain.hpp"

#include <fmt/core.h>

#include <cmath>

#include "editor/lab/near_miss.hpp"
#include "editor/lab/picking.hpp"
#include "scenes.hpp"
#include "tests/support/catch.hpp"

namespace kasuri::testing {
namespace {

Explanation explained(const Level& level, const char* a, const char* b, int ticks = 100) {
  const RunLog log{stage_of(level)};
  const auto explanation =
      explain_encounter(log, first_world(log).finish(), {key_of(a), key_of(b), {}}, ticks);
  REQUIRE(explanation);
  return *explanation;
}

Level ball_on_bar(double x) {
  return lab_level(fmt::format(R"({{"id": "bar", "type": "bar", "at": [200, 300]}},
    {{"id": "ball", "type": "ball", "at": [{}, 260], "velocity": [4, 4]}})",
                               x - 30));
}

std::vector<NearMiss> misses_in(const Level& level, int ticks) {
  return near_misses(idle_run(level, ticks).log()).finish();
}

}  // namespace

TEST_CASE("a hit is shown where the distance equals the sum of the radii") {
  const Explanation explanation = explained(close_call_level(), "orb", "ship");
  const Finding& finding = explanation.chief();
  CHECK(explanation.tick == 49);
  CHECK(finding.reason == Reason::hit);
  CHECK(finding.row_index == 0);
  CHECK(finding.who.type == "ship");
  CHECK(finding.distance() == Approx(7).margin(0.001));
  CHECK(finding.other.at.y == Approx(200 - std::sqrt(13.0)).margin(0.001));
  CHECK(finding.gap_ahead == Approx(-1).margin(0.001));
  CHECK(finding.who.hitbox.pointer() == "/types/ship/hitboxes/0");
}

TEST_CASE("a miss says by how much") {
  const Finding finding =
      explained(with(close_call_level(), ship_radius, 2.2), "ship", "orb").chief();
  CHECK(finding.reason == Reason::too_far);
  CHECK(finding.headline == "Too far by 0.8 px");
}

TEST_CASE("a pair that no row names is said to have none") {
  const Level level = with(close_call_level(), "/objects/1/type", "shot");
  const Finding finding = explained(level, "ship", "orb").chief();
  CHECK(finding.reason == Reason::no_row);
  CHECK_FALSE(finding.row_index);
}

TEST_CASE("a bullet that jumps a ship under overlap is said to have tunnelled") {
  Level level = with(close_call_level(), "/collisions/0/detect", "overlap");
  level = with(level, "/objects/1/velocity", Vec2{0, 40});
  CHECK(explained(level, "ship", "orb").chief().reason == Reason::tunnelled);
}

TEST_CASE("the second of two bullets is said to have lost to an earlier contact") {
  Level level = lab_level(R"({"id": "foe", "type": "drone", "at": [100, 100], "health": 9},
    {"id": "one", "type": "shot", "at": [98, 120], "velocity": [0, -10]},
    {"id": "two", "type": "shot", "at": [102, 121], "velocity": [0, -10]})");
  CHECK(explained(level, "foe", "two", 1).chief().reason == Reason::hit);

  SECTION("when the row takes only the first") {
    level = with(level, "/collisions/1/take", "first");
  }
  SECTION("when the first destroyed the target") {
    level = with(level, "/objects/0/health", 1);
  }
  CHECK(explained(level, "foe", "two", 1).chief().reason == Reason::taken_earlier);
}

TEST_CASE("a bounce names its zone and its angles") {
  const Finding finding = explained(ball_on_bar(175), "ball", "bar").chief();
  REQUIRE(finding.bounce);
  CHECK(finding.bounce->zone == 0);
  CHECK(finding.bounce->velocity_in == Vec2{4, 4});
  CHECK(finding.bounce->velocity_out.x == Approx(-std::sqrt(32.0 * 3 / 4)).margin(0.001));
  CHECK(finding.who.at.y == Approx(290).margin(0.01));
  CHECK(finding.headline == "Bounced in zone 1");
}

TEST_CASE("a ball that clips a classic paddle's corner is explained") {
  const Level level = with(ball_on_bar(229), "/collisions/2/detect", "center");
  CHECK(explained(level, "ball", "bar").chief().reason == Reason::beside_center);
}

TEST_CASE("a graze does not hide why the ship was not hurt") {
  Level level = with(close_call_level(), ship_radius, 2);
  level =
      with(level, "/types/ship/hitboxes/1", Value::record({{"radius", 20}, {"category", "ring"}}));
  level =
      with(level, "/collisions/4",
           Value::record(
               {{"who", "ring"}, {"hits", Value::list({"enemy_bullet"})}, {"effect", "graze"}}));
  const Explanation explanation = explained(level, "ship", "orb");
  REQUIRE(explanation.findings.size() == 2);
  CHECK(explanation.chief().headline == "Too far by 1 px");
  CHECK(explanation.findings[1].reason == Reason::grazed_before);
}

TEST_CASE("a near miss turns into a hit at just the radius that it gives") {
  const char* detect = GENERATE("swept", "overlap");
  const double scale = GENERATE(1.0, 1.5);
  Level level = lab_level(R"({"id": "ship", "type": "ship", "at": [200, 380]},
    {"id": "gun", "type": "drone", "at": [190, 40],
     "weapons": [{"bullet": "orb", "every": 10, "angle": 180, "jitter": 6, "speed": 5, "curve": 0.02}]})");
  level = with(with(level, "/collisions/0/detect", detect), "/types/ship/scale", scale);
  level = with(level, ship_radius, 0.5);

  const std::vector<NearMiss> misses = misses_in(level, 400);
  REQUIRE(misses.size() >= 2);
  CHECK(std::ranges::is_sorted(misses, {}, &NearMiss::gap));

  const NearMiss& closest = misses.front();
  const auto killer_at = [&](double radius) {
    const Recording again = idle_run(with_effective_value(level, closest.place, radius), 400);
    const Mark* death = first_death(again.marks());
    return death != nullptr ? death->other : 0;
  };
  CHECK(closest.place.pointer() == ship_radius);
  CHECK(killer_at(closest.hits_above + 0.01) == closest.pair.b);
  CHECK(killer_at(closest.hits_above - 0.01) != closest.pair.b);
}

TEST_CASE("what ends in a contact is no near miss") {
  CHECK(misses_in(close_call_level(), 100).empty());
  CHECK(misses_in(ball_on_bar(200), 40).empty());
}

TEST_CASE("a bullet over a ship can be picked, and so can the ship") {
  const SharedStage stage = stage_of(with(close_call_level(), "/objects/1/at", Vec2{108, 200}));
  const World world = start(*stage);
  CHECK(body_under(*stage, world, {107, 200}, 2)->key == key_of("orb"));
  CHECK(body_under(*stage, world, {98, 200}, 2)->key == key_of("ship"));
  CHECK_FALSE(body_under(*stage, world, {150, 200}, 2));
}

}  // namespace kasuri::testing
