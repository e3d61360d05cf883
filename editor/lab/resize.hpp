#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "shared/level/clips.hpp"

// What makes a hitbox of any shape larger or smaller. A polygon has no such number in the file, so
// its measure is how many pixels its outline is moved outward from where it is.

namespace kasuri {

struct Measure {
  std::string name;  ///< "radius", "width", "height" or "outline".
  Place place;
};

/// For a hitbox that the level has at `place`.
std::vector<Measure> measures_of(const Hitbox& hitbox, const Place& place);

/// Whether a place is the `polygon` of a hitbox.
bool is_outline(const Place& place);

/// With each side moved outward by so much, or inward. Sides that shrink to nothing go, and a sharp
/// tip that grows is blunted. Nothing if no simple polygon is left.
std::optional<std::vector<Vec2>> grown_polygon(std::span<const Vec2> points, double by);

/// The same for a `polygon` as a level has it.
std::optional<Value> grown_outline(const Value& polygon, double by);

/// As much of `by` as an outline can take.
double feasible_growth(const Value& polygon, double by);

/// Sets a number, or grows an outline. Nothing if that outline cannot take it.
std::optional<Level> with_measure(const Level& level, const Place& place, double value);

/// For a measure of a hitbox on a frame: the same measure on the clip's other keys, of the hitbox
/// that has its name or, without one, its position in the list.
std::vector<Place> on_other_frames(const Level& level, const Place& measure);

}  // namespace kasuri
