#include "shared/pattern/departures.hpp"

namespace kasuri {

namespace {

/// Marks the actions that lead to a marked one. `callers` has those that call each action.
void mark_callers(std::vector<bool>& marked, const std::vector<std::vector<std::size_t>>& callers) {
  std::vector<std::size_t> open;
  for (std::size_t action = 0; action < marked.size(); ++action) {
    if (marked[action]) open.push_back(action);
  }

  while (!open.empty()) {
    const std::size_t action = open.back();
    open.pop_back();
    for (const std::size_t caller : callers[action]) {
      if (!marked[caller]) open.push_back(caller);
      marked[caller] = true;
    }
  }
}

}  // namespace

Pattern::Departures departures_of(const Pattern& pattern) {
  using Verb = Pattern::Verb;
  constexpr Pattern::Base sequence = Pattern::Base::sequence;
  const std::size_t count = pattern.actions.size();
  std::vector<std::vector<std::size_t>> callers(count);
  std::vector<bool> turns(count);
  std::vector<bool> counts_on(count);

  Pattern::Departures found;
  for (std::size_t action = 0; action < count; ++action) {
    for (const Pattern::Command& command : pattern.actions[action].commands) {
      found.repeats_several |= command.first_action.has_value();
      if (command.verb == Verb::action) callers[command.link.target].push_back(action);
      if (command.verb == Verb::change_direction && command.first.base != sequence)
        turns[action] = true;
      found.reads_heading |=
          command.verb == Verb::change_direction && command.first.base == Pattern::Base::relative;
      if (command.verb != Verb::fire) continue;

      const Pattern::Fire& fire = pattern.fires[command.link.target];
      for (const Pattern::Base base :
           {fire.direction.base, pattern.bullets[fire.bullet.target].direction.base}) {
        if (base == sequence) counts_on[action] = true;
        found.reads_heading |= base == Pattern::Base::relative;
      }
    }
  }
  mark_callers(turns, callers);
  mark_callers(counts_on, callers);

  for (const std::uint32_t top : pattern.tops) {
    found.turns_before_sequence |= turns[top] && counts_on[top];
  }
  for (const Pattern::Bullet& bullet : pattern.bullets) {
    bool has_turned = false;
    for (const Pattern::Link& link : bullet.actions) {
      has_turned = has_turned || turns[link.target];
      found.turns_before_sequence |= has_turned && counts_on[link.target];
    }
  }
  return found;
}

}  // namespace kasuri
