#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kasuri {

/// The shortest text that reads back as this number, in any locale. Whole numbers have no point.
std::string number_text(double number);
void append_number(std::string& out, double number);

/// The double with the shortest decimal form that rounds to this float: 0.1F gives 0.1.
double shortest_double(float number);

/// A plain decimal number such as "-1.5e3", in any locale. Anything else gives nothing.
std::optional<double> parse_decimal(std::string_view text);

/// In double quotes, with JSON's escapes, so that control characters cannot reach a terminal.
std::string in_quotes(std::string_view text);
void append_quoted(std::string& out, std::string_view text);

/// With A to Z in lower case.
std::string lower_case(std::string_view text);

/// The name that was probably meant, if one is near.
std::optional<std::string> nearest_name(std::string_view name,
                                        const std::vector<std::string>& known);

/// `; did you mean "radius"?`, or nothing.
std::string suggestion(std::string_view name, const std::vector<std::string>& known);

/// Where the first byte that is not valid UTF-8 stands, if there is one.
std::optional<std::size_t> first_invalid_utf8(std::string_view bytes);

void append_utf8(std::string& out, char32_t code_point);

/// Invalid bytes become U+FFFD.
std::u32string code_points(std::string_view text);

std::string to_base64(std::string_view bytes);

/// White space is skipped. Any other stray character gives nothing.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace kasuri
