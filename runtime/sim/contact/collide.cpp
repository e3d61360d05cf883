#include "runtime/sim/contact/collide.hpp"

#include <tuple>
#include <utility>

#include "runtime/sim/contact/bounce.hpp"
#include "runtime/sim/contact/contact_list.hpp"
#include "runtime/sim/contact/effects.hpp"
#include "runtime/sim/contact/pieces.hpp"
#include "runtime/sim/contact/touch.hpp"
#include "runtime/sim/motion/edges.hpp"
#include "runtime/sim/state/work.hpp"

// Most contacts are between objects that go straight, and are found and sorted in bulk. A pair with
// a deflecting object is a TrackedPair, which is worked out again whenever that object is turned,
// and waits in a heap. The two streams are resolved as one.

namespace kasuri {

namespace {

/// A face that is met at the same time as its neighbour's corner comes first, by this many moments.
constexpr Moment corner_delay = 4;

auto rank_of(const QueuedImpact& impact) {
  return std::tuple(impact.moment, impact.rule, impact.who_order, impact.other_order,
                    impact.version);
}

bool comes_later(const QueuedImpact& a, const QueuedImpact& b) {
  return rank_of(a) > rank_of(b);
}

void enqueue(Scratch& scratch, const QueuedImpact& impact) {
  scratch.work += steps::record / 4;
  scratch.queue.push_back(impact);
  std::push_heap(scratch.queue.begin(), scratch.queue.end(), comes_later);
}

QueuedImpact impact_of(const Tick& tick, const Contact& contact) {
  return {contact.moment, contact.rule, tick.instance(contact.who()).order,
          tick.instance(contact.other()).order};
}

bool both_live(const Tick& tick, const Contact& contact) {
  return tick.instance(contact.who()).alive && tick.instance(contact.other()).alive;
}

/// For a row that takes the first only: whether `who` has had its contact. Else null.
std::uint8_t* taken_mark(const Tick& tick, const Contact& contact) {
  if (tick.stage.rules[contact.rule].row.take == Take::all) return nullptr;
  const std::uint32_t object = tick.scratch.pools[contact.who_pool].first + contact.who_index;
  return &tick.scratch.taken[contact.rule][object];
}

PairState pair_of(const Tick& tick, const Contact& contact) {
  return spent_pair(tick.stage, contact.rule, tick.instance(contact.who()).key,
                    tick.instance(contact.other()).key);
}

/// Whether a pair has had the one contact that its row allows.
bool is_spent(const Tick& tick, const Contact& contact) {
  return tick.stage.rules[contact.rule].once && tick.instance(contact.other()).has_spent_pair &&
         find_pair(tick.state.spent, pair_of(tick, contact)) != nullptr;
}

/// Notes a contact, for a row that allows only one a tick or one a pair.
void note_contact(const Tick& tick, const Contact& contact) {
  if (std::uint8_t* taken = taken_mark(tick, contact)) *taken = 1;
  if (!tick.stage.rules[contact.rule].once) return;

  const bool is_graze = add_pair(tick, tick.state.spent, pair_of(tick, contact)).row == no_index;
  tick.instance(contact.other()).has_spent_pair = true;
  tick.instance(contact.who()).has_spent_pair |= !is_graze;
}

void clear_taken(const Tick& tick, std::size_t index) {
  const Rule& rule = tick.stage.rules[index];
  if (rule.row.take == Take::all) return;

  const std::size_t count = tick.world.object_count();
  tick.scratch.work += steps::look * count;
  std::fill_n(room_for(tick.scratch.taken[index], count), count, 0);
}

void predict(const Tick& tick, std::uint32_t index, double from) {
  TrackedPair& pair = tick.scratch.tracked[index];
  Contact& contact = pair.contact;
  ++pair.version;
  pair.pending = false;
  tick.scratch.work += steps::filing;
  if (pair.done || !both_live(tick, contact)) return;

  const Rule& rule = tick.stage.rules[contact.rule];
  const auto touch = piecewise_touch(tick, rule, contact.who(), contact.other(), from);
  if (!touch || touch->time >= 1) return;

  pair.touch = *touch;
  pair.pending = true;
  contact.moment = moment_of(touch->time) + (touch->corner ? corner_delay : 0);

  QueuedImpact impact = impact_of(tick, contact);
  impact.pair = index;
  impact.version = pair.version;
  enqueue(tick.scratch, impact);
}

void predict_edge(const Tick& tick, Slot slot, const Segment& segment) {
  if (const auto edge = next_edge(tick, slot, segment)) {
    enqueue(tick.scratch, {moment_of(edge->time), no_index, tick.instance(slot).order, 0, 0,
                           segment.turns, slot});
  }
}

/// Works out again what lies ahead of an object that has been turned.
void predict_again(const Tick& tick, Slot slot, const Segment& segment) {
  predict_edge(tick, slot, segment);

  for (std::uint32_t index = segment.first_pair; index != no_index;) {
    const TrackedPair& pair = tick.scratch.tracked[index];
    const bool is_who = pair.contact.who() == slot;

    // Two balls that meet both bounce, though the first to do so is leaving by then.
    const bool met_just_now =
        !is_who && pair.pending && moment_of(pair.touch.time) == moment_of(segment.began);
    if (!met_just_now) predict(tick, index, segment.began);
    index = is_who ? pair.next_of_who : pair.next_of_other;
  }
}

void begin_tracking(const Tick& tick) {
  Scratch& scratch = tick.scratch;
  std::vector<Contact>& pairs = scratch.open_pairs;
  const auto identity = [](const Contact& c) {
    return std::tuple(c.rule, c.who_pool, c.other_pool, c.who_index, c.other_index);
  };
  const auto before = [&](const Contact& a, const Contact& b) { return identity(a) < identity(b); };
  if (!std::is_sorted(pairs.begin(), pairs.end(), before))
    std::sort(pairs.begin(), pairs.end(), before);

  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (i > 0 && !before(pairs[i - 1], pairs[i])) continue;

    const auto index = static_cast<std::uint32_t>(scratch.tracked.size());
    TrackedPair pair{pairs[i]};
    if (Segment* segment = tick.segment(pairs[i].who()))
      pair.next_of_who = std::exchange(segment->first_pair, index);
    if (Segment* segment = tick.segment(pairs[i].other()))
      pair.next_of_other = std::exchange(segment->first_pair, index);
    scratch.tracked.push_back(pair);
    predict(tick, index, 0);
  }

