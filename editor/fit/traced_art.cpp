#include "editor/fit/traced_art.hpp"

#include <algorithm>

namespace kasuri {

TracedArt::TracedArt(const Mask& silhouette)
    : mask(without_holes(silhouette)),
      coverage(mask),
      hull(hull_of(mask)),
      depths(depths_of(mask)),
      greatest_depth(std::ranges::max(depths)),
      extent(std::max(mask.bounds().size().x, mask.bounds().size().y)),
      step(std::clamp(std::exp2(std::floor(std::log2(extent / 12))), 1.0 / 16, 0.5)) {
  // Of the cells that are equally deep, as those along a blade are, this takes the middle one.
  std::vector<Vec2> ridge;
  for (int y = 0; y < mask.height; ++y) {
    for (int x = 0; x < mask.width; ++x) {
      if (depths[mask.index(x, y)] == greatest_depth)
        ridge.push_back(mask.corner(x + 0.5, y + 0.5));
    }
  }
  deepest = ridge[ridge.size() / 2];
}

}  // namespace kasuri
