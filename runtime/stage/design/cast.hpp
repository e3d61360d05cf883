#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include <array>
#include <set>
#include <utility>
#include "runtime/stage/stage.hpp"
#include "shared/level/limits.hpp"

// What the design checks share: which of a stage's kinds can appear in play, and how.

namespace kasuri::design {

/// A kind that can appear in play.
struct Role {
  const Kind& kind;
  std::vector<std::size_t> hitboxes;  ///< Its live_hitboxes().
  double speed = 0;                   ///< The most that it reaches.
  Vec2 axis_speed;                    ///< The same along each axis.

  /// The angles at which it is placed or fired, unless it can go `any_way`.
  std::set<double> headings;
  bool any_way = false;

  bool is_option = false;  ///< Or a child.
  bool is_dropped = false;
  bool fired_by_player = false;
  bool fired_by_others = false;
};

class Cast {
 public:
  explicit Cast(const Stage& of);
  Cast(const Cast&) = delete;
  Cast& operator=(const Cast&) = delete;

  const Stage& stage;
  std::deque<Role> roles;
  std::vector<const Placement*> placed;  ///< The first member of each object, in file order.
  CategoryMask in_play = 0;              ///< The categories of every role's hitboxes.

  const Kind& kind_of(const Placement& placement) const { return stage.kinds[placement.kind]; }

  /// Where the level has a kind's key: in its object if that overrides it, and else in its type.
  Place place_of(const Kind& kind, std::string_view key) const;

  /// The same, but in a phase or a `change` action if one has set the key.
  Place place_in_phase(const Kind& kind, std::string_view key) const;

  /// The same for a hitbox, by its number.
  Place place_of_hitbox(const Kind& kind, std::size_t number) const;

  /// `objects[3] (a "drone" with id "e5q4")`
  std::string title_of(std::size_t object) const;

 private:
  Role& role_of(std::uint32_t kind);
  void add_offspring(std::size_t index);

  std::vector<Role*> role_of_kind_;
};

inline Pose starting_pose(const Placement& placed) {
  return {placed.at, placed.velocity};
}

/// Whether some `change` action can make another kind of it.
bool can_be_changed(const Kind& kind);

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

  /// Those that were added since it was last called.
  std::vector<Problem> take() { return std::exchange(problems_, {}); }

 private:
  std::vector<Problem> problems_;
  std::map<std::string, int> counts_;
};

/// Puts the win by `survive` ten seconds after a tick.
Fix survive_past(int tick);

void check_collision_table(const Cast& cast, Warnings& warnings);
void check_overlaps(const Cast& cast, Warnings& warnings);
void check_entering(const Cast& cast, Warnings& warnings);
void check_pictures(const Cast& cast, Warnings& warnings);
void check_frames(const Cast& cast, Warnings& warnings);
void check_winning(const Cast& cast, Warnings& warnings);
void check_logic(const Cast& cast, Warnings& warnings);

/// Each place where a player would notice a fault of the level's rules.
void check_faults(const Cast& cast, Warnings& warnings);

/// The same for hitboxes that do not turn. An upgrade keeps those as they are.
void check_turning(const Cast& cast, Warnings& warnings);

inline constexpr std::array all_checks{check_collision_table, check_overlaps, check_entering,
                                       check_pictures,        check_frames,   check_winning,
                                       check_logic,           check_faults,   check_turning};

/// Each fault that the level can meet, once, and however small.
void list_faults(const Cast& cast, Warnings& warnings);

}  // namespace kasuri::design
