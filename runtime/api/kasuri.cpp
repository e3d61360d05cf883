#include "kasuri/kasuri.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "runtime/replay/event_name.hpp"
#include "runtime/replay/replay_file.hpp"
#include "runtime/sim/body.hpp"
#include "runtime/stage/load.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {
inline namespace v1 {

struct PlayableLevel::State {
  Stage stage;
};

struct Internals {
  static const Stage& stage_of(const PlayableLevel& level) { return level.state_->stage; }
  static Loaded<PlayableLevel> loaded(tl::expected<Stage, std::vector<Problem>> stage);
};

struct Simulation::State {
  PlayableLevel level;
  Start how;
  World world;
  InputLog inputs;
  Stepper stepper;

  /// The stepper's own, or `copied` in a copy that has not stepped yet.
  const Events* events = &copied;
  Events copied;

  const Stage& stage() const { return Internals::stage_of(level); }
};

namespace {

Point point_of(Vec2 v) {
  return {v.x, v.y};
}

Error error_of(const Problem& problem) {
  return {problem.file, problem.line,   problem.column, problem.place.pointer(),
          problem.code, problem.message};
}

std::vector<Point> public_points(const std::vector<Vec2>& points) {
  std::vector<Point> all(points.size());
  std::transform(points.begin(), points.end(), all.begin(), point_of);
  return all;
}

HitboxState public_hitbox(const Stage& stage, const Kind& kind, const Collider& collider) {
  const Shape& shape = collider.shape;
  HitboxState hitbox{stage.categories[collider.category].name,
                     point_of(shape.center),
                     shape.radius,
                     point_of(shape.radius > 0 ? Vec2{} : shape.half * 2),
                     hitbox_numbered(kind.parts, collider.index).name,
                     static_cast<HitboxShape>(shape.kind()),
                     angle_of(shape.up),
                     public_points(points_of(shape))};
  if (!shape.polygon) return hitbox;

  for (const std::vector<Vec2>& part : convex_parts_of(shape)) {
    hitbox.convex_parts.push_back(public_points(part));
  }
  return hitbox;
}

GameOutcome public_outcome(Outcome outcome) {
  if (outcome == Outcome::playing) return GameOutcome::playing;
  return outcome == Outcome::won ? GameOutcome::won : GameOutcome::lost;
}

double rounded_within(double number, double most) {
  return std::isnan(number) ? 0 : std::round(std::clamp(number, -most, most));
}

Input internal_input(const PlayerInput& given) {
  const auto axis = [](double value) {
    return static_cast<std::int8_t>(rounded_within(value * Input::full, Input::full));
  };
  const Point pointer = given.pointer.value_or(Point{});
  return {axis(given.x),
          axis(given.y),
          given.fire,
          given.focus,
          given.pointer.has_value(),
          static_cast<std::int32_t>(rounded_within(pointer.x, limits::coordinate)),
          static_cast<std::int32_t>(rounded_within(pointer.y, limits::coordinate)),
          given.bomb,
          given.special};
}

/// Within what a replay can hold.
Start internal_start(const GameStart& given) {
  constexpr std::int64_t most_score = 9'000'000'000'000'000;
  Start how{given.seed, given.lives, std::clamp(given.score, -most_score, most_score)};
  if (how.lives) how.lives = std::clamp(*how.lives, 1, 1'000'000);
  for (const auto& [name, value] : given.counters) {
    if (std::isfinite(value)) how.counters.emplace_back(name, value);
  }
  return how;
}

Verification verification_of(const std::string& path, const Stage* stage) {
  const auto replay = load_replay(path);
  if (!replay) return {.errors = {error_of(replay.error())}};

  const auto verdict = stage != nullptr ? verify_outcome(*replay, *stage) : verify(*replay);
  if (!verdict)
    return {.errors = {{path, 0, 0, "/level", verdict.error().code, verdict.error().message}}};

  Verification result{verdict->passed,
                      verdict->differs_at,
                      {},
                      public_outcome(verdict->ending.outcome),
                      verdict->ending.ticks,
                      hash_digits(verdict->ending.hash)};
  if (!verdict->passed) result.errors.push_back({path, 0, 0, "", "differs", verdict->message});
  return result;
}

}  // namespace

std::string_view version() {
  return KASURI_VERSION;
}

std::string Error::text() const {
  return describe({.message = message, .file = file, .line = line, .column = column});
}

Loaded<PlayableLevel> Internals::loaded(tl::expected<Stage, std::vector<Problem>> stage) {
  Loaded<PlayableLevel> result;
  if (!stage) {
    std::transform(stage.error().begin(), stage.error().end(), std::back_inserter(result.errors),
                   error_of);
    return result;
  }

  PlayableLevel level;
  level.state_ =
      std::make_shared<const PlayableLevel::State>(PlayableLevel::State{std::move(*stage)});
  result.value = std::move(level);
  return result;
}

Loaded<PlayableLevel> PlayableLevel::load(const std::string& path) {
  return Internals::loaded(load_stage(path));
}

Loaded<PlayableLevel> PlayableLevel::parse(std::string_view json, const std::string& folder) {
  return Internals::loaded(parse_stage(std::string(json), "level", folder));
}

const std::string& PlayableLevel::name() const {
  return state_->stage.settings.name;
}

Point PlayableLevel::field_size() const {
  return point_of(state_->stage.settings.field.size);
}

Point PlayableLevel::view_size() const {
  return point_of(state_->stage.view);
}

Simulation::Simulation(const PlayableLevel& level, std::uint64_t seed)
    : Simulation(level, GameStart{seed}) {}

Simulation::Simulation(const PlayableLevel& level, const GameStart& how)
    : state_(new State{level, internal_start(how), {}, {}, Stepper()}) {
  state_->world = start(state_->stage(), state_->how);
}

Simulation::Simulation(const Simulation& other)
    : state_(new State{other.state_->level, other.state_->how, other.state_->world,
                       other.state_->inputs, Stepper()}) {
  state_->copied = *other.state_->events;
}

Simulation& Simulation::operator=(const Simulation& other) {
  if (this != &other) *this = Simulation(other);
  return *this;
}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::step(const PlayerInput& input) {
  const Input internal = internal_input(input);
  if (!over()) state_->inputs.append(internal);
  state_->events = &state_->stepper.step(state_->stage(), state_->world, internal);
}

bool Simulation::over() const {
  return state_->world.over();
}

GameOutcome Simulation::outcome() const {
  return public_outcome(state_->world.outcome);
}

const std::string& Simulation::fault() const {
  return state_->world.fault;
}

int Simulation::tick() const {
  return state_->world.tick;
}

std::int64_t Simulation::score() const {
  return state_->world.score;
}

int Simulation::lives() const {
  return state_->world.lives;
}

Point Simulation::camera() const {
  return point_of(state_->world.camera);
}

std::vector<CounterState> Simulation::counters() const {
  std::vector<CounterState> counters;
  counters.reserve(state_->world.counters.size());
  for (const double value : state_->world.counters) {
    counters.push_back({state_->stage().settings.counters[counters.size()].first, value});
  }
  return counters;
}

std::string Simulation::text() const {
  return tick() < state_->world.text.until ? state_->world.text.what : "";
}

std::vector<ObjectState> Simulation::objects() const {
  const Stage& stage = state_->stage();
  std::vector<ObjectState> objects;
  for (const Body& body : bodies(stage, state_->world)) {
    const Kind& kind = stage.kinds[body.kind];
    objects.push_back({stage.id_of(body.key),
                       kind.type,
                       kind.parts.category,
                       point_of(body.at),
                       point_of(body.velocity),
                       body.health,
                       point_of(picture_size(kind.parts, body)),
                       {}});

    ObjectState& object = objects.back();
    object.angle = picture_angle(kind.parts, body);
    if (body.holder != 0) object.holder = stage.id_of(body.holder);
    object.phase = kind.phase_name();
    if (const FrameId frame = frame_of(kind.parts, body); frame.clip >= 0) {
      object.clip = kind.parts.clips[static_cast<std::size_t>(frame.clip)].first;
      object.frame = frame.frame;
    }
    for (const Collider& collider : kind.colliders(body)) {
      object.hitboxes.push_back(public_hitbox(stage, kind, collider));
    }
  }
  return objects;
}

std::vector<GameEvent> Simulation::events() const {
  const Stage& stage = state_->stage();
  std::vector<GameEvent> events;
  for (const Event& event : state_->events->list) {
    GameEvent told{tick(), std::string(name_of(event.kind)),
                   event.who == 0 ? "" : stage.id_of(event.who),
                   event.other == 0 ? "" : stage.id_of(event.other)};

    const Detail* detail = state_->events->detail(event);
    if (detail != nullptr && detail->zone >= 0) told.zone = detail->zone;
    if (detail != nullptr && event.kind == EventKind::fire) {
      told.angle = detail->angle;
      told.speed = detail->speed;
    }
    std::tie(told.who_hitbox, told.other_hitbox) = hitbox_names(stage, event, detail);
    if (event.is_contact()) told.row = event.row;
    if (event.kind == EventKind::trigger) told.trigger = event.row;
    told.name = name_in(stage, event, detail);
    events.push_back(std::move(told));
  }
  return events;
}

std::string Simulation::hash() const {
  return hash_digits(hash_of(state_->world));
}

std::string Simulation::replay() const {
  return write_replay(record(state_->stage(), state_->how, state_->inputs));
}

Verification verify_replay(const std::string& path) {
  return verification_of(path, nullptr);
}

Verification verify_replay(const std::string& path, const PlayableLevel& level) {
  return verification_of(path, &Internals::stage_of(level));
}

}  // namespace v1
}  // namespace kasuri
