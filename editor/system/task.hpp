#pragma once

#include <algorithm>
#include <coroutine>
#include <cstddef>
#include <exception>
#include <functional>
#include <optional>
#include <utility>

namespace kasuri {

/// How far some work has come.
struct Progress {
  std::size_t done = 0;
  std::size_t total = 0;

  /// From 0 to 1.
  double fraction() const {
    return total == 0 ? 0 : std::min(1.0, static_cast<double>(done) / static_cast<double>(total));
  }
};

/// Long work, written as a coroutine that pauses often with `co_yield progress`. It does nothing
/// until it is stepped, and knows nothing of threads: a Job steps it in the background.
///
/// A task outlives the call that made it, so it takes its arguments by value and is never a lambda
/// with captures. `co_yield` gives false once the task should wind up, and return what it has.
template <class T>
class [[nodiscard]] Task {
 public:
  class promise_type {
   public:
    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_value(T value) { result_.emplace(std::move(value)); }
    void unhandled_exception() { std::terminate(); }

    struct Pause : std::suspend_always {
      const bool* go_on;
      bool await_resume() const { return *go_on; }
    };

    Pause yield_value(Progress progress) {
      progress_ = progress;
      return {{}, &go_on_};
    }

   private:
    friend Task;

    std::optional<T> result_;
    Progress progress_;
    bool go_on_ = true;
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Task& operator=(Task&&) = delete;

  ~Task() {
    if (handle_) handle_.destroy();
  }

  /// Works until the next pause, and returns whether the task has ended.
  bool step(bool go_on = true) {
    handle_.promise().go_on_ = go_on;
    if (!handle_.done()) handle_.resume();
    return handle_.done();
  }

  Progress progress() const { return handle_.promise().progress_; }

  /// Takes all the steps that are left, and gives the result, once.
  T finish() {
    while (!step()) {
    }
    return std::move(*handle_.promise().result_);
  }

 private:
  using Handle = std::coroutine_handle<promise_type>;

  explicit Task(Handle handle) : handle_(handle) {}

  Handle handle_;
};

/// For work that cannot pause, such as writing one file.
template <class T>
Task<T> in_one_step(std::function<T()> work) {
  co_return work();
}

}  // namespace kasuri
