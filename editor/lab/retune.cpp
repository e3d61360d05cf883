#include "editor/lab/retune.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <unordered_map>

namespace kasuri {
namespace {

struct TickEvents {
  const Stage& stage;
  Events events;

  std::uint64_t identity(const Event& event) const { return event_identity(stage, events, event); }
};

TickEvents events_of_tick(const Recording& recording, int tick) {
  World world = recording.world_at(tick - 1);
  Stepper stepper;
  return {*recording.log().stage_at(tick - 1), play_logged_tick(recording.log(), stepper, world)};
}

const Event* first_unmatched(const TickEvents& ours, const TickEvents& theirs) {
  std::unordered_map<std::uint64_t, int> unmatched;
  for (const Event& event : theirs.events.list) {
    ++unmatched[theirs.identity(event)];
  }
  for (const Event& event : ours.events.list) {
    const std::uint64_t identity = ours.identity(event);
    if (identity != 0 && --unmatched[identity] < 0) return &event;
  }
  return nullptr;
}

std::optional<Divergence> first_divergence(const Recording& before, const Recording& after) {
  if (before.first_tick() != after.first_tick()) return std::nullopt;
  const auto [ours, theirs] = std::ranges::mismatch(before.digests(), after.digests());
  if (ours == before.digests().end() || theirs == after.digests().end()) return std::nullopt;

  Divergence divergence;
  divergence.tick = before.first_tick() + 1 + static_cast<int>(ours - before.digests().begin());
  const TickEvents old_events = events_of_tick(before, divergence.tick);
  const TickEvents new_events = events_of_tick(after, divergence.tick);

  const auto tell = [&](const TickEvents& tick, const TickEvents& others) {
    const Event* event = first_unmatched(tick, others);
    if (event == nullptr) return std::string();

    divergence.who = event->who;
    divergence.other = event->other;
    divergence.bounce |= event->kind == EventKind::bounce || event->kind == EventKind::break_ ||
                         event->kind == EventKind::wall || event->kind == EventKind::launch;
    return describe(tick.stage, tick.events, *event);
  };
  divergence.after = tell(new_events, old_events);
  divergence.before = tell(old_events, new_events);
  return divergence;
}

int deaths_in(const Recording& recording) {
  return static_cast<int>(std::ranges::count(recording.marks(), MarkKind::death, &Mark::kind));
}

}  // namespace

std::string outcome_text(const Recording& recording) {
  const World& last = recording.last();
  if (!last.fault.empty()) return fmt::format("Stopped on tick {}", last.tick);
  if (last.outcome == Outcome::lost) return fmt::format("Lost on tick {}", last.tick);

  const int deaths = deaths_in(recording);
  if (last.outcome == Outcome::won) {
    if (deaths == 0) return fmt::format("Won on tick {}", last.tick);
    return fmt::format("Won on tick {}, with {} {}", last.tick, deaths,
                       deaths == 1 ? "death" : "deaths");
  }

  if (deaths == 0) return fmt::format("Survives to tick {}", last.tick);
  const int first = first_death(recording.marks())->tick;
  if (deaths == 1) return fmt::format("Dies on tick {}", first);
  return fmt::format("{} deaths, from tick {}", deaths, first);
}

Retuning compare_runs(const Recording& before, const Recording& after) {
  Retuning retuning;
  retuning.divergence = first_divergence(before, after);
  retuning.old_outcome = outcome_text(before);
  retuning.new_outcome = outcome_text(after);
  retuning.old_last_tick = before.last_tick();
  retuning.deaths_spared = deaths_in(before) - deaths_in(after);
  std::ranges::copy_if(before.marks(), std::back_inserter(retuning.old_deaths),
                       [](const Mark& mark) { return mark.kind == MarkKind::death; });
  return retuning;
}

}  // namespace kasuri
