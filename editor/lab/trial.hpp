#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "editor/lab/bot.hpp"
#include "editor/system/task.hpp"
#include "runtime/replay/run_log.hpp"

namespace kasuri {

/// Who plays a run that nobody watches: a bot, or else recorded inputs.
struct Contender {
  std::string bot;
  InputLog inputs;
  Start start;  ///< Its seed is replaced by each run's.
  int ticks = bot_tick_limit;
};

/// For recorded inputs. If their run had ended, a coda follows them.
Contender recorded_contender(InputLog inputs, const Start& start, bool ended);

/// What it takes to watch one of their runs, but for the stage.
RunLog log_of(const Contender& contender, std::uint64_t seed);

/// A ball that was still going round when its run stopped.
struct BallLoop {
  int since = 0;  ///< The tick on which it last hurt something or left the player's bar.
  Vec2 at;
};

/// How one run went.
struct Trial {
  std::uint64_t seed = 0;
  Outcome outcome = Outcome::playing;
  int ticks = 0;
  std::int64_t score = 0;
  std::vector<Vec2> deaths;  ///< On the field.
  std::optional<int> first_death;
  std::optional<BallLoop> loop;
  std::string fault;

  bool dies() const { return first_death || outcome == Outcome::lost; }

  /// The tick of its first death, or else its last.
  int fateful_tick() const { return first_death.value_or(ticks); }
};

/// "Won at 0:35.2; score 900, deaths 1"
std::string describe(const Trial& trial);

/// Plays one run, a tick at each step. `watch`, if set, is called after each. The contender must
/// outlive the task.
Task<Trial> play_trial(SharedStage stage, const Contender& contender, std::uint64_t seed,
                       std::function<void(const World&)> watch);

/// An estimate with its 95% confidence interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// Wilson's interval for a share.
Estimate share_estimate(std::size_t count, std::size_t of);

/// Student's interval for a mean. Nothing for no samples.
std::optional<Estimate> mean_estimate(std::span<const double> samples);

/// What many runs add up to.
struct Tally {
  std::size_t runs = 0;
  std::size_t wins = 0;
  std::size_t losses = 0;
  std::size_t loops = 0;
  Estimate win_rate;
  Estimate deaths;
  Estimate score;
  std::optional<Estimate> ticks_to_clear;  ///< Of the wins.
};

Tally tally_of(std::span<const Trial> trials);

}  // namespace kasuri
