#include "shared/format/comments.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "shared/format/json_text.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri {
namespace {

/// Where a member or an item starts, or a list or a record closes.
struct Landmark {
  std::uint64_t place;  ///< A hash of the keys and indices that lead to it, whatever the layout.
  std::size_t offset;
};

/// In order, for JSON without comments.
std::vector<Landmark> landmarks_of(std::string_view text) {
  struct Container {
    std::uint64_t place;
    bool is_record;
    std::uint64_t count = 0;
  };

  std::vector<Landmark> landmarks;
  std::vector<Container> open{{0, false}};
  bool expects_entry = true;
  for (std::size_t at = text.find_first_not_of(" \t\r\n"); at < text.size();
       at = text.find_first_not_of(" \t\r\n", at + 1)) {
    const char letter = text[at];
    if ((letter == ']' || letter == '}') && open.size() > 1) {
      landmarks.push_back({mix(open.back().place, 0), at});
      open.pop_back();
      expects_entry = false;
      continue;
    }

    const std::size_t last = letter == '"' ? closing_quote(text, at) : at;
    if (expects_entry) {
      Container& parent = open.back();
      const std::uint64_t name =
          parent.is_record ? hash_text(text.substr(at, last - at)) : ++parent.count;
      landmarks.push_back({mix(parent.place, name), at});
    }
    if (letter == '[' || letter == '{') open.push_back({landmarks.back().place, letter == '{'});
    expects_entry = letter == '[' || letter == '{' || letter == ',';
    at = last;
  }
  return landmarks;
}

std::size_t start_of_line(std::string_view text, std::size_t offset) {
  return offset == 0 ? 0 : text.find_last_of("\r\n", offset - 1) + 1;
}

/// The landmarks of `from` that `to` has too: each one's offset in the first, and in the second.
std::map<std::size_t, std::size_t> shared_landmarks(std::string_view from, std::string_view to) {
  std::unordered_map<std::uint64_t, std::size_t> offsets;
  for (const Landmark& landmark : landmarks_of(to)) {
    offsets.emplace(landmark.place, landmark.offset);
  }

  std::map<std::size_t, std::size_t> shared;
  for (const Landmark& landmark : landmarks_of(from)) {
    if (const auto found = offsets.find(landmark.place); found != offsets.end()) {
      shared.emplace_hint(shared.end(), landmark.offset, found->second);
    }
  }
  return shared;
}

/// With plain line breaks.
std::string comment_text(std::string_view text, std::size_t start, std::size_t end) {
  std::string comment;
  for (std::size_t at = start; at < end; ++at) {
    if (text.substr(at, 2) != "\r\n") comment += text[at] == '\r' ? '\n' : text[at];
  }
  return comment;
}

struct LineComments {
  std::vector<std::string> above;
  std::string after;
};

/// By the start of their line in `rewritten`. Those after the last line are at its size.
std::map<std::size_t, LineComments> placed_comments(std::string_view original,
                                                    std::string_view rewritten) {
  std::string blanked(original);
  blank_extras(blanked);
  const std::map<std::size_t, std::size_t> landmarks = shared_landmarks(blanked, rewritten);

  std::map<std::size_t, LineComments> lines;
  for (std::size_t at = original.find('/'); at < original.size(); at = original.find('/', at)) {
    if (blanked[at] == '/') {
      ++at;
      continue;
    }

    const std::size_t end = original.substr(at, 2) == "/*"
                                ? std::min(original.find("*/", at + 2), original.size() - 2) + 2
                                : std::min(original.find_first_of("\r\n", at), original.size());
    std::string comment = comment_text(original, at, end);
    const auto next = landmarks.upper_bound(at);
    const bool starts_line = blanked.find_first_not_of(" \t", start_of_line(blanked, at)) > at;
    at = end;

    if (starts_line || next == landmarks.begin()) {
      const std::size_t line =
          next == landmarks.end() ? rewritten.size() : start_of_line(rewritten, next->second);
      lines[line].above.push_back(std::move(comment));
      continue;
    }

    // Only one can end a line, since `//` would swallow the rest.
    LineComments& line = lines[start_of_line(rewritten, std::prev(next)->second)];
    if (!line.after.empty()) line.above.push_back(std::move(line.after));
    line.after = std::move(comment);
  }
  return lines;
}

}  // namespace

std::string with_comments_of(std::string_view original, std::string_view rewritten) {
  std::string text;
  std::size_t copied = 0;
  for (const auto& [start, comments] : placed_comments(original, rewritten)) {
    text += rewritten.substr(copied, start - copied);
    copied = std::min(rewritten.find('\n', start), rewritten.size());
    const std::string_view line = rewritten.substr(start, copied - start);

    // Above a closing bracket, a comment lines up with what the brackets hold.
    std::size_t indent = std::min(line.find_first_not_of(' '), line.size());
    if (line.substr(indent).starts_with(']') || line.substr(indent).starts_with('}')) indent += 2;
    for (const std::string& comment : comments.above) {
      text.append(indent, ' ').append(comment).append("\n");
    }

    text += line;
    if (!comments.after.empty()) text.append(" ").append(comments.after);
  }
  return text.append(rewritten.substr(copied));
}

}  // namespace kasuri
