#include "editor/lab/lead_in.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "runtime/sim/probe.hpp"
#include "runtime/sim/skipping.hpp"

namespace kasuri {
namespace {

/// How long the player has to get their bearings after a start in mid-stage.
constexpr int arrival_grace = 90;

/// How long an earlier boss lives, and how long a hold lasts before it is ended by force.
constexpr int earlier_boss_ticks = 10 * ticks_per_second;
constexpr int hold_ticks = 3 * ticks_per_second;

/// The most that a boss is given to come into view, and to get to the end of its path.
constexpr int entrance_ticks = 10 * ticks_per_second;
constexpr int approach_ticks = 4 * ticks_per_second;

/// How long after the last entry a boss may still come, by a trigger or after holds.
constexpr int patience_ticks = 180 * ticks_per_second;

bool is_boss_kind(const Kind& kind) {
  return !kind.parts.control && (kind.parts.health_bar || !kind.parts.phases.empty());
}

/// The categories that have a kind for which `test` holds, so that bullets need not be looked at.
template <class Test>
CategoryMask categories_where(const Stage& stage, const Test& test) {
  CategoryMask categories = 0;
  for (const Kind& kind : stage.kinds) {
    if (test(kind)) categories |= category_bit(kind.category);
  }
  return categories;
}

void play_unattended(const Stage& stage, Stepper& stepper, World& world) {
  shelter(stage, world, world.tick + arrival_grace);
  spare_lives(world, true);  // Nobody is there to catch a ball.
  stepper.step(stage, world);
  spare_lives(world, false);
}

/// The world with some objects defeated, unless that ends the game or `goes_on` fails to hold
/// within a hold's time.
template <class Test>
std::optional<World> world_without(const Stage& stage, World world, const std::vector<Key>& foes,
                                   const Test& goes_on) {
  if (foes.empty()) return std::nullopt;

  defeat(stage, world, foes);
  World ahead = world;
  Stepper stepper;
  for (int tick = 0; tick < hold_ticks; ++tick) {
    play_unattended(stage, stepper, ahead);
    if (ahead.over() || ahead.ending != Outcome::playing) break;
    if (goes_on(ahead)) return world;
  }
  return std::nullopt;
}

class PhaseSeeker {
 public:
  PhaseSeeker(const Stage& stage, const Start& how, const PhaseStart& wanted)
      : world(start(stage, how)),
        stage_(stage),
        wanted_(wanted),
        own_(categories_where(stage, [&](const Kind& kind) { return kind.type == wanted.type; })),
        bosses_(categories_where(stage, is_boss_kind)) {}

  std::optional<Body> find_boss() const {
    std::optional<Body> found;
    for_each_body(stage_, world, {own_}, [&](const Body& body) {
      const bool fits = wanted_.id.empty() ? stage_.kinds[body.kind].type == wanted_.type
                                           : body.key == key_of(wanted_.id);
      if (fits && !found) found = body;
    });
    return found;
  }

  void step() {
    play_unattended(stage_, stepper_, world);
    play_on();
  }

  /// Does what the player would have had to, to get any further.
  void clear_the_way() {
    const bool is_held = stage_.scroll_varies && world.camera == world.camera_before;
    held_ = is_held ? held_ + 1 : 0;
    if (world.tick % ticks_per_second != 0) return;

    const bool forces = held_ >= hold_ticks;
    defeat_where(forces ? ~CategoryMask{0} : bosses_, [&](const Body& body, const Kind& kind) {
      if (is_boss_kind(kind)) return forces || body.age >= earlier_boss_ticks;
      return forces && stage_.must_be_cleared(kind);
    });
  }

  void defeat_earlier_bosses(const Body& boss) {
    defeat_where(bosses_, [&](const Body& body, const Kind& kind) {
      return is_boss_kind(kind) && body.age > boss.age && body.key != boss.holder;
    });
  }

  /// A later phase's movement goes on from where the entrance has left it.
  bool is_coming_in(const Body& boss) const {
    const Kind& kind = stage_.kinds[boss.kind];
    if (kind.phase >= wanted_.phase || boss.age >= entrance_ticks) return false;
    if (!Rect{{}, stage_.view}.contains(boss.in_view)) return true;

    const int age = static_cast<int>(boss.age);
    return kind.parts.path && age < approach_ticks && kind.route.at(age + 1) != kind.route.at(age);
  }

