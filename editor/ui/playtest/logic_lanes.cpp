#include "editor/ui/playtest/logic_lanes.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "editor/lab/logic_words.hpp"

namespace kasuri {
namespace {

constexpr std::size_t most_plotted_counters = 8;

/// A small flag for a trigger that fired, and its outline for one that did not.
void draw_trigger_sign(ImDrawList& list, ImVec2 at, float radius, bool fired, ImU32 color) {
  const ImVec2 top{at.x - radius * 0.3F, at.y - radius};
  const ImVec2 tip{at.x + radius * 1.2F, at.y};
  const ImVec2 bottom{top.x, at.y + radius};
  if (fired) return list.AddTriangleFilled(top, tip, bottom, color);
  list.AddTriangle(top, tip, bottom, color, ui::scale());
}

/// Steps from sample to sample, between the least and the most that it has in the whole run.
void draw_trace(ImDrawList& list, const Lanes& lanes, const CounterTrace& trace, int last_tick,
                ImVec2 between, ImU32 color, bool in_front) {
  using Sample = CounterTrace::Sample;
  const auto [least, most] = std::ranges::minmax(trace.samples, {}, &Sample::value);
  const double range = most.value - least.value;
  if (range == 0 && !in_front) return;

  const auto y_of = [&, low = least.value](double value) {
    const double share = range > 0 ? (value - low) / range : 0;
    return std::round(between.y - static_cast<float>(share) * (between.y - between.x));
  };
  const auto x_of = [&](int tick) {
    return lanes.x_of(std::clamp<double>(tick, lanes.from - 1, lanes.from + lanes.span + 1));
  };

  // Samples that share a column of pixels make one stroke.
  const float thickness = ui::px(in_front ? 1.5F : 1);
  const ImU32 ink = ui::faded(color, in_front ? 1 : 0.3F);
  float y = y_of(trace.at(static_cast<int>(lanes.from) - 1));
  auto sample =
      std::ranges::lower_bound(trace.samples, static_cast<int>(lanes.from), {}, &Sample::tick);
  for (float x = x_of(trace.samples.front().tick);;) {
    const bool ends = sample == trace.samples.end() || sample->tick > lanes.from + lanes.span;
    const float next = x_of(ends ? last_tick : sample->tick);
    if (in_front) list.AddRectFilled({x, y}, {next, between.y + 1}, ui::faded(color, 0.14F));
    list.AddRectFilled({x, y}, {next, y + thickness}, ink);
    if (ends) return;

    float high = y;
    float low = y;
    for (x = next; sample != trace.samples.end() && x_of(sample->tick) == x; ++sample) {
      y = y_of(sample->value);
      high = std::min(high, y);
      low = std::max(low, y);
    }
    list.AddRectFilled({x, high}, {x + thickness, low + thickness}, ink);
  }
}

}  // namespace

LogicLanes::LogicLanes(Playtest& playtest, LogicFocus& focus, std::size_t first, std::size_t room)
    : playtest_(playtest),
      recording_(playtest.recording()),
      stage_(playtest.game().shared_stage()),
      focus_(focus),
      end_(first) {
  if (!stage_->triggers.empty()) triggers_ = end_++;
  if (std::ranges::count(recording_.logic().notes(), LogicNote::Kind::phase, &LogicNote::kind) > 0)
    phases_ = end_++;
  if (stage_->triggers.empty() && stage_->settings.counters.empty()) return;

  plot_ = end_++;
  if (end_ < room) ++end_;
}

void LogicLanes::draw_names(const Lanes& lanes, float left) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float sign = left + ui::px(6);
  const float text = left + ui::px(17);
  if (triggers_) {
    const float y = lanes.middle_of(*triggers_);
    draw_trigger_sign(list, {sign - ui::px(1), y}, ui::px(4), true, ui::color::trigger);
    ui::draw_caption(list, {text, y}, {0, 0.5F}, "Triggers");
  }
  if (phases_) {
    const float y = lanes.middle_of(*phases_);
    list.AddRectFilled({sign - ui::px(4), y - ui::px(2)}, {sign + ui::px(4), y + ui::px(2)},
                       ui::color::phase, ui::px(1));
    ui::draw_caption(list, {text, y}, {0, 0.5F}, "Phases");
  }
  if (!plot_) return;

  const std::vector<std::string>& names = stage_->counter_names;
  const std::size_t counter = focus_.counter_in(*stage_);
  const float top = lanes.top_of(*plot_);
  ImGui::SetCursorScreenPos({left, top});
  if (ImGui::InvisibleButton("##plotted", {lanes.min.x - left - ui::px(4), lanes.max.y - top}))
    focus_.counter = names[(counter + 1) % names.size()];
  ui::record("Plotted counter");
  ui::tooltip(names[counter], "Click to plot the next counter.");

