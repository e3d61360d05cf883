#pragma once

#include <cstddef>
#include <vector>

#include "editor/system/task.hpp"

namespace kasuri {

/// Runs tasks one after another, each as an equal share of the progress. Wound up, it has the
/// results of those that it had begun.
template <class T>
Task<std::vector<T>> in_turn(std::vector<Task<T>> tasks) {
  constexpr std::size_t share = 1000;

  std::vector<T> results;
  bool go_on = true;
  for (std::size_t i = 0; go_on && i < tasks.size(); ++i) {
    while (!tasks[i].step(go_on)) {
      const auto part = static_cast<std::size_t>(tasks[i].progress().fraction() * share);

      // In a template, GCC 12 crashes on assigning what `co_yield` gives, but not on initialising.
      const bool wanted = co_yield {i * share + part, tasks.size() * share};
      go_on = go_on && wanted;
    }
    results.push_back(tasks[i].finish());
  }
  co_return results;
}

}  // namespace kasuri
