#pragma once

#include <optional>
#include <string_view>

#include "editor/ui/canvas/minimap.hpp"
#include "editor/ui/canvas/navigation.hpp"
#include "editor/ui/editor.hpp"
#include "runtime/media/draw_list.hpp"
#include "shared/level/settings.hpp"

namespace kasuri {

/// Shows the current level, and gives the pointer to the tools.
class CanvasPanel {
 public:
  explicit CanvasPanel(Editor& editor);

  void draw(Rect area);

  /// Ends any drag, keeping or dropping what it did. Cancelling returns whether there was one.
  void finish_drag();
  bool cancel_drag();

  /// The point of the field under the pointer, while that is over the canvas.
  std::optional<Vec2> pointer_at() const { return pointer_at_; }

  /// Where the designer last pointed, or else the middle of the view.
  Vec2 paste_point();

  /// What the mouse does now.
  std::string_view hint() const;

 private:
  ToolContext context_for(Document& document);
  void prepare_view(Rect area);
  void navigate(bool hovered);
  void use_tools(const ToolContext& context, Canvas& canvas);
  void right_click(const ToolContext& context, const Pointer& pointer);
  void draw_context_menu();
  void draw_performance(Rect area, std::size_t drawn);

  Editor& editor_;
  DrawList scene_;
  Sketch sketch_;
  Minimap minimap_;
  Value settings_root_;
  Settings settings_;

  std::uint64_t dragged_document_ = 0;
  Panning panning_;
  bool held_ = false;
  std::optional<Vec2> pointer_at_;
  std::optional<Vec2> menu_at_;

  int draw_calls_ = 0;
};

/// Moves the view so that it shows the whole field.
void fit_level(Tab& tab);

/// The bar of the current tool's options, floating at the top of the canvas.
void draw_tool_options(Editor& editor, Rect area);

/// Tool options are preferences too.
void load_tool_options(Editor& editor);

void paint_sketch(const Sketch& sketch, Rect area, ImDrawList& list);

}  // namespace kasuri
