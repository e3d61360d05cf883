#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <utility>
#include "runtime/stage/stage.hpp"

namespace kasuri {

enum class EventKind : std::uint8_t {
  // Contacts, in the order of Effect.
  damage,
  bounce,
  break_,
  collect,
  graze,
  notify,

  fire,       ///< `who` fired the bullet `other`.
  wall,       ///< `who` bounced off an edge.
  destroyed,  ///< `who` ran out of health, by `other`'s doing.
  explode,    ///< The blast of `who` went off.
  launch,     ///< `who` left the bar `other`.
  phase,      ///< `who` began its next phase.
  life_lost,  ///< `who` was the last of its category.
  respawn,    ///< `who` is back.

  // Only a level with triggers has the rest.
  enter,    ///< `who` appeared, and some trigger waits for its like.
  timeout,  ///< The phase or the lifetime of `who` ran out of time.
  wiped,    ///< `who` was the last of its group.
  trigger,  ///< A trigger's actions ran. `who` is the object of its event, or 0.
  rollback  ///< The stage went back to its checkpoint. `who` is 0.
};

/// As `kasuri run --events` has it.
std::string_view name_of(EventKind kind);

struct Event {
  Key who = 0;
  Key other = 0;                    ///< 0 when there is none.
  float time = 1;                   ///< The fraction of the tick.
  std::uint32_t detail = no_index;  ///< Into Events::details. Only a `notify` may have none.
  std::uint16_t row = 0;  ///< A contact's row of the collision table, or a trigger's index.
  EventKind kind = EventKind::notify;

  bool is_contact() const { return kind <= EventKind::notify; }
};

/// More about an event. Positions are on the field, at the event's moment.
struct Detail {
  std::uint32_t who_kind = no_index;
  std::uint32_t other_kind = no_index;
  Vec2 who_at;
  Vec2 other_at;
  Vec2 velocity_in;  ///< Of `who`, before and after.
  Vec2 velocity_out;
  std::uint32_t who_hitbox = 0;  ///< By number: see clips.hpp.
  std::uint32_t other_hitbox = 0;
  int zone = -1;  ///< On a zone's bounce.
  double angle =
      0;  ///< In [0, 360): on `fire` the bullet's; on `destroyed`, that for a clip for dying.
  double speed = 0;
  bool who_hurt = false;
  bool other_hurt = false;
  Flip flip = Flip::none;  ///< On `destroyed`, as in Pose.
};

/// The names of the two hitboxes of a contact. Each is empty if it has none.
std::pair<std::string_view, std::string_view> hitbox_names(const Stage& stage, const Event& event,
                                                           const Detail* detail);

/// What came of one occasion that a trigger waits for.
struct TriggerVerdict {
  enum class Kind : std::uint8_t {
    fired,
    denied,  ///< Its `if` gave 0.
    spent    ///< It had fired as many `times` as it can.
  };

  std::uint32_t trigger = 0;
  Kind kind = Kind::fired;
  std::uint32_t cause = no_index;  ///< Into Events::list, for an occasion that is an event.
  std::uint32_t readings = 0;  ///< Into Events::readings: one for each counter term of its `if`.
};

/// What happened in one tick, in order.
struct Events {
  std::vector<Event> list;
  std::vector<Detail> details;
  std::vector<TriggerVerdict> verdicts;
  std::vector<double> readings;

  const Detail* detail(const Event& event) const {
    return event.detail == no_index ? nullptr : &details[event.detail];
  }
};

}  // namespace kasuri
