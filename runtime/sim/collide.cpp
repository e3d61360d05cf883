#include "runtime/sim/collide.hpp"

#include <tuple>
#include <utility>

#include "runtime/sim/bounce.hpp"
#include "runtime/sim/contact_list.hpp"
#include "runtime/sim/edges.hpp"
#include "runtime/sim/effects.hpp"
#include "runtime/sim/touch.hpp"
#include "runtime/sim/work.hpp"

// Most contacts are between objects that go straight, and are found and sorted in bulk. A pair with
// a deflecting object is a Watch, which is worked out again whenever that object is turned, and
// waits in a heap. The two streams are resolved as one.

namespace kasuri {

namespace {

/// A face that is met at the same time as its neighbour's corner comes first, by this many moments.
constexpr Moment corner_delay = 4;

auto rank_of(const Due& due) {
  return std::tuple(due.moment, due.rule, due.who_order, due.other_order, due.version);
}

bool comes_later(const Due& a, const Due& b) {
  return rank_of(a) > rank_of(b);
}

void add_due(Scratch& scratch, const Due& due) {
  scratch.work += steps::record / 4;
  scratch.due.push_back(due);
  std::push_heap(scratch.due.begin(), scratch.due.end(), comes_later);
}

Due due_of(const Tick& tick, const Contact& contact) {
  return {contact.moment, contact.rule, tick.facts(contact.who()).order,
          tick.facts(contact.other()).order};
}

bool both_live(const Tick& tick, const Contact& contact) {
  return tick.facts(contact.who()).alive && tick.facts(contact.other()).alive;
}

/// For a row that takes the first only: whether `who` has had its contact. Else null.
std::uint8_t* taken_mark(const Tick& tick, const Contact& contact) {
  if (tick.stage.rules[contact.rule].row.take == Take::all) return nullptr;
  const std::uint32_t object = tick.scratch.pools[contact.who_pool].first + contact.who_index;
  return &tick.scratch.taken[contact.rule][object];
}

void clear_taken(const Tick& tick, std::size_t index) {
  const Rule& rule = tick.stage.rules[index];
  if (rule.row.take == Take::all) return;

  const std::size_t count = tick.world.object_count();
  tick.scratch.work += steps::look * count;
  std::fill_n(room_for(tick.scratch.taken[index], count), count, 0);
}

void foresee(const Tick& tick, std::uint32_t index, double from) {
  Watch& watch = tick.scratch.watches[index];
  Contact& contact = watch.contact;
  ++watch.version;
  watch.pending = false;
  tick.scratch.work += steps::filing;
  if (watch.done || !both_live(tick, contact)) return;

  const Rule& rule = tick.stage.rules[contact.rule];
  const auto touch = swept_touch(tick, rule, contact.who(), contact.other(), from);
  if (!touch || touch->time >= 1) return;

  watch.touch = *touch;
  watch.pending = true;
  contact.moment = moment_of(touch->time) + (touch->corner ? corner_delay : 0);

  Due due = due_of(tick, contact);
  due.watch = index;
  due.version = watch.version;
  add_due(tick.scratch, due);
}

void foresee_edge(const Tick& tick, Slot slot, const Leg& leg) {
  if (const auto edge = next_edge(tick, slot, leg)) {
    add_due(tick.scratch,
            {moment_of(edge->time), no_index, tick.facts(slot).order, 0, 0, leg.turns, slot});
  }
}

/// Works out again what lies ahead of an object that has been turned.
void look_ahead(const Tick& tick, Slot slot, const Leg& leg) {
  foresee_edge(tick, slot, leg);

  for (std::uint32_t index = leg.first_watch; index != no_index;) {
    const Watch& watch = tick.scratch.watches[index];
    const bool is_who = watch.contact.who() == slot;

    // Two balls that meet both bounce, though the first to do so is leaving by then.
    const bool met_just_now =
        !is_who && watch.pending && moment_of(watch.touch.time) == moment_of(leg.began);
    if (!met_just_now) foresee(tick, index, leg.began);
    index = is_who ? watch.next_of_who : watch.next_of_other;
  }
}

void begin_watches(const Tick& tick) {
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

    const auto index = static_cast<std::uint32_t>(scratch.watches.size());
    Watch watch{pairs[i]};
    if (Leg* leg = tick.leg(pairs[i].who()))
      watch.next_of_who = std::exchange(leg->first_watch, index);
    if (Leg* leg = tick.leg(pairs[i].other()))
      watch.next_of_other = std::exchange(leg->first_watch, index);
    scratch.watches.push_back(watch);
    foresee(tick, index, 0);
  }

