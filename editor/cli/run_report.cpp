#include "editor/cli/run_report.hpp"

#include <fmt/core.h>

#include "runtime/replay/event_name.hpp"
#include "runtime/sim/body.hpp"
#include "shared/format/json.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

/// The simulation keeps 32 bits, and further digits would be noise.
double as_kept(double number) {
  return shortest_double(static_cast<float>(number));
}

Value pair_as_kept(Vec2 pair) {
  return Vec2{as_kept(pair.x), as_kept(pair.y)};
}

Value body_value(const Stage& stage, const Body& body) {
  const Kind& kind = stage.kinds[body.kind];
  Value value = Value::record({{"id", stage.id_of(body.key)},
                               {"type", kind.type},
                               {"at", pair_as_kept(body.at)},
                               {"velocity", pair_as_kept(body.velocity)},
                               {"health", as_kept(body.health)}});
  if (kind.turned || kind.parts.spin != 0 || kind.has_turn) {
    value = value.with("angle", wrap_degrees(as_kept(picture_angle(kind.parts, body))));
  }
  if (const FrameId frame = frame_of(kind.parts, body); frame.clip >= 0) {
    value = value.with("clip", kind.parts.clips[static_cast<std::size_t>(frame.clip)].first)
                .with("frame", frame.frame);
  }
  return kind.phase_name().empty() ? value : value.with("phase", kind.phase_name());
}

}  // namespace

Value event_value(const Stage& stage, int tick, const Event& event, const Detail* detail) {
  std::vector<Member> members{{"tick", tick},
                              {"kind", name_of(event.kind)},
                              {"who", event.who == 0 ? Value() : stage.id_of(event.who)},
                              {"other", event.other == 0 ? Value() : stage.id_of(event.other)}};

  if (event.is_contact()) members.push_back({"row", int{event.row}});
  if (event.kind == EventKind::trigger) members.push_back({"trigger", int{event.row}});
  if (const std::string_view name = name_in(stage, event, detail); !name.empty()) {
    members.push_back({"name", name});
  }
  const auto [own, theirs] = hitbox_names(stage, event, detail);
  if (!own.empty()) members.push_back({"who_hitbox", own});
  if (!theirs.empty()) members.push_back({"other_hitbox", theirs});
  if (detail != nullptr && detail->zone >= 0) members.push_back({"zone", detail->zone});
  if (event.kind == EventKind::bounce || event.kind == EventKind::break_) {
    members.push_back({"sound", "bounce"});
  }
  if (event.kind == EventKind::fire) {
    const double angle = as_kept(detail->angle);
    members.push_back({"angle", angle < 360 ? angle : 0});
    members.push_back({"speed", as_kept(detail->speed)});
  }
  return Value::record(std::move(members));
}

std::string event_line(const Value& event) {
  std::string line = fmt::format("tick {}: {}", event["tick"].number(), event["kind"].text());
  for (const Member& member : event.members().subspan(2)) {
    if (!member.value.is_null()) line += fmt::format(" {}={}", member.key, json_line(member.value));
  }
  return line + "\n";
}

Value run_value(const Stage& stage, const World& world) {
  std::vector<Value> objects;
  for (const Body& body : bodies(stage, world)) {
    objects.push_back(body_value(stage, body));
  }

  std::vector<Member> counters;
  counters.reserve(world.counters.size());
  for (const double value : world.counters) {
    counters.push_back({stage.settings.counters[counters.size()].first, value});
  }

  const Value run = Value::record({{"ticks", world.tick},
                                   {"outcome", name_of(world.outcome)},
                                   {"score", static_cast<double>(world.score)},
                                   {"lives", world.lives},
                                   {"contacts", Value::whole(world.contacts)},
                                   {"hash", hash_digits(hash_of(world))},
                                   {"counters", Value::record(std::move(counters))},
                                   {"camera", pair_as_kept(world.camera)},
                                   {"objects", Value::list(std::move(objects))}});
  return world.fault.empty() ? run : run.with("fault", world.fault);
}

std::string run_summary(const World& world) {
  return fmt::format("{} after {} ticks: score {}, lives {}, contacts {}, objects {}, hash {}\n",
                     name_of(world.outcome), world.tick, world.score, world.lives, world.contacts,
                     world.object_count(), hash_digits(hash_of(world)));
}

}  // namespace kasuri
