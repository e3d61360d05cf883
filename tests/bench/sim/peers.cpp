#include "peers.hpp"

#include <chipmunk/chipmunk.h>

#include <memory>
#include <set>

#include "runtime/stage/stage.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri::bench {

namespace {

/// Written so that the compiler vectorises it, as it would for any careful peer.
void move_axis(float* __restrict position, const float* __restrict motion, std::size_t count,
               float size) {
  for (std::size_t i = 0; i < count; ++i) {
    const float moved = position[i] + motion[i];
    const bool under =
        static_cast<bool>(static_cast<int>(moved < 0) & static_cast<int>(motion[i] < 0));
    const bool over =
        static_cast<bool>(static_cast<int>(moved > size) & static_cast<int>(motion[i] > 0));
    position[i] = moved + (under ? size : 0.0F) - (over ? size : 0.0F);
  }
}

cpBB handle_bounds(void* object) {
  const auto [flock, i] = *static_cast<const Handle*>(object);
  return cpBBNewForCircle({flock->x[i], flock->y[i]}, flock->radius[i]);
}

/// Chipmunk's spatial hash over one flock.
class HashOfFlock {
 public:
  HashOfFlock(const Flock& flock, double cell, int table)
      : index_(cpSpaceHashNew(cell, table * static_cast<int>(flock.size()), handle_bounds, nullptr),
               cpSpatialIndexFree),
        handles_(flock.size()) {
    for (std::size_t i = 0; i < flock.size(); ++i) {
      handles_[i] = {&flock, i};
      cpSpatialIndexInsert(index_.get(), &handles_[i], i);
    }
  }

  /// Calls `visit(own index, the looker's)` for each pair whose cells meet.
  template <class Visit>
  void for_each_near(const Flock& looking, Visit visit) {
    cpSpatialIndexReindex(index_.get());
    for (std::size_t i = 0; i < looking.size(); ++i) {
      Handle looker{&looking, i};
      const auto found = [](void* a, void* b, cpCollisionID id, void* data) {
        (*static_cast<Visit*>(data))(static_cast<Handle*>(b)->index,
                                     static_cast<Handle*>(a)->index);
        return id;
      };
      cpSpatialIndexQuery(index_.get(), &looker, handle_bounds(&looker), found, &visit);
    }
  }

  std::uint64_t count(const Flock& own, const Flock& looking) {
    std::uint64_t count = 0;
    for_each_near(looking, [&](std::size_t i, std::size_t j) {
      count += circles_touch(own, i, looking, j) ? 1U : 0U;
    });
    return count;
  }

 private:
  std::unique_ptr<cpSpatialIndex, void (*)(cpSpatialIndex*)> index_;
  std::vector<Handle> handles_;
};

/// A flock after its move, with each circle that wrapped also where it would have been, and each
/// radius grown to hold the move.
struct Spread {
  Flock grown;
  std::vector<std::size_t> origin;
};

Spread spread_of(const Flock& before, const Flock& after, bool swept) {
  Spread spread{after, {}};
  for (std::size_t i = 0; i < after.size(); ++i) {
    spread.origin.push_back(i);
    spread.grown.radius[i] += 6.1F;
  }
  for (std::size_t i = 0; swept && i < after.size(); ++i) {
    const float x = before.x[i] + before.dx[i];
    const float y = before.y[i] + before.dy[i];
    if (x == after.x[i] && y == after.y[i]) continue;
    spread.grown.x.push_back(x);
    spread.grown.y.push_back(y);
    spread.grown.radius.push_back(after.radius[i] + 6.1F);
    spread.origin.push_back(i);
  }
  return spread;
}

}  // namespace

void move_scene(Scene& scene) {
  for (Flock& flock : scene.flocks) {
    move_axis(flock.x.data(), flock.dx.data(), flock.size(), static_cast<float>(scene.field.x));
    move_axis(flock.y.data(), flock.dy.data(), flock.size(), static_cast<float>(scene.field.y));
  }
}

std::uint64_t count_all_pairs(const Flock& a, const Flock& b) {
  std::uint64_t count = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) {
      count += circles_touch(a, i, b, j) ? 1U : 0U;
    }
  }
  return count;
}

Runner chipmunk_hash(const Scene& scene) {
  return indexed_runner<HashOfFlock>(scene);
}

std::uint64_t first_tick_digest(const Scene& scene, bool swept) {
  Scene after = scene;
  move_scene(after);

  std::uint64_t digest = 0;
  for (const Link& link : scene.links) {
    const Flock& own = after.flocks[link.indexed];
    const Flock& looking = after.flocks[link.looking];
    const Spread a = spread_of(scene.flocks[link.indexed], own, swept);
    const Spread b = spread_of(scene.flocks[link.looking], looking, swept);

    std::set<std::pair<std::size_t, std::size_t>> pairs;
    HashOfFlock(a.grown, scene.cell, scene.table)
        .for_each_near(b.grown, [&](std::size_t n, std::size_t m) {
          const std::size_t i = a.origin[n];
          const std::size_t j = b.origin[m];
          const Shape first = Shape::circle({a.grown.x[n], a.grown.y[n]}, own.radius[i]);
          const Shape second = Shape::circle({b.grown.x[m], b.grown.y[m]}, looking.radius[j]);
          const Vec2 u{own.dx[i], own.dy[i]};
          const Vec2 v{looking.dx[j], looking.dy[j]};
          if (swept ? first_contact(first.moved(-u), second.moved(-v), u - v).has_value()
                    : overlaps(first, second)) {
            pairs.emplace(i, j);
          }
        });

    for (const auto& [i, j] : pairs) {
      digest += scramble(key_of(own.id(i)) ^ key_of(looking.id(j)));
    }
  }
  return digest;
}

}  // namespace kasuri::bench
