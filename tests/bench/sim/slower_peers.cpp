#include <box2d/b2_dynamic_tree.h>
#include <fmt/core.h>

#include "parts.hpp"
#include "peers.hpp"

namespace kasuri::bench {

namespace {

/// Box2D's dynamic tree over one flock.
class TreeOfFlock {
 public:
  TreeOfFlock(const Flock& flock, double /*cell*/, int /*table*/) : handles_(flock.size()) {
    for (std::size_t i = 0; i < flock.size(); ++i) {
      handles_[i] = {&flock, i};
      proxies_.push_back(tree_.CreateProxy(bounds(flock, i), &handles_[i]));
    }
  }

  std::uint64_t count(const Flock& own, const Flock& looking) {
    for (std::size_t i = 0; i < own.size(); ++i) {
      tree_.MoveProxy(proxies_[i], bounds(own, i), {own.dx[i], own.dy[i]});
    }
    count_ = 0;
    for (looker_ = {&looking, 0}; looker_.index < looking.size(); ++looker_.index) {
      tree_.Query(this, bounds(looking, looker_.index));
    }
    return count_;
  }

  bool QueryCallback(int32 proxy) {
    const Handle& own = *static_cast<const Handle*>(tree_.GetUserData(proxy));
    count_ += circles_touch(*own.flock, own.index, *looker_.flock, looker_.index) ? 1U : 0U;
    return true;
  }

 private:
  static b2AABB bounds(const Flock& flock, std::size_t i) {
    const float reach = flock.radius[i];
    return {{flock.x[i] - reach, flock.y[i] - reach}, {flock.x[i] + reach, flock.y[i] + reach}};
  }

  b2DynamicTree tree_;
  std::vector<Handle> handles_;
  std::vector<int32> proxies_;
  Handle looker_;
  std::uint64_t count_ = 0;
};

Runner all_pairs(const Scene& start) {
  return [scene = start]() mutable {
    move_scene(scene);
    std::uint64_t count = 0;
    for (const Link& link : scene.links) {
      count += count_all_pairs(scene.flocks[link.indexed], scene.flocks[link.looking]);
    }
    return count;
  };
}

}  // namespace

bool compare_with_slower_peers(const std::vector<Scene>& scenes) {
  fmt::print("\n{:<22} {:>9} {:>9} {:>9}  contacts\n", "us a tick", "overlap", "Box2D",
             "all pairs");
  bool all_same = true;
  for (const Scene& scene : scenes) {
    const auto times = race({kasuri_step(level_of(scene, "overlap")),
                             indexed_runner<TreeOfFlock>(scene), all_pairs(scene)},
                            scene.ticks / 10);
    const bool same =
        times[0].contacts == times[1].contacts && times[0].contacts == times[2].contacts;
    fmt::print("{:<22} {:>9.1f} {:>9.1f} {:>9.1f}  {}\n", scene.name, times[0].microseconds,
               times[1].microseconds, times[2].microseconds, same ? "same" : "DIFFERENT");
    all_same &= same;
  }
  return all_same;
}

}  // namespace kasuri::bench
