#include "editor/document/entries.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "editor/document/number_text.hpp"
#include "editor/document/object_edits.hpp"
#include "runtime/sim/step.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {
namespace {

int within_play(double tick) {
  return static_cast<int>(std::clamp<double>(tick, 0, limits::ticks));
}

/// Rounded down, so that the entry does not slip to the next tick.
double scroll_mark(const PlayField& field, int tick) {
  return std::floor(scroll_at(field, tick) * 1000 + 1e-6) / 1000;
}

Object entering(const Level& level, const PlayField& field, Object object, EntryBy by, int tick) {
  const Value& inherited = level.root["types"][object.type]["enter"];
  Value enter = Value::record();
  if (by == EntryBy::tick) enter = enter.with("tick", tick);
  if (by == EntryBy::scroll) enter = enter.with("scroll", scroll_mark(field, tick));

  const Value* own = object.overrides.find("enter");
  if (const Value* condition = (own != nullptr ? *own : inherited).find("if")) {
    enter = enter.with("if", *condition);
  }

  const bool needless = enter.members().empty() && inherited.is_null();
  return with_override(std::move(object), "enter", needless ? Value() : enter);
}

Level with_each_entry(const Level& level, const Selection& objects,
                      const std::function<Object(const Object&, const Parts&, int tick)>& change) {
  const PlayField field = settings_of(level).field;
  return with_each_object(level, objects, [&](std::size_t, const Object& object) {
    const Parts parts = parts_of(level, object);
    return change(object, parts, entry_tick(field, parts, object.at));
  });
}

}  // namespace

EntryBy entry_by(const Enter& enter) {
  if (enter.tick) return EntryBy::tick;
  return enter.scroll ? EntryBy::scroll : EntryBy::view;
}

std::vector<EntryLane> entry_lanes(const Level& level, const Layout& layout) {
  const PlayField field = settings_of(level).field;
  std::map<std::string, std::map<std::pair<int, bool>, EntryGroup>> by_type;

  std::size_t index = 0;
  for (const Object& object : level.objects) {
    const Parts& parts = layout.parts(index);
    const int tick = within_play(entry_tick(field, parts, object.at));
    const double wave = parts.wave ? (parts.wave->count - 1.0) * parts.wave->every : 0;

    const auto scroll = tick > 0 ? entry_scroll(field, parts, object.at) : std::nullopt;
    EntryGroup& group = by_type[object.type][{tick, scroll.has_value()}];
    group.scroll = scroll;
    group.tick = tick;
    group.last = std::max(group.last, within_play(tick + wave));
    group.objects.push_back(index++);
  }

  std::vector<EntryLane> lanes;
  for (auto& [type, groups] : by_type) {
    lanes.push_back({type, {}});
    for (auto& [tick, group] : groups) {
      lanes.back().groups.push_back(std::move(group));
    }
  }

  // Never by time, so that no drag makes lanes change places.
  std::map<std::string_view, std::pair<bool, std::size_t>> ranks;
  for (const Member& type : level.root["types"].members()) {
    ranks.try_emplace(type.key, type.value.has("control"), ranks.size());
  }
  std::ranges::stable_sort(lanes, {}, [&](const EntryLane& lane) { return ranks[lane.type]; });
  return lanes;
}

int stage_ticks(const Settings& settings, const std::vector<EntryLane>& lanes) {
  double last = settings.win.survive.value_or(0);
  if (settings.field.scroll && settings.field.scroll->speed > 0) {
    last = std::max(last, scroll_length(settings.field) / settings.field.scroll->speed);
  }
  for (const EntryLane& lane : lanes) {
    for (const EntryGroup& group : lane.groups) {
      last = std::max<double>(last, group.last);
    }
  }
  return within_play(std::max(last * 1.05 + 3 * ticks_per_second, 20.0 * ticks_per_second));
}

Level with_entries_moved(const Level& level, const Selection& objects, int by) {
  if (by == 0) return level;
  const PlayField field = settings_of(level).field;

  return with_each_entry(level, objects, [&](Object object, const Parts& parts, int tick) {
    const int wanted = within_play(static_cast<double>(tick) + by);
    if (wanted == tick) return object;

    if (field.scroll) {
      const Vec2 at = object.at + view_at(field, wanted).min - view_at(field, tick).min;
      object.at = {rounded_to(at.x, 0.001), rounded_to(at.y, 0.001)};
    }

    const EntryBy way = entry_by(parts.enter);
    if (way == EntryBy::view && tick > 0) return object;
    if (way == EntryBy::scroll) return entering(level, field, object, way, wanted);

    const bool from_start = wanted == 0 && !field.scroll;
    return entering(level, field, object, from_start ? EntryBy::view : EntryBy::tick, wanted);
  });
}

Level with_entry_by(const Level& level, const Selection& objects, EntryBy by) {
  const PlayField field = settings_of(level).field;
  return with_each_entry(level, objects, [&](const Object& object, const Parts& parts, int tick) {
    return entry_by(parts.enter) == by ? object : entering(level, field, object, by, tick);
  });
}

}  // namespace kasuri
