#pragma once

#include <string>
#include <string_view>

namespace kasuri {

/// `rewritten`, with every comment of `original`. One that had a line to itself goes above the line
/// that now has the next value, and one that followed a value goes after that value's line. Both
/// texts are JSON in UTF-8, and `rewritten` ends with a line break.
std::string with_comments_of(std::string_view original, std::string_view rewritten);

}  // namespace kasuri
