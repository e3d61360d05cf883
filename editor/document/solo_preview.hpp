#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "editor/document/rehearsal.hpp"

namespace kasuri {

/// How long a preview plays before it starts again, unless it has less or more to show.
constexpr int preview_ticks = 10 * ticks_per_second;

/// Whether a record of type keys has anything to show of this aspect.
bool has_aspect(const Value& record, Aspect aspect);

/// The aspect that a type key bears on, if any.
std::optional<Aspect> aspect_of_key(const std::string& key);

/// One object alone, playing over and over. It finds out how long a showing should be, and how much
/// of the field it needs.
class SoloPreview {
 public:
  /// The arguments are those of solo().
  static Result<SoloPreview> make(const Level& level, const Assets& assets, const Value& record,
                                  std::optional<Vec2> at, Aspect aspect, std::size_t phase);

  const Stage& stage() const { return playhead_.stage(); }
  const World& world() const { return playhead_.world(); }
  const std::vector<Vec2>& trail() const { return trail_; }
  Rect area() const { return area_; }

  /// How many objects have been made since the start, and are still there.
  std::size_t in_flight() const {
    return world().live_spawned - std::min(carried_, world().live_spawned);
  }

  /// What is being pressed.
  Input input() const { return playhead_.log().inputs.at(world().tick); }

  /// Why play has stopped; empty if it has not.
  std::string fault() const;

  /// Goes to the moment that is `ticks` after the first showing began or, while `resting`, to the
  /// one with most to see. It returns the time that is on show, which falls behind when play is too
  /// heavy for a frame.
  double show(double ticks, bool resting);

 private:
  SoloPreview(Stage stage, const Parts& parts, Aspect aspect);

  Playhead playhead_;
  std::size_t carried_ = playhead_.world().live_spawned;
  std::vector<Vec2> trail_;
  Rect area_;
  int length_ = preview_ticks;  ///< Of one showing.
  bool runs_out_ = false;       ///< Its weapons fire only so many times.
  std::size_t most_in_flight_ = 0;
  int busiest_tick_ = 0;
};

}  // namespace kasuri
