#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "shared/level/level.hpp"

namespace kasuri::bench {

/// Circles of one category, as plain arrays.
struct Flock {
  std::string name;
  std::vector<float> x;
  std::vector<float> y;
  std::vector<float> dx;
  std::vector<float> dy;
  std::vector<float> radius;

  std::size_t size() const { return x.size(); }
  std::string id(std::size_t index) const { return name + std::to_string(index); }
};

/// Two flocks that collide. A peer puts the first into its index, unless that is a single circle.
struct Link {
  std::size_t indexed = 0;
  std::size_t looking = 0;
  bool indexed_is_who = false;
};

struct Scene {
  std::string name;
  Vec2 field{1920, 1080};
  std::vector<Flock> flocks;
  std::vector<Link> links;
  double cell = 32;  ///< Chipmunk's tuning: its cell, and its table's size for each circle in it.
  int table = 2;
  int ticks = 100;  ///< Of one timed round.
};

/// All over an area, at 1 to 6 px a tick.
Flock scattered(const std::string& name, int count, float radius, Vec2 area);

Scene danmaku(int scale);
Scene crowd(int scale);
Scene hundred_objects();
Scene mixed_radii();
Scene huge_boss();
Scene one_spot();

/// The scene as an ordinary level, with wrapping edges and `notify` rows.
Level level_of(const Scene& scene, const char* detect);

/// 1,000 balls that bounce among 10,000 blocks, times `scale`.
Level balls_among_blocks(int scale);

/// 100,000 objects times `scale`, with two overrides each: as a level, and as a Tiled map.
std::string large_level_text(int scale);
std::string large_map_text();

}  // namespace kasuri::bench
