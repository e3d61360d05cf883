#pragma once

#include <span>
#include <vector>

#include "editor/fit/silhouette.hpp"

namespace kasuri {

/// How well some hitboxes suit a picture. Where hitboxes overlap each other, that counts once.
struct HitboxFit {
  double sticks_out = 0;  ///< The share of the hitboxes that is not on the picture, from 0 to 1.
  double uncovered = 0;   ///< The share of the picture that no hitbox covers.
  double match = 0;       ///< What the two share, over what either covers.

  // Those two regions in the type's own coordinates, as boxes that do not overlap. A slope or a
  // curve is cut into strips of about a 400th of the whole height.
  std::vector<Rect> sticking_out;
  std::vector<Rect> left_uncovered;
};

/// The shapes are in the type's own coordinates.
HitboxFit fit_of(const Silhouette& silhouette, std::span<const Shape> shapes);

/// For hitboxes as hitboxes_on() gives them.
HitboxFit fit_of(const Silhouette& silhouette, std::span<const Hitbox> hitboxes);

}  // namespace kasuri
