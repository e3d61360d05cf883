#include "shared/pattern/runaway.hpp"

#include <algorithm>
#include <cmath>

#include "shared/level/limits.hpp"

namespace kasuri {
namespace {

constexpr double endless_steps = 1e12;

/// What an action does from its start up to its first wait or vanish.
struct FirstStretch {
  double steps = 0;
  bool ends_there = false;  ///< At a wait or a vanish, and not at the action's end.
};

double fewest_times(const Formula& times) {
  const auto varies = [](const Formula::Term& term) {
    return term.op == Formula::Op::parameter || term.op == Formula::Op::rank ||
           term.op == Formula::Op::random;
  };
  FormulaInputs inputs;
  if (std::any_of(times.terms.begin(), times.terms.end(), varies)) return 1;
  return std::max(std::floor(evaluate(times, inputs)), 1.0);
}

class StretchFinder {
 public:
  StretchFinder(const Pattern& pattern, bool first_only)
      : pattern_(pattern), first_only_(first_only), known_(pattern.actions.size()) {}

  FirstStretch of(std::uint32_t action, std::size_t depth = 0) {
    if (const std::optional<FirstStretch>& known = known_[action]) return *known;
    if (depth > limits::pattern_depth) return {0, true};

    // This is what it finds if it calls itself.
    known_[action] = {endless_steps, true};

    FirstStretch stretch;
    for (const Pattern::Command& command : pattern_.actions[action].commands) {
      stretch.steps += 1;
      stretch.ends_there =
          command.verb == Pattern::Verb::wait || command.verb == Pattern::Verb::vanish;
      if (command.verb == Pattern::Verb::action) {
        const Pattern::Link& link =
            first_only_ && command.first_action ? *command.first_action : command.link;
        const FirstStretch inner = of(link.target, depth + 1);
        const double times = inner.ends_there ? 1 : fewest_times(command.count);
        stretch = {std::min(stretch.steps + inner.steps * times, endless_steps), inner.ends_there};
      }
      if (stretch.ends_there) break;
    }
    known_[action] = stretch;
    return stretch;
  }

 private:
  const Pattern& pattern_;
  bool first_only_;
  std::vector<std::optional<FirstStretch>> known_;
};

}  // namespace

std::optional<std::uint32_t> runaway_action(const Pattern& pattern, bool first_only) {
  StretchFinder finder(pattern, first_only);
  for (std::uint32_t action = 0; action < pattern.actions.size(); ++action) {
    if (finder.of(action).steps > limits::pattern_steps_per_tick) return action;
  }
  return std::nullopt;
}

}  // namespace kasuri
