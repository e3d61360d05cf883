#pragma once

#include "editor/document/document.hpp"
#include "editor/document/object_edits.hpp"

// Moving objects about. A function that takes a document acts on its selection.

namespace kasuri {

/// Within the limits of a level, and free of noise such as 0.30000000000000004.
Vec2 tidy_position(Vec2 at);

/// Around the pictures of some objects, of which there must be one.
Rect bounds_of(const Layout& layout, const Selection& objects);

enum class Along { x, y };

/// A line to reflect in. It reverses one axis, on which it lies at `line`.
struct Mirror {
  Along axis = Along::x;
  double line = 0;

  Vec2 image_of(Vec2 at) const;
};

/// That of mirror mode: the field's centre line, which runs the way that the stage scrolls.
Mirror mirror_of(const Level& level);

Level with_objects_moved(const Level& level, const Selection& objects, Vec2 by);

/// The same, while their `twins` across mirror_of() the level move as in a mirror.
Level with_twins_moved(const Level& level, const Selection& objects, const Selection& twins,
                       Vec2 by);

enum class Alignment { left, center_x, right, top, center_y, bottom };

/// Several objects line up with each other, and a single one with the field.
Level aligned(const Document& document, Alignment alignment);

/// With equal gaps between the objects. The outermost stay.
Level distributed(const Document& document, Along axis);

/// An object's mirror image across a line: its place, motion, path, wave and weapons. The picture
/// and hitboxes are flipped if `always_flip` is set or they are not symmetric.
Object mirror_image(const Level& level, Object object, Mirror mirror, bool always_flip);

/// Mirrored within the selection's bounds.
Level flipped(const Document& document, Along axis);

/// With places, pictures and hitboxes stretched away from `anchor`.
Level stretched(const Level& level, const Selection& objects, Vec2 anchor, Vec2 factors);

enum class Reorder { to_front, forward, backward, to_back };

/// Later objects are drawn in front.
Edit reordered(const Level& level, const Selection& objects, Reorder how);

}  // namespace kasuri
