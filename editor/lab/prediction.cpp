#include "editor/lab/prediction.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "editor/lab/marks.hpp"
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

/// A type's record, with the hitboxes and the angle that it starts with, and with no clips.
Value as_it_starts(const Value& record, const Parts& parts) {
  const Value turned = record.with("rotation", picture_angle(parts, {}));
  const HitboxRun run = hitboxes_of(parts, {});
  if (run.hitboxes.empty()) return turned.with("hitboxes", Value::list());

  const Value* hitboxes = find_at(record, hitbox_place(parts, run.first).parent());
  return hitboxes != nullptr ? turned.with("hitboxes", *hitboxes) : turned;
}

void add_bounce_shape(BallPath& path, const Kind& kind, Pose pose, double time) {
  pose.at = path.bounces.back();
  pose.age += time;
  const Colliders colliders = kind.colliders(pose);
  if (colliders.size() > 0) path.shapes.push_back(colliders[0].shape);
}

/// A level of one bar that stands still, with a row of balls about to land on it.
Level fan_level(const Stage& stage, std::size_t object, const Kind& bar, const Probe& probe) {
  Object placed = stage.level.objects[object];
  const Value bar_record =
      as_it_starts(overridden(stage.level.root["types"][placed.type], placed.overrides), bar.parts);
  const Value ball_record = as_it_starts(stage.level.root["types"][probe.kind->type],
                                         parts_of(stage.level, probe.kind->type));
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
      {{"bar",
        only(bar_record, {"category", "size", "hitboxes", "zones", "flip", "scale", "rotation"})},
       {"ball", only(ball_record, {"category", "size", "hitboxes", "edge", "scale", "rotation",
                                   "loop_guard"})}});
  const Value root = only(stage.level.root, {"format", "rules"})
                         .without("invulnerable")
                         .with("field", Value::record({{"size", stage.settings.field.size}}))
                         .with("types", types)
                         .with("collisions", Value::list(rows));

  std::vector<Object> objects{{"bar", "bar", placed.at, {}}};
  const Rect face = body_bounds(bar.parts);
  const Vec2 up = body_up(bar.parts);
  const bool from_above =
      placed.at.y >= stage.settings.field.size.y / 2 || stage.settings.field.scroll;

  // Balls come at whichever face looks their way. One that would only skim it turns with the bar.
  const bool on_top = from_above == (up.y <= 0);
  Vec2 velocity{probe.velocity.x, from_above ? probe.velocity.y : -probe.velocity.y};
  if (up != straight_up && dot(velocity, on_top ? -up : up) < 0.3 * length(velocity)) {
    velocity = rotated_to({probe.velocity.x, on_top ? probe.velocity.y : -probe.velocity.y}, up);
  }
  const double y = on_top ? face.min.y - probe.kind->reach.y : face.max.y + probe.kind->reach.y;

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
      const Vec2 spot = placed.at + rotated_to({left + width * (ray + 0.5) / count, y}, up);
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
      if (ball) add_bounce_shape(path, stage.kinds[ball->kind], *ball, event.time);
      if (std::ssize(path.bounces) >= predicted_bounces) co_return path;
    }
    if (went_back(events) && !path.points.empty()) co_return path;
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
  std::ranges::sort(fan, {}, [up = body_up(bar.parts)](const FanRay& ray) {
    return cross(up, ray.points.front());
  });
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
