#pragma once

namespace kasuri {

enum class Tool { select, brush, erase, wall, row, arc, ring };

/// Whether a tool places objects of the palette's type.
constexpr bool places(Tool tool) {
  return tool != Tool::select && tool != Tool::erase;
}

/// The tool in hand, and its options.
struct ToolSettings {
  Tool tool = Tool::select;
  int count = 8;        ///< Of a row, an arc or a ring.
  double gap = 0;       ///< Between the objects of a wall or a brush stroke.
  double bend = 90;     ///< The degrees that an arc turns through; negative bends the other way.
  bool mirror = false;  ///< About the field's centre line.

  double grid = 16;
  bool snap_to_grid = false;
  bool snap_to_objects = false;

  static constexpr int most_count = 1000;

  friend bool operator==(const ToolSettings&, const ToolSettings&) = default;
};

}  // namespace kasuri
