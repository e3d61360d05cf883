#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "runtime/sim/input.hpp"
#include "shared/level/level.hpp"
#include "tests/support/dice.hpp"

namespace kasuri::testing {

/// Fills in the blanks of a text, from left to right. They can hold each other.
///
///     <1..5>     a number, in steps of a quarter      <a|b|c>    one of these
///     <1#5>      a whole number                       <30%text>  the text, three times in ten
std::string filled_in(Dice& dice, std::string_view text);

/// The level that a text of JSON with blanks comes to. The text may use ' for ".
Level level_from_blanks(Dice& dice, std::string_view text);

/// A level in which any part may meet any other. It names no `rules`, and its weapons may name the
/// patterns in tests/released/1-combined.
Level random_level(std::uint64_t seed);

/// A hitbox of any shape, with blanks, that reaches about so far from its centre.
std::string any_hitbox(int reach);

/// random_level() under the newest rules, with every shape, and with things that spin and have
/// clips.
Level random_shaped_level(std::uint64_t seed);

/// A level in which counters, triggers, children, beams and phases may all meet. Every one has the
/// same names for its types, counters and objects.
Level random_logic_level(std::uint64_t seed);

/// What a restless player presses on a tick. Released hashes depend on it, so it must not change.
Input restless_input(std::uint64_t seed, int tick);

}  // namespace kasuri::testing
