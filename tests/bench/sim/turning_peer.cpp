#include <box2d/b2_dynamic_tree.h>
#include <box2d/b2_time_of_impact.h>

#include <algorithm>
#include <limits>

#include "shared/geometry/shape.hpp"
#include "turning.hpp"

namespace kasuri::bench {

namespace {

/// Box2D's margins are made for metres, and objects of about that size.
constexpr float metres_per_pixel = 1.0F / 32;

b2Vec2 in_metres(Vec2 pixels) {
  return metres_per_pixel * b2Vec2(static_cast<float>(pixels.x), static_cast<float>(pixels.y));
}

/// A convex part, and a circle that holds it.
struct Piece {
  std::vector<b2Vec2> points;
  b2Vec2 centre{0, 0};
  float reach = 0;
};

/// A figure in Box2D's terms.
struct Model {
  std::vector<Piece> pieces;
  float radius = 0;
  float reach = 0;
  float angle = 0;  ///< As the tick begins.
  float spin = 0;
  b2Rot middle;  ///< Halfway through the tick.

  explicit Model(const Figure& figure)
      : radius(static_cast<float>(figure.radius) * metres_per_pixel),
        spin(static_cast<float>(figure.spin * radians_per_degree)) {
    const auto parts = figure.points.size() == 2
                           ? std::vector<std::vector<Vec2>>{figure.points}
                           : convex_parts_of(Shape::of(make_polygon(figure.points)));
    for (const std::vector<Vec2>& part : parts) {
      Piece& piece = pieces.emplace_back();
      for (const Vec2 point : part) {
        piece.points.push_back(in_metres(point));
        piece.centre += in_metres(point / static_cast<double>(part.size()));
      }
      for (const b2Vec2 point : piece.points) {
        piece.reach = std::max(piece.reach, b2Distance(point, piece.centre) + radius);
        reach = std::max(reach, point.Length() + radius);
      }
    }
  }
};

/// An object over one tick. One that wrapped has a second, on the side that it left by.
struct Path {
  b2Vec2 from;
  b2Vec2 by;
  const Model* model = nullptr;
  std::size_t index = 0;

  b2AABB bounds() const {
    const b2Vec2 reach(model->reach, model->reach);
    return {b2Min(from, from + by) - reach, b2Max(from, from + by) + reach};
  }

  b2Sweep sweep() const {
    return {{0, 0}, from, from + by, model->angle, model->angle + model->spin, 0};
  }
};

bool circles_meet(b2Vec2 apart, b2Vec2 motion, float reach) {
  const float time = b2Clamp(-b2Dot(apart, motion) / (motion.LengthSquared() + 1e-12F), 0.0F, 1.0F);
  return (apart + time * motion).LengthSquared() < reach * reach;
}

void set_proxy(b2DistanceProxy& proxy, const Piece& piece, float radius) {
  proxy.Set(piece.points.data(), static_cast<int32>(piece.points.size()), radius);
}

/// Above 1 if they do not meet. Circles spare it most of the calls that would find nothing.
float time_of_impact(const Path& a, const Path& b) {
  float first = 2;
  if (!circles_meet(a.from - b.from, a.by - b.by, a.model->reach + b.model->reach)) return first;

  b2TOIInput input;
  input.sweepA = a.sweep();
  input.sweepB = b.sweep();
  const auto centre = [](const Path& path, const Piece& piece) {
    return path.from + b2Mul(path.model->middle, piece.centre);
  };
  const auto reach = [](const Path& path, const Piece& piece) {
    return piece.reach + piece.centre.Length() * std::abs(path.model->spin) / 2;
  };
  const bool has_parts = a.model->pieces.size() * b.model->pieces.size() > 1;

  for (const Piece& own : a.model->pieces) {
    for (const Piece& other : b.model->pieces) {
      if (has_parts && !circles_meet(centre(a, own) - centre(b, other), a.by - b.by,
                                     reach(a, own) + reach(b, other))) {
        continue;
      }

      // It stops where shapes overlap by three times its slop, so that much skin is added.
      set_proxy(input.proxyA, own, a.model->radius + 3 * b2_linearSlop);
      set_proxy(input.proxyB, other, b.model->radius);
      input.tMax = std::min(first, 1.0F);
      b2TOIOutput output;
      b2TimeOfImpact(&output, &input);
      if (output.state != b2TOIOutput::e_separated) first = output.t;
      if (first == 0) return first;
    }
  }
  return first;
}

double gap_at(const Path& a, const Path& b, float time) {
  b2DistanceInput input;
  a.sweep().GetTransform(&input.transformA, time);
  b.sweep().GetTransform(&input.transformB, time);
  input.useRadii = false;

  float least = std::numeric_limits<float>::max();
  for (const Piece& own : a.model->pieces) {
    for (const Piece& other : b.model->pieces) {
      set_proxy(input.proxyA, own, 0);
      set_proxy(input.proxyB, other, 0);
      b2SimplexCache cache{};
      b2DistanceOutput output;
      b2Distance(&output, &cache, &input);
      least = std::min(least, output.distance);
    }
  }
  return (least - a.model->radius - b.model->radius) / metres_per_pixel;
}

/// One flock as it is played.
struct Side {
  TurningFlock turning;
  std::vector<Model> models{turning.figures.begin(), turning.figures.end()};
  std::vector<Path> paths;  ///< One for each object, and then the second of each that wrapped.

