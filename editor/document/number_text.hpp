#pragma once

#include <string>
#include <string_view>
#include <tl/expected.hpp>

// Numbers as people type and read them, the same in every locale.

namespace kasuri {

/// Reads `80,5`, `80.5`, full-width digits, `1/6`, `20%` and sums such as `(480 - 32) / 2`. The
/// field's `unit` may follow, and a number of ticks may be given in seconds, as `1.5s`. The result
/// is finite; the error says what is wrong.
tl::expected<double, std::string> typed_number(std::string_view text, std::string_view unit = {});

/// The nearest multiple of `step`, free of noise such as 0.30000000000000004.
double rounded_to(double number, double step);

/// With at most four decimals, unless that would show a small number as 0.
std::string short_number(double number);

/// A share of a whole: "1/6" where a simple fraction is exact, and else "23.5%".
std::string fraction_text(double fraction);

/// Ticks as seconds, such as "1.5 s".
std::string seconds_text(double ticks);

}  // namespace kasuri
