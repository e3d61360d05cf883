// Where BulletML's specification is silent, this does what libbulletml does, since that is what
// existing patterns were tuned against.

#include "shared/pattern/pattern_run.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "shared/geometry/angle.hpp"
#include "shared/pattern/pattern.hpp"

namespace kasuri {
namespace {

/// Into [0, 360]. Whole turns above 0 give 360.
double folded_direction(double degrees) {
  const double wrapped = wrap_degrees(degrees);
  return wrapped == 0 && degrees > 0 ? 360 : wrapped;
}

/// The shorter turn. A half turn goes the way that passes straight up.
double pattern_turn(double from, double to) {
  const double direct = to - from;
  const double around = direct > 0 ? direct - 360 : direct + 360;
  if (std::abs(around) > 180 && std::abs(direct) > 180) return turn_between(from, to);
  return std::abs(direct) < std::abs(around) ? direct : around;
}

bool is_ramping(const PatternRamp& ramp) {
  return ramp.ticks >= 0;
}

bool is_changing(const PatternStrand& strand) {
  return is_ramping(strand.direction) || is_ramping(strand.speed) || is_ramping(strand.drift_x) ||
         is_ramping(strand.drift_y);
}

void follow_ramp(PatternRamp& ramp, std::int32_t tick, double& value) {
  if (!is_ramping(ramp)) return;

  const std::int32_t passed = tick - ramp.began;
  if (passed < ramp.ticks) {
    value = ramp.from + (ramp.to - ramp.from) / ramp.ticks * passed;
  } else {
    value = ramp.to;
    ramp.ticks = -1;
  }
}

void begin_strands(PatternRun& run, const Pattern& pattern, std::size_t count) {
  if (run.strands.size() < count) run.strands.resize(count);
  run.strand_count = static_cast<std::uint32_t>(count);
  run.bullet = 0;
  run.next_action = 0;
  run.inherited = 0;
  run.tick = 0;
  run.pattern_hash = pattern.hash;

  for (PatternStrand& strand : std::span(run.strands.data(), count)) {
    strand.frames.clear();
    strand.parameters.clear();
    strand.wakes = 1;
    strand.last_direction.reset();
    strand.last_speed.reset();
    strand.direction = strand.speed = strand.drift_x = strand.drift_y = {};
  }
}

/// One strand's turn within one tick.
class StrandTurn {
 public:
  StrandTurn(PatternRun& run, PatternStrand& strand, const Pattern& pattern,
             const PatternView& view, std::size_t& steps, PatternShots& shots)
      : run_(run), strand_(strand), pattern_(pattern), view_(view), steps_(steps), shots_(shots) {}

  PatternStatus play() {
    if (strand_.frames.empty()) {
      if (run_.bullet == 0) return PatternStatus::finished;

      const auto& actions = pattern_.bullets[run_.bullet - 1].actions;
      if (run_.next_action == actions.size()) return PatternStatus::finished;
      enter(actions[run_.next_action++], 0);
    }

    while (unwind() && strand_.wakes <= run_.tick && !stopped_) {
      PatternFrame& frame = strand_.frames.back();
      spend(1);
      obey(pattern_.actions[frame.action].commands[frame.next++]);
    }
    return stopped_.value_or(vanished_ ? PatternStatus::vanished : PatternStatus::running);
  }

 private:
  using Base = Pattern::Base;

  /// Some of the strand's parameters.
  struct Scope {
    std::size_t first = 0;
    std::size_t count = 0;
  };

  void spend(std::size_t steps) {
    if (steps > steps_) stopped_ = PatternStatus::ran_away;
    steps_ -= std::min(steps, steps_);
  }

  Scope scope() const {
    if (strand_.frames.empty()) return {0, run_.inherited};
    return {strand_.frames.back().first_parameter, strand_.frames.back().parameter_count};
  }

  std::size_t scope_end() const { return scope().first + scope().count; }

  double number(const Formula& formula, Scope within) {
    // A long expression costs more than a step, so that the limit bounds the time.
    spend(formula.terms.size() / 8);
    FormulaInputs inputs{{strand_.parameters.data() + within.first, within.count},
                         view_.rank,
                         view_.key,
                         run_.draws};
    const double value = evaluate(formula, inputs);
    run_.draws = inputs.draws;
    return value;
  }

  std::int32_t whole(const Formula& formula) {
    return static_cast<std::int32_t>(number(formula, scope()));
  }

  /// The parameters that a link's target sees. New ones are added after all the others.
  Scope pass(const Pattern::Link& link, Scope from) {
    if (!link.by_label) return from;

    const Scope passed{strand_.parameters.size(), link.parameters.size()};
    spend(passed.count);
    for (const Formula& formula : link.parameters) {
      const double value = number(formula, from);
      strand_.parameters.push_back(value);
    }
    return passed;
  }

