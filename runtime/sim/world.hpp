#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/sim/pattern_run.hpp"
#include "runtime/stage/stage.hpp"

// All that changes in play. A World is a plain value: copy it to keep a moment.
//
// Positions here are within the view, not on the field, so that edges stand still and bullets need
// no thought about scrolling. Code outside the simulation reads objects through body.hpp.

namespace kasuri {

enum class Outcome { playing, won, lost };

std::string_view name_of(Outcome outcome);

/// Where an object is kept. It holds until the next step.
struct Slot {
  std::uint32_t pool = 0;  ///< Its category.
  std::uint32_t index = 0;

  friend bool operator==(Slot, Slot) = default;
};

/// What every object has besides its position and motion.
struct Facts {
  Key key = 0;
  std::uint32_t order = 0;  ///< A placement's index; past those, the order of spawning.
  std::uint32_t kind = 0;
  std::uint32_t actor = no_index;
  float health = 1;
  std::int32_t born = 0;
  bool alive = true;  ///< False only within a tick.
  bool was_inside = false;
  bool grazed = false;  ///< It is in World::grazed.
};

/// A pickup's hold on an object.
struct Boost {
  float factor = 1;
  std::int32_t until = 0;  ///< The last tick that it holds on; 0 for none.
};

/// The state of an object that does more than fly straight.
struct Actor {
  std::uint32_t index = 0;  ///< In its pool.
  std::uint32_t rig = no_index;
  Vec2 velocity;   ///< Its own, before scrolling, sway and steering are added.
  Vec2 origin;     ///< Where its path began; or where it rests, from its holder.
  Vec2 swayed;     ///< How far its sway has taken it from where it would be.
  Key holder = 0;  ///< An option's owner, or the bar that a ball rests on.
  std::uint32_t holder_pool = 0;
  std::uint32_t holder_order = 0;
  Key shoved_by = 0;  ///< What pushed it on the tick `shoved`.
  std::int32_t shoved = 0;
  std::int32_t since = 0;       ///< The tick on which its phase began.
  std::int32_t path_since = 0;  ///< These go back to its birth, or to the phase that set the key.
  std::int32_t homing_since = 0;
  std::int32_t lifetime_since = 0;
  std::int32_t armed_since = 0;  ///< When it was last given weapons.
  std::int32_t rest_since = 0;
  float heading = 180;    ///< Its direction when it has no velocity to tell by.
  std::int32_t hurt = 0;  ///< The tick on which it was last hurt.
  std::int32_t grace_until = 0;
  std::uint32_t shot_by = no_index;  ///< The gun that accelerates or curves it.
  std::uint32_t option = no_index;   ///< Which of its holder's options it is.
  std::uint32_t bounces = 0;
  std::uint32_t idle_bounces = 0;  ///< Since it last hurt something or met the player.
  GunRange given_guns;
  Boost weapon;
  Boost width;
  Boost speed;
  Boost sticky;
  Boost pierce;
  bool on_field = false;  ///< The scroll carries it along.
  bool obeys = false;  ///< It fires with the player: it is controlled, or an option of one that is.
  bool firing = false;
  bool resting = false;
  bool serving = false;  ///< It rests, and has not been launched yet.
};

/// The objects of one category, in simulation order. The arrays are parallel.
struct Pool {
  std::vector<float> x;
  std::vector<float> y;
  std::vector<float> dx;  ///< The motion of one tick.
  std::vector<float> dy;
  std::vector<Facts> facts;
  std::vector<Actor> actors;  ///< For those that have one, in the same order.

  std::uint32_t size() const { return static_cast<std::uint32_t>(x.size()); }
};

/// What a gun remembers, where its owner's age cannot tell.
struct GunState {
  std::int32_t began = 0;  ///< The tick of its last volley; 0 before the first.
  std::uint32_t volleys = 0;
  PatternRun run;
};

/// The state of an object's guns, and of its own part in a pattern. Rigs are used again, with their
/// memory.
struct Rig {
  std::vector<GunState> guns;
  std::uint32_t pattern_gun = no_index;  ///< The gun whose pattern steers this bullet.
  PatternRun run;
};

/// Two objects that have met.
struct Meeting {
  Key who = 0;
  Key other = 0;
  std::int32_t seen = 0;  ///< The last tick on which it mattered.
  bool buried = false;    ///< `who` started inside `other`, or came from one that it started in.
};

/// An explosion that is yet to go off.
struct Blast {
  Key key = 0;
  std::uint32_t kind = 0;
  std::int32_t due = 0;
  Vec2 at;  ///< On the field.
};

/// A placed object that will come back after a lost life.
struct Comeback {
  std::uint32_t placement = 0;
  std::int32_t due = 0;
};

struct World {
  std::uint64_t seed = 0;
  std::int32_t tick = 0;  ///< How many have been played.
  Outcome outcome = Outcome::playing;
  std::int64_t score = 0;
  int lives = 0;
  std::uint64_t contacts = 0;
  std::uint64_t grazes = 0;
  bool focused = false;

  /// Set when runaway content met a limit: names the weapon or row. Play has then stopped.
  std::string fault;
  Place fault_place;

  Vec2 camera;  ///< The top left of the view, on the field.
  std::vector<Pool> pools;
  std::vector<Rig> rigs;
  std::vector<std::uint32_t> free_rigs;
  std::vector<Meeting> grazed;   ///< Sorted.
  std::vector<Meeting> passing;  ///< Balls that are on their way out of something. Sorted.
  std::vector<Blast> blasts;
  std::vector<Comeback> comebacks;
  std::size_t entered = 0;  ///< How many of Stage::entries.
  std::uint32_t next_order = 0;
  std::size_t live_spawned = 0;

  bool over() const { return outcome != Outcome::playing || !fault.empty(); }
  std::size_t object_count() const;

  /// About how much memory a copy takes.
  std::size_t bytes() const;
};

}  // namespace kasuri
