#pragma once

#include <map>
#include <string>

#include "editor/exchange/art/animation.hpp"

namespace kasuri::sprites {

/// Art at one time: its describe_art(), and its sheet.
struct Edition {
  Value art;
  Image sheet;  ///< Empty if it is lost.
};

/// Whether a type or a description of art has few enough clips and frames to be merged.
bool can_be_merged(const Value& art);

/// A type that was made from `old`, and perhaps edited since, with the art of `fresh`. Whatever is
/// still as `old` had it follows the file, and whatever the designer has changed stays.
///
/// Its sprite still names the old sheet, for the caller to change. Frames that the file no longer
/// has, but the designer's own clips do, name that sheet as their `image`.
///
/// `renames` gets each clip that has another name, or an empty one if it is gone.
Value with_fresh_art(const Value& type, const Edition& old, const Edition& fresh,
                     ImportNotes& notes, std::map<std::string, std::string>& renames);

/// Stands in for the art that a type was made from, where the record of it is lost: the type's own
/// frames, with all its hitboxes taken for tuned.
Value presumed_art(const Value& type, const Value& fresh);

}  // namespace kasuri::sprites