  void move(Vec2 field, int age) {
    for (std::size_t i = 0; i < models.size(); ++i) {
      const Figure& figure = turning.figures[i];
      models[i].angle = static_cast<float>(wrap_degrees(figure.rotation + figure.spin * age) *
                                           radians_per_degree);
      models[i].middle.Set(models[i].angle + models[i].spin / 2);
    }

    const auto wrapped = [](float at, double size) {
      const auto span = static_cast<float>(size);
      return at + (at < 0 ? span : 0) - (at > span ? span : 0);
    };
    Flock& flock = turning.flock;
    paths.resize(flock.size());
    for (std::size_t i = 0, figure = 0; i < flock.size(); ++i) {
      const b2Vec2 by(flock.dx[i], flock.dy[i]);
      const b2Vec2 to = b2Vec2(flock.x[i], flock.y[i]) + by;
      const b2Vec2 at(flock.x[i] = wrapped(to.x, field.x), flock.y[i] = wrapped(to.y, field.y));
      paths[i] = {metres_per_pixel * (at - by), metres_per_pixel * by, &models[figure], i};
      if (at != to) paths.push_back({metres_per_pixel * (to - by), paths[i].by, paths[i].model, i});
      if (++figure == models.size()) figure = 0;
    }
  }

  std::vector<Path> paths_of(std::size_t index) const {
    std::vector<Path> own{paths[index]};
    for (std::size_t i = turning.flock.size(); i < paths.size(); ++i) {
      if (paths[i].index == index) own.push_back(paths[i]);
    }
    return own;
  }
};

}  // namespace

struct Box2dSweep::Sides {
  Vec2 field;
  std::array<Side, 2> both;
  std::size_t indexed = 0;
  int age = 0;

  b2DynamicTree tree;
  std::vector<int32> proxies;          ///< For each path of the indexed side,
  std::vector<std::size_t> path_with;  ///< and the other way round.
  const Path* looker = nullptr;
  std::vector<Hit> hits;

  void update_tree() {
    const std::vector<Path>& paths = both[indexed].paths;
    for (; proxies.size() > paths.size(); proxies.pop_back()) {
      tree.DestroyProxy(proxies.back());
    }

    // The share of its motion that a proxy is said to have: the best that was found for each side.
    const float lead = indexed == 0 ? 1.25F : 0.25F;
    for (std::size_t i = 0; i < proxies.size(); ++i) {
      tree.MoveProxy(proxies[i], paths[i].bounds(), lead * paths[i].by);
    }
    while (proxies.size() < paths.size()) {
      const int32 proxy = tree.CreateProxy(paths[proxies.size()].bounds(), nullptr);
      path_with.resize(std::max(path_with.size(), static_cast<std::size_t>(proxy) + 1));
      path_with[static_cast<std::size_t>(proxy)] = proxies.size();
      proxies.push_back(proxy);
    }
  }

  bool QueryCallback(int32 proxy) {
    const Path& found = both[indexed].paths[path_with[static_cast<std::size_t>(proxy)]];
    const Path& a = indexed == 0 ? found : *looker;
    const Path& b = indexed == 0 ? *looker : found;
    const float time = time_of_impact(a, b);
    if (time <= 1) hits.push_back({{a.index, b.index}, time});
    return true;
  }
};

Box2dSweep::Box2dSweep(const TurningScene& scene, std::size_t indexed)
    : sides_(new Sides{scene.field, {Side{scene.sides[0]}, Side{scene.sides[1]}}, indexed}) {}

Box2dSweep::~Box2dSweep() = default;

const std::vector<Box2dSweep::Hit>& Box2dSweep::step() {
  Sides& sides = *sides_;
  for (Side& side : sides.both) {
    side.move(sides.field, sides.age);
  }
  ++sides.age;
  sides.update_tree();

  sides.hits.clear();
  for (const Path& path : sides.both[1 - sides.indexed].paths) {
    sides.looker = &path;
    sides.tree.Query(&sides, path.bounds());
  }
  return sides.hits;
}

double Box2dSweep::gap(IndexPair pair, double time) const {
  double least = std::numeric_limits<double>::max();
  for (const Path& a : sides_->both[0].paths_of(pair[0])) {
    for (const Path& b : sides_->both[1].paths_of(pair[1])) {
      least = std::min(least, gap_at(a, b, static_cast<float>(time)));
    }
  }
  return least;
}

bool Box2dSweep::has_wrapped(IndexPair pair) const {
  return sides_->both[0].paths_of(pair[0]).size() + sides_->both[1].paths_of(pair[1]).size() > 2;
}

}  // namespace kasuri::bench
