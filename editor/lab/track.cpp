#include "editor/lab/track.hpp"

#include <algorithm>
#include <limits>

#include "runtime/sim/probe.hpp"

namespace kasuri {
namespace {

/// The pose with which an object collided. What is left of it after the tick may be nothing, or may
/// be in its next phase, and any pickup has stretched it only after the contacts.
Pose pose_in_contacts(const PlayedTick& tick, const Body& first, const std::optional<Body>& last) {
  const Parts& parts = tick.stage.kinds[first.kind].parts;
  Pose pose = first;
  pose.age += 1;
  if (!first.heading || (!parts.front && parts.clips.empty())) return pose;

  if (last && last->kind == first.kind && last->age == pose.age) {
    pose = *last;
  } else {
    if (!tick.begun) begin_tick(tick.stage, tick.begun.emplace(tick.before), tick.input);
    if (const std::optional<Body> body = find_body(tick.stage, *tick.begun, first.key))
      pose = *body;
  }
  pose.stretch = first.stretch;
  return pose;
}

}  // namespace

std::optional<Track> track_of(const PlayedTick& tick, Key key) {
  const std::optional<Body> first = find_body(tick.stage, tick.before, key);
  if (!first) return std::nullopt;
  const std::optional<Body> last = find_body(tick.stage, tick.after, key);

  Track track{
      &tick.stage.kinds[first->kind], *first, pose_in_contacts(tick, *first, last), {}, !last};
  std::vector<Route::Stop>& stops = track.route.stops;
  const Vec2 scrolled = tick.after.camera - tick.before.camera;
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
