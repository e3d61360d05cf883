#include "runtime/sim/contact/pieces.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/sim/contact/touch.hpp"
#include "runtime/sim/motion/children.hpp"
#include "runtime/sim/state/attachment.hpp"
#include "runtime/sim/state/work.hpp"
#include "runtime/sim/weapons/beams.hpp"

namespace kasuri {

namespace {

/// The furthest that a child is taken to be from its arc, in pixels.
constexpr double arc_tolerance = 0.1;

/// Every piece is a whole number of these parts of the tick.
constexpr std::uint32_t most_pieces = 64;

/// How far its path can be from the straight line between its ends.
double sag_of(const Tick& tick, Slot slot) {
  const Actor* actor = tick.actor(slot);
  return actor != nullptr ? swerve_of(*actor) / 8 : 0;
}

bool goes_in_arc(const Tick& tick, Slot slot) {
  return sag_of(tick, slot) > arc_tolerance;
}

bool is_lit_beam(const Kind& kind) {
  return kind.beam_gun != no_index && kind.after_warning == no_index;
}

bool can_be_stopped(const Tick& tick, Slot slot) {
  const Kind& kind = tick.kind(slot);
  return is_lit_beam(kind) && tick.stage.guns[kind.beam_gun].beam_stops != 0;
}

bool is_piecewise(const Tick& tick, Slot slot) {
  const Actor* actor = tick.actor(slot);
  return actor != nullptr && actor->is_fixed() &&
         (goes_in_arc(tick, slot) || can_be_stopped(tick, slot));
}

/// How far any point of a beam moves in the tick.
double beam_travel(const Tick& tick, Slot slot) {
  const double turn = std::abs(tick.actor(slot)->showing.turning) * radians_per_degree;
  return length(tick.motion(slot)) + turn * length(whole_beam(tick, slot, 1));
}

/// In each, a beam moves by no more than its width.
std::uint32_t pieces_of(const Tick& tick, Slot slot) {
  double count = std::sqrt(sag_of(tick, slot) / arc_tolerance);
  if (can_be_stopped(tick, slot)) {
    count = std::max(count, beam_travel(tick, slot) / std::max(2 * tick.kind(slot).half.y, 4.0));
  }

  std::uint32_t pieces = 1;
  while (pieces < count && pieces < most_pieces) {
    pieces *= 2;
  }
  return pieces;
}

/// From the straight line that it is set out on, to where it is after so many of `most_pieces`.
Vec2 bulge_at(const Tick& tick, Slot slot, std::uint32_t part) {
  if (part == 0 || part == most_pieces || sag_of(tick, slot) == 0) return {};

  std::vector<std::optional<Vec2>>& known = tick.scratch.bulges;
  std::uint32_t& first = tick.scratch.first_bulge[tick.scratch.pools[slot.pool].first + slot.index];
  if (first == no_index) {
    first = static_cast<std::uint32_t>(known.size());
    known.resize(known.size() + most_pieces);
    tick.scratch.work += steps::record * 16;
  }
  if (const std::optional<Vec2>& bulge = known[first + part]) return *bulge;

  const Actor& actor = *tick.actor(slot);
  const std::optional<Slot> holder = find_holder(tick, actor);
  if (!holder) return {};

  const auto place = [&](double time) {
    return (actor.is_child() ? place_on_parent : place_on_owner)(tick, slot, *holder, time);
  };
  const double time = 1.0 * part / most_pieces;
  const Vec2 bulge = bulge_at(tick, *holder, part) + place(time) - lerp(place(0), place(1), time);
  tick.scratch.work += steps::record;
  known[first + part] = bulge;
  return bulge;
}

double radius_of(const Tick& tick, Slot slot) {
  const Kind& kind = tick.kind(slot);
  return (kind.turned ? kind.reach.x : length(kind.reach)) * std::max(tick.stretch(slot), 1.0);
}

/// Whether the line from a point along some way comes within a distance of the origin.
bool comes_within(Vec2 point, Vec2 way, double distance) {
  const double along = way == Vec2{} ? 0 : std::clamp(-dot(point, way) / dot(way, way), 0.0, 1.0);
  return length(point + way * along) <= distance + contact_slop;
}

bool has_wrapped(const Tick& tick, Slot slot) {
  return way_back(tick, slot) != Vec2{};
}

/// An object during one piece of the tick.
struct Piece {
  Slot slot;
  double start = 0;
  double end = 1;
  Vec2 first;        ///< Where it is at `start`,
  Vec2 last;         ///< and at `end`.
  Vec2 faster;       ///< What its arc adds to its motion.
  double share = 1;  ///< Of a beam's length.
};

Piece piece_of(const Tick& tick, Slot slot, std::uint32_t index, std::uint32_t count) {
  const double start = 1.0 * index / count;
  const double end = (index + 1.0) / count;
  Piece piece{slot, start, end, position_at(tick, slot, start), position_at(tick, slot, end)};
  if (!goes_in_arc(tick, slot)) return piece;

  piece.first += bulge_at(tick, slot, index * most_pieces / count);
  piece.last += bulge_at(tick, slot, (index + 1) * most_pieces / count);

  // As its pool will hold it. A ball that it shoves would otherwise be met again at once.
  const Vec2 motion = (piece.last - piece.first) * count;
  piece.faster =
      Vec2{static_cast<float>(motion.x), static_cast<float>(motion.y)} - current_motion(tick, slot);
  return piece;
}

/// Makes a beam as short as it is at either end of its piece, or as it meets `target` at `time`,
/// since what stops it may cross it within one piece. Says whether that cut it.
bool cut_short(const Tick& tick, Piece& piece, Slot target, double time) {
  if (!can_be_stopped(tick, piece.slot)) return false;

  piece.share = std::min(share_until_stopped(tick, piece.slot, piece.first, piece.start),
                         share_until_stopped(tick, piece.slot, piece.last, piece.end));
  const CategoryMask stops = tick.stage.guns[tick.kind(piece.slot).beam_gun].beam_stops;
  if ((stops & category_bit(target.pool)) == 0) {
    const Vec2 from =
        lerp(piece.first, piece.last, (time - piece.start) / (piece.end - piece.start));
    piece.share = std::min(piece.share, share_until_stopped(tick, piece.slot, from, time));
  }
  return piece.share < 1;
}

/// While it lives, an object goes through all of the tick as it goes through one piece.
class AsInPiece {
 public:
  AsInPiece(const Tick& tick, const Piece& piece)
      : tick_(tick),
        slot_(piece.slot),
        at_(tick.at(slot_)),
        motion_(tick.motion(slot_)),
        stretch_(tick.stretch(slot_)) {
    if (can_be_stopped(tick, slot_)) set_stretch(piece.share);
    if (!goes_in_arc(tick, slot_)) return;

    const Vec2 motion = current_motion(tick, slot_) + piece.faster;
    tick.set_at(slot_, piece.first + motion * (1 - piece.start));
    tick.set_motion(slot_, motion);
    if (Segment* segment = tick.segment(slot_)) {
      segment_ = *segment;
      segment->from = piece.first;
      segment->motion = motion;
      segment->began = piece.start;
    }
  }

