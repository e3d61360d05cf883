#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/stage/faults.hpp"
#include "runtime/stage/kind_hulls.hpp"
#include "runtime/stage/triggers.hpp"
#include "shared/format/assets.hpp"
#include "shared/geometry/route.hpp"
#include "shared/level/children.hpp"
#include "shared/level/problem.hpp"
#include "shared/level/settings.hpp"

namespace kasuri {

struct Field;
struct Pattern;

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
  Weapon weapon;  ///< A number that is a formula has its value at the start of the level.
  std::uint32_t bullet = 0;         ///< A kind; for a beam, that of its warning if it has one.
  std::uint32_t target = no_index;  ///< A category; none for whatever the player controls.
  Vec2 turn{0, -1};                 ///< direction(weapon.curve).
  std::shared_ptr<const Pattern> pattern;
  Place place;  ///< Where the level has it, for messages.

  /// Those of its numbers that are formulas.
  std::vector<std::pair<const Field*, Formula>> formulas;
  Formula condition;
  Key salt = 0;                        ///< Tells their `$rand` from that of other weapons.
  std::uint32_t pays_with = no_index;  ///< A counter.
  CategoryMask beam_stops = 0;

  /// Whether its owner's age is all that it goes by.
  bool is_steady() const {
    return formulas.empty() && condition.terms.empty() && !weapon.cost &&
           weapon.focus == Focus::any;
  }

  /// Gives `numbers`, a copy of `weapon`, the values that its formulas have now.
  void work_out(Weapon& numbers, FormulaInputs& inputs) const;
};

/// A child or an option with its names resolved.
struct ChildLink {
  Child child;
  std::uint32_t kind = 0;
  std::uint32_t target = no_index;  ///< The category that it aims at.
  bool is_option = false;
  std::uint32_t number = 0;  ///< Within `children`, or within `options`.
};

/// What starts afresh when a phase or a trigger sets some keys.
struct Resets {
  bool velocity = false;
  bool path = false;
  bool homing = false;
  bool lifetime = false;
  bool clips = false;  ///< For `clips` or `clip_for`.
  bool health = false;
  bool weapons = false;
  bool rotation = false;

  /// Adds what these keys reset.
  void add(const Value& keys);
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

/// A type, a type with one set of overrides, what phases and triggers make of either, or a beam.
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
  std::uint32_t type_index = 0;
  std::uint32_t origin = 0;  ///< The kind that it was before any phase or trigger changed it.
  std::uint32_t object = no_index;  ///< With overrides: the first object that has them.
  Parts parts;  ///< `velocity` and `health` may be overridden further by a Placement.
  Route route;
  std::uint32_t homing_target = no_index;
  std::uint32_t serve_on = no_index;
  CategoryMask blast_hurts = 0;
  std::vector<std::uint32_t> drops;  ///< A kind for each of parts.drops.
  std::vector<Formula> drop_conditions;
  std::vector<ChildLink> children;  ///< Its options, and then its children.
  bool is_child = false;            ///< Some parent has its type for a child.
  bool has_turn = false;  ///< Pose::turn counts: it is a child or a beam, or it has had a `spin`.
  bool tells_entry = false;    ///< A trigger waits for it to enter,
  bool tells_timeout = false;  ///< or for its lifetime to end.

  std::vector<GiftLink> gifts;  ///< One for each of parts.gives.

  std::uint32_t phase = 0;  ///< How many of parts.phases have begun.
  std::uint32_t next_phase = no_index;
  CategoryMask phase_clears = 0;  ///< What is removed as this phase begins.
  bool velocity_is_set = false;   ///< A phase or a trigger has set `velocity`,
  bool health_is_set = false;     ///< or `health`.
  bool health_to_come =
      false;  ///< A later phase has its own health, so it cannot be destroyed yet.

  /// What each `change` action makes of it. Empty if none can reach it.
  std::vector<std::uint32_t> changed;

  /// One way to get to it from its origin: `change` actions by number, and `no_index` for a phase.
  std::vector<std::uint32_t> history;

  /// For a beam: its weapon. Its hitbox lies along x, and the pose's stretch shortens it.
  std::uint32_t beam_gun = no_index;
  std::uint32_t after_warning = no_index;  ///< For a beam's warning: the beam itself.

