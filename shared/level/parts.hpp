#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shared/geometry/shape.hpp"
#include "shared/level/level.hpp"
#include "shared/level/weapon.hpp"

// The parts that every type is made of. The initialisers here are the format's defaults; keys,
// ranges, units and help are in the table of fields.

namespace kasuri {

struct Color {
  std::uint8_t r = 255;
  std::uint8_t g = 255;
  std::uint8_t b = 255;
  std::uint8_t a = 255;

  friend bool operator==(Color, Color) = default;
};

/// From "#rrggbb" or "#rrggbbaa", and back.
std::optional<Color> parse_color(std::string_view text);
std::string color_text(Color color);

/// parts_of() leaves the keys of exactly one shape set.
struct Hitbox {
  std::optional<double> radius;  ///< Of a circle or a capsule.
  std::optional<Vec2> box;
  Vec2 offset;
  std::string category;      ///< Empty: the object's.
  double vulnerability = 1;  ///< Multiplies damage taken here: 0 for armour.
  std::string name;
  double angle = 0;  ///< Of a box, about its own centre.
  std::vector<Vec2> capsule;
  std::vector<Vec2> polygon;
  bool upright = false;  ///< It does not turn with the picture. Under rules 1, none does.

  std::shared_ptr<const Polygon> outline;  ///< Made from `polygon`.

  ShapeKind kind() const {
    if (outline) return ShapeKind::polygon;
    if (!capsule.empty()) return ShapeKind::capsule;
    return box ? ShapeKind::box : ShapeKind::circle;
  }
};

enum class Edge { remove, bounce, clamp, wrap, ignore };

struct Edges {
  Edge left = Edge::remove;
  Edge right = Edge::remove;
  Edge top = Edge::remove;
  Edge bottom = Edge::remove;