  bool is_at_end(const PatternFrame& frame) const {
    return frame.next == pattern_.actions[frame.action].commands.size();
  }

  void enter(const Pattern::Link& link, std::int32_t repeats) {
    Scope passed = pass(link, scope());

    // A call at an action's very end takes that action's place, so one can call itself for ever.
    auto& frames = strand_.frames;
    if (!frames.empty() && is_at_end(frames.back()) && frames.back().repeats == 0) {
      frames.pop_back();
    }
    if (link.by_label) {
      const auto begin = strand_.parameters.begin();
      strand_.parameters.erase(begin + static_cast<std::ptrdiff_t>(scope_end()),
                               begin + static_cast<std::ptrdiff_t>(passed.first));
      passed.first = scope_end();
    }

    if (frames.size() == limits::pattern_depth ||
        strand_.parameters.size() > limits::pattern_parameters) {
      stopped_ = PatternStatus::too_deep;
      return;
    }
    frames.push_back({link.target, 0, repeats, static_cast<std::uint16_t>(passed.first),
                      static_cast<std::uint16_t>(passed.count)});
  }

  /// Repeats or leaves the actions that have ended. False when none is left.
  bool unwind() {
    while (!strand_.frames.empty() && is_at_end(strand_.frames.back())) {
      PatternFrame& frame = strand_.frames.back();
      if (frame.repeats > 0 && frame.next > 0) {
        --frame.repeats;
        frame.next = 0;
      } else {
        strand_.frames.pop_back();
        strand_.parameters.resize(scope_end());
      }
    }
    return !strand_.frames.empty();
  }

  double direction_of(const Pattern::Amount& amount, Scope within) {
    const double value = number(amount.formula, within);
    switch (amount.base) {
      case Base::absolute:
        return folded_direction(pattern_.horizontal ? value - 90 : value);
      case Base::relative:
        return folded_direction(value + run_.motion.direction);
      case Base::sequence:
        return folded_direction(strand_.last_direction ? value + *strand_.last_direction
                                                       : view_.aim);
      default:
        return folded_direction(value + view_.aim);
    }
  }

  /// Also what the next `sequence` counts from.
  double speed_of(const Pattern::Amount& amount, Scope within) {
    double value = number(amount.formula, within);
    if (amount.base == Base::relative) value += run_.motion.speed;
    if (amount.base == Base::sequence) value = strand_.last_speed ? value + *strand_.last_speed : 1;
    strand_.last_speed = value;
    return value;
  }

  void fire(const Pattern::Link& link) {
    bool has_speed = false;
    bool has_direction = false;
    const auto take = [&](const auto& source, Scope within) {
      if (source.speed.base != Base::absent) {
        speed_of(source.speed, within);
        has_speed = true;
      }
      if (source.direction.base != Base::absent) {
        strand_.last_direction = direction_of(source.direction, within);
        has_direction = true;
      }
    };

    const Pattern::Fire& fire = pattern_.fires[link.target];
    const Scope fire_scope = pass(link, scope());
    take(fire, fire_scope);

    const Pattern::Bullet& bullet = pattern_.bullets[fire.bullet.target];
    const Scope bullet_scope = pass(fire.bullet, fire_scope);
    take(bullet, bullet_scope);

    if (!has_speed) strand_.last_speed = 1;
    if (!has_direction) strand_.last_direction = folded_direction(view_.aim);

    PatternShot shot{*strand_.last_direction, *strand_.last_speed, !bullet.actions.empty(),
                     fire.bullet.target, static_cast<std::uint32_t>(shots_.parameters.size())};
    if (shot.acts) {
      const double* first = strand_.parameters.data() + bullet_scope.first;
      spend(bullet_scope.count);
      shots_.parameters.insert(shots_.parameters.end(), first, first + bullet_scope.count);
      shot.parameter_count = static_cast<std::uint32_t>(bullet_scope.count);
    }
    shots_.list.push_back(shot);
    strand_.parameters.resize(scope_end());
  }

  PatternRamp ramp(double from, double to, std::int32_t term) const {
    return {from, to, strand_.wakes, std::max(term, 0)};
  }

  void change_direction(const Pattern::Amount& amount, std::int32_t term) {
    const double from = run_.motion.direction;
    double turn = 0;
    if (amount.base == Base::sequence) {
      turn = number(amount.formula, scope()) * term;
    } else {
      const double to = direction_of(amount, scope());
      if (!view_.departs_from_reference) strand_.last_direction = to;
      turn = pattern_turn(from, to);
    }
    strand_.direction = ramp(from, from + turn, term);
  }

