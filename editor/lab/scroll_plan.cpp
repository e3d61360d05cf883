#include "editor/lab/scroll_plan.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "editor/lab/lead_in.hpp"
#include "editor/lab/recording.hpp"
#include "runtime/sim/body.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {
namespace {

/// A hold that lasts longer is taken to be the end of the stage.
constexpr int longest_planned_hold = 120 * ticks_per_second;
constexpr int longest_plan = 30 * 60 * ticks_per_second;

/// A plan that goes on from the end of a stage first shows so much of its last hold.
constexpr int last_hold_ticks = 10 * ticks_per_second;

double own_speed(const PlayField& field) {
  return field.scroll.value_or(Scroll()).speed;
}

}  // namespace

ScrollPlan::ScrollPlan(const PlayField& field)
    : field_(field), changes_{{0, 0, own_speed(field)}} {}

void ScrollPlan::add(Change change) {
  if (changes_.back().tick == change.tick) changes_.pop_back();
  changes_.push_back(change);
}

double ScrollPlan::travelled_at(int tick) const {
  const Change& last =
      *(std::ranges::upper_bound(changes_, std::max(tick, 0), {}, &Change::tick) - 1);
  return std::min(last.travelled + last.speed * (tick - last.tick), scroll_length(field_));
}

int ScrollPlan::tick_of(double travelled) const {
  const double goal = std::min(travelled, scroll_length(field_)) - 1e-6 * own_speed(field_);
  const auto after = std::ranges::lower_bound(changes_, goal, {}, &Change::travelled);
  if (after == changes_.begin()) return 0;

  const Change& last = *(after - 1);
  const double tick = last.tick + std::ceil((goal - last.travelled) / last.speed);
  return static_cast<int>(std::min<double>(tick, limits::ticks));
}

int ScrollPlan::steady_tick(int tick) const {
  const int past_the_end = std::max(0, tick - tick_of(scroll_length(field_)));
  return tick_of_scroll(field_, travelled_at(tick)) + past_the_end;
}

ScrollPlan ScrollPlan::without_hold(int tick) const {
  ScrollPlan plan = *this;
  const auto hold = std::ranges::lower_bound(plan.changes_, tick, {}, &Change::tick);
  if (hold == plan.changes_.end() || hold->tick != tick || hold->speed > 0) return plan;

  const int lasts = (hold + 1)->tick - tick;
  for (auto later = plan.changes_.erase(hold); later != plan.changes_.end(); ++later) {
    later->tick -= lasts;
  }
  return plan;
}

Level ScrollPlan::imposed_on(const Level& level) const {
  const auto own = level.root["triggers"].items();
  if (!varies_scroll(settings_of(level)) || own.size() + changes_.size() > limits::triggers)
    return level;

  std::vector<Value> triggers;
  for (const Value& trigger : own) {
    std::vector<Value> actions(trigger["do"].items().begin(), trigger["do"].items().end());
    std::erase_if(actions, [](const Value& action) { return action.has("scroll"); });
    triggers.push_back(trigger.with("do", Value::list(std::move(actions))));
  }
  for (const Change& change : changes_) {
    triggers.push_back(
        Value::record({{"when", Value::record({{"tick", change.tick}})},
                       {"do", Value::list({Value::record({{"scroll", change.speed}})})}}));
  }
  return with_value(level, Place() / "triggers", Value::list(std::move(triggers)));
}

bool varies_scroll(const Settings& settings) {
  return settings.field.scroll && std::ranges::any_of(settings.triggers, [](const Trigger& it) {
           return std::ranges::any_of(
               it.actions, [](const Action& action) { return action.scroll.has_value(); });
         });
}

Task<ScrollPlan> plan_scroll(Level level, Assets assets) {
  const PlayField field = settings_of(level).field;
  ScrollPlan plan(field);
  const Result<SharedStage> compiled = stage_as_saved(level, assets);
  if (!compiled) co_return plan;

  const Stage& stage = **compiled;
  World world = start(stage);
  LeadIn lead_in(stage);
  while (!world.over() && world.travelled < scroll_length(field) && world.tick < longest_plan) {
    const double speed = scroll_speed(stage, world);
    const ScrollPlan::Change last = plan.changes().back();
    if (speed != last.speed) {
      plan.add({world.tick, world.travelled, speed});
    } else if (speed == 0 && world.tick - last.tick > longest_planned_hold) {
      break;
    }
    lead_in.step(world);
    co_yield {};
  }

  if (const ScrollPlan::Change last = plan.changes().back(); last.speed == 0)
    plan.add({last.tick + last_hold_ticks, last.travelled, own_speed(field)});
  co_return plan;
}

}  // namespace kasuri
