#include "runtime/stage/check.hpp"

#include <algorithm>
#include <iterator>

#include "runtime/stage/design/design.hpp"
#include "shared/check/asset_check.hpp"
#include "shared/check/validate.hpp"

namespace kasuri {

std::vector<Problem> check(const Level& level, const Assets& assets) {
  std::vector<Problem> problems = validate(level);
  const auto add = [&](std::vector<Problem> more) {
    std::move(more.begin(), more.end(), std::back_inserter(problems));
  };

  if (!has_errors(problems)) add(design_problems(compile_valid(level, assets)));
  add(asset_problems(level, assets));

  const auto silenced = level.root["silence"].items();
  std::erase_if(problems, [&](const Problem& problem) {
    return problem.severity == Severity::warning &&
           std::any_of(silenced.begin(), silenced.end(),
                       [&](const Value& code) { return code.text() == problem.code; });
  });
  return problems;
}

}  // namespace kasuri
