#include "editor/document/number_text.hpp"

#include <cmath>
#include <optional>

#include "runtime/sim/step.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

/// This also bounds how deep brackets and signs can nest.
constexpr std::size_t longest_text = 400;

/// The ASCII character that a keyboard or an input method meant.
char32_t plain(char32_t c) {
  if (c >= 0xff01 && c <= 0xff5e) return c - 0xfee0;  // Full-width forms.
  if (c >= 0x0660 && c <= 0x0669) return c - 0x0660 + U'0';
  if (c >= 0x06f0 && c <= 0x06f9) return c - 0x06f0 + U'0';

  switch (c) {
    case U'\t':
    case U'\r':
    case U'\n':
    case U'\u00a0':
    case U'\u202f':
    case U'\u3000':
      return U' ';
    case U'\u2010':
    case U'\u2013':
    case U'\u2212':
    case U'\u30fc':  // What the minus key gives in Japanese input; and so for the next three.
      return U'-';
    case U'\u3002':
    case U'\u3001':
    case U'\u066b':
      return U'.';
    case U'\u30fb':
    case U'\u00f7':
      return U'/';
    case U'\u00d7':
      return U'*';
    default:
      return c;
  }
}

std::string plain_text(std::string_view text) {
  std::string out;
  for (const char32_t c : code_points(text)) {
    append_utf8(out, plain(c));
  }
  out.erase(out.find_last_not_of(' ') + 1);
  return lower_case(out);
}

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

/// Recursive descent. After the first fault, what is computed no longer matters.
class Arithmetic {
 public:
  Arithmetic(std::string_view text, bool in_ticks) : rest_(text), in_ticks_(in_ticks) {}

  tl::expected<double, std::string> result() {
    const double value = sum();
    skip_spaces();
    if (!rest_.empty()) fail_here();
    if (!std::isfinite(value)) fail("That number is too large");

    if (!fault_.empty()) return tl::make_unexpected(fault_);
    return value == 0 ? 0 : value;
  }

 private:
  double sum() {
    double value = product();
    while (true) {
      if (take('+')) {
        value += product();
      } else if (take('-')) {
        value -= product();
      } else {
        return value;
      }
    }
  }

  double product() {
    double value = factor();
    while (true) {
      if (take('*') || take('x')) {
        value *= factor();
      } else if (take('/')) {
        const double divisor = factor();
        if (divisor == 0) return fail("Nothing can be divided by 0");
        value /= divisor;
      } else {
        return value;
      }
    }
  }

  double factor() {
    if (take('-')) return -factor();
    if (take('+')) return factor();

    const double value = take('(') ? bracket() : number();
    if (take('%')) return value / 100;
    if (in_ticks_ && take('s')) return value * ticks_per_second;
    return value;
  }

  double bracket() {
    const double value = sum();
    return take(')') ? value : fail("A bracket is not closed");
  }

  double number() {
    const std::string whole = digits();
    const std::string decimals = take_adjacent(".,") ? digits() : "";
    if (whole.empty() && decimals.empty()) return fail_here();

    std::string text = (whole.empty() ? "0" : whole) + "." + decimals + "0";
    if (take_adjacent("e")) {
      text += rest_.starts_with('-') ? "e-" : "e";
      take_adjacent("+-");
      const std::string exponent = digits();
      if (exponent.empty()) return fail_here();
      text += exponent;
    }

    const std::optional<double> value = parse_decimal(text);
    return value ? *value : fail("That number is too large");
  }

  std::string digits() {
    std::string out;
    for (; !rest_.empty() && is_digit(rest_.front()); rest_.remove_prefix(1)) {
      out += rest_.front();
    }
    return out;
  }

  void skip_spaces() {
    while (rest_.starts_with(' ')) {
      rest_.remove_prefix(1);
    }
  }

  bool take_adjacent(std::string_view any) {
    if (rest_.empty() || any.find(rest_.front()) == std::string_view::npos) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool take(char c) {
    skip_spaces();
    return take_adjacent({&c, 1});
  }

  double fail(std::string why) {
    if (fault_.empty()) fault_ = std::move(why);
    rest_ = {};
    return 1;
  }

  double fail_here() {
    if (rest_.empty()) return fail("A number is missing at the end");
    return fail(in_quotes(rest_) + " is not part of a number or a sum");
  }

  std::string_view rest_;
  bool in_ticks_;
  std::string fault_;
};

}  // namespace

tl::expected<double, std::string> typed_number(std::string_view text, std::string_view unit) {
  if (text.size() > longest_text) return tl::make_unexpected("That is too long for a number");

  std::string sum = plain_text(text);
  const std::string suffix = plain_text(unit);
  for (const std::string_view end : {std::string_view(suffix), std::string_view("\u00b0")}) {
    if (sum.ends_with(end)) sum.resize(sum.size() - end.size());
  }

  if (sum.empty()) return tl::make_unexpected("Type a number");
  return Arithmetic(sum, unit == "ticks").result();
}

double rounded_to(double number, double step) {
  // Dividing by a whole number gives the double nearest to the decimal; multiplying by 0.1 does
  // not.
  const double per_one = std::round(1 / step);
  const double rounded =
      step < 1 ? std::round(number * per_one) / per_one : std::round(number / step) * step;
  if (!std::isfinite(rounded)) return number;
  return rounded == 0 ? 0 : rounded;
}

std::string short_number(double number) {
  const double rounded = rounded_to(number, 0.0001);
  return number_text(rounded == 0 && std::abs(number) > 1e-12 ? number : rounded);
}

std::string fraction_text(double fraction) {
  for (int below = 1; below <= 24; ++below) {
    const double above = std::round(fraction * below);
    if (std::abs(fraction * below - above) > 1e-6) continue;

    if (below == 1) return number_text(above * 100) + "%";
    return number_text(above) + "/" + std::to_string(below);
  }
  return number_text(rounded_to(fraction * 100, 0.1)) + "%";
}

std::string seconds_text(double ticks) {
  return number_text(rounded_to(ticks / ticks_per_second, 0.01)) + " s";
}

}  // namespace kasuri
