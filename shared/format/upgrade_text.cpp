#include "shared/format/upgrade_text.hpp"

#include <fmt/core.h>

#include <map>

#include "shared/format/json_text.hpp"

namespace kasuri {

namespace {

/// What goes between a member and a new one after it: a line of its own, if the member has one.
std::string gap_before(const std::string& text, const MemberSpan& member) {
  const std::size_t indent = text.find_last_not_of(" \t", member.key - 1) + 1;
  if (text[indent - 1] != '\n' && text[indent - 1] != '\r') return " ";

  const bool is_crlf = indent >= 2 && text[indent - 2] == '\r';
  return (is_crlf ? "\r\n" : "\n") + text.substr(indent, member.key - indent);
}

}  // namespace

std::string upgraded_text(std::string bytes, const LevelFile& file, const Upgraded& newest) {
  if (!newest.moved.empty() || bytes == write_level(file.level)) return write_level(newest.level);

  // The source has the same offsets as the text, and no comments for a key to be mistaken in.
  const std::string& source = *file.source.text;
  const std::string text = decoded_text(std::move(bytes), file.source.file).value();
  std::vector<Place> places{Place() / "format", Place() / "rules"};
  places.insert(places.end(), newest.upright.begin(), newest.upright.end());
  const std::vector<std::optional<MemberSpan>> spans = spans_of(source, places);

  // From where each starts, to where it ends and what takes its place.
  std::map<std::size_t, std::pair<std::size_t, std::string>> edits;
  const MemberSpan format = spans[0].value();
  edits[format.value] = {format.end, std::to_string(level_format)};
  if (const std::optional<MemberSpan>& rules = spans[1]) {
    edits[rules->value] = {rules->end, std::to_string(level_rules)};
  } else {
    edits[format.end] = {format.end,
                         fmt::format(",{}\"rules\": {}", gap_before(text, format), level_rules)};
  }
  for (std::size_t i = 2; i < spans.size(); ++i) {
    const std::size_t end = source.find_last_not_of(" \t\r\n", spans[i].value().end - 2) + 1;
    edits[end] = {end, ", \"upright\": true"};
  }

  std::string edited;
  std::size_t copied = 0;
  for (const auto& [start, edit] : edits) {
    edited.append(text, copied, start - copied).append(edit.second);
    copied = edit.first;
  }
  return edited.append(text, copied);
}

}  // namespace kasuri
