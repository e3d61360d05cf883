#include "editor/ui/playtest/play_camera.hpp"

#include <cmath>

namespace kasuri {
namespace {

constexpr double closest_play_zoom = 8;
constexpr double glide_seconds = 0.06;

}  // namespace

void PlayCamera::frame_game() {
  *this = {};
}

void PlayCamera::frame(Rect area) {
  closer_ = area;
  free_ = false;
  gliding_ = true;
}

void PlayCamera::draw_back() {
  if (!closer_) return;

  closer_.reset();
  free_ = false;
  gliding_ = true;
}

bool PlayCamera::move(View& view, Rect game, double seconds, double ui_scale) {
  if (left_at_ && (left_at_->center != view.center || left_at_->zoom != view.zoom)) {
    free_ = true;
    gliding_ = false;
  }

  if (free_) {
    view.center += game.min - scroll_;
  } else {
    const double margin = closer_ ? 8 * ui_scale : 0;
    const View goal = fitted(view, closer_.value_or(game), margin, closest_play_zoom * ui_scale);
    const double rest =
        length(goal.center - view.center) * view.zoom + 400 * std::abs(goal.zoom / view.zoom - 1);
    gliding_ = gliding_ && rest > 2;

    // The width of what shows changes evenly with the centre, so that the goal does not swing out.
    const double share = gliding_ ? 1 - std::exp(-seconds / glide_seconds) : 1;
    view.center = gliding_ ? lerp(view.center, goal.center, share) : goal.center;
    view.zoom = gliding_ ? 1 / std::lerp(1 / view.zoom, 1 / goal.zoom, share) : goal.zoom;
  }
  scroll_ = game.min;
  left_at_ = view;
  return gliding_;
}

}  // namespace kasuri
