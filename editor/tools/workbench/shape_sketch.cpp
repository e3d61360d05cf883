#include "editor/document/number_text.hpp"
#include "editor/tools/workbench/shape_tools.hpp"

// What the workbench's tools show of themselves.

namespace kasuri::workbench {
namespace {

constexpr Color refused_color{250, 116, 116, 255};
constexpr Color pen_color{244, 246, 250, 255};

std::vector<Vec2> on_screen(const Spot& spot, std::vector<Vec2> points) {
  for (Vec2& point : points) {
    point = spot.view.to_screen(point);
  }
  return points;
}

std::string place_text(Vec2 at) {
  return short_number(rounded_to(at.x, 0.01)) + ", " + short_number(rounded_to(at.y, 0.01));
}

void sketch_readout(const Spot& spot, Sketch& sketch, const Pointer& pointer, std::string text,
                    Color color = {}) {
  sketch.add(
      Sketch::Label{pointer.screen + Vec2{16, 18} * spot.ui_scale, std::move(text), {0, 0}, color});
}

void sketch_shape_grip(const Spot& spot, Sketch& sketch, const ShapeGrip& grip, bool hot) {
  using Kind = ShapeGrip::Kind;
  const Vec2 at = spot.view.to_screen(grip.at);
  if (grip.kind == Kind::side) {
    sketch.add(Sketch::Circle{at, 6.5 * spot.ui_scale, Sketch::accent, {12, 14, 22, 255}});
    for (const Vec2 arm : {Vec2{3.5, 0} * spot.ui_scale, Vec2{0, 3.5} * spot.ui_scale}) {
      sketch.add(Sketch::Line{{at - arm, at + arm}, pen_color, 1.5});
    }
    return;
  }
  if (grip.kind != Kind::turn) {
    const auto form =
        grip.kind == Kind::point ? Sketch::Grip::Form::round : Sketch::Grip::Form::square;
    sketch.add(Sketch::Grip{at, form, Sketch::accent, hot});
    return;
  }

  Sketch::Line arrow{{}, hot ? pen_color : Sketch::accent, 1.5, false, true};
  for (int degrees = 130; degrees <= 430; degrees += 25) {
    arrow.points.push_back(at + direction(degrees) * (5.5 * spot.ui_scale));
  }
  sketch.add(Sketch::Circle{at, 10 * spot.ui_scale, Sketch::clear, {12, 14, 22, 220}});
  sketch.add(std::move(arrow));
}

}  // namespace

void ShapeTools::draw_outline(const Spot& spot, Sketch& sketch) const {
  const std::vector<Vec2> points = on_screen(spot, outline_);
  sketch.add(Sketch::Line{points, {8, 10, 14, 200}, 3.5});
  sketch.add(Sketch::Line{points, pen_color, 1.5});

  const bool closes = pointer_ && closes_outline(spot, *pointer_);
  if (pointer_) {
    const Vec2 to = closes ? outline_.front() : grid_for(spot, *pointer_).point(pointer_->at);
    const bool allowed = closes ? polygon_hitbox(outline_).has_value()
                                : to == outline_.back() || can_extend_outline(to);
    const Color color = allowed ? pen_color : refused_color;
    sketch.add(Sketch::Line{{points.back(), spot.view.to_screen(to)}, color, 1.5});
    sketch.add(
        Sketch::Line{{spot.view.to_screen(to), points.front()}, {244, 246, 250, 110}, 1, true});
    sketch_readout(spot, sketch, *pointer_,
                   !allowed ? "A polygon cannot cross itself"
                   : closes ? "Click to close"
                            : place_text(to),
                   color);
  }
  for (std::size_t i = 0; i < points.size(); ++i) {
    sketch.add(
        Sketch::Grip{points[i], Sketch::Grip::Form::round, Sketch::accent, i == 0 && closes});
  }
}

void ShapeTools::draw_hold(const Spot& spot, Sketch& sketch) const {
  using Kind = ShapeGrip::Kind;
  const Value hitbox = spot.hitboxes().item(hold_->index);
  if (!hold_->moved || !pointer_ || hitbox.is_null()) return;

  if (!hold_->crossed.empty()) {
    std::vector<Vec2> points = on_screen(spot, hold_->crossed);
    points.push_back(points.front());
    sketch.add(Sketch::Line{std::move(points), refused_color, 1.5, true});
    return sketch_readout(spot, sketch, *pointer_, "A polygon cannot cross itself", refused_color);
  }

  const Kind kind = hold_->grip ? hold_->grip->kind : Kind::extent;
  const std::vector<Vec2> corners = corners_of(hitbox);
  std::string text = measures_of(to_hitbox(hitbox));
  if (kind == Kind::turn) {
    const GripTurn turn = turn_of(hold_->hitbox, hold_->from, *pointer_);
    const Vec2 pivot = spot.view.to_screen(turn.pivot);
    sketch.add(Sketch::Line{{pivot, pointer_->screen}, pen_color, 1, true});
    sketch.add(Sketch::Grip{pivot, Sketch::Grip::Form::diamond});
    text = short_number(rounded_to(turn.degrees, 0.01)) + "\u00b0";
  } else if (kind == Kind::body) {
    text = "Offset " + place_text(to_hitbox(hitbox).offset);
  } else if (kind == Kind::point || kind == Kind::side) {
    const std::size_t index = hold_->grip->index + (kind == Kind::side ? 1 : 0);
    if (index < corners.size()) text = place_text(corners[index]);
  }
  sketch_readout(spot, sketch, *pointer_, std::move(text));
}

void ShapeTools::draw(const Spot& spot, Sketch& sketch) const {
  if (outlining()) return draw_outline(spot, sketch);

  if (pen_ && !hold_ && pointer_) {
    const PixelGrid grid = grid_for(spot, *pointer_);
    const bool round = pen_ == ShapeKind::circle || pen_ == ShapeKind::capsule;
    const Vec2 start = (round ? grid.halved() : grid).point(pointer_->at);
    sketch.add(Sketch::Grip{spot.view.to_screen(start), Sketch::Grip::Form::diamond});
    sketch_readout(spot, sketch, *pointer_, place_text(start));
  }

  const Value hitbox = selected && !pen_ ? spot.hitboxes().item(*selected) : Value();
  const bool turning =
      hold_ && hold_->moved && hold_->grip && hold_->grip->kind == ShapeGrip::Kind::turn;
  if (!hitbox.is_null() && !turning) {
    for (const ShapeGrip& grip : grips_of_hitbox(hitbox, spot.pixel())) {
      sketch_shape_grip(spot, sketch, grip, !hold_ && hot_ == grip);
    }
    if (!hold_ && hot_ && hot_->kind == ShapeGrip::Kind::side) {
      sketch_shape_grip(spot, sketch, *hot_, true);
    }
  }
  if (hold_) draw_hold(spot, sketch);
}

std::string ShapeTools::hint() const {
  if (outlining()) {
    return "Click to add a point  ·  Click the first, or Enter, to close  ·  Backspace takes one "
           "back  ·  Esc cancels";
  }
  if (pen_ == ShapeKind::polygon) return "Click each corner in turn  ·  Ctrl inverts snapping";
  if (pen_ == ShapeKind::circle) return "Drag from the centre outward  ·  Ctrl inverts snapping";
  if (pen_ == ShapeKind::box) return "Drag from corner to corner  ·  Shift makes a square";
  if (pen_) return "Drag from end to end  ·  Shift keeps to 45\u00b0";

  const std::optional<ShapeGrip> grip = hold_ ? hold_->grip : hot_;
  switch (grip ? grip->kind : ShapeGrip::Kind::body) {
    case ShapeGrip::Kind::radius:
      return "Drag to change the radius  ·  Ctrl inverts snapping";
    case ShapeGrip::Kind::extent:
      return "Drag to resize  ·  Alt keeps the centre  ·  Ctrl inverts snapping";
    case ShapeGrip::Kind::point:
      return "Drag to move the point  ·  Double-click removes it  ·  Ctrl inverts snapping";
    case ShapeGrip::Kind::side:
      return "Click or drag to add a point";
    case ShapeGrip::Kind::turn:
      return "Drag to turn  ·  Shift: steps of 15\u00b0  ·  Alt: about the picture's centre";
    case ShapeGrip::Kind::body:
      break;
  }
  if (selected || hovered_) {
    return "Drag to move  ·  Arrows nudge  ·  R turns  ·  X and Y mirror  ·  Right-click for more";
  }
  return "C, B, A and P draw  ·  Comma and full stop change the frame  ·  Wheel zooms  ·  Esc goes "
         "back";
}

}  // namespace kasuri::workbench
