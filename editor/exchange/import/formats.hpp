#pragma once

#include <string>
#include <string_view>

#include "editor/exchange/import/import.hpp"

// One function for each format; parse_import() chooses among them. `name` is the file's name
// without its folder and extensions, and is still the user's text.

namespace kasuri {

Task<Result<Import>> import_bulletml(std::string bytes, std::string path, std::string name);
Task<Result<Import>> import_lbreakout(std::string bytes, std::string path, std::string name);
Task<Result<Import>> import_tiled(std::string bytes, std::string path, std::string name);

/// The value of JSON that is written in the program.
Value built_in_json(std::string_view text);

}  // namespace kasuri
