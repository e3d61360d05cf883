#pragma once

#include <string_view>

#include "shared/level/level.hpp"

// LBreakout's bricks and bonuses, made of the general parts.

namespace kasuri::lbreakout {

/// A level with every type and rule, and with its bar and ball.
const Level& empty_level();

/// Empty for a letter that is none.
std::string_view brick_type(char32_t letter);

/// Empty for a letter that is none, or that has no counterpart.
std::string_view bonus_type(char32_t letter);

/// For a bonus that has no counterpart, such as "darkness"; else empty.
std::string_view lost_bonus_name(char32_t letter);

/// Those that `?` chooses among.
constexpr std::u32string_view random_bonuses = U"12+-spb><m";

}  // namespace kasuri::lbreakout
