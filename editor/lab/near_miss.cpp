#include "editor/lab/near_miss.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <tuple>

#include "editor/lab/recording.hpp"
#include "editor/lab/roles.hpp"

namespace kasuri {
namespace {

/// A row that brings more pairs than this together is searched for the player's only.
constexpr std::size_t crowded_pairs = 50'000;

/// One hitbox as a tick ends.
struct Passer {
  Body body;
  std::size_t hitbox = 0;
  Shape shape;
  Vec2 reach;  ///< With its motion.
  bool controlled = false;
};

/// Two objects while they stay near each other.
struct Encounter {
  int seen = 0;
  bool touched = false;
  NearMiss nearest{.gap = std::numeric_limits<double>::infinity()};
};

void gather_passers(std::vector<Passer>& passers, const Stage& stage, const World& world,
                    CategoryMask categories, const Row& row) {
  passers.clear();
  for_each_body(stage, world, {stage.owners_of(categories)}, [&](const Body& body) {
    if (body.age == 0 || body.resting || (body.grace > 0 && row.effect == Effect::damage)) return;

    const Kind& kind = stage.kinds[body.kind];
    for (const Collider& collider : kind.colliders(body)) {
      if (!collider.is_in(categories)) continue;
      const Shape& shape = collider.shape;
      const Vec2 motion{std::abs(body.motion.x), std::abs(body.motion.y)};
      passers.push_back(
          {body, collider.index, shape, shape.reach() + motion, kind.parts.control.has_value()});
    }
  });
}

/// How far a miss was, and the two shapes then.
struct Passing {
  double gap = 0;
  Shape who;
  Shape other;
};

std::optional<Passing> passing_of(const Passer& who, const Passer& other, Detect detect) {
  if (detect == Detect::center) {
    // A wider ball does not help a centre that is beside the bar: only a wider bar does.
    const Vec2 apart = who.shape.center - other.shape.center;
    if (std::abs(apart.y) >= who.shape.reach().y + other.shape.reach().y) return std::nullopt;
    return Passing{std::abs(apart.x) - other.shape.reach().x, who.shape, other.shape};
  }

  const Vec2 motion = detect == Detect::swept ? who.body.motion - other.body.motion : Vec2{};
  const Shape from = who.shape.moved(-motion);
  const Approach nearest = closest_approach(from, other.shape, motion);
  return Passing{nearest.distance, from.moved(motion * nearest.time), other.shape};
}

/// The size at which `tuned`'s hitbox would have closed the gap.
NearMiss miss_of(const Stage& stage, const Passing& passing, Detect detect, const Passer& who,
                 const Passer& other) {
  const auto fitness = [](const Passer& p) { return std::pair(p.shape.is_circle(), p.controlled); };
  const bool tune_other = detect == Detect::center || fitness(other) > fitness(who);
  const Passer& tuned = tune_other ? other : who;
  const Passer& rest = tune_other ? who : other;
  const Kind& kind = stage.kinds[tuned.body.kind];
  const Hitbox& hitbox = hitbox_numbered(kind.parts, tuned.hitbox);

  NearMiss miss;
  miss.pair = {tuned.body.key, rest.body.key, std::nullopt};
  miss.type = kind.type;
  miss.other_type = stage.kinds[rest.body.kind].type;
  miss.player = who.controlled || other.controlled;
  miss.gap = passing.gap;
  miss.place = place_of_part(stage, tuned.body.key, tuned.body.kind, "hitboxes") / tuned.hitbox;

  if (hitbox.radius) {
    miss.place = miss.place / "radius";
    miss.measure = "radius";
    miss.value = *hitbox.radius;
    miss.hits_above = miss.value * (1 + passing.gap / tuned.shape.radius);
    return miss;
  }

  const Vec2 normal = gap_between(passing.who, passing.other).normal;
  const bool wide = detect == Detect::center || std::abs(normal.x) >= std::abs(normal.y);
  miss.place = miss.place / "box" / (wide ? 0 : 1);
  miss.measure = wide ? "width" : "height";
  miss.value = wide ? hitbox.box->x : hitbox.box->y;
  miss.hits_above =
      miss.value * (1 + passing.gap / (wide ? tuned.shape.half.x : tuned.shape.half.y));
  return miss;
}

class MissSearch {
 public:
  explicit MissSearch(std::size_t count) : count_(count) {}

