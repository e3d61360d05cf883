#pragma once

#include <optional>
#include <span>
#include <vector>

#include "editor/lab/marks.hpp"
#include "runtime/sim/body.hpp"

namespace kasuri {

/// The box that a picture fills, turned as it is drawn.
Shape picture_box(const Parts& parts, const Pose& pose);

/// The live object under a point of the field, or within `slack` of it. Of several it is the one
/// whose centre is nearest for its size, so that a bullet over a ship can be picked.
std::optional<Body> body_under(const Stage& stage, const World& world, Vec2 point, double slack);

/// Those of the marks that show, newest first. One within `gap` of a newer one of its kind is left
/// out, or a stream of hits would hide what it hits.
std::vector<const Mark*> spaced_marks(std::span<const Mark> marks, MarkFilter shown, double gap);

}  // namespace kasuri
