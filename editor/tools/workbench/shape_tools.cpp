#include "editor/tools/workbench/shape_tools.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "editor/tools/drag.hpp"
#include "shared/level/limits.hpp"
#include "shared/text/text.hpp"

namespace kasuri::workbench {
namespace {

/// Of those at a point, the smallest, since a larger one can be taken somewhere else.
std::optional<std::size_t> hitbox_at(const Spot& spot, Vec2 at) {
  const Value hitboxes = spot.hitboxes();
  const Shape probe = Shape::circle(at, 3 * spot.pixel());
  std::optional<std::size_t> found;
  double least = 0;
  for (std::size_t i = 0; i < hitboxes.items().size(); ++i) {
    const Shape shape = shape_of(hitboxes.item(i));
    const double area = (shape.half.x + shape.radius) * (shape.half.y + shape.radius);
    if (!overlaps(probe, shape) || (found && area > least)) continue;

    found = i;
    least = area;
  }
  return found;
}

const char* step_of(ShapeGrip::Kind kind) {
  constexpr std::array steps{"Move hitbox", "Change radius", "Resize hitbox",
                             "Move point",  "Add point",     "Turn hitbox"};
  return steps.at(static_cast<std::size_t>(kind));
}

Cursor cursor_for(const ShapeGrip& grip, Vec2 center) {
  if (grip.kind != ShapeGrip::Kind::radius && grip.kind != ShapeGrip::Kind::extent) {
    return Cursor::hand;
  }
  if (grip.way.x != 0 && grip.way.y != 0) {
    const Vec2 out = grip.at - center;
    return out.x * out.y > 0 ? Cursor::resize_falling : Cursor::resize_rising;
  }
  const Vec2 out = grip.at - center;
  return std::abs(out.x) > std::abs(out.y) ? Cursor::resize_x : Cursor::resize_y;
}

/// Whether two segments have a point in common.
bool segments_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  const auto straddles = [](Vec2 from, Vec2 to, Vec2 one, Vec2 other) {
    return cross(to - from, one - from) * cross(to - from, other - from) <= 0;
  };
  const Rect first = Rect{a, a}.united({b, b}).grown(1e-9);
  return straddles(a, b, c, d) && straddles(c, d, a, b) &&
         first.overlaps(Rect{c, c}.united({d, d}));
}

}  // namespace

bool Spot::apply(std::string step, const Value& changed) const {
  return document.apply(std::move(step),
                        with_value(document.level(), Place() / "types" / type, changed));
}

void ShapeTools::take(std::optional<ShapeKind> pen) {
  pen_ = pen;
  outline_.clear();
}

PixelGrid ShapeTools::grid_for(const Spot& spot, const Pointer& pointer) const {
  return snaps != pointer.ctrl ? spot.grid : PixelGrid::fine();
}

Cursor ShapeTools::hover(const Spot& spot, std::optional<Pointer> pointer) {
  const Value hitboxes = spot.hitboxes();
  if (selected >= hitboxes.items().size()) selected.reset();
  pointer_ = pointer;
  hot_.reset();
  hovered_.reset();
  if (!pointer || pen_) return Cursor::arrow;

  if (selected) hot_ = grip_at(hitboxes.item(*selected), pointer->at, spot.pixel());
  if (hot_) return cursor_for(*hot_, shape_of(hitboxes.item(*selected)).center);

  hovered_ = hitbox_at(spot, pointer->at);
  return hovered_ ? Cursor::move : Cursor::arrow;
}

void ShapeTools::point_at(const Spot& spot, const Pointer& pointer) {
  hover(spot, pointer);
  if (!hot_) selected = hovered_;
}

void ShapeTools::show(const Spot& spot, const Value& hitbox) const {
  const Level& before = spot.document.settled_level();
  const Value& record = before.root["types"][spot.type];
  spot.document.update_gesture(
      with_value(before, Place() / "types" / spot.type,
                 with_hitbox_keyed(record, spot.frame, hold_->index, hitbox)));
}

void ShapeTools::press(const Spot& spot, const Pointer& pointer) {
  release(spot);
  const bool made_point = std::exchange(made_point_, false);
  if (pen_ == ShapeKind::polygon) return press_outline(spot, pointer);

  const Value hitboxes = spot.hitboxes();
  if (pen_) {
    spot.document.begin_gesture("Draw " + lower_case(shape_name(*pen_)));
    hold_ = Hold{.index = hitboxes.items().size(), .from = pointer};
    return;
  }

  // That is also how a double click on the first point closes a polygon and does no more.
  if (pointer.twice && made_point) return;

  point_at(spot, pointer);
  if (!selected) return;
  if (pointer.twice && hot_ && hot_->kind == ShapeGrip::Kind::point) return remove_point(spot);

  const ShapeGrip grip = hot_.value_or(ShapeGrip());
  spot.document.begin_gesture(step_of(grip.kind));
  hold_ = Hold{*selected, hitboxes.item(*selected), grip, pointer};
  if (grip.kind == ShapeGrip::Kind::side) {
    made_point_ = hold_->moved = true;
    drag(spot, pointer);
  }
}

