#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>

#include "editor/system/task.hpp"

namespace kasuri {

/// How many threads may share out a piece of work: one for each core, or as many as the variable
/// KASURI_THREADS says. At 0 no thread is ever started, and jobs run in slices.
std::size_t thread_count();

/// The part of a Job that does not depend on its result. It takes steps on a thread of its own or,
/// where there are none, within poll().
class JobRunner {
 public:
  /// Takes one step and notes the progress. It returns whether the work has ended.
  using Step = std::function<bool(bool go_on, Progress& progress)>;

  explicit JobRunner(Step step);
  ~JobRunner();

  /// Returns whether the work has ended.
  bool poll(double patience);
  void wind_up();
  Progress progress() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A task that runs in the background, with or without threads. Its owner calls take() for as long
/// as it is active, on every frame or more often.
template <class T>
class Job {
 public:
  /// Cancels any earlier task.
  void start(Task<T> task) {
    cancel();
    running_ = std::make_unique<Running>(std::move(task));
  }

  /// Asks the task to stop early. What it has by then can still be taken.
  void wind_up() {
    if (running_) running_->runner.wind_up();
  }

  /// Drops the task at its next pause, as destroying the job does.
  void cancel() { running_.reset(); }

  /// From start() until the result is taken.
  bool active() const { return running_ != nullptr; }
  Progress progress() const { return running_ ? running_->runner.progress() : Progress(); }

  /// The result, once, when it is ready. It waits no more than `patience` seconds for that. Without
  /// threads it works for that long, or for a slice of a frame if that is longer.
  std::optional<T> take(double patience = 0) {
    if (!running_ || !running_->runner.poll(patience)) return std::nullopt;
    return std::exchange(running_, nullptr)->task.finish();
  }

  /// Waits for the result, if there is one to come.
  std::optional<T> finish() {
    while (active()) {
      if (std::optional<T> result = take(1)) return result;
    }
    return std::nullopt;
  }

 private:
  struct Running {
    Task<T> task;
    JobRunner runner;

    explicit Running(Task<T> work)
        : task(std::move(work)), runner([this](bool go_on, Progress& progress) {
            const bool ended = task.step(go_on);
            progress = task.progress();
            return ended;
          }) {}
  };

  std::unique_ptr<Running> running_;
};

}  // namespace kasuri
