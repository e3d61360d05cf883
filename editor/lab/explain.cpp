#include "editor/lab/explain.hpp"

#include <algorithm>
#include <limits>
#include <tuple>
#include <unordered_map>

#include "editor/lab/finding_words.hpp"
#include "editor/lab/picking.hpp"
#include "editor/lab/sizing.hpp"
#include "editor/lab/track.hpp"
#include "runtime/sim/probe.hpp"

namespace kasuri {
namespace {

/// Objects further apart than this are measured as they stand, and not within the tick.
constexpr double plainly_apart = 32;

/// One hitbox of an object during a tick.
struct Side {
  const Track& track;
  std::optional<std::size_t> number;  ///< With none, its picture stands in.
  std::uint32_t category = 0;

  Shape at(double time) const {
    return number ? track.shape(*number, time) : picture_box(track.kind->parts, track.pose(time));
  }
};

Side side_numbered(const Track& track, std::size_t number) {
  return {track, number, track.kind->category_of_hitbox[number]};
}

/// Its hitboxes of some categories. If it has those only on other frames, a side without a hitbox.
std::vector<Side> sides_of(const Track& track, CategoryMask categories) {
  std::vector<Side> sides;
  for (const Collider& collider : track.kind->colliders(track.ended)) {
    if (collider.is_in(categories)) sides.push_back(side_numbered(track, collider.index));
  }
  for (const std::uint32_t category : track.kind->category_of_hitbox) {
    if (sides.empty() && (category_bit(category) & categories) != 0) {
      sides.push_back({track, std::nullopt, category});
    }
  }
  return sides;
}

Party party_of(const Stage& stage, const Side& side, double time) {
  const Parts& parts = side.track.kind->parts;
  Party party;
  static_cast<Passage&>(party) = passage_of(side.track, time);
  party.key = side.track.body.key;
  party.type = side.track.kind->type;
  party.category = stage.categories[side.category].name;
  party.at = party.pose.at;
  party.shape = side.at(time);
  party.frame = frame_text(parts, frame_of(parts, party.pose));
  party.number = side.number;
  if (!side.number) return party;

  const Hitbox& hitbox = hitbox_numbered(parts, *side.number);
  party.name = hitbox.name;
  Sizing sizing = sizing_of(stage, party.key, party.kind, *side.number);
  party.hitbox = std::move(sizing.hitbox);
  party.measures = std::move(sizing.measures);
  return party;
}

Finding finding_at(const Stage& stage, Reason reason, const Side& who, const Side& other,
                   double time) {
  Finding finding;
  finding.reason = reason;
  finding.time = time;
  finding.who = party_of(stage, who, time);
  finding.other = party_of(stage, other, time);
  finding.gap = gap_between(finding.who.shape, finding.other.shape).distance;
  return finding;
}

/// The contact of this tick that kept two objects from theirs, if one did.
const Event* earlier_contact(const PlayedTick& tick, std::size_t row, const Track& who,
                             const Track& other) {
  const bool only_first = tick.stage.rules[row].row.take == Take::first;
  const Event* last_of_removed = nullptr;
  for (const Event& event : tick.events.list) {
    if (!event.is_contact()) continue;
    if (only_first && event.row == row && event.who == who.body.key) return &event;

    const bool harmless = event.kind == EventKind::graze || event.kind == EventKind::notify;
    for (const Track* track : {&who, &other}) {
      const bool involved = event.who == track->body.key || event.other == track->body.key;
      if (track->removed && involved && !harmless) last_of_removed = &event;
    }
  }
  return last_of_removed;
}

/// Why two hitboxes that passed a row's test made no contact.
Reason why_nothing_came(const PlayedTick& tick, std::size_t row, const Track& who,
                        const Track& other) {
  const Row& rule = tick.stage.rules[row].row;
  if (who.warns || other.warns) return Reason::warning;
  if (rule.effect == Effect::damage && (who.body.grace > 0 || other.body.grace > 0)) {
    return Reason::in_grace;
  }
  if (who.body.resting || other.body.resting) return Reason::resting;
  if (has_had_contact(tick.stage, tick.before, row, who.body.key, other.body.key)) {
    return rule.effect == Effect::graze ? Reason::grazed_before : Reason::met_before;
  }
  if (earlier_contact(tick, row, who, other) != nullptr) return Reason::taken_earlier;
  return rule.bounces() ? Reason::moving_apart : Reason::passed_over;
}

/// Whether a beam that was cut short would have met a hitbox at its full length.
bool stops_short_of(const Side& beam, const Side& other) {
  if (beam.track.kind->beam_gun == no_index || beam.track.ended.stretch >= 1) return false;

  Pose whole = beam.track.pose(1);
  whole.stretch = 1;
  return overlaps(beam.track.kind->collider(0, whole).shape, other.at(1));
}

Finding miss_between(const PlayedTick& tick, std::size_t row, const Side& who, const Side& other) {
  if (!who.number || !other.number) return finding_at(tick.stage, Reason::no_hitbox, who, other, 0);

  const Detect detect = tick.stage.rules[row].row.detect;
  const Approach nearest = closest_on_tracks(who.track, *who.number, other.track, *other.number);
  const bool ends_overlapping = overlaps(who.at(1), other.at(1));
  const auto found = [&](Reason reason, double time) {
    return finding_at(tick.stage, reason, who, other, time);
  };

  const bool passes = detect == Detect::swept     ? nearest.distance < 0
                      : detect == Detect::overlap ? ends_overlapping
                                                  : center_touches(who.at(1), other.at(1));
  const double tested_at = detect == Detect::swept ? nearest.time : 1;
  if (passes) return found(why_nothing_came(tick, row, who.track, other.track), tested_at);
  if (!ends_overlapping && (stops_short_of(who, other) || stops_short_of(other, who)))
    return found(Reason::stopped, 1);
  if (ends_overlapping && detect == Detect::center) return found(Reason::beside_center, 1);
  if (nearest.distance < 0 && !overlaps(who.at(0), other.at(0))) {
    return found(Reason::tunnelled, nearest.time);
  }
  return found(Reason::too_far, nearest.distance > plainly_apart ? 0 : tested_at);
}

Finding hit_between(const PlayedTick& tick, const Event& event, const Detail& detail,
                    const Track& who, const Track& other) {
  Finding finding = finding_at(tick.stage, Reason::hit, side_numbered(who, detail.who_hitbox),
                               side_numbered(other, detail.other_hitbox), event.time);
  finding.who.shielded = event.kind == EventKind::damage && who.body.shielded && !detail.who_hurt;
  finding.other.shielded = (event.kind == EventKind::damage || event.kind == EventKind::break_) &&
                           other.body.shielded && !detail.other_hurt;
  if (tick.stage.rules[event.row].row.bounces()) {
    finding.who.motion = detail.velocity_in;
    const Parts& solid = other.kind->parts;
    finding.bounce = {detail.velocity_in,
                      detail.velocity_out,
                      std::nullopt,
                      solid.zones,
                      body_bounds(solid, finding.other.pose),
                      body_up(solid, finding.other.pose)};
    if (detail.zone >= 0) finding.bounce->zone = static_cast<std::size_t>(detail.zone);
  }
  return finding;
}

template <class Visit>
void for_each_side_pair(const std::vector<Side>& who, const std::vector<Side>& other, Visit visit) {
  for (const Side& ours : who) {
    for (const Side& theirs : other) {
      visit(ours, theirs);
    }
  }
}

void keep_nearer(std::optional<Finding>& best, Finding finding) {
  if (!best || finding.gap < best->gap) best = std::move(finding);
}

std::optional<Finding> finding_of_row(const PlayedTick& tick, std::size_t row, const Track& who,
                                      const Track& other) {
  const auto event = std::ranges::find_if(tick.events.list, [&](const Event& each) {
    return each.is_contact() && each.row == row && each.who == who.body.key &&
           each.other == other.body.key;
  });
  const bool hit = event != tick.events.list.end();
  const Rule& rule = tick.stage.rules[row];

  std::optional<Finding> best;
  if (hit && tick.events.detail(*event) != nullptr) {
    best = hit_between(tick, *event, *tick.events.detail(*event), who, other);
  } else {
    for_each_side_pair(sides_of(who, category_bit(rule.who)), sides_of(other, rule.hits),
                       [&](const Side& a, const Side& b) {
                         keep_nearer(best,
                                     hit ? finding_at(tick.stage, Reason::hit, a, b, event->time)
                                         : miss_between(tick, row, a, b));
                       });
  }
  if (!best) return std::nullopt;

  best->row_index = row;
  best->row = rule.row;
  const Event* earlier =
      best->reason == Reason::taken_earlier ? earlier_contact(tick, row, who, other) : nullptr;
  put_into_words(*best, tick, earlier);
  return best;
}

std::optional<Finding> finding_without_row(const PlayedTick& tick, const Track& a, const Track& b) {
  std::optional<Finding> best;
  constexpr CategoryMask all = ~CategoryMask{0};
  for_each_side_pair(sides_of(a, all), sides_of(b, all), [&](const Side& ours, const Side& theirs) {
    keep_nearer(best, finding_at(tick.stage, Reason::no_row, ours, theirs, 0));
  });
  if (best) put_into_words(*best, tick, nullptr);
  return best;
}

/// Lower comes first: the row that was asked for, then what matters more than a graze.
auto rank_of(const Finding& finding, const Pairing& pair) {
  const bool slight = finding.row.effect == Effect::graze || finding.row.effect == Effect::notify;
  return std::tuple(finding.row_index != pair.row, slight, finding.reason != Reason::hit,
                    finding.reason == Reason::no_hitbox, finding.reason == Reason::too_far,
                    finding.gap);
}

std::optional<Explanation> explain_played(const PlayedTick& tick, const Pairing& pair) {
  const std::optional<Track> a = track_of(tick, pair.a);
  const std::optional<Track> b = track_of(tick, pair.b);
  if (!a || !b || pair.a == pair.b) return std::nullopt;

  Explanation explanation{tick.before.tick + 1, {}};
  const auto add = [&](std::optional<Finding> finding) {
    if (finding) explanation.findings.push_back(std::move(*finding));
  };
  for (std::size_t row = 0; row < tick.stage.rules.size(); ++row) {
    add(finding_of_row(tick, row, *a, *b));
    add(finding_of_row(tick, row, *b, *a));
  }
  if (explanation.findings.empty()) add(finding_without_row(tick, *a, *b));
  if (explanation.findings.empty()) return std::nullopt;

  std::ranges::sort(explanation.findings, {},
                    [&](const Finding& finding) { return rank_of(finding, pair); });
  return explanation;
}

/// One of the two nearest points is on a corner or a round end of either shape.
void find_nearest_points(Finding& finding) {
  double least = std::numeric_limits<double>::infinity();
  const auto look = [&](const Shape& own, const Shape& rest, Vec2& on_own, Vec2& on_rest) {
    for (const Vec2 point : points_of(own)) {
      const Gap gap = gap_between(Shape::circle(point, own.radius), rest);
      if (gap.distance >= least) continue;

      least = gap.distance;
      on_own = point - gap.normal * own.radius;
      on_rest = on_own - gap.normal * gap.distance;
    }
  };
  look(finding.who.shape, finding.other.shape, finding.nearest_on_who, finding.nearest_on_other);
  look(finding.other.shape, finding.who.shape, finding.nearest_on_other, finding.nearest_on_who);
}

double gap_ahead_of(const Stage& stage, const Finding& finding) {
  constexpr double ticks = ticks_per_second / 2.0;
  const auto onward = [&](const Party& party) {
    const Parts& parts = stage.kinds[party.kind].parts;
    return motion_of(parts, hitbox_numbered(parts, *party.number), {party.at}, party.motion * ticks,
                     ticks);
  };
  return closest_approach(finding.who.shape, onward(finding.who), finding.other.shape,
                          onward(finding.other))
      .distance;
}

}  // namespace

bool Finding::is_phantom() const {
  return reason == Reason::hit && pictures && !pictures->touch &&
         (row.effect == Effect::damage || row.effect == Effect::break_);
}

Rect Finding::focus() const {
  const Rect both = who.shape.bounds().united(other.shape.bounds());
  if (bounce && !bounce->zones.empty()) return both;

  const double smaller = std::min(length(who.shape.reach()), length(other.shape.reach()));
  const Rect near = Rect{nearest_on_who, nearest_on_who}
                        .united({nearest_on_other, nearest_on_other})
                        .grown(std::max(2 * smaller, 80.0));
  if (near.contains(both.min) && near.contains(both.max)) return both;

  const Rect close = near.grown(-std::max(80 - std::max(2 * smaller, 32.0), 0.0));
  return {{std::max(both.min.x, close.min.x), std::max(both.min.y, close.min.y)},
          {std::min(both.max.x, close.max.x), std::min(both.max.y, close.max.y)}};
}

std::optional<Explanation> explain(const RunLog& log, const World& before, const Pairing& pair) {
  return explain_encounter(log, before, pair, 1);
}

std::optional<Explanation> explain_encounter(const RunLog& log, World world, const Pairing& pair,
                                             int ticks) {
  std::optional<Explanation> best;
  Stepper stepper;
  World before;
  for (int played = 0; played < ticks && !world.over(); ++played) {
    before = world;
    const Events& events = play_logged_tick(log, stepper, world);
    std::optional<Explanation> now = explain_played(
        {*log.stage_at(before.tick), before, world, events, log.inputs.at(world.tick)}, pair);
    apply_tunings(log, world);

    if (!now) continue;

    const auto farness = [](const Finding& finding) {
      return std::tuple(finding.reason != Reason::hit, finding.reason == Reason::no_hitbox,
                        finding.gap);
    };
    if (!best || farness(now->chief()) < farness(best->chief())) best = std::move(now);
    if (best->chief().reason == Reason::hit) break;
  }
  if (!best) return best;

  Finding& chief = best->findings.front();
  find_nearest_points(chief);
  if (chief.reason == Reason::hit)
    chief.gap_ahead = gap_ahead_of(*log.stage_at(best->tick - 1), chief);
  return best;
}

void add_pictures(Finding& finding, const Stage& stage, PictureChecker& checker) {
  finding.pictures = checker.check(stage, finding.who, finding.other);
  if (finding.is_phantom()) put_phantom_into_words(finding);
}

World posed_at(const RunLog& log, const World& before, const Finding& finding) {
  const Stage& stage = *log.stage_at(before.tick);
  World posed = before;
  begin_tick(stage, posed, log.inputs.at(before.tick + 1));

  std::unordered_map<Key, Vec2> starts;
  for_each_body(stage, before, {}, [&](const Body& body) { starts[body.key] = body.in_view; });
  move_bodies(stage, posed, ~CategoryMask{0}, [&](const Body& body) {
    if (body.key == finding.who.key) return finding.who.at - posed.camera;
    if (body.key == finding.other.key) return finding.other.at - posed.camera;
    return starts[body.key] + body.motion * finding.time;
  });
  turn_back(posed, 1 - finding.time);
  return posed;
}

}  // namespace kasuri
