#include "editor/system/job.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <future>
#include <thread>

#include "editor/system/page.hpp"
#include "editor/system/workers.hpp"

namespace kasuri {
namespace {

using Seconds = std::chrono::duration<double>;
using JobClock = std::chrono::steady_clock;

/// The shortest slice is half a frame at 60 Hz. Where frames are slow anyway, a slice is half as
/// long as the rest of one, or the work would hardly move.
constexpr double shortest_slice = 0.008;
constexpr double longest_slice = 0.05;

constexpr std::size_t most_threads = 1024;

}  // namespace

std::size_t thread_count() {
  if constexpr (in_browser) return 0;

  const char* wanted = std::getenv("KASURI_THREADS");
  if (wanted == nullptr || *wanted < '0' || *wanted > '9') {
    return std::max(1U, std::thread::hardware_concurrency());
  }
  return std::min<std::size_t>(std::strtoul(wanted, nullptr, 10), most_threads);
}

struct JobRunner::State {
  Step step;
  std::atomic<bool> go_on = true;
  std::atomic<bool> dropped = false;
  std::atomic<std::size_t> done = 0;
  std::atomic<std::size_t> total = 0;
  JobClock::time_point paused = JobClock::now();

  /// It comes last, so that its destructor waits for the thread while the rest is still there.
  std::future<void> thread;

  bool take_step() {
    Progress progress;
    const bool ended = step(go_on, progress);
    done.store(progress.done, std::memory_order_relaxed);
    total.store(progress.total, std::memory_order_relaxed);
    return ended;
  }
};

JobRunner::JobRunner(Step step) : state_(std::make_unique<State>()) {
  state_->step = std::move(step);
  if (thread_count() == 0) return;

  state_->thread = std::async(std::launch::async, [state = state_.get()] {
    while (!state->take_step() && !state->dropped) {
    }
  });
}

JobRunner::~JobRunner() {
  state_->dropped = true;
}

bool JobRunner::poll(double patience) {
  if (state_->thread.valid()) {
    if (state_->thread.wait_for(Seconds(patience)) != std::future_status::ready) return false;

    state_->thread.get();
    return true;
  }

  const JobClock::time_point began = JobClock::now();
  const double away = Seconds(began - state_->paused).count();
  const Seconds slice(std::max(patience, std::clamp(away / 2, shortest_slice, longest_slice)));
  constexpr std::size_t most_idle_steps = 200;
  const std::size_t idle = waits_for_workers();
  while (!state_->take_step()) {
    state_->paused = JobClock::now();
    if (state_->paused - began >= slice) return false;

    // No answer can come before the next frame.
    if (waits_for_workers() - idle > most_idle_steps) return false;
  }
  return true;
}

void JobRunner::wind_up() {
  state_->go_on = false;
}

Progress JobRunner::progress() const {
  return {state_->done, state_->total};
}

}  // namespace kasuri
