#pragma once

#include "editor/document/hitbox_keys.hpp"
#include "editor/document/tuning.hpp"

// Changing one value of a hitbox, from a row of the inspector or a grip on the canvas. No such edit
// makes a polygon cross itself.

namespace kasuri {

/// `within` starts at a key of the hitbox, or is empty. Its name, its category and `upright` change
/// throughout the type, and all else is keyed on this frame.
Value with_hitbox_retuned(const Value& type, FrameId id, std::size_t index, const Place& within,
                          const Retune& retune);

/// As with_tuned(). Where the place lies in a hitbox, the keys that only hold that hitbox follow.
Level with_tuned_and_held(const Level& level, const Subject& subject, const Place& within,
                          const Retune& retune);

}  // namespace kasuri
