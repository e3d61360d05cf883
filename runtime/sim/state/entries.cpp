#include "runtime/sim/state/entries.hpp"

#include "runtime/sim/body.hpp"
#include "runtime/sim/state/roster.hpp"

namespace kasuri {

double travelled_by_now(const Stage& stage, const World& world) {
  const Scrolling& scrolling = world.state->scrolling;
  return std::min(scrolling.from + scroll_speed(stage, world) * (world.clock() - scrolling.since),
                  scroll_length(stage.settings.field));
}

bool has_travelled(const Stage& stage, double travelled, double distance) {
  const PlayField& field = stage.settings.field;
  const double allowance = 1e-6 * field.scroll.value_or(Scroll()).speed;
  return travelled >= std::min(distance, scroll_length(field)) - allowance;
}

void set_scroll_speed(const Tick& tick, double speed) {
  constexpr double fastest = 100;
  tick.state.scrolling = {tick.world.travelled, tick.world.clock(),
                          std::clamp(speed, 0.0, fastest)};
}

void take_turn(const Tick& tick, std::uint32_t placement) {
  const Placement& placed = tick.stage.placements[placement];
  if (placed.condition == no_index ||
      tick.is_met(tick.stage.entry_conditions[placed.condition], placed.key)) {
    enter(tick, placement, false);
    return;
  }

  tick.state.skipped.push_back(placed.key);
  if (placed.group != no_index) ++tick.state.logic.groups[placed.group].gone;
  tick.scratch.nearer_clear |= tick.stage.must_be_cleared(tick.stage.kinds[placed.kind]);
}

void enter_the_due(const Tick& tick) {
  State& state = tick.state;
  const Stage& stage = tick.stage;
  const int now = tick.world.clock();
  while (state.entered < stage.entries.size() &&
         stage.placements[stage.entries[state.entered]].enters <= now) {
    take_turn(tick, stage.entries[state.entered++]);
  }

  for (; state.reached < stage.scroll_entries.size(); ++state.reached) {
    const std::uint32_t first = stage.scroll_entries[state.reached];
    const Placement& leader = stage.placements[first];
    if (!has_travelled(stage, tick.world.travelled, leader.awaits)) break;

    take_turn(tick, first);
    for (std::uint32_t i = first + 1; i < stage.placements.size() && stage.placements[i].member > 0;
         ++i) {
      state.following.push_back({i, now + stage.placements[i].enters - leader.enters});
    }
  }

  std::erase_if(state.following, [&](const Comeback& member) {
    if (member.due <= now) take_turn(tick, member.placement);
    return member.due <= now;
  });
}

bool has_had_turn(const Stage& stage, const World& world, const Placement& placement) {
  if (placement.awaits == 0) return placement.enters <= world.clock();

  const std::vector<Comeback>& following = world.state->following;
  const auto is_it = [&](const Comeback& one) {
    return &stage.placements[one.placement] == &placement;
  };
  return has_travelled(stage, world.travelled, placement.awaits) &&
         (placement.member == 0 || std::none_of(following.begin(), following.end(), is_it));
}

bool has_entered(const Stage& stage, const World& world, const Placement& placement) {
  const std::vector<Key>& skipped = world.state->skipped;
  return has_had_turn(stage, world, placement) &&
         (placement.condition == no_index ||
          std::find(skipped.begin(), skipped.end(), placement.key) == skipped.end());
}

bool is_any_to_come(const Tick& tick) {
  const Stage& stage = tick.stage;
  const State& state = tick.state;
  return state.entered < stage.entries_to_clear || state.reached < stage.scroll_entries_to_clear ||
         std::any_of(
             state.following.begin(), state.following.end(),
             [&](const Comeback& member) {
               return stage.must_be_cleared(stage.kinds[stage.placements[member.placement].kind]);
             });
}

}  // namespace kasuri
