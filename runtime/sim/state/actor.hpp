#pragma once

#include <cstdint>

#include "runtime/stage/stage.hpp"

namespace kasuri {

/// How far an object has come along its path.
struct PathProgress {
  Vec2 origin;             ///< Where the path began.
  std::int32_t since = 0;  ///< The tick on which it did.

  /// Bounces reflect the rest of a path. This is where its x axis points after them all.
  Vec2 x_axis{1, 0};
  bool mirrored = false;
};

enum class Rest : std::uint8_t {
  none,
  served,  ///< It waits for its first launch.
  caught   ///< A sticky bar holds it.
};

/// What an object follows: a child or an option its parent, a beam its owner, and a resting ball
/// its bar.
struct Attachment {
  Key holder = 0;
  std::uint32_t holder_pool = 0;
  std::uint32_t holder_order = 0;
  std::uint32_t child = no_index;  ///< Which of its holder's Kind::children it is.

  /// The kind whose children have it. The links of a chain are not the children of their holders'
  /// kinds.
  std::uint32_t chain_of = no_index;
  std::uint16_t link = 0;   ///< How many links come before it.
  std::uint16_t depth = 0;  ///< Above 0 for a child, a beam, and all that hangs from one.
  float aim = 0;            ///< For a beam: its angle from its owner's.
  float swerve = 0;         ///< How hard turning bends its path on this tick, in px a tick squared.
  bool is_option = false;
  bool is_left = false;  ///< A beam that was fired as its owner ended, and has no holder.
  Rest rest = Rest::none;
  std::int32_t rest_since = 0;

  /// Where a ball rests, from the centre of a holder that is level, and not stretched. At any depth
  /// above 0: where it takes its holder to be.
  Vec2 seat;
};

/// The ticks that its timed parts count from: its birth, or the phase or event that last set them.
struct Clocks {
  std::int32_t phase = 0;
  std::int32_t homing = 0;
  std::int32_t lifetime = 0;
  std::int32_t armed = 0;  ///< When it was last given weapons.
  std::int32_t hurt = 0;
  std::int32_t rearmed = 0;  ///< When a trigger last changed its weapons.
};

struct Bouncing {
  Key shoved_by = 0;  ///< What pushed it on the tick `shoved`.
  std::int32_t shoved = 0;
  std::uint32_t count = 0;
  std::uint32_t idle = 0;  ///< Bounces since it last hurt something.
};

/// One effect of a pickup.
struct Boost {
  float factor = 1;
  std::int32_t until = 0;  ///< The last tick that it holds on; 0 for none.
};

struct Boosts {
  Boost weapon;
  Boost width;
  Boost speed;
  Boost sticky;
  Boost pierce;
};

/// Null for a power that is given at once, and does not last.
constexpr Boost Boosts::* boost_of(Power power) {
  if (power == Power::weapon) return &Boosts::weapon;
  if (power == Power::width) return &Boosts::width;
  if (power == Power::speed) return &Boosts::speed;
  if (power == Power::sticky) return &Boosts::sticky;
  return power == Power::pierce ? &Boosts::pierce : nullptr;
}

struct Guns {
  std::uint32_t state = no_index;    ///< Into State::firing, once there is something to remember.
  std::uint32_t shot_by = no_index;  ///< For a bullet: the gun that accelerates or curves it.
  GunRange given;                    ///< By a pickup, while Boosts::weapon holds.
  bool obeys = false;        ///< It fires with the player: it is controlled, or an option of one.
  bool triggered = false;    ///< It obeys, and is to fire on this tick.
  bool are_barrels = false;  ///< It entered as a child, so its angles go by its picture.
  bool mirrored = false;     ///< For a bullet: a flipped child fired it, so it turns the other way.
};

/// Which clip is playing, and where the picture faces.
struct Showing {
  std::int32_t since = 0;  ///< The tick on which the clip's first frame showed.
  Occasion occasion = Occasion::idle;
  bool fired = false;  ///< On the tick before, so that its clip is yet to begin.
  bool was_hurt = false;
  Flip flip = Flip::none;  ///< As in Pose,
  float veer = 0;          ///< as is this, unless it is yet to be worked out from `before`.
  float before_x = 0;
  float before_y = 0;
  float heading_x = 0;
  float heading_y = 0;
  float turn = 0;  ///< As in Pose.
  float turning = 0;
  float spun = 0;  ///< What keeps a new `spin` from making its angle jump.

  Vec2 heading() const { return {heading_x, heading_y}; }

  /// The degrees that `heading` turned by in the last tick.
  float veered() const {
    if (before_x == 0 && before_y == 0) return veer;

    // A thing that turns right round does so at once, since neither way round is the nearer.
    const double turned = turn_between(angle_of({before_x, before_y}), angle_of(heading()));
    return std::abs(turned) < 179.9 ? static_cast<float>(turned) : 0;
  }

  void set_veer(float degrees) {
    veer = degrees;
    before_x = before_y = 0;
  }

  void head_for(Vec2 way) {
    heading_x = static_cast<float>(way.x);
    heading_y = static_cast<float>(way.y);
  }

  /// Adds this to the pose that an object has on a tick.
  void complete(Pose& pose, const Parts& parts, int tick) const {
    pose.heading = heading();
    pose.veer = veered();
    pose.flip = flip;
    pose.turn = turn + handedness(flip) * spun;
    pose.turning = turning;
    if (parts.clips.empty()) return;

    const int clip = parts.clip_for[occasion];
    pose.frame = frame_at(parts, clip >= 0 ? clip : parts.clip_for[Occasion::idle], tick - since);
  }
};

/// The state of an object that does more than fly straight.
struct Actor {
  std::uint32_t index = 0;  ///< In its pool.
  float heading = 180;      ///< Its direction when it has no velocity to tell by.
  Vec2 velocity;            ///< Its own, before scrolling, sway and steering are added.
  Vec2 swayed;              ///< How far its sway has taken it from where it would be.
  Vec2 clamped;             ///< What a clamping edge has added to its motion on this tick.
  bool on_field = false;    ///< The scroll carries it along.
  bool carries = false;     ///< A child or a beam has hung from it.

  std::int32_t grace_until = -1;  ///< The last tick on which nothing can hurt it.
  std::int32_t inside_until =
      0;                  ///< The last tick on which it was still inside what it came back in.
  std::int32_t life = 0;  ///< Differs each time that it comes back, so that its bullets' keys do.
  std::int32_t shielded_until = 0;  ///< The last tick on which its `shields` were counted:
  std::int32_t shields = 0;         ///< the children that keep it from harm.

  PathProgress path;
  Attachment attachment;
  Clocks since;
  Bouncing bouncing;
  Boosts boosts;
  Guns guns;
  Showing showing;

  bool is_child() const { return attachment.child != no_index; }
  bool follows() const { return is_child() || attachment.depth > 0; }
  bool is_carried() const { return follows() && !attachment.is_left; }

  /// A child or a beam. Only its holder says where it is, and no edge does.
  bool is_fixed() const { return attachment.depth > 0 && !attachment.is_option; }
  bool is_shielded(int tick) const { return shields > 0 && shielded_until >= tick; }
  bool is_resting() const { return attachment.rest != Rest::none; }
  bool is_serving() const { return attachment.rest == Rest::served; }
};

}  // namespace kasuri
