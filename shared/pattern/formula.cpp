#include "shared/pattern/formula.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "shared/geometry/hash.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

constexpr std::size_t formula_nesting = 30;
constexpr double largest_formula_value = 1e9;

// Each level of brackets holds back at most a sum and a product.
constexpr std::size_t formula_stack = 2 * (formula_nesting + 1) + 1;

class FormulaReader {
 public:
  explicit FormulaReader(std::string_view text) : rest_(text) {}

  tl::expected<Formula, std::string> read() {
    if (sum(0) && !rest_.empty()) unexpected_here();
    if (!trouble_.empty()) return tl::make_unexpected(std::move(trouble_));
    return std::move(formula_);
  }

 private:
  using Op = Formula::Op;

  char next() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    return rest_.empty() ? '\0' : rest_.front();
  }

  bool take(char c) {
    if (next() != c) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view take_all(std::string_view allowed) {
    const std::string_view word = rest_.substr(0, rest_.find_first_not_of(allowed));
    rest_.remove_prefix(word.size());
    return word;
  }

  bool emit(Op op, double value = 0) {
    formula_.terms.push_back({op, value});
    return true;
  }

  bool fail(std::string trouble) {
    trouble_ = std::move(trouble);
    return false;
  }

  bool unexpected_here() {
    if (rest_.empty()) return fail("ends too soon");
    if (rest_.front() == ',') return fail("has a comma; write decimals with a point");

    std::string character;
    append_utf8(character, code_points(rest_.substr(0, 4)).front());
    return fail(fmt::format("has {} where it cannot be", in_quotes(character)));
  }

  bool sum(std::size_t depth) {
    if (depth > formula_nesting) {
      return fail(fmt::format("nests more than {} brackets deep", formula_nesting));
    }
    if (!product(depth)) return false;

    for (char c = next(); take('+') || take('-'); c = next()) {
      if (!product(depth)) return false;
      emit(c == '+' ? Op::add : Op::subtract);
    }
    return true;
  }

  bool product(std::size_t depth) {
    if (!signed_value(depth)) return false;

    for (char c = next(); take('*') || take('/') || take('%'); c = next()) {
      if (!signed_value(depth)) return false;
      emit(c == '*' ? Op::multiply : c == '/' ? Op::divide : Op::remainder);
    }
    return true;
  }

  bool signed_value(std::size_t depth) {
    bool negative = false;
    for (char c = next(); take('-') || take('+'); c = next()) {
      negative = negative != (c == '-');
    }
    return value(depth) && (!negative || emit(Op::negate));
  }

  bool value(std::size_t depth) {
    if (take('(')) return sum(depth + 1) && (take(')') || unexpected_here());
    if (take('$')) return variable();

    std::string digits(take_all("0123456789."));
    if (digits.empty()) return unexpected_here();
    if (digits.front() == '.') digits.insert(0, 1, '0');
    if (digits.back() == '.') digits += '0';
    if (rest_.starts_with('e') || rest_.starts_with('E')) {
      digits += take_all("eE");
      digits += take_all("+-");
      digits += take_all("0123456789");
    }

    const auto number = parse_decimal(digits);
    if (!number) return fail("has a number that cannot be read");
    return emit(Op::number, std::min(*number, largest_formula_value));
  }

  bool variable() {
    if (const std::string_view digits = take_all("0123456789"); !digits.empty()) {
      const double place = parse_decimal(digits).value_or(0);
      if (place < 1) return fail("has a parameter that cannot be; they count from $1");
      return emit(Op::parameter, place);
    }

    const std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";
    const std::string name = fmt::format("${}", take_all(letters).substr(0, 40));
    if (name == "$rank") return emit(Op::rank);
    if (name == "$rand") return emit(Op::random);
    return fail(
        fmt::format("has the unknown variable {}{}", name, suggestion(name, {"$rank", "$rand"})));
  }

  std::string_view rest_;
  Formula formula_;
  std::string trouble_;
};

double calculated(Formula::Op op, double a, double b) {
  switch (op) {
    case Formula::Op::add:
      return a + b;
    case Formula::Op::subtract:
      return a - b;
    case Formula::Op::multiply:
      return a * b;
    case Formula::Op::divide:
      return b == 0 ? 0 : a / b;
    default:
      // Unlike the rest of the C library's mathematics, fmod is exact on every system.
      return b == 0 ? 0 : std::fmod(a, b);
  }
}

}  // namespace

tl::expected<Formula, std::string> parse_formula(std::string_view text) {
  return FormulaReader(text).read();
}

double evaluate(const Formula& formula, FormulaInputs& inputs) {
  using Op = Formula::Op;

  std::array<double, formula_stack> stack;
  stack[0] = 0;
  std::size_t size = 0;
  for (const Formula::Term& term : formula.terms) {
    switch (term.op) {
      case Op::number:
        stack[size++] = term.value;
        break;
      case Op::parameter:
        stack[size++] = term.value <= static_cast<double>(inputs.parameters.size())
                            ? inputs.parameters[static_cast<std::size_t>(term.value) - 1]
                            : 1;
        break;
      case Op::rank:
        stack[size++] = inputs.rank;
        break;
      case Op::random:
        stack[size++] = unit_interval(mix(inputs.key, inputs.draws++));
        break;
      case Op::negate:
        stack[size - 1] = -stack[size - 1];
        break;
      default:
        --size;
        stack[size - 1] = std::clamp(calculated(term.op, stack[size - 1], stack[size]),
                                     -largest_formula_value, largest_formula_value);
    }
  }
  return stack[0];
}

}  // namespace kasuri
