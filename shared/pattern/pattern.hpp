#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <optional>
#include "shared/level/formula.hpp"
#include "shared/level/problem.hpp"

// A BulletML file, checked and with its labels resolved. shared/pattern/pattern_run.hpp plays it.

namespace kasuri {

namespace limits {
constexpr std::size_t pattern_bytes = std::size_t{4} << 20U;
constexpr std::size_t pattern_tops = 64;
constexpr std::size_t pattern_depth = 128;       ///< Actions within actions, in play.
constexpr std::size_t pattern_parameters = 256;  ///< Of all those actions together.
}  // namespace limits

struct Pattern {
  /// What a direction, a speed or an acceleration is measured from.
  enum class Base : std::uint8_t { absent, aim, absolute, relative, sequence };

  struct Amount {
    Base base = Base::absent;
    Formula formula;
  };

  /// An action, a fire or a bullet: either written in place, or named by its label.
  struct Link {
    std::uint32_t target = 0;
    bool by_label = false;  ///< Then it sees `parameters`, and not those around it.
    std::vector<Formula> parameters;
  };

  enum class Verb : std::uint8_t {
    action,  ///< Also `repeat`, which has a `count`.
    fire,
    wait,
    change_direction,
    change_speed,
    accel,
    vanish
  };

  struct Command {
    Verb verb = Verb::vanish;
    Link link;
    std::optional<Link> first_action;  ///< For a `repeat` of several commands: the first alone.
    Formula count;                     ///< The `times`, the `term` or the wait.
    Amount first;   ///< The direction, the speed, or the horizontal acceleration.
    Amount second;  ///< The vertical acceleration.
  };

  struct Action {
    std::vector<Command> commands;
  };

  struct Fire {
    Amount direction;
    Amount speed;
    Link bullet;
  };

  struct Bullet {
    Amount direction;
    Amount speed;
    std::vector<Link> actions;
  };

  std::vector<Action> actions;
  std::vector<Fire> fires;
  std::vector<Bullet> bullets;
  std::vector<std::uint32_t> tops;  ///< The actions whose labels start with "top".
  bool horizontal = false;

  /// What it has that rules 1 plays otherwise than libbulletml does.
  struct Departures {
    bool repeats_several = false;
    bool turns_before_sequence = false;
    bool reads_heading = false;  ///< A direction is relative.

    /// Set when it runs away only if a `repeat` runs just its first action, or only if it runs all.
    std::optional<bool> runs_away_if_first_only;
  };
  Departures departures;

  /// Tells one pattern from another, so that a run can see that its file was edited.
  std::uint64_t hash = 0;

  /// What is allowed but probably not meant, with lines.
  std::vector<Problem> warnings;
};

/// `file` is for messages. Entities and DOCTYPEs are never followed.
Result<std::shared_ptr<const Pattern>> parse_pattern(std::string bytes, const std::string& file);

}  // namespace kasuri
