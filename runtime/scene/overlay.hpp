#pragma once

#include <string_view>
#include <vector>

#include "runtime/media/draw_list.hpp"
#include "shared/level/settings.hpp"

namespace kasuri {

/// How a category's hitboxes are outlined: in the level's colour for it, or else in one that
/// colour-blind users can tell from the rest, and in a line style of its own.
Stroke category_stroke(const Settings& settings, std::string_view category);

Color zone_color(Bounce bounce);

/// The part of a bar that each zone takes, from the left.
std::vector<Rect> zone_bands(const std::vector<Zone>& zones, Rect bar);

/// Exactly what collides, for an object in this pose.
void draw_hitboxes(DrawList& list, const Settings& settings, const Parts& parts, const Pose& pose,
                   double opacity = 1);

/// One hitbox, with a dark rim that keeps it plain on any picture.
void draw_hitbox(DrawList& list, const Shape& shape, const Stroke& stroke);

/// A bar's zones as coloured bands, each with arrows for where a ball leaves it.
void draw_zones(DrawList& list, const Parts& parts, const Pose& pose, double opacity = 1);

}  // namespace kasuri
