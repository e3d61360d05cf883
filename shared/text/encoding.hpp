#pragma once

#include <optional>
#include <string>

namespace kasuri {

/// A file's bytes without their byte order mark, and as UTF-8 if the mark was that of UTF-16.
/// Nothing for UTF-16 that is cut off or has no mark, and for UTF-32.
std::optional<std::string> unmarked_text(std::string bytes);

}  // namespace kasuri
