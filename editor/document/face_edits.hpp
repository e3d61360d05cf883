#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "editor/document/tuning.hpp"
#include "shared/format/face.hpp"
#include "shared/format/pack_file.hpp"

// Edits of a pack's face. A pack is raised to format 2 only by one that leaves it with a key of
// that format.

namespace kasuri {

/// In format 2. A user's own key that has a meaning there moves into `meta`.
Pack raised(const Pack& pack);

/// `pack` after an edit that has made `edited` of raised(pack).
Pack settled(const Pack& pack, Pack edited);

/// A null value removes.
Pack with_face_key(const Pack& pack, const Place& place, const Value& value);

/// A card that says only when it shows. `level` is for one that comes before a level.
Value blank_card(CardWhen when, const std::string& level = {});

/// With a card at another occasion, and before the card that is now at `before` in the list.
Pack with_card_moved(const Pack& pack, std::size_t card, CardWhen when, const std::string& level,
                     std::size_t before);

/// A setting of three difficulties.
Value starter_setting(const std::string& counter);

enum class HudPreset { over_the_field, side_panel, top_bar };

/// A whole layout to start from. A panel has an item for each of the first few `counters`.
Value hud_preset(HudPreset preset, const std::vector<std::string>& counters);

/// An item that is new to a layout, in a free part of a panel or else in the view.
Value starter_hud_item(HudShow show, const HudLayout& layout, Vec2 view);

/// An item with this box in a view of this size. It keeps to the nearest side of the view, so that
/// it stays in its place in levels of another shape.
Value with_hud_box(const Value& item, Rect box, Vec2 view);

}  // namespace kasuri
