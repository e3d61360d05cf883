#pragma once

#include <string>
#include <utility>

#include "shared/format/comments.hpp"
#include "shared/format/files.hpp"
#include "shared/format/json_text.hpp"
#include "shared/format/output.hpp"

namespace kasuri {

/// New text for a level or a library that the designer does not have open, and so is not asked
/// about: it keeps the comments of the file that it replaces.
inline OutputFile rewritten_file(const std::string& path, std::string text) {
  const std::string bytes = read_file(path).value_or("");
  if (const auto old = parse_json(bytes, path); old && old->source.had_comments) {
    text = with_comments_of(*decoded_text(bytes, path), text);
  }
  return {.path = path, .bytes = std::move(text), .replacing = Replacing::in_place};
}

}  // namespace kasuri
