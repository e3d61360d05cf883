#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "shared/level/problem.hpp"

namespace kasuri {

/// Another program that the editor has started. Destroying it stops that program.
class ChildProcess {
 public:
  /// With a `log` file for its output, it has no terminal, so sudo does not ask for a password
  /// where the user is not looking. Otherwise it shares this program's.
  static Result<std::unique_ptr<ChildProcess>> start(std::vector<std::string> words,
                                                     const std::string& log);
  ~ChildProcess();  // NOLINT(performance-trivially-destructible): it is so only in a browser.
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  /// Whether it succeeded, once it has ended.
  std::optional<bool> outcome(bool wait = false);

 private:
  explicit ChildProcess(int id) : id_(id) {}

  int id_;
  std::optional<bool> succeeded_;
};

/// Whether someone is at a terminal, to see a question and answer it.
bool has_terminal();

}  // namespace kasuri
