#pragma once

#include <cstddef>
#include <cstdint>

// Limits, all well above real use. docs/level-format.md lists them.

namespace kasuri::limits {

constexpr std::size_t file_bytes = std::size_t{256} << 20U;
constexpr std::size_t asset_bytes = std::size_t{64} << 20U;
constexpr std::size_t unpacked_bytes = std::size_t{256} << 20U;
constexpr int image_side = 8192;
constexpr std::size_t nesting = 64;
constexpr std::size_t objects = 1'000'000;  ///< Each member of a wave counts.
constexpr std::size_t types = 10'000;
constexpr std::uint64_t expanded_values = 10'000'000;  ///< See expansion.hpp.
constexpr std::size_t categories = 64;
constexpr std::size_t rows = 1'000;
constexpr std::size_t counters = 256;
constexpr std::size_t triggers = 1'000;
constexpr int actions = 64;         ///< Of a trigger.
constexpr int trigger_rounds = 64;  ///< Of triggers that set each other off within a tick.
constexpr std::size_t changed_kinds = 4'096;  ///< What `change` actions can make of types, in all.
constexpr int hitboxes = 64;                  ///< Of a type, and of a frame.
constexpr int polygon_points = 1'000;
constexpr int clips = 256;
constexpr int frames = 4'096;  ///< Of a clip.
constexpr double coordinate = 1'000'000;
constexpr double speed = 1'000;
constexpr int ticks = 5'184'000;  ///< A day of play, and the longest replay.
constexpr std::size_t live_spawned = 200'000;
constexpr std::size_t pairs_per_tick = 8'000'000;
constexpr std::uint64_t steps_per_tick = 400'000'000;  ///< Of work: about half a second.
constexpr std::uint64_t check_steps = 20'000'000;      ///< For each of the design checks.
constexpr int bounces_per_tick = 256;
constexpr std::size_t pattern_steps_per_tick = 1'000'000;

}  // namespace kasuri::limits
