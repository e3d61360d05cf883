#pragma once

#include <string>
#include <vector>

#include "editor/cli/subcommand.hpp"

// What is installed beside `kasuri` to describe it. It is written from the commands' own
// declarations, so it cannot fall behind them.

namespace kasuri {

std::string man_page(const std::vector<Subcommand>& commands);
std::string bash_completion(const std::vector<Subcommand>& commands);

}  // namespace kasuri
