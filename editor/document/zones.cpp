#include "editor/document/zones.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "editor/document/number_text.hpp"
#include "shared/level/parts.hpp"

namespace kasuri {
namespace {

std::vector<Value> zones_in(const Value& zones) {
  return {zones.items().begin(), zones.items().end()};
}

/// What to multiply the fractions by to make them all whole.
std::optional<double> common_denominator(const std::vector<double>& fractions) {
  for (int below = 1; below <= 2400; ++below) {
    const auto whole = [below](double fraction) {
      return std::abs(fraction * below - std::round(fraction * below)) < 1e-7;
    };
    if (std::ranges::all_of(fractions, whole)) return below;
  }
  return std::nullopt;
}

Value weighted(std::vector<Value> zones, const std::vector<double>& fractions) {
  const std::optional<double> below = common_denominator(fractions);
  for (std::size_t i = 0; i < zones.size(); ++i) {
    const double weight = rounded_to(fractions[i] * below.value_or(100), below ? 1 : 0.000001);
    zones[i] = zones[i].with("weight", std::max(weight, 0.000001));
  }
  return Value::list(std::move(zones));
}

/// Moves the boundary after zone `left` by as much of `by` as leaves both zones some room.
void shift(std::vector<double>& fractions, std::size_t left, double by) {
  const double least = std::min(0.0, narrowest_zone - fractions[left]);
  const double most = std::max(0.0, fractions[left + 1] - narrowest_zone);
  by = std::clamp(by, least, most);
  fractions[left] += by;
  fractions[left + 1] -= by;
}

double end_of(const std::vector<double>& fractions, std::size_t zone) {
  return std::accumulate(fractions.begin(),
                         fractions.begin() + static_cast<std::ptrdiff_t>(zone) + 1, 0.0);
}

/// The neighbours that lie towards the centre: both, for the middle one of an odd number.
std::vector<std::size_t> inner_neighbours(std::size_t zone, std::size_t count) {
  if (2 * zone + 1 < count) return {zone + 1};
  if (2 * zone + 1 > count) return {zone - 1};
  return {zone - 1, zone + 1};
}

bool aims(const Value& zone) {
  return zone["bounce"].text() == "aim";
}

Vec2 angles_of(const Value& zone) {
  return zone["angle"].pair().value_or(Zone().angle);
}

Value mirror_image(const Value& zone) {
  if (!zone.has("angle")) return zone;
  const Vec2 angles = angles_of(zone);
  return zone.with("angle", Vec2{0 - angles.y, 0 - angles.x});
}

}  // namespace

std::vector<double> zone_fractions(const Value& zones) {
  std::vector<double> fractions;
  for (const Value& zone : zones.items()) {
    const double weight = zone["weight"].number(1);
    fractions.push_back(weight > 0 ? weight : 1);
  }

  const double sum = std::accumulate(fractions.begin(), fractions.end(), 0.0);
  for (double& fraction : fractions) {
    fraction /= sum;
  }
  return fractions;
}

std::vector<double> zone_dividers(const Value& zones) {
  std::vector<double> dividers = zone_fractions(zones);
  std::partial_sum(dividers.begin(), dividers.end(), dividers.begin());
  if (!dividers.empty()) dividers.pop_back();
  return dividers;
}

double snapped_divider(double position, double tolerance) {
  for (const double below : {2, 3, 4, 5, 6, 8, 10, 12}) {
    const double simple = std::round(position * below) / below;
    if (std::abs(simple - position) <= tolerance) return simple;
  }
  return rounded_to(position, 0.01);
}

Value with_divider(const Value& zones, std::size_t divider, double position, bool both_sides) {
  std::vector<double> fractions = zone_fractions(zones);
  if (divider + 1 >= fractions.size()) return zones;
  const std::vector<double> before = fractions;

  const std::size_t twin = fractions.size() - 2 - divider;
  const bool mirrors = both_sides && twin != divider;
  if (mirrors) {
    position = divider < twin ? std::min(position, 0.5 - narrowest_zone)
                              : std::max(position, 0.5 + narrowest_zone);
  }

  shift(fractions, divider, position - end_of(fractions, divider));
  if (mirrors) shift(fractions, twin, 1 - end_of(fractions, divider) - end_of(fractions, twin));

  if (std::abs(fractions[divider] - before[divider]) < 1e-12 && !mirrors) return zones;
  return weighted(zones_in(zones), fractions);
}

Value with_zone_fraction(const Value& zones, std::size_t zone, double fraction) {
  std::vector<double> fractions = zone_fractions(zones);
  const std::size_t count = fractions.size();
  if (count < 2 || zone >= count) return zones;

  const double most = std::max(narrowest_zone, 1 - narrowest_zone * static_cast<double>(count - 1));
  fraction = std::clamp(fraction, narrowest_zone, most);

  const std::vector<std::size_t> givers = inner_neighbours(zone, count);
  const double share = (fraction - fractions[zone]) / static_cast<double>(givers.size());
  const auto can_give = [&](std::size_t giver) {
    return fractions[giver] - share >= narrowest_zone - 1e-12;
  };

  if (std::ranges::all_of(givers, can_give)) {
    for (const std::size_t giver : givers) {
      fractions[giver] -= share;
    }
  } else {
    const double shrink = (1 - fraction) / (1 - fractions[zone]);
    for (double& other : fractions) {
      other *= shrink;
    }
  }
  fractions[zone] = fraction;
  return weighted(zones_in(zones), fractions);
}

Value with_zone_split(const Value& zones, std::size_t zone) {
  std::vector<Value> list = zones_in(zones);
  if (list.empty()) return Value::list({Value::record({{"weight", 1}, {"bounce", "reflect"}})});

  zone = std::min(zone, list.size() - 1);
  Value right = list[zone];
  if (aims(right)) {
    const Vec2 angles = angles_of(right);
    const double middle = (angles.x + angles.y) / 2;
    list[zone] = right.with("angle", Vec2{angles.x, middle});
    right = right.with("angle", Vec2{middle, angles.y});
  }

  std::vector<double> fractions = zone_fractions(zones);
  const double half = fractions[zone] /= 2;
  const auto after = static_cast<std::ptrdiff_t>(zone) + 1;
  fractions.insert(fractions.begin() + after, half);
  list.insert(list.begin() + after, right);
  return weighted(std::move(list), fractions);
}

Value with_widest_zone_split(const Value& zones) {
  const std::vector<double> widths = zone_fractions(zones);
  return with_zone_split(
      zones, static_cast<std::size_t>(std::ranges::max_element(widths) - widths.begin()));
}

Value with_zone_widened(const Value& zones, std::size_t zone, double by) {
  if (zone >= zones.items().size()) return zones;
  return with_zone_fraction(zones, zone, snapped_divider(zone_fractions(zones)[zone] + by, 0.002));
}

Value without_zone(const Value& zones, std::size_t zone) {
  std::vector<double> fractions = zone_fractions(zones);
  if (zone >= fractions.size()) return zones;
  if (fractions.size() == 1) return Value::list();

  const std::vector<std::size_t> takers = inner_neighbours(zone, fractions.size());
  for (const std::size_t taker : takers) {
    fractions[taker] += fractions[zone] / static_cast<double>(takers.size());
  }
  fractions.erase(fractions.begin() + static_cast<std::ptrdiff_t>(zone));
  return weighted(zones_in(zones.without_item(zone)), fractions);
}

Value mirrored_zones(const Value& zones) {
  const std::vector<double> old = zone_fractions(zones);
  std::vector<Value> list;
  std::vector<double> fractions;

  double used = 0;
  while (list.size() < old.size() && used + old[list.size()] <= 0.5 + 1e-9) {
    fractions.push_back(old[list.size()]);
    used += fractions.back();
    list.push_back(zones.item(list.size()));
  }
  const std::size_t left_count = list.size();

  // The zone that crosses the centre stays one zone, and its left end is mirrored.
  if (left_count < old.size() && used < 0.5 - 1e-9) {
    Value middle = zones.item(left_count);
    if (middle.has("angle")) {
      middle = middle.with("angle", Vec2{angles_of(middle).x, 0 - angles_of(middle).x});
    }
    list.push_back(middle);
    fractions.push_back(1 - 2 * used);
  }

  for (std::size_t i = left_count; i-- > 0;) {
    list.push_back(mirror_image(zones.item(i)));
    fractions.push_back(old[i]);
  }
  return weighted(std::move(list), fractions);
}

Value fan_zones(int count) {
  constexpr double widest = 65;
  const auto angle_at = [count](int divider) {
    return rounded_to(widest * (2 * divider - count) / count, 1);
  };

  std::vector<Value> zones;
  for (int i = 0; i < count; ++i) {
    if (count > 1 && 2 * i + 1 == count) {
      zones.push_back(Value::record({{"weight", 1}, {"bounce", "reflect"}}));
    } else {
      const Vec2 angles{angle_at(i), angle_at(i + 1)};
      zones.push_back(Value::record({{"weight", 1}, {"bounce", "aim"}, {"angle", angles}}));
    }
  }
  return Value::list(std::move(zones));
}

}  // namespace kasuri
