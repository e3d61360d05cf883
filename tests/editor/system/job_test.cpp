#include "editor/system/job.hpp"

#include <memory>
#include <set>
#include <thread>
#include <vector>

#include "editor/system/all_cores.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/thread_count.hpp"

namespace kasuri::testing {
namespace {

Task<std::size_t> sum_below(std::size_t limit) {
  std::size_t sum = 0;
  for (std::size_t number = 0; number < limit; ++number) {
    sum += number;
    co_yield {number + 1, limit};
  }
  co_return sum;
}

/// Ends only when it is wound up, and holds on to `owned` until then.
Task<int> endless(std::shared_ptr<int> owned) {
  for (bool go_on = true; go_on;) {
    go_on = co_yield {1, 4};
  }
  co_return *owned;
}

}  // namespace

TEST_CASE("a task does nothing until it is stepped, and says how far it has come") {
  Task<std::size_t> task = sum_below(4);
  CHECK(task.progress().fraction() == 0);
  CHECK_FALSE(task.step());
  CHECK(task.progress().fraction() == 0.25);
  CHECK(task.finish() == 6);
}

TEST_CASE("a job gives its result once") {
  const ThreadCount threads(GENERATE(0, 1, 4));
  Job<std::size_t> job;
  CHECK_FALSE(job.finish());

  job.start(sum_below(1001));
  CHECK(job.active());
  CHECK(job.finish() == 500'500);
  CHECK_FALSE(job.active());
  CHECK_FALSE(job.take());
}

TEST_CASE("a job that never ends holds nobody up, and gives what it has when it is wound up") {
  const ThreadCount threads(GENERATE(0, 4));
  Job<int> job;
  job.start(endless(std::make_shared<int>(7)));
  do {
    REQUIRE_FALSE(job.take());
  } while (job.progress().fraction() != 0.25);

  job.wind_up();
  CHECK(job.finish() == 7);
}

TEST_CASE("a job that is cancelled, replaced or dropped lets go of all that its task held") {
  const ThreadCount threads(GENERATE(0, 4));
  const auto owned = std::make_shared<int>();
  {
    Job<int> job;
    job.start(endless(owned));
    job.take();
    job.start(endless(owned));
    CHECK(owned.use_count() == 2);
    job.cancel();
    CHECK(owned.use_count() == 1);
    job.start(endless(owned));
  }
  CHECK(owned.use_count() == 1);
}

TEST_CASE("with no threads, all work is done by whoever waits for it") {
  const ThreadCount threads(0);
  std::set<std::thread::id> workers;
  Job<bool> job;
  job.start(on_all_cores<std::thread::id>(
      {100, [](std::size_t) { return in_one_step<std::thread::id>(std::this_thread::get_id); },
       [&](std::size_t, std::thread::id worker) { workers.insert(worker); }}));
  CHECK(workers.empty());

  job.finish();
  CHECK(workers == std::set{std::this_thread::get_id()});
}

TEST_CASE("tasks on all cores are begun in order, and each is handed in once") {
  const ThreadCount threads(GENERATE(0, 1, 4));
  const std::size_t count = GENERATE(0U, 1U, 300U);
  std::vector<std::size_t> begun;
  std::vector<std::size_t> sums(count);
  const auto make = [&](std::size_t index) {
    begun.push_back(index);
    return sum_below(index + 1);
  };
  const auto take = [&](std::size_t index, std::size_t sum) { sums[index] += sum; };

  CHECK(on_all_cores<std::size_t>({count, make, take}).finish());
  REQUIRE(begun.size() == count);
  for (std::size_t index = 0; index < count; ++index) {
    REQUIRE(begun[index] == index);
    REQUIRE(sums[index] == index * (index + 1) / 2);
  }
}

TEST_CASE("winding up tasks on all cores keeps those that have ended, and drops the rest") {
  const ThreadCount threads(GENERATE(0, 4));
  const auto owned = std::make_shared<int>();
  int taken = 0;
  const auto make = [&](std::size_t index) {
    return index < 10 ? in_one_step<int>([] { return 1; }) : endless(owned);
  };
  Job<bool> job;
  job.start(on_all_cores<int>({1000, make, [&](std::size_t, int one) { taken += one; }}));
  while (job.progress().done < 10) {
    job.take(0.001);
  }

  job.wind_up();
  CHECK(job.finish() == false);
  CHECK(taken == 10);
  CHECK(owned.use_count() == 1);
}

}  // namespace kasuri::testing
