#pragma once

#include <optional>
#include <vector>

#include "editor/tools/handles.hpp"

// Finding objects on the canvas. Hidden and locked ones are never found.

namespace kasuri {

/// The objects at a point of the field, from the front. A tiny one counts as a few pixels wide.
std::vector<std::size_t> objects_at(const ToolContext& context, Vec2 at);

/// The objects whose pictures reach into an area.
Selection objects_in(const Document& document, Rect area);

/// For each of `objects`, the one of its type at its mirrored place, unless that is among them.
Selection twins_of(const Document& document, const Selection& objects);

Rect rect_between(Vec2 a, Vec2 b);

}  // namespace kasuri
