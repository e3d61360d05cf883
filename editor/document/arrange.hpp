#pragma once

#include "editor/document/document.hpp"
#include "editor/document/object_edits.hpp"

// Moving objects about. A function that takes a document acts on its selection.

namespace kasuri {

/// Within the limits of a level, and free of noise such as 0.30000000000000004.
Vec2 tidy_position(Vec2 at);

/// Around the pictures of some objects, of which there must be one.
Rect bounds_of(const Layout& layout, const Selection& objects);

Level with_objects_moved(const Level& level, const Selection& objects, Vec2 by);

/// The same, while their `twins` across the field's centre line move as in a mirror.
Level with_twins_moved(const Level& level, const Selection& objects, const Selection& twins,
                       Vec2 by);

enum class Alignment { left, center_x, right, top, center_y, bottom };

/// Several objects line up with each other, and a single one with the field.
Level aligned(const Document& document, Alignment alignment);

enum class Along { x, y };

/// With equal gaps between the objects. The outermost stay.
Level distributed(const Document& document, Along axis);

/// An object's mirror image across a line: its place, motion, path, wave and weapons. The picture
/// and hitboxes are flipped if `always_flip` is set or they are not symmetric.
Object mirror_image(const Level& level, Object object, Along axis, double line, bool always_flip);

/// Mirrored within the selection's bounds.
Level flipped(const Document& document, Along axis);

/// With places, pictures and hitboxes stretched away from `anchor`.
Level stretched(const Level& level, const Selection& objects, Vec2 anchor, Vec2 factors);

enum class Reorder { to_front, forward, backward, to_back };

/// Later objects are drawn in front.
Edit reordered(const Level& level, const Selection& objects, Reorder how);

}  // namespace kasuri
