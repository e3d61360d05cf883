#pragma once

#include <vector>

#include <optional>
#include <string>
#include "editor/document/tuning.hpp"
#include "shared/level/parts.hpp"
#include "shared/level/problem.hpp"

namespace kasuri {

/// The errors and unknown keys of a subject and of its objects' types, as they are this moment.
/// Only the first few of many objects are looked at.
std::vector<Problem> problems_of(const Level& level, const Subject& subject);

/// A level that no longer gets the warnings with this code.
Level with_silenced(const Level& level, const std::string& code);

/// Takes "f80", "ff8800" and "#ff8800" alike.
std::optional<Color> typed_color(std::string text);

/// A value from JSON as it is typed. Text that does not start like JSON is taken as text.
Result<Value> typed_value(const std::string& text);

}  // namespace kasuri
