#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/stage/faults.hpp"
#include "shared/format/assets.hpp"
#include "shared/geometry/route.hpp"
#include "shared/level/problem.hpp"
#include "shared/level/settings.hpp"

namespace kasuri {

struct Pattern;

/// Names an object for its whole life, and names the same object in another run.
using Key = std::uint64_t;

/// One bit a category.
using CategoryMask = std::uint64_t;

constexpr std::uint32_t no_index = 0xffffffffU;

constexpr CategoryMask category_bit(std::uint32_t category) {
  return CategoryMask{1} << category;
}

/// A hitbox of a posed object.
struct Collider {
  Shape shape;
  std::uint32_t category = 0;
  double vulnerability = 1;
  std::size_t index = 0;  ///< Its number: see clips.hpp.

  bool is_in(CategoryMask categories) const { return (category_bit(category) & categories) != 0; }
};

/// The hitboxes of a kind in one pose. Each is worked out as it is read.
class Colliders {
 public:
  Colliders(const Parts& parts, const std::uint32_t* categories, const Pose& pose)
      : parts_(&parts), categories_(categories), pose_(pose), run_(hitboxes_of(parts, pose)) {}

  std::size_t size() const { return run_.hitboxes.size(); }

  /// By its position among these, which is its number only if the type has no frames.
  Collider operator[](std::size_t position) const {
    const Hitbox& hitbox = run_.hitboxes[position];
    return {posed(*parts_, hitbox, pose_), category(position), hitbox.vulnerability,
            run_.first + position};
  }

  std::uint32_t category(std::size_t position) const { return categories_[run_.first + position]; }

  /// How one moves from this pose on: see motion_of().
  Motion motion(std::size_t position, Vec2 by, double share = 1) const {
    return motion_of(*parts_, run_.hitboxes[position], pose_, by, share);
  }

  struct Iterator {
    const Colliders* all;
    std::size_t index;

    Collider operator*() const { return (*all)[index]; }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };

  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size()}; }

 private:
  const Parts* parts_;
  const std::uint32_t* categories_;
  Pose pose_;
  HitboxRun run_;
};

/// How far hitboxes reach from their centre when they are stretched. Those that are `turned` can
/// grow either way.
inline Vec2 stretched_reach(Vec2 reach, double stretch, bool turned) {
  const double most = std::max(stretch, 1.0);
  return scaled(reach, {most, turned ? most : 1});
}

/// A weapon with its names resolved.
struct Gun {
  Weapon weapon;
  std::uint32_t bullet = 0;         ///< A kind.
  std::uint32_t target = no_index;  ///< A category; none for whatever the player controls.
  Vec2 turn{0, -1};                 ///< direction(weapon.curve).
  std::shared_ptr<const Pattern> pattern;
  Place place;  ///< Where the level has it, for messages.
};

/// A run of Stage::guns.
struct GunRange {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// A gift with its names resolved.
struct GiftLink {
  std::uint32_t to = no_index;
  GunRange guns;
};

/// A type, a type with one set of overrides, or a phase of either.
struct Kind {
  // What every tick reads comes first.
  std::uint32_t category = 0;
  bool acts = false;      ///< Its objects need an Actor, however they came to be.
  bool deflects = false;  ///< A swept bounce or an edge can turn it within a tick.
  bool is_ball = false;   ///< It is the `who` of a row that bounces.
  bool turned = false;    ///< Some hitbox of it lies at an angle, or can.
  bool animated = false;  ///< It has clips, or a picture that turns in play.
  Vec2 half;              ///< Half the picture: what meets the edges.
  Vec2 reach;  ///< How far its hitboxes reach from its centre, on any frame and at any angle.
  std::vector<std::uint32_t> category_of_hitbox;  ///< By number.
  CategoryMask hitbox_categories = 0;
  CategoryMask named_categories = 0;  ///< Those of its hitboxes that have names.
  GunRange guns;

  std::string type;
  std::uint32_t object = no_index;  ///< With overrides: the first object that has them.
  Parts parts;  ///< `velocity` and `health` may be overridden further by a Placement.
  Route route;
  std::uint32_t homing_target = no_index;
  std::uint32_t serve_on = no_index;
  CategoryMask blast_hurts = 0;
  std::vector<std::uint32_t> drops;    ///< A kind for each of parts.drops.
  std::vector<std::uint32_t> options;  ///< A kind for each of parts.options.

  std::vector<GiftLink> gifts;  ///< One for each of parts.gives.

  std::uint32_t phase = 0;  ///< How many of parts.phases have begun.
  std::uint32_t next_phase = no_index;
  CategoryMask phase_clears = 0;    ///< What is removed as this phase begins.
  bool phase_moves = false;         ///< This phase sets `velocity`.
  bool phase_repaths = false;       ///< This phase sets `path`.
  bool phase_homes = false;         ///< This phase sets `homing`.
  bool phase_ages = false;          ///< This phase sets `lifetime`.
  bool phase_reclips = false;       ///< This phase sets `clips` or `clip_for`.
  bool velocity_is_phased = false;  ///< This phase or an earlier one sets `velocity`.

