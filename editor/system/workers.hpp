#pragma once

#include <cstddef>

#include "editor/system/task.hpp"
#include "shared/level/value.hpp"

// A web page has no threads. It reaches other cores through workers: copies of the editor that
// share no memory with it, and so take orders and give answers as JSON.

namespace kasuri {

std::size_t worker_count();

/// Waits for a worker to carry out an order. The answer is null if none can. It arrives only
/// between frames, so the task must be left to a Job. Dropping the task stops the worker.
Task<Value> ask_worker(Value order);

/// How many steps such tasks have spent on waiting, in all.
std::size_t waits_for_workers();

}  // namespace kasuri
