#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "shared/level/limits.hpp"
#include "shared/level/problem.hpp"
#include "shared/level/settings.hpp"

// What the design checks share: all that can appear in a level, read once.

namespace kasuri::design {

/// One bit a category.
using Mask = std::uint64_t;

struct Box {
  Shape shape;  ///< For an object at the origin.
  Mask category = 0;
  double vulnerability = 1;
};

/// A type, or a type with overrides or in a phase, that can appear in play.
struct Role {
  std::string type;
  Parts parts;
  std::optional<std::size_t> object;  ///< The first with these overrides.
  std::vector<Box> boxes;
  Mask category = 0;
  Mask box_categories = 0;

  double speed = 0;  ///< The most that it reaches.
  Vec2 axis_speed;   ///< The same along each axis.
  bool is_option = false;
  bool fired_by_player = false;
  bool fired_by_others = false;
};

/// A placed object.
struct Placed {
  const Object* object = nullptr;
  const Role* role = nullptr;
  Vec2 velocity;
};

struct RowMasks {
  Mask who = 0;
  Mask hits = 0;
};

class Cast {
 public:
  explicit Cast(const Level& of);
  Cast(const Cast&) = delete;
  Cast& operator=(const Cast&) = delete;

  const Level& level;
  Settings settings;
  std::deque<Role> roles;
  std::vector<Placed> placed;  ///< In file order.
  std::vector<RowMasks> rows;  ///< One for each of settings.collisions.
  Mask in_play = 0;            ///< The categories of every role's hitboxes.

  /// 0 for a name that no role has.
  Mask mask_of(const std::string& category) const;
  Mask mask_of(const std::vector<std::string>& categories) const;

  /// Where the level has a role's key: in its object if that overrides it, and else in its type.
  Place place_of(const Role& role, std::string_view key) const;

  /// `objects[3] (drone "e5q4")`
  std::string title_of(std::size_t object) const;

 private:
  Role& add_role(const std::string& type, Parts parts);
  Role& role_of_type(const std::string& type);
  void add_offspring(std::size_t index);
  Mask define(const std::string& category);

  std::map<std::string, Mask, std::less<>> categories_;
  std::map<std::string, Role*, std::less<>> types_;
};

/// Whether an object's own parts ever move it.
bool moves(const Parts& parts, Vec2 velocity);

/// Counts what a check does, so that it ends in a moment on any level.
class Effort {
 public:
  /// A step is about one test of two shapes. False once there have been too many.
  bool spend(std::size_t steps) {
    spent_ += steps;
    return !ran_out();
  }
  bool ran_out() const { return spent_ > limits::check_steps; }

 private:
  std::uint64_t spent_ = 0;
};

/// Collects warnings. Of a great many of one code it keeps the first few.
class Warnings {
 public:
  /// Whether another of this code would be kept.
  bool wants(const std::string& code) const;
  void add(const std::string& code, Place place, std::string message,
           std::optional<Fix> fix = std::nullopt);

  /// Says so if the check for a code ran out of effort.
  void admit(const Effort& effort, const char* code);

  std::vector<Problem> take() { return std::move(problems_); }

 private:
  std::vector<Problem> problems_;
  std::map<std::string, int> counts_;
};

void check_collision_table(const Cast& cast, Warnings& warnings);
void check_placing(const Cast& cast, Warnings& warnings);
void check_winning(const Cast& cast, Warnings& warnings);

}  // namespace kasuri::design
