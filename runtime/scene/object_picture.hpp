#pragma once

#include "runtime/scene/pictures.hpp"
#include "shared/level/pose.hpp"

namespace kasuri {

/// How an object looks at a moment, besides its pose. The defaults suit editing.
struct ObjectLook {
  double opacity = 1;  ///< Lower for a ghost.
  double health = 1;   ///< The share that is left.
  double flash = 0;
};

/// The art that is drawn for these parts when they have no sprite: never `automatic`.
Art art_of(const Parts& parts);

/// Its tint, or else the colour of its built-in art.
Color color_of(const Parts& parts);

/// The texels of one frame of a sprite, counted from the sheet's first, in an image of this size.
Rect sprite_frame(const Sprite& sprite, Vec2 image_size, int frame);

/// An object's sprite or built-in art, and its label. A missing image shows a placeholder.
void draw_object(DrawList& list, Pictures& pictures, const Assets& assets, const Parts& parts,
                 const Pose& pose, const ObjectLook& look = {});

/// The same, made to fit in a box: for palettes and lists.
void draw_object_in(DrawList& list, Pictures& pictures, const Assets& assets, const Parts& parts,
                    Rect box, double age = 0, const ObjectLook& look = {});

}  // namespace kasuri
