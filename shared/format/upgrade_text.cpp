#include "shared/format/upgrade_text.hpp"

#include <fmt/core.h>

#include "shared/format/json_text.hpp"

namespace kasuri {

std::string with_newest_versions(std::string bytes, const LevelFile& file) {
  // The source has the same offsets as the text, and no comments for a key to be mistaken in.
  std::string text = decoded_text(std::move(bytes), file.source.file).value();
  const MemberSpan format = span_of(*file.source.text, "format").value();
  const std::optional<MemberSpan> rules = span_of(*file.source.text, "rules");
  const auto set = [&](const MemberSpan& span, const std::string& value) {
    text.replace(span.value, span.end - span.value, value);
  };

  if (!rules) {
    // It goes after `format`, and on a line of its own if that has one.
    const std::size_t indent = text.find_last_not_of(" \t", format.key - 1) + 1;
    const std::size_t line_end = text.find_last_not_of("\r\n", indent - 1) + 1;
    const bool has_own_line = line_end < indent;
    const bool is_crlf = indent >= 2 && text[indent - 2] == '\r';
    const std::string gap =
        has_own_line ? (is_crlf ? "\r\n" : "\n") + text.substr(indent, format.key - indent) : " ";
    set(format, fmt::format("{},{}\"rules\": {}", level_format, gap, level_rules));
    return text;
  }

  // The later one first, so that the other stays where it was found.
  if (rules->key > format.key) set(*rules, std::to_string(level_rules));
  set(format, std::to_string(level_format));
  if (rules->key < format.key) set(*rules, std::to_string(level_rules));
  return text;
}

}  // namespace kasuri
