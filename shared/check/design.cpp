#include "shared/check/design.hpp"

#include "shared/check/design_cast.hpp"

namespace kasuri {

std::vector<Problem> design_problems(const Level& level) {
  const design::Cast cast(level);
  design::Warnings warnings;
  design::check_collision_table(cast, warnings);
  design::check_placing(cast, warnings);
  design::check_winning(cast, warnings);
  return warnings.take();
}

}  // namespace kasuri
