#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "shared/geometry/vec2.hpp"

// The BulletML interpreter. All that it remembers is in a PatternRun.

namespace kasuri {

struct Pattern;

/// How the one who runs a pattern moves.
struct PatternMotion {
  double direction = 180;  ///< Kept at speed 0 too, and not wrapped.
  double speed = 0;        ///< May be negative.
  Vec2 drift;              ///< What `accel` has added.

  Vec2 velocity() const;
};

/// A value on its way to another.
struct PatternRamp {
  double from = 0;
  double to = 0;
  std::int32_t began = 0;
  std::int32_t ticks = -1;  ///< Negative while nothing changes.
};

/// An action that has begun.
struct PatternFrame {
  std::uint32_t action = 0;
  std::uint32_t next = 0;    ///< Its next command.
  std::int32_t repeats = 0;  ///< How many more times it starts again.
  std::uint16_t first_parameter = 0;
  std::uint16_t parameter_count = 0;
};

/// One top action, or all the actions of a bullet.
struct PatternStrand {
  std::vector<PatternFrame> frames;
  std::vector<double> parameters;
  std::int32_t wakes = 0;
  std::optional<double> last_direction;  ///< What `sequence` counts from.
  std::optional<double> last_speed;
  PatternRamp direction;
  PatternRamp speed;
  PatternRamp drift_x;
  PatternRamp drift_y;
};

/// How far a weapon or a bullet has come in a pattern. A plain value: copy it to keep a moment.
/// Starting it again keeps its memory.
struct PatternRun {
  /// The caller may set this between ticks, for a runner that something else moves.
  PatternMotion motion;

  std::vector<PatternStrand> strands;  ///< The first `strand_count` are in use.
  std::uint32_t strand_count = 0;
  std::uint32_t bullet = 0;       ///< A bullet's place in the pattern, from 1; 0 for a weapon.
  std::uint32_t next_action = 0;  ///< Of that bullet.
  std::uint32_t inherited = 0;    ///< How many parameters that bullet was given.
  std::uint32_t draws = 0;
  std::int32_t tick = 0;  ///< How many it has played.
  std::uint64_t pattern_hash = 0;

  /// False before it starts, and after it finishes or vanishes.
  bool running() const { return strand_count > 0; }
  void stop() { strand_count = 0; }

  /// Whether the next tick can read the aim. When not, the caller need not work it out.
  bool needs_aim() const;

  /// About how much memory a copy takes besides the struct itself.
  std::size_t bytes() const;
};

struct PatternShot {
  double direction = 0;  ///< In [0, 360]: which of the two ends decides how a half turn goes.
  double speed = 0;
  bool acts = false;  ///< It has actions, so it needs a run of its own: see start_shot().
  std::uint32_t bullet = 0;
  std::uint32_t first_parameter = 0;
  std::uint32_t parameter_count = 0;
};

/// Shots in the order of firing. play_pattern() adds to them; keep one of these and clear it.
struct PatternShots {
  std::vector<PatternShot> list;
  std::vector<double> parameters;

  void clear() {
    list.clear();
    parameters.clear();
  }
};

/// What a pattern can see on one tick.
struct PatternView {
  double aim = 180;  ///< The direction from the runner to its target.
  double rank = 0.5;
  std::uint64_t key = 0;  ///< For `$rand`: the same on each tick of a run, and no other run's.

  /// Plays as rules 1 did where that differs from libbulletml.
  bool departs_from_reference = false;
};

enum class PatternStatus {
  running,
  finished,  ///< Nothing is left to do; also for a run that was not running.
  vanished,
  ran_away,  ///< It used up the steps. The run has stopped.
  too_deep   ///< Its actions call each other past the limit. The run has stopped.
};

struct PatternTick {
  PatternStatus status = PatternStatus::running;
  bool steered = false;  ///< It changed `motion`.
};

/// Starts a weapon's top actions. It leaves `motion` as it is, and `$rand` goes on with new draws,
/// so that a loop does not repeat itself. Set `draws` to 0 for a new weapon.
void start_pattern(PatternRun& run, const Pattern& pattern);

/// Starts a bullet's own run, with its motion. Play it first on the tick after the shot.
void start_shot(PatternRun& run, const Pattern& pattern, const PatternShots& shots,
                const PatternShot& shot);

/// Plays one tick, taking what it uses from `steps`. Call it before the runner moves. A run that
/// was started with another pattern finishes at once, so it is safe to edit a file in play.
PatternTick play_pattern(PatternRun& run, const Pattern& pattern, const PatternView& view,
                         std::size_t& steps, PatternShots& shots);

}  // namespace kasuri
