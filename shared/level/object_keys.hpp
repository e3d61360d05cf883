#pragma once

#include <span>

#include "shared/level/object_list.hpp"

namespace kasuri {

/// An object from the members of its record, which are used up.
Object take_object(std::span<Member> members);

/// Whether it holds an `id`, `type` or `at` of the wrong form among its overrides.
bool is_malformed(const Object& object);

}  // namespace kasuri
