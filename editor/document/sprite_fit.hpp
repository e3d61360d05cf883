#pragma once

#include <optional>

#include "runtime/scene/pictures.hpp"

namespace kasuri {

/// Two hitboxes that suit a picture, as a level writes them.
struct Fit {
  Value circle;             ///< As large as the opaque pixels together, at their centre of mass.
  Value box;                ///< Around them all.
  double circle_match = 0;  ///< What shape and pixels share, over what either covers.
  double box_match = 0;

  const Value& best() const { return circle_match > box_match ? circle : box; }
};

/// For an image that is centred on the object, at `zoom` pixels to one of the field's. Nothing if
/// no pixel is at least half opaque.
std::optional<Fit> fit_to_image(const Image& image, double zoom);

/// For a sprite's first frame, or for built-in art. Nothing if the image is missing or clear.
std::optional<Fit> fit_to_picture(const Parts& parts, const Assets& assets, Pictures& pictures);

/// A hitbox as a box or a circle of about the same size, with all else that it says.
Value reshaped_hitbox(const Value& hitbox, bool box);

/// A list of hitboxes with the shape and offset of one replaced.
Value with_fitted_hitbox(const Value& hitboxes, std::size_t index, const Value& fitted);

}  // namespace kasuri
