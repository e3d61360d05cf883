#pragma once

#include <string>
#include <variant>
#include <vector>

#include "shared/level/parts.hpp"

namespace kasuri {

/// What a tool draws over the canvas, as plain data. Positions and radii are in the window's
/// pixels; line widths and text are scaled with the interface when they are painted.
struct Sketch {
  static constexpr Color clear{0, 0, 0, 0};
  static constexpr Color accent{96, 165, 250, 255};

  struct Line {
    std::vector<Vec2> points;
    Color color;
    double width = 1;
    bool dashed = false;
    bool arrow = false;  ///< It has a head at its last point.
  };

  struct Circle {
    Vec2 center;
    double radius = 0;
    Color line;
    Color fill = clear;
    double width = 1;
  };

  struct Box {
    Rect area;
    Color line;
    Color fill = clear;
    double width = 1;
  };

  /// Something to take hold of. All tools' grips look alike.
  struct Grip {
    enum class Form { square, round, diamond };

    Vec2 center;
    Form form = Form::square;
    Color color = accent;
    bool hot = false;  ///< Under the pointer, or held.
  };

  /// Text, which is moved as needed to stay on the canvas.
  struct Label {
    Vec2 at;
    std::string text;
    Vec2 pivot{0.5, 0.5};  ///< The part of it that is at `at`: (0, 0) is its top left.
    Color color;
    bool plate = true;  ///< On a dark plate.
  };

  using Mark = std::variant<Line, Circle, Box, Grip, Label>;
  std::vector<Mark> marks;

  template <class Kind>
  void add(Kind mark) {
    marks.emplace_back(std::move(mark));
  }
};

}  // namespace kasuri
