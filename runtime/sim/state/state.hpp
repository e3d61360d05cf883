#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "runtime/sim/broad/aligned.hpp"
#include "runtime/sim/input.hpp"
#include "runtime/sim/state/actor.hpp"
#include "runtime/sim/world.hpp"
#include "shared/geometry/hash.hpp"
#include "shared/pattern/pattern_run.hpp"

// Positions here are within the view, not on the field, so that edges stand still and bullets need
// no thought about scrolling.

namespace kasuri {

/// Where an object is kept. It holds until the next step.
struct Slot {
  std::uint32_t pool = 0;  ///< Its category.
  std::uint32_t index = 0;

  friend bool operator==(Slot, Slot) = default;
};

/// What every object has besides its position and motion.
struct Instance {
  Key key = 0;
  std::uint32_t order = 0;  ///< A placement's index; past those, the order of spawning.
  std::uint32_t kind = 0;
  std::uint32_t actor = no_index;
  float health = 1;
  std::int32_t born = 0;
  bool alive = true;  ///< False only within a tick.
  bool was_inside = false;
  bool has_spent_pair = false;  ///< Its end takes entries out of State::spent.
};

/// The objects of one category, in simulation order. The arrays are parallel.
struct Pool {
  AlignedFloats x;
  AlignedFloats y;
  AlignedFloats dx;  ///< The motion of one tick.
  AlignedFloats dy;
  std::vector<Instance> instances;
  std::vector<Actor> actors;  ///< For those that have one, in the same order.

  std::uint32_t size() const { return static_cast<std::uint32_t>(x.size()); }
};

/// What a gun remembers, where its owner's age cannot tell.
struct GunState {
  std::int32_t began = 0;  ///< The tick of its last volley; 0 before the first.
  std::uint32_t volleys = 0;
  std::int32_t charged = 0;  ///< For how long its button has been held.
  PatternRun run;
};

/// The state of an object's guns, and of its own part in a pattern. These are used again, with
/// their memory.
struct FiringState {
  std::vector<GunState> guns;
  std::uint32_t pattern_gun = no_index;  ///< The gun whose pattern steers this bullet.
  PatternRun run;
};

/// What is remembered of two objects from one tick to the next.
struct PairState {
  Key who = 0;
  Key other = 0;
  std::uint32_t row = no_index;  ///< For a contact that is had only once; none for any graze.
  std::int32_t seen = 0;         ///< The last tick on which `who` was still passing through.
  bool buried = false;  ///< `who` started inside `other`, or came from one that it started in.
};

/// An explosion that is yet to go off.
struct Blast {
  Key key = 0;
  std::uint32_t kind = 0;
  std::int32_t due = 0;
  Vec2 at;  ///< On the field.
};

/// A placed object that will come back after a lost life, or follow the first of its wave.
struct Comeback {
  std::uint32_t placement = 0;
  std::int32_t due = 0;
};

/// The object and the place of the event that a trigger fired for.
struct Occurrence {
  Key who = 0;
  std::uint32_t kind = no_index;
  std::optional<Vec2> at;  ///< Within the view,
  Vec2 camera;             ///< whose top left was here.
};

/// The actions of a trigger that has an `after`.
struct Delayed {
  std::uint32_t trigger = 0;
  std::int32_t due = 0;
  Occurrence occurrence;
};

struct TriggerState {
  std::int32_t fired = 0;
  double seen = 0;  ///< The counter or the distance that it waits for, when it last looked.
  Key key = 0;

  /// For each of its formulas and spawns in turn, so that nothing else has a say in their chance.
  Key next_key() { return key = mix(key, 1); }
};

struct GroupState {
  std::uint32_t gone = 0;
  bool wiped = false;
  Occurrence last;  ///< The last to be destroyed or collected.
};

struct Logic {
  std::vector<TriggerState> triggers;
  std::vector<GroupState> groups;
  std::vector<Delayed> delayed;
  Input input_before;
};

/// The view has travelled `from` by the clock's tick `since`, and goes on evenly.
struct Scrolling {
  double from = 0;
  std::int32_t since = 0;
  std::optional<double> speed;  ///< Empty: the level's own.
};

/// Whatever holds a tick of the world here, or in an Actor, must be in checkpoint.cpp too.
struct State {
  std::vector<Pool> pools;
  std::vector<FiringState> firing;
  std::vector<std::uint32_t> free_firing;
  std::vector<PairState> spent;    ///< Pairs that have had their one contact. Sorted.
  std::vector<PairState> passing;  ///< Balls that are on their way out of something. Sorted.
  std::vector<Blast> blasts;
  std::vector<Comeback> comebacks;
  std::size_t entered = 0;          ///< How many of Stage::entries,
  std::size_t reached = 0;          ///< and of Stage::scroll_entries.
  std::vector<Comeback> following;  ///< The rest of the waves of those. They are due by the clock.
  std::vector<Key> skipped;         ///< Placements whose `if` kept them out.

  bool has_strays = false;       ///< Some child has outlived its parent.
  bool has_cleared_any = false;  ///< An object has gone that `win.clear` needs gone.

  Scrolling scrolling;
  Logic logic;
  std::shared_ptr<const World> checkpoint;  ///< It has none of its own.
  std::optional<std::int32_t> goes_back_on;
  std::uint32_t next_order = 0;
  bool spares_lives = false;  ///< Set only by spare_lives().
  double early = 0;  ///< Set only by turn_back(): the share of a tick that bodies are rewound by.
};

/// Searches every pool.
std::optional<Slot> find_slot(const State& state, Key key);

/// The entry of a sorted list for two objects, or the place where it would go.
template <class Pairs>
auto pair_spot(Pairs& pairs, const PairState& wanted) {
  return std::partition_point(pairs.begin(), pairs.end(), [&](const PairState& pair) {
    return std::tie(pair.who, pair.other, pair.row) <
           std::tie(wanted.who, wanted.other, wanted.row);
  });
}

/// Null if the list has no such entry.
template <class Pairs>
auto* find_pair(Pairs& pairs, const PairState& wanted) {
  const auto spot = pair_spot(pairs, wanted);
  const bool found = spot != pairs.end() && spot->who == wanted.who &&
                     spot->other == wanted.other && spot->row == wanted.row;
  return found ? &*spot : nullptr;
}

/// How State::spent has a pair under a row that has only one contact for each.
inline PairState spent_pair(const Stage& stage, std::size_t row, Key who, Key other) {
  const bool grazes = stage.rules[row].row.effect == Effect::graze;
  return {who, other, grazes ? no_index : static_cast<std::uint32_t>(row)};
}

}  // namespace kasuri