  for (std::uint32_t pool = 0; pool < tick.state.pools.size(); ++pool) {
    if (!tick.stage.categories[pool].deflects) continue;
    for (const Actor& actor : tick.state.pools[pool].actors) {
      const Slot slot{pool, actor.index};
      const Segment* segment = tick.segment(slot);
      if (segment != nullptr && !actor.is_resting()) predict_edge(tick, slot, *segment);
    }
  }
}

void resolve_tracked(const Tick& tick, TrackedPair& pair) {
  const Contact& contact = pair.contact;
  const Rule& rule = tick.stage.rules[contact.rule];
  const std::uint8_t* taken = taken_mark(tick, contact);
  const bool may_take = taken == nullptr || *taken == 0;
  pair.pending = false;
  if (is_spent(tick, contact)) {
    pair.done = true;
    return;
  }

  bool happened = false;
  if (!rule.row.bounces()) {
    pair.done = true;
    happened = may_take && apply_effect(tick, contact, pair.touch);
  } else if (tick.actor(contact.who())->is_resting() || has_halted(*tick.segment(contact.who()))) {
    return;
  } else {
    const Segment& segment = *tick.segment(contact.who());
    if (may_take) {
      happened = bounce_within_tick(tick, contact, pair.touch);
    } else if (!pair.touch.inside) {
      hold_back(tick, contact, pair.touch);
    } else {
      return;
    }
    const bool freed = happened && end_shove(tick, contact, pair.touch);
    predict_again(tick, contact.who(), segment);
    if (freed) predict_again(tick, contact.other(), *tick.segment(contact.other()));
  }
  if (happened) note_contact(tick, contact);
}

void resolve_next_queued(const Tick& tick) {
  Scratch& scratch = tick.scratch;
  std::pop_heap(scratch.queue.begin(), scratch.queue.end(), comes_later);
  const QueuedImpact impact = scratch.queue.back();
  scratch.queue.pop_back();

  if (impact.rule != no_index) {
    TrackedPair& pair = scratch.tracked[impact.pair];
    if (pair.version == impact.version && both_live(tick, pair.contact))
      resolve_tracked(tick, pair);
    afford(tick, impact.rule, steps::hitbox_test);
    return;
  }

  const Segment& segment = *tick.segment(impact.who);
  if (segment.turns != impact.version || !tick.instance(impact.who).alive) return;
  meet_edge(tick, impact.who, *next_edge(tick, impact.who, segment));
  predict_again(tick, impact.who, segment);
  afford(tick, tick.kind(impact.who), "edge", steps::hitbox_test);
}

/// Tells of a run of contacts of one `notify` row between two pools, up to the next queued impact.
/// It changes nothing, so this is all there is to do. Gives where the run ends.
const Contact* notify_run(const Tick& tick, const Contact* contact, const Contact* end) {
  const Contact& model = *contact;
  const Instance* who = tick.state.pools[model.who_pool].instances.data();
  const Instance* other = tick.state.pools[model.other_pool].instances.data();
  std::vector<Event>& events = tick.scratch.events.list;
  const std::size_t had = events.size();

  const QueuedImpact next =
      tick.scratch.queue.empty() ? QueuedImpact{no_index} : tick.scratch.queue.front();
  const auto is_before_next = [&](const Contact& listed) {
    if (listed.moment != next.moment) return listed.moment < next.moment;
    return std::pair<std::uint32_t, std::uint32_t>(listed.rule, who[listed.who_index].order) <
           std::pair(next.rule, next.who_order);
  };

  do {
    // In a large world, these are out of the cache. One may lie across two of its lines.
    if (end - contact > 24 && contact[24].who_pool == model.who_pool &&
        contact[24].other_pool == model.other_pool) {
      __builtin_prefetch(&who[contact[24].who_index].alive);
      __builtin_prefetch(&other[contact[24].other_index].alive);
      __builtin_prefetch(&other[contact[24].other_index].key);
    }

    const Instance& a = who[contact->who_index];
    const Instance& b = other[contact->other_index];
    if (a.alive && b.alive) {
      Event& event = events.emplace_back();
      event.who = a.key;
      event.other = b.key;
      event.time = static_cast<float>(contact->moment) / end_of_tick;
      event.row = model.rule;
    }
    ++contact;
  } while (contact != end && contact->rule == model.rule && contact->who_pool == model.who_pool &&
           contact->other_pool == model.other_pool && is_before_next(*contact));

  tick.world.contacts += events.size() - had;
  return contact;
}

void resolve_listed(const Tick& tick, const Contact& contact) {
  const std::uint8_t* taken = taken_mark(tick, contact);
  if (!both_live(tick, contact) || (taken != nullptr && *taken != 0)) return;

  const Rule& rule = tick.stage.rules[contact.rule];
  if (!tick.stage.faults.work_counts_searching && is_spent(tick, contact)) return;

  const auto touch = rule.row.detect == Detect::swept
                         ? swept_touch(tick, rule, contact.who(), contact.other(), 0)
                         : final_touch(tick, rule, contact.who(), contact.other());
  if (!touch || is_spent(tick, contact)) return;

  const bool happened = rule.row.bounces() ? bounce_at_end(tick, contact, *touch)
                                           : apply_effect(tick, contact, *touch);
  if (happened) note_contact(tick, contact);
}

void resolve_all(const Tick& tick) {
  Scratch& scratch = tick.scratch;
  const Contact* contact = scratch.contacts.data();
  const Contact* const end = contact + scratch.contact_count;

  while ((contact != end || !scratch.queue.empty()) && tick.world.fault.empty()) {
    const bool any_queued = !scratch.queue.empty();
    if (contact == end ||
        (any_queued && comes_later(impact_of(tick, *contact), scratch.queue.front()))) {
      resolve_next_queued(tick);
      continue;
    }

    const Rule& rule = tick.stage.rules[contact->rule];
    if (rule.row.effect == Effect::notify && rule.row.take == Take::all && !rule.once &&
        !rule.is_told_in_full) {
      contact = notify_run(tick, contact, end);
    } else {
      resolve_listed(tick, *contact++);
    }
  }
  scratch.contact_count = 0;
  scratch.queue.clear();
}

}  // namespace

