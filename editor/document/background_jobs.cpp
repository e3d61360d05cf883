#include "editor/document/background_jobs.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

namespace kasuri {

struct BackgroundJobs::State {
  struct Job {
    std::uint64_t key = 0;
    std::function<Sequel()> run;
    std::function<void()> wake;
  };

  std::mutex mutex;
  std::condition_variable changed;
  std::deque<Job> jobs;
  std::vector<Sequel> sequels;
  bool running = false;
  bool ending = false;
  std::thread thread;

  void work() {
    std::unique_lock lock(mutex);
    while (true) {
      changed.wait(lock, [this] { return ending || !jobs.empty(); });
      if (ending) return;

      Job job = std::move(jobs.front());
      jobs.pop_front();
      running = true;

      lock.unlock();
      Sequel sequel = job.run();
      job.run = {};
      lock.lock();

      running = false;
      if (sequel) {
        sequels.push_back(std::move(sequel));
        if (job.wake) job.wake();
      }
      changed.notify_all();
    }
  }
};

BackgroundJobs::BackgroundJobs() : state_(std::make_unique<State>()) {
  state_->thread = std::thread([state = state_.get()] { state->work(); });
}

BackgroundJobs::~BackgroundJobs() {
  {
    const std::lock_guard lock(state_->mutex);
    state_->ending = true;
  }
  state_->changed.notify_all();
  state_->thread.join();
}

void BackgroundJobs::post(std::uint64_t key, std::function<Sequel()> job,
                          std::function<void()> wake) {
  {
    const std::lock_guard lock(state_->mutex);
    std::erase_if(state_->jobs, [&](const State::Job& waiting) { return waiting.key == key; });
    state_->jobs.push_back({key, std::move(job), std::move(wake)});
  }
  state_->changed.notify_all();
}

void BackgroundJobs::collect() {
  std::vector<Sequel> sequels;
  {
    const std::lock_guard lock(state_->mutex);
    sequels.swap(state_->sequels);
  }
  for (const Sequel& sequel : sequels) {
    sequel();
  }
}

void BackgroundJobs::wait() {
  std::unique_lock lock(state_->mutex);
  state_->changed.wait(lock, [this] { return state_->jobs.empty() && !state_->running; });
}

}  // namespace kasuri
