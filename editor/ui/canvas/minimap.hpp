#pragma once

#include <imgui.h>

#include <cstdint>

#include "shared/level/settings.hpp"

namespace kasuri {

struct Editor;

/// The whole field in a corner of the canvas, while much of it is out of view. A click or a drag on
/// it moves the view.
class Minimap {
 public:
  void draw(Editor& editor, const Settings& settings, Rect canvas);

 private:
  ImTextureID texture_{};
  std::uint64_t document_ = 0;
  std::uint64_t revision_ = 0;
  Vec2 size_;
};

}  // namespace kasuri
