#include "editor/document/zones.hpp"

#include "shared/level/parts.hpp"
#include "tests/support/catch.hpp"
#include "tuning_level.hpp"

using namespace kasuri;
using testing::json_value;

namespace {

using Weights = std::vector<double>;

Weights weights_of(const Value& zones) {
  Weights weights;
  for (const Value& zone : zones.items()) {
    weights.push_back(zone["weight"].number());
  }
  return weights;
}

}  // namespace

TEST_CASE("a divider changes only the two zones beside it, and leaves whole weights") {
  CHECK(weights_of(with_divider(classic_zones(), 0, 1.0 / 3)) == Weights{2, 3, 1});
  CHECK(weights_of(with_divider(classic_zones(), 0, 0.25, true)) == Weights{1, 2, 1});
}

TEST_CASE("a divider cannot pass its neighbour or leave the bar") {
  CHECK(zone_fractions(with_divider(classic_zones(), 0, 5))[1] == Approx(narrowest_zone));
  CHECK(zone_fractions(with_divider(classic_zones(), 0, -5))[0] == Approx(narrowest_zone));
  CHECK(zone_fractions(with_divider(classic_zones(), 0, 0.9, true))[1] ==
        Approx(2 * narrowest_zone));
}

TEST_CASE("typing a sixth at each end gives the classic weights") {
  const Value left = with_zone_fraction(fan_zones(3), 0, 1.0 / 6);
  CHECK(weights_of(with_zone_fraction(left, 2, 1.0 / 6)) == Weights{1, 4, 1});
}

TEST_CASE("a fraction too large for the neighbour comes from all the others") {
  CHECK(weights_of(with_zone_fraction(fan_zones(5), 0, 0.5)) == Weights{4, 1, 1, 1, 1});
}

TEST_CASE("a split zone bounces as it did") {
  const auto out_at = [](const Value& value, double x) {
    const std::vector<Zone> zones = parts_of(Value::record({{"zones", value}})).zones;
    const ZoneHit hit = zone_at(zones, 90, x);
    return zone_bounce(zones[hit.zone], hit.across, {1, 4}, true);
  };

  const Value split = with_zone_split(fan_zones(3), 0);
  CHECK(weights_of(split) == Weights{1, 1, 2, 2});
  for (const double x : {3, 14, 22, 45, 80}) {
    CHECK(length(out_at(split, x) - out_at(fan_zones(3), x)) < 1e-9);
  }
}

TEST_CASE("a removed zone's room goes towards the centre") {
  CHECK(weights_of(without_zone(classic_zones(), 0)) == Weights{5, 1});
  CHECK(weights_of(without_zone(classic_zones(), 1)) == Weights{1, 1});
  CHECK(without_zone(fan_zones(1), 0) == Value::list());
}

TEST_CASE("mirroring copies the left half, with its angles turned round") {
  const Value zones = json_value(R"([{"weight": 1, "bounce": "aim", "angle": [-70, -30]},
                                     {"weight": 2, "bounce": "reflect"}, {"weight": 1, "bounce": "reverse"}])");
  CHECK(mirrored_zones(zones) == zones.with_item(2, zones.item(0).with("angle", Vec2{30, 70})));
  CHECK(mirrored_zones(classic_zones()) == classic_zones());
  for (int count = 1; count < 9; ++count) {
    CHECK(mirrored_zones(fan_zones(count)) == fan_zones(count));
  }
}
