#pragma once

#include <string>
#include <vector>

#include "shared/format/output.hpp"

namespace kasuri {

/// The same files always give the same bytes.
Result<std::string> zip_of(const std::vector<OutputFile>& files);

}  // namespace kasuri
