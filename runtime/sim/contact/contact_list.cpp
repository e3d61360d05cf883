#include "runtime/sim/contact/contact_list.hpp"

#include <numeric>

#include "runtime/sim/broad/broad_phase.hpp"
#include "runtime/sim/contact/sift.hpp"
#include "runtime/sim/contact/touch.hpp"
#include "runtime/sim/motion/edges.hpp"
#include "runtime/sim/state/work.hpp"
#include "shared/geometry/lanes.hpp"

namespace kasuri {

namespace {

/// A pool of centred circles.
struct Circles {
  Movers movers;
  const Instance* instances = nullptr;
  const Vec2* reaches = nullptr;  ///< Null when all have `radius`.
  double radius = 0;

  double radius_of(std::uint32_t i) const {
    return reaches != nullptr ? reaches[instances[i].kind].x : radius;
  }
};

std::optional<Circles> circles_of(const Tick& tick, std::uint32_t index) {
  const Category& category = tick.stage.categories[index];
  if (!category.all_circles || tick.scratch.pools[index].stretched) return std::nullopt;

  Pool& pool = tick.state.pools[index];
  return Circles{movers_of(pool), pool.instances.data(),
                 category.radius ? nullptr : tick.stage.reaches.data(),
                 category.radius.value_or(0)};
}

// The next three are overlaps() and first_contact() for circles, with the same arithmetic but no
// branch on the outcome, which cannot be predicted. A list gives how many contacts it wrote.

std::size_t list_overlapping(const PairArrays& pairs, Circles who, Circles other, Contact contact,
                             Contact* out) {
  const bool one_pool = contact.who_pool == contact.other_pool;
  std::size_t count = 0;
  for (std::size_t i = 0; i < pairs.count; ++i) {
    const std::uint32_t a = contact.who_index = pairs.who[i];
    const std::uint32_t b = contact.other_index = pairs.other[i];
    if (one_pool && a == b) continue;

    const Vec2 apart =
        Vec2{who.movers.x[a], who.movers.y[a]} - Vec2{other.movers.x[b], other.movers.y[b]};
    const double radius = who.radius_of(a) + other.radius_of(b);
    out[count] = contact;
    count += static_cast<std::size_t>(dot(apart, apart) < radius * radius);
  }
  return count;
}

/// The moments of two pairs: `end_of_tick` if they close in but meet later, and else `no_moment`.
void time_two(const Circles& who, const Circles& other, const std::uint32_t* a,
              const std::uint32_t* b, Moment* moments) {
  const auto own = [&](const float* all) { return TwoDoubles{all[a[0]], all[a[1]]}; };
  const auto theirs = [&](const float* all) { return TwoDoubles{all[b[0]], all[b[1]]}; };
  const TwoDoubles own_dx = own(who.movers.dx);
  const TwoDoubles own_dy = own(who.movers.dy);
  const TwoDoubles their_dx = theirs(other.movers.dx);
  const TwoDoubles their_dy = theirs(other.movers.dy);
  const TwoDoubles x = (own(who.movers.x) - own_dx) - (theirs(other.movers.x) - their_dx);
  const TwoDoubles y = (own(who.movers.y) - own_dy) - (theirs(other.movers.y) - their_dy);
  const TwoDoubles dx = own_dx - their_dx;
  const TwoDoubles dy = own_dy - their_dy;
  const TwoDoubles radius = TwoDoubles{who.radius_of(a[0]), who.radius_of(a[1])} +
                            TwoDoubles{other.radius_of(b[0]), other.radius_of(b[1])};

  const TwoDoubles outside = (x * x + y * y) - radius * radius;
  const TwoDoubles closing = -(x * dx + y * dy);
  const TwoDoubles discriminant = closing * closing - (dx * dx + dy * dy) * outside;
  const TwoDoubles square = higher_lanes(discriminant, TwoDoubles{});
  const TwoDoubles time =
      outside / (closing + TwoDoubles{std::sqrt(square[0]), std::sqrt(square[1])});

  // As moment_of(). What is -1 here becomes `no_moment`.
  const TwoDoubles end = TwoDoubles{} + end_of_tick;
  TwoDoubles moment = time < 1 ? lower_lanes(time * end + 0.5, end - 1) : end;
  moment = lower_lanes(closing, discriminant) > 0 ? moment : TwoDoubles{} - 1;
  moment = outside < 0 ? TwoDoubles{} : moment;
  moments[0] = static_cast<Moment>(static_cast<std::int32_t>(moment[0]));
  moments[1] = static_cast<Moment>(static_cast<std::int32_t>(moment[1]));
}

template <class Open>
[[gnu::noinline]] std::size_t list_swept(const PairArrays pairs, const Circles who,
                                         const Circles other, const Contact model, Contact* out,
                                         const Open& leave_open) {
  const bool one_pool = model.who_pool == model.other_pool;
  constexpr std::size_t batch = 64;
  std::size_t count = 0;
  for (std::size_t first = 0; first < pairs.count;) {
    std::uint32_t a[batch + 1];
    std::uint32_t b[batch + 1];
    std::size_t size = 0;
    for (const std::size_t end = std::min(first + batch, pairs.count); first < end; ++first) {
      a[size] = pairs.who[first];
      b[size] = pairs.other[first];
      if (one_pool && a[size] == b[size]) continue;
      if (a[size] < who.movers.count && b[size] < other.movers.count) {
        ++size;
      } else {
        Contact open = model;
        open.moment = 0;
        open.who_index = a[size];
        open.other_index = b[size];
        leave_open(open);
      }
    }

    // The last of an odd number is timed along with a pair that nobody reads.
    a[size] = b[size] = 0;
    Moment moments[batch + 1];
    for (std::size_t i = 0; i < size; i += 2) {
      time_two(who, other, a + i, b + i, moments + i);
    }
    for (std::size_t i = 0; i < size; ++i) {
      Contact& contact = out[count] = model;
      contact.moment = moments[i];
      contact.who_index = a[i];
      contact.other_index = b[i];
      count += static_cast<std::size_t>(moments[i] != no_moment);
    }
  }
  return count;
}

/// The index of the object that an index past a pool's end stands for.
std::uint32_t unwrapped(const Tick& tick, std::uint32_t pool, std::uint32_t index) {
  const std::uint32_t size = tick.state.pools[pool].size();
  return index < size ? index : tick.scratch.pools[pool].wrapped[index - size].index;
}

bool is_listed(const PairArrays& pairs, const Contact& contact) {
  const auto [first, end] = std::equal_range(pairs.who, pairs.who + pairs.count, contact.who_index);
  return std::binary_search(pairs.other + (first - pairs.who), pairs.other + (end - pairs.who),
                            contact.other_index);
}

/// Leaves open the pairs that are near on the far side of an edge, and have no contact on this one.
void open_wrapped_pairs(const Tick& tick, Contact open, const Contact* contacts,
                        std::size_t count) {
  const PairArrays& pairs = tick.scratch.pairs.arrays();
  const std::uint32_t who_count = tick.state.pools[open.who_pool].size();
  const std::uint32_t other_count = tick.state.pools[open.other_pool].size();
  const auto before = [](const Contact& a, const Contact& b) {
    return std::pair(a.who_index, a.other_index) < std::pair(b.who_index, b.other_index);
  };
  for (std::size_t i = 0; i < pairs.count; ++i) {
    if (pairs.who[i] < who_count && pairs.other[i] < other_count) continue;

    open.who_index = unwrapped(tick, open.who_pool, pairs.who[i]);
    open.other_index = unwrapped(tick, open.other_pool, pairs.other[i]);
    if (open.who() != open.other() && !std::binary_search(contacts, contacts + count, open, before))
      tick.scratch.open_pairs.push_back(open);
  }
}

std::size_t list_pairing(const Tick& tick, const Rule& rule, Contact contact, Contact* out) {
  const PairArrays& pairs = tick.scratch.pairs.arrays();
  const bool swept = rule.row.detect == Detect::swept;
  const bool may_turn = swept && (tick.stage.categories[contact.who_pool].deflects ||
                                  tick.stage.categories[contact.other_pool].deflects);
  const auto who = circles_of(tick, contact.who_pool);
  const auto other = circles_of(tick, contact.other_pool);
  const bool in_bulk = who && other && !may_turn && rule.row.detect != Detect::center;

  if (!in_bulk && !may_turn && can_sift(tick, contact)) {
    const std::size_t count = sift_pairs(tick, contact, out);
    if (swept) open_wrapped_pairs(tick, contact, out, count);
    return count;
  }

  tick.scratch.pairs.sort();
  const auto leave_open = [&](Contact open) {
    open.who_index = unwrapped(tick, open.who_pool, open.who_index);
    open.other_index = unwrapped(tick, open.other_pool, open.other_index);
    if (open.who() == open.other()) return;

    // A pair that is near on both sides of the view is settled once, with the others.
    if (may_turn || !is_listed(pairs, open)) tick.scratch.open_pairs.push_back(open);
  };
  if (in_bulk && !swept) return list_overlapping(pairs, *who, *other, contact, out);
  if (in_bulk) return list_swept(pairs, *who, *other, contact, out, leave_open);

  if (may_turn && !afford(tick, contact.rule, steps::record * pairs.count)) return 0;

  std::size_t count = 0;
  for (std::size_t i = 0; i < pairs.count && !is_overworked(tick); ++i) {
    contact.who_index = pairs.who[i];
    contact.other_index = pairs.other[i];
    if (may_turn || contact.who_index >= tick.state.pools[contact.who_pool].size() ||
        contact.other_index >= tick.state.pools[contact.other_pool].size()) {
      leave_open(contact);
      continue;
    }
    if (contact.who() == contact.other()) continue;

    const auto touch = swept ? swept_touch(tick, rule, contact.who(), contact.other(), 0)
                             : final_touch(tick, rule, contact.who(), contact.other());
    if (!touch) continue;
    if (swept) contact.moment = moment_of(touch->time);
    out[count++] = contact;
  }
  return count;
}

/// Merges two neighbouring runs of contacts by file order.
void merge_runs(const Tick& tick, Contact* first, Contact* middle, Contact* end) {
  const auto orders = [&](const Contact& contact) {
    return std::pair(tick.instance(contact.who()).order, tick.instance(contact.other()).order);
  };
  Contact* merged = room_for(tick.scratch.spare_contacts, static_cast<std::size_t>(end - first));
  std::merge(first, middle, middle, end, merged,
             [&](const Contact& a, const Contact& b) { return orders(a) < orders(b); });
  std::copy_n(merged, end - first, first);
}

/// One pass of a radix sort, on so many bits of the moment.
template <unsigned bits, unsigned shift>
void sort_by_digit(const Contact* from, std::size_t count, std::uint32_t* starts, Contact* to) {
  constexpr std::uint32_t digits = 1U << bits;
  std::fill_n(starts, digits + 1, 0);
  for (std::size_t i = 0; i < count; ++i) {
    ++starts[((from[i].moment >> shift) & (digits - 1)) + 1];
  }
  std::partial_sum(starts, starts + digits, starts);
  for (std::size_t i = 0; i < count; ++i) {
    to[starts[(from[i].moment >> shift) & (digits - 1)]++] = from[i];
  }
}

}  // namespace

void list_contacts(const Tick& tick, std::size_t index) {
  Scratch& scratch = tick.scratch;
  const Rule& rule = tick.stage.rules[index];
  const std::size_t first = scratch.contact_count;

  for (const Rule::Pairing pairing : rule.pairings) {
    if (!find_candidates(tick, index, pairing, rule.row.detect == Detect::swept)) return;
    if (scratch.pairs.size() == 0) continue;

    const std::size_t middle = scratch.contact_count;
    Contact* contacts = room_for(scratch.contacts, middle + scratch.pairs.size());
    const Contact model{.moment = end_of_tick,
                        .rule = static_cast<std::uint16_t>(index),
                        .who_pool = static_cast<std::uint8_t>(pairing.who),
                        .other_pool = static_cast<std::uint8_t>(pairing.other)};
    scratch.contact_count += list_pairing(tick, rule, model, contacts + middle);

    if (first < middle && middle < scratch.contact_count) {
      if (!afford(tick, index, steps::filing * (scratch.contact_count - first))) return;
      merge_runs(tick, contacts + first, contacts + middle, contacts + scratch.contact_count);
    }
  }
}

void sort_contacts_by_moment(Scratch& scratch) {
  Contact* contacts = scratch.contacts.data();
  const std::size_t count = scratch.contact_count;

  // Those that touched from the start are in order already, and are usually most.
  Contact* later = room_for(scratch.spare_contacts, 2 * count);
  std::size_t early_count = 0;
  std::size_t later_count = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Moment moment = contacts[i].moment;
    later[later_count] = contacts[i];
    contacts[early_count] = contacts[i];
    early_count += static_cast<std::size_t>(moment == 0);
    later_count += static_cast<std::size_t>(moment - 1 < end_of_tick - 1);
  }
  scratch.contact_count = early_count + later_count;

  Contact* sorted = contacts + early_count;
  std::uint32_t* starts = room_for(scratch.moment_counts, 2049);
  if (later_count > 256) {
    sort_by_digit<11, 0>(later, later_count, starts, later + later_count);
    sort_by_digit<11, 11>(later + later_count, later_count, starts, sorted);
    return;
  }

  // The rest is done by insertion, which one rough pass leaves little to do.
  if (later_count > 12) {
    sort_by_digit<8, 14>(later, later_count, starts, later + later_count);
    later += later_count;
  }
  for (std::size_t i = 0; i < later_count; ++i) {
    std::size_t at = i;
    for (; at > 0 && sorted[at - 1].moment > later[i].moment; --at) {
      sorted[at] = sorted[at - 1];
    }
    sorted[at] = later[i];
  }
}

}  // namespace kasuri
