#include "shared/geometry/route.hpp"

namespace kasuri {

Vec2 Route::at(double tick) const {
  const Stop& last = stops.back();
  if (tick >= last.tick) {
    const double lap = last.tick - repeat_from;
    if (repeat_from < 0 || lap <= 0) return last.at + onward * (tick - last.tick);
    tick -= std::floor((tick - repeat_from) / lap) * lap;
  }

  const auto next = std::upper_bound(stops.begin(), stops.end(), tick,
                                     [](double t, const Stop& stop) { return t < stop.tick; });
  if (next == stops.begin()) return next->at;
  if (next == stops.end()) return last.at;

  const Stop& before = *(next - 1);
  return lerp(before.at, next->at, (tick - before.tick) / (next->tick - before.tick));
}

}  // namespace kasuri
