#pragma once

#include <string>
#include <string_view>

#include "shared/level/value.hpp"

// Values as Godot's text scenes spell them.

namespace kasuri::godot {

/// Always with a point or an exponent, since Godot takes anything else for an integer.
std::string real(double number);

std::string radians(double degrees);
std::string vector2(Vec2 v);

/// Godot's strings cannot hold a NUL, so that becomes U+FFFD.
std::string quoted(std::string_view text);

/// A record is a Dictionary, and a list is an Array.
std::string variant(const Value& value);

}  // namespace kasuri::godot
