#include "editor/lab/marks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "editor/lab/logic_words.hpp"
#include "editor/lab/roles.hpp"
#include "runtime/sim/step.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/geometry/hash.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

constexpr int bystander_marks_per_tick = 4;
constexpr int player_marks_per_tick = 16;

std::optional<MarkKind> mark_kind_of(const Stage& stage, const Event& event, const Detail& detail) {
  switch (event.kind) {
    case EventKind::damage:
    case EventKind::break_:
      return MarkKind::hit;
    case EventKind::bounce:
      return MarkKind::bounce;
    case EventKind::graze:
      return MarkKind::graze;
    case EventKind::collect:
      return MarkKind::pickup;
    case EventKind::life_lost:
      return MarkKind::death;
    case EventKind::destroyed:
      if (is_controlled(stage, detail.who_kind)) return MarkKind::death;
      return std::nullopt;
    default:
      return std::nullopt;
  }
}

/// An object's end says by whom, but only the contact before it says of what kind, and by which
/// row.
void name_the_cause(Mark& death, const Events& events) {
  for (const Event& event : events.list) {
    const bool hurts = event.kind == EventKind::damage || event.kind == EventKind::break_;
    if (!hurts || std::minmax(event.who, event.other) != std::minmax(death.who, death.other))
      continue;

    const Detail& detail = *events.detail(event);
    death.other_kind = event.who == death.who ? detail.other_kind : detail.who_kind;
    death.row = event.row;
  }
}

std::string type_of_kind(const Stage& stage, std::uint32_t kind) {
  return kind < stage.kinds.size() ? stage.kinds[kind].type : "something";
}

}  // namespace

void add_marks(std::vector<Mark>& marks, const Stage& stage, int tick, const Events& events) {
  const auto first = static_cast<std::ptrdiff_t>(marks.size());
  int bystanders = 0;
  int players = 0;
  std::uint32_t running = no_index;

  for (const Event& event : events.list) {
    if (event.kind == EventKind::trigger) running = event.row;
    const Detail* detail = events.detail(event);
    if (detail == nullptr) continue;
    const std::optional<MarkKind> kind = mark_kind_of(stage, event, *detail);
    if (!kind) continue;

    const bool player = *kind == MarkKind::death || is_controlled(stage, detail->who_kind) ||
                        is_controlled(stage, detail->other_kind);
    if (*kind == MarkKind::death) {
      // A ship's end is told twice: it is destroyed, and then a life is lost.
      const bool told = std::any_of(marks.begin() + first, marks.end(), [&](const Mark& mark) {
        return mark.kind == MarkKind::death && mark.who == event.who;
      });
      if (told) continue;
    } else if (player ? ++players > player_marks_per_tick
                      : ++bystanders > bystander_marks_per_tick) {
      continue;
    }
    marks.push_back({tick, *kind, player, event.who, event.other, detail->who_kind,
                     detail->other_kind, detail->who_at, std::nullopt});
    if (event.is_contact()) marks.back().row = event.row;
    if (*kind == MarkKind::death) name_the_cause(marks.back(), events);
    if (event.kind == EventKind::destroyed && event.other == 0) marks.back().trigger = running;
  }
}

std::string describe(const Stage& stage, const Mark& mark) {
  const std::string who = type_of_kind(stage, mark.who_kind);
  const std::string other = type_of_kind(stage, mark.other_kind);
  switch (mark.kind) {
    case MarkKind::death:
      if (mark.trigger < stage.triggers.size())
        return fmt::format("{} destroyed by {}", who, trigger_title(stage, mark.trigger));
      if (mark.other == 0) return who + " lost";
      return fmt::format("{} destroyed by {}", who, mark.row ? other : "a blast");
    case MarkKind::hit:
      return fmt::format("{} and {} hit", who, other);
    case MarkKind::phantom:
      return fmt::format("{} and {} hit, but their pictures never touched", who, other);
    case MarkKind::graze:
      return fmt::format("{} grazes {}", who, other);
    case MarkKind::bounce:
      return fmt::format("{} bounces off {}", who, other);
    case MarkKind::pickup:
      break;
  }
  return fmt::format("{} collects {}", who, other);
}

std::string describe(const Stage& stage, const Events& events, const Event& event) {
  if (event.kind == EventKind::trigger) return trigger_title(stage, event.row) + " acts";
  if (event.kind == EventKind::rollback) return "the stage goes back to its checkpoint";

  const Detail* detail = events.detail(event);
  if (detail == nullptr) {
    return fmt::format("{} touches {}", stage.id_of(event.who), stage.id_of(event.other));
  }

  const std::string who = type_of_kind(stage, detail->who_kind);
  const std::string other = type_of_kind(stage, detail->other_kind);
  const std::string leaving = rounded_text(turn_between(0, angle_of(detail->velocity_out))) + "°";
  switch (event.kind) {
    case EventKind::damage:
      return fmt::format("{} and {} hit", who, other);
    case EventKind::bounce:
    case EventKind::break_:
      return fmt::format("{} bounces off {} at {}", who, other, leaving);
    case EventKind::wall:
      return fmt::format("{} bounces off the edge at {}", who, leaving);
    case EventKind::collect:
      return fmt::format("{} collects {}", who, other);
    case EventKind::graze:
      return fmt::format("{} grazes {}", who, other);
    case EventKind::fire:
      return fmt::format("{} fires {}", who, other);
    case EventKind::destroyed:
      return who + " is destroyed";
    case EventKind::life_lost:
      return who + " is lost";
    case EventKind::notify:
      return fmt::format("{} touches {}", who, other);
    case EventKind::phase:
      return fmt::format("{} begins {}", who, phase_title(stage.kinds[detail->who_kind]));
    case EventKind::enter:
      return who + " enters";
    case EventKind::timeout:
      return who + " runs out of time";
    case EventKind::wiped:
      return fmt::format("the last {} of its group is gone", who);
    default:
      return fmt::format("{}: {}", who, name_of(event.kind));
  }
}

bool went_back(const Events& events) {
  return std::ranges::find(events.list, EventKind::rollback, &Event::kind) != events.list.end();
}

std::uint64_t event_identity(const Stage& stage, const Events& events, const Event& event) {
  if (event.kind >= EventKind::enter && event.kind <= EventKind::wiped) return 0;

  std::uint64_t hash = mix(mix(event.who, event.other), static_cast<std::uint64_t>(event.kind));
  if (event.kind == EventKind::trigger) {
    // Not by its index, its name or its numbers, which an edit can change with no effect on play.
    const TriggerLink& trigger = stage.triggers[event.row];
    hash = mix(hash, static_cast<std::uint64_t>(trigger.cause));
    if (!trigger.actions.empty())
      hash = mix(hash, static_cast<std::uint64_t>(trigger.actions[0].verb));
  }
  if (event.kind == EventKind::bounce || event.kind == EventKind::break_) {
    const Vec2 out = events.detail(event)->velocity_out;
    hash = mix(hash, static_cast<std::uint64_t>(std::llround(out.x * 1000)));
    hash = mix(hash, static_cast<std::uint64_t>(std::llround(out.y * 1000)));
  }
  return hash;
}

std::string clock_text(int tick) {
  const int tenths = tick * 10 / ticks_per_second;
  return fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
}

std::string rounded_text(double number) {
  double scale = 100;
  while (scale < 1e5 && number != 0 && std::round(number * scale) == 0) {
    scale *= 10;
  }
  // Adding zero turns -0 into 0.
  return number_text(std::round(number * scale) / scale + 0.0);
}

}  // namespace kasuri
