#pragma once

#include "runtime/scene/pictures.hpp"
#include "runtime/sim/body.hpp"

namespace kasuri {

/// A beam's colour or sprite ends where its hitbox does, and only a glow lies beyond. Its warning
/// is a line that fills out towards that.
void draw_beam(DrawList& list, Pictures& pictures, const Stage& stage, const Body& body,
               double opacity);

}  // namespace kasuri
