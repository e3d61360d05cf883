#pragma once

#include <string>

#include "../tuning/tuning_level.hpp"
#include "editor/document/hitbox_edits.hpp"
#include "editor/document/hitbox_keys.hpp"
#include "tests/support/catch.hpp"

namespace kasuri::testing {

/// A type with a round body, and a clip of six frames that has no keys yet.
inline Value swordsman() {
  return json_value(R"({"category": "ship", "size": [48, 48],
    "hitboxes": [{"name": "body", "radius": 8}],
    "clips": {"swing": {"frames": [{}, {}, {}, {}, {}, {}]}}})");
}

/// A letter for each frame of the first clip: K for a key, and a dash for any other.
inline std::string key_marks(const Value& type) {
  std::string marks;
  for (const Value& frame : frames_of(type, 0).items()) {
    marks += frame.has("hitboxes") ? 'K' : '-';
  }
  return marks;
}

/// The radius of the hitbox of a name on each frame of the first clip, as play reads it; 0 for
/// none.
inline std::vector<double> radii_of(const Value& type, const std::string& name) {
  const Parts parts = parts_of(type);
  std::vector<double> radii;
  for (int frame = 0; find_frame(parts, {0, frame}) != nullptr; ++frame) {
    radii.push_back(0);
    for (const Hitbox& hitbox : hitboxes_on(parts, {0, frame}).hitboxes) {
      if (hitbox.name == name) radii.back() = hitbox.radius.value_or(0);
    }
  }
  return radii;
}

inline Value named_circle(const char* name, double radius) {
  return Value::record({{"name", name}, {"radius", radius}});
}

}  // namespace kasuri::testing