  const float y = std::round((top + lanes.max.y) / 2);
  list.AddCircleFilled({sign, y}, ui::px(3), ui::counter_color(*stage_, counter));
  ui::draw_caption(list, {text, y}, {0, 0.5F},
                   ui::elided_caption(names[counter], lanes.min.x - text - ui::px(3)),
                   ImGui::IsItemHovered() ? ui::color::text : ui::color::dim);
}

const LogicNote* LogicLanes::draw(ImDrawList& list, const Lanes& lanes, bool hovered) const {
  for (const std::optional<std::size_t>& lane : {triggers_, phases_, plot_}) {
    if (!lane) continue;
    list.AddLine({lanes.min.x, lanes.top_of(*lane)}, {lanes.max.x, lanes.top_of(*lane)},
                 ui::faded(ui::color::border, 0.55F));
  }

  const auto is_over = [&](std::size_t lane) {
    const float y = ImGui::GetIO().MousePos.y;
    return hovered && y >= lanes.top_of(lane) && y < lanes.top_of(lane + 1);
  };
  if (plot_) draw_plot(list, lanes, *plot_);
  const LogicNote* phase =
      phases_ ? draw_phases(list, lanes, *phases_, is_over(*phases_)) : nullptr;
  const LogicNote* trigger =
      triggers_ ? draw_triggers(list, lanes, *triggers_, is_over(*triggers_)) : nullptr;
  return trigger != nullptr ? trigger : phase;
}

const LogicNote* LogicLanes::draw_triggers(ImDrawList& list, const Lanes& lanes, std::size_t lane,
                                           bool hovered) const {
  const std::vector<LogicNote>& notes = recording_.logic().notes();
  const float y = lanes.middle_of(lane);
  const float radius = std::min(ui::px(4.4F), lanes.height() * 0.34F);
  const LogicNote* hot = nullptr;
  float nearest = hovered ? ui::px(7) : -ui::px(7);
  int returns = 0;
  int firings = 0;

  // The chosen trigger's signs lie over the rest, and those that would hide each other are one.
  for (const bool chosen : {false, true}) {
    std::array<float, 2> drawn_at{};
    for (auto note =
             std::ranges::lower_bound(notes, static_cast<int>(lanes.from), {}, &LogicNote::tick);
         note != notes.end() && note->tick <= lanes.from + lanes.span; ++note) {
      const bool goes_back = note->kind == LogicNote::Kind::rollback;
      const bool fired = note->kind == LogicNote::Kind::fired;
      if (!goes_back && !fired && note->kind != LogicNote::Kind::denied) continue;
      const bool is_chosen = goes_back || (focus_.trigger && trigger_of(recording_.log(), *note,
                                                                        *stage_) == focus_.trigger);
      if (is_chosen != chosen) continue;

      const float x = lanes.x_of(note->tick);
      const float distance =
          std::abs(x - ImGui::GetIO().MousePos.x) - (chosen ? 1.0F : 0.0F) - (fired ? 0.5F : 0.0F);
      if (distance < nearest) {
        nearest = distance;
        hot = &*note;
      }

      const ImVec2 min{x - radius, y - radius};
      const ImVec2 max{x + radius, y + radius};
      if (goes_back) {
        ui::draw_dashes(list, {x, lanes.top}, {x, lanes.max.y}, ui::color::as_played);
        list.AddCircleFilled({x, y}, ui::px(7), ui::color::field);
        ui::draw_icon(list, {x, y}, Icon::undo, ui::color::text);
        ui::record(fmt::format("Return {}", ++returns), min, max);
      } else if (x - drawn_at[fired ? 1 : 0] >= radius) {
        drawn_at[fired ? 1 : 0] = x;
        const float opacity = chosen ? 1 : focus_.trigger ? 0.3F : fired ? 0.9F : 0.45F;
        draw_trigger_sign(list, {x, y}, fired || chosen ? radius : radius * 0.75F, fired,
                          ui::faded(fired ? ui::color::trigger : ui::color::warning, opacity));
        if (fired) ui::record(fmt::format("Firing {}", ++firings), min, max);
      }
    }
  }

  if (hot != nullptr) {
    list.AddCircle({lanes.x_of(hot->tick) + ui::px(1), y}, radius + ui::px(4), ui::color::text, 20,
                   ui::scale());
  }
  return hot;
}

