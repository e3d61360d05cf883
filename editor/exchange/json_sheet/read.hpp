#pragma once

#include <functional>
#include <string>

#include "editor/exchange/art/animation.hpp"
#include "shared/format/json.hpp"

// The sheets of Aseprite and TexturePacker: JSON that says where each frame is in a picture.

namespace kasuri::sprites {

bool is_json_sheet(const Value& document);

/// Gives the bytes of the file at a path.
using FileReader = std::function<Result<std::string>(const std::string& path)>;

/// The pictures that it names are looked for beside it.
Result<Animation> read_json_sheet(const JsonFile& json, const FileReader& read);

}  // namespace kasuri::sprites
