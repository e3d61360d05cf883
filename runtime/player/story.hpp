#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "runtime/scene/pictures.hpp"
#include "shared/format/face.hpp"

namespace kasuri {

/// Cards that show one after another.
struct Story {
  std::vector<std::size_t> cards;  ///< Those that are left, by their places in the face.
  std::function<void()> then;
  double since = 0;  ///< When the first of them came.
};

/// A card's picture, heading and text, in a box, when it has shown for so long.
void draw_story_card(DrawList& list, Pictures& pictures, const Face& face, const StoryCard& card,
                     Rect box, double seconds);

}  // namespace kasuri
