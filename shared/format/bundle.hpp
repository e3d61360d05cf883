#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

// A bundle is a set of files in one piece. It is read from its end, so that it can be appended to a
// program.

namespace kasuri {

/// Files in memory, by their paths as normal_path() gives them.
using FileBundle = std::map<std::string, std::string, std::less<>>;

std::string write_bundle(const FileBundle& files);

/// Nothing when the bytes do not end with a whole bundle.
std::optional<FileBundle> parse_bundle(std::string_view bytes);

}  // namespace kasuri
