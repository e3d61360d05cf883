#pragma once

#include <array>
#include <map>

#include "editor/exchange/art/matching.hpp"

namespace kasuri::sprites {

/// A frame's `region`, in a form that sorts.
using RegionKey = std::array<int, 4>;
RegionKey key_of_region(const Value& frame);

/// The looks of the frames that some clips take from a sheet.
class Gallery {
 public:
  /// `art` is from describe_art().
  Gallery(const Value& art, const Image& sheet);

  /// Each takes a part of that `art`, or a frame with the same region.
  const Look& of(const Value& frame) const { return looks_.at(key_of_region(frame)); }
  Looks of_clip(const Value& clip) const;

  Looks all() const;
  void move_by(Vec2 shift);

 private:
  std::map<RegionKey, Look> looks_;
};

}  // namespace kasuri::sprites
