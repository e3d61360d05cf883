#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "editor/exchange/art/animation.hpp"

// Telling which frames of redrawn art are which of the old. No format gives its frames names.

namespace kasuri::sprites {

/// Enough of a frame's picture to know it again.
struct Look {
  static constexpr std::size_t side = 16;

  std::uint64_t drawing = 0;  ///< A hash of the visible pixels; 0 if the picture is not to be had.
  Vec2 corner;                ///< Of the visible pixels, from the centre of the canvas.

  /// The opacity and the brightness of each part of the canvas, in turn.
  std::array<std::uint8_t, 2 * side * side> coarse{};

  bool is_same_as(const Look& other) const {
    return drawing != 0 && drawing == other.drawing && corner == other.corner;
  }
};

Look look_of(Image picture);

using Looks = std::vector<const Look*>;

/// How far most of the drawings that are in both have moved; nothing if none is.
std::optional<Vec2> common_shift(const Looks& before, const Looks& after);

/// For each frame of `after`, the one of `before` that it was, unless it is new. Frames that are
/// unchanged are matched wherever they have moved, and those between them by order and likeness.
std::vector<std::optional<std::size_t>> match_frames(const Looks& before, const Looks& after);

}  // namespace kasuri::sprites
