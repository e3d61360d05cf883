#pragma once

#include <string>

#include "runtime/scene/pictures.hpp"
#include "runtime/sim/world.hpp"

// What the built-in HUD and a pack's own both show. Boxes are under the list's lens.

namespace kasuri {

struct HudLayout;

std::string counter_text(double value);

/// How full a counter's gauge is.
double counter_share(const Counter& counter, double value);

/// The time that is left to survive, or else the time played.
std::string clock_of(const Stage& stage, const World& world);

/// A life looks like what the player steers.
const Parts& life_icon(const Stage& stage);

/// The share of it that is left.
double players_health(const Stage& stage, const World& world);

void draw_gauge(DrawList& list, Rect bar, double share, Color color);

/// The health of what the player steers, if its type has a `health_bar`.
void draw_players_bars(DrawList& list, const Stage& stage, const World& world, Rect bar);

/// Side by side, each with its name.
void draw_boss_bars(DrawList& list, Pictures& pictures, const Stage& stage, const World& world,
                    Rect box);

/// The seconds that are left of each timed pickup, in rows that go up from the bottom left.
void draw_boosts(DrawList& list, Pictures& pictures, const World& world, Rect box);

/// What becomes of the counters that have an item of their own in a layout.
enum class OwnItems { included, left_out };

/// What draw_counters() keeps for values, beside their labels.
constexpr double counter_value_room = 84;

/// The counters that are shown, and the player's charge, in rows that go up from the bottom left.
/// Gives the height that they take.
double draw_counters(DrawList& list, Pictures& pictures, const Stage& stage, const World& world,
                     Rect box, const HudLayout& layout, OwnItems own_items);

/// A trigger's text, in a band across a view of this size.
void draw_notice(DrawList& list, Pictures& pictures, const World& world, Vec2 size);

}  // namespace kasuri
