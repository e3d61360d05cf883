#include "editor/lab/bots/buttons.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "shared/level/limits.hpp"

namespace kasuri::bots {
namespace {

/// One bomb is given this long to work.
constexpr int calm_ticks = 20;

/// A weapon that can be paid for fewer times than this is kept for a tight spot.
constexpr double volleys_to_spare = 6;

bool saves(const ActionLink& action) {
  return action.verb == Verb::clear || action.verb == Verb::protect || action.verb == Verb::hurt;
}

bool is_scarce(const World& world, const Gun& gun) {
  const std::optional<WeaponCost>& cost = gun.weapon.cost;
  if (gun.weapon.button == Button::fire) return false;
  if (!cost) return gun.weapon.times.value_or(limits::ticks) < volleys_to_spare;
  return gun.pays_with == lives_counter ||
         world.readings().counter(gun.pays_with) < cost->amount * volleys_to_spare;
}

void focus_if_able(Input& input, const Pilot& pilot) {
  const Control control = pilot.kind->parts.control.value_or(Control());
  const double share = control.focus_speed.value_or(control.speed / 2) / control.speed;
  const Vec2 move{input.x * 1.0, input.y * 1.0};
  if (input.focus || !(share > 0) || length(move) > share * Input::full) return;

  input.focus = true;
  input.x = static_cast<std::int8_t>(std::lround(move.x / share));
  input.y = static_cast<std::int8_t>(std::lround(move.y / share));
}

}  // namespace

void Buttons::press(Input& input, const Stage& stage, const World& world,
                    const std::vector<Pilot>& pilots, bool has_target, bool may_focus) {
  const bool panics = std::exchange(panics_, false) && world.tick >= calm_until_;
  if (panics) calm_until_ = world.tick + calm_ticks;

  for (std::size_t i = 0; panics && i < stage.triggers.size(); ++i) {
    const std::optional<Button> button = stage.settings.triggers[i].when.button;
    if (button && std::ranges::any_of(stage.triggers[i].actions, saves)) input.set(*button, true);
  }

  for (const Pilot& pilot : pilots) {
    const std::vector<const Gun*> guns = guns_of(stage, pilot);
    for (const Gun* gun : guns) {
      const Weapon& weapon = gun->weapon;
      if (is_scarce(world, *gun) ? !panics : !has_target) continue;

      if (weapon.focus == Focus::held || weapon.button == Button::focus) {
        if (may_focus) focus_if_able(input, pilot);
      }
      if (weapon.button > Button::focus) input.set(weapon.button, true);
    }

    // A charged weapon fires as its button is let go.
    for (const Gun* gun : guns) {
      if (gun->weapon.charge > 0 && pilot.charge >= 1 && has_target) {
        input.set(gun->weapon.button, false);
      }
    }
  }
}

}  // namespace kasuri::bots
