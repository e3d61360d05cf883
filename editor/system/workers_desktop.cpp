#include "editor/system/workers.hpp"

// Where there are threads, there are no workers.

namespace kasuri {

std::size_t worker_count() {
  return 0;
}

Task<Value> ask_worker(Value /*order*/) {
  co_return Value();
}

std::size_t waits_for_workers() {
  return 0;
}

}  // namespace kasuri
