#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/sim/event.hpp"

namespace kasuri {

/// A phantom is a second mark for a hit whose pictures never touched: see picture_check.hpp.
enum class MarkKind : std::uint8_t { death, hit, phantom, graze, bounce, pickup };

constexpr std::array mark_kinds{MarkKind::death, MarkKind::hit,    MarkKind::phantom,
                                MarkKind::graze, MarkKind::bounce, MarkKind::pickup};

/// One bit for each MarkKind.
using MarkFilter = std::bitset<mark_kinds.size()>;

/// Something on the timeline.
struct Mark {
  int tick = 0;
  MarkKind kind = MarkKind::hit;
  bool player = false;  ///< It concerns something that the player controls.
  Key who = 0;
  Key other = 0;  ///< For a death: what did it, or 0 for what left the field.
  std::uint32_t who_kind = no_index;
  std::uint32_t other_kind = no_index;
  Vec2 at;  ///< On the field.
  std::optional<std::size_t> row;
  std::uint32_t trigger = no_index;  ///< For a death by a trigger's `hurt`.
};

/// Appends the marks of one tick. Of a crowd of contacts it keeps a few, and all the player's.
void add_marks(std::vector<Mark>& marks, const Stage& stage, int tick, const Events& events);

/// "ship hit by orb"
std::string describe(const Stage& stage, const Mark& mark);

/// "ball bounces off bar, zone 2"
std::string describe(const Stage& stage, const Events& events, const Event& event);

/// Whether the stage returned to a checkpoint on this tick, so that nothing is where it went.
bool went_back(const Events& events);

/// What makes an event the same one in another run: who and what, and which way a bounce went.
/// It is 0 for an event that is told only because some trigger waits for it.
std::uint64_t event_identity(const Stage& stage, const Events& events, const Event& event);

/// "0:13.5"
std::string clock_text(int tick);

/// With at most two decimals, or as many as it takes to show that it is not zero.
std::string rounded_text(double number);

}  // namespace kasuri
