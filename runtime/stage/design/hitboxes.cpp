#include "runtime/stage/design/hitboxes.hpp"

#include <algorithm>

namespace kasuri::design {

std::vector<std::size_t> live_hitboxes(const Parts& parts) {
  std::vector<bool> plays(parts.clips.size());
  for (auto occasion = 0; occasion < static_cast<int>(Occasion::die); ++occasion) {
    for (int clip = parts.clip_for[static_cast<Occasion>(occasion)]; clip >= 0;) {
      const auto index = static_cast<std::size_t>(clip);
      clip = plays[index] ? -1 : parts.clips[index].second.goes_to;
      plays[index] = true;
    }
  }

  bool has_own = parts.clips.empty();
  for (std::size_t clip = 0; clip < plays.size(); ++clip) {
    has_own = has_own || (plays[clip] && parts.clips[clip].second.frames.front().key < 0);
  }

  std::vector<std::size_t> numbers;
  for_each_hitbox_run(parts, [&](const HitboxRun& run, FrameId key) {
    if (!(key.clip < 0 ? has_own : plays[static_cast<std::size_t>(key.clip)])) return;
    for (std::size_t i = 0; i < run.hitboxes.size(); ++i) {
      numbers.push_back(run.first + i);
    }
  });
  return numbers;
}

bool changes_hitboxes(const Kind& kind) {
  return std::any_of(kind.parts.clips.begin(), kind.parts.clips.end(),
                     [](const auto& clip) { return clip.second.frames.back().key >= 0; });
}

double furthest_from(Vec2 point, const Shape& shape) {
  double furthest = 0;
  for (const Vec2 corner : points_of(shape)) {
    furthest = std::max(furthest, length(corner - point));
  }
  return furthest + shape.radius;
}

}  // namespace kasuri::design
