#pragma once

#include <optional>

#include "editor/fit/fit.hpp"
#include "editor/ui/canvas/navigation.hpp"
#include "editor/ui/workbench/bench.hpp"

namespace kasuri::workbench {

/// Shows the frame large, on its pixel grid, and gives the pointer to the tools.
class LargeView {
 public:
  explicit LargeView(Bench& bench) : bench_(bench) {}

  /// `preview` shows in place of the frame's hitboxes.
  void draw(Rect area, const std::optional<Value>& preview);

  /// Moves the view so that it shows the picture and its hitboxes.
  void fit();

  std::optional<Vec2> pointer_at() const { return pointer_at_; }

 private:
  void use_tools(bool hovered);
  const HitboxFit& fit_for(const Value& hitboxes);
  void draw_scene(const Value& hitboxes);
  void draw_fit_legend(Rect area, const HitboxFit& fit);
  void draw_context_menu();

  Bench& bench_;
  DrawList scene_;
  Sketch sketch_;
  Panning panning_;
  std::optional<View> fitted_;  ///< The view as fit() last left it,
  int fitted_clip_ = -1;        ///< and the clip that it was for.
  std::optional<Vec2> pointer_at_;

  /// The fit, and what it was worked out for.
  HitboxFit fit_;
  Value fitted_hitboxes_;
  std::shared_ptr<const Silhouette> fitted_picture_;
};

}  // namespace kasuri::workbench
