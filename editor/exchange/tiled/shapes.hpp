#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "editor/exchange/tiled/element.hpp"
#include "editor/exchange/tiled/hitboxes.hpp"

// Tiled's shapes as hitboxes, and back.

namespace kasuri::tiled {

/// The keys of a hitbox that are properties of its shape.
constexpr std::array<const char*, 3> shape_property_keys{"category", "vulnerability", "upright"};

/// "rectangle", "ellipse", "point", "capsule", "polygon", "polyline" or "text".
std::string_view shape_name(const Element& object);

/// What covers a shape that has a size: one hitbox, or one for each piece of a line. The shape is
/// transformed about its position, with no regard to its `rotation`, and then put at `origin`.
std::vector<Hitbox> shape_hitboxes(const Element& shape, const Transform& by, Vec2 origin,
                                   ImportNotes& notes, const std::string& where);

/// The hitbox that a shape was exported from, if the shape is as it was then. It is null for the
/// default circle.
std::optional<Value> exported_hitbox(const Element& shape);

/// The collision shapes of a tile of so many `pixels`, which shows a picture of this `size`.
/// `written` is the list that the hitboxes were read from. Those that are upright are turned by
/// `upright_turn`, which can undo the turn that Tiled will give them.
Value collision_shapes(std::span<const Hitbox> hitboxes, const Value& written, Vec2 size,
                       Vec2 pixels, double upright_turn = 0);

}  // namespace kasuri::tiled
