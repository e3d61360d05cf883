#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "shared/level/logic.hpp"
#include "shared/level/pose.hpp"

// What a level says besides its types and objects. The initialisers are the format's defaults.

namespace kasuri {

enum class Effect { damage, bounce, break_, collect, graze, notify };
enum class Detect { swept, overlap, center };
enum class Take { all, first };

/// A row of the collision table.
struct Row {
  std::string who;
  std::vector<std::string> hits;
  Effect effect = Effect::damage;
  Detect detect = Detect::swept;
  Take take = Take::all;
  bool once = false;
  std::optional<int> score;  ///< For a graze. Empty: the other's `score`, or 10 if that is 0.

  bool bounces() const { return effect == Effect::bounce || effect == Effect::break_; }
};

/// The way that the view travels over the field.
enum class Heading { up, down, left, right };

struct Scroll {
  Heading direction = Heading::up;
  double speed = 1;
};

struct PlayField {
  Vec2 size{480, 640};
  std::optional<Vec2> view;  ///< Empty: the whole field.
  std::optional<Scroll> scroll;
};

struct Win {
  std::vector<std::string> clear;
  std::optional<int> survive;
};

struct Lose {
  std::vector<std::string> lost;
};

enum class Backdrop { stars, grid, nebula, plain };

/// An image that repeats behind the play.
struct Layer {
  std::string image;
  double parallax = 1;  ///< 1 moves with the field, and 0 stays with the view.
  Vec2 velocity;
  double scale = 1;
  Color tint;
};

struct Background {
  Backdrop art = Backdrop::stars;
  Color color{11, 14, 26, 255};
  std::vector<Layer> layers;
};

struct CategoryStyle {
  std::optional<Color> color;
};

struct Settings {
  int format = level_format;
  int rules = 1;  ///< A level that names none is older than any other.
  std::string name;
  std::string author;
  PlayField field;
  int lives = 3;
  Win win;
  Lose lose;
  Background background;
  std::string music;
  std::vector<std::string> silence;  ///< Codes of warnings that this level does not want.
  std::vector<std::pair<std::string, CategoryStyle>> categories;
  std::vector<Row> collisions;
  std::vector<std::pair<std::string, Counter>> counters;
  std::vector<Trigger> triggers;
};

/// Never fails, like parts_of().
Settings settings_of(const Level& level);

/// The size of what the player sees.
Vec2 view_size(const PlayField& field);

/// How far the view can travel.
double scroll_length(const PlayField& field);

/// What the player sees when it has travelled so far, on the field.
Rect view_after(const PlayField& field, double scroll);

/// How far the view must travel before an object enters. Nothing for one that goes by the clock.
std::optional<double> entry_scroll(const PlayField& field, const Parts& parts, Vec2 at);

// The rest take the scroll to keep the level's own speed, which triggers can change in play.

/// How far the view has travelled after a tick, and the first tick by which it has gone so far.
double scroll_at(const PlayField& field, int tick);
int tick_of_scroll(const PlayField& field, double scroll);

/// What the player sees after a tick, on the field.
Rect view_at(const PlayField& field, int tick);

/// The first tick on which an object moves, fires and collides, less one: 0 for an object that is
/// there from the start.
int entry_tick(const PlayField& field, const Parts& parts, Vec2 at);

}  // namespace kasuri
