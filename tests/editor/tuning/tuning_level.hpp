#pragma once

#include "shared/format/level_file.hpp"
#include "shared/level/starter.hpp"

namespace kasuri::testing {

inline Value json_value(const std::string& text) {
  return parse_json(text, "test").value().value;
}

inline Place pointer(std::string_view text) {
  return Place::from_pointer(text).value();
}

/// The starter types, with three drones (the last has a radius of its own), a ship, a bar and a
/// ball.
inline Level tuning_level() {
  Level level = starter_level();
  level.objects = ObjectList(std::vector<Object>{
      {"d1", "drone", {100, 100}, {}},
      {"d2", "drone", {200, 100}, {}},
      {"d3", "drone", {300, 100}, json_value(R"({"hitboxes": [{"radius": 12}]})")},
      {"s1", "ship", {240, 500}, {}},
      {"b1", "bar", {240, 600}, {}},
      {"o1", "ball", {240, 400}, {}}});
  return level;
}

}  // namespace kasuri::testing
