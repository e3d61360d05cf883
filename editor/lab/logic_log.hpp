#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/replay/run_log.hpp"

namespace kasuri {

/// Something that a stage's logic did. The details are had by playing its tick again.
struct LogicNote {
  enum class Kind : std::uint8_t {
    // As TriggerVerdict::Kind. Of a trigger's verdicts on one tick, the first in this order stands.
    fired,
    denied,
    spent,

    phase,
    boss_gone,  ///< An object that had phases was destroyed.
    got_away,   ///< One of a group left play, and was neither destroyed nor collected.
    rollback
  };

  int tick = 0;
  int clock = 0;  ///< The stage's, after that tick.
  Kind kind = Kind::fired;
  std::uint32_t subject = 0;  ///< A trigger, a kind or a group, of the stage that played the tick.
  Key who = 0;

  bool is_verdict() const { return kind <= Kind::spent; }
  friend bool operator==(const LogicNote&, const LogicNote&) = default;
};

/// The values that a counter has had.
struct CounterTrace {
  struct Sample {
    int tick = 0;
    double value = 0;

    friend bool operator==(const Sample&, const Sample&) = default;
  };

  std::string name;
  std::vector<Sample> samples;  ///< Each holds until the next. Never empty.

  double at(int tick) const;
  friend bool operator==(const CounterTrace&, const CounterTrace&) = default;
};

/// What triggers, phases and counters did in a run. When it grows past its limits, what is crowded
/// is thinned out, and what is rare stays, as do a counter's peaks.
class LogicLog {
 public:
  static constexpr std::size_t most_notes = 16'384;
  static constexpr std::size_t most_samples = 2'048;  ///< For each counter.

  LogicLog(const Stage& stage, const World& first);

  /// In order of time.
  const std::vector<LogicNote>& notes() const { return notes_; }
  std::span<const LogicNote> notes_until(int tick) const;

  /// Null for a counter that the run has never had.
  const CounterTrace* trace_of(std::string_view counter) const;

  void add(const Stage& stage, const World& world, const Events& events);

  /// Goes on from a world that an edit has changed, or from an earlier one.
  void go_on_from(const Stage& stage, const World& world);

 private:
  struct GroupMember {
    Key key = 0;
    std::uint32_t group = 0;
  };

  static std::vector<GroupMember> members_in(const Stage& stage, const World& world);
  void note_leavers(const Stage& stage, const World& world, const Events& events);
  void sample(const Stage& stage, const World& world);

  std::vector<LogicNote> notes_;
  std::vector<CounterTrace> traces_;
  std::vector<GroupMember> members_;  ///< Those in play, in order of key.
};

/// The stage that a note's numbers are of.
const Stage& stage_of(const RunLog& log, const LogicNote& note);

/// Which trigger of `stage` a verdict is on, though edits in play may have moved it.
std::optional<std::size_t> trigger_of(const RunLog& log, const LogicNote& note, const Stage& stage);

}  // namespace kasuri
