#pragma once

#include <cstdint>
#include <vector>

#include "runtime/media/draw_list.hpp"
#include "runtime/media/image.hpp"

namespace kasuri {

/// One texture's worth of pictures, with premultiplied alpha.
struct AtlasPage {
  Image texels;
  std::uint64_t id = 0;  ///< Differs for every page that has been made.

  /// The rectangles that have been written, in order, so that a renderer can catch up.
  std::vector<Patch> writes;
};

}  // namespace kasuri