  ~AsInPiece() {
    tick_.set_at(slot_, at_);
    tick_.set_motion(slot_, motion_);
    if (can_be_stopped(tick_, slot_)) set_stretch(stretch_);
    if (segment_) *tick_.segment(slot_) = *segment_;
  }

  AsInPiece(const AsInPiece&) = delete;
  AsInPiece& operator=(const AsInPiece&) = delete;

 private:
  void set_stretch(double stretch) {
    tick_.actor(slot_)->boosts.width.factor = static_cast<float>(stretch);
  }

  const Tick& tick_;
  Slot slot_;
  Vec2 at_;
  Vec2 motion_;
  double stretch_;
  std::optional<Segment> segment_;
};

/// It may come after the piece.
std::optional<Touch> touch_as_in(const Tick& tick, const Rule& rule, const Piece& who,
                                 const Piece& other, double from) {
  const AsInPiece own(tick, who);
  const AsInPiece theirs(tick, other);
  return swept_touch(tick, rule, who.slot, other.slot, std::max(from, who.start));
}

/// Adds the pairs that an object makes under a row with those of a pool.
void open_pairs_with(const Tick& tick, std::size_t row, Slot slot, std::uint32_t pool,
                     bool is_who) {
  const std::uint32_t count = tick.state.pools[pool].size();
  if (!afford(tick, row, steps::hitbox_test * count)) return;

  const bool is_beam = is_lit_beam(tick.kind(slot));
  const Vec2 way = is_beam ? whole_beam(tick, slot, 1) : -tick.motion(slot);
  const double margin =
      sag_of(tick, slot) +
      (is_beam ? tick.kind(slot).half.y + beam_travel(tick, slot) : radius_of(tick, slot));
  for (std::uint32_t i = 0; i < count; ++i) {
    const Slot other{pool, i};
    const bool roams = tick.segment(other) != nullptr || has_wrapped(tick, other);
    const double reach = radius_of(tick, other) + length(tick.motion(other)) + sag_of(tick, other);
    if (other == slot ||
        (!roams && !comes_within(tick.at(slot) - tick.at(other), way, margin + reach)))
      continue;
    if (!afford(tick, row, steps::record)) return;

    const Slot first = is_who ? slot : other;
    const Slot second = is_who ? other : slot;
    tick.scratch.open_pairs.push_back({.moment = end_of_tick,
                                       .who_index = first.index,
                                       .other_index = second.index,
                                       .rule = static_cast<std::uint16_t>(row),
                                       .who_pool = static_cast<std::uint8_t>(first.pool),
                                       .other_pool = static_cast<std::uint8_t>(second.pool)});
  }
}

}  // namespace

void open_piecewise_pairs(const Tick& tick) {
  Scratch& scratch = tick.scratch;
  bool any = false;
  for (const Follower& follower : scratch.followers) {
    const Slot slot = follower.slot;
    if (!tick.instance(slot).alive || !is_piecewise(tick, slot)) continue;

    any = true;
    for (std::size_t row = 0; row < tick.stage.rules.size() && afford(tick, row, steps::look);
         ++row) {
      const Rule& rule = tick.stage.rules[row];
      if (rule.row.detect != Detect::swept) continue;

      for (const Rule::Pairing pairing : rule.pairings) {
        if (pairing.who == slot.pool) open_pairs_with(tick, row, slot, pairing.other, true);
        if (pairing.other == slot.pool) open_pairs_with(tick, row, slot, pairing.who, false);
      }
    }
  }
  if (!any) return;

  scratch.bulges.clear();
  scratch.first_bulge.assign(tick.world.object_count(), no_index);

  Contact* first = scratch.contacts.data();
  const Contact* end =
      std::remove_if(first, first + scratch.contact_count, [&](const Contact& one) {
        return is_piecewise(tick, one.who()) || is_piecewise(tick, one.other());
      });
  scratch.contact_count = static_cast<std::size_t>(end - first);
}

std::optional<Touch> piecewise_touch(const Tick& tick, const Rule& rule, Slot who, Slot other,
                                     double from) {
  if (!tick.stage.carries || (!is_piecewise(tick, who) && !is_piecewise(tick, other)))
    return swept_touch(tick, rule, who, other, from);

  const std::uint32_t count = std::max(pieces_of(tick, who), pieces_of(tick, other));
  const bool has_arc = goes_in_arc(tick, who) || goes_in_arc(tick, other);
  const bool wraps = has_wrapped(tick, who) || has_wrapped(tick, other);
  const double reach = radius_of(tick, who) + radius_of(tick, other);

  for (auto i = static_cast<std::uint32_t>(from * count); i < count; ++i) {
    tick.scratch.work += steps::hitbox_test;
    if (is_overworked(tick)) break;

    Piece own = piece_of(tick, who, i, count);
    Piece theirs = piece_of(tick, other, i, count);
    const Vec2 apart = own.first - theirs.first;
    if (!wraps && !comes_within(apart, own.last - theirs.last - apart, reach)) continue;

    // Finding where a beam stops takes far longer than a sweep at its whole length.
    std::optional<Touch> touch = touch_as_in(tick, rule, own, theirs, from);
    if (!touch && !has_arc) break;
    if (!touch || touch->time >= own.end) continue;

    const bool is_cut = cut_short(tick, own, other, touch->time);
    if (cut_short(tick, theirs, who, touch->time) || is_cut)
      touch = touch_as_in(tick, rule, own, theirs, from);
    if (!touch || touch->time >= own.end) continue;

    touch->swing += theirs.faster - own.faster;
    return touch;
  }
  return std::nullopt;
}

}  // namespace kasuri
