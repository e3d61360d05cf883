#pragma once

#include <vector>

#include "runtime/sim/broad/grid.hpp"
#include "runtime/sim/event.hpp"
#include "runtime/sim/state/state.hpp"

// A Stepper's working memory. Nothing here carries meaning from one tick to the next.

namespace kasuri {

/// A time within a tick, in steps of 2^-22. Contacts at the same moment are simultaneous.
using Moment = std::uint32_t;
constexpr Moment end_of_tick = Moment{1} << 22U;
constexpr Moment no_moment = no_index;

/// For a time in [0, 1).
inline Moment moment_of(double time) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): the time is never negative.
  return std::min(static_cast<Moment>(static_cast<std::int32_t>(time * end_of_tick + 0.5)),
                  end_of_tick - 1);
}

struct Contact {
  Moment moment = 0;
  std::uint32_t who_index = 0;
  std::uint32_t other_index = 0;
  std::uint16_t rule = 0;
  std::uint8_t who_pool = 0;
  std::uint8_t other_pool = 0;

  Slot who() const { return {who_pool, who_index}; }
  Slot other() const { return {other_pool, other_index}; }
};

/// How two objects meet.
struct Touch {
  double time = 1;
  Vec2 normal;  ///< For a bounce: from the other, towards `who`.
  std::uint32_t who_hitbox = 0;
  std::uint32_t other_hitbox = 0;
  bool corner = false;
  bool inside = false;  ///< They were deep in each other already.
  Vec2 swing;  ///< For a bounce: how their turning moves the other's surface, as `who` feels it.
};

/// A pair whose contact is worked out on its own, and again whenever one of the two is turned.
struct TrackedPair {
  Contact contact;
  Touch touch;
  std::uint32_t version = 0;  ///< Of `touch`.
  std::uint32_t next_of_who = no_index;
  std::uint32_t next_of_other = no_index;
  bool pending = false;
  bool done = false;
};

/// A tracked pair's contact, or an object's impact on an edge, that is waiting for its turn.
struct QueuedImpact {
  Moment moment = 0;
  std::uint32_t rule = 0;  ///< `no_index` for an edge.
  std::uint32_t who_order = 0;
  std::uint32_t other_order = 0;
  std::uint32_t pair = 0;
  std::uint32_t version = 0;
  Slot who;
};

/// A ball that is squeezed between two things leaves through the one that comes later here.
enum class Firmness : std::uint8_t { edge, wall, block, bar, ball };

/// Something that a ball has met.
struct Surface {
  Vec2 normal;  ///< Towards the ball.
  Vec2 motion;
  Firmness firmness = Firmness::wall;
};

/// The straight piece of its path that a deflecting object is on.
struct Segment {
  Vec2 from;  ///< At the time `began`.
  Vec2 motion;
  Vec2 carried;  ///< What scrolling and sway add to its own velocity on this tick.
  Surface last;  ///< What it last met.
  double began = 0;
  std::uint32_t first_pair = no_index;
  std::uint32_t turns = 0;
  std::uint32_t stalls = 0;  ///< How many turns in a row have got it nowhere.
};

/// An object that wrapped on this tick. Its sweep is tested on both sides of the view.
struct Wrapped {
  std::uint32_t index = 0;
  Vec2 back;  ///< To where it would be without the wrap.
};

struct PoolWork {
  std::vector<std::uint32_t> outside;  ///< Those whose centres have left the view.
  std::uint32_t outside_count = 0;
  std::vector<Wrapped> wrapped;
  Vec2 fastest;
  double swing = 0;        ///< The fastest that `face` moves a point of any.
  double stretch = 1;      ///< The most that any is stretched,
  bool stretched = false;  ///< and whether any is.
  BoxList boxes;           ///< One for each object, and then one for each that wrapped.
  bool boxes_ready = false;
  std::vector<Segment> segments;  ///< One for each actor.
  std::vector<std::uint32_t> dead;
  std::uint32_t first = 0;  ///< How many objects the pools before it have.
  bool unsorted = false;
};

/// An object with a holder, and where its holder was bound for as the tick began.
struct Follower {
  Slot slot;
  Vec2 holder_goal;
};

/// An object that joins the world at the end of the tick.
struct Birth {
  Key key = 0;
  std::uint32_t kind = 0;
  std::uint32_t actor = no_index;  ///< Into Scratch::born_actors, if it needs more than its kind.
  Vec2 at;
  Vec2 velocity;
};

struct Scratch {
  const Kernels* kernels = &portable_kernels();
  Events events;
  std::size_t pairs_tested = 0;
  std::uint64_t work = 0;  ///< On this tick: see work.hpp.

  std::vector<PoolWork> pools;
  std::vector<Slot> players;
  std::vector<Slot> animated;       ///< The actors of `animated` kinds, as steering found them.
  std::vector<Follower> followers;  ///< They move after their holders.
  CategoryMask lost = 0;            ///< Pools that lost an object on this tick.
  CategoryMask cleared = 0;         ///< By the phases that began on it.
  bool carrier_went = false;        ///< Children or beams may have lost their holder.
  bool displaced = false;           ///< They may be out of place, since the contacts were over.
  bool nearer_clear = false;        ///< An object went that `win.clear` needs gone.

  Grid grid;
  PairList pairs;
  std::vector<std::uint32_t> found;
  std::vector<Contact> contacts;
  std::size_t contact_count = 0;
  std::vector<Contact> spare_contacts;
  std::vector<std::uint32_t> doubtful;
  std::vector<std::uint32_t> moment_counts;
  std::vector<Contact> open_pairs;
  std::vector<TrackedPair> tracked;
  std::vector<QueuedImpact> queue;  ///< A heap.

  /// What pieces.cpp has worked out of arcs on this tick, and where each object's run of it begins.
  std::vector<std::optional<Vec2>> bulges;
  std::vector<std::uint32_t> first_bulge;

  /// For rows that take the first only: whether each object has had its contact.
  std::vector<std::vector<std::uint8_t>> taken;

  std::vector<Birth> births;
  std::vector<Actor> born_actors;
  std::vector<Contact> collected;  ///< Pickups whose gifts are yet to be given.
  std::vector<Slot> ended;         ///< Those whose drops, blast and last volley are yet to come.
  std::vector<std::uint32_t> order;
  std::vector<Key> spent_keys;
  Pool spare_pool;
  PatternShots shots;
  std::size_t pattern_steps = 0;

  /// For each gun with formulas: its numbers on this tick, once they are `worked_out`.
  std::vector<Weapon> weapons;
  std::vector<std::uint8_t> worked_out;

  std::size_t events_seen = 0;  ///< By the triggers.
  std::vector<std::uint32_t> causes;
  std::vector<Slot> chosen;
  bool wants_checkpoint = false;
};

}  // namespace kasuri
