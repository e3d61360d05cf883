#pragma once

#include <memory>
#include <vector>

#include "editor/tools/drag.hpp"

namespace kasuri {

/// Hands the left button to the handles or to the tool in hand. While the context has live
/// positions, only the handles work.
class Toolbox {
 public:
  ToolSettings settings;
  std::vector<Handles*> handles;

  /// For each frame with no button held. `pointer` is empty when it is not over the canvas.
  Cursor hover(const ToolContext& context, std::optional<Pointer> pointer);

  /// Whether anything took the press.
  bool press(const ToolContext& context, const Pointer& pointer);
  void drag(const ToolContext& context, const Pointer& pointer);
  void release(const ToolContext& context);
  void cancel(const ToolContext& context);
  bool busy() const { return drag_ != nullptr || holder_ != nullptr; }

  void draw(const ToolContext& context, Sketch& sketch);

  /// What a click would place, and the object that it would take.
  const std::vector<Object>& ghosts() const { return ghosts_; }
  std::optional<std::size_t> hovered() const { return hovered_; }

  /// Takes a tool. One that places needs a type, so it finds one if the palette has none picked.
  void take(Document& document, Tool tool);

  /// Picks a type in the palette. Unless a tool that places has been taken, it takes the one that
  /// suits the type.
  void pick_type(Document& document, const std::string& type);

  /// The type that is being dragged out of the palette, on this frame.
  std::string carried;

  /// Shows an object of a type at the pointer or, if it is `dropped`, places and selects it.
  void carry(const ToolContext& context, const Pointer& pointer, const std::string& type,
             bool dropped);

  /// Whether the last edit was a wall, a row, an arc or a ring of the tool in hand.
  bool can_reshape(const Document& document) const;

  /// Lays that out again if the settings have changed. While `held`, as by a slider, all such
  /// changes make one step.
  void reshape(const ToolContext& context, bool held);

 private:
  bool handles_work(const ToolContext& context) const;
  std::optional<Rect> resizable_bounds(const ToolContext& context);
  void forget_hover();

  std::unique_ptr<Drag> drag_;
  Handles* holder_ = nullptr;
  Pointer last_pointer_;
  ToolSettings last_settings_;
  bool tool_is_taken_ = false;  ///< The designer chose it, and not pick_type().

  /// The last drag, and the revision of the document that it left.
  std::unique_ptr<Drag> finished_;
  std::uint64_t finished_in_ = 0;
  std::uint64_t finished_at_ = 0;
  bool reshaping_ = false;

  std::vector<Object> ghosts_;
  Sketch guides_;
  std::optional<std::size_t> hovered_;
  std::optional<Vec2> corner_;
  std::string last_type_;

  /// The selection's bounds, and what they were worked out for.
  struct Bounds {
    std::uint64_t document = 0;
    std::uint64_t revision = 0;
    Selection selection;
    std::optional<Rect> area;
  } bounds_;
};

}  // namespace kasuri
