#pragma once

#include <string>
#include <string_view>

#include <optional>
#include <vector>
#include "shared/level/problem.hpp"

// JSON as text: what comes before parsing, and what is said when parsing fails.

namespace kasuri {

/// UTF-8 without a byte order mark, from UTF-8 or marked UTF-16.
Result<std::string> decoded_text(std::string bytes, const std::string& file);

/// The offset of the quote that closes the string opened at `open`, or of its line's end.
std::size_t closing_quote(std::string_view text, std::size_t open);

struct Blanked {
  bool comments = false;
  bool commas = false;
  std::optional<std::size_t> first_seam;  ///< Where a comma was first put in.
};

/// Turns comments and trailing commas into spaces, and puts in the comma that is missing between
/// two lines of objects after a merge has kept both sides. Everything else keeps its line and
/// column.
Blanked blank_extras(std::string& text);

struct TextPosition {
  std::size_t offset = 0;
  int line = 1;
  int column = 1;  ///< In characters.
};

/// The position of an offset, counting on from an earlier one.
TextPosition position_of(std::string_view text, std::size_t offset, TextPosition from = {});

/// The offsets of a member in a text.
struct MemberSpan {
  std::size_t key = 0;  ///< Of its opening quote.
  std::size_t value = 0;
  std::size_t end = 0;
};

/// Where valid JSON has each of some places.
std::vector<std::optional<MemberSpan>> spans_of(std::string_view text,
                                                const std::vector<Place>& places);

/// Names the cause, for a text that the parser gave up on after reading `read` bytes.
Problem syntax_problem(std::string_view text, std::size_t read, std::string_view parser_message,
                       const Place& within);

}  // namespace kasuri
