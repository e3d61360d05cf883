#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/level/clips.hpp"

// Making and changing a type's clips and frames. `type` is its record, and a clip's number is its
// place among that record's clips.

namespace kasuri {

/// Whether a type has no clips, but a sprite that runs through several frames.
bool plays_sheet(const Value& type);

/// Such a type with the clip that shows what its sheet does. Any other stays as it is.
Value with_sheet_as_clip(const Value& type);

/// What a frame can show, each as a frame with no other keys: the cells of the sprite's grid, and
/// then any other picture that a frame has.
std::vector<Value> pictures_of(const Value& type);

/// The keys of a frame that say what it shows.
Value picture_of(const Value& frame);

/// `wanted` if no clip has that name, and else with a number: "swing_2".
std::string free_clip_name(const Value& type, const std::string& wanted);

/// Why a clip cannot be given this name, if it cannot.
std::optional<std::string> clip_name_trouble(const Value& type, const std::string& name);

/// With one more clip, last, that has these frames. The frames of a sheet keep its pace.
Value with_new_clip(const Value& type, const std::string& name, std::vector<Value> frames);

/// The copy is last, so that the first clip stays the one that plays when no other does.
Value with_clip_copy(const Value& type, const std::string& name);

/// Each `next` and `clip_for` follows: the type's, its phases' and its objects'.
Level with_clip_renamed(const Level& level, const std::string& type, const std::string& name,
                        const std::string& new_name);
Level without_clip(const Level& level, const std::string& type, const std::string& name);

const Value& frames_of(const Value& type, int clip);

/// The type's own hitboxes as a list, with the default circle spelled out.
Value own_hitboxes(const Value& type);

/// A frame with the list of hitboxes that it shows, whether or not it is a key.
struct Cel {
  Value frame;
  Value hitboxes;

  /// It is a key that changes nothing, and so was made only to keep its hitboxes as they are.
  bool pinned = false;
};

/// An edit of a clip is an edit of its cels, after which keys are made where they are needed.
std::vector<Cel> cels_of(const Value& type, int clip);
Value with_cels(const Value& type, int clip, const std::vector<Cel>& cels);

/// With frames after this one that show these pictures, and are otherwise like it.
Value with_frames_after(const Value& type, FrameId id, const std::vector<Value>& pictures);

/// Every other frame keeps its hitboxes. A clip's only frame stays.
Value without_frame(const Value& type, FrameId id);
Value with_frame_moved(const Value& type, FrameId id, int to);

Value with_frame_picture(const Value& type, FrameId id, const Value& picture);
Value with_frames_reversed(const Value& type, int clip);

/// Gives every frame of its clip the length of this one.
Value with_even_lengths(const Value& type, FrameId id);

}  // namespace kasuri
