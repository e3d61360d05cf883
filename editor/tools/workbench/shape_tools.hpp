#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "editor/document/document.hpp"
#include "editor/document/hitbox_keys.hpp"
#include "editor/tools/sketch.hpp"
#include "editor/tools/workbench/shape_grips.hpp"

namespace kasuri::workbench {

/// One frame of a type, as the workbench shows it: with the object's centre at the view's origin.
struct Spot {
  Document& document;
  std::string type;
  FrameId frame;
  View view;
  PixelGrid grid;
  double ui_scale = 1;

  const Value& record() const { return document.level().root["types"][type]; }
  Value hitboxes() const { return hitboxes_shown(record(), frame); }

  /// The length of one of the interface's pixels on the bench.
  double pixel() const { return ui_scale / view.zoom; }

  /// One undo step that gives the type this record.
  bool apply(std::string step, const Value& changed) const;
};

/// What the left button does to the hitboxes of a frame. Each gesture is one undo step.
class ShapeTools {
 public:
  bool snaps = true;  ///< To the picture's pixels. Ctrl inverts it.

  /// An index in the frame's hitboxes.
  std::optional<std::size_t> selected;

  /// The kind of shape that the next gesture draws. With none, it selects and drags.
  std::optional<ShapeKind> pen() const { return pen_; }
  void take(std::optional<ShapeKind> pen);

  /// For each frame with no button held. `pointer` is empty when it is not over the bench.
  Cursor hover(const Spot& spot, std::optional<Pointer> pointer);

  void press(const Spot& spot, const Pointer& pointer);
  void drag(const Spot& spot, const Pointer& pointer);
  void release(const Spot& spot);
  bool dragging() const { return hold_.has_value(); }

  /// Drops a drag, or else the polygon being drawn, or else the pen. Returns whether it had any.
  bool cancel(const Spot& spot);

  /// Whether a polygon has been begun, and is not closed yet.
  bool outlining() const { return !outline_.empty(); }
  void close_outline(const Spot& spot);
  void drop_last_point();

  /// Selects what is under the pointer, as a click would.
  void point_at(const Spot& spot, const Pointer& pointer);

  /// Whether the pointer is on a point that its polygon can do without, and removing that point.
  bool can_remove_point(const Spot& spot) const;
  void remove_point(const Spot& spot);

  /// Keys what `change` makes of the selected hitbox, as one undo step. Null removes it.
  void change_selected(const Spot& spot, std::string step,
                       const std::function<Value(const Value&)>& change);

  /// Keys one more hitbox, and selects it.
  void add(const Spot& spot, std::string step, const Value& hitbox);

  void draw(const Spot& spot, Sketch& sketch) const;

  /// What the mouse does now.
  std::string hint() const;

 private:
  struct Hold {
    std::size_t index = 0;
    Value hitbox;                   ///< As it was at the press. Null for one being drawn.
    std::optional<ShapeGrip> grip;  ///< Empty for one being drawn.
    Pointer from;
    bool moved = false;
    std::vector<Vec2> crossed;  ///< The polygon that the pointer asks for, if it cannot be.
  };

  PixelGrid grid_for(const Spot& spot, const Pointer& pointer) const;
  std::optional<Value> without_hot_point(const Spot& spot) const;
  void show(const Spot& spot, const Value& hitbox) const;
  void press_outline(const Spot& spot, const Pointer& pointer);
  bool closes_outline(const Spot& spot, const Pointer& pointer) const;
  bool can_extend_outline(Vec2 to) const;
  void draw_outline(const Spot& spot, Sketch& sketch) const;
  void draw_hold(const Spot& spot, Sketch& sketch) const;

  std::optional<ShapeKind> pen_;
  std::optional<Pointer> pointer_;
  std::optional<ShapeGrip> hot_;
  std::optional<std::size_t> hovered_;
  std::optional<Hold> hold_;
  std::vector<Vec2> outline_;

  /// The last press made a point, so the second half of a double click must not remove it.
  bool made_point_ = false;
};

}  // namespace kasuri::workbench
