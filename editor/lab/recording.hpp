#pragma once

#include <optional>
#include <string>
#include <vector>

#include "editor/lab/logic_log.hpp"
#include "editor/lab/marks.hpp"
#include "editor/system/task.hpp"
#include "runtime/replay/playhead.hpp"

namespace kasuri {

/// A level as it would play once saved: written as JSON, read back and compiled.
Result<SharedStage> stage_as_saved(const Level& level, const Assets& assets);

/// The world at a log's `from_tick`.
Task<World> first_world(RunLog log);

/// For a task that plays a log from its start.
Progress progress_through(const RunLog& log, const World& world);

/// Where something that the player controls, or a ball, was on the field.
struct TrailPoint {
  Key key = 0;
  int tick = 0;
  bool controlled = false;
  Vec2 at;
  int taken_back = 0;  ///< As World::taken_back: a return to a checkpoint breaks a trail.
};

/// A run as far as it has been played, with what it takes to go back to any tick of it.
class Recording {
 public:
  /// Begins at the log's first_world(). Its inputs and tunings are not played: see rerun().
  Recording(RunLog log, World first, std::size_t budget);

  const RunLog& log() const { return log_; }
  int first_tick() const { return log_.from_tick; }
  int last_tick() const { return last_.tick; }
  const World& last() const { return last_; }

  const std::vector<Mark>& marks() const { return marks_; }
  const std::vector<TrailPoint>& trail() const { return trail_; }
  const LogicLog& logic() const { return logic_; }
  const Keyframes& keyframes() const { return keyframes_; }

  /// A hash of the events of each tick after the first.
  const std::vector<std::uint64_t>& digests() const { return digests_; }

  /// Plays one more tick. The game must not be over.
  const Events& extend(Stepper& stepper, Input input);

  /// Takes down one more tick that was played elsewhere, from the last world.
  void add(const World& world, Input input, const Events& events);

  /// Goes on under an edited stage.
  void tune(SharedStage stage);

  /// Takes in the marks of phantom hits, in order, from phantoms_known_until() up to a tick.
  void add_phantoms(const std::vector<Mark>& phantoms, int until);
  int phantoms_known_until() const { return phantoms_known_until_; }

  /// Forgets all after a tick.
  void truncate(int tick);

  void set_budget(std::size_t bytes) { keyframes_.set_budget(bytes); }
  void set_player(std::string player) { log_.player = std::move(player); }

  /// For going to a tick a little at a time.
  Playhead playhead_before(int tick) const { return {log_, keyframes_, tick}; }

  /// The world after a tick, bit for bit as it was played.
  World world_at(int tick) const;

  /// Why this run cannot be saved as a replay, if it cannot.
  std::optional<std::string> why_no_replay() const;
  Result<Replay> to_replay() const;

 private:
  void take_down(Input input, const Events& events);
  void add_trail(const Stage& stage, const Events& events);

  RunLog log_;
  World last_;
  Keyframes keyframes_;
  LogicLog logic_;
  std::vector<Mark> marks_;
  std::vector<TrailPoint> trail_;
  std::vector<std::uint64_t> digests_;
  int phantoms_known_until_ = 0;
};

/// Records a log's inputs on its first stage, until they or the game end.
Task<Recording> rerun(RunLog log, std::size_t budget = default_keyframe_budget);

/// Null for a run without one.
const Mark* first_death(const std::vector<Mark>& marks);
const Mark* last_death(const std::vector<Mark>& marks);

}  // namespace kasuri
