#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

// A bundle is a set of files in one piece. It is read from its end, so that it can be appended to a
// program.

namespace kasuri {

/// Contents by path.
using BundleFiles = std::map<std::string, std::string, std::less<>>;

std::string write_bundle(const BundleFiles& files);

/// Nothing when the bytes do not end with a whole bundle.
std::optional<BundleFiles> parse_bundle(std::string_view bytes);

}  // namespace kasuri
