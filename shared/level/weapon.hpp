#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/geometry/vec2.hpp"

// The part that fires. As in parts.hpp, the initialisers are the format's defaults.

namespace kasuri {

enum class Aim { fixed, target, heading };
enum class Firing { timer, end };
enum class Button { fire, focus, bomb, special };
enum class Focus { any, held, released };

/// What each volley takes from a counter.
struct WeaponCost {
  std::string counter;
  double amount = 1;
};

/// Makes a weapon's bullets into beams, which are fixed to its muzzle.
struct Beam {
  double length = 800;
  int warn = 0;
  int ticks = 60;
  double sweep = 0;
  std::vector<std::string> stops;
};

struct Weapon {
  std::string bullet;
  int every = 30;
  double speed = 4;
  double angle = 0;
  int count = 1;
  double spread = 0;
  Aim aim = Aim::fixed;
  std::string target;  ///< A category. Empty: whatever the player controls.
  double spin = 0;
  int burst = 1;
  int burst_every = 4;
  double speed_step = 0;
  double acceleration = 0;
  std::optional<double> final_speed;
  double curve = 0;
  double jitter = 0;
  double speed_jitter = 0;
  Vec2 offset;
  int delay = 0;
  std::optional<int> times;
  Firing trigger = Firing::timer;
  std::string pattern;  ///< A BulletML file, which then decides when and how to fire.
  double rank = 0.5;
  bool loop = false;
  double turn = 0;

  std::string condition;  ///< A formula, as is the `condition` of any part. Empty: always.
  Button button = Button::fire;
  Focus focus = Focus::any;
  int charge = 0;
  std::optional<WeaponCost> cost;
  std::optional<Beam> beam;
  bool upright = false;  ///< It does not turn with the picture. Under rules 1, none does.
};

}  // namespace kasuri
