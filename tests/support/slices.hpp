#pragma once

namespace kasuri::testing {

/// Steps a task to its end, and counts the pauses: where a job without threads can give way.
template <class Steps>
int pauses_of(Steps& task) {
  int pauses = 0;
  while (!task.step()) {
    ++pauses;
  }
  return pauses;
}

}  // namespace kasuri::testing
