#pragma once

#include <optional>
#include <span>
#include <vector>

#include "editor/system/task.hpp"
#include "runtime/stage/stage.hpp"

// Paths that are shown while editing. They come from the real simulation.

namespace kasuri {

struct BallPath {
  std::vector<Vec2> points;   ///< On the field.
  std::vector<Vec2> bounces;  ///< Where its centre is at each.
  std::vector<Shape> shapes;  ///< Its hitbox at each.
  bool lost = false;          ///< It leaves the field at its last point.
};

/// A ball that is sent at one spot of a bar.
struct FanRay {
  std::size_t zone = 0;
  Vec2 velocity_in;
  std::vector<Vec2> points;  ///< From the bounce on.
};

struct Prediction {
  std::vector<BallPath> balls;
  std::vector<FanRay> rays;
  std::vector<Zone> zones;  ///< Of the bar that the rays leave.
};

/// Where an object of the level goes, if it is a ball and nobody moves. One that rests is launched.
/// It adds to `work`, and the path ends early once that has grown too large. Both that and the
/// stage must outlive the task.
Task<std::optional<BallPath>> predict_ball(const Stage& stage, std::size_t object,
                                           std::uint64_t& work);

/// Where balls leave each zone of an object, if it has zones and some type bounces off it.
std::vector<FanRay> predict_fan(const Stage& stage, std::size_t object);

/// Paths for the balls among some objects, and a fan for the first bar.
Task<Prediction> predict(Level level, Assets assets, std::vector<std::size_t> objects);

/// Those of some objects that have anything to predict, or none if there are too many.
std::vector<std::size_t> predictable_among(const Level& level,
                                           std::span<const std::size_t> objects);

}  // namespace kasuri
