#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "shared/level/problem.hpp"

namespace kasuri::godot {

/// An area's `collision_layer` and `collision_mask`.
struct Layers {
  std::uint32_t layer = 0;
  std::uint32_t mask = 0;
};

/// By category. One that is not there collides with nothing.
using LayerTable = std::map<std::string, Layers>;

/// The scene for one entry of a hitbox_document(): a type, a phase or a variant. `to_top` is the
/// way from its folder to the one that the document's paths start from.
Result<std::string> type_scene(const std::string& name, const Value& entry,
                               const LayerTable& layers, const std::string& to_top);

}  // namespace kasuri::godot
