#pragma once

#include <string>
#include <vector>

#include "runtime/sim/body.hpp"
#include "runtime/sim/step.hpp"

namespace kasuri::testing {

/// A level for a test. Its JSON may use ' for ".
class Layout {
 public:
  /// `keys` are any of the level's but `objects`. The field is 400 by 400 unless they say
  /// otherwise.
  explicit Layout(const std::string& keys);

  /// `overrides` are the insides of a record.
  Layout& add(const std::string& id, const std::string& type, Vec2 at,
              const std::string& overrides = {});
  Layout& add_moving(const std::string& id, const std::string& type, Vec2 at, Vec2 velocity);

  Level level() const;

 private:
  Value root_;
  std::vector<Object> objects_;
};

/// A level of the newest rules with a ship, a shot, an orb, a gem and a drone, which meet as one
/// would expect. `types` and `keys` add to it.
Layout arcade(const std::string& types, const std::string& keys = {});

struct Told {
  int tick = 0;
  Event event;
  Detail detail;
  std::string who;
  std::string other;
};

/// A game of a level, with all that has happened in it.
struct Match {
  /// Its patterns are read from `folder`, within the project.
  explicit Match(const Level& level, std::uint64_t seed = 0,
                 const char* folder = "tests/released/1-combined");
  explicit Match(const Layout& layout, std::uint64_t seed = 0) : Match(layout.level(), seed) {}

  Match& play(int ticks, Input input = {});

  bool has(const std::string& id) const;
  Body operator[](const std::string& id) const;
  std::vector<Body> all(const std::string& type) const;
  std::vector<Told> told(EventKind kind) const;
  std::vector<int> ticks_of(EventKind kind) const;
  double counter(const std::string& name) const;

  /// Each contact as "who>other", in order.
  std::string contacts() const;

  Stage stage;
  World world;
  Stepper stepper;
  std::vector<Told> history;
};

bool is_near(Vec2 a, Vec2 b, double within = 1e-3);

}  // namespace kasuri::testing
