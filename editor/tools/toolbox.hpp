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

  /// Picks a type in the palette, and a tool that places it.
  void pick_type(Document& document, const std::string& type);

 private:
  bool handles_work(const ToolContext& context) const;
  std::optional<Rect> resizable_bounds(const ToolContext& context);
  void forget_hover();

  std::unique_ptr<Drag> drag_;
  Handles* holder_ = nullptr;
  Pointer last_pointer_;
  ToolSettings last_settings_;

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
