#pragma once

#include <cstddef>
#include <string>
#include <vector>
#include "editor/document/entries.hpp"
#include "editor/document/starters.hpp"
#include "editor/document/tuning.hpp"
#include "runtime/scene/pictures.hpp"

namespace kasuri {

/// The keys in effect for a subject's first object, its type or the level.
Value record_of(const Level& level, const Subject& subject);

/// Whether a part's value counts as having that part. An empty list does not.
bool is_part(const Value& value);

/// Whether adding this part starts a drawing on the canvas, and so adds an empty one.
bool is_drawn_part(const Subject& subject, const Field& part);

/// Gives a part to all of the subject that lack it, with values that show what it does.
Level with_part(const Level& level, const Subject& subject, const Field& part);

/// The weapons that suit a subject. Their order is always the same.
std::vector<WeaponPreset> weapon_presets(const Level& level, const Subject& subject);

/// Adds one of those to the list at `weapons`, with a type for its bullets if there is none.
Level with_weapon(const Level& level, const Subject& subject, const Place& weapons,
                  std::size_t preset);

/// A weapon that plays a BulletML file over and over, but for the path of that file.
Value pattern_weapon(const Level& level, const Subject& subject);

/// An `edge` that says for each side what it said for all.
Value edge_by_side(const Value& edge);

/// Objects keep their moment where they can. A type has none yet, and gets one to start from.
Level with_entry_by(const Level& level, const Subject& subject, const Place& enter, EntryBy by);

/// Gives the record at `owner` the size of its sprite's frame. A lone hitbox that would stick out
/// of the frame was fitted to the whole sheet, and is fitted again.
Level with_frame_size(const Level& level, const Subject& subject, const Place& owner, Vec2 frame,
                      const Assets& assets, Pictures& pictures);

}  // namespace kasuri
