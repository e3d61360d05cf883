#include "shared/level/formula.hpp"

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

// Each level of brackets holds back at most an argument, an `or`, an `and`, a comparison, a sum and
// a product.
constexpr std::size_t formula_stack = 6 * (formula_nesting + 1) + 1;

bool is_formula_digit(char c) {
  return c >= '0' && c <= '9';
}

/// The letters, digits and underscores that a text begins with. All past ASCII count as letters.
std::string_view leading_word(std::string_view text) {
  const auto is_in_word = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || is_formula_digit(c) ||
           static_cast<unsigned char>(c) >= 0x80;
  };
  const auto length = std::find_if_not(text.begin(), text.end(), is_in_word) - text.begin();
  return text.substr(0, static_cast<std::size_t>(length));
}

class FormulaReader {
 public:
  /// With no `counters`, it reads only what BulletML has.
  FormulaReader(std::string_view text, const std::vector<std::string>* counters)
      : rest_(text), counters_(counters) {}

  tl::expected<Formula, std::string> read() {
    if (whole(0) && !rest_.empty()) unexpected_here();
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

  bool take_sign(std::string_view sign) {
    next();
    if (!rest_.starts_with(sign)) return false;
    rest_.remove_prefix(sign.size());
    return true;
  }

  bool take_word(std::string_view word) {
    next();
    return leading_word(rest_) == word && take_sign(word);
  }

  bool whole(std::size_t depth) {
    if (depth > formula_nesting) {
      return fail(fmt::format("nests more than {} brackets deep", formula_nesting));
    }
    if (counters_ == nullptr) return sum(depth);
    if (!conjunction(depth)) return false;

    while (take_word("or") || take_sign("||")) {
      if (!conjunction(depth)) return false;
      emit(Op::either);
    }
    return true;
  }

  bool conjunction(std::size_t depth) {
    if (!denial(depth)) return false;

    while (take_word("and") || take_sign("&&")) {
      if (!denial(depth)) return false;
      emit(Op::both);
    }
    return true;
  }

  bool denial(std::size_t depth) {
    std::size_t denials = 0;
    while (take_word("not") || take('!')) {
      ++denials;
    }
    if (!comparison(depth)) return false;

    formula_.terms.insert(formula_.terms.end(), denials, {Op::invert, 0});
    return true;
  }

  bool comparison(std::size_t depth) {
    static constexpr std::pair<std::string_view, Op> signs[] = {
        {"<=", Op::at_most}, {">=", Op::at_least}, {"==", Op::equal}, {"!=", Op::unequal},
        {"<", Op::below},    {">", Op::above},     {"=", Op::equal}};
    if (!sum(depth)) return false;

    for (const auto& sign : signs) {
      if (take_sign(sign.first)) return sum(depth) && emit(sign.second);
    }
    return true;
  }

  bool sum(std::size_t depth) {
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
    if (take('(')) return whole(depth + 1) && (take(')') || unexpected_here());
    if (take('$')) return counters_ == nullptr ? variable() : level_variable();
    if (const std::string_view name = leading_word(rest_);
        counters_ != nullptr && is_formula_name(name)) {
      rest_.remove_prefix(name.size());
      return take('(') ? call(name, depth + 1) : counter(name);
    }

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

  bool counter(std::string_view name) {
    const auto found = std::find(counters_->begin(), counters_->end(), name);
    if (found != counters_->end()) {
      return emit(Op::counter, static_cast<double>(found - counters_->begin()));
    }
    return fail(fmt::format("names {}, which is no counter{}", in_quotes(name),
                            suggestion(name, *counters_)));
  }

  bool call(std::string_view name, std::size_t depth) {
    const bool takes_two = name == "min" || name == "max";
    if (!takes_two && name != "floor" && name != "abs") {
      return fail(
          fmt::format("calls {}, but the functions are min, max, floor and abs", in_quotes(name)));
    }

    if (!whole(depth)) return false;
    if (takes_two && !take(',')) return fail(fmt::format("must give {} two numbers", name));
    if (takes_two && !whole(depth)) return false;
    if (!take(')')) return unexpected_here();

    if (takes_two) return emit(name == "min" ? Op::least : Op::most);
    return emit(name == "floor" ? Op::floor : Op::absolute);
  }

  bool level_variable() {
    if (take_word("rand")) return emit(Op::random);
    if (take_word("tick")) return emit(Op::tick);
    return fail(fmt::format("has {}, but only $rand and $tick begin with a $",
                            in_quotes(fmt::format("${}", leading_word(rest_)))));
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
  const std::vector<std::string>* counters_;
  Formula formula_;
  std::string trouble_;
};

double calculated(Formula::Op op, double a, double b) {
  const double above = std::abs(a - b) < formula_rounding ? 0 : a - b;
  switch (op) {
    case Formula::Op::add:
      return a + b;
    case Formula::Op::subtract:
      return a - b;
    case Formula::Op::multiply:
      return a * b;
    case Formula::Op::divide:
      return b == 0 ? 0 : a / b;
    case Formula::Op::least:
      return std::min(a, b);
    case Formula::Op::most:
      return std::max(a, b);
    case Formula::Op::below:
      return above < 0 ? 1 : 0;
    case Formula::Op::at_most:
      return above <= 0 ? 1 : 0;
    case Formula::Op::above:
      return above > 0 ? 1 : 0;
    case Formula::Op::at_least:
      return above >= 0 ? 1 : 0;
    case Formula::Op::equal:
      return above == 0 ? 1 : 0;
    case Formula::Op::unequal:
      return above != 0 ? 1 : 0;
    case Formula::Op::both:
      return a != 0 && b != 0 ? 1 : 0;
    case Formula::Op::either:
      return a != 0 || b != 0 ? 1 : 0;
    default:
      // Unlike the rest of the C library's mathematics, fmod is exact on every system.
      return b == 0 ? 0 : std::fmod(a, b);
  }
}

}  // namespace

tl::expected<Formula, std::string> parse_formula(std::string_view text) {
  return FormulaReader(text, nullptr).read();
}

tl::expected<Formula, std::string> parse_formula(std::string_view text,
                                                 const std::vector<std::string>& counters) {
  return FormulaReader(text, &counters).read();
}

bool is_formula_name(std::string_view name) {
  return !name.empty() && leading_word(name) == name && !is_formula_digit(name.front()) &&
         name != "and" && name != "or" && name != "not";
}

std::string renamed_in_formula(std::string_view text, std::string_view from, std::string_view to) {
  std::string renamed;
  while (!text.empty()) {
    const std::string_view word =
        text.substr(0, std::max<std::size_t>(leading_word(text).size(), 1));
    text.remove_prefix(word.size());

    const std::size_t after = text.find_first_not_of(" \t\r\n");
    const bool is_called = after != std::string_view::npos && text[after] == '(';
    renamed += word == from && !is_called && !renamed.ends_with('$') ? to : word;
  }
  return renamed;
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
      case Op::counter:
        stack[size++] = inputs.counter(static_cast<std::size_t>(term.value));
        break;
      case Op::tick:
        stack[size++] = inputs.tick;
        break;
      case Op::invert:
        stack[size - 1] = stack[size - 1] == 0 ? 1 : 0;
        break;
      case Op::floor:
        stack[size - 1] = std::floor(stack[size - 1] + formula_rounding);
        break;
      case Op::absolute:
        stack[size - 1] = std::abs(stack[size - 1]);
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
