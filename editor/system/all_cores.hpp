#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <vector>

#include "editor/system/job.hpp"
#include "editor/system/workers.hpp"

namespace kasuri {

/// Many tasks that do not depend on each other. No two calls of `make` and `take` overlap, so both
/// may touch shared state.
template <class T>
struct Tasks {
  std::size_t count = 0;
  std::function<Task<T>(std::size_t index)> make;         ///< Called in order of index.
  std::function<void(std::size_t index, T result)> take;  ///< Called in any order.
};

namespace all_cores {

struct Turns {
  std::mutex guard;
  std::size_t begun = 0;
  std::atomic<std::size_t> done = 0;
};

/// One core's share: the next task that nobody has begun, until there are none.
template <class T>
Task<bool> take_turns(const Tasks<T>& tasks, Turns& turns) {
  const auto begin_next = [&](std::size_t& index) -> std::optional<Task<T>> {
    const std::scoped_lock lock(turns.guard);
    if (turns.begun == tasks.count) return std::nullopt;

    index = turns.begun++;
    return tasks.make(index);
  };
  const auto hand_in = [&](std::size_t index, T result) {
    const std::scoped_lock lock(turns.guard);
    tasks.take(index, std::move(result));
    ++turns.done;
  };

  while (true) {
    std::size_t index = 0;
    std::optional<Task<T>> task = begin_next(index);
    if (!task) co_return true;

    while (!task->step()) {
      co_yield {};
    }
    hand_in(index, task->finish());
    co_yield {};
  }
}

}  // namespace all_cores

/// Runs the tasks on all cores, or one after another where there are no threads, and returns
/// whether all have ended. Winding it up drops those that have not.
template <class T>
Task<bool> on_all_cores(Tasks<T> tasks) {
  all_cores::Turns turns;
  const bool wanted = co_yield {0, tasks.count};
  if (!wanted) co_return false;

  // Whoever steps this task is one of the cores. In a browser it tends several tasks in turn, which
  // wait for workers. Answers come only once a frame, so each worker has more orders in hand.
  const std::size_t lanes = 1 + 3 * worker_count();
  std::list<Task<bool>> own;
  while (own.size() < lanes) {
    own.push_back(all_cores::take_turns(tasks, turns));
  }

  std::vector<Job<bool>> others(std::max<std::size_t>(std::min(tasks.count, thread_count()), 1) -
                                1);
  for (Job<bool>& other : others) {
    other.start(all_cores::take_turns(tasks, turns));
  }

  constexpr double patience = 0.005;
  while (true) {
    if (!own.empty()) {
      own.splice(own.end(), own, own.begin());
      if (own.back().step()) own.pop_back();
    }
    if (own.empty()) {
      if (others.empty()) co_return true;
      if (others.back().take(patience)) others.pop_back();
    }

    // In a template, GCC 12 crashes on assigning what `co_yield` gives, but not on initialising.
    const bool go_on = co_yield {turns.done, tasks.count};
    if (!go_on) co_return false;
  }
}

}  // namespace kasuri
