#pragma once

#include <cstdint>
#include <vector>

#include "runtime/player/playlist.hpp"

// Levels have no id, and titles repeat. So whether two games are versions of one is told by how
// many of their types and objects they share.

namespace kasuri {

/// The lowest hashes of a game's types and objects, sorted: a bottom-k MinHash sketch. Fingerprints
/// are kept with scores, so a change to how they are made parts every game from its scores.
using Fingerprint = std::vector<std::uint32_t>;

Fingerprint fingerprint_of(const Playlist& game);

/// A kept file's `fingerprint`, and back.
Fingerprint fingerprint_in(const Value& kept);
Value fingerprint_value(const Fingerprint& fingerprint);

/// About how much of all that either game has is in both (the Jaccard index), from 0 to 1.
double likeness(const Fingerprint& a, const Fingerprint& b);

}  // namespace kasuri
