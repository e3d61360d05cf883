#include "shared/check/design.hpp"

namespace kasuri {

std::vector<Problem> design_problems(const Level& /*level*/) {
  return {};
}

}  // namespace kasuri
