#include "editor/lab/trigger_story.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "editor/lab/logic_words.hpp"
#include "runtime/sim/body.hpp"

namespace kasuri {
namespace {

void append_line(std::string& lines, const std::string& line) {
  lines += (lines.empty() ? "" : "\n") + line;
}

/// `values` has one for each counter term of the formula.
std::string readings_text(const Stage& stage, const Formula& formula, const double* values) {
  std::string text;
  std::set<std::size_t> told;
  bool draws = false;
  for (const Formula::Term& term : formula.terms) {
    draws |= term.op == Formula::Op::random;
    if (term.op != Formula::Op::counter) continue;

    const auto counter = static_cast<std::size_t>(term.value);
    const double value = *values++;
    if (told.insert(counter).second)
      append_line(text, stage.counter_names[counter] + " was " + counted_text(value));
  }
  if (draws) append_line(text, "$rand is drawn anew each time");
  return text;
}

std::string changes_text(const Stage& stage, const TriggerLink& trigger, const World& before,
                         const World& after) {
  std::string text;
  std::set<std::uint32_t> told{no_index};
  for (const ActionLink& action : trigger.actions) {
    if (!told.insert(action.counter).second) continue;

    const double was = before.readings().counter(action.counter);
    const double is = after.readings().counter(action.counter);
    const std::string& name = stage.counter_names[action.counter];
    append_line(text, was == is ? fmt::format("{} stayed {}", name, counted_text(is))
                                : fmt::format("{} went from {} to {}", name, counted_text(was),
                                              counted_text(is)));
  }
  return text;
}

/// Fills in what only the events of the tick can tell.
void add_occasion(TriggerStory& story, const Stage& stage, const Events& events,
                  std::uint32_t trigger) {
  const TriggerVerdict* chief = nullptr;
  int occasions = 0;
  int fired = 0;
  for (const TriggerVerdict& verdict : events.verdicts) {
    if (verdict.trigger != trigger) continue;
    ++occasions;
    fired += verdict.kind == TriggerVerdict::Kind::fired ? 1 : 0;
    if (chief == nullptr || verdict.kind < chief->kind) chief = &verdict;
  }
  if (chief == nullptr) return;

  if (chief->cause != no_index) story.event = describe(stage, events, events.list[chief->cause]);
  if (!story.condition.empty()) {
    story.readings = readings_text(stage, stage.triggers[trigger].condition,
                                   events.readings.data() + chief->readings);
  }
  if (occasions > 1) {
    story.remark = fmt::format("It had {} occasions on this tick, and fired on {}.", occasions,
                               fired == 0 ? "none" : std::to_string(fired));
  }
}

TriggerStanding on_the_way(std::string text, double done, double whole) {
  return {.text = std::move(text), .share = std::clamp(done / whole, 0.0, 1.0)};
}

TriggerStanding group_standing(const Recording& recording, const Stage& stage, const World& world,
                               std::uint32_t index) {
  const NamedGroup& group = stage.groups[index];
  const std::uint32_t gone = std::min(gone_of_group(world, index), group.size);
  if (group.size == 0) return {.can_fire = false, .text = "no object is in " + group.name};
  if (gone == group.size)
    return {.can_fire = false, .text = fmt::format("all {} of {} are gone", gone, group.name)};

  // A return to a checkpoint brings back those that got away since.
  std::vector<const LogicNote*> leavers;
  for (const LogicNote& note : recording.logic().notes_until(world.tick)) {
    if (note.kind == LogicNote::Kind::rollback) {
      std::erase_if(leavers, [&](const LogicNote* old) { return old->clock > note.clock; });
    } else if (note.kind == LogicNote::Kind::got_away &&
               stage_of(recording.log(), note).groups[note.subject].name == group.name) {
      leavers.push_back(&note);
    }
  }

  const std::string text =
      fmt::format("{} of {} of {} {} gone", gone, group.size, group.name, gone == 1 ? "is" : "are");
  if (leavers.empty()) return on_the_way(text, gone, group.size);

  const std::string who =
      leavers.size() == 1 ? "one got away" : fmt::format("{} got away, the first", leavers.size());
  return {.can_fire = false,
          .text = fmt::format("{}, and {} on tick {}", text, who, leavers.front()->tick)};
}

TriggerStanding counter_standing(const Recording& recording, const World& world,
                                 const Threshold& crossing, std::uint32_t counter) {
  const double now = world.readings().counter(counter);
  const std::string is = fmt::format("{} is {}", crossing.name, counted_text(now));
  if (crossing.falls_to) {
    const char* must = now > *crossing.falls_to ? "fall to" : "first rise above";
    return {.text = fmt::format("{}, and must {} {}", is, must, counted_text(*crossing.falls_to))};
  }
  if (crossing.reaches && now >= *crossing.reaches) {
    return {.text = fmt::format("{}, and must first fall below {}", is,
                                counted_text(*crossing.reaches))};
  }

  double goal = crossing.reaches.value_or(0);
  double from = std::min(now, 0.0);
  if (crossing.every) {
    // Only a multiple that it has never reached counts.
    double peak = now;
    const CounterTrace* trace = recording.logic().trace_of(crossing.name);
    for (std::size_t i = 0; trace != nullptr && i < trace->samples.size(); ++i) {
      if (trace->samples[i].tick <= world.tick) peak = std::max(peak, trace->samples[i].value);
    }
    from = std::floor(peak / *crossing.every + 1e-9) * *crossing.every;
    goal = from + *crossing.every;
  }
  return on_the_way(fmt::format("{} of {}", is, counted_text(goal)), now - from, goal - from);
}

TriggerStanding scroll_standing(const Stage& stage, const World& world, double distance) {
  const double goal = std::min(distance, scroll_length(stage.settings.field));
  if (world.travelled >= goal - 1e-4)
    return {.can_fire = false, .text = fmt::format("the view has reached {}", counted_text(goal))};

  const char* held = scroll_speed(stage, world) == 0 ? ", and the scroll is held" : "";
  return on_the_way(
      fmt::format("the view has travelled {} of {}{}", counted_text(std::floor(world.travelled)),
                  counted_text(goal), held),
      world.travelled, goal);
}

TriggerStanding wait_of(const Recording& recording, const Stage& stage, const World& world,
                        std::size_t trigger) {
  const When& when = stage.settings.triggers[trigger].when;
  const TriggerLink& link = stage.triggers[trigger];
  const int clock = world.clock();
  if (when.tick && clock >= *when.tick)
    return {.can_fire = false, .text = fmt::format("tick {} has passed", *when.tick)};
  if (when.tick) {
    return on_the_way(fmt::format("the stage is at tick {} of {}", clock, *when.tick), clock,
                      *when.tick);
  }
  if (when.every) {
    const int since = clock % *when.every;
    return on_the_way("next in " + quantity_text(*when.every - since, "tick"), since, *when.every);
  }
  if (when.scroll) return scroll_standing(stage, world, *when.scroll);
  if (when.wiped) return group_standing(recording, stage, world, link.group);
  if (when.counter) return counter_standing(recording, world, *when.counter, link.counter);
  return {.text = "waits until " + awaited_text(when)};
}

}  // namespace

TriggerStory story_of(const Recording& recording, const LogicNote& note) {
  const Stage& stage = stage_of(recording.log(), note);
  const Trigger& trigger = stage.settings.triggers[note.subject];
  const bool fired = note.kind == LogicNote::Kind::fired;
  const bool spent = note.kind == LogicNote::Kind::spent;
  TriggerStory story{.tick = note.tick,
                     .verdict = note.kind,
                     .headline = fired   ? "Fired"
                                 : spent ? "Did not fire: it was spent"
                                         : "Did not fire: its \"if\" was false",
                     .event = awaited_text(trigger.when),
                     .condition = spent ? "" : trigger.condition};

  // What happens as the level begins comes before any tick.
  if (note.tick > recording.first_tick()) {
    const World before = recording.world_at(note.tick - 1);
    World after = before;
    Stepper stepper;
    add_occasion(story, stage, play_logged_tick(recording.log(), stepper, after), note.subject);
    if (fired && trigger.after == 0)
      story.changes = changes_text(stage, stage.triggers[note.subject], before, after);
  }

  const auto remark = [&](const std::string& text) {
    story.remark += (story.remark.empty() ? "" : " ") + text;
  };
  if (spent) remark("It can fire " + quantity_text(trigger.times.value_or(0), "time") + ".");
  if (!fired) return story;

  if (trigger.after > 0) {
    remark(fmt::format("Its actions come {} later, on tick {}.",
                       quantity_text(trigger.after, "tick"), note.tick + trigger.after));
  }
  for (const Action& action : trigger.actions) {
    story.deeds.push_back(deed_text(action, trigger.when.button ? "the player" : "that object"));
  }
  return story;
}

TriggerStanding standing_of(const Recording& recording, const Stage& stage, const World& world,
                            std::size_t trigger) {
  const int fired = times_fired(world, trigger);
  const std::optional<int> times = stage.settings.triggers[trigger].times;
  if (times && fired >= *times)
    return {fired, false, "spent: it can fire " + quantity_text(*times, "time")};

  TriggerStanding standing = wait_of(recording, stage, world, trigger);
  standing.fired = fired;
  const Trigger& own = stage.settings.triggers[trigger];
  if (own.when.tick == 0 && fired == 0 && !own.condition.empty())
    standing.text = "its \"if\" was false as the level began";
  return standing;
}

std::vector<const LogicNote*> last_verdicts(const Recording& recording, const Stage& stage,
                                            int tick) {
  std::vector<const LogicNote*> last(stage.triggers.size());
  for (const LogicNote& note : recording.logic().notes_until(tick)) {
    if (const auto trigger = trigger_of(recording.log(), note, stage)) last[*trigger] = &note;
  }
  return last;
}

const LogicNote* verdict_beside(const Recording& recording, const Stage& stage, std::size_t trigger,
                                int tick, int direction) {
  const LogicNote* found = nullptr;
  for (const LogicNote& note : recording.logic().notes()) {
    if ((note.tick - tick) * direction <= 0 || trigger_of(recording.log(), note, stage) != trigger)
      continue;
    found = &note;
    if (direction > 0) break;
  }
  return found;
}

}  // namespace kasuri
