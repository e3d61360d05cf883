#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/level/formula.hpp"
#include "shared/level/parts.hpp"

// Counters, and the triggers that say "when this, do that". The initialisers are the format's
// defaults.

namespace kasuri {

enum class Readout { none, number, icons, gauge };

/// What a return to a checkpoint does with a counter.
enum class AtCheckpoint { keep, restore };

struct Counter {
  double start = 0;
  std::optional<double> min;
  std::optional<double> max;
  Readout show = Readout::none;
  std::string label;  ///< Empty: its name.
  std::optional<Color> color;
  AtCheckpoint checkpoint = AtCheckpoint::keep;

  /// The nearest value that it can have.
  double limited(double value) const;
};

/// Which objects are meant: those that fit all that is given.
struct Which {
  std::string type;
  std::string category;
  std::string group;
  std::string id;
  std::string phase;

  friend bool operator==(const Which&, const Which&) = default;
};

/// Which contacts are meant. The two sides may stand either way round in the collision table.
struct WhichContact {
  std::string who;
  std::string hits;
  std::string hitbox;
};

struct Threshold {
  std::string name;
  std::optional<double> reaches;
  std::optional<double> falls_to;
  std::optional<double> every;
};

/// What a trigger waits for, in the order of the keys of `when`.
enum class WhenKind {
  tick,
  scroll,
  every,
  contact,
  destroyed,
  collected,
  entered,
  wiped,
  phase,
  timeout,
  button,
  life_lost,
  counter
};

/// A valid one has exactly one member set.
struct When {
  std::optional<int> tick;
  std::optional<double> scroll;
  std::optional<int> every;
  std::optional<WhichContact> contact;
  std::optional<Which> destroyed;
  std::optional<Which> collected;
  std::optional<Which> entered;
  std::optional<std::string> wiped;
  std::optional<Which> phase;
  std::optional<Which> timeout;
  std::optional<Button> button;
  std::optional<Which> life_lost;
  std::optional<Threshold> counter;

  WhenKind cause() const;

  /// Null for a cause that names no objects.
  const Which* which() const;
};

struct Finale {
  int after = 0;
};

/// What an action does, in the order of its keys.
enum class Verb {
  add,
  set,
  spawn,
  clear,
  hurt,
  protect,
  change,
  scroll,
  checkpoint,
  text,
  sound,
  music,
  shake,
  flash,
  win,
  lose
};

/// A valid one has exactly one verb set.
struct Action {
  std::optional<std::string> add;
  std::optional<std::string> set;
  std::optional<std::string> spawn;
  std::optional<std::string> clear;
  std::optional<Which> hurt;
  std::optional<Which> protect;
  std::optional<Which> change;
  std::optional<std::string> scroll;  ///< A formula, like `amount` and `to`.
  std::optional<bool> checkpoint;
  std::optional<std::string> text;
  std::optional<std::string> sound;
  std::optional<std::string> music;
  std::optional<double> shake;
  std::optional<Color> flash;
  std::optional<Finale> win;
  std::optional<Finale> lose;

  std::string amount = "1";
  std::string to = "0";
  std::optional<Vec2> at;
  Vec2 offset;
  std::string into;
  Value keys;
  std::string clip;
  std::string phase;
  std::optional<int> ticks;

  Verb verb() const;

  /// Null for a verb that names no objects. An empty one means the object of the event.
  const Which* which() const;

  /// Its `ticks`, or what is usual for its verb.
  int lasts() const;
};

struct Trigger {
  std::string name;
  When when;
  std::string condition;
  std::optional<int> times;
  int after = 0;
  std::vector<Action> actions;
};

/// `score`, `lives`, and then the level's own: the order in which formulas number them.
std::vector<std::string> counter_names(const Level& level);

/// Why a level's own counter cannot have this name, if it cannot.
std::optional<std::string> counter_name_trouble(std::string_view name);

/// The level with a counter called something else, wherever it is named: in formulas too.
Level with_counter_renamed(const Level& level, const std::string& from, const std::string& to);

}  // namespace kasuri
