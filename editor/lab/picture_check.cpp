#include "editor/lab/picture_check.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace kasuri {
namespace {

/// Of Stepper::work(), between two pauses on the way to the first hit.
constexpr std::uint64_t approach_effort = 4'000'000;

/// The frame that shows some ticks from now, if the clip plays on.
FrameId frame_after(const Parts& parts, const Passage& passage, double ticks) {
  const FrameId now = frame_of(parts, passage.pose);
  const Frame* frame = find_frame(parts, now);
  if (frame == nullptr || ticks == 0) return now;

  // A pose does not say how long its frame has shown, so one that is not new is taken as half over.
  const std::int64_t shown = frame->starts + (passage.frame_is_new ? 0 : frame->ticks / 2);
  return frame_at(parts, now.clip, std::max<std::int64_t>(shown + std::llround(ticks), 0));
}

/// The fastest that turning moves any point of a picture.
double rim_speed(const Parts& parts, const Pose& pose) {
  const double degrees = std::abs(parts.spin) + std::abs(art_spin(parts));
  return degrees * radians_per_degree * length(picture_size(parts, pose)) * 0.6;
}

bool is_phantom(const PlayedTick& tick, const Mark& hit, PictureChecker& checker) {
  const auto event = std::ranges::find_if(tick.events.list, [&](const Event& each) {
    return each.is_contact() && each.row == hit.row && each.who == hit.who &&
           each.other == hit.other;
  });
  if (event == tick.events.list.end()) return false;

  const std::optional<Track> who = track_of(tick, hit.who);
  const std::optional<Track> other = track_of(tick, hit.other);
  if (!who || !other) return false;

  const std::optional<PictureCheck> check =
      checker.check(tick.stage, passage_of(*who, event->time), passage_of(*other, event->time));
  return check && !check->touch;
}

}  // namespace

Passage passage_of(const Track& track, double time) {
  const Body& body = track.body;
  const Parts& parts = track.kind->parts;

  // It is the way that it came that counts, and not the way that it bounced off.
  const std::vector<Route::Stop>& stops = track.route.stops;
  const auto end =
      std::ranges::lower_bound(stops.begin() + 1, stops.end() - 1, time, {}, &Route::Stop::tick);
  const Vec2 motion = (end->at - (end - 1)->at) / (end->tick - (end - 1)->tick);
  return {body.kind, track.pose(time), motion,
          body.full_health > 0 ? body.health / body.full_health : 1,
          frame_of(parts, body) != frame_of(parts, track.ended)};
}

PosedPicture PictureChecker::picture_after(const Stage& stage, const Passage& passage,
                                           double ticks) {
  const Parts& parts = stage.kinds[passage.kind].parts;
  Pose pose = moved_to(passage.pose, passage.pose.at + passage.motion * ticks);
  pose.age += ticks;
  pose.frame = frame_after(parts, passage, ticks);
  return posed_picture(
      silhouettes_.of(parts, pose, stage.assets, pictures_, {.health = passage.health}), parts,
      pose);
}

std::optional<PictureCheck> PictureChecker::check(const Stage& stage, const Passage& who,
                                                  const Passage& other) {
  PictureCheck check{picture_after(stage, who, 0), picture_after(stage, other, 0), {}, {}};
  const std::optional<PictureGap> now = gap_between(check.who, check.other);
  if (!now) return std::nullopt;

  check.gap = *now;
  check.least = now->distance;
  if (now->distance < seeming_touch) {
    check.touch = 0;
    return check;
  }

  const Parts& ours = stage.kinds[who.kind].parts;
  const Parts& theirs = stage.kinds[other.kind].parts;
  const double speed = length(who.motion - other.motion) + rim_speed(ours, who.pose) +
                       rim_speed(theirs, other.pose) + 1e-9;
  const double longest_step = has_images(ours) || has_images(theirs) ? 1 : fair_ticks;
  const double oldest = std::min(who.pose.age, other.pose.age);

  // No step is long enough to close the gap, so no touch is stepped over.
  for (const double end : {1.0 * fair_ticks, -std::clamp<double>(oldest, 0, fair_ticks)}) {
    double gap = now->distance;
    for (double passed = 0; passed < std::abs(end);) {
      const double safe = std::max(gap - check.least, gap / 3) / speed;
      passed = std::min(passed + std::clamp(safe, 0.02, longest_step), std::abs(end));

      const double ticks = std::copysign(passed, end);
      const std::optional<PictureGap> then =
          gap_between(picture_after(stage, who, ticks), picture_after(stage, other, ticks));
      gap = then ? then->distance : gap;
      check.least = std::min(check.least, gap);
      if (gap >= seeming_touch) continue;

      check.touch = ticks;
      return check;
    }
  }
  return check;
}

Task<std::vector<Mark>> phantoms_among(std::vector<Mark> hits, Playhead playhead,
                                       PictureChecker& checker) {
  std::vector<Mark> phantoms;
  if (hits.empty()) co_return phantoms;

  while (!playhead.seek(hits.front().tick - 1, approach_effort)) {
    co_yield {};
  }
  const RunLog log = playhead.log();
  World world = std::move(playhead).world();
  World before;
  Stepper stepper;
  for (auto hit = hits.begin(); hit != hits.end() && !world.over();) {
    const int tick = world.tick + 1;
    if (hit->tick <= tick) before = world;
    const PlayedTick played{*log.stage_at(tick - 1), before, world,
                            play_logged_tick(log, stepper, world), log.inputs.at(tick)};
    for (; hit != hits.end() && hit->tick <= tick; ++hit) {
      if (is_phantom(played, *hit, checker)) phantoms.emplace_back(*hit).kind = MarkKind::phantom;
      co_yield {};
    }
    apply_tunings(log, world);
    co_yield {};
  }
  co_return phantoms;
}

}  // namespace kasuri
