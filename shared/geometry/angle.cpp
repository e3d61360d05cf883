#include "shared/geometry/angle.hpp"

#include "shared/geometry/lanes.hpp"

namespace kasuri {

namespace {

/// The sine and cosine of an angle within 45 degrees of zero, by their Taylor series.
TwoDoubles small_sine_and_cosine(double degrees) {
  constexpr TwoDoubles factors[] = {
      {1. / 272, 1. / 240}, {1. / 210, 1. / 182}, {1. / 156, 1. / 132}, {1. / 110, 1. / 90},
      {1. / 72, 1. / 56},   {1. / 42, 1. / 30},   {1. / 20, 1. / 12},   {1. / 6, 1. / 2}};
  const double x = degrees * radians_per_degree;
  const double square = x * x;
  TwoDoubles sum{1, 1};
#pragma GCC unroll 8
  for (const TwoDoubles factor : factors) {
    sum = 1 - sum * square * factor;
  }
  return sum * TwoDoubles{x, 1};
}

/// In degrees, of a ratio from 0 to 1.
double arctangent(double ratio) {
  if (ratio == 1) return 45;

  // Halving the angle twice leaves a ratio under 0.2, where the series is quick.
  double x = ratio / (1 + std::sqrt(1 + ratio * ratio));
  x = x / (1 + std::sqrt(1 + x * x));

  constexpr double factors[] = {1. / 21, 1. / 19, 1. / 17, 1. / 15, 1. / 13, 1. / 11,
                                1. / 9,  1. / 7,  1. / 5,  1. / 3,  1};
  double sum = 0;
  for (const double factor : factors) {
    sum = factor - sum * x * x;
  }
  return 4 * x * sum / radians_per_degree;
}

}  // namespace

double wrap_degrees(double degrees) {
  constexpr double turns_to_add[] = {0, 360};
  const double wrapped = std::abs(degrees) < 360 ? degrees + turns_to_add[degrees < 0 ? 1 : 0]
                                                 : degrees - 360 * std::floor(degrees / 360);
  return wrapped >= 0 && wrapped < 360 ? wrapped : 0;
}

double turn_between(double from, double to) {
  const double turn = wrap_degrees(to - from);
  return turn > 180 ? turn - 360 : turn;
}

Vec2 direction(double degrees) {
  const double wrapped = wrap_degrees(degrees);
  const int quarter = static_cast<int>((wrapped + 45) / 90);
  const TwoDoubles small = small_sine_and_cosine(wrapped - 90.0 * quarter);

  // Each quarter takes the next two of these. A branch on the quarter could not be predicted.
  const double round[] = {-small[1], small[0], small[1], 0 - small[0], -small[1]};
  return {round[quarter % 4 + 1], round[quarter % 4]};
}

double angle_of(Vec2 v) {
  const double side = std::abs(v.x);
  const double ahead = std::abs(v.y);
  if (side == 0 && ahead == 0) return 0;

  double angle = side <= ahead ? arctangent(side / ahead) : 90 - arctangent(ahead / side);
  if (v.y > 0) angle = 180 - angle;
  return v.x < 0 ? wrap_degrees(-angle) : angle;
}

Vec2 rotated(Vec2 v, double degrees) {
  return rotated_to(v, direction(degrees));
}

double sine(double degrees) {
  return direction(degrees).x;
}

}  // namespace kasuri
