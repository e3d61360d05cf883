#pragma once

#include <cstddef>
#include <vector>

#include "editor/document/selection.hpp"
#include "shared/level/level.hpp"

namespace kasuri {

/// A level with only the first few of some of its objects, so that it is quick to check. An edit of
/// many objects does the same to each, so those few tell.
class ObjectSample {
 public:
  ObjectSample(const Level& whole, const Selection& objects);

  const Level& level() const { return level_; }

  /// Where a place in level() is in the whole level.
  Place place_in_whole(const Place& place) const;

 private:
  std::vector<std::size_t> indices_;
  Level level_;
};

}  // namespace kasuri
