#include "editor/document/phase_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "editor/document/number_text.hpp"
#include "editor/document/starters.hpp"

namespace kasuri {
namespace {

/// A null value removes.
Value put_at(const Value& record, const Place& place, const Value& value) {
  if (!value.is_null()) return with_at(record, place, value);
  return find_at(record, place) == nullptr ? record : without_at(record, place);
}

Value got_at(const Value& record, const Place& place) {
  const Value* value = find_at(record, place);
  return value == nullptr ? Value() : *value;
}

Place phase_place(std::size_t phase) {
  return Place() / "phases" / (phase - 1);
}

Value with_phases_swapped(const Value& record, std::size_t first) {
  const std::size_t count = record["phases"].items().size();
  if (first == 0 || first >= count) return record;

  Value swapped =
      record.with("phases", with_item_edited(record["phases"], first - 1, ItemEdit::move_down));
  for (const std::size_t phase : {first, first + 1}) {
    for (const char* key : {"health", "after"}) {
      swapped = put_at(swapped, phase_place(phase) / key, got_at(record, phase_place(phase) / key));
    }
  }

  // Each takes its timer along, unless that would leave the first with none to end it.
  const Value earlier = got_at(record, timer_place(count, first));
  const Value later = got_at(record, timer_place(count, first + 1));
  if (later.is_null()) return swapped;
  if (first + 1 == count) swapped = put_at(swapped, phase_place(first) / "set" / "lifetime", {});
  return put_at(put_at(swapped, timer_place(count, first), later), timer_place(count, first + 1),
                earlier);
}

Value with_phase_copied(const Value& record, std::size_t phase) {
  const Value& phases = record["phases"];
  const std::size_t count = phases.items().size();
  const Value& source = phases.item(phase - 1);
  Value result = record.with("phases", with_item_edited(phases, phase - 1, ItemEdit::duplicate));
  const Place copy = phase_place(phase + 1);

  if (source["health"].is_number()) {
    const double next = phases.item(phase)["health"].number();
    const double between = (source["health"].number() + next) / 2;
    result = put_at(result, copy / "health", between < 2 ? between : rounded_to(between, 1));
  }
  if (const Value timer = got_at(record, timer_place(count, phase)); !timer.is_null()) {
    if (phase == count) result = put_at(result, timer_place(count, phase), {});
    result = put_at(result, copy / "after", timer);
  }

  // Triggers tell phases apart by their names.
  const std::string& name = source["name"].text();
  std::string free = name;
  const auto is_taken = [&](const Value& other) { return other["name"].text() == free; };
  for (int number = 2; !name.empty() && std::ranges::any_of(phases.items(), is_taken); ++number) {
    free = fmt::format("{} {}", name, number);
  }
  return name.empty() ? result : put_at(result, copy / "name", free);
}

Value without_phase(const Value& record, std::size_t phase) {
  // The phase before keeps its timer.
  const Value timer = got_at(record, phase_place(phase) / "after");
  const bool has_next = phase < record["phases"].items().size();
  const Value shorter = without_at(record, phase_place(phase));
  return has_next && !timer.is_null() ? put_at(shorter, phase_place(phase) / "after", timer)
                                      : shorter;
}

}  // namespace

std::string phase_title(const Value& phases, std::size_t phase) {
  if (phase == 0) return "Opening";
  const std::string& name = phases.item(phase - 1)["name"].text();
  return name.empty() ? fmt::format("Phase {}", phase) : name;
}

Place timer_place(std::size_t count, std::size_t phase) {
  return phase < count ? phase_place(phase + 1) / "after" : phase_place(phase) / "set" / "lifetime";
}

std::string beginning_text(const Value& record, std::size_t phase) {
  const Value& phases = record["phases"];
  const Value& own = phases.item(phase - 1);
  const auto has_health = [](const Value& one) { return one["set"].has("health"); };

  std::string text;
  if (own["health"].is_number()) {
    text = "when health is down to " + short_number(own["health"].number());
  } else if (std::ranges::any_of(phases.items().subspan(phase - 1), has_health)) {
    text = "when the health before it runs out";
  }
  if (own["after"].is_number()) {
    text += fmt::format("{}{} into {}", text.empty() ? "" : ", or ",
                        seconds_text(own["after"].number()),
                        phase == 1 ? "the opening" : phase_title(phases, phase - 1));
  }
  return text.empty() ? "Only a trigger can begin it." : "Begins " + text + ".";
}

Value with_phase_edited(const Value& record, std::size_t phase, ItemEdit edit) {
  if (phase == 0 || phase > record["phases"].items().size()) return record["phases"];
  if (edit == ItemEdit::remove) return without_phase(record, phase)["phases"];
  if (edit == ItemEdit::duplicate) return with_phase_copied(record, phase)["phases"];
  return with_phases_swapped(record, edit == ItemEdit::move_up ? phase - 1 : phase)["phases"];
}

Value with_phase_added(const Level& level, const Value& record) {
  const Field& field = *type_record().find("phases");
  const Value& phases = record["phases"];
  const std::size_t count = phases.items().size();
  Value longer = with_item_added(field, phases, starter_item(level, record, field, phases));
  const Value timer = count == 0 ? Value() : got_at(record, timer_place(count, count));
  if (timer.is_null() || longer == phases) return longer;

  const Value untimed = put_at(record.with("phases", longer), timer_place(count, count), {});
  return put_at(untimed, timer_place(count + 1, count), timer)["phases"];
}

}  // namespace kasuri
