#include "editor/lab/logic_log.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "runtime/sim/body.hpp"

namespace kasuri {
namespace {

using NoteKind = LogicNote::Kind;

/// Of the notes of one kind and subject, keeps the first in each stretch of time.
void thin_notes(std::vector<LogicNote>& notes) {
  const int span = notes.back().tick - notes.front().tick + 1;
  for (std::int64_t stretch = 2; notes.size() > LogicLog::most_notes / 2; stretch *= 2) {
    std::set<std::tuple<std::int64_t, NoteKind, std::uint32_t>> seen;
    std::vector<LogicNote> kept;
    for (const LogicNote& note : notes) {
      if (seen.emplace(note.tick / stretch, note.kind, note.subject).second) kept.push_back(note);
    }
    notes = std::move(kept);
    if (stretch > span) return;
  }
}

/// Of each stretch of time, keeps the lowest, the highest and the last.
void thin_samples(std::vector<CounterTrace::Sample>& samples) {
  using Sample = CounterTrace::Sample;
  constexpr int stretches = LogicLog::most_samples / 6;
  const int stretch = (samples.back().tick - samples.front().tick) / stretches + 1;

  std::vector<Sample> kept{samples.front()};
  for (auto first = samples.begin() + 1; first != samples.end();) {
    const auto end =
        std::ranges::lower_bound(first, samples.end(), first->tick + stretch, {}, &Sample::tick);
    const auto [lowest, highest] = std::ranges::minmax_element(first, end, {}, &Sample::value);
    for (; first != end; ++first) {
      if (first == lowest || first == highest || first + 1 == end) kept.push_back(*first);
    }
  }
  samples = std::move(kept);
}

/// Bullets can have phases too, and those are of no note.
bool has_phase_of_note(const Stage& stage, Key key, const Kind& kind) {
  return kind.phase > 0 && (kind.parts.health_bar || !kind.phase_name().empty() ||
                            stage.find_placement(key) != nullptr);
}

}  // namespace

double CounterTrace::at(int tick) const {
  const auto next = std::ranges::upper_bound(samples, tick, {}, &Sample::tick);
  return (next == samples.begin() ? next : next - 1)->value;
}

LogicLog::LogicLog(const Stage& stage, const World& first) {
  for (std::uint32_t i = 0; first.tick == 0 && i < stage.triggers.size(); ++i) {
    if (times_fired(first, i) > 0) notes_.push_back({0, 0, NoteKind::fired, i});
  }
  go_on_from(stage, first);
}

std::span<const LogicNote> LogicLog::notes_until(int tick) const {
  return {notes_.begin(), std::ranges::upper_bound(notes_, tick, {}, &LogicNote::tick)};
}

const CounterTrace* LogicLog::trace_of(std::string_view counter) const {
  const auto found = std::ranges::find(traces_, counter, &CounterTrace::name);
  return found == traces_.end() ? nullptr : &*found;
}

void LogicLog::add(const Stage& stage, const World& world, const Events& events) {
  const auto first = static_cast<std::ptrdiff_t>(notes_.size());
  const auto note = [&](NoteKind kind, std::uint32_t subject, Key who) {
    const LogicNote made{world.tick, world.clock(), kind, subject, who};
    const auto same = std::find_if(notes_.begin() + first, notes_.end(), [&](const LogicNote& old) {
      return old.subject == subject && (made.is_verdict() ? old.is_verdict() : old.kind == kind);
    });
    if (same == notes_.end()) return notes_.push_back(made);
    same->kind = std::min(same->kind, kind);
  };

  for (const TriggerVerdict& verdict : events.verdicts) {
    note(static_cast<NoteKind>(verdict.kind), verdict.trigger, 0);
  }
  for (const Event& event : events.list) {
    if (event.kind == EventKind::rollback) note(NoteKind::rollback, 0, 0);
    if (event.kind != EventKind::phase && event.kind != EventKind::destroyed) continue;

    const std::uint32_t kind = events.detail(event)->who_kind;
    if (has_phase_of_note(stage, event.who, stage.kinds[kind]))
      note(event.kind == EventKind::phase ? NoteKind::phase : NoteKind::boss_gone, kind, event.who);
  }
  note_leavers(stage, world, events);

  if (notes_.size() > most_notes) thin_notes(notes_);
  sample(stage, world);
}

void LogicLog::go_on_from(const Stage& stage, const World& world) {
  notes_.resize(notes_until(world.tick).size());
  for (CounterTrace& trace : traces_) {
    std::erase_if(trace.samples, [&](const auto& sample) { return sample.tick >= world.tick; });
  }
  std::erase_if(traces_, [](const CounterTrace& trace) { return trace.samples.empty(); });
  members_ = members_in(stage, world);
  sample(stage, world);
}

std::vector<LogicLog::GroupMember> LogicLog::members_in(const Stage& stage, const World& world) {
  std::vector<GroupMember> members;
  if (stage.groups.empty()) return members;

  CategoryMask categories = 0;
  for (const Placement& placed : stage.placements) {
    if (placed.group != no_index) categories |= category_bit(stage.kinds[placed.kind].category);
  }
  for_each_body(stage, world, {categories}, [&](const Body& body) {
    const bool is_placed = body.order < stage.placements.size();
    if (is_placed && stage.placements[body.order].group != no_index)
      members.push_back({body.key, stage.placements[body.order].group});
  });
  std::ranges::sort(members, {}, &GroupMember::key);
  return members;
}

void LogicLog::note_leavers(const Stage& stage, const World& world, const Events& events) {
  const std::vector<GroupMember> before = std::exchange(members_, members_in(stage, world));
  for (const GroupMember& member : before) {
    if (std::ranges::binary_search(members_, member.key, {}, &GroupMember::key)) continue;

    const auto accounts_for_it = [&](const Event& event) {
      return event.kind == EventKind::rollback ||
             (event.kind == EventKind::destroyed && event.who == member.key) ||
             (event.kind == EventKind::collect && event.other == member.key);
    };
    if (std::ranges::none_of(events.list, accounts_for_it))
      notes_.push_back({world.tick, world.clock(), NoteKind::got_away, member.group, member.key});
  }
}

void LogicLog::sample(const Stage& stage, const World& world) {
  const FormulaInputs readings = world.readings();
  for (std::size_t i = 0; i < stage.counter_names.size(); ++i) {
    const std::string& name = stage.counter_names[i];
    auto trace = i < traces_.size() && traces_[i].name == name
                     ? traces_.begin() + static_cast<std::ptrdiff_t>(i)
                     : std::ranges::find(traces_, name, &CounterTrace::name);
    if (trace == traces_.end()) trace = traces_.insert(trace, {name, {}});

    std::vector<CounterTrace::Sample>& samples = trace->samples;
    if (!samples.empty() && samples.back().value == readings.counter(i)) continue;
    samples.push_back({world.tick, readings.counter(i)});
    if (samples.size() > most_samples) thin_samples(samples);
  }
}

const Stage& stage_of(const RunLog& log, const LogicNote& note) {
  return *log.stage_at(note.tick - 1);
}

std::optional<std::size_t> trigger_of(const RunLog& log, const LogicNote& note,
                                      const Stage& stage) {
  if (!note.is_verdict()) return std::nullopt;
  const Stage& then = stage_of(log, note);
  if (&then == &stage) return note.subject;

  // As the simulation does it: one that is unchanged, or else the one in its place.
  const Value& written = then.level.root["triggers"].item(note.subject);
  const std::span<const Value> all = stage.level.root["triggers"].items();
  const bool as_many = then.triggers.size() == stage.triggers.size();
  if (as_many && all[note.subject] == written) return note.subject;

  const auto found = std::find(all.begin(), all.end(), written);
  if (found != all.end()) return static_cast<std::size_t>(found - all.begin());
  return as_many ? std::optional<std::size_t>(note.subject) : std::nullopt;
}

}  // namespace kasuri
