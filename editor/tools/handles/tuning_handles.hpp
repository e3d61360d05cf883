#pragma once

#include <optional>
#include <string>

#include "editor/tools/handles.hpp"
#include "editor/tools/handles/grips.hpp"

namespace kasuri {

/// The colours that say, in the inspector and on the canvas, what an edit changes.
constexpr Color type_reach_color{96, 165, 250, 255};
constexpr Color own_reach_color{251, 191, 36, 255};

/// Grips for hitboxes, zone dividers, velocity, path, wave and children, on the first selected
/// object.
class TuningHandles final : public Handles {
 public:
  ReachChoice reach;

  /// While this is set and nothing is selected, the grips are on it, and change its type.
  std::optional<Spawned> spawned;

  /// While this is set, each click adds a point to the path, and dragging bends the way there. A
  /// double click ends it.
  bool drawing_path = false;

  /// In editing, the selected object is shown with so many of its phases begun.
  std::size_t phase = 0;

  /// The frame that the object with the grips shows in play; empty in editing.
  std::optional<FrameId> live_frame;

  std::optional<Cursor> hover(const ToolContext& context, const Pointer& pointer) override;
  bool press(const ToolContext& context, const Pointer& pointer) override;
  void drag(const ToolContext& context, const Pointer& pointer) override;
  void release(const ToolContext& context) override;
  void cancel(const ToolContext& context) override;
  void draw(const ToolContext& context, Sketch& sketch) const override;

 private:
  struct Hold {
    Level level;
    Subject subject;
    Shown shown;
    TuningGrip grip;
    Pointer from;
    std::string reach_text;
    bool moved = false;
  };

  Subject subject_of(const ToolContext& context, const Pointer& pointer) const;
  std::optional<Shown> shown_of(const ToolContext& context) const;
  void press_to_draw(const ToolContext& context, const Shown& shown, const Pointer& pointer);
  void draw_statement(const ToolContext& context, const Shown& shown, const TuningGrip& grip,
                      Sketch& sketch) const;

  Pointer pointer_;
  std::optional<TuningGrip> hot_;
  std::optional<Hold> hold_;
};

}  // namespace kasuri