  for (std::uint32_t pool = 0; pool < tick.world.pools.size(); ++pool) {
    if (!tick.stage.categories[pool].deflects) continue;
    for (const Actor& actor : tick.world.pools[pool].actors) {
      const Slot slot{pool, actor.index};
      const Leg* leg = tick.leg(slot);
      if (leg != nullptr && !actor.resting) foresee_edge(tick, slot, *leg);
    }
  }
}

void resolve_watch(const Tick& tick, Watch& watch) {
  const Contact& contact = watch.contact;
  const Rule& rule = tick.stage.rules[contact.rule];
  std::uint8_t* taken = taken_mark(tick, contact);
  const bool may_take = taken == nullptr || *taken == 0;
  watch.pending = false;

  bool happened = false;
  if (!rule.row.bounces()) {
    watch.done = true;
    happened = may_take && apply_effect(tick, contact, watch.touch);
  } else if (tick.actor(contact.who())->resting || has_halted(*tick.leg(contact.who()))) {
    return;
  } else {
    const Leg& leg = *tick.leg(contact.who());
    if (may_take) {
      happened = bounce_within_tick(tick, contact, watch.touch);
    } else if (!watch.touch.inside) {
      // Its one contact is spent, but it must not go through.
      halt(tick, contact.who(), watch.touch.time);
    } else {
      return;
    }
    const bool freed = happened && end_shove(tick, contact, watch.touch);
    look_ahead(tick, contact.who(), leg);
    if (freed) look_ahead(tick, contact.other(), *tick.leg(contact.other()));
  }
  if (happened && taken != nullptr) *taken = 1;
}

void resolve_next_due(const Tick& tick) {
  Scratch& scratch = tick.scratch;
  std::pop_heap(scratch.due.begin(), scratch.due.end(), comes_later);
  const Due due = scratch.due.back();
  scratch.due.pop_back();

  if (due.rule != no_index) {
    Watch& watch = scratch.watches[due.watch];
    if (watch.version == due.version && both_live(tick, watch.contact)) resolve_watch(tick, watch);
    afford(tick, due.rule, steps::hitbox_test);
    return;
  }

  const Leg& leg = *tick.leg(due.who);
  if (leg.turns != due.version || !tick.facts(due.who).alive) return;
  meet_edge(tick, due.who, *next_edge(tick, due.who, leg));
  look_ahead(tick, due.who, leg);
  afford(tick, tick.kind(due.who), "edge", steps::hitbox_test);
}

/// Tells of a run of contacts of one `notify` row between two pools, up to the next due. It changes
/// nothing, so this is all there is to do. Gives where the run ends.
const Contact* notify_run(const Tick& tick, const Contact* contact, const Contact* end) {
  const Contact model = *contact;
  const Facts* who = tick.world.pools[model.who_pool].facts.data();
  const Facts* other = tick.world.pools[model.other_pool].facts.data();
  std::vector<Event>& events = tick.scratch.events.list;
  const std::size_t had = events.size();

  const Due next = tick.scratch.due.empty() ? Due{no_index} : tick.scratch.due.front();
  const auto is_before_next = [&](const Contact& listed) {
    if (listed.moment != next.moment) return listed.moment < next.moment;
    return std::pair<std::uint32_t, std::uint32_t>(listed.rule, who[listed.who_index].order) <
           std::pair(next.rule, next.who_order);
  };

  do {
    // In a large world, these are out of the cache.
    if (end - contact > 24 && contact[24].rule == model.rule &&
        contact[24].other_pool == model.other_pool) {
      __builtin_prefetch(other + contact[24].other_index);
    }

    const Facts& a = who[contact->who_index];
    const Facts& b = other[contact->other_index];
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
  std::uint8_t* taken = taken_mark(tick, contact);
  if (!both_live(tick, contact) || (taken != nullptr && *taken != 0)) return;

  const Rule& rule = tick.stage.rules[contact.rule];
  const auto touch = rule.row.detect == Detect::swept
                         ? swept_touch(tick, rule, contact.who(), contact.other(), 0)
                         : final_touch(tick, rule, contact.who(), contact.other());
  if (!touch) return;

  const bool happened = rule.row.bounces() ? bounce_at_end(tick, contact, *touch)
                                           : apply_effect(tick, contact, *touch);
  if (happened && taken != nullptr) *taken = 1;
}

void resolve_all(const Tick& tick) {
  Scratch& scratch = tick.scratch;
  const Contact* contact = scratch.contacts.data();
  const Contact* const end = contact + scratch.contact_count;

  while ((contact != end || !scratch.due.empty()) && tick.world.fault.empty()) {
    const bool any_due = !scratch.due.empty();
    if (contact == end || (any_due && comes_later(due_of(tick, *contact), scratch.due.front()))) {
      resolve_next_due(tick);
      continue;
    }

    const Row& row = tick.stage.rules[contact->rule].row;
    if (row.effect == Effect::notify && row.take == Take::all) {
      contact = notify_run(tick, contact, end);
    } else {
      resolve_listed(tick, *contact++);
    }
  }
  scratch.contact_count = 0;
  scratch.due.clear();
}

}  // namespace

void collide_within_tick(const Tick& tick) {
  Scratch& scratch = tick.scratch;
  scratch.contact_count = 0;
  scratch.open_pairs.clear();
  scratch.watches.clear();
  scratch.taken.resize(std::max(scratch.taken.size(), tick.stage.rules.size()));

  for (std::size_t i = 0; i < tick.stage.rules.size() && tick.world.fault.empty(); ++i) {
    if (tick.stage.rules[i].row.detect != Detect::swept) continue;
    clear_taken(tick, i);
    if (afford(tick, i, 0)) list_contacts(tick, i);
  }
  if (!tick.world.fault.empty()) return;

  if (scratch.contact_count > 0) sort_contacts_by_moment(scratch);
  begin_watches(tick);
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

  std::erase_if(tick.world.passing,
                [&](const Meeting& meeting) { return meeting.seen < tick.world.tick; });
}

}  // namespace kasuri
