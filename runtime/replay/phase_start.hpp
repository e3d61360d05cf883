#pragma once

#include <cstddef>
#include <string>

namespace kasuri {

/// A run that begins with a boss in one of its phases.
struct PhaseStart {
  std::string type;
  std::string id;         ///< Empty: the first of its type to enter, however it comes.
  std::size_t phase = 0;  ///< How many have begun.
};

}  // namespace kasuri
