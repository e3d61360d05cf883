#include "editor/lab/what_if.hpp"

#include <algorithm>
#include <map>

#include "editor/lab/marks.hpp"
#include "editor/lab/recording.hpp"
#include "editor/lab/roles.hpp"

namespace kasuri {
namespace {

constexpr std::size_t most_ghosts = 48;
constexpr int ghost_comparison_interval = 15;

/// One future being played.
struct Branch {
  const RunLog* log = nullptr;
  World world;
  Stepper stepper;

  const Stage& stage() const { return *log->stage_at(world.tick); }

  void advance_by(int ticks) {
    for (int tick = 0; tick < ticks && !world.over(); ++tick) {
      play_logged_tick(*log, stepper, world);
      apply_tunings(*log, world);
    }
  }
};

/// Adds objects that are in both worlds, but in different places.
void add_strays(std::map<Key, bool>& chosen, const Branch& a, const Branch& b) {
  std::vector<Body> others = bodies(b.stage(), b.world);
  std::ranges::sort(others, {}, &Body::key);

  for (const Body& body : bodies(a.stage(), a.world)) {
    if (chosen.size() >= most_ghosts) return;
    const auto twin = std::ranges::lower_bound(others, body.key, {}, &Body::key);
    if (twin != others.end() && twin->key == body.key && length(twin->at - body.at) > 0.5) {
      chosen.emplace(body.key, false);
    }
  }
}

Future trace_future(Branch branch, const std::map<Key, bool>& chosen, int ticks) {
  Future future;
  for (const auto& [key, player] : chosen) {
    future.trails.push_back({key, player, {}, false});
  }
  const auto open_trail = [&](Key key) -> GhostTrail* {
    const auto found = std::ranges::lower_bound(future.trails, key, {}, &GhostTrail::key);
    const bool open = found != future.trails.end() && found->key == key && !found->destroyed;
    return open ? &*found : nullptr;
  };
  const auto add_places = [&] {
    for (GhostTrail& trail : future.trails) {
      if (trail.destroyed) continue;
      if (const auto body = find_body(branch.stage(), branch.world, trail.key))
        trail.points.push_back(body->at);
    }
  };

  std::vector<Mark> marks;
  add_places();
  for (int tick = 0; tick < ticks && !branch.world.over(); ++tick) {
    const Stage& stage = branch.stage();
    const Events& events = play_logged_tick(*branch.log, branch.stepper, branch.world);
    add_marks(marks, stage, branch.world.tick, events);

    for (const Event& event : events.list) {
      const bool ends = event.kind == EventKind::destroyed || event.kind == EventKind::life_lost;
      const bool turns = event.kind == EventKind::bounce || event.kind == EventKind::break_ ||
                         event.kind == EventKind::wall;
      GhostTrail* trail = ends || turns ? open_trail(event.who) : nullptr;
      if (trail == nullptr) continue;

      trail->points.push_back(events.detail(event)->who_at);
      trail->destroyed = ends;
    }
    if (went_back(events)) break;
    apply_tunings(*branch.log, branch.world);
    add_places();
  }

  if (const Mark* death = first_death(marks)) future.death = death->tick;
  std::erase_if(future.trails, [](const GhostTrail& trail) { return trail.points.empty(); });
  return future;
}

}  // namespace

WhatIf what_if(const RunLog& log, const World& world, const SharedStage& edited,
               std::span<const Key> watched, int ticks) {
  const Stage& stage = *log.stage_at(world.tick);
  const RunLog edited_log = log.on(edited);
  const World edited_world = carry_over(stage, *edited, world);

  std::map<Key, bool> chosen;
  for (const auto& group : {controlled_bodies(stage, world), ball_bodies(stage, world)}) {
    for (const Body& body : group) {
      if (chosen.size() < most_ghosts) chosen.emplace(body.key, true);
    }
  }
  for (const Key key : watched) {
    chosen.emplace(key, false);
  }

  Branch before{&log, world, Stepper()};
  Branch after{&edited_log, edited_world, Stepper()};
  for (int tick = 0; tick < ticks; tick += ghost_comparison_interval) {
    before.advance_by(ghost_comparison_interval);
    after.advance_by(ghost_comparison_interval);
    if (before.world.tick == after.world.tick) add_strays(chosen, before, after);
  }

  return {trace_future({&log, world, Stepper()}, chosen, ticks),
          trace_future({&edited_log, edited_world, Stepper()}, chosen, ticks)};
}

}  // namespace kasuri
