#include "editor/lab/near_miss.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <tuple>

#include "editor/lab/recording.hpp"
#include "editor/lab/sizing.hpp"

namespace kasuri {
namespace {

/// A row that brings more pairs than this together is searched for the player's only.
constexpr std::size_t crowded_pairs = 50'000;

/// One hitbox during a tick.
struct Passer {
  Key key = 0;
  std::uint32_t kind = 0;
  std::size_t hitbox = 0;
  Shape shape;       ///< As the tick ends.
  Motion back;       ///< From there to where it began.
  double swing = 0;  ///< The furthest that turning moved a point of it.
  Vec2 reach;        ///< With its motion.
  double scale = 1;
  bool controlled = false;
};

/// Two hitboxes that passed each other on one tick.
struct Passing {
  const Stage* stage = nullptr;
  int tick = 0;
  std::size_t row = 0;
  Passer who;
  Passer other;
  double gap = std::numeric_limits<double>::infinity();

  bool is_players() const { return who.controlled || other.controlled; }
  Detect detect() const { return stage->rules[row].row.detect; }
};

/// Two objects while they stay near each other.
struct Encounter {
  int seen = 0;
  bool touched = false;
  Passing nearest;
};

void gather_passers(std::vector<Passer>& passers, const Stage& stage, const World& world,
                    CategoryMask categories, const Row& row) {
  passers.clear();
  for_each_body(stage, world, {stage.owners_of(categories)}, [&](const Body& body) {
    if (body.age == 0 || body.resting || (body.grace > 0 && row.effect == Effect::damage)) return;

    const Kind& kind = stage.kinds[body.kind];
    const Colliders colliders = kind.colliders(body);
    for (std::size_t i = 0; i < colliders.size(); ++i) {
      const Collider collider = colliders[i];
      if (!collider.is_in(categories)) continue;

      const Motion back = colliders.motion(i, -body.motion, -1);
      const double swing =
          std::abs(back.turn) * radians_per_degree * kind.reach.x * std::max(body.stretch, 1.0);
      const Vec2 moved{std::abs(body.motion.x) + swing, std::abs(body.motion.y) + swing};
      passers.push_back({body.key, body.kind, collider.index, collider.shape, back, swing,
                         collider.shape.reach() + moved, kind.parts.scale,
                         kind.parts.control.has_value()});
    }
  });
}

/// By how much two hitboxes failed a row's test.
double margin_of(const Passer& who, const Passer& other, Detect detect) {
  if (detect == Detect::center) {
    // A wider ball does not help a centre that is beside the bar: only a wider bar does.
    const Shape& bar = other.shape;
    const Rect ball = who.shape.turned(bar.center, turned_back(bar.up)).bounds().moved(-bar.center);
    const double height = bar.half.y + bar.radius;
    if (ball.min.y >= height || ball.max.y <= -height)
      return std::numeric_limits<double>::infinity();
    return std::abs(ball.center().x) - bar.half.x - bar.radius;
  }

  if (detect == Detect::overlap) return gap_between(who.shape, other.shape).distance;
  if (who.swing + other.swing == 0) {
    return closest_approach(who.shape, other.shape, who.back.by - other.back.by).distance;
  }
  return closest_approach(who.shape, who.back, other.shape, other.back).distance;
}

/// How far one half of a box must grow to close a gap, if a few times that gap will do.
std::optional<double> growth_to_hit(Passing passing, bool of_other, double Vec2::* axis) {
  double& half = (of_other ? passing.other : passing.who).shape.half.*axis;
  const double was = half;
  const auto hits = [&](double growth) {
    half = was + growth;
    return margin_of(passing.who, passing.other, passing.detect()) < 0;
  };

  double short_of = passing.gap;
  double enough = 8 * passing.gap + 0.01;
  if (!hits(enough)) return std::nullopt;
  for (int halvings = 0; halvings < 20; ++halvings) {
    const double middle = (short_of + enough) / 2;
    (hits(middle) ? enough : short_of) = middle;
  }
  return enough;
}

/// With the size at which one of the two hitboxes would have closed the gap.
NearMiss miss_of(const Passing& passing) {
  const auto fitness = [](const Passer& passer) {
    return std::tuple(passer.shape.radius > 0, !passer.shape.polygon, passer.controlled);
  };
  const bool tunes_other =
      passing.detect() == Detect::center || fitness(passing.other) > fitness(passing.who);
  const Passer& tuned = tunes_other ? passing.other : passing.who;
  const Passer& rest = tunes_other ? passing.who : passing.other;
  const Stage& stage = *passing.stage;
  const Kind& kind = stage.kinds[tuned.kind];
  const Hitbox& hitbox = hitbox_numbered(kind.parts, tuned.hitbox);
  const std::vector<Measure> measures =
      sizing_of(stage, tuned.key, tuned.kind, tuned.hitbox).measures;

  NearMiss miss{passing.tick,
                {tuned.key, rest.key, passing.row},
                kind.type,
                stage.kinds[rest.kind].type,
                passing.is_players(),
                passing.gap,
                measures[0].place,
                measures[0].name};
  if (kind.beam_gun != no_index) {
    const Parts& type = stage.kinds[kind.type_index].parts;
    miss.value = type.size.x;
    miss.hits_above = miss.value + 2 * passing.gap / type.scale;
    return miss;
  }
  if (hitbox.kind() != ShapeKind::box) {
    miss.value = hitbox.radius.value_or(0);
    miss.hits_above = miss.value + passing.gap / tuned.scale;
    return miss;
  }

  const std::optional<double> wider = growth_to_hit(passing, tunes_other, &Vec2::x);
  const std::optional<double> taller = growth_to_hit(passing, tunes_other, &Vec2::y);
  const bool is_wide = !taller || (wider && *wider <= *taller);
  miss.place = measures[is_wide ? 0 : 1].place;
  miss.measure = measures[is_wide ? 0 : 1].name;
  miss.value = is_wide ? hitbox.box->x : hitbox.box->y;
  if (const std::optional<double> growth = is_wide ? wider : taller) {
    miss.hits_above =
        miss.value * (1 + *growth / (is_wide ? tuned.shape.half.x : tuned.shape.half.y));
  }
  return miss;
}

class MissSearch {
 public:
  explicit MissSearch(std::size_t count) : count_(count) {}

