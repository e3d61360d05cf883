#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "shared/level/parts.hpp"

// Which frame shows when, and which hitboxes it has.
//
// Every hitbox of a type has a number: first the type's own, and then those of each frame that has
// some, in file order. Events and colliders name a hitbox by that number.

namespace kasuri {

/// One frame of one of Parts::clips. The default is no frame: the sprite, with the type's own
/// hitboxes.
struct FrameId {
  int clip = -1;
  int frame = 0;

  friend bool operator==(FrameId, FrameId) = default;
};

/// Null for no frame, and for one that these parts do not have.
const Frame* find_frame(const Parts& parts, FrameId id);

/// Its index in Parts::clips, or -1.
int find_clip(const Parts& parts, std::string_view name);

/// The frame that shows some ticks after a clip began, through its loops and the clips after it.
FrameId frame_at(const Parts& parts, int clip, std::int64_t ticks);

/// How long a clip for firing, being hit or dying plays: once, and then each `next` once, as far as
/// one that the type plays for standing or moving.
std::int64_t ticks_once_through(const Parts& parts, int clip);

/// Whether a sprite or a frame takes the place of built-in art.
bool has_images(const Parts& parts);

/// Hitboxes whose numbers follow each other.
struct HitboxRun {
  std::span<const Hitbox> hitboxes;
  std::size_t first = 0;
};

HitboxRun hitboxes_on(const Parts& parts, FrameId id);

/// Calls `visit(run, key)` for the type's own hitboxes, and then for each frame that has its own.
template <class Visit>
void for_each_hitbox_run(const Parts& parts, const Visit& visit) {
  visit(hitboxes_on(parts, {}), FrameId{});
  for (std::size_t clip = 0; clip < parts.clips.size(); ++clip) {
    const std::vector<Frame>& frames = parts.clips[clip].second.frames;
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
      const FrameId key{static_cast<int>(clip), static_cast<int>(frame)};
      if (frames[frame].hitboxes) visit(hitboxes_on(parts, key), key);
    }
  }
}

/// The frame that has the hitbox of this number as its own; no frame for one of the type's.
FrameId key_of_hitbox(const Parts& parts, std::size_t number);

/// The number must be one that these parts have.
const Hitbox& hitbox_numbered(const Parts& parts, std::size_t number);

/// From the type: `hitboxes[0]`, or `clips.swing.frames[3].hitboxes[0]`.
Place hitbox_place(const Parts& parts, std::size_t number);

/// For parts_of(): works out the members of frames, clips and `clip_for` that files do not have.
void link_clips(Parts& parts);

}  // namespace kasuri
