#pragma once

#include <string>

#include "runtime/sim/body.hpp"

namespace kasuri {

/// How an object is at one moment of play.
struct Live {
  Pose pose;
  std::size_t phase = 0;  ///< How many of its phases have begun.
};

inline Live live_of(const Stage& stage, const Body& body) {
  return {body, stage.kinds[body.kind].phase};
}

/// Something in play that is no object of the level, such as a bullet.
struct Spawned {
  std::string type;
  Live live;
};

}  // namespace kasuri
