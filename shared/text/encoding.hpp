#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kasuri {

/// The one place where bytes become text: UTF-8, without a byte order mark. They are in `encoding`,
/// unless a mark or the `<` that XML starts with shows them to be UTF-16 or UTF-32.
///
/// A byte that is no part of a character stays invalid, so that a reader can allow it in a comment
/// and give its place elsewhere. Gives nothing for an encoding that is not known, and for damaged
/// UTF-16 or UTF-32.
std::optional<std::string> decode_text(std::string bytes, std::string_view encoding = "UTF-8");

/// The text with each invalid byte read as Windows-1252, which also stands for Latin-1. Old files
/// can have lines of that and of UTF-8, with no mark to tell them apart.
std::string with_strays_as_windows_1252(std::string_view text);

}  // namespace kasuri