  void skip_one_phase(const Body& boss) {
    // To lose health, it must have lost its shields.
    const Kind& kind = stage_.kinds[boss.kind];
    const Phase& next = kind.parts.phases[kind.phase];
    if (!next.after && (next.health || kind.health_to_come)) {
      defeat_where(~CategoryMask{0}, [&](const Body& body, const Kind& own) {
        return body.holder == boss.key &&
               std::ranges::any_of(kind.children, [&](const ChildLink& link) {
                 return link.child.shields && link.child.type == own.type;
               });
      });
    }

    // A trigger may have answered that by beginning the phase itself.
    const std::optional<Body> now = find_body(stage_, world, boss.key);
    if (now && stage_.kinds[now->kind].phase == kind.phase) skip_phase(stage_, world, boss.key);
    play_on();
  }

  World world;

 private:
  /// Nothing that is skipped may end the game.
  void play_on() { world.outcome = world.ending = Outcome::playing; }

  template <class Test>
  void defeat_where(CategoryMask categories, const Test& test) {
    std::vector<Key> keys;
    for_each_body(stage_, world, {categories}, [&](const Body& body) {
      if (test(body, stage_.kinds[body.kind])) keys.push_back(body.key);
    });
    if (!keys.empty()) defeat(stage_, world, {keys.data(), keys.size()});
    play_on();
  }

  const Stage& stage_;
  const PhaseStart& wanted_;
  CategoryMask own_;
  CategoryMask bosses_;
  Stepper stepper_;
  int held_ = 0;
};

}  // namespace

LeadIn::LeadIn(const Stage& stage)
    : stage_(stage), bosses_(categories_where(stage, is_boss_kind)) {}

void LeadIn::step(World& world) {
  play_unattended(stage_, stepper_, world);
  held_ = stage_.scroll_varies && scroll_speed(stage_, world) == 0 ? held_ + 1 : 0;
  if (held_ > 0 && held_ % hold_ticks == 0) pass_hold(world);
  if (held_ == 0 && bosses_ != 0 && world.tick % ticks_per_second == 0) pass_earlier_bosses(world);
}

void LeadIn::pass_hold(World& world) const {
  std::vector<Key> foes;
  for_each_body(stage_, world, {}, [&](const Body& body) {
    const Kind& kind = stage_.kinds[body.kind];
    if (is_boss_kind(kind) || (!kind.parts.control && stage_.must_be_cleared(kind)))
      foes.push_back(body.key);
  });

  const auto scrolls = [&](const World& ahead) { return ahead.travelled > world.travelled; };
  if (std::optional<World> passed = world_without(stage_, world, foes, scrolls))
    world = std::move(*passed);
}

void LeadIn::pass_earlier_bosses(World& world) const {
  std::vector<Body> bosses;
  for_each_body(stage_, world, {bosses_}, [&](const Body& body) {
    if (is_boss_kind(stage_.kinds[body.kind]) && body.holder == 0) bosses.push_back(body);
  });

  // The stage has left a boss behind if it scrolls on, or once another comes long after it.
  const bool scrolls = world.camera != world.camera_before;
  std::vector<Key> foes;
  for (const Body& boss : bosses) {
    const auto is_later = [&](const Body& other) { return other.age + hold_ticks < boss.age; };
    if (boss.age >= earlier_boss_ticks && (scrolls || std::ranges::any_of(bosses, is_later)))
      foes.push_back(boss.key);
  }
  if (std::optional<World> passed = world_without(stage_, world, foes, [](auto&) { return true; }))
    world = std::move(*passed);
}

Task<World> world_at_phase(SharedStage stage, Start how, PhaseStart wanted) {
  int last_entry = 0;
  for (const Placement& placement : stage->placements) {
    last_entry = std::max(last_entry, placement.enters);
  }
  const int latest = last_entry + patience_ticks;

  // At least one tick is played, which tells this run from one that a replay could hold.
  PhaseSeeker seeker(*stage, how, wanted);
  std::optional<Body> boss;
  while (seeker.world.fault.empty() && seeker.world.tick < latest) {
    seeker.step();
    if (!seeker.find_boss()) seeker.clear_the_way();
    boss = seeker.find_boss();
    if (boss) break;
    co_yield {static_cast<std::size_t>(seeker.world.tick), static_cast<std::size_t>(latest)};
  }

  if (boss) seeker.defeat_earlier_bosses(*boss);
  while (boss && seeker.world.fault.empty() && seeker.is_coming_in(*boss)) {
    seeker.step();
    boss = find_body(*stage, seeker.world, boss->key);
  }
  for (std::size_t i = 0; boss && i < wanted.phase; ++i) {
    const Kind& kind = stage->kinds[boss->kind];
    if (kind.phase >= wanted.phase || kind.next_phase == no_index) break;
    seeker.skip_one_phase(*boss);
    boss = find_body(*stage, seeker.world, boss->key);
  }
  co_return boss ? std::move(seeker.world) : start(*stage, how);
}

}  // namespace kasuri
