#pragma once

#include <string>
#include <string_view>

#include "shared/level/problem.hpp"

namespace kasuri {

/// Refuses a large text that has too many of something, before any memory is spent on them.
Result<void> check_json_size(std::string_view text, const std::string& file);

}  // namespace kasuri