const LogicNote* LogicLanes::draw_phases(ImDrawList& list, const Lanes& lanes, std::size_t lane,
                                         bool hovered) const {
  const LogicNote* hot = nullptr;
  const auto draw_band = [&](const LogicNote& note, int until) {
    const ImVec2 min{std::max(lanes.x_of(note.tick), lanes.min.x), lanes.top_of(lane) + ui::px(1)};
    const ImVec2 max{
        std::min(std::max(lanes.x_of(until) - 1, lanes.x_of(note.tick) + ui::px(2)), lanes.max.x),
        lanes.top_of(lane + 1)};
    if (max.x <= min.x) return;

    const float pointer = ImGui::GetIO().MousePos.x;
    if (hovered && pointer >= min.x - ui::px(2) && pointer <= max.x) hot = &note;
    list.AddRectFilled(min, max, ui::faded(ui::color::phase, hot == &note ? 0.4F : 0.22F));
    list.AddRectFilled(min, {min.x + ui::px(2), max.y}, ui::color::phase);

    const std::string title = phase_title(stage_of(recording_.log(), note).kinds[note.subject]);
    ui::record(title, min, max);
    if (max.x - min.x < ui::px(28)) return;
    ui::draw_caption(list, {min.x + ui::px(6), lanes.middle_of(lane)}, {0, 0.5F},
                     ui::elided_caption(title, max.x - min.x - ui::px(8)), ui::color::text);
  };

  // A band lasts until the next, or until its object is gone.
  const LogicNote* open = nullptr;
  for (const LogicNote& note : recording_.logic().notes()) {
    const bool begins = note.kind == LogicNote::Kind::phase;
    if (open != nullptr && (begins || note.kind == LogicNote::Kind::rollback ||
                            (note.kind == LogicNote::Kind::boss_gone && note.who == open->who))) {
      draw_band(*std::exchange(open, nullptr), note.tick);
    }
    if (begins) open = &note;
  }
  if (open != nullptr) draw_band(*open, recording_.last_tick());
  return hot;
}

void LogicLanes::draw_plot(ImDrawList& list, const Lanes& lanes, std::size_t lane) const {
  const std::size_t front = focus_.counter_in(*stage_);
  const ImVec2 between{lanes.top_of(lane) + ui::px(3), lanes.max.y - ui::px(3)};
  const auto draw_counter = [&](std::size_t counter) {
    const CounterTrace* trace = recording_.logic().trace_of(stage_->counter_names[counter]);
    if (trace == nullptr) return;
    draw_trace(list, lanes, *trace, recording_.last_tick(), between,
               ui::counter_color(*stage_, counter), counter == front);
  };

  const std::size_t end =
      std::min(stage_->counter_names.size(), first_own_counter + most_plotted_counters);
  for (std::size_t counter = first_own_counter; counter < end; ++counter) {
    if (counter != front) draw_counter(counter);
  }
  draw_counter(front);

  const std::string value = counted_text(playtest_.game().world().readings().counter(front));
  const ImVec2 size = ui::text_size(value, ui::Font::small);
  const float playhead = lanes.x_of(playtest_.tick_shown());
  const float left = playhead + size.x + ui::px(14) > lanes.max.x ? playhead - size.x - ui::px(9)
                                                                  : playhead + ui::px(9);
  const float y = (between.x + between.y) / 2;
  list.AddRectFilled({left - ui::px(4), y - size.y / 2},
                     {left + size.x + ui::px(4), y + size.y / 2}, ui::faded(ui::color::field, 0.9F),
                     ui::px(3));
  ui::draw_caption(list, {left, y}, {0, 0.5F}, value, ui::counter_color(*stage_, front));
}

void LogicLanes::show_tooltip(const Lanes& lanes, const LogicNote* hot) const {
  if (hot != nullptr) {
    const Stage& stage = stage_of(recording_.log(), *hot);
    const std::string when = fmt::format("Tick {}, at {}.", hot->tick, clock_text(hot->tick));
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (hot->kind == LogicNote::Kind::rollback) {
      ui::tooltip("Back to the checkpoint",
                  fmt::format("{} The stage goes on from its tick {}.", when, hot->clock));
    } else if (hot->kind == LogicNote::Kind::phase) {
      const Kind& kind = stage.kinds[hot->subject];
      ui::tooltip(fmt::format("{} begins {}", kind.type, phase_title(kind)), when);
    } else {
      const bool fired = hot->kind == LogicNote::Kind::fired;
      ui::tooltip(
          trigger_name(stage, hot->subject) + (fired ? ": fired" : ": its \"if\" was false"),
          when + " Click to see why.");
    }
    return;
  }

  const ImVec2 pointer = ImGui::GetIO().MousePos;
  if (!plot_ || !ImGui::IsItemHovered() || pointer.y < lanes.top_of(*plot_)) return;

  const std::string& name = stage_->counter_names[focus_.counter_in(*stage_)];
  const CounterTrace* trace = recording_.logic().trace_of(name);
  const auto tick = static_cast<int>(std::lround(lanes.tick_at(pointer.x)));
  if (trace == nullptr || tick < recording_.first_tick() || tick > recording_.last_tick()) return;

  const auto [least, most] = std::ranges::minmax(trace->samples, {}, &CounterTrace::Sample::value);
  ui::tooltip(fmt::format("{} is {} on tick {}", name, counted_text(trace->at(tick)), tick),
              fmt::format("In this run it goes from {} to {}.", counted_text(least.value),
                          counted_text(most.value)));
}

void LogicLanes::examine(const LogicNote& note) const {
  playtest_.seek(note.tick);
  if (note.is_verdict())
    focus_.explain(trigger_of(recording_.log(), note, playtest_.game().stage()));
}

}  // namespace kasuri
