#pragma once

#include <vector>

#include "runtime/scene/pictures.hpp"
#include "shared/level/pose.hpp"

namespace kasuri {

/// How an object looks at a moment, besides its pose. The defaults suit editing.
struct ObjectLook {
  double opacity = 1;  ///< Lower for a ghost.
  double health = 1;   ///< The share that is left.
  double flash = 0;
  std::optional<double> angle;  ///< In place of the angle that its pose gives.
};

/// Its tint, or else the colour of its built-in art.
Color color_of(const Parts& parts);

/// The texels of one frame of a sprite, counted from the sheet's first, in an image of this size.
Rect sprite_frame(const Sprite& sprite, Vec2 image_size, int frame);

/// The part of an image that an object shows. It fills the object's picture_size().
struct Cutout {
  std::string_view image;  ///< Empty for built-in art. It points into the parts.
  Sprite sheet;            ///< Without its paths.
  int cell = 0;

  Rect texels(Vec2 image_size) const { return sprite_frame(sheet, image_size, cell); }
};

Cutout cutout_of(const Parts& parts, const Pose& pose, const ObjectLook& look = {});

/// The hitboxes that are an object's picture, if any. A block or a bar that has no image and
/// chooses no art cannot be drawn as a plain box where its hitbox is none.
std::vector<const Hitbox*> drawn_hitboxes(const Parts& parts, const Pose& pose);

/// How fast built-in art such as a star turns by itself. It does not where a hitbox would have to
/// turn with it.
double art_spin(const Parts& parts);

/// An object's sprite or built-in art, and its label. A missing image shows a placeholder.
void draw_object(DrawList& list, Pictures& pictures, const Assets& assets, const Parts& parts,
                 const Pose& pose, const ObjectLook& look = {});

/// An object's image, over and over from one point to another, as wide as its picture. The way that
/// it faces lies along the line. Returns false, and draws nothing, if it has no image.
bool draw_strip(DrawList& list, Pictures& pictures, const Assets& assets, const Parts& parts,
                Vec2 from, Vec2 to, double age, double opacity);

/// As draw_object(), made to fit in a box: for palettes and lists.
void draw_object_in(DrawList& list, Pictures& pictures, const Assets& assets, const Parts& parts,
                    Rect box, double age = 0, const ObjectLook& look = {});

}  // namespace kasuri
