#pragma once

#include <string>
#include <vector>

#include "editor/exchange/art/animation.hpp"

// What an animation is in a level's terms.

namespace kasuri::sprites {

/// Each picture of an animation once, in a grid.
struct PackedSheet {
  Image picture;
  std::vector<Area> regions;  ///< For each frame.
};

Result<PackedSheet> pack_sheet(const Animation& animation, const std::string& path);

/// A record of a type's `size`, `hitboxes`, `clips` and `clip_for`, with the `region` that stands
/// for it. Each frame also has its length in the file, as `ms`. What is lost is added to the notes.
Result<Value> describe_art(Animation& animation, const std::vector<Area>& regions,
                           const std::string& path);

/// A clip of that description as a level has it.
Value without_file_lengths(const Value& clip);

/// The hitboxes that hold on each of a clip's frames, where `own` are the type's.
std::vector<Value> hitboxes_by_frame(const Value& clip, const Value& own);

/// A `region`, as a level writes it, and back.
Value region_value(Area area);
Area region_of(const Value& frame);

}  // namespace kasuri::sprites
