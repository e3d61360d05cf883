#include "editor/lab/prediction.hpp"

#include <set>

#include "scenes.hpp"
#include "shared/geometry/angle.hpp"
#include "tests/support/catch.hpp"

namespace kasuri::testing {

TEST_CASE("a ball's path goes through its next bounces") {
  const Level level =
      lab_level(R"({"id": "ball", "type": "ball", "at": [295, 205], "velocity": [4, -4]})");
  std::uint64_t work = 0;
  const std::optional<BallPath> path = predict_ball(*stage_of(level), 0, work).finish();
  REQUIRE(path);
  REQUIRE(path->bounces.size() == 3);
  CHECK(length(path->bounces[0] - Vec2{395, 105}) < 0.01);
  CHECK(length(path->bounces[1] - Vec2{295, 5}) < 0.01);
  CHECK(length(path->bounces[2] - Vec2{5, 295}) < 0.01);
  CHECK(path->lost);
}

TEST_CASE("paths stop coming once a crowd has made them too much work") {
  const Level level = lab_level(R"({"id": "ball", "type": "ball", "at": [200, 200],
    "velocity": [1, 0], "wave": {"count": 1000, "every": 0}})");
  const Prediction prediction = predict(level, {}, std::vector<std::size_t>(1000, 0)).finish();
  CHECK(prediction.balls.size() > 5);
  CHECK(prediction.balls.size() < 50);
}

TEST_CASE("a bar's fan has rays from each zone, which leave as the zone says") {
  Level level = lab_level(R"({"id": "bar", "type": "bar", "at": [200, 380]},
    {"id": "ball", "type": "ball", "at": [100, 100], "velocity": [3, -4]})");
  level = with(level, "/collisions/2/detect", GENERATE("swept", "center"));

  std::set<std::size_t> zones;
  for (const FanRay& ray : predict_fan(*stage_of(level), 0)) {
    const std::array expected{direction(-60), Vec2{0.6, -0.8}, Vec2{-0.6, -0.8}};
    CHECK(length(with_length(ray.points[3] - ray.points[2], 1) - expected.at(ray.zone)) < 0.001);
    zones.insert(ray.zone);
  }
  CHECK(zones.size() == 3);
}

TEST_CASE("a ship has nothing to predict") {
  const Prediction prediction = predict(close_call_level(), {}, {0}).finish();
  CHECK(prediction.balls.empty());
  CHECK(prediction.rays.empty());
}

}  // namespace kasuri::testing
