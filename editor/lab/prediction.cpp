#include "editor/lab/prediction.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "runtime/sim/body.hpp"
#include "runtime/sim/step.hpp"
#include "shared/geometry/angle.hpp"

namespace kasuri {
namespace {

constexpr int predicted_ticks = 10 * ticks_per_second;
constexpr int predicted_bounces = 8;
constexpr int latest_predicted_entry = 60 * ticks_per_second;
constexpr double fan_length = 150;
constexpr int fan_rays = 15;
constexpr std::size_t most_predicted_objects = 8;

/// Of Stepper::work(), for all the balls of a prediction. Paths end where it runs out.
constexpr std::uint64_t prediction_work = 500'000'000;

/// The ball that a bar is tried with, and how it comes down.
struct Probe {
  const Kind* kind = nullptr;
  Vec2 velocity;
};

Probe probe_for(const Stage& stage, const Kind& bar) {
  const auto meets_bar = [&](const Kind& kind) {
    return (stage.bounces_off(kind.hitbox_categories) & bar.hitbox_categories) != 0;
  };

  Probe probe;
  for (const Placement& placement : stage.placements) {
    if (!stage.kinds[placement.kind].is_ball || !meets_bar(stage.kinds[placement.kind])) continue;
    probe = {&stage.kinds[placement.kind], placement.velocity};
    break;
  }
  if (probe.kind == nullptr) {
    const auto type = std::ranges::find_if(stage.kinds, meets_bar);
    if (type == stage.kinds.end()) return {};
    probe = {&*type, type->parts.velocity};
  }

  const std::optional<Serve>& serve = probe.kind->parts.serve;
  if (std::abs(probe.velocity.y) < 0.5) {
    probe.velocity = direction(serve ? serve->angle : 30) * (serve ? serve->speed : 5);
  }
  probe.velocity.y = std::max(std::abs(probe.velocity.y), 0.5);
  return probe;
}

/// A level of one bar that stands still, with a row of balls about to land on it.
Level fan_level(const Stage& stage, std::size_t object, const Kind& bar, const Probe& probe) {
  Object placed = stage.level.objects[object];
  const Value bar_record = overridden(stage.level.root["types"][placed.type], placed.overrides);
  const Value& ball_record = stage.level.root["types"][probe.kind->type];
  const auto only = [](const Value& record, std::initializer_list<const char*> keys) {
    Value kept = Value::record();
    for (const char* key : keys) {
      if (record.has(key)) kept = kept.with(key, record[key]);
    }
    return kept.with("invulnerable", true);
  };

  std::vector<Value> rows;
  const CategoryMask bar_categories = bar.hitbox_categories;
  const CategoryMask ball_categories = probe.kind->hitbox_categories;
  for (const Rule& rule : stage.rules) {
    if (!rule.row.bounces() || (category_bit(rule.who) & ball_categories) == 0) continue;

    std::vector<Value> hits;
    for (const std::string& name : rule.row.hits) {
      const std::optional<std::uint32_t> category = stage.find_category(name);
      if (category && (category_bit(*category) & bar_categories) != 0) hits.emplace_back(name);
    }
    const auto index = static_cast<std::size_t>(&rule - stage.rules.data());
    if (!hits.empty()) {
      rows.push_back(stage.level.root["collisions"].item(index).with("hits", Value::list(hits)));
    }
  }

  const Value types = Value::record(
      {{"bar", only(bar_record, {"category", "size", "hitboxes", "zones", "flip", "scale"})},
       {"ball",
        only(ball_record, {"category", "size", "hitboxes", "edge", "scale", "loop_guard"})}});
  const Value root = only(stage.level.root, {"format", "rules"})
                         .without("invulnerable")
                         .with("field", Value::record({{"size", stage.settings.field.size}}))
                         .with("types", types)
                         .with("collisions", Value::list(rows));

  std::vector<Object> objects{{"bar", "bar", placed.at, {}}};
  const Rect face = body_bounds(bar.parts, {placed.at});
  const bool from_above =
      placed.at.y >= stage.settings.field.size.y / 2 || stage.settings.field.scroll;
  const Vec2 velocity{probe.velocity.x, from_above ? probe.velocity.y : -probe.velocity.y};
  const double y = from_above ? face.min.y - probe.kind->reach.y : face.max.y + probe.kind->reach.y;

  double weights = 0;
  for (const Zone& zone : bar.parts.zones) {
    weights += zone.weight;
  }
  double left = face.min.x;
  for (const Zone& zone : bar.parts.zones) {
    const double width = face.size().x * zone.weight / weights;
    const int count = std::max(3, static_cast<int>(fan_rays * zone.weight / weights));
    for (int ray = 0; ray < count; ++ray) {
      // It lands as a tick is about to end, so that every `detect` sees the same spot.
      const Vec2 spot{left + width * (ray + 0.5) / count, y};
      objects.push_back({fmt::format("p{}", objects.size()), "ball", spot - velocity * 0.99,
                         Value::record({{"velocity", velocity}})});
    }
    left += width;
  }
  return {root, ObjectList(std::move(objects))};
}

}  // namespace

Task<std::optional<BallPath>> predict_ball(const Stage& stage, std::size_t object,
                                           std::uint64_t& work) {
  const Placement* placement = stage.find_placement(key_of(stage.level.objects[object].id));
  if (placement == nullptr || !stage.kinds[placement->kind].is_ball ||
      placement->enters > latest_predicted_entry || work > prediction_work) {
    co_return std::nullopt;
  }

  BallPath path;
  path.radius = stage.kinds[placement->kind].reach.x;
  World world = start(stage);
  Stepper stepper;
  while (world.tick < placement->enters + predicted_ticks && !world.over() &&
         work <= prediction_work) {
    const std::optional<Body> ball = find_body(stage, world, placement->key);
    if (ball) path.points.push_back(ball->at);
    if (!ball && !path.points.empty()) break;

    Input input;
    input.fire = ball && ball->resting;
    const Events& events = stepper.step(stage, world, input);
    work += stepper.work();
    for (const Event& event : events.list) {
      const bool turns = event.kind == EventKind::bounce || event.kind == EventKind::break_ ||
                         event.kind == EventKind::wall;
      if (!turns || event.who != placement->key) continue;

      path.points.push_back(events.detail(event)->who_at);
      path.bounces.push_back(path.points.back());
      if (std::ssize(path.bounces) >= predicted_bounces) co_return path;
    }
    co_yield {};
  }
  path.lost = !path.points.empty() && !has_body(world, placement->key);
  co_return path;
}

std::vector<FanRay> predict_fan(const Stage& stage, std::size_t object) {
  const Placement* placement = stage.find_placement(key_of(stage.level.objects[object].id));
  if (placement == nullptr) return {};
  const Kind& bar = stage.kinds[placement->kind];
  const Probe probe = bar.parts.zones.empty() ? Probe{} : probe_for(stage, bar);
  if (probe.kind == nullptr) return {};

  const Result<Stage> trial = compile(fan_level(stage, object, bar, probe));
  if (!trial) return {};

  std::map<Key, FanRay> rays;
  World world = start(*trial);
  Stepper stepper;
  const auto ticks = static_cast<int>(std::ceil(fan_length / length(probe.velocity)));
  for (int tick = 0; tick < ticks; ++tick) {
    const Events& events = stepper.step(*trial, world);
    for (const Event& event : events.list) {
      const Detail& detail = *events.detail(event);
      if (detail.zone >= 0) {
        rays.try_emplace(event.who,
                         FanRay{static_cast<std::size_t>(detail.zone), detail.velocity_in, {}});
      }
      if (rays.contains(event.who)) rays[event.who].points.push_back(detail.who_at);
    }
    for (const Body& body : bodies(*trial, world)) {
      if (rays.contains(body.key)) rays[body.key].points.push_back(body.at);
    }
  }

  std::vector<FanRay> fan;
  fan.reserve(rays.size());
  for (auto& [key, ray] : rays) {
    fan.push_back(std::move(ray));
  }
  std::ranges::sort(fan, {}, [](const FanRay& ray) { return ray.points.front().x; });
  return fan;
}

Task<Prediction> predict(Level level, Assets assets, std::vector<std::size_t> objects) {
  Prediction prediction;
  const Result<Stage> stage = compile(level, assets);
  if (!stage) co_return prediction;

  std::uint64_t work = 0;
  for (const std::size_t object : objects) {
    Task<std::optional<BallPath>> flight = predict_ball(*stage, object, work);
    while (!flight.step()) {
      co_yield {};
    }
    if (std::optional<BallPath> path = flight.finish()) {
      prediction.balls.push_back(std::move(*path));
    }
    if (prediction.rays.empty()) {
      prediction.rays = predict_fan(*stage, object);
      prediction.zones = parts_of(level, level.objects[object]).zones;
    }
  }
  co_return prediction;
}

std::vector<std::size_t> predictable_among(const Level& level,
                                           std::span<const std::size_t> objects) {
  std::vector<std::size_t> chosen;
  if (objects.empty() || objects.size() > most_predicted_objects) return chosen;

  const Settings settings = settings_of(level);
  for (const std::size_t object : objects) {
    const Parts parts = parts_of(level, level.objects[object]);
    const auto bounces = [&](const Row& row) { return row.bounces() && row.who == parts.category; };
    if (!parts.zones.empty() || std::ranges::any_of(settings.collisions, bounces))
      chosen.push_back(object);
  }
  return chosen;
}

}  // namespace kasuri
