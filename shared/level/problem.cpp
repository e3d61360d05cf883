#include "shared/level/problem.hpp"

#include <fmt/core.h>

namespace kasuri {

tl::unexpected<Problem> failure(std::string code, std::string file, std::string message, int line,
                                int column) {
  return tl::unexpected<Problem>(Problem{.message = std::move(message),
                                         .code = std::move(code),
                                         .file = std::move(file),
                                         .line = line,
                                         .column = column});
}

std::string describe(const Problem& problem) {
  std::string where = problem.file;
  if (problem.line > 0) where += fmt::format(":{}", problem.line);
  if (problem.line > 0 && problem.column > 0) where += fmt::format(":{}", problem.column);
  if (!where.empty()) where += ": ";

  const char* severity = problem.severity == Severity::error ? "error" : "warning";
  return fmt::format("{}{}: {}", where, severity, problem.message);
}

const Problem* first_error(const std::vector<Problem>& problems) {
  const auto found = std::find_if(problems.begin(), problems.end(), [](const Problem& problem) {
    return problem.severity == Severity::error;
  });
  return found == problems.end() ? nullptr : &*found;
}

bool has_errors(const std::vector<Problem>& problems) {
  return first_error(problems) != nullptr;
}

}  // namespace kasuri