  /// Empty before its first phase.
  std::string_view phase_name() const {
    return phase == 0 ? std::string_view() : parts.phases[phase - 1].name;
  }

  /// Where `children` has an option or a child.
  std::uint32_t index_of(const Held& held) const {
    const std::size_t before = held.as == Held::As::option ? 0 : parts.options.size();
    return static_cast<std::uint32_t>(before) + held.number;
  }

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
  int enters = 0;            ///< It is there after this tick, unless triggers change the scroll.
  std::uint32_t group = no_index;      ///< Into Stage::groups.
  std::uint32_t condition = no_index;  ///< Into Stage::entry_conditions.

  /// Where triggers change the scroll: how far the view must travel before it, or the first of its
  /// wave, enters. 0 for one that goes by the clock.
  double awaits = 0;
};

/// What is true of all objects of one category.
struct Category {
  std::string name;
  CategoryMask hitbox_categories = 0;  ///< Those that its objects' hitboxes have.
  Vec2 reach;                          ///< The furthest that any reaches.
  Vec2 reach_but_for_beams;
  double swing = 0;  ///< The fastest that `spin` moves a point of any.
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

  /// Its contacts need their details: a hitbox has a name, or a trigger waits for them.
  bool is_told_in_full = false;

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
  std::vector<Kind> kinds;       ///< The level's types come first, in file order.
  std::vector<Vec2> reaches;     ///< Each kind's `reach` again, packed for loops over many objects.
  std::vector<KindHulls> hulls;  ///< One for each kind.
  std::vector<Gun> guns;
  std::vector<Rule> rules;
  std::vector<Placement> placements;   ///< In file order.
  std::vector<std::uint32_t> entries;  ///< Placements that go by the clock, in order of entry.
  std::vector<std::uint32_t> scroll_entries;  ///< The first of each wave that `awaits`, likewise.
  std::vector<Formula> entry_conditions;
  std::vector<std::uint32_t> by_key;  ///< Placements in order of key.
  CategoryMask win_clear = 0;
  CategoryMask lose_lost = 0;

  /// How many of `entries` and `scroll_entries` must have entered before the level can be cleared.
  std::size_t entries_to_clear = 0;
  std::size_t scroll_entries_to_clear = 0;

  std::vector<std::string> counter_names;  ///< With `score` and `lives` first.
  std::vector<TriggerLink> triggers;
  std::vector<NamedGroup> groups;  ///< Only those that triggers name.
  std::uint32_t change_count = 0;
  bool scroll_varies = false;
  bool has_formulas = false;  ///< In the numbers of some gun.
  bool carries = false;       ///< Some kind has children, or fires beams.

  /// Set if its `change` actions combine in too many ways. It must then not be played.
  std::optional<Problem> overflow;

  /// The children of placed objects, at any depth, in order of key.
  struct Descendant {
    Key key = 0;
    Key parent = 0;
    std::uint32_t number = 0;
  };
  std::vector<Descendant> descendants;

  const Descendant* find_descendant(Key key) const;

  /// `no_index` if there is none.
  std::uint32_t find_counter(std::string_view name) const;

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

  /// Whether an object of this kind keeps `win.clear` from being met.
  bool must_be_cleared(const Kind& kind) const {
    return kind.parts.required && (win_clear & category_bit(kind.category)) != 0;
  }

  /// Null for an object that was spawned in play.
  const Placement* find_placement(Key key) const;

  /// A placed object's id; "ID#2" for the second of a wave; "ID/0" for its first child; "~" and a
  /// code for a spawned one.
  std::string id_of(Key key) const;
};

/// Whether a placed object of this kind scrolls away with the field.
bool is_on_field(const Stage& stage, const Kind& kind);

/// The key of the placed object with this id.
Key key_of(std::string_view id, std::uint32_t member = 0);

/// The key of a child or a link, by its Held::number.
Key key_of_child(Key parent, std::uint32_t number);

/// Fails with the first error if the level has any; check() lists them all. Of `assets`, only
/// BulletML files matter to play.
Result<Stage> compile(const Level& level, const Assets& assets = {});

/// The same for a level that validate() has passed. A weapon whose pattern cannot be read is left
/// without one, so the result is for looking at, unless asset_problems() has passed it too.
Stage compile_valid(const Level& level, const Assets& assets);

}  // namespace kasuri
