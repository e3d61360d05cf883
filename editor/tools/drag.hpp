#pragma once

#include <memory>

#include "editor/tools/handles.hpp"
#include "editor/tools/tool_settings.hpp"

namespace kasuri {

/// What a tool does from a press of the left button to its release.
class Drag {
 public:
  virtual ~Drag() = default;

  virtual void update(const ToolContext& context, const ToolSettings& settings,
                      const Pointer& pointer) = 0;
  virtual void end(const ToolContext& context) { context.document.end_gesture(); }
  virtual void cancel(const ToolContext& context) { context.document.cancel_gesture(); }
  virtual void draw(const ToolContext& /*context*/, Sketch& /*sketch*/) const {}

  /// Whether update() may be called again after its end, in a new gesture, with other settings.
  virtual bool can_be_redone() const { return false; }
};

/// A click may wobble by this many pixels, at 100%, before it is a drag.
constexpr double drag_threshold = 4;

inline bool has_left(const ToolContext& context, const Pointer& press, const Pointer& pointer) {
  return length(pointer.at - press.at) * context.view.zoom >= drag_threshold * context.ui_scale;
}

/// A readout beside the pointer.
inline Sketch::Label pointer_label(const ToolContext& context, Vec2 screen, std::string text) {
  return {screen + Vec2{16, 18} * context.ui_scale, std::move(text), {0, 0}};
}

}  // namespace kasuri
