#pragma once

#include <optional>

#include "editor/document/formation.hpp"
#include "editor/tools/handles.hpp"
#include "editor/tools/tool_settings.hpp"

namespace kasuri {

struct Snap {
  Vec2 at;

  /// The lines of the field that it lined up with.
  std::optional<double> guide_x;
  std::optional<double> guide_y;
};

/// Where a picture of half-size `half` goes when its centre is let go at `at`: in line with nearby
/// objects or the field, else with a corner on the grid, else on a whole pixel. `invert` switches
/// to pixels if either of the first two is on, and else to the grid.
Snap snapped(const ToolContext& context, const ToolSettings& settings, Vec2 at, Vec2 half,
             bool invert, const Selection& ignored = {});

void draw_guides(const Snap& snap, const View& view, Sketch& sketch);

/// A motion with its smaller part dropped.
Vec2 axis_locked(Vec2 motion);

}  // namespace kasuri
