#include "editor/lab/explain.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "editor/lab/finding_words.hpp"
#include "editor/lab/roles.hpp"
#include "editor/lab/track.hpp"
#include "runtime/sim/probe.hpp"

namespace kasuri {
namespace {

/// Objects further apart than this are measured as they stand, and not within the tick.
constexpr double plainly_apart = 32;

/// One hitbox of an object during a tick.
struct Side {
  const Track& track;
  Collider collider;  ///< For the object at the origin.

  Shape at(double time) const { return collider.shape.moved(track.at(time)); }
};

Colliders centred_colliders(const Stage& stage, const Track& track) {
  return stage.kinds[track.body.kind].colliders(moved_to(track.body, {}));
}

Party party_of(const Stage& stage, const Side& side, Vec2 at) {
  const Body& body = side.track.body;
  const Kind& kind = stage.kinds[body.kind];
  return {body.key,
          body.kind,
          kind.type,
          stage.categories[side.collider.category].name,
          at,
          side.collider.shape.moved(at),
          side.track.at(1) - side.track.at(0),
          place_of_part(stage, body.key, body.kind, "hitboxes") / side.collider.index};
}

Finding finding_at(const Stage& stage, Reason reason, const Side& who, const Side& other,
                   double time) {
  Finding finding;
  finding.reason = reason;
  finding.time = time;
  finding.who = party_of(stage, who, who.track.at(time));
  finding.other = party_of(stage, other, other.track.at(time));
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

Finding miss_between(const PlayedTick& tick, std::size_t row, const Side& who, const Side& other) {
  const Detect detect = tick.stage.rules[row].row.detect;
  const Approach nearest =
      closest_on_tracks(who.track, who.collider.shape, other.track, other.collider.shape);
  const bool ends_overlapping = overlaps(who.at(1), other.at(1));
  const auto found = [&](Reason reason, double time) {
    return finding_at(tick.stage, reason, who, other, time);
  };

  const bool passes = detect == Detect::swept     ? nearest.distance < 0
                      : detect == Detect::overlap ? ends_overlapping
                                                  : center_touches(who.at(1), other.at(1));
  const double tested_at = detect == Detect::swept ? nearest.time : 1;
  if (passes) return found(why_nothing_came(tick, row, who.track, other.track), tested_at);
  if (ends_overlapping && detect == Detect::center) return found(Reason::beside_center, 1);
  if (nearest.distance < 0 && !overlaps(who.at(0), other.at(0))) {
    return found(Reason::tunnelled, nearest.time);
  }
  return found(Reason::too_far, nearest.distance > plainly_apart ? 0 : tested_at);
}

Finding hit_between(const PlayedTick& tick, const Event& event, const Detail& detail,
                    const Track& who, const Track& other) {
  const Side ours{
      who, tick.stage.kinds[who.body.kind].collider(detail.who_hitbox, moved_to(who.body, {}))};
  const Side theirs{other, tick.stage.kinds[other.body.kind].collider(detail.other_hitbox,
                                                                      moved_to(other.body, {}))};
  Finding finding = finding_at(tick.stage, Reason::hit, ours, theirs, event.time);
  if (tick.stage.rules[event.row].row.bounces()) {
    finding.who.motion = detail.velocity_in;
    finding.bounce = {detail.velocity_in, detail.velocity_out, std::nullopt,
                      tick.stage.kinds[other.body.kind].parts.zones};
    if (detail.zone >= 0) finding.bounce->zone = static_cast<std::size_t>(detail.zone);
  }
  return finding;
}

/// Calls `visit` with each pair of hitboxes of two objects.
template <class Visit>
void for_each_side_pair(const Stage& stage, const Track& who, const Track& other, Visit visit) {
  for (const Collider& ours : centred_colliders(stage, who)) {
    for (const Collider& theirs : centred_colliders(stage, other)) {
      visit(Side{who, ours}, Side{other, theirs});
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
    for_each_side_pair(tick.stage, who, other, [&](const Side& a, const Side& b) {
      if (a.collider.category != rule.who || !b.collider.is_in(rule.hits)) return;
      keep_nearer(best, hit ? finding_at(tick.stage, Reason::hit, a, b, event->time)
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
  for_each_side_pair(tick.stage, a, b, [&](const Side& ours, const Side& theirs) {
    keep_nearer(best, finding_at(tick.stage, Reason::no_row, ours, theirs, 0));
  });
  if (best) put_into_words(*best, tick, nullptr);
  return best;
}

/// Lower comes first: the row that was asked for, then what matters more than a graze.
auto rank_of(const Finding& finding, const Pairing& pair) {
  const bool slight = finding.row.effect == Effect::graze || finding.row.effect == Effect::notify;
  return std::tuple(finding.row_index != pair.row, slight, finding.reason != Reason::hit,
                    finding.reason == Reason::too_far, finding.gap);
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

}  // namespace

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
    std::optional<Explanation> now =
        explain_played({*log.stage_at(before.tick), before, world, events}, pair);
    apply_tunings(log, world);

    if (now && now->chief().reason == Reason::hit) return now;
    if (now && (!best || now->chief().gap < best->chief().gap)) best = std::move(now);
  }
  return best;
}

World posed_at(const RunLog& log, const World& before, const Finding& finding) {
  const Stage& stage = *log.stage_at(before.tick);
  World after = before;
  Stepper stepper;
  play_logged_tick(log, stepper, after);

  std::unordered_map<Key, Vec2> motions;
  for_each_body(stage, after, {}, [&](const Body& body) { motions[body.key] = body.motion; });

  World posed = before;
  posed.camera = after.camera;
  move_bodies(stage, posed, ~CategoryMask{0}, [&](const Body& body) {
    if (body.key == finding.who.key) return finding.who.at - posed.camera;
    if (body.key == finding.other.key) return finding.other.at - posed.camera;

    const auto later = motions.find(body.key);
    return body.in_view + (later != motions.end() ? later->second : body.motion) * finding.time;
  });
  return posed;
}

}  // namespace kasuri
