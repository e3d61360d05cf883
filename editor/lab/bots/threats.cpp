#include "editor/lab/bots/threats.hpp"

#include <algorithm>
#include <cmath>

#include "editor/lab/roles.hpp"
#include "runtime/sim/probe.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri::bots {
namespace {

constexpr double pickup_threat_weight = 0.02;

/// How long a misjudgement lasts.
constexpr int blur_ticks = 30;

/// One hitbox of a pilot, and what it must not meet.
struct Exposure {
  std::size_t pilot = 0;
  Shape shape;
  CategoryMask deadly = 0;
  CategoryMask pickups = 0;
};

std::vector<Exposure> exposures_of(const Stage& stage, const std::vector<Pilot>& pilots) {
  CategoryMask unwelcome = 0;
  for (const Kind& kind : stage.kinds) {
    if (is_unwelcome(kind)) unwelcome |= kind.hitbox_categories;
  }

  std::vector<Exposure> exposures;
  for (std::size_t index = 0; index < pilots.size(); ++index) {
    const Kind& kind = *pilots[index].kind;
    for (const Collider& collider : kind.colliders(pilots[index].pose)) {
      const CategoryMask own = category_bit(collider.category);
      const bool mortal = is_mortal_pilot(kind) && collider.vulnerability > 0;
      const Exposure exposure{index, collider.shape, mortal ? stage.met_by(own, Effect::damage) : 0,
                              stage.met_by(own, Effect::collect) & unwelcome};
      if ((exposure.deadly | exposure.pickups) != 0) exposures.push_back(exposure);
    }
  }
  return exposures;
}

/// One stride, as a world shows it.
struct Glimpse {
  const World& world;
  int begins = 0;  ///< In ticks from the world's own.
  int ends = 0;    ///< In ticks from now.
  int ticks = 0;
};

void add_threats(std::vector<Threat>& threats, const Stage& stage, const Glimpse& glimpse,
                 const Pilot& pilot, const Exposure& exposure, const Skill& skill,
                 std::uint64_t seed) {
  const World& world = glimpse.world;
  const CategoryMask deadly = glimpse.ends + 2 < pilot.grace ? 0 : exposure.deadly;
  const Vec2 roam =
      pilot.speed * glimpse.ends + exposure.shape.reach() + Vec2{threat_margin, threat_margin};

  const Search search{stage.owners_of(deadly | exposure.pickups),
                      Rect::around(pilot.at, roam).grown(1),
                      static_cast<double>(std::abs(glimpse.begins) + glimpse.ticks)};
  for_each_body(stage, world, search, [&](const Body& body) {
    const Kind& kind = stage.kinds[body.kind];
    const Vec2 velocity = body.motion;
    Vec2 at = body.in_view + velocity * glimpse.begins;
    const Vec2 motion = velocity * glimpse.ticks;
    const Vec2 reach = stage.categories[kind.category].reach + roam;
    if (std::abs(at.x - pilot.at.x) > reach.x + std::abs(motion.x) ||
        std::abs(at.y - pilot.at.y) > reach.y + std::abs(motion.y)) {
      return;
    }

    if (body.key == pilot.key || body.age < skill.reaction) return;
    if (skill.blur > 0) {
      Dice dice(mix(mix(seed, body.key), static_cast<std::uint64_t>(world.tick / blur_ticks)));
      if (dice.between(0, 1) < skill.oversight) return;
      at += Vec2{dice.error(), dice.error()} * skill.blur;
    }

    for (const Collider& collider : kind.colliders(moved_to(body, at))) {
      const CategoryMask category = category_bit(collider.category);
      const bool kills = (category & deadly) != 0 && kind.parts.damage > 0;
      if (!kills && ((category & exposure.pickups) == 0 || !is_unwelcome(kind))) continue;

      const Shape grown{collider.shape.center - exposure.shape.center,
                        collider.shape.half + exposure.shape.half,
                        collider.shape.radius + exposure.shape.radius};
      threats.push_back({grown, motion, exposure.pilot, kills ? 1 : pickup_threat_weight});
    }
  });
}

}  // namespace

const std::vector<std::vector<Threat>>& Lookout::look(const Stage& stage, const World& world,
                                                      const std::vector<Pilot>& pilots,
                                                      const Skill& skill, std::uint64_t seed) {
  const std::vector<Exposure> exposures = exposures_of(stage, pilots);
  const bool plays_ahead =
      skill.foresight &&
      std::ranges::any_of(exposures, [](const Exposure& each) { return each.deadly != 0; });
  if (plays_ahead) {
    // Its fire is held back, so that it counts on no kill that its dodging may then forgo.
    ahead_ = world;
    ahead_.lives += 9;
    shelter(stage, ahead_, world.tick + 10 * ticks_per_second);
  }

  threats_.resize(skill.strides.size());
  int elapsed = 0;
  for (std::size_t stride = 0; stride < threats_.size(); ++stride) {
    const int ticks = skill.strides[stride];
    while (plays_ahead && ahead_.tick < world.tick + elapsed + (ticks + 1) / 2 && !ahead_.over()) {
      stepper_.step(stage, ahead_);
    }

    const World& seen = plays_ahead ? ahead_ : world;
    const Glimpse glimpse{seen, world.tick + elapsed - seen.tick, elapsed + ticks, ticks};
    threats_[stride].clear();
    for (const Exposure& exposure : exposures) {
      add_threats(threats_[stride], stage, glimpse, pilots[exposure.pilot], exposure, skill, seed);
    }
    elapsed += ticks;
  }
  return threats_;
}

}  // namespace kasuri::bots
