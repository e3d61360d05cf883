#pragma once

#include <cstdint>
#include <string_view>

// The hash behind object keys, random draws and replay checks. It is part of the rules: a change
// here changes play.

namespace kasuri {

/// The finaliser of SplitMix64.
constexpr std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
  x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
  return x ^ (x >> 31U);
}

constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
  return scramble(hash + 0x9e3779b97f4a7c15U * (value + 1));
}

/// FNV-1a, scrambled.
constexpr std::uint64_t hash_text(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325U;
  for (const char c : text) {
    hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3U;
  }
  return scramble(hash);
}

/// A hash as a number in [0, 1).
constexpr double unit_interval(std::uint64_t hash) {
  return static_cast<double>(hash >> 11U) * 0x1p-53;
}

}  // namespace kasuri
