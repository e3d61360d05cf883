#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/stage/numbers.hpp"
#include "shared/level/logic.hpp"

// Triggers with their names resolved. Each stands beside its own in Settings::triggers.

namespace kasuri {

struct Kind;
struct Placement;
struct Stage;

/// A Which. A name that the level does not have leaves it with no categories.
struct Selector {
  CategoryMask categories = ~CategoryMask{0};
  std::uint32_t type = no_index;
  std::uint32_t group = no_index;
  std::uint32_t object = no_index;
  std::string phase;

  bool needs_placement() const { return group != no_index || object != no_index; }

  /// Whether an object of this kind can fit, whatever its group or id.
  bool admits(const Kind& kind) const;

  /// `placed` is null for an object that was made in play.
  bool fits(const Kind& kind, const Placement* placed) const;
};

struct ActionLink {
  Verb verb = Verb::add;
  std::uint32_t counter = no_index;
  Formula amount;                 ///< Its `amount`, `to` or `scroll`.
  std::uint32_t kind = no_index;  ///< What it spawns, or clears into.
  CategoryMask clears = 0;
  std::optional<Selector> of;       ///< Empty: the object of the event.
  std::uint32_t change = no_index;  ///< Into Kind::changed, if it sets keys or a clip.
  Place place;
};

struct TriggerLink {
  WhenKind cause = WhenKind::tick;
  Selector of;
  CategoryMask who = ~CategoryMask{0};  ///< For a contact: the hitboxes of its two sides.
  CategoryMask hits = ~CategoryMask{0};
  std::uint32_t group = no_index;
  std::uint32_t counter = no_index;
  Formula condition;  ///< Empty: always.
  std::vector<ActionLink> actions;
  bool is_late = false;          ///< It has an `after`.
  bool spawns_required = false;  ///< It makes something that `win.clear` needs gone.

  /// A return to a checkpoint leaves it as it is, since what it waits for does not go back either.
  bool outlasts_checkpoint = false;
};

struct NamedGroup {
  std::string name;
  std::uint32_t size = 0;  ///< In placements.
};

/// A formula of a valid level.
Formula formula_of(const Stage& stage, const std::string& text);

/// Fills Stage::triggers, and the groups that they name. The level's objects must be placed.
void compile_triggers(Stage& stage);

/// All that an action can be for, in any phase.
Selector reach_of(const Stage& stage, const TriggerLink& trigger, const ActionLink& action);

/// `trigger "bomb"`, or `trigger 3` for the third if it has no name.
std::string trigger_title(const Stage& stage, std::size_t index);

}  // namespace kasuri
