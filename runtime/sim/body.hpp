#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "runtime/sim/world.hpp"

// How everything outside the simulation looks at the objects of a World.

namespace kasuri {

/// One live object, and its pose on the field. For one that is steered, `velocity` is how it moved
/// on the last tick.
struct Body : Pose {
  Key key = 0;
  std::uint32_t kind = 0;
  std::uint32_t order = 0;  ///< Lower is simulated and drawn first.

  /// Its position and velocity within the view, where objects can be compared whatever the scroll.
  Vec2 in_view;
  Vec2 motion;

  double health = 0;
  double full_health = 0;
  int grace = 0;         ///< The ticks for which nothing can hurt it yet.
  GunRange given_guns;   ///< While a pickup's weapons take the place of its own.
  bool resting = false;  ///< On a bar, until it is launched.
  bool serving = false;  ///< It rests, and has never been launched.
  bool sticky = false;
  bool piercing = false;

  Key holder = 0;         ///< What carries it: its parent, a beam's owner, or a resting ball's bar.
  bool shielded = false;  ///< A child keeps it from harm.
  double charge = 0;      ///< How much of its `charge` a weapon of it has been held for, up to 1.
  std::optional<int> time_left;  ///< Until its next phase or the end of its lifetime, by time.
};

/// Exactly what collides, on the field.
inline Colliders colliders_of(const Stage& stage, const Body& body) {
  return stage.kinds[body.kind].colliders(body);
}

/// Which objects to look at.
struct Search {
  CategoryMask categories = ~CategoryMask{0};

  /// With an area of the view, leaves out objects whose hitboxes cannot get to it within `ticks` of
  /// straight flight.
  std::optional<Rect> near;
  double ticks = 0;
};

using BodyVisitor = std::function<void(const Body&)>;

/// Category by category, and in simulation order within each.
void for_each_body(const Stage& stage, const World& world, const Search& search,
                   const BodyVisitor& visit);

/// Every live object, in simulation order.
std::vector<Body> bodies(const Stage& stage, const World& world);

/// Each searches the whole world.
bool has_body(const World& world, Key key);
std::optional<Body> find_body(const Stage& stage, const World& world, Key key);

std::size_t count_of(const World& world, std::uint32_t category);

/// How often a trigger has fired.
int times_fired(const World& world, std::size_t trigger);

/// How many of a group in Stage::groups have been destroyed or collected, or did not enter.
std::uint32_t gone_of_group(const World& world, std::size_t group);

/// The scroll's speed, which is 0 during a hold.
double scroll_speed(const Stage& stage, const World& world);

/// Whether two objects have had the one contact that a row allows them.
bool has_had_contact(const Stage& stage, const World& world, std::size_t row, Key who, Key other);

/// The last tick on which a gift of some power holds, for any object; 0 if none has one.
int last_boosted_tick(const World& world, Power power);

/// Where objects were one tick before, so that a moment between two ticks can be shown.
class EarlierPlaces {
 public:
  struct Entry {
    Key key = 0;
    std::uint32_t order = 0;
    float x = 0;
    float y = 0;
  };

  /// Call it before each tick.
  void remember(const World& world);
  void forget() { categories_.clear(); }

  /// In simulation order. Empty for a category that is too large to copy on every tick.
  std::span<const Entry> of(std::size_t category) const;

 private:
  std::vector<std::vector<Entry>> categories_;
};

/// What the player sees, part of the way from the tick before (0) to the world's own (1).
Rect view_shown(const Stage& stage, const World& world, double between = 1);

/// Every object as it is posed at that moment, in simulation order. One that `earlier` does not
/// have is moved back along its velocity.
void for_each_body_shown(const Stage& stage, const World& world, double between,
                         const EarlierPlaces* earlier, const BodyVisitor& visit);

}  // namespace kasuri
