#include "runtime/sim/body.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/sim/state/tick.hpp"

namespace kasuri {

namespace {

constexpr std::uint32_t largest_remembered_pool = 2000;

/// Reads the objects of one world.
class BodyReader {
 public:
  BodyReader(const Stage& stage, const World& world) : stage_(stage), world_(world) {}

  Body operator()(const Pool& pool, std::uint32_t index) const {
    Body body = as_tick_ended(pool, index);
    if (early_ > 0) static_cast<Pose&>(body) = rewound(stage_.kinds[body.kind].parts, body, early_);
    return body;
  }

 private:
  Body as_tick_ended(const Pool& pool, std::uint32_t index) const {
    const Instance& instance = pool.instances[index];
    Body body;
    body.key = instance.key;
    body.kind = instance.kind;
    body.order = instance.order;
    body.in_view = {pool.x[index], pool.y[index]};
    body.at = body.in_view + world_.camera;
    body.velocity = body.motion = {pool.dx[index], pool.dy[index]};
    body.age = world_.tick - instance.born;
    body.health = instance.health;
    body.full_health = full_health(stage_, instance);
    if (instance.actor == no_index) return body;

    const Actor& actor = pool.actors[instance.actor];
    if (actor.on_field) body.velocity += scrolled_;
    const Kind& kind = stage_.kinds[instance.kind];
    if (kind.animated) actor.showing.complete(body, kind.parts, world_.tick);
    body.stretch = actor.boosts.width.factor;
    body.grace = std::max(actor.grace_until - world_.tick, 0);
    if (actor.boosts.weapon.until >= world_.tick) body.given_guns = actor.guns.given;
    body.resting = actor.is_resting();
    body.serving = actor.is_serving();
    body.sticky = actor.boosts.sticky.until > world_.tick;
    body.piercing = actor.boosts.pierce.until > world_.tick;
    body.holder = actor.attachment.holder;
    body.shielded = actor.is_shielded(world_.tick);
    if (actor.guns.obeys && actor.guns.state != no_index) body.charge = charge_of(actor, body);

    const std::vector<Phase>& phases = kind.parts.phases;
    const std::optional<int> after =
        kind.phase < phases.size() ? phases[kind.phase].after : std::nullopt;
    if (after) {
      body.time_left = actor.since.phase + *after - world_.tick;
    } else if (kind.parts.lifetime) {
      body.time_left = actor.since.lifetime + *kind.parts.lifetime - world_.tick;
    }
    return body;
  }

  double charge_of(const Actor& actor, const Body& body) const {
    const GunRange guns =
        body.given_guns.count > 0 ? body.given_guns : stage_.kinds[body.kind].guns;
    const std::vector<GunState>& states = world_.state->firing[actor.guns.state].guns;
    double most = 0;
    for (std::size_t i = 0; i < std::min<std::size_t>(guns.count, states.size()); ++i) {
      const int needed = stage_.guns[guns.first + i].weapon.charge;
      if (needed > 0) most = std::max(most, std::min(1.0 * states[i].charged / needed, 1.0));
    }
    return most;
  }

  const Stage& stage_;
  const World& world_;
  double early_ = world_.state->early;
  Vec2 scrolled_ = world_.camera - world_.camera_before;
};

bool may_get_to(const Pool& pool, std::uint32_t index, Rect area, double ticks) {
  const double across = std::abs(pool.dx[index]) * ticks;
  const double down = std::abs(pool.dy[index]) * ticks;
  return pool.x[index] + across >= area.min.x && pool.x[index] - across <= area.max.x &&
         pool.y[index] + down >= area.min.y && pool.y[index] - down <= area.max.y;
}

/// How far one pool has been walked, and its earlier places with it.
struct PoolCursor {
  const Pool* pool = nullptr;
  std::span<const EarlierPlaces::Entry> earlier;
  std::uint32_t index = 0;

