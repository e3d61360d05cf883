#pragma once

#include <cstdint>

namespace kasuri {

/// From the system, so that two people who edit the same level do not make the same ids.
std::uint64_t random_bits();

}  // namespace kasuri
