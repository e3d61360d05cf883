#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/level/parts.hpp"

// Making and changing one hitbox, as a level writes it. Points are from the object's centre, before
// any flip, scale or turn. Each edit keeps whatever else the hitbox says.

namespace kasuri {

/// No edit makes a radius or a side shorter than this.
constexpr double smallest_extent = 0.5;

/// As parts_of() reads it.
Hitbox to_hitbox(const Value& hitbox);
Shape shape_of(const Value& hitbox);

/// "Circle", "Box", "Capsule" or "Polygon".
std::string shape_name(ShapeKind kind);

/// Its measures in a few words, such as "20 × 6 at 15°".
std::string measures_of(const Hitbox& hitbox);

/// What it turns about: the middle of its area.
Vec2 center_of(const Value& hitbox);

Value circle_hitbox(Vec2 center, double radius);
Value capsule_hitbox(Vec2 from, Vec2 to, double radius);

/// Whole quarter turns swap its sides, and need no `angle`.
Value box_hitbox(Vec2 center, Vec2 size, double angle = 0);

/// Nothing if the points make no simple polygon, or are too many.
std::optional<Value> polygon_hitbox(const std::vector<Vec2>& points);

Value with_offset(const Value& hitbox, Vec2 offset);

/// A capsule's ends or a polygon's corners, in file order and with the offset added.
std::vector<Vec2> corners_of(const Value& hitbox);

/// The other way round. Nothing where a polygon would not be simple.
std::optional<Value> with_corners(const Value& hitbox, const std::vector<Vec2>& corners);

Value moved_hitbox(const Value& hitbox, Vec2 by);
Value turned_hitbox(const Value& hitbox, Vec2 pivot, double degrees);

/// Scaled from the object's centre. A negative factor mirrors it, and a radius takes the lesser.
Value scaled_hitbox(const Value& hitbox, Vec2 factors);

/// As another kind of shape, of about the same size and in the same place.
Value reshaped_hitbox(const Value& hitbox, ShapeKind kind);

/// Some of the way from one hitbox to another of its kind. What turns on the way goes in an arc,
/// so that a sword keeps its length and its hilt. Nothing if there is no such shape.
std::optional<Value> hitbox_between(const Value& from, const Value& to, double share);

}  // namespace kasuri