  bool any(Edge edge) const {
    return left == edge || right == edge || top == edge || bottom == edge;
  }
};

enum class Axes { xy, x, y };

struct Control {
  double speed = 4;
  Axes axes = Axes::xy;
  std::optional<double> focus_speed;  ///< Empty: half of `speed`.
  double pointer_speed = 24;          ///< How fast it follows a mouse or finger; 0 for not at all.
  bool autofire = false;
};

enum class Bounce { reflect, reverse, aim };

struct Zone {
  double weight = 1;
  Bounce bounce = Bounce::reflect;
  Vec2 angle{-60, 60};  ///< For `aim`: at the zone's left end, and at its right.
};

enum class SineAxis { across, x, y };

struct Sine {
  double amplitude = 40;
  int period = 120;
  double phase = 0;
  SineAxis axis = SineAxis::across;
};

struct Homing {
  double turn = 2;
  std::optional<double> speed;  ///< Empty: the speed that it has.
  std::string target;           ///< A category. Empty: whatever the player controls.
  std::optional<int> ticks;
  std::optional<double> within;
};

struct PathPoint {
  Vec2 to;                  ///< From where the path starts.
  std::optional<Vec2> via;  ///< The control point of a quadratic curve, from where the path starts.
  std::optional<double> speed;
  int wait = 0;
};

enum class PathEnd { stop, leave, loop, reverse };

struct Path {
  double speed = 2;
  PathEnd end = PathEnd::stop;
  int loop_from = 0;  ///< The point that a loop returns to, counted from 1; 0 is the start.
  std::vector<PathPoint> points;
};

/// With neither set, an object enters when the view reaches it.
struct Enter {
  std::optional<int> tick;
  std::optional<double> scroll;
  std::string condition;
};

struct Wave {
  int count = 5;
  int every = 20;
  Vec2 step;
};

enum class Anchor { automatic, field, view };

struct Phase {
  std::optional<double> health;  ///< Starts at or below this health,
  std::optional<int> after;      ///< or this long after the phase before, whichever is first.
  std::vector<std::string> clears;
  Value set;  ///< Type keys that change from this phase on.
  std::string name;
};

struct Respawn {
  int delay = 45;
  int grace = 120;
};

struct ChildSwing {
  double amplitude = 30;
  int period = 120;
  double phase = 0;
};

struct Aiming {
  double turn = 3;
  std::string target;  ///< A category. Empty: whatever the player controls.
};

/// An object that enters with another, and is carried by it.
struct Child {
  std::string type;
  Vec2 offset;  ///< The joint, from its parent's centre,
  Vec2 pivot;   ///< and from its own.
  double angle = 0;
  bool upright = false;  ///< It is not turned or flipped with its parent.
  std::optional<Vec2> focus_offset;
  double follow = 1;  ///< The share of the way to its place that it covers each tick.
  std::optional<ChildSwing> swing;
  std::optional<Aiming> aim;
  bool trail = false;
  int links = 1;
  bool shields = false;
  bool outlives = false;
};

/// The short way to write an upright child that lags behind, and that goes without a trace.
struct Option {
  std::string type;
  Vec2 offset{24, 0};
  std::optional<Vec2> focus_offset;
  double follow = 0.3;
};

/// A ball that rests on a bar until it is launched.
struct Serve {
  std::string on;  ///< A category. Empty: whatever has zones, or else is controlled.
  double speed = 5;
  double angle = 15;
  std::optional<int> after;  ///< Launches by itself.
};

struct SpeedUp {
  double by = 0.05;
  double limit = 9;
};

struct LoopGuard {
  double min_angle = 15;
  int bounces = 12;
};

struct Heal {
  int every = 240;
  double amount = 1;
};

struct Explode {
  double radius = 40;
  double damage = 1;
  int delay = 9;
  std::vector<std::string> hurts;  ///< Empty: its own category.
};

struct Drop {
  std::string type;
  double chance = 1;
  Vec2 offset;
  bool if_free = false;  ///< Only where it would overlap nothing of its own category.
  std::string condition;
};

enum class DropMode { each, one };
enum class Power { life, health, weapon, width, sticky, multiply, speed, pierce };

/// What collecting a pickup does.
struct Gift {
  Power power = Power::life;
  double amount = 1;         ///< Lives, health or extra copies; a factor for width and speed.
  std::optional<int> ticks;  ///< Empty: until the receiver is gone.
  std::string
      to;  ///< A category. Empty: all balls for multiply, speed, pierce; else the collector.
  std::vector<Weapon> weapons;
};

/// The built-in pictures.
enum class Art {
  automatic,
  none,
  ship,
  drone,
  fighter,
  saucer,
  turret,
  boss,
  asteroid,
  option,
  shot,
  orb,
  needle,
  star,
  missile,
  ball,
  bar,
  brick,
  steel,
  bomb,
  capsule,
  gem,
  heart,
  circle,
  box
};

struct Sprite {
  std::string image;
  std::optional<std::array<double, 4>> region;  ///< x, y, width, height. Empty: the whole image.
  int columns = 1;
  int rows = 1;
  int frame = 0;              ///< The first frame.
  std::optional<int> frames;  ///< Empty: all from `frame` on.
  int every = 6;
  bool by_health = false;  ///< Frames show damage, and not time.
  bool smooth = false;
  std::string source;  ///< The art file that `image` was made from.
};

struct Frame {
  std::string image;                            ///< Empty: the sprite's.
  std::optional<std::array<double, 4>> region;  ///< With neither this nor `cell`: the whole image.
  std::optional<int> cell;                      ///< Of the sprite's grid.
  int ticks = 6;
  std::optional<std::vector<Hitbox>> hitboxes;  ///< They hold until the next frame that has some.

  // parts_of() works out the rest.
  std::int64_t starts = 0;       ///< The ticks of the frames before it.
  int key = -1;                  ///< The frame whose hitboxes it has; -1 for the type's own.
  std::size_t first_hitbox = 0;  ///< The number of the first of those: see clips.hpp.
};

struct Clip {
  std::vector<Frame> frames;  ///< Never empty.
  bool loop = true;
  std::string next;

  // parts_of() works out the rest.
  std::int64_t ticks = 0;
  int goes_to = -1;         ///< The clip that plays after it; -1 if it stops.
  std::int64_t period = 0;  ///< The ticks until it starts again; 0 if it never does.
};

/// What a type can have a clip for. From `fire` on, they play once.
enum class Occasion : std::uint8_t { idle, left, right, up, down, fire, hit, die };

struct ClipChoices {
  std::string idle;
  std::string left;
  std::string right;
  std::string up;
  std::string down;
  std::string fire;
  std::string hit;
  std::string die;