  std::uint32_t order() const { return pool->instances[index].order; }
};

Vec2 earlier_place(PoolCursor& cursor, const Body& body, Vec2 view) {
  std::span<const EarlierPlaces::Entry>& earlier = cursor.earlier;
  while (!earlier.empty() && earlier.front().order < body.order) {
    earlier = earlier.subspan(1);
  }
  if (earlier.empty() || earlier.front().key != body.key) return body.in_view - body.motion;

  // What wrapped around an edge did not cross the view to get there.
  const Vec2 was{earlier.front().x, earlier.front().y};
  const Vec2 leap = body.in_view - was;
  return std::abs(leap.x) > view.x / 2 || std::abs(leap.y) > view.y / 2 ? body.in_view : was;
}

/// Each pool is in simulation order, so merging them gives that order for all.
template <class Visit>
void merge_pools(const World& world, const EarlierPlaces* earlier, const Visit& visit) {
  std::vector<PoolCursor> cursors;
  for (std::size_t i = 0; i < world.state->pools.size(); ++i) {
    const Pool& pool = world.state->pools[i];
    if (pool.size() == 0) continue;
    cursors.push_back({&pool, {}, 0});
    if (earlier != nullptr) cursors.back().earlier = earlier->of(i);
  }

  while (!cursors.empty()) {
    const auto first = std::min_element(
        cursors.begin(), cursors.end(),
        [](const PoolCursor& a, const PoolCursor& b) { return a.order() < b.order(); });
    visit(*first);
    if (++first->index == first->pool->size()) cursors.erase(first);
  }
}

}  // namespace

void for_each_body(const Stage& stage, const World& world, const Search& search,
                   const BodyVisitor& visit) {
  const BodyReader read(stage, world);
  for (std::uint32_t category = 0; category < world.state->pools.size(); ++category) {
    if ((search.categories & category_bit(category)) == 0) continue;

    const Pool& pool = world.state->pools[category];
    const Vec2 reach = stage.categories[category].reach;
    const Rect near = search.near.value_or(Rect());
    const Rect area{near.min - reach, near.max + reach};
    for (std::uint32_t i = 0; i < pool.size(); ++i) {
      // An actor may be stretched past its category's reach.
      const bool is_plain = pool.actors.empty() || pool.instances[i].actor == no_index;
      if (search.near && is_plain && !may_get_to(pool, i, area, search.ticks)) continue;
      visit(read(pool, i));
    }
  }
}

std::vector<Body> bodies(const Stage& stage, const World& world) {
  const BodyReader read(stage, world);
  std::vector<Body> all;
  all.reserve(world.object_count());
  merge_pools(world, nullptr,
              [&](const PoolCursor& cursor) { all.push_back(read(*cursor.pool, cursor.index)); });
  return all;
}

bool has_body(const World& world, Key key) {
  return find_slot(*world.state, key).has_value();
}

std::optional<Body> find_body(const Stage& stage, const World& world, Key key) {
  const std::optional<Slot> slot = find_slot(*world.state, key);
  if (!slot) return std::nullopt;
  return BodyReader(stage, world)(world.state->pools[slot->pool], slot->index);
}

std::size_t count_of(const World& world, std::uint32_t category) {
  return world.state->pools[category].size();
}

int times_fired(const World& world, std::size_t trigger) {
  return world.state->logic.triggers[trigger].fired;
}

std::uint32_t gone_of_group(const World& world, std::size_t group) {
  return world.state->logic.groups[group].gone;
}

double scroll_speed(const Stage& stage, const World& world) {
  const std::optional<Scroll>& scroll = stage.settings.field.scroll;
  return scroll ? world.state->scrolling.speed.value_or(scroll->speed) : 0;
}

bool has_had_contact(const Stage& stage, const World& world, std::size_t row, Key who, Key other) {
  return stage.rules[row].once &&
         find_pair(world.state->spent, spent_pair(stage, row, who, other)) != nullptr;
}

int last_boosted_tick(const World& world, Power power) {
  // A gift that reaches a crowd reaches its first members too.
  constexpr std::size_t crowd = 256;
  const Boost Boosts::* boost = boost_of(power);
  int last = 0;
  for (const Pool& pool : world.state->pools) {
    for (std::size_t i = 0; boost != nullptr && i < std::min(pool.actors.size(), crowd); ++i) {
      last = std::max(last, (pool.actors[i].boosts.*boost).until);
    }
  }
  return last;
}

void EarlierPlaces::remember(const World& world) {
  categories_.resize(world.state->pools.size());
  for (std::size_t category = 0; category < categories_.size(); ++category) {
    const Pool& pool = world.state->pools[category];
    std::vector<Entry>& entries = categories_[category];
    entries.resize(pool.size() > largest_remembered_pool ? 0 : pool.size());
    for (std::size_t i = 0; i < entries.size(); ++i) {
      entries[i] = {pool.instances[i].key, pool.instances[i].order, pool.x[i], pool.y[i]};
    }
  }
}

std::span<const EarlierPlaces::Entry> EarlierPlaces::of(std::size_t category) const {
  if (category >= categories_.size()) return {};
  return {categories_[category].data(), categories_[category].size()};
}

Rect view_shown(const Stage& stage, const World& world, double between) {
  const Vec2 corner = between < 1 ? lerp(world.camera_before, world.camera, between) : world.camera;
  return {corner, corner + stage.view};
}

void for_each_body_shown(const Stage& stage, const World& world, double between,
                         const EarlierPlaces* earlier, const BodyVisitor& visit) {
  const BodyReader read(stage, world);
  const Vec2 corner = view_shown(stage, world, between).min;
  merge_pools(world, earlier, [&](PoolCursor& cursor) {
    Body body = read(*cursor.pool, cursor.index);
    if (between < 1 && body.age > 0) {
      body.in_view = lerp(earlier_place(cursor, body, stage.view), body.in_view, between);
      if (const Kind& kind = stage.kinds[body.kind]; kind.animated) {
        static_cast<Pose&>(body) = rewound(kind.parts, body, 1 - between);
      } else {
        body.age -= 1 - between;
      }
    }
    body.at = corner + body.in_view;
    visit(body);
  });
}

}  // namespace kasuri
