#pragma once

#include <cstddef>
#include <optional>

#include "runtime/replay/playhead.hpp"

// Previews: the real simulation, on a level in which nothing collides, wins or loses.

namespace kasuri {

/// A stage that plays by itself, and can be shown at any tick.
Playhead rehearsal_of(Stage stage, InputLog inputs = {});

/// The whole level, as it unfolds if nothing is ever hit.
Level unopposed(const Level& level);

/// `whole` is both, in the level's own view.
enum class Aspect { weapons, movement, whole };

/// The id of the object that a solo shows.
constexpr const char* solo_id = "solo";

/// A small level that shows one object alone: `record` holds its type keys, and `at` is where it is
/// placed, if it is. With a `phase` from 1, it is as that phase leaves it. There are targets to aim
/// at and to home on. It has no triggers, and its weapons cost nothing.
Level solo(const Level& level, const Value& record, std::optional<Vec2> at, Aspect aspect,
           std::size_t phase = 0);

/// A type's keys once so many of its phases have begun.
Value in_phase(const Value& record, std::size_t phase);

/// What to press so that each weapon of a solo's object, and of all that it carries, has its turn.
InputLog solo_inputs(const Stage& stage, int ticks);

/// Where the solo's object goes, tick by tick, until it leaves or `ticks` have passed.
std::vector<Vec2> solo_trail(const Stage& stage, int ticks);

}  // namespace kasuri
