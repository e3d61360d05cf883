#pragma once

#include <span>

#include "runtime/scene/pictures.hpp"
#include "runtime/sim/body.hpp"

namespace kasuri {

/// An object that is lit up by a hit.
struct HitFlash {
  Key key = 0;
  float strength = 1;
};

struct WorldLook {
  /// How far the moment shown is from the tick before (0) to the world's own (1).
  double between = 1;

  /// Without these, objects are moved back along their velocities.
  const EarlierPlaces* before = nullptr;

  double opacity = 1;
  std::span<const HitFlash> flashes;  ///< Sorted by key.
};

/// Every object's picture, on the field, in simulation order; and a focused ship's hitbox.
void draw_world(DrawList& list, Pictures& pictures, const Stage& stage, const World& world,
                const WorldLook& look = {});

/// Every object's hitboxes and zones.
void draw_world_overlays(DrawList& list, const Stage& stage, const World& world,
                         const WorldLook& look = {});

}  // namespace kasuri
