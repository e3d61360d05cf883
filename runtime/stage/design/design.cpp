#include "runtime/stage/design/design.hpp"

#include "runtime/stage/design/cast.hpp"

namespace kasuri {

std::vector<Problem> design_problems(const Stage& stage) {
  const design::Cast cast(stage);
  design::Warnings warnings;
  for (const auto check : design::all_checks) {
    check(cast, warnings);
  }
  return warnings.take();
}

std::vector<Problem> upgrade_effects(const Stage& stage) {
  const design::Cast cast(stage);
  design::Warnings warnings;
  design::list_faults(cast, warnings);
  return warnings.take();
}

}  // namespace kasuri
