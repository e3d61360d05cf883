#include "editor/lab/sweep.hpp"

#include "editor/lab/batch.hpp"
#include "scenes.hpp"
#include "tests/support/catch.hpp"

namespace kasuri::testing {
namespace {

std::string refusal_of(const char* pointer) {
  const auto number = swept_number(close_call_level(), *Place::from_pointer(pointer));
  REQUIRE_FALSE(number);
  return number.error().message;
}

Batch batch_of(const Level& level, const char* bot, std::size_t runs, int ticks) {
  return run_batch(stage_of(level), {{bot, {}, {}, ticks}, 0, runs}).finish();
}

}  // namespace

TEST_CASE("a range has both its ends, and no rounding noise") {
  CHECK(*sweep_values(0.1, 0.4, 0.1) == std::vector{0.1, 0.2, 0.3, 0.4});
  CHECK(*sweep_values(3, 2, 0.5) == std::vector{3.0, 2.5, 2.0});
  CHECK(*sweep_values(1, 2, 0.75) == std::vector{1.0, 1.75});
  CHECK(*sweep_values(2, 2, 1) == std::vector{2.0});
  CHECK_FALSE(sweep_values(1, 2, 0));
  CHECK_FALSE(sweep_values(0, 1e300, 1e-300));
}

TEST_CASE("a suggested range stays within what its field allows") {
  const SweepRange range = range_around(*Place::from_pointer(ship_radius), 1);
  CHECK(range.from > 0);
  CHECK(range.from < 1);
  CHECK(range.to > 1);
  CHECK(range_around(Place() / "lives", 3).step == 1);
}

TEST_CASE("a default can be swept, and a wrong path is refused with the nearest name") {
  CHECK(*swept_number(close_call_level(), *Place::from_pointer("/types/drone/hitboxes/0/radius")) ==
        10);
  CHECK(refusal_of("/types/shpi/health").find("did you mean \"ship\"") != std::string::npos);
  CHECK(refusal_of("/types/ship/hitboxes/0/raduis").find("did you mean \"radius\"") !=
        std::string::npos);
  CHECK(refusal_of("/types/ship/hitboxes/4/radius").find("nothing at") != std::string::npos);
  CHECK(refusal_of("/objects/9/health").find("nothing at") != std::string::npos);
  CHECK(refusal_of("/types/ship/size").find("/0 or /1") != std::string::npos);
  CHECK(refusal_of("").find("not a number") != std::string::npos);
}

TEST_CASE("a sweep of a recorded run finds the radius at which it dies") {
  const Recording run = idle_run(close_call_level(), 100);
  const SweepPlan plan{*Place::from_pointer(ship_radius), *sweep_values(1, 5, 0.5),
                       recorded_contender(run.log().inputs, {}, true)};
  auto sweep = run_sweep(close_call_level(), {}, plan);
  const auto rows = sweep.finish();
  CHECK(sweep_summary(*rows) == "survives up to 3; dies on tick 49 at 3.5");
  CHECK(sweep.progress().fraction() == 1);
}

TEST_CASE("a value that makes the level invalid stops a sweep before it plays") {
  auto sweep =
      run_sweep(close_call_level(), {}, {*Place::from_pointer(ship_radius), {1, -1}, {"idle"}});
  const auto rows = sweep.finish();
  REQUIRE_FALSE(rows);
  CHECK(rows.error().message.find("radius") != std::string::npos);
  CHECK(sweep.progress().done == 0);
}

TEST_CASE("confidence intervals are Wilson's and Student's") {
  CHECK(share_estimate(8, 10).low == Approx(0.4902).margin(0.0001));
  CHECK(share_estimate(8, 10).high == Approx(0.9433).margin(0.0001));
  CHECK(share_estimate(10, 10).high == 1);

  const std::vector<double> samples{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
  CHECK(mean_estimate(samples)->high == Approx(6 + 2.228).margin(0.005));
}

TEST_CASE("heat maps show where the danger was and where the deaths were") {
  const Batch batch = batch_of(close_call_level(), "idle", 4, 200);
  CHECK(batch.tally.losses == 4);
  CHECK(batch.deaths.at(Vec2{100, 200}) == batch.deaths.peak());
  CHECK(batch.deaths.at(Vec2{300, 200}) == 0);
  CHECK(batch.danger.at(Vec2{106, 150}) > 0);
  CHECK(batch.danger.at(Vec2{200, 150}) == 0);
}

TEST_CASE("a bot's runs report an endless ball loop") {
  const Level level = lab_level(R"({"id": "bar", "type": "bar", "at": [200, 380]},
    {"id": "brick", "type": "brick", "at": [300, 40]},
    {"id": "ball", "type": "ball", "at": [100, 200], "velocity": [4, 0]})");
  CHECK(batch_of(level, "expert", 2, 2000).tally.loops == 2);
  CHECK(batch_of(with(level, "/types/ball/loop_guard", Value::record()), "expert", 2, 2000)
            .tally.loops == 0);
}

}  // namespace kasuri::testing
