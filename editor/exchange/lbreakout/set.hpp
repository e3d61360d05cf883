#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "shared/level/problem.hpp"

namespace kasuri {

namespace limits {
constexpr std::size_t lbreakout_levels = 1'000;
constexpr std::size_t lbreakout_bytes = std::size_t{4} << 20U;
}  // namespace limits

struct LBreakoutLevel {
  static constexpr int columns = 14;
  static constexpr int rows = 18;
  using Grid = std::array<std::array<char32_t, columns>, rows>;

  std::string author;
  std::string name;
  bool may_be_garbled = false;  ///< Those two are not UTF-8, and do not look like Latin-1.
  Grid bricks{};
  Grid bonuses{};
};

/// The levels of an LBreakout set, as its file has them.
Result<std::vector<LBreakoutLevel>> parse_lbreakout(std::string bytes, const std::string& file);

}  // namespace kasuri
