#pragma once

#include "runtime/sim/state/tick.hpp"

namespace kasuri {

/// Its own guns, or those that a pickup gave it.
GunRange guns_of(const Tick& tick, const Actor& actor, const Kind& kind);

/// The tick from which those count their `delay` and their volleys.
int guns_since(const Tick& tick, const Actor& actor);

/// What one of its guns remembers. It holds until another object takes a FiringState.
GunState& gun_state(const Tick& tick, Actor& actor, std::uint32_t number);

/// Makes its guns start afresh.
void reset_guns(const Tick& tick, Actor& actor);

/// The key that the bullets of one of its guns take theirs from.
Key gun_key(const Tick& tick, Slot owner, std::uint32_t number);

/// Whether a gun's angles are flipped and turned with its owner's picture, as a child's are.
bool is_barrel(const Tick& tick, Slot owner, const Gun& gun);

/// What a fixed gun's angle is measured from.
double barrel_angle(const Tick& tick, Slot owner, const Gun& gun);

/// Whether a gun's `if`, `focus` and `cost` let it fire now.
bool is_allowed(const Tick& tick, Slot owner, const Gun& gun);

/// Whether the player asks for a gun on this tick; always, for one that is not the player's. Ask
/// once a tick, since that also charges it.
bool is_wanted(const Tick& tick, const Actor& actor, const Gun& gun, GunState& state);

/// Takes its `cost`, if it has one.
void pay_for(const Tick& tick, const Gun& gun);

/// Where a gun's bullets start.
Vec2 muzzle_of(const Tick& tick, Slot owner, const Gun& gun);

struct Shot {
  Key key = 0;
  Vec2 from;
  double angle = 0;
  double speed = 0;
  std::uint32_t firing_state = no_index;  ///< For a bullet that runs its part of a pattern.
};

/// Queues one bullet of the gun at `index`, and tells of it. False when the limit of live objects
/// has stopped play.
bool fire_bullet(const Tick& tick, Slot owner, std::uint32_t index, const Shot& shot);

/// Fires those of its guns that are due. Patterns are not fired here.
void fire_guns(const Tick& tick, Slot owner, Actor& actor, const Kind& kind);

/// Fires those whose trigger is its end.
void fire_last_volley(const Tick& tick, Slot owner);

}  // namespace kasuri