  void change_speed(const Pattern::Amount& amount, std::int32_t term) {
    const double from = run_.motion.speed;
    const double to = amount.base == Base::sequence ? number(amount.formula, scope()) * term + from
                                                    : speed_of(amount, scope());
    strand_.speed = ramp(from, to, term);
  }

  void accelerate(const Pattern::Command& command, std::int32_t term) {
    const auto along = [&](PatternRamp& axis, double from, const Pattern::Amount& by, double sign) {
      if (by.base == Base::absent) return;

      double to = sign * number(by.formula, scope());
      if (by.base == Base::sequence) to *= term;
      axis = ramp(from, by.base == Base::absolute ? to : from + to, term);
    };

    const bool turned = pattern_.horizontal;
    along(strand_.drift_x, run_.motion.drift.x, turned ? command.second : command.first, 1);
    along(strand_.drift_y, run_.motion.drift.y, turned ? command.first : command.second,
          turned ? -1 : 1);
  }

  void obey(const Pattern::Command& command) {
    const std::int32_t count = whole(command.count);
    switch (command.verb) {
      case Pattern::Verb::action: {
        const bool only_first = command.first_action && view_.departs_from_reference;
        return enter(only_first ? *command.first_action : command.link, std::max(count, 1) - 1);
      }
      case Pattern::Verb::fire:
        return fire(command.link);
      case Pattern::Verb::change_direction:
        return change_direction(command.first, count);
      case Pattern::Verb::change_speed:
        return change_speed(command.first, count);
      case Pattern::Verb::accel:
        return accelerate(command, count);
      case Pattern::Verb::wait:
        strand_.wakes += std::max(count, 0);
        return;
      case Pattern::Verb::vanish:
        vanished_ = true;
    }
  }

  PatternRun& run_;
  PatternStrand& strand_;
  const Pattern& pattern_;
  const PatternView& view_;
  std::size_t& steps_;
  PatternShots& shots_;
  std::optional<PatternStatus> stopped_;
  bool vanished_ = false;
};

}  // namespace

Vec2 PatternMotion::velocity() const {
  return kasuri::direction(direction) * speed + drift;
}

bool PatternRun::needs_aim() const {
  return std::any_of(strands.data(), strands.data() + strand_count,
                     [&](const PatternStrand& strand) { return strand.wakes <= tick + 1; });
}

std::size_t PatternRun::bytes() const {
  std::size_t total = 0;
  for (const PatternStrand& strand : strands) {
    total += sizeof(PatternStrand) + strand.frames.size() * sizeof(PatternFrame) +
             strand.parameters.size() * sizeof(double);
  }
  return total;
}

void start_pattern(PatternRun& run, const Pattern& pattern) {
  begin_strands(run, pattern, pattern.tops.size());
  for (std::size_t i = 0; i < pattern.tops.size(); ++i) {
    run.strands[i].frames.push_back({.action = pattern.tops[i]});
  }
}

void start_shot(PatternRun& run, const Pattern& pattern, const PatternShots& shots,
                const PatternShot& shot) {
  begin_strands(run, pattern, 1);
  run.motion = {shot.direction, shot.speed, {}};
  run.bullet = shot.bullet + 1;
  run.inherited = shot.parameter_count;
  run.draws = 0;

  const double* first = shots.parameters.data() + shot.first_parameter;
  run.strands[0].parameters.assign(first, first + shot.parameter_count);
}

PatternTick play_pattern(PatternRun& run, const Pattern& pattern, const PatternView& view,
                         std::size_t& steps, PatternShots& shots) {
  if (run.pattern_hash != pattern.hash) run.stop();

  PatternTick result{PatternStatus::finished};
  ++run.tick;
  for (PatternStrand& strand : std::span(run.strands.data(), run.strand_count)) {
    if (is_changing(strand)) {
      follow_ramp(strand.direction, run.tick, run.motion.direction);
      follow_ramp(strand.speed, run.tick, run.motion.speed);
      follow_ramp(strand.drift_x, run.tick, run.motion.drift.x);
      follow_ramp(strand.drift_y, run.tick, run.motion.drift.y);
      result.steered = true;
    }

    PatternStatus status = PatternStatus::running;
    if (strand.wakes <= run.tick) {
      status = StrandTurn(run, strand, pattern, view, steps, shots).play();
    }
    if (status == PatternStatus::finished && is_changing(strand)) status = PatternStatus::running;

    // The run has finished when every strand has; otherwise the gravest status stands.
    if (result.status == PatternStatus::finished) {
      result.status = status;
    } else if (status != PatternStatus::finished) {
      result.status = std::max(result.status, status);
    }
  }

  if (result.status != PatternStatus::running) run.stop();
  return result;
}

}  // namespace kasuri
