#include "editor/lab/recording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>

#include "editor/lab/lead_in.hpp"
#include "editor/lab/roles.hpp"
#include "shared/format/level_file.hpp"
#include "shared/level/library.hpp"

namespace kasuri {
namespace {

constexpr int trail_interval = 3;
constexpr std::size_t balls_with_trails = 4;

Task<World> world_at_tick(RunLog log) {
  World world = start(*log.stage, log.start);
  LeadIn lead_in(*log.stage);
  while (world.tick < log.from_tick && !world.over()) {
    lead_in.step(world);
    co_yield progress_through(log, world);
  }
  co_return world;
}

}  // namespace

Result<SharedStage> stage_as_saved(const Level& level, const Assets& assets) {
  const std::vector<Problem> of_libraries = library_problems(level);
  if (const Problem* error = first_error(of_libraries)) return tl::unexpected(*error);

  return parse_level(write_level(flattened(level)), "")
      .and_then([&](const LevelFile& file) { return compile(file.level, assets); })
      .map([](Stage&& stage) { return std::make_shared<const Stage>(std::move(stage)); });
}

Task<World> first_world(RunLog log) {
  if (log.from_phase) return world_at_phase(log.stage, log.start, *log.from_phase);
  return world_at_tick(std::move(log));
}

Progress progress_through(const RunLog& log, const World& world) {
  return {static_cast<std::size_t>(world.tick), static_cast<std::size_t>(log.last_tick())};
}

Recording::Recording(RunLog log, World first, std::size_t budget)
    : log_(std::move(log)),
      last_(std::move(first)),
      keyframes_(last_, budget),
      logic_(*log_.stage, last_) {
  // The stage may have ended before the tick that was asked for.
  log_.from_tick = phantoms_known_until_ = last_.tick;
  log_.tunings.clear();
  log_.inputs = {};
  if (last_.tick > 0) log_.inputs.append({}, last_.tick);
}

const Events& Recording::extend(Stepper& stepper, Input input) {
  assert(!last_.over());
  const Events& events = stepper.step(*log_.stage_at(last_.tick), last_, input);
  take_down(input, events);
  return events;
}

void Recording::add(const World& world, Input input, const Events& events) {
  assert(world.tick == last_.tick + 1);
  last_ = world;
  take_down(input, events);
}

void Recording::take_down(Input input, const Events& events) {
  const Stage& stage = *log_.stage_at(last_.tick);
  log_.inputs.append(input);
  keyframes_.offer(last_);
  add_marks(marks_, stage, last_.tick, events);
  add_trail(stage, events);
  logic_.add(stage, last_, events);

  // A sum, since a new radius may change the order of a tick's events and nothing else.
  std::uint64_t digest = 0;
  for (const Event& event : events.list) {
    digest += event_identity(stage, events, event);
  }
  digests_.push_back(digest);
}

void Recording::add_trail(const Stage& stage, const Events& events) {
  // The corners of a ball's path lie between ticks.
  std::size_t corners = 0;
  for (const Event& event : events.list) {
    const bool turns = event.kind == EventKind::bounce || event.kind == EventKind::break_ ||
                       event.kind == EventKind::wall;
    if (turns && corners++ < balls_with_trails) {
      trail_.push_back(
          {event.who, last_.tick, false, events.detail(event)->who_at, last_.taken_back});
    }
  }
  if (last_.tick % trail_interval != 0) return;

  for (const Body& body : controlled_bodies(stage, last_)) {
    trail_.push_back({body.key, last_.tick, true, body.at, last_.taken_back});
  }
  const std::vector<Body> balls = ball_bodies(stage, last_);
  for (std::size_t index = 0; index < std::min(balls.size(), balls_with_trails); ++index) {
    trail_.push_back({balls[index].key, last_.tick, false, balls[index].at, last_.taken_back});
  }
}

void Recording::tune(SharedStage stage) {
  last_ = carry_over(*log_.stage_at(last_.tick), *stage, last_);
  logic_.go_on_from(*stage, last_);
  log_.tunings.push_back({last_.tick, std::move(stage)});
  keyframes_.offer(last_);
}

void Recording::add_phantoms(const std::vector<Mark>& phantoms, int until) {
  const auto added = marks_.insert(marks_.end(), phantoms.begin(), phantoms.end());
  std::ranges::inplace_merge(marks_, added, {}, &Mark::tick);
  phantoms_known_until_ = until;
}

void Recording::truncate(int tick) {
  tick = std::max(tick, first_tick());
  if (tick >= last_tick()) return;

  last_ = world_at(tick);
  log_.inputs.truncate(tick);
  keyframes_.drop_after(tick);
  phantoms_known_until_ = std::min(phantoms_known_until_, tick);
  digests_.resize(static_cast<std::size_t>(tick - first_tick()));

  const auto is_later = [&](const auto& item) { return item.tick > tick; };
  std::erase_if(log_.tunings, is_later);
  std::erase_if(marks_, is_later);
  std::erase_if(trail_, is_later);
  logic_.go_on_from(*log_.stage_at(tick), last_);
}

World Recording::world_at(int tick) const {
  if (tick >= last_tick()) return last_;

  Playhead playhead = playhead_before(tick);
  playhead.seek(tick);
  return std::move(playhead).world();
}

std::optional<std::string> Recording::why_no_replay() const {
  if (log_.from_tick > 0) {
    return fmt::format("This run began at tick {}, and a replay must begin at the start.",
                       log_.from_tick);
  }
  if (!log_.tunings.empty()) {
    return "The level was edited during this run, so a replay of it would not verify. Re-run it "
           "from the start first.";
  }
  return std::nullopt;
}

Result<Replay> Recording::to_replay() const {
  if (std::optional<std::string> why = why_no_replay()) return failure("tuned-run", "", *why);

  Replay replay = record(*log_.stage, log_.start, log_.inputs);
  replay.player = log_.player;
  return replay;
}

Task<Recording> rerun(RunLog log, std::size_t budget) {
  Task<World> lead_in = first_world(log);
  while (!lead_in.step()) {
    co_yield lead_in.progress();
  }

  Recording recording(log, lead_in.finish(), budget);
  Stepper stepper;
  while (recording.last_tick() < log.last_tick() && !recording.last().over()) {
    recording.extend(stepper, log.inputs.at(recording.last_tick() + 1));
    co_yield progress_through(log, recording.last());
  }
  co_return recording;
}

const Mark* first_death(const std::vector<Mark>& marks) {
  const auto found = std::ranges::find(marks, MarkKind::death, &Mark::kind);
  return found == marks.end() ? nullptr : &*found;
}

const Mark* last_death(const std::vector<Mark>& marks) {
  const auto found = std::ranges::find(marks.rbegin(), marks.rend(), MarkKind::death, &Mark::kind);
  return found == marks.rend() ? nullptr : &*found;
}

}  // namespace kasuri
