#pragma once

namespace kasuri {

/// The faults that a level is played with, because its `rules` version had them and its hashes must
/// hold. This is all that the simulation knows of versions. docs/upgrading.md describes each.
struct Faults {
  /// A path heads for its next point, and an option for its place, whatever has stopped or turned
  /// the object, and ever faster.
  bool paths_ignore_bounces = false;

  /// Where a ball rests on its bar is also taken for where its path began.
  bool seat_is_path_origin = false;

  /// A wall that moves is taken to close on a ball, even if the wall opposite moves with it.
  /// A ball that is stopped within a tick stands still while walls move into it.
  bool gaps_are_taken_for_still = false;

  /// An option's heading is the direction of its own motion, even if that is only rounding. So is
  /// that of a ship which has reached the pointer. Nor does an option follow its owner when a phase
  /// gives or takes `control`.
  bool options_head_by_rounding = false;

  /// `changeDirection` does not set what `sequence` counts from, and `repeat` runs only one action.
  bool patterns_depart_from_reference = false;

  /// The grace time ends even while the object is still inside what it came back in.
  bool grace_ends_inside_harm = false;

  /// Followers of an object that an edge turns, and objects that grow past an edge that clamps
  /// them, are put right only on the next tick.
  bool edges_act_a_tick_late = false;

  /// What a clamping edge took from a ball's motion is still taken after a bounce in that tick.
  bool clamp_outlasts_bounce = false;

  /// Where left and right are alike, one is always chosen, so a mirrored level does not play
  /// mirrored: for a copy of a ball, a ball at the very centre of something, a centre on an edge
  /// that wraps, and a target that is straight behind or on the same spot.
  bool ties_lean_one_way = false;

  /// The event of a lost life names an option of the ship, if that is of the ship's category.
  bool life_is_lost_by_option = false;

  /// The limit on work counts how the broad phase searched, and not only what it found.
  bool work_counts_searching = false;
};

}  // namespace kasuri
