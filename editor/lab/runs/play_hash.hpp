#pragma once

#include <cstdint>

#include "shared/format/assets.hpp"

namespace kasuri {

/// A hash of all that decides how a level plays, which tells its versions apart. Pictures, sounds,
/// names, `meta`, unused types, the order of keys, defaults that are spelt out and the paths of
/// files do not count, so a level and its export have the same one. It is never stored.
std::uint64_t play_hash(const Level& level, const Assets& assets);

}  // namespace kasuri
