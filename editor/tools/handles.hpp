#pragma once

#include <functional>
#include <optional>

#include "editor/document/document.hpp"
#include "editor/tools/live.hpp"
#include "editor/tools/pointer.hpp"
#include "editor/tools/sketch.hpp"
#include "editor/tools/view.hpp"

namespace kasuri {

/// What a tool works on.
struct ToolContext {
  Document& document;
  View view;
  double ui_scale = 1;

  /// Set during a playtest or a preview: how an object of the level is now, if it is in play.
  std::function<std::optional<Live>(std::size_t index)> live_object;

  /// How an object shows on the field, if it does.
  std::optional<Live> state_of(std::size_t index) const {
    if (live_object) return live_object(index);
    return Live{{document.level().objects[index].at}};
  }

  /// How near a grip the pointer must be, in the window's pixels.
  double grip_reach() const { return 7 * ui_scale; }
};

/// Grips on the selected objects. They get the first refusal of the left button, both in editing
/// and in play.
class Handles {
 public:
  virtual ~Handles() = default;

  /// The cursor to show, if a press here would be taken. Called each frame while no button is held,
  /// with a pointer far away when it is not over the canvas.
  virtual std::optional<Cursor> hover(const ToolContext& context, const Pointer& pointer) = 0;

  /// Whether it takes the press. If so, drags follow, and then release() or cancel(). The last drag
  /// is at the point of release.
  virtual bool press(const ToolContext& context, const Pointer& pointer) = 0;
  virtual void drag(const ToolContext& context, const Pointer& pointer) = 0;
  virtual void release(const ToolContext& context) = 0;
  virtual void cancel(const ToolContext& context) = 0;

  virtual void draw(const ToolContext& context, Sketch& sketch) const = 0;
};

}  // namespace kasuri