  /// Each one's index in Parts::clips, or -1, as parts_of() finds them.
  std::array<int, 8> indices{-1, -1, -1, -1, -1, -1, -1, -1};

  int operator[](Occasion occasion) const { return indices[static_cast<std::size_t>(occasion)]; }
};

enum class Facing { automatic, up, right, down, left };

/// Each bit is an axis.
enum class Flip : std::uint8_t { none, x, y, xy };

/// Each is a sound file, or "none". Empty: the built-in sound.
struct Sounds {
  std::string shot;
  std::string hit;
  std::string destroyed;
  std::string bounce;
  std::string pickup;
};

/// A type, or an object with its overrides applied.
struct Parts {
  std::string category;
  Vec2 size{16, 16};
  std::vector<Hitbox> hitboxes;  ///< With the default circle filled in. Frames may have others.
  Vec2 velocity;
  double health = 1;
  double damage = 1;
  int score = 0;
  bool invulnerable = false;
  Edges edge;
  std::optional<Control> control;
  std::vector<Zone> zones;
  std::vector<Weapon> weapons;

  std::optional<Sine> sine;
  std::optional<Homing> homing;
  std::optional<Path> path;
  Enter enter;
  std::optional<Wave> wave;
  Anchor anchor = Anchor::automatic;
  std::optional<int> lifetime;

  std::vector<Phase> phases;
  bool health_bar = false;
  Respawn respawn;
  std::vector<Option> options;
  std::vector<Child> children;

  std::optional<Serve> serve;
  std::optional<SpeedUp> speed_up;
  std::optional<LoopGuard> loop_guard;
  bool required = true;  ///< Must be gone for `win.clear`.
  bool armored = false;  ///< Only a piercing ball hurts it.
  double scatter = 0;
  std::optional<Heal> heal;
  std::optional<Explode> explode;
  std::vector<Drop> drops;
  DropMode drop_mode = DropMode::each;
  std::vector<Gift> gives;

  Art art = Art::automatic;
  std::optional<Sprite> sprite;
  std::optional<Color> tint;  ///< Empty: built-in art has its own colour, and a sprite is as drawn.
  std::string label;          ///< A letter or two drawn on the picture.
  Flip flip = Flip::none;
  double scale = 1;
  double rotation = 0;
  double spin = 0;
  bool face = false;  ///< The picture turns to the direction of travel.
  Facing facing = Facing::automatic;
  std::vector<std::pair<std::string, Clip>> clips;
  ClipChoices clip_for;
  Sounds sounds;
  Value meta;

  /// Set by parts_of() if the picture turns to the direction of travel: the angle at which its
  /// front points before it is turned.
  std::optional<double> front;
};

/// The angle at which the front of the art points before it is turned.
double facing_angle(const Parts& parts);

/// The art that is drawn for these parts where they have no image: never `automatic`.
Art art_of(const Parts& parts);

// These never fail: a value that the check would refuse reads as its default, or as the nearest
// allowed, so that a level with errors can still be drawn and mended.
Parts parts_of(const Value& record, Versions versions = {});
Parts parts_of(const Level& level, std::string_view type);
Parts parts_of(const Level& level, const Object& object);

/// `base` with each member of `overrides` in place of its own. A key is replaced whole, and
/// null takes it away.
Value overridden(const Value& base, const Value& overrides);

/// Of the first `begun` phases, the last that sets a key.
std::optional<std::size_t> phase_that_set(const Parts& parts, std::size_t begun,
                                          std::string_view key);

struct ZoneHit {
  std::size_t zone = 0;
  double across = 0;  ///< From 0 at the zone's left end to 1 at its right.
};

/// The zone at `x` from the left end of a bar. On a divider, it is the one nearer the centre.
ZoneHit zone_at(const std::vector<Zone>& zones, double width, double x);

/// The velocity after a bounce in a zone, on the top face or the bottom one.
Vec2 zone_bounce(const Zone& zone, double across, Vec2 velocity, bool top);

}  // namespace kasuri
