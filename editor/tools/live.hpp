#pragma once

#include <string>
#include <vector>

#include "runtime/sim/body.hpp"
#include "runtime/stage/changes.hpp"

namespace kasuri {

/// How an object is at one moment of play.
struct Live {
  Pose pose;
  std::size_t phase = 0;       ///< How many of its phases have begun.
  std::vector<Place> changes;  ///< Of the keys of its shape that `change` actions have given it.
};

inline Live live_of(const Stage& stage, const Body& body) {
  const Kind& kind = stage.kinds[body.kind];
  Live live{body, kind.phase, {}};
  for (const char* key : shape_keys) {
    if (std::optional<Place> place = place_of_change(stage, kind, key))
      live.changes.push_back(std::move(*place));
  }
  return live;
}

/// Something in play that is no object of the level, such as a bullet.
struct Spawned {
  std::string type;
  Live live;
};

}  // namespace kasuri
