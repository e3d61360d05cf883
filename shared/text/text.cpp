#include "shared/text/text.hpp"

#include <fmt/core.h>
#include <pinned/fast_float/fast_float.h>
#include <pinned/utfcpp/utf8/unchecked.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <numeric>

namespace kasuri {

namespace {

constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// How many insertions, removals, changes and swaps of neighbours turn one text into the other.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});

  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

std::string valid_utf8(std::string_view bytes) {
  std::string text;
  utf8::unchecked::replace_invalid(bytes.begin(), bytes.end(), std::back_inserter(text));
  return text;
}

}  // namespace

void append_number(std::string& out, double number) {
  if (std::abs(number) < 1e15 && number == std::floor(number)) {
    char digits[24];
    const auto end = std::to_chars(digits, digits + 24, static_cast<std::int64_t>(number)).ptr;
    out.append(digits, static_cast<std::size_t>(end - digits));
  } else {
    fmt::format_to(std::back_inserter(out), "{}", number);
  }
}

std::string number_text(double number) {
  std::string text;
  append_number(text, number);
  return text;
}

double shortest_double(float number) {
  if (number == std::floor(number)) return static_cast<double>(number) + 0.0;
  return parse_decimal(fmt::format("{}", number)).value_or(number);
}

std::optional<double> parse_decimal(std::string_view text) {
  constexpr auto forms =
      fast_float::chars_format::general | fast_float::chars_format::allow_leading_plus;
  const char* end = text.data() + text.size();
  double number = 0;
  const auto read = fast_float::from_chars(text.data(), text.data() + text.size(), number, forms);

  // A number that is out of range is infinite, which is refused, or so small that it is 0.
  if (read.ec == std::errc::invalid_argument || read.ptr != end || !std::isfinite(number)) {
    return std::nullopt;
  }
  return number;
}

void append_quoted(std::string& out, std::string_view text) {
  if (first_invalid_utf8(text)) {
    append_quoted(out, valid_utf8(text));
    return;
  }

  out += '"';
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '"' || c == '\\') {
      out += '\\';
      out += c;
    } else if (byte >= 0x20 && byte != 0x7f) {
      out += c;
    } else if (c == '\n') {
      out += "\\n";
    } else if (c == '\t') {
      out += "\\t";
    } else {
      out += fmt::format("\\u{:04x}", byte);
    }
  }
  out += '"';
}

std::string in_quotes(std::string_view text) {
  std::string out;
  append_quoted(out, text);
  return out;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::optional<std::string> nearest_name(std::string_view name,
                                        const std::vector<std::string>& known) {
  if (name.size() > 100) return std::nullopt;

  const std::string lower = lower_case(name);
  std::size_t best = std::clamp<std::size_t>((name.size() + 1) / 3, 1, 3) + 1;
  std::optional<std::string> nearest;
  for (const std::string& candidate : known) {
    if (candidate.size() >= name.size() + best || name.size() >= candidate.size() + best) continue;

    const std::size_t distance = edit_distance(lower, lower_case(candidate));
    if (distance < best && distance < name.size()) {
      best = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string suggestion(std::string_view name, const std::vector<std::string>& known) {
  const auto nearest = nearest_name(name, known);
  return nearest ? fmt::format("; did you mean {}?", in_quotes(*nearest)) : std::string();
}

std::optional<std::size_t> first_invalid_utf8(std::string_view bytes) {
  const std::string_view::const_iterator stray = utf8::find_invalid(bytes.begin(), bytes.end());
  if (stray == bytes.end()) return std::nullopt;
  return static_cast<std::size_t>(stray - bytes.begin());
}

void append_utf8(std::string& out, char32_t code_point) {
  utf8::unchecked::append(code_point, std::back_inserter(out));
}

std::u32string code_points(std::string_view text) {
  const std::string valid = valid_utf8(text);
  std::u32string points;
  utf8::unchecked::utf8to32(valid.begin(), valid.end(), std::back_inserter(points));
  return points;
}

std::string to_base64(std::string_view bytes) {
  std::string text;
  text.reserve((bytes.size() + 2) / 3 * 4);
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
    std::uint32_t group = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      group = (group << 8U) | (i < count ? static_cast<unsigned char>(bytes[at + i]) : 0U);
    }
    for (std::size_t i = 0; i < 4; ++i) {
      text += i <= count ? base64_digits[(group >> (18 - 6 * i)) & 0x3fU] : '=';
    }
  }
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  std::string bytes;
  std::uint32_t group = 0;
  unsigned bits = 0;
  for (const char c : text) {
    if (c == '=' || c == ' ' || c == '\n' || c == '\r' || c == '\t') continue;

    const std::size_t digit = base64_digits.find(c);
    if (digit == std::string_view::npos) return std::nullopt;

    group = (group << 6U) | static_cast<std::uint32_t>(digit);
    bits += 6;
    if (bits >= 8) {
      bits -= 8;
      bytes += static_cast<char>((group >> bits) & 0xffU);
    }
  }
  return bytes;
}

}  // namespace kasuri
