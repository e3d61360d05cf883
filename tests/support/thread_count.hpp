#pragma once

#include <cstdlib>
#include <string>

namespace kasuri::testing {

/// Gives jobs so many threads for as long as it lives. With none, they run in slices.
class ThreadCount {
 public:
  explicit ThreadCount(int count) {
    if (const char* value = std::getenv(variable)) before_ = value;
    setenv(variable, std::to_string(count).c_str(), 1);
  }

  ~ThreadCount() { setenv(variable, before_.c_str(), 1); }
  ThreadCount(const ThreadCount&) = delete;
  ThreadCount& operator=(const ThreadCount&) = delete;

 private:
  static constexpr const char* variable = "KASURI_THREADS";

  std::string before_;
};

}  // namespace kasuri::testing
