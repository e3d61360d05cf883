#include <memory>
#include <optional>

#include "editor/system/page.hpp"
#include "editor/system/workers.hpp"

namespace kasuri {
namespace {

std::size_t worker_waits = 0;

class WorkerOrder {
 public:
  explicit WorkerOrder(const Value& order)
      : number_(ask_page("work", order, [to = answer_](const Value& value) { *to = value; })) {}

  ~WorkerOrder() {
    if (!answer()) call_page("dropWork", number_);
  }

  WorkerOrder(const WorkerOrder&) = delete;
  WorkerOrder& operator=(const WorkerOrder&) = delete;

  const std::optional<Value>& answer() const { return *answer_; }

 private:
  std::shared_ptr<std::optional<Value>> answer_ = std::make_shared<std::optional<Value>>();
  int number_;
};

}  // namespace

std::size_t worker_count() {
  return static_cast<std::size_t>(call_page("workerCount").number());
}

Task<Value> ask_worker(Value order) {
  const WorkerOrder given(order);
  while (!given.answer()) {
    ++worker_waits;
    co_yield {};
  }
  co_return given.answer().value_or(Value());
}

std::size_t waits_for_workers() {
  return worker_waits;
}

}  // namespace kasuri
