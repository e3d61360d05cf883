#include "editor/lab/track.hpp"

#include <algorithm>
#include <limits>

#include "editor/lab/marks.hpp"
#include "runtime/sim/probe.hpp"

namespace kasuri {
namespace {

const World& begun_world(const PlayedTick& tick) {
  if (tick.begun) return *tick.begun;

  World& world = tick.begun.emplace(tick.before);
  begin_tick(tick.stage, world, tick.input);
  return world;
}

/// A beam is turned, lit and cut short before the contacts.
void follow_beam(Track& track, const PlayedTick& tick) {
  const Body body = find_body(tick.stage, begun_world(tick), track.body.key).value_or(track.body);
  const std::uint32_t lit = tick.stage.kinds[body.kind].after_warning;
  track.warns = lit != no_index;
  track.body.kind = track.warns ? lit : body.kind;
  track.kind = &tick.stage.kinds[track.body.kind];
  track.ended = body;
}

/// The pose with which an object collided. What is left of it after the tick may be nothing, or may
/// be in its next phase, and any pickup has stretched it only after the contacts.
Pose pose_in_contacts(const PlayedTick& tick, const Body& first, const std::optional<Body>& last) {
  const Parts& parts = tick.stage.kinds[first.kind].parts;
  Pose pose = first;
  pose.age += 1;
  const bool may_turn = first.heading && (parts.front || !parts.clips.empty());
  if (!may_turn && !tick.stage.kinds[first.kind].has_turn) return pose;

  if (last && last->kind == first.kind && last->age == pose.age) {
    pose = *last;
  } else if (const std::optional<Body> body = find_body(tick.stage, begun_world(tick), first.key)) {
    pose = *body;
  }
  pose.stretch = first.stretch;
  return pose;
}

}  // namespace

std::optional<Track> track_of(const PlayedTick& tick, Key key) {
  const std::optional<Body> first = find_body(tick.stage, tick.before, key);
  if (!first) return std::nullopt;
  const World& after = went_back(tick.events) ? begun_world(tick) : tick.after;
  const std::optional<Body> last = find_body(tick.stage, after, key);

  Track track{
      &tick.stage.kinds[first->kind], *first, pose_in_contacts(tick, *first, last), {}, !last};
  if (track.kind->beam_gun != no_index) follow_beam(track, tick);

  std::vector<Route::Stop>& stops = track.route.stops;
  const Vec2 scrolled = after.camera - tick.before.camera;
  stops = {{0, first->at + scrolled}};
  Vec2 onward = last ? last->motion : first->motion;

  for (const Event& event : tick.events.list) {
    const Detail* detail = tick.events.detail(event);
    if (detail == nullptr || (event.who != key && event.other != key)) continue;
    if (!event.is_contact() && event.kind != EventKind::wall) continue;
    if (event.time <= stops.back().tick) continue;

    const Vec2 at = event.who == key ? detail->who_at : detail->other_at;
    const bool turned = event.who == key && detail->velocity_in != detail->velocity_out;
    onward =
        turned ? detail->velocity_out : (at - stops.back().at) / (event.time - stops.back().tick);
    stops.push_back({event.time, at});
  }

  if (stops.back().tick < 1) {
    const Vec2 expected = stops.back().at + onward * (1 - stops.back().tick);
    // One that wrapped at an edge did not cross the field to get there.
    const bool wrapped =
        last && length(last->at - expected) > std::min(tick.stage.view.x, tick.stage.view.y) / 2;
    stops.push_back({1, last && !wrapped ? last->at : expected});
  }
  return track;
}

Approach closest_on_tracks(const Track& a, std::size_t of_a, const Track& b, std::size_t of_b) {
  std::vector<double> times;
  for (const Track* track : {&a, &b}) {
    for (const Route::Stop& stop : track->route.stops) {
      times.push_back(stop.tick);
    }
  }
  std::ranges::sort(times);

  Approach best{0, std::numeric_limits<double>::infinity()};
  for (std::size_t index = 1; index < times.size(); ++index) {
    const double from = times[index - 1];
    const double to = times[index];
    if (to == from) continue;

    const auto motion = [&](const Track& track, std::size_t hitbox) {
      const Parts& parts = track.kind->parts;
      return motion_of(parts, hitbox_numbered(parts, hitbox), track.pose(from),
                       track.at(to) - track.at(from), to - from);
    };
    const Approach piece = closest_approach(a.shape(of_a, from), motion(a, of_a),
                                            b.shape(of_b, from), motion(b, of_b));
    if (piece.distance < best.distance) best = {from + (to - from) * piece.time, piece.distance};
  }
  return best;
}

}  // namespace kasuri
