#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Kasuri's runtime, for programs that embed it: load a level, step it, inspect it, and verify
/// replays. It needs no window. This is the only public header.
///
/// Units are those of level files: pixels with y down, ticks of 1/60 s, and degrees clockwise from
/// straight up. Bad input is returned as Errors, and never thrown. Later releases add members at
/// the end of structs, and new event kinds and problem codes.
namespace kasuri {
inline namespace v1 {

/// Such as "1.0.0".
std::string_view version();

struct Point {
  double x = 0;
  double y = 0;
};

/// Why something could not be loaded or verified.
struct Error {
  std::string file;
  int line = 0;  ///< From 1; 0 when it has none.
  int column = 0;
  std::string pointer;  ///< A JSON pointer to the value at fault.
  std::string code;     ///< A stable name for the kind of error.
  std::string message;

  /// `boss.json:14:52: error: ...`
  std::string text() const;
};

/// A value, or the errors that prevented it.
template <class T>
struct Loaded {
  std::optional<T> value;
  std::vector<Error> errors;

  explicit operator bool() const { return value.has_value(); }
  const T& operator*() const { return *value; }
  const T* operator->() const { return &*value; }
};

/// A level that is ready to play. It never changes, so copies are cheap and threads can share it.
class PlayableLevel {
 public:
  /// Reads a level's file, and the libraries and BulletML files that it names.
  static Loaded<PlayableLevel> load(const std::string& path);

  /// The same from its text. Its files are looked for from `folder`.
  static Loaded<PlayableLevel> parse(std::string_view json, const std::string& folder = ".");

  const std::string& name() const;
  Point field_size() const;
  Point view_size() const;

 private:
  friend struct Internals;
  struct State;

  PlayableLevel() = default;

  std::shared_ptr<const State> state_;
};

/// What the player does during one tick.
struct PlayerInput {
  double x = 0;  ///< From -1 (left) to 1 (right), kept to 127ths.
  double y = 0;  ///< From -1 (up) to 1 (down).
  bool fire = false;
  bool focus = false;

  /// A pixel of the view for controlled objects to head for, in place of `x` and `y`.
  std::optional<Point> pointer = std::nullopt;

  /// Two more buttons, for the weapons and triggers that ask for them.
  bool bomb = false;
  bool special = false;
};

enum class GameOutcome { playing, won, lost };

enum class HitboxShape { circle, box, capsule, polygon };

/// A hitbox on the field, exactly as it collides. In a level that plays by rules 1, each is a
/// circle or an upright box, and the first four members say all.
struct HitboxState {
  std::string category;
  Point center;
  double radius = 0;  ///< Of a circle or a capsule; else 0.
  Point size;         ///< Of a box, or around a polygon, before it is turned by `angle`; else 0.
  std::string name = {};
  HitboxShape shape = HitboxShape::circle;
  double angle = 0;  ///< In [0, 360).

  /// A circle's centre, a capsule's two ends, or the corners of a box or a polygon, clockwise on
  /// the screen. The hitbox is all within `radius` of what they enclose.
  std::vector<Point> points = {};

  /// Of a polygon: convex pieces of up to 8 corners that cover it exactly.
  std::vector<std::vector<Point>> convex_parts = {};
};

struct ObjectState {
  std::string id;
  std::string type;
  std::string category;
  Point at;
  Point velocity;
  double health = 0;
  Point size;  ///< Of its picture.
  std::vector<HitboxState> hitboxes;
  double angle = 0;         ///< Of its picture, in [0, 360).
  std::string clip = {};    ///< The one that is playing; empty if it has none.
  int frame = 0;            ///< Of that clip, from 0.
  std::string holder = {};  ///< The id of a child's parent, a beam's owner or a resting ball's bar.
  std::string phase = {};   ///< The name of the phase that it is in, if that has one.
};

struct CounterState {
  std::string name;
  double value = 0;
};

/// How a game begins, where a menu or an earlier level has a say in that.
struct GameStart {
  std::uint64_t seed = 0;
  std::optional<int> lives = std::nullopt;  ///< From 1. Empty: as the level says.
  std::int64_t score = 0;

  /// Each is kept within its counter's bounds. One that the level lacks is passed over.
  std::vector<CounterState> counters = {};
};

/// As `kasuri run --events` has them.
struct GameEvent {
  int tick = 0;
  std::string kind;
  std::string who;
  std::string other;  ///< Each is empty when there is none.
  std::optional<int> zone;
  std::optional<double> angle;
  std::optional<double> speed;
  std::string who_hitbox = {};  ///< For a contact: the name of each hitbox, if it has one.
  std::string other_hitbox = {};
  std::optional<int> trigger = std::nullopt;  ///< For a trigger: its index, from 0.
  std::string name = {};                      ///< Of that trigger, or of a phase.
  std::optional<int> row = std::nullopt;      ///< For a contact: its row of the table, from 0.
};

/// One game of a level. The same level, seed and inputs give the same game on every system. A copy
/// goes on from the same moment, on its own. Use each from one thread at a time.
class Simulation {
 public:
  explicit Simulation(const PlayableLevel& level, std::uint64_t seed = 0);
  Simulation(const PlayableLevel& level, const GameStart& how);
  Simulation(const Simulation& other);
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(const Simulation& other);
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  /// Plays one tick, unless the game is over.
  void step(const PlayerInput& input = {});

  /// Whether it is won, lost, or stopped by a fault.
  bool over() const;
  GameOutcome outcome() const;

  /// Empty, unless runaway content met a limit. It then names the weapon, row or trigger.
  const std::string& fault() const;

  int tick() const;
  std::int64_t score() const;
  int lives() const;

  /// The top left of the view, on the field.
  Point camera() const;

  /// The level's own, in file order.
  std::vector<CounterState> counters() const;

  /// What a trigger shows across the view; empty if there is nothing.
  std::string text() const;

  /// In draw order, with positions on the field.
  std::vector<ObjectState> objects() const;

  /// Those of the last step, in order.
  std::vector<GameEvent> events() const;

  /// The 16 hexadecimal digits that `kasuri run` prints.
  std::string hash() const;

  /// The game so far, as the text of a replay file.
  std::string replay() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct Verification {
  bool passed = false;
  std::optional<int> differs_at;  ///< The first tick that differs, if the replay could be played.
  std::vector<Error> errors;      ///< Why it did not pass.
  GameOutcome outcome = GameOutcome::playing;
  int ticks = 0;
  std::string hash;
};

/// Whether a replay file plays as it was recorded.
Verification verify_replay(const std::string& path);

/// Whether its inputs still give its outcome on another level.
Verification verify_replay(const std::string& path, const PlayableLevel& level);

}  // namespace v1
}  // namespace kasuri
