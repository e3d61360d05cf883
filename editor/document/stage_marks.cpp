#include "editor/document/stage_marks.hpp"

#include <algorithm>
#include <map>

#include "editor/document/logic_names.hpp"
#include "editor/document/number_text.hpp"
#include "editor/document/phrases.hpp"

namespace kasuri {
namespace {

StageMark::Kind mark_kind_of(const Action& action) {
  if (action.scroll) return action.scroll == "0" ? StageMark::Kind::hold : StageMark::Kind::speed;
  return action.checkpoint == true ? StageMark::Kind::checkpoint : StageMark::Kind::other;
}

Value cause_at(const PlayField& field, int tick, bool by_scroll) {
  if (!by_scroll) return Value::record({{"tick", tick}});
  return Value::record({{"scroll", rounded_to(scroll_at(field, tick), 0.01)}});
}

}  // namespace

std::vector<StageMark> stage_marks(const Settings& settings) {
  std::map<std::pair<int, bool>, StageMark> found;
  for (std::size_t i = 0; i < settings.triggers.size(); ++i) {
    const When& when = settings.triggers[i].when;
    const bool by_scroll = when.scroll && settings.field.scroll;
    if (!when.tick && !by_scroll) continue;

    const double distance = std::min(when.scroll.value_or(0), scroll_length(settings.field));
    const int tick = by_scroll ? tick_of_scroll(settings.field, distance) : when.tick.value_or(0);
    StageMark& mark = found[{tick, by_scroll}];
    mark.tick = tick;
    if (by_scroll) mark.scroll = distance;
    mark.triggers.push_back(i);
    for (const Action& action : settings.triggers[i].actions) {
      mark.kind = std::max(mark.kind, mark_kind_of(action));
    }
  }

  std::vector<StageMark> marks;
  marks.reserve(found.size());
  for (auto& [moment, mark] : found) {
    marks.push_back(std::move(mark));
  }
  return marks;
}

Level with_stage_mark(const Level& level, StageMark::Kind kind, int tick) {
  const PlayField field = settings_of(level).field;
  const double speed = field.scroll.value_or(Scroll()).speed;
  const auto trigger = [&](const char* name, const char* verb, const Value& value) {
    return Value::record({{"name", name},
                          {"when", cause_at(field, tick, field.scroll.has_value())},
                          {"do", Value::list({Value::record({{verb, value}})})}});
  };

  switch (kind) {
    case StageMark::Kind::speed:
      return with_trigger(level, trigger("Scroll change", "scroll", speed * 2));
    case StageMark::Kind::checkpoint:
      return with_trigger(level, trigger("Checkpoint", "checkpoint", true));
    case StageMark::Kind::hold:
      return with_trigger(with_trigger(level, trigger("Hold", "scroll", 0)),
                          trigger("End of the hold", "scroll", speed).with("after", 300));
    default:
      return with_trigger(level, trigger("Message", "text", "WARNING"));
  }
}

Level with_mark_moved(const Level& level, const StageMark& mark, int tick) {
  const PlayField field = settings_of(level).field;
  std::vector<Change> changes;
  changes.reserve(mark.triggers.size());
  for (const std::size_t index : mark.triggers) {
    const bool by_scroll = level.root["triggers"].item(index)["when"].has("scroll");
    changes.push_back({Place() / "triggers" / index / "when", cause_at(field, tick, by_scroll)});
  }
  return with_changes(level, changes);
}

Level without_mark(const Level& level, const StageMark& mark) {
  std::vector<Place> causes;
  causes.reserve(mark.triggers.size());
  for (const std::size_t index : mark.triggers) {
    causes.push_back(Place() / "triggers" / index / "when");
  }
  return without_logic_needing(level, causes);
}

}  // namespace kasuri
