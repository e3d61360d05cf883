#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

namespace kasuri {

/// A BulletML expression, such as `2 + $rank * $1`, in postfix order.
struct Formula {
  enum class Op : std::uint8_t {
    number,
    parameter,
    rank,
    random,
    negate,
    add,
    subtract,
    multiply,
    divide,
    remainder
  };

  struct Term {
    Op op = Op::number;
    double value = 0;  ///< The number, or the parameter's place from 1.
  };

  std::vector<Term> terms;
};

/// On failure, says what is wrong with the text.
tl::expected<Formula, std::string> parse_formula(std::string_view text);

/// What the variables of a formula stand for.
struct FormulaInputs {
  std::span<const double> parameters;  ///< A missing one is 1.
  double rank = 0;
  std::uint64_t key = 0;    ///< Each `$rand` is a hash of this and of `draws`,
  std::uint32_t draws = 0;  ///< which then goes up.
};

/// Always finite: dividing by zero gives 0, and results are kept within a billion either way. An
/// empty formula gives 0.
double evaluate(const Formula& formula, FormulaInputs& inputs);

}  // namespace kasuri
