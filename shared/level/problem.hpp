#pragma once

#include <optional>
#include <string>
#include <tl/expected.hpp>
#include <vector>

#include "shared/level/level.hpp"

namespace kasuri {

enum class Severity { error, warning };

/// A quick fix, to be applied with with_changes().
struct Fix {
  std::string label;
  std::vector<Change> changes;
};

/// Something wrong with a user's input.
struct Problem {
  std::string message;  ///< Names the cause, and the place within the JSON if there is one.
  std::string code;     ///< A stable name for this kind of problem, such as "unknown-key".
  Severity severity = Severity::error;
  Place place;
  std::optional<Fix> fix;
  std::string file;
  int line = 0;  ///< From 1; 0 when unknown.
  int column = 0;
};

template <class T>
using Result = tl::expected<T, Problem>;

/// An error to return as a Result.
tl::unexpected<Problem> failure(std::string code, std::string file, std::string message,
                                int line = 0, int column = 0);

/// `levels/boss.json:14:52: error: ...`
std::string describe(const Problem& problem);

/// Null if there is none.
const Problem* first_error(const std::vector<Problem>& problems);
bool has_errors(const std::vector<Problem>& problems);

}  // namespace kasuri
