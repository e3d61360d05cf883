#pragma once

#include <string>
#include <vector>

#include "runtime/stage/stage.hpp"

namespace kasuri {

/// Reads a level and its files, and compiles it. On failure, gives every error with its line.
tl::expected<Stage, std::vector<Problem>> load_stage(const std::string& path);

/// The same from text, with files from `folder`. `file` is for messages.
tl::expected<Stage, std::vector<Problem>> parse_stage(std::string bytes, const std::string& file,
                                                      const std::string& folder);

}  // namespace kasuri
