#include "turning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "parts.hpp"
#include "race.hpp"
#include "shared/format/level_file.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri::bench {

namespace {

constexpr int ticks_of_a_round = 5;

/// In pixels, how far from just touching a pair may be where Kasuri errs about it, and where Box2D
/// does. Box2D's search ends within 0.04 px here, and it can pass over a corner that dips in and
/// out.
constexpr std::array<double, 2> graze{0.005, 0.25};

/// Needles 12 to 20 px long and 2 thick, and polygons 32 to 48 px across: convex ones of 5 to 8
/// points, or stars of 5 to 8 arms. Each figure spins either way, at 1 to 6 degrees a tick.
TurningScene needles_and_polygons(bool stars) {
  TurningScene scene{stars ? "Needles and stars" : "Needles and polygons"};
  scene.sides[0].flock = scattered("needle", 10'000, 0, scene.field);
  scene.sides[1].flock = scattered("polygon", 200, 0, scene.field);

  std::uint64_t draws = 0;
  const auto between = [&](double low, double high) {
    return low + (high - low) * unit_interval(mix(1, ++draws));
  };
  const auto spinning = [&](Figure figure, int number) {
    figure.rotation = between(0, 360);
    figure.spin = between(1, 6) * (number % 8 < 4 ? 1 : -1);
    return figure;
  };
  for (int number = 0; number < 40; ++number) {
    const double half = between(5, 9);
    scene.sides[0].figures.push_back(spinning({{{0, -half}, {0, half}}, 1}, number));

    const double reach = between(16, 24);
    const int count = (5 + number % 4) * (stars ? 2 : 1);
    Figure polygon;
    for (int i = 0; i < count; ++i) {
      const Vec2 way = direction(360 * (i + between(0, 0.5)) / count);
      polygon.points.push_back(way * (stars && i % 2 == 1 ? reach / 2 : reach));
    }
    scene.sides[1].figures.push_back(spinning(polygon, number));
  }
  return scene;
}

Value hitbox_of(const Figure& figure) {
  const Value points = Value::list(std::vector<Value>(figure.points.begin(), figure.points.end()));
  if (figure.points.size() > 2) return Value::record().with("polygon", points);
  return Value::record({{"capsule", points}, {"radius", figure.radius}});
}

Level level_of(const TurningScene& scene) {
  Value types = Value::record();
  std::vector<Object> objects;
  for (const auto& [flock, figures] : scene.sides) {
    for (std::size_t i = 0; i < figures.size(); ++i) {
      types =
          types.with(flock.id(i), Value::record({{"category", flock.name},
                                                 {"hitboxes", Value::list({hitbox_of(figures[i])})},
                                                 {"rotation", figures[i].rotation},
                                                 {"spin", figures[i].spin},
                                                 {"edge", "wrap"}}));
    }
    for (std::size_t i = 0; i < flock.size(); ++i) {
      objects.push_back({flock.id(i),
                         flock.id(i % figures.size()),
                         {flock.x[i], flock.y[i]},
                         Value::record().with("velocity", Vec2{flock.dx[i], flock.dy[i]})});
    }
  }

  const Value row = Value::record({{"who", scene.sides[0].flock.name},
                                   {"hits", Value::list({scene.sides[1].flock.name})},
                                   {"effect", "notify"},
                                   {"detect", "swept"}});
  return {Value::record({{"format", level_format},
                         {"rules", level_rules},
                         {"field", Value::record().with("size", scene.field)},
                         {"types", types},
                         {"collisions", Value::list({row})}}),
          ObjectList(std::move(objects))};
}

/// When Kasuri and Box2D say that a pair first touches.
using Times = std::array<std::optional<double>, 2>;

/// By how many pixels one is wrong, as b2Distance has it: how far apart a pair still is when it is
/// said to touch, or how deep it has gone before that.
double error_of(const Box2dSweep& peer, IndexPair pair, std::optional<double> time) {
  double error = time ? peer.gap(pair, *time) : 0;

  // One that has wrapped may have touched earlier on the other side of the edge.
  if (time && (*time == 0 || peer.has_wrapped(pair))) return error;

  constexpr int samples = 32;
  for (int i = 0; i <= samples; ++i) {
    error = std::max(error, -peer.gap(pair, time.value_or(1) * i / samples));
  }
  return error;
}

struct Agreement {
  std::size_t shared = 0;
  std::size_t unshared = 0;
  std::array<double, 2> worst{};
};

/// Over all the ticks that are timed.
Agreement agreement_on(const TurningScene& scene, const Level& level) {
  std::map<Key, std::size_t> indices;
  for (const TurningFlock& side : scene.sides) {
    for (std::size_t i = 0; i < side.flock.size(); ++i) {
      indices[key_of(side.flock.id(i))] = i;
    }
  }

  const Stage stage = compile(level).value();
  World world = start(stage);
  Stepper stepper;
  Box2dSweep peer(scene, 1);
  Agreement agreement;
  while (world.tick < rounds * ticks_of_a_round) {
    std::map<IndexPair, Times> contacts;
    for (const Event& event : stepper.step(stage, world).list) {
      contacts[{indices.at(event.who), indices.at(event.other)}][0] = event.time;
    }
    for (const Box2dSweep::Hit& hit : peer.step()) {
      contacts[hit.pair][1] = hit.time;
    }

    for (const auto& [pair, times] : contacts) {
      ++(times[0] && times[1] ? agreement.shared : agreement.unshared);
      for (std::size_t i = 0; i < 2; ++i) {
        agreement.worst[i] = std::max(agreement.worst[i], error_of(peer, pair, times[i]));
      }
    }
  }
  return agreement;
}

Runner box2d_sweep(const TurningScene& scene, std::size_t indexed) {
  return [peer = std::make_shared<Box2dSweep>(scene, indexed)] { return peer->step().size(); };
}

bool compare_with_box2d_on(const TurningScene& scene) {
  const Level level = level_of(scene);
  const auto times =
      race({box2d_sweep(scene, 0), box2d_sweep(scene, 1), kasuri_step(level)}, ticks_of_a_round);
  const double peer = std::min(times[0].microseconds, times[1].microseconds);
  const Agreement agreement = agreement_on(scene, level);
  const bool same = agreement.worst[0] <= graze[0] && agreement.worst[1] <= graze[1];

  fmt::print("{:<22} {:>9.0f} {:>9.0f} {:>9.0f} {:>5.1f}x {:>9} {:>9} {:>8.4f} {:>8.4f}  {}\n",
             scene.name, times[0].microseconds, times[1].microseconds, times[2].microseconds,
             peer / times[2].microseconds, agreement.shared, agreement.unshared, agreement.worst[0],
             agreement.worst[1], same ? "same" : "DIFFERENT");
  return same;
}

}  // namespace

bool compare_with_box2d() {
  fmt::print("\n{:<22} {:>19} {:>16} {:>19} {:>17}\n", "", "Box2D's tree of", "",
             "contacts found by", "worst error, px");
  fmt::print("{:<22} {:>9} {:>9} {:>16} {:>9} {:>9} {:>8} {:>8}\n", "us a tick", "needles",
             "polygons", "swept", "both", "one", "Kasuri", "Box2D");
  const bool same = compare_with_box2d_on(needles_and_polygons(false));
  return compare_with_box2d_on(needles_and_polygons(true)) && same;
}

}  // namespace kasuri::bench
