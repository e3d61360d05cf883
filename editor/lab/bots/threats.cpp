#include "editor/lab/bots/threats.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>
#include <utility>

#include "editor/lab/roles.hpp"
#include "runtime/sim/probe.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri::bots {
namespace {

constexpr double pickup_threat_weight = 0.02;

constexpr double warning_weight = 0.02;
constexpr std::size_t warning_strides = 4;

const std::optional<Beam> no_beam;

/// How long a misjudgement lasts.
constexpr int blur_ticks = 30;

/// A hitbox that turns with the pilot's moves, or by itself, may come to be at any angle.
Shape exposed_shape(const Kind& kind, const Collider& collider) {
  const Parts& parts = kind.parts;
  const bool turns = parts.spin != 0 || parts.front;
  if (!turns || ignores_turns(hitbox_numbered(parts, collider.index))) return collider.shape;

  double furthest = 0;
  for (const Vec2 point : points_of(collider.shape)) {
    furthest = std::max(furthest, length(point));
  }
  return Shape::circle({}, furthest + collider.shape.radius);
}

/// Nobody overlooks a mountain.
bool is_terrain(const Kind& kind) {
  constexpr double least_length = 128;
  return kind.parts.invulnerable && kind.beam_gun == no_index &&
         2 * std::max(kind.half.x, kind.half.y) >= least_length;
}

bool has_keyed_frames(const Kind& kind) {
  return std::ranges::any_of(kind.parts.clips,
                             [](const auto& clip) { return clip.second.frames.back().key >= 0; });
}

Threat threat_of(Shape shape, Motion motion, const Exposure& exposure, double weight) {
  const Shape& own = exposure.shape;
  const bool adds_up =
      own.is_circle() || (own.is_upright() && shape.is_upright() && motion.turn == 0);
  if (adds_up) {
    shape.center -= own.center;
    shape.half += own.half;
    shape.radius += own.radius;
    motion.pivot -= own.center;
  }

  Vec2 middle = shape.center;
  Vec2 reach = shape.reach();
  double swing = 0;
  if (motion.turn != 0) {
    const double arm = length(shape.center - motion.pivot) + length(shape.half);
    swing = arm * std::abs(motion.turn) * radians_per_degree;
    middle = motion.pivot;
    reach = Vec2{1, 1} * (arm + shape.radius);
  }
  if (!adds_up) {
    middle -= own.center;
    reach += own.reach();
  }

  const Vec2 half_way{std::abs(motion.by.x) / 2, std::abs(motion.by.y) / 2};
  return {std::move(shape),
          motion,
          adds_up ? nullptr : &own,
          Rect::around(middle + motion.by / 2, reach + half_way),
          swing,
          exposure.pilot,
          weight};
}

std::vector<Exposure> exposures_of(const Stage& stage, const std::vector<Pilot>& pilots) {
  CategoryMask unwelcome = 0;
  CategoryMask blasted = 0;
  for (const Kind& kind : stage.kinds) {
    if (is_unwelcome(stage, kind)) unwelcome |= kind.hitbox_categories;
    blasted |= kind.blast_hurts;
  }

  std::vector<Exposure> exposures;
  for (std::size_t index = 0; index < pilots.size(); ++index) {
    const Kind& kind = *pilots[index].kind;
    for (const Collider& collider : kind.colliders(pilots[index].pose)) {
      const CategoryMask own = category_bit(collider.category);
      const bool mortal = is_mortal_pilot(kind) && collider.vulnerability > 0;
      const Exposure exposure{
          index, exposed_shape(kind, collider), mortal ? stage.met_by(own, Effect::damage) : 0,
          stage.met_by(own, Effect::collect) & unwelcome, mortal ? own & blasted : 0};
      if ((exposure.deadly | exposure.pickups | exposure.blasted_as) != 0)
        exposures.push_back(exposure);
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
  bool is_middle = true;  ///< On the stride's other ticks, only a change of frame is news.
};

/// The objects whose hitboxes on one key, by its first number, are among a stride's threats.
struct SeenKeys {
  using Set = std::set<std::tuple<const Exposure*, Key, std::size_t>>;

  Set now;
  Set before;  ///< In the stride before.
};

/// Nothing comes nearer before a sudden threat, so the search would not know which way to go until
/// too late. A faint copy in the strides before it tells it.
void add_warnings(std::vector<std::vector<Threat>>& threats, std::size_t stride) {
  for (Threat warning : threats[stride]) {
    if (!std::exchange(warning.is_sudden, false)) continue;

    warning.weight *= warning_weight;
    for (std::size_t earlier = stride - std::min(stride, warning_strides); earlier < stride;
         ++earlier) {
      threats[earlier].push_back(warning);
    }
  }
}

void add_threats(std::vector<Threat>& threats, SeenKeys& seen, const Stage& stage,
                 const Glimpse& glimpse, const Pilot& pilot, const Exposure& exposure,
                 const Skill& skill, std::uint64_t seed) {
  const World& world = glimpse.world;
  const CategoryMask deadly = glimpse.ends + 2 < pilot.grace ? 0 : exposure.deadly;
  const Vec2 roam =
      pilot.speed * glimpse.ends + exposure.shape.reach() + Vec2{threat_margin, threat_margin};

  const Search search{stage.owners_of(deadly | exposure.pickups),
                      Rect::around(pilot.at, roam).grown(1),
                      static_cast<double>(std::abs(glimpse.begins) + glimpse.ticks)};
  for_each_body(stage, world, search, [&](const Body& body) {
    // A beam's warning stands for the beam, and weighs as much once that is about to come.
    const std::uint32_t warned_of = stage.kinds[body.kind].after_warning;
    const Kind& kind = stage.kinds[warned_of != no_index ? warned_of : body.kind];
    const std::optional<Beam>& beam =
        warned_of != no_index ? stage.guns[kind.beam_gun].weapon.beam : no_beam;
    const bool is_to_come = beam && body.age + glimpse.begins + glimpse.ticks < beam->warn;

    const bool is_keyed = has_keyed_frames(kind);
    if (!glimpse.is_middle && !is_keyed) return;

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
      if (dice.between(0, 1) < skill.oversight && !is_terrain(kind)) return;
      at += Vec2{dice.error(), dice.error()} * skill.blur;
    }

    // Its spin goes on, but a turn towards its heading is over.
    Pose pose = moved_to(body, at);
    pose.veer = 0;
    if (kind.animated) pose = rewound(kind.parts, pose, -glimpse.begins);
    bool is_sudden = false;
    if (is_keyed) {
      const HitboxRun run = hitboxes_of(kind.parts, pose);
      if (run.hitboxes.empty() || !seen.now.emplace(&exposure, body.key, run.first).second) return;
      is_sudden = !seen.before.contains({&exposure, body.key, run.first});
    }

    const Colliders colliders = kind.colliders(pose);
    for (std::size_t i = 0; i < colliders.size(); ++i) {
      const CategoryMask category = category_bit(colliders.category(i));
      const bool kills = (category & deadly) != 0 && kind.parts.damage > 0;
      if (!kills && ((category & exposure.pickups) == 0 || !is_unwelcome(stage, kind))) continue;

      threats.push_back(threat_of(colliders[i].shape, colliders.motion(i, motion, glimpse.ticks),
                                  exposure,
                                  is_to_come ? warning_weight
                                  : kills    ? 1
                                             : pickup_threat_weight));
      threats.back().is_sudden = is_sudden;
    }
  });
}

/// A blast is a threat in the stride in which it goes off, and a faint one in those before.
void add_blasts(std::vector<std::vector<Threat>>& threats, const Stage& stage, const World& world,
                const WaitingBlast& blast, const Pilot& pilot, const Exposure& exposure,
                const Skill& skill) {
  const Kind& kind = stage.kinds[blast.kind];
  const std::optional<Explode>& explode = kind.parts.explode;
  const int due = blast.due - world.tick;
  if (!explode || explode->damage <= 0 || (kind.blast_hurts & exposure.blasted_as) == 0) return;
  if (due <= pilot.grace || (!skill.foresight && explode->delay - due < skill.reaction)) return;

  const Vec2 scrolled = (world.camera - world.camera_before) * due;
  const Shape circle = Shape::circle(blast.at - world.camera - scrolled, explode->radius);
  int begins = 0;
  for (std::size_t stride = 0; stride < threats.size() && begins < due; ++stride) {
    begins += skill.strides[stride];
    threats[stride].push_back(threat_of(circle, {}, exposure, begins >= due ? 1 : warning_weight));
  }
}

}  // namespace

const std::vector<std::vector<Threat>>& Lookout::look(const Stage& stage, const World& world,
                                                      const std::vector<Pilot>& pilots,
                                                      const Skill& skill, std::uint64_t seed) {
  exposures_ = exposures_of(stage, pilots);
  const bool plays_ahead =
      skill.foresight && std::ranges::any_of(exposures_, [](const Exposure& each) {
        return (each.deadly | each.blasted_as) != 0;
      });
  if (plays_ahead) {
    // Its fire is held back, so that it counts on no kill that its dodging may then forgo.
    ahead_ = world;
    ahead_.lives += 9;
    shelter(stage, ahead_, world.tick + 10 * ticks_per_second);
  }

  blasts_ = waiting_blasts(world);
  const bool watches_frames = plays_ahead && std::ranges::any_of(stage.kinds, has_keyed_frames);
  threats_.resize(skill.strides.size());
  SeenKeys seen_keys;
  int elapsed = 0;
  for (std::size_t stride = 0; stride < threats_.size(); ++stride) {
    const int ticks = skill.strides[stride];
    const int middle = (ticks + 1) / 2;
    threats_[stride].clear();
    seen_keys.before = std::exchange(seen_keys.now, {});
    for (int tick = watches_frames ? 1 : middle; tick <= (watches_frames ? ticks : middle);
         ++tick) {
      while (plays_ahead && ahead_.tick < world.tick + elapsed + tick && !ahead_.over()) {
        const Events& events = stepper_.step(stage, ahead_);
        for (const Event& event : events.list) {
          if (event.kind != EventKind::explode) continue;
          blasts_.push_back(
              {events.detail(event)->who_kind, ahead_.tick, events.detail(event)->who_at});
        }
      }

      const World& seen = plays_ahead ? ahead_ : world;
      const Glimpse glimpse{seen, world.tick + elapsed - seen.tick, elapsed + ticks, ticks,
                            tick == middle};
      for (const Exposure& exposure : exposures_) {
        add_threats(threats_[stride], seen_keys, stage, glimpse, pilots[exposure.pilot], exposure,
                    skill, seed);
      }
    }
    if (watches_frames) add_warnings(threats_, stride);
    elapsed += ticks;
  }

  for (const Exposure& exposure : exposures_) {
    for (std::size_t i = 0; exposure.blasted_as != 0 && i < blasts_.size(); ++i) {
      add_blasts(threats_, stage, world, blasts_[i], pilots[exposure.pilot], exposure, skill);
    }
  }
  return threats_;
}

}  // namespace kasuri::bots