void ShapeTools::drag(const Spot& spot, const Pointer& pointer) {
  pointer_ = pointer;

  // Esc and undo end the document's gesture, and with it this one.
  if (!spot.document.in_gesture()) hold_.reset();
  if (!hold_) return;

  // A click must neither round what was typed nor make a key.
  const bool is_grip = hold_->grip && hold_->grip->kind != ShapeGrip::Kind::body;
  const double wobble = is_grip ? 2 : drag_threshold;
  hold_->moved = hold_->moved || length(pointer.at - hold_->from.at) >= wobble * spot.pixel();
  if (!hold_->moved) return;

  const PixelGrid grid = grid_for(spot, pointer);
  if (!hold_->grip) {
    return show(spot, drawn_shape(pen_.value_or(ShapeKind::box), grid, hold_->from.at, pointer)
                          .value_or(Value()));
  }

  hold_->crossed.clear();
  if (const auto shape = dragged_shape(hold_->hitbox, *hold_->grip, grid, hold_->from, pointer)) {
    show(spot, *shape);
  } else {
    hold_->crossed = dragged_corners(hold_->hitbox, *hold_->grip, grid.point(pointer.at));
  }
}

void ShapeTools::release(const Spot& spot) {
  const std::optional<Hold> hold = std::exchange(hold_, std::nullopt);
  if (!hold || !spot.document.end_gesture() || hold->grip) return;

  selected = hold->index;
  pen_.reset();
}

bool ShapeTools::cancel(const Spot& spot) {
  if (hold_) {
    spot.document.cancel_gesture();
    hold_.reset();
    return true;
  }
  if (outlining()) {
    outline_.clear();
    return true;
  }
  return std::exchange(pen_, std::nullopt).has_value();
}

bool ShapeTools::closes_outline(const Spot& spot, const Pointer& pointer) const {
  if (outline_.size() < 3) return false;
  return length(pointer.at - outline_.front()) < 8 * spot.pixel() ||
         grid_for(spot, pointer).point(pointer.at) == outline_.front();
}

bool ShapeTools::can_extend_outline(Vec2 to) const {
  if (outline_.empty()) return true;

  const Vec2 last = outline_.back();
  if (to == last || std::ssize(outline_) >= limits::polygon_points) return false;
  if (outline_.size() == 1) return true;

  const Vec2 back = outline_[outline_.size() - 2] - last;
  if (cross(back, to - last) == 0 && dot(back, to - last) > 0) return false;
  for (std::size_t i = 0; i + 2 < outline_.size(); ++i) {
    if (segments_meet(outline_[i], outline_[i + 1], last, to)) return false;
  }
  return true;
}

void ShapeTools::press_outline(const Spot& spot, const Pointer& pointer) {
  const Vec2 to = grid_for(spot, pointer).point(pointer.at);
  const bool repeats = pointer.twice && outlining() && to == outline_.back();
  if (repeats || closes_outline(spot, pointer)) {
    close_outline(spot);
    made_point_ = true;
  } else if (can_extend_outline(to)) {
    outline_.push_back(to);
  }
}

void ShapeTools::close_outline(const Spot& spot) {
  const std::optional<Value> polygon = polygon_hitbox(outline_);
  if (!polygon) return;

  add(spot, "Draw polygon", *polygon);
  take(std::nullopt);
}

void ShapeTools::drop_last_point() {
  if (outlining()) outline_.pop_back();
}

std::optional<Value> ShapeTools::without_hot_point(const Spot& spot) const {
  if (!selected || !hot_ || hot_->kind != ShapeGrip::Kind::point) return std::nullopt;

  const Value hitbox = spot.hitboxes().item(*selected);
  std::vector<Vec2> corners = corners_of(hitbox);
  if (hot_->index >= corners.size()) return std::nullopt;

  corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(hot_->index));
  return with_corners(hitbox, corners);
}

bool ShapeTools::can_remove_point(const Spot& spot) const {
  return without_hot_point(spot).has_value();
}

void ShapeTools::remove_point(const Spot& spot) {
  const std::optional<Value> smaller = without_hot_point(spot);
  if (smaller) change_selected(spot, "Remove point", [&](const Value&) { return *smaller; });
  hot_.reset();
}

void ShapeTools::change_selected(const Spot& spot, std::string step,
                                 const std::function<Value(const Value&)>& change) {
  const Value hitboxes = spot.hitboxes();
  if (!selected || *selected >= hitboxes.items().size()) return;

  const Value changed = change(hitboxes.item(*selected));
  spot.apply(std::move(step), with_hitbox_keyed(spot.record(), spot.frame, *selected, changed));
  if (changed.is_null()) selected.reset();
}

void ShapeTools::add(const Spot& spot, std::string step, const Value& hitbox) {
  const Value hitboxes = spot.hitboxes();
  const std::size_t index = hitboxes.items().size();
  const Value added =
      with_hitbox_keyed(spot.record(), spot.frame, index, hitbox_copy(hitboxes, hitbox));
  if (spot.apply(std::move(step), added)) selected = index;
}

}  // namespace kasuri::workbench
