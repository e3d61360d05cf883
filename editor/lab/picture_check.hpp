#pragma once

#include <optional>
#include <vector>

#include "editor/fit/picture_gap.hpp"
#include "editor/lab/marks.hpp"
#include "editor/lab/track.hpp"
#include "editor/system/task.hpp"
#include "runtime/replay/playhead.hpp"

// Whether what a player sees agrees with what hit.

namespace kasuri {

/// Pictures that are nearer than this, in pixels, look as if they touch.
constexpr double seeming_touch = 0.5;

/// A hit is fair if the pictures touch within so many ticks of it, for nobody could have got out of
/// the way in that time.
constexpr int fair_ticks = 12;

/// One of two objects at some moment, and how it would go on if nothing came of their meeting.
struct Passage {
  std::uint32_t kind = 0;
  Pose pose;
  Vec2 motion;        ///< In a tick.
  double health = 1;  ///< The share that it had left, which a sprite may show.
  bool frame_is_new = false;
};

Passage passage_of(const Track& track, double time);

struct PictureCheck {
  PosedPicture who;
  PosedPicture other;
  PictureGap gap;  ///< At that moment.

  /// In how many ticks they touch if both go straight on, or for a negative number, how long ago
  /// they did. It is empty if that is not within `fair_ticks`.
  std::optional<double> touch;

  double least = 0;  ///< With no `touch`: about how near they come in that time.
};

/// Compares objects' pictures. It keeps what it has decoded, so one serves a whole run, on one
/// thread at a time.
class PictureChecker {
 public:
  /// Nothing if either has no picture to show.
  std::optional<PictureCheck> check(const Stage& stage, const Passage& who, const Passage& other);

 private:
  PosedPicture picture_after(const Stage& stage, const Passage& passage, double ticks);

  Pictures pictures_;
  Silhouettes silhouettes_;
};

/// Of some marks of hits, in order, the phantoms: those whose pictures have no `touch`. The
/// playhead must be of their run, and the checker must outlive the task.
Task<std::vector<Mark>> phantoms_among(std::vector<Mark> hits, Playhead playhead,
                                       PictureChecker& checker);

}  // namespace kasuri