  /// Exactly what collides. With no pose, for an object at the origin.
  Colliders colliders(const Pose& pose = {}) const {
    return {parts, category_of_hitbox.data(), pose};
  }

  /// One hitbox by its number, as events have it, whichever frame the pose is on.
  Collider collider(std::size_t number, const Pose& pose = {}) const {
    const Hitbox& hitbox = hitbox_numbered(parts, number);
    return {posed(parts, hitbox, pose), category_of_hitbox[number], hitbox.vulnerability, number};
  }
};

/// A placed object, or one member of its wave.
struct Placement {
  Key key = 0;
  Vec2 at;  ///< On the field.
  Vec2 velocity;
  double health = 1;
  std::uint32_t kind = 0;
  std::uint32_t object = 0;  ///< Its index in the level's objects.
  std::uint32_t member = 0;  ///< From 0, within its wave.
  int enters = 0;            ///< It is there after this tick.
};

/// What is true of all objects of one category.
struct Category {
  std::string name;
  CategoryMask hitbox_categories = 0;  ///< Those that its objects' hitboxes have.
  Vec2 reach;                          ///< The furthest that any reaches.
  double swing = 0;                    ///< The fastest that `spin` moves a point of any.
  bool turned = false;
  bool deflects = false;
  bool controlled = false;
  bool serves = false;
  bool solid = false;  ///< Something bounces off it.
  bool wraps = true;   ///< Each wraps at every edge, and none deflects.

  /// Set when each is one centred circle of this category, with this radius.
  std::optional<double> radius;

  /// Each is one centred circle of this category, of any radius.
  bool all_circles = true;
};

/// A row of the collision table with its names resolved.
struct Rule {
  Row row;
  std::uint32_t who = 0;
  CategoryMask hits = 0;
  bool once = false;  ///< Each pair has only one contact: it says so, or it grazes.

  bool names_hitboxes = false;  ///< Some hitbox that it brings to a contact has a name.

  /// Each pair of categories whose objects have hitboxes that this row brings together.
  struct Pairing {
    std::uint32_t who = 0;
    std::uint32_t other = 0;
  };
  std::vector<Pairing> pairings;
};

/// A level made ready to play: all that a designer tunes, and nothing that changes in play.
struct Stage {
  Level level;
  Assets assets;
  Settings settings;
  Faults faults;
  Vec2 view;

  std::vector<Category> categories;
  std::vector<Kind> kinds;    ///< The level's types come first, in file order.
  std::vector<Vec2> reaches;  ///< Each kind's `reach` again, packed for loops over many objects.
  std::vector<Gun> guns;
  std::vector<Rule> rules;
  std::vector<Placement> placements;   ///< In file order.
  std::vector<std::uint32_t> entries;  ///< Placements in order of entry.
  std::vector<std::uint32_t> by_key;   ///< Placements in order of key.
  bool animates = false;               ///< Some kind is `animated`.
  CategoryMask win_clear = 0;
  CategoryMask lose_lost = 0;

  /// How many of `entries` must have entered before the level can be cleared.
  std::size_t entries_to_clear = 0;

  std::optional<std::uint32_t> find_category(std::string_view name) const;
  std::optional<std::uint32_t> find_type(std::string_view name) const;

  /// The categories of these names, less those that nothing has.
  CategoryMask mask_of(const std::vector<std::string>& names) const;

  /// The categories whose objects can have hitboxes of any of these.
  CategoryMask owners_of(CategoryMask hitboxes) const;

  /// The categories that rows with this effect bring together with any of these, whichever side
  /// looks for the other.
  CategoryMask met_by(CategoryMask hitboxes, Effect effect) const;

  /// The categories that these bounce off, by `bounce` or `break`.
  CategoryMask bounces_off(CategoryMask hitboxes) const;

  /// The categories for which a member such as Category::controlled is true.
  CategoryMask categories_that(bool Category::* are) const;

  /// Null for an object that was spawned in play.
  const Placement* find_placement(Key key) const;

  /// A placed object's id; "ID#2" for the second of a wave; "~" and a code for a spawned one.
  std::string id_of(Key key) const;
};

/// Whether a placed object of this kind scrolls away with the field.
bool is_on_field(const Stage& stage, const Kind& kind);

/// The key of the placed object with this id.
Key key_of(std::string_view id, std::uint32_t member = 0);

/// Fails with the first error if the level has any; check() lists them all. Of `assets`, only
/// BulletML files matter to play.
Result<Stage> compile(const Level& level, const Assets& assets = {});

/// The same for a level that validate() has passed. A weapon whose pattern cannot be read is left
/// without one, so the result is for looking at, unless asset_problems() has passed it too.
Stage compile_valid(const Level& level, const Assets& assets);

}  // namespace kasuri
