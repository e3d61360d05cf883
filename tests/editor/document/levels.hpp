#pragma once

#include <string>
#include <vector>

#include "shared/level/starter.hpp"

namespace kasuri::testing {

/// The starter level with objects of one type, whose ids are "0", "1" and so on.
inline Level level_of(const std::string& type, const std::vector<Vec2>& points) {
  std::vector<Object> objects;
  objects.reserve(points.size());
  for (const Vec2 at : points) {
    objects.push_back({std::to_string(objects.size()), type, at});
  }
  return {starter_level().root, ObjectList(std::move(objects))};
}

inline std::vector<Vec2> positions_in(const Level& level) {
  std::vector<Vec2> points;
  for (const Object& object : level.objects) {
    points.push_back(object.at);
  }
  return points;
}

}  // namespace kasuri::testing
