#include "shared/level/path_route.hpp"

namespace kasuri {

namespace {

constexpr int pieces_of_a_curve = 32;

void go_to(Route& route, Vec2 to, double speed) {
  const Route::Stop last = route.stops.back();
  const double tick = last.tick + length(to - last.at) / speed;
  if (tick > last.tick) route.stops.push_back({tick, to});
}

/// Appends the way back from the last stop to the stop `first`, less the wait at the turn.
void go_back(Route& route, std::size_t first) {
  const std::vector<Route::Stop> out = route.stops;
  std::size_t turn = out.size() - 1;
  while (turn > first && out[turn - 1].at == out[turn].at) {
    --turn;
  }
  while (first < turn && out[first + 1].at == out[first].at) {
    ++first;
  }

  for (std::size_t i = turn; i-- > first;) {
    route.stops.push_back({out.back().tick + (out[turn].tick - out[i].tick), out[i].at});
  }
}

}  // namespace

Route route_of(const Path& path) {
  Route route;
  std::size_t loop_stop = 0;
  Vec2 heading;

  for (std::size_t i = 0; i < path.points.size(); ++i) {
    const PathPoint& point = path.points[i];
    const double speed = point.speed.value_or(path.speed);
    const Vec2 from = route.stops.back().at;

    for (int piece = 1; point.via && piece < pieces_of_a_curve; ++piece) {
      const double t = static_cast<double>(piece) / pieces_of_a_curve;
      go_to(route, lerp(lerp(from, *point.via, t), lerp(*point.via, point.to, t), t), speed);
    }
    const Vec2 last_piece = point.to - route.stops.back().at;
    if (last_piece != Vec2{}) heading = with_length(last_piece, speed);
    go_to(route, point.to, speed);

    if (static_cast<int>(i) < path.loop_from) loop_stop = route.stops.size() - 1;
    if (point.wait > 0) route.stops.push_back({route.stops.back().tick + point.wait, point.to});
  }

  if (path.end == PathEnd::leave) route.onward = heading;
  if (path.end == PathEnd::loop) go_to(route, route.stops[loop_stop].at, path.speed);
  if (path.end == PathEnd::reverse) go_back(route, loop_stop);
  if (path.end == PathEnd::loop || path.end == PathEnd::reverse) {
    route.repeat_from = route.stops[loop_stop].tick;
  }
  return route;
}

}  // namespace kasuri