  void look(const Stage& stage, const World& world, const Events& events) {
    const bool has_leapt = went_back(events);
    for (std::size_t row = 0; row < stage.rules.size() && !has_leapt; ++row) {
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
    std::vector<NearMiss> misses(found_.size());
    std::ranges::transform(found_, misses.begin(), miss_of);
    return misses;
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
            std::abs(apart.y) < reach.y + near_miss_reach && who.key != other->key) {
          look_at_pair(stage, world.tick, row, who, *other);
        }
      }
    }
  }

  void look_at_pair(const Stage& stage, int tick, std::size_t row, const Passer& who,
                    const Passer& other) {
    // The bounds of a cave or of a long arm hold much that is nowhere near it.
    double at_least = 0;
    if (!who.shape.is_upright() || !other.shape.is_upright()) {
      at_least = gap_between(who.shape, other.shape).distance -
                 length(who.back.by - other.back.by) - who.swing - other.swing;
      if (at_least >= near_miss_reach) return;
    }

    Encounter& encounter = open_[{who.key, other.key, row}];
    encounter.seen = tick;
    if (at_least >= encounter.nearest.gap || encounter.touched) return;

    const double gap = margin_of(who, other, stage.rules[row].row.detect);
    if (gap < encounter.nearest.gap) encounter.nearest = {&stage, tick, row, who, other, gap};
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
    std::ranges::sort(found_, {}, [](const Passing& miss) {
      return std::tuple(miss.gap, miss.tick, miss.who.key, miss.other.key);
    });
    std::size_t players = 0;
    std::size_t others = 0;
    std::erase_if(found_, [&](const Passing& miss) {
      return ++(miss.is_players() ? players : others) > count_;
    });
  }

  std::size_t count_;
  std::map<std::tuple<Key, Key, std::size_t>, Encounter> open_;
  std::vector<Passing> found_;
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
