#include "shared/format/json_size.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "shared/format/json_text.hpp"
#include "shared/level/limits.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

constexpr std::size_t most_json_values = 32 * limits::objects;

/// Above the limit of every list that a type can have.
constexpr std::size_t most_entries_in_a_type = 100'000;

/// A list or a record that has begun.
struct OpenEntries {
  std::string_view key;
  std::size_t most = most_json_values;
  std::size_t commas = 0;
  bool is_free = false;    ///< It is within `meta`.
  bool is_a_type = false;  ///< Or an object, or within one.
};

OpenEntries entries_within(const std::vector<OpenEntries>& open, std::string_view key) {
  if (open.empty()) return {};

  OpenEntries entries{key, most_json_values, 0, open.back().is_free || key == "meta",
                      open.back().is_a_type};
  if (entries.is_free) return entries;

  const bool at_top = open.size() == 1 || (open.size() == 2 && open[1].key == "level");
  if (entries.is_a_type) {
    entries.most = most_entries_in_a_type;
  } else if (key == "objects") {
    entries.most = limits::objects;
  } else if (at_top && key == "types") {
    entries.most = limits::types;
  } else if (at_top && key == "inputs") {
    entries.most = limits::ticks;
  }
  entries.is_a_type |= at_top && (key == "objects" || key == "types");
  return entries;
}

/// Whether it is quick to parse, whatever it holds.
bool is_small_json(std::string_view text) {
  constexpr std::size_t bytes = std::size_t{16} << 20U;
  constexpr std::size_t most_braces = 250'000;
  if (text.size() > bytes) return false;

  std::size_t braces = 0;
  for (std::size_t at = text.find('{'); at < text.size() && braces < most_braces; ++braces) {
    at = text.find('{', at + 1);
  }
  return braces < most_braces;
}

}  // namespace

Result<void> check_json_size(std::string_view text, const std::string& file) {
  if (is_small_json(text)) return {};

  const auto refuse = [&](std::size_t at, const std::string& message) {
    const TextPosition position = position_of(text, at);
    return failure("limit", file, message, position.line, position.column);
  };

  std::vector<OpenEntries> open;
  std::string_view key;
  std::size_t values = 0;
  for (std::size_t at = 0; at < text.size() && open.size() <= limits::nesting + 1; ++at) {
    const char c = text[at];
    if (c == '"') {
      const std::size_t end = closing_quote(text, at);
      key = text.substr(at + 1, std::min<std::size_t>(end - at - 1, 40));
      at = end;
    } else if (c == '/') {
      const bool is_block = text.substr(at).starts_with("/*");
      at = std::min(text.find(is_block ? "*/" : "\n", at + 1), text.size()) + (is_block ? 1 : 0);
    } else if (c == '{' || c == '[') {
      open.push_back(entries_within(open, std::exchange(key, {})));
    } else if ((c == '}' || c == ']') && !open.empty()) {
      open.pop_back();
    } else if (c == ',' && !open.empty()) {
      key = {};
      if (++values > most_json_values) {
        return refuse(
            at, fmt::format("the file has too many values: the limit is {}", most_json_values));
      }

      // A comma may trail, so the entry after it must be there to count.
      if (++open.back().commas < open.back().most) continue;
      const std::size_t next = std::min(text.find_first_not_of(" \t\r\n", at + 1), text.size() - 1);
      if (text[next] == ']' || text[next] == '}') continue;

      const std::string_view name = first_invalid_utf8(open.back().key) ? "" : open.back().key;
      return refuse(
          at,
          fmt::format("{} has too many entries: {} {}", name.empty() ? "a list" : in_quotes(name),
                      open.back().most == most_entries_in_a_type ? "no limit is as high as"
                                                                 : "the limit is",
                      open.back().most));
    }
  }
  return {};
}

}  // namespace kasuri
