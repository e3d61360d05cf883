#include "editor/lab/trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "editor/lab/marks.hpp"
#include "editor/lab/roles.hpp"
#include "runtime/replay/coda.hpp"

namespace kasuri {
namespace {

/// A ball that has done nothing but bounce for this long is taken to be in a loop.
constexpr int loop_ticks = 20 * ticks_per_second;

/// A ball that meets the bar again so soon has not left it.
constexpr int rattle_ticks = 3;

/// Notes when each ball last got anywhere.
class LoopWatch {
 public:
  void look(const Stage& stage, int tick, const Events& events) {
    for (const Event& event : events.list) {
      const bool bounced = event.kind == EventKind::bounce || event.kind == EventKind::break_;
      if (!bounced && event.kind != EventKind::wall) continue;

      const Detail& detail = *events.detail(event);
      Ball& ball = balls_.try_emplace(event.who, Ball{tick}).first->second;
      const bool on_bar = bounced && is_controlled(stage, detail.other_kind);
      if (detail.other_hurt || (on_bar && tick - ball.met_bar > rattle_ticks)) ball.useful = tick;
      if (on_bar) ball.met_bar = tick;
    }
  }

  std::optional<BallLoop> loop(const Stage& stage, const World& world) const {
    for (const Body& body : ball_bodies(stage, world)) {
      const auto ball = balls_.find(body.key);
      if (ball != balls_.end() && !body.resting && world.tick - ball->second.useful >= loop_ticks) {
        return BallLoop{ball->second.useful, body.at};
      }
    }
    return std::nullopt;
  }

 private:
  struct Ball {
    int useful = 0;
    int met_bar = -loop_ticks;
  };

  std::map<Key, Ball> balls_;
};

/// The 97.5th percentile of Student's t. Past the table, the first terms of its series in 1/n.
double student_factor(std::size_t freedom) {
  constexpr std::array few{12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306};
  if (freedom <= few.size()) return few[freedom - 1];

  const auto n = static_cast<double>(freedom);
  return 1.96 + 2.372 / n + 2.823 / (n * n);
}

}  // namespace

Contender recorded_contender(InputLog inputs, const Start& start, bool ended) {
  const int ticks = inputs.ticks() + (ended ? coda_ticks : 0);
  return {"", std::move(inputs), start, ticks};
}

RunLog log_of(const Contender& contender, std::uint64_t seed) {
  RunLog log{.start = contender.start, .inputs = contender.inputs};
  log.start.seed = seed;
  if (contender.bot.empty()) log.inputs.append({}, contender.ticks - log.inputs.ticks());
  return log;
}

Task<Trial> play_trial(SharedStage stage, const Contender& contender, std::uint64_t seed,
                       std::function<void(const World&)> watch) {
  Start how = contender.start;
  how.seed = seed;
  World world = start(*stage, how);
  const std::unique_ptr<Bot> bot = make_bot(contender.bot, seed);

  Trial trial;
  Stepper stepper;
  LoopWatch loops;
  std::vector<Mark> marks;
  while (world.tick < contender.ticks && !world.over()) {
    const Input input = bot ? bot->play(*stage, world) : contender.inputs.at(world.tick + 1);
    const Events& events = stepper.step(*stage, world, input);
    loops.look(*stage, world.tick, events);
    if (watch) watch(world);

    marks.clear();
    add_marks(marks, *stage, world.tick, events);
    for (const Mark& mark : marks) {
      if (mark.kind != MarkKind::death) continue;
      trial.deaths.push_back(mark.at);
      trial.first_death = trial.first_death.value_or(mark.tick);
    }
    co_yield {};
  }

  trial.seed = seed;
  trial.outcome = world.outcome;
  trial.ticks = world.tick;
  trial.score = world.score;
  trial.fault = world.fault;
  if (!world.over()) trial.loop = loops.loop(*stage, world);
  co_return trial;
}

std::string describe(const Trial& trial) {
  if (!trial.fault.empty()) return trial.fault;
  if (trial.loop)
    return fmt::format("A ball is in an endless loop from tick {}", trial.loop->since);

  const char* how = trial.outcome == Outcome::won    ? "Won"
                    : trial.outcome == Outcome::lost ? "Lost"
                                                     : "Still playing";
  return fmt::format("{} at {}; score {}, deaths {}", how, clock_text(trial.ticks), trial.score,
                     trial.deaths.size());
}

Estimate share_estimate(std::size_t count, std::size_t of) {
  if (of == 0) return {0, 0, 1};

  constexpr double z = 1.96;
  const auto n = static_cast<double>(of);
  const double share = static_cast<double>(count) / n;
  const double middle = (share + z * z / (2 * n)) / (1 + z * z / n);
  const double spread =
      z * std::sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n);
  return {share, count == 0 ? 0 : middle - spread, count == of ? 1 : middle + spread};
}

std::optional<Estimate> mean_estimate(std::span<const double> samples) {
  if (samples.empty()) return std::nullopt;

  const auto n = static_cast<double>(samples.size());
  double sum = 0;
  for (const double sample : samples) {
    sum += sample;
  }
  const double mean = sum / n;
  if (samples.size() == 1) return Estimate{mean, mean, mean};

  double squares = 0;
  for (const double sample : samples) {
    squares += (sample - mean) * (sample - mean);
  }
  const double spread = student_factor(samples.size() - 1) * std::sqrt(squares / (n - 1) / n);
  return Estimate{mean, mean - spread, mean + spread};
}

Tally tally_of(std::span<const Trial> trials) {
  Tally tally;
  std::vector<double> deaths;
  std::vector<double> scores;
  std::vector<double> clears;
  for (const Trial& trial : trials) {
    deaths.push_back(static_cast<double>(trial.deaths.size()));
    scores.push_back(static_cast<double>(trial.score));
    if (trial.outcome == Outcome::won) clears.push_back(trial.ticks);
    if (trial.outcome == Outcome::lost) ++tally.losses;
    if (trial.loop) ++tally.loops;
  }

  tally.runs = trials.size();
  tally.wins = clears.size();
  tally.win_rate = share_estimate(tally.wins, tally.runs);
  tally.deaths = mean_estimate(deaths).value_or(Estimate{});
  tally.deaths.low = std::max(0.0, tally.deaths.low);
  tally.score = mean_estimate(scores).value_or(Estimate{});
  tally.ticks_to_clear = mean_estimate(clears);
  if (tally.ticks_to_clear) tally.ticks_to_clear->low = std::max(0.0, tally.ticks_to_clear->low);
  return tally;
}

}  // namespace kasuri
