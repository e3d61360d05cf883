#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "editor/lab/marks.hpp"
#include "editor/lab/runs/collection.hpp"
#include "editor/system/task.hpp"

// Where and how playtesters died, and which of those deaths another level would have spared.

namespace kasuri {

/// A death is judged from so long before it: too short for a person to have played otherwise.
constexpr int death_lead_ticks = 30;

/// For the worlds that deaths are judged from, in all.
constexpr std::size_t death_worlds_budget = std::size_t{256} << 20U;

struct Death {
  Mark mark;
  int clock = 0;      ///< World::clock(), which a return to a checkpoint sets back.
  std::string cause;  ///< "ship destroyed by orb"
  Vec2 fall;          ///< For a ball that left the view: the way out, as a unit vector.
  int judged_from = 0;
  std::shared_ptr<const World> before;  ///< On that tick. Null where memory was short.
};

struct StudiedRun {
  std::shared_ptr<const PlayerRun> run;

  /// False if it does not end as its file says. It then has no deaths, as they cannot be trusted.
  bool plays_as_recorded = false;
  std::vector<Death> deaths;
};

using StudiedRuns = std::vector<std::shared_ptr<const StudiedRun>>;

/// Plays each run as it was played, on all cores. Each may keep worlds of `bytes_a_run`.
Task<StudiedRuns> study_runs(PlayerRuns runs, std::size_t bytes_a_run);

/// What to say of a run that does not play as recorded.
Problem unfaithful_run(const PlayerRun& run);

enum class DeathVerdict {
  spared,
  dies,            ///< As before, if maybe on another tick.
  dies_otherwise,  ///< It escapes, and at once meets another end.
  unknown          ///< The other level no longer has what died, or the type of what killed it.
};

/// "spared", "dies", "dies_otherwise" or "unknown".
const char* name_of(DeathVerdict verdict);

/// A verdict for each death of each run.
using DeathVerdicts = std::vector<std::vector<DeathVerdict>>;

/// Carries the world before each death over to another stage, and plays the same inputs on it until
/// a coda after that death. Each is judged alone, so no verdict depends on an earlier one.
Task<DeathVerdicts> judge_deaths(StudiedRuns runs, SharedStage edited);

/// What some deaths add up to.
struct DeathCount {
  std::size_t deaths = 0;
  std::size_t spared = 0;
  std::size_t otherwise = 0;
  std::size_t unknown = 0;

  void add(DeathVerdict verdict);
};

}  // namespace kasuri
