#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "editor/document/tuning.hpp"
#include "shared/level/settings.hpp"

namespace kasuri::recipes {

using Categories = std::set<std::string>;

/// A placed object that a recipe can build on.
struct Actor {
  std::size_t index = 0;
  Object object;
  Parts parts;
};

/// A level that a recipe is being added to, and who plays which part in it.
class Draft {
 public:
  Draft(const Level& start, const Selection& selected);

  Level level;
  const Selection selection;
  const Settings settings;

  std::optional<Actor> ship;  ///< What the player controls, unless that is a bar.
  std::optional<Actor> bar;
  std::vector<Actor> foes;           ///< One of each type that the player can destroy.
  std::vector<Actor> selected_foes;  ///< All of those that are selected.
  Categories shots;                  ///< Of the ship's bullets.
  Categories bullets;                ///< Of what is fired at the ship.
  Categories foe_categories;
  Categories bricks;  ///< What balls break.
  double ahead = 0;   ///< The angle that the player faces.

  Vec2 forward() const;
  Vec2 sideways() const;

  bool has_trigger(std::string_view name) const;
  bool uses_button(Button button) const;

  /// Each gives the name that it took, which has a number if `name` was not free.
  std::string add_counter(const std::string& name, const Value& counter);
  std::string add_type(const std::string& name, const Value& type);

  /// A type that drifts toward the collector, with the row that collects it.
  std::string add_pickup(const std::string& name, const Value& type, const Actor& collector);

  void add_trigger(const std::string& name, const Value& when, std::vector<Value> actions,
                   const std::string& condition = {}, int after = 0);
  void add_row(const std::string& who, const std::string& other, Effect effect);
  Actor add_object(const std::string& type, Vec2 at);

  /// Changes a key of an actor alone: in its type, unless others share that.
  void tune(const Actor& actor, const std::string& key, const Retune& retune);
  void append(const Actor& actor, const std::string& key, const Value& item);

  /// Gives a drop to all of an actor's type.
  void add_drop(const Actor& actor, const std::string& type, double chance);

  /// What a trigger calls this one actor.
  Value which(const Actor& actor) const;

  /// A type of bullet that hurts the ship, made if there is none.
  std::string enemy_bullet();

  /// Why boss() cannot be had; empty if it can.
  std::string boss_trouble() const;

  /// The selected enemy, or else a new one in the middle of the stage.
  Actor boss(const std::string& name);

  /// How far the view can travel before the level is won.
  double reach() const;

 private:
  Categories partners(const Categories& of, Effect effect) const;
  bool is_alone(const Actor& actor) const;
};

/// From JSON that is known to be sound.
Value json(const char* text);

/// A record of one member.
Value keyed(std::string_view key, Value value);

// Each returns why it cannot apply, or else an empty text.

std::string bomb(Draft& draft);
std::string power_levels(Draft& draft);
std::string laser(Draft& draft);
std::string brick_power_ups(Draft& draft);
std::string extend(Draft& draft);
std::string combo(Draft& draft);
std::string formation_drop(Draft& draft);
std::string bullets_into_items(Draft& draft);
std::string checkpoint(Draft& draft);
std::string difficulty_choice(Draft& draft);
std::string mid_boss_hold(Draft& draft);
std::string spell_card(Draft& draft);
std::string core_and_turrets(Draft& draft);

constexpr const char* needs_ship = "Place a ship that the player controls";
constexpr const char* needs_foes = "Place something that the player can destroy";
constexpr const char* needs_scroll = "The level does not scroll";
constexpr const char* has_it_already = "The level has this already";

}  // namespace kasuri::recipes