void collide_within_tick(const Tick& tick) {
  Scratch& scratch = tick.scratch;
  scratch.contact_count = 0;
  scratch.open_pairs.clear();
  scratch.tracked.clear();
  scratch.taken.resize(std::max(scratch.taken.size(), tick.stage.rules.size()));

  for (std::size_t i = 0; i < tick.stage.rules.size() && tick.world.fault.empty(); ++i) {
    if (tick.stage.rules[i].row.detect != Detect::swept) continue;
    clear_taken(tick, i);
    if (afford(tick, i, 0)) list_contacts(tick, i);
  }
  if (tick.stage.carries) open_piecewise_pairs(tick);
  if (!tick.world.fault.empty()) return;

  if (scratch.contact_count > 0) sort_contacts_by_moment(scratch);
  begin_tracking(tick);
  resolve_all(tick);
}

void collide_at_end(const Tick& tick) {
  for (PoolWork& work : tick.scratch.pools) {
    work.boxes_ready = false;
  }

  for (std::size_t i = 0; i < tick.stage.rules.size() && tick.world.fault.empty(); ++i) {
    if (tick.stage.rules[i].row.detect == Detect::swept) continue;
    clear_taken(tick, i);
    if (afford(tick, i, 0)) list_contacts(tick, i);
    resolve_all(tick);
  }

  std::erase_if(tick.state.passing,
                [&](const PairState& pair) { return pair.seen < tick.world.tick; });
}

}  // namespace kasuri
