#include "editor/lab/track.hpp"

#include <algorithm>
#include <limits>

namespace kasuri {

std::optional<Track> track_of(const PlayedTick& tick, Key key) {
  const std::optional<Body> first = find_body(tick.stage, tick.before, key);
  if (!first) return std::nullopt;
  const std::optional<Body> last = find_body(tick.stage, tick.after, key);

  Track track{*first, {}, !last};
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

Approach closest_on_tracks(const Track& a, const Shape& of_a, const Track& b, const Shape& of_b) {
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
    const Vec2 motion = (a.at(to) - a.at(from)) - (b.at(to) - b.at(from));
    const Approach piece = closest_approach(of_a.moved(a.at(from)), of_b.moved(b.at(from)), motion);
    if (piece.distance < best.distance) best = {from + (to - from) * piece.time, piece.distance};
  }
  return best;
}

}  // namespace kasuri