  void look(const Stage& stage, const World& world, const Events& events) {
    for (std::size_t row = 0; row < stage.rules.size(); ++row) {
      const Effect effect = stage.rules[row].row.effect;
      if (effect != Effect::graze && effect != Effect::notify) look_at_row(stage, world, row);
    }

    for (const Event& event : events.list) {
      if (!event.is_contact() || event.kind == EventKind::notify) continue;
      Encounter& encounter = open_[{event.who, event.other, event.row}];
      encounter.touched = true;
      encounter.seen = world.tick;
    }
    close_before(world.tick);
  }

  std::vector<NearMiss> finish() {
    close_before(std::numeric_limits<int>::max());
    prune();
    return std::move(found_);
  }

 private:
  void look_at_row(const Stage& stage, const World& world, std::size_t row) {
    const Rule& rule = stage.rules[row];
    gather_passers(whos_, stage, world, category_bit(rule.who), rule.row);
    if (whos_.empty()) return;
    gather_passers(others_, stage, world, rule.hits, rule.row);

    // The player's come first, so that a crowd can be cut short after them.
    const auto rest = std::ranges::partition(others_, &Passer::controlled);
    const bool crowded = whos_.size() * others_.size() > crowded_pairs;
    for (const Passer& who : whos_) {
      const auto end = crowded && !who.controlled ? rest.begin() : others_.end();
      for (auto other = others_.begin(); other != end; ++other) {
        const Vec2 apart = who.shape.center - other->shape.center;
        const Vec2 reach = who.reach + other->reach;
        if (std::abs(apart.x) < reach.x + near_miss_reach &&
            std::abs(apart.y) < reach.y + near_miss_reach && who.body.key != other->body.key) {
          look_at_pair(stage, world.tick, row, who, *other);
        }
      }
    }
  }

  void look_at_pair(const Stage& stage, int tick, std::size_t row, const Passer& who,
                    const Passer& other) {
    Encounter& encounter = open_[{who.body.key, other.body.key, row}];
    encounter.seen = tick;

    const Detect detect = stage.rules[row].row.detect;
    const std::optional<Passing> passing = passing_of(who, other, detect);
    if (!passing || passing->gap >= encounter.nearest.gap) return;
    encounter.nearest = miss_of(stage, *passing, detect, who, other);
    encounter.nearest.tick = tick;
    encounter.nearest.pair.row = row;
  }

  void close_before(int tick) {
    std::erase_if(open_, [&](const auto& entry) {
      const Encounter& encounter = entry.second;
      if (encounter.seen >= tick) return false;

      const double gap = encounter.nearest.gap;
      if (!encounter.touched && gap >= 0 && gap < near_miss_reach) {
        found_.push_back(encounter.nearest);
      }
      return true;
    });
    if (found_.size() > 8 * count_) prune();
  }

  void prune() {
    std::ranges::sort(found_, {}, [](const NearMiss& miss) {
      return std::tuple(miss.gap, miss.tick, miss.pair.a, miss.pair.b);
    });
    std::size_t players = 0;
    std::size_t others = 0;
    std::erase_if(
        found_, [&](const NearMiss& miss) { return ++(miss.player ? players : others) > count_; });
  }

  std::size_t count_;
  std::map<std::tuple<Key, Key, std::size_t>, Encounter> open_;
  std::vector<NearMiss> found_;
  std::vector<Passer> whos_;
  std::vector<Passer> others_;
};

}  // namespace

Task<std::vector<NearMiss>> near_misses(RunLog log, std::size_t count) {
  Task<World> lead_in = first_world(log);
  while (!lead_in.step()) {
    co_yield lead_in.progress();
  }
  World world = lead_in.finish();
  apply_tunings(log, world);

  MissSearch search(count);
  Stepper stepper;
  while (world.tick < log.last_tick() && !world.over()) {
    const Stage& stage = *log.stage_at(world.tick);
    const Events& events = play_logged_tick(log, stepper, world);
    search.look(stage, world, events);
    apply_tunings(log, world);
    co_yield progress_through(log, world);
  }
  co_return search.finish();
}

}  // namespace kasuri
