#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <tl/expected.hpp>

#include "editor/document/clip_edits.hpp"

// Keying one hitbox on the frames of a clip.
//
// A file keys a frame's whole list of hitboxes, but a designer keys one hitbox at a time. So each
// edit here carries on through the later keys in which that hitbox was only held.
//
// `type` is a type's record. Where a FrameId is no frame, the edit is of the type's own hitboxes.
// The frames of a plain sheet are those of with_sheet_as_clip(), and the type gets that clip when
// they first differ.

namespace kasuri {

/// The list of hitboxes that shows on a frame.
Value hitboxes_shown(const Value& type, FrameId id);

/// Where another frame's list has the same hitbox as `index` of `list`: by its name, or else by its
/// place among those with no name.
std::optional<std::size_t> counterpart(const Value& list, std::size_t index, const Value& other);

/// Whether the frames of a type can have hitboxes of their own. Those that show damage cannot.
bool can_key(const Value& type);

/// Keys a hitbox on a frame, from where it holds until its next key. An index past the end adds a
/// hitbox, and null removes one.
Value with_hitbox_keyed(const Value& type, FrameId id, std::size_t index, const Value& hitbox);

/// Changes a hitbox wherever the type has it, and makes no key: for its name or its category.
/// Where `change` gives null, it is removed.
Value with_hitbox_changed_throughout(const Value& type, FrameId id, std::size_t index,
                                     const std::function<Value(const Value&)>& change);

/// Gives each frame of a clip from `first` to `last` what `make` returns for it, from its number
/// and its counterpart of the hitbox `index` of `list`, which is null where it has none. Null
/// leaves it with none.
Value with_hitbox_on_frames(const Value& type, const Value& list, std::size_t index, FrameId first,
                            int last,
                            const std::function<Value(int frame, const Value& old)>& make);

/// Gives those frames of its own clip a copy of the hitbox.
Value with_hitbox_copied(const Value& type, FrameId id, std::size_t index, int first, int last);

/// Fills the frames between the hitbox's two keys around this frame, by their times. The error
/// says why that cannot be done.
tl::expected<Value, std::string> with_hitbox_interpolated(const Value& type, FrameId id,
                                                          std::size_t index);

/// Makes a frame a key of the hitboxes that it shows, so that edits of earlier frames stop at it.
Value with_key(const Value& type, FrameId id);

/// The frame holds the hitboxes of the one before it again, as do later keys that only held its.
Value without_key(const Value& type, FrameId id);

/// A copy for the same list: with a name that is free there, if it has one.
Value hitbox_copy(const Value& list, const Value& hitbox);

}  // namespace kasuri
