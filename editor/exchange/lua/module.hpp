#pragma once

#include <string>

#include "shared/level/value.hpp"

namespace kasuri {

/// A hitbox_document() as a module that returns a table, for LuaJIT and Lua 5.1 to 5.4. What is
/// null is left out.
std::string lua_module(const Value& document);

}  // namespace kasuri
