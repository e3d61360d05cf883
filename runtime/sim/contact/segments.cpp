#include "runtime/sim/contact/segments.hpp"

#include <cmath>

#include "runtime/sim/contact/touch.hpp"
#include "runtime/sim/motion/paths.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {

namespace {

/// With less room than this between a wall and something that closes in, a ball is squeezed out.
constexpr double least_room = 1;

/// Two walls that move together differ by less than this, which is rounding.
constexpr double least_closing = 1e-3;

/// A ball that is turned so often on one spot is wedged among three things or more.
constexpr std::uint32_t most_stalls = 8;

/// Whether it has gone less than `room` from the surface that it last met.
bool is_still_at_last(const Segment& segment, double time, Vec2 normal, double room) {
  return std::abs(dot(segment.motion - segment.last.motion, normal)) * (time - segment.began) <
         room;
}

/// Whether that surface is on its other side too. `facing` is the cosine of how squarely.
bool is_pinched(const Segment& segment, double time, Vec2 normal, double room, double facing) {
  return dot(segment.last.normal, normal) < -facing &&
         is_still_at_last(segment, time, normal, room);
}

/// In a corner that moves, both walls shove a ball. Each would otherwise undo the other's shove.
Vec2 shoved_by_last_too(const Segment& segment, double time, Vec2 velocity, Vec2 motion,
                        Vec2 normal) {
  const Surface& last = segment.last;
  const double closing = dot(last.motion - motion, last.normal);
  const Vec2 along{-normal.y, normal.x};
  const double gain = dot(along, last.normal);
  if (closing <= 0 || std::abs(gain) < 0.5 || dot(velocity, last.normal) < 0 ||
      !is_still_at_last(segment, time, last.normal, contact_slop)) {
    return motion;
  }
  return motion + along * (closing / gain);
}

}  // namespace

void start_segment(const Tick& tick, Slot slot, double time, Vec2 motion, Vec2 shift) {
  Segment& segment = *tick.segment(slot);
  time = std::max(time, segment.began);
  const double gone = length(segment.motion - segment.last.motion) * (time - segment.began);
  segment.stalls = gone < contact_slop ? segment.stalls + 1 : 0;
  segment.from = position_at(tick, slot, time) + shift;
  segment.began = time;
  segment.motion = ++segment.turns < limits::bounces_per_tick ? motion : segment.last.motion;

  const Actor& actor = *tick.actor(slot);
  tick.set_at(slot, segment.from + segment.motion * (1 - time));
  tick.set_motion(slot, actor.is_resting() ? motion : actor.velocity + segment.carried);
}

void leave_surface(const Tick& tick, Slot slot, double time, const Surface& surface) {
  Segment& segment = *tick.segment(slot);
  const Vec2 velocity = tick.actor(slot)->velocity;
  Vec2 motion = velocity + segment.carried;
  const double closing = dot(surface.motion - motion, surface.normal);
  if (closing > 0) motion += surface.normal * closing;
  if (!tick.stage.faults.gaps_are_taken_for_still) {
    motion = shoved_by_last_too(segment, time, velocity, motion, surface.normal);
  }

  segment.last = surface;
  if (tick.stage.faults.gaps_are_taken_for_still) segment.last.motion = {};
  start_segment(tick, slot, time, motion);
}

Squeeze squeeze_at(const Tick& tick, Slot slot, double time, const Surface& surface) {
  const Segment& segment = *tick.segment(slot);
  const Surface& last = segment.last;
  const Vec2 normal = surface.normal;

  bool closes = dot(surface.motion - last.motion, normal) > least_closing;

  // Of two that are alike, the one that moves faster over the field is what squeezes.
  const bool is_faster = dot(surface.motion + last.motion + tick.scrolled * 2, normal) >= 0;
  bool gives =
      closes && (surface.firmness == last.firmness ? is_faster : surface.firmness > last.firmness);
  if (tick.stage.faults.gaps_are_taken_for_still) {
    gives = dot(surface.motion, normal) > 1e-9;
    closes = gives || tick.actor(slot)->bouncing.shoved == tick.world.tick;
  } else if (segment.stalls >= most_stalls && surface.firmness >= Firmness::bar) {
    return Squeeze::gives_way;
  }

  if (gives && is_pinched(segment, time, normal, least_room, 0.5)) return Squeeze::gives_way;
  if (!closes && is_pinched(segment, time, normal, contact_slop, 0.99))
    return Squeeze::fits_exactly;
  return Squeeze::none;
}

Vec2 way_along(Vec2 velocity, Vec2 normal) {
  const Vec2 along{-normal.y, normal.x};
  const double speed = dot(velocity, along);
  if (std::abs(speed) > 1e-6) return speed > 0 ? along : -along;
  return along.y < 0 || (along.y == 0 && along.x < 0) ? along : -along;
}

void slide(const Tick& tick, Slot slot, double time, const Surface& surface) {
  const Actor& actor = *tick.actor(slot);
  deflect(tick, slot, way_along(actor.velocity, surface.normal) * length(actor.velocity));

  Vec2 motion = actor.velocity;
  if (!tick.stage.faults.gaps_are_taken_for_still) {
    motion += tick.segment(slot)->carried;
    motion += surface.normal * dot(surface.motion - motion, surface.normal);
  }
  start_segment(tick, slot, time, motion);
}

}  // namespace kasuri
