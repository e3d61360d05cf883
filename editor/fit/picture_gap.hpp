#pragma once

#include <limits>
#include <memory>
#include <optional>

#include "editor/fit/silhouette.hpp"

namespace kasuri {

/// A silhouette where its picture is drawn: flipped, scaled and turned.
struct PosedPicture {
  std::shared_ptr<const Silhouette> silhouette;
  Vec2 at;
  Vec2 factors{1, 1};
  Vec2 up = straight_up;

  /// Where a box of the type's own coordinates lies on the field.
  Shape on_field(Rect box) const;
};

/// `silhouette` must be that of the pose's frame.
PosedPicture posed_picture(std::shared_ptr<const Silhouette> silhouette, const Parts& parts,
                           const Pose& pose);

struct PictureGap {
  double distance = 0;  ///< Between the nearest opaque pixels; 0 if any touch or overlap.
  Vec2 from;            ///< On the first picture,
  Vec2 to;              ///< and on the second.
};

/// Nothing if either picture is empty, or if they are at least `within` apart: the less that is,
/// the sooner the search ends.
std::optional<PictureGap> gap_between(const PosedPicture& a, const PosedPicture& b,
                                      double within = std::numeric_limits<double>::infinity());

}  // namespace kasuri
