#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

namespace kasuri {

/// An expression in postfix order: BulletML's `2 + $rank * $1`, or a level's `kills >= 3`.
struct Formula {
  enum class Op : std::uint8_t {
    number,
    parameter,
    rank,
    random,
    counter,
    tick,
    negate,
    invert,
    floor,
    absolute,
    add,
    subtract,
    multiply,
    divide,
    remainder,
    least,
    most,
    below,
    at_most,
    above,
    at_least,
    equal,
    unequal,
    both,
    either
  };

  struct Term {
    Op op = Op::number;
    double value = 0;  ///< The number, the parameter's place from 1, or the counter's index.
  };

  std::vector<Term> terms;
};

/// A BulletML expression. On failure, says what is wrong with the text.
tl::expected<Formula, std::string> parse_formula(std::string_view text);

/// A level's formula, which can also compare, and can name these counters.
tl::expected<Formula, std::string> parse_formula(std::string_view text,
                                                 const std::vector<std::string>& counters);

/// Whether a formula would read this as one name.
bool is_formula_name(std::string_view name);

/// A formula's text with one counter called something else.
std::string renamed_in_formula(std::string_view text, std::string_view from, std::string_view to);

/// Every level has these two counters, before its own.
constexpr std::uint32_t score_counter = 0;
constexpr std::uint32_t lives_counter = 1;
constexpr std::uint32_t first_own_counter = 2;

constexpr double largest_formula_value = 1e9;

/// Values that are nearer than this differ only by rounding, as 0.7 + 0.1 and 0.8 do.
constexpr double formula_rounding = 1e-9;

/// What the variables of a formula stand for.
struct FormulaInputs {
  std::span<const double> parameters;  ///< A missing one is 1.
  double rank = 0;
  std::uint64_t key = 0;    ///< Each `$rand` is a hash of this and of `draws`,
  std::uint32_t draws = 0;  ///< which then goes up.

  std::span<const double> counters;  ///< The level's own.
  double score = 0;
  double lives = 0;
  double tick = 0;

  double counter(std::size_t index) const {
    if (index >= first_own_counter) return counters[index - first_own_counter];
    return index == score_counter ? score : lives;
  }
};

/// Always finite: dividing by zero gives 0, and results are kept within a billion either way. An
/// empty formula gives 0, and a comparison 1 or 0.
double evaluate(const Formula& formula, FormulaInputs& inputs);

}  // namespace kasuri
