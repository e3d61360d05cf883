#pragma once

#include <cstdint>
#include <memory>

#include "race.hpp"
#include "scenes.hpp"

// Other ways to move a scene's circles and find those that overlap. None does more than count them.

namespace kasuri::bench {

Runner chipmunk_hash(const Scene& scene);

/// A sum over the keys of the pairs that touch in the scene's first tick, by Chipmunk's index.
std::uint64_t first_tick_digest(const Scene& scene, bool swept);

void move_scene(Scene& scene);
std::uint64_t count_all_pairs(const Flock& a, const Flock& b);

inline bool circles_touch(const Flock& a, std::size_t i, const Flock& b, std::size_t j) {
  const Vec2 apart = Vec2{a.x[i], a.y[i]} - Vec2{b.x[j], b.y[j]};
  const double reach = static_cast<double>(a.radius[i]) + b.radius[j];
  return dot(apart, apart) < reach * reach;
}

struct Handle {
  const Flock* flock = nullptr;
  std::size_t index = 0;
};

/// Keeps an Index over the first flock of each link.
template <class Index>
Runner indexed_runner(const Scene& start) {
  const auto scene = std::make_shared<Scene>(start);
  std::vector<std::shared_ptr<Index>> indices;
  for (const Link& link : scene->links) {
    const Flock& flock = scene->flocks[link.indexed];
    indices.push_back(flock.size() > 1 ? std::make_shared<Index>(flock, scene->cell, scene->table)
                                       : nullptr);
  }

  return [scene, indices] {
    move_scene(*scene);
    std::uint64_t count = 0;
    for (std::size_t i = 0; i < indices.size(); ++i) {
      const Flock& own = scene->flocks[scene->links[i].indexed];
      const Flock& looking = scene->flocks[scene->links[i].looking];
      count += indices[i] ? indices[i]->count(own, looking) : count_all_pairs(own, looking);
    }
    return count;
  };
}

}  // namespace kasuri::bench
