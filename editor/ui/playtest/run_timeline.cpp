#include "editor/ui/playtest/run_timeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/ui/playtest/logic_lanes.hpp"

namespace kasuri {
namespace {

constexpr int shortest_timeline = 5 * ticks_per_second;
constexpr double closest_timeline = 40;

const char* lane_name(MarkKind kind) {
  constexpr std::array names{"Deaths", "Hits", "Phantoms", "Grazes", "Bounces", "Pickups"};
  return names[static_cast<std::size_t>(kind)];
}

/// Deaths and hits always have a lane; the rest once they have happened.
std::vector<MarkKind> lane_kinds(const Recording& recording) {
  MarkFilter wanted;
  wanted.set(static_cast<std::size_t>(MarkKind::death))
      .set(static_cast<std::size_t>(MarkKind::hit));
  for (const Mark& mark : recording.marks()) {
    wanted.set(static_cast<std::size_t>(mark.kind));
  }

  std::vector<MarkKind> kinds;
  for (const MarkKind kind : mark_kinds) {
    if (wanted[static_cast<std::size_t>(kind)]) kinds.push_back(kind);
  }
  return kinds;
}

void draw_lane_names(const Lanes& lanes, float left, MarkFilter& shown) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const MarkKind kind : lanes.kinds) {
    const auto bit = static_cast<std::size_t>(kind);
    const float y = lanes.y_of(kind);
    ImGui::SetCursorScreenPos({left, y - lanes.height() / 2});
    if (ImGui::InvisibleButton(lane_name(kind), {lanes.min.x - left - ui::px(4), lanes.height()}))
      shown.flip(bit);
    ui::record(lane_name(kind));
    ui::tooltip(shown[bit] ? "Click to skip these when jumping between marks"
                           : "Click to stop at these again",
                kind == MarkKind::phantom ? "Hits whose two pictures never touched." : "");

    const ImU32 ink = ImGui::IsItemHovered() ? ui::color::text
                      : shown[bit]           ? ui::color::dim
                                             : ui::color::faint;
    ui::draw_mark_sign(list, {left + ui::px(6), y}, kind, ui::px(4),
                       shown[bit] ? ui::color_of(kind) : ui::color::control_hot);
    ui::draw_caption(list, {left + ui::px(17), y}, {0, 0.5F}, lane_name(kind), ink);
  }
}

void draw_ruler(ImDrawList& list, const Lanes& lanes) {
  int step = 0;
  for (const int each :
       {5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 18000, 36000, 216000, 864000}) {
    step = each;
    if (each / lanes.span * lanes.length() >= ui::px(56)) break;
  }

  for (int tick = static_cast<int>(lanes.from) / step * step; tick <= lanes.from + lanes.span;
       tick += step) {
    const float x = lanes.x_of(tick);
    const std::string text = std::to_string(tick);
    list.AddLine({x, lanes.min.y + ui::px(4)}, {x, lanes.max.y},
                 ui::faded(ui::color::border, 0.7F));
    if (x + ui::text_size(text, ui::Font::small).x + ui::px(6) > lanes.max.x) break;
    ui::draw_caption(list, {x + ui::px(4), (lanes.min.y + lanes.top) / 2}, {0, 0.5F}, text,
                     ui::color::faint);
  }
}

void draw_track(ImDrawList& list, const Lanes& lanes, const Recording& recording) {
  const float end = lanes.x_of(recording.last_tick());
  list.AddRectFilled({lanes.x_of(recording.first_tick()), lanes.top}, {end, lanes.max.y},
                     ui::faded(ui::color::accent, 0.07F));
  draw_ruler(list, lanes);
  for (const MarkKind kind : lanes.kinds) {
    const float y = std::round(lanes.y_of(kind) - lanes.height() / 2);
    list.AddLine({lanes.min.x, y}, {lanes.max.x, y}, ui::faded(ui::color::border, 0.55F));
  }

  for (const Tuning& tuning : recording.log().tunings) {
    list.AddRectFilled({lanes.x_of(tuning.tick), lanes.top - ui::px(3)},
                       {lanes.x_of(tuning.tick + 1) + ui::px(2), lanes.top}, ui::color::what_if);
  }
  if (recording.last().over()) {
    list.AddRectFilled({end, lanes.top}, {end + ui::px(2), lanes.max.y},
                       ui::color_of(recording.last().outcome));
  }
}

/// Returns the mark under the pointer, if there is one.
const Mark* draw_marks(ImDrawList& list, const Lanes& lanes, const PlayHost& host, bool hovered) {
  const std::vector<Mark>& marks = host.playtest()->recording().marks();
  const Vec2 pointer = ui::from_im(ImGui::GetIO().MousePos);
  const float radius = std::min(ui::px(4.4F), lanes.height() * 0.34F);

  const Mark* hot = nullptr;
  double nearest = hovered ? ui::px(8) : 0;
  std::array<float, mark_kinds.size()> drawn_at{};
  int deaths = 0;
  int phantoms = 0;
  for (auto mark = std::ranges::lower_bound(marks, static_cast<int>(lanes.from), {}, &Mark::tick);
       mark != marks.end() && mark->tick <= lanes.from + lanes.span; ++mark) {
    const auto lane = static_cast<std::size_t>(mark->kind);
    const ImVec2 at{lanes.x_of(mark->tick), lanes.y_of(mark->kind)};
    const double distance = length(ui::from_im(at) - pointer) - (mark->player ? 1 : 0);
    if (hovered && distance < nearest) {
      nearest = distance;
      hot = &*mark;
    }

    // Marks that would hide each other are drawn once.
    const bool death = mark->kind == MarkKind::death;
    if (at.x - drawn_at[lane] < (mark->player ? 1 : radius)) continue;
    drawn_at[lane] = at.x;

    const float opacity = !host.marks_shown[lane] ? 0.18F : mark->player ? 1 : 0.55F;
    const float size = death ? radius * 1.15F : mark->player ? radius : radius * 0.75F;
    ui::draw_mark_sign(list, at, mark->kind, size, ui::faded(ui::color_of(mark->kind), opacity));
    if (death || mark->kind == MarkKind::phantom) {
      ui::record(death ? fmt::format("Death {}", ++deaths) : fmt::format("Phantom {}", ++phantoms),
                 {at.x - size, at.y - size}, {at.x + size, at.y + size});
    }
  }

  if (hot != nullptr) {
    list.AddCircle({lanes.x_of(hot->tick), lanes.y_of(hot->kind)}, radius + ui::px(4),
                   ui::color::text, 20, ui::scale());
  }
  return hot;
}

/// A word on the ruler, beside a tick.
void draw_flag(ImDrawList& list, const Lanes& lanes, float x, std::string_view text, ImU32 color) {
  const float width = ui::text_size(text, ui::Font::small).x + ui::px(16);
  const float left = x + width > lanes.max.x ? x - width : x;
  list.AddRectFilled({left, lanes.min.y + ui::px(1)}, {left + width, lanes.top - ui::px(1)}, color,
                     ui::px(3));
  ui::draw_caption(list, {left + width / 2, (lanes.min.y + lanes.top) / 2}, {0.5F, 0.5F}, text,
                   ui::color::field);
}

void draw_retuning(ImDrawList& list, const Lanes& lanes, const Retuning& retuning) {
  for (const Mark& death : retuning.old_deaths) {
    ui::draw_mark_sign(list, {lanes.x_of(death.tick), lanes.y_of(MarkKind::death)}, MarkKind::death,
                       std::min(ui::px(5), lanes.height() * 0.39F),
                       ui::faded(ui::color::as_played, 0.45F));
  }
  if (!retuning.divergence) return;

  const float x = lanes.x_of(retuning.divergence->tick);
  ui::draw_dashes(list, {x, lanes.top}, {x, lanes.max.y}, ui::color::what_if);
  draw_flag(list, lanes, x, "Differs from here: " + retuning.new_outcome, ui::color::what_if);
}

void draw_playhead(ImDrawList& list, const Lanes& lanes, double tick) {
  const float x = lanes.x_of(tick);
  const float half = ui::px(5);
  list.AddRectFilled({x - ui::px(1), lanes.top - half}, {x + ui::px(1), lanes.max.y},
                     ui::color::accent);
  list.AddTriangleFilled({x - half, lanes.top - 1.5F * half}, {x + half, lanes.top - 1.5F * half},
                         {x, lanes.top}, ui::color::accent);
}

}  // namespace

void RunTimeline::draw(PlayHost& host) {
  Playtest& playtest = *host.playtest();
  const Recording& recording = playtest.recording();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 room = ImGui::GetContentRegionAvail();

  Lanes lanes;
  lanes.kinds = lane_kinds(recording);
  const float ruler = ui::px(18);
  const LogicLanes logic(playtest, focus, lanes.kinds.size(),
                         static_cast<std::size_t>(std::max(room.y - ruler, 0.0F) / ui::px(12)));
  lanes.count = logic.end();
  const auto count = static_cast<float>(lanes.count);
  lanes.min = {corner.x + ui::px(78), corner.y};
  lanes.max = {corner.x + std::max(room.x, ui::px(160)),
               corner.y + std::max(room.y, ruler + count * ui::px(12))};
  lanes.top = corner.y + ruler;

  const int last =
      std::max(recording.last_tick(), playtest.retuning() ? playtest.retuning()->old_last_tick : 0);
  const double whole = std::max(last - recording.first_tick(), shortest_timeline);
  zoom_ = std::clamp(zoom_, 1.0, whole / closest_timeline);
  lanes.span = whole / zoom_;
  if (!scrubbing_ && (playtest.tick() < from_ || playtest.tick() > from_ + lanes.span) &&
      !playtest.paused()) {
    from_ = playtest.tick() - lanes.span * 0.1;
  }
  lanes.from = from_ = std::clamp<double>(from_, recording.first_tick(),
                                          recording.first_tick() + whole - lanes.span);

  draw_lane_names(lanes, corner.x, host.marks_shown);
  logic.draw_names(lanes, corner.x);
  ImGui::SetCursorScreenPos(lanes.min);
  ImGui::InvisibleButton("##timeline", {lanes.max.x - lanes.min.x, lanes.max.y - lanes.min.y});
  ui::record("Run timeline");
  const bool hovered = ImGui::IsItemHovered();

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(lanes.min, lanes.max, ui::color::field, ui::px(5));
  list.PushClipRect(lanes.min, lanes.max, true);
  draw_track(list, lanes, recording);
  const LogicNote* note = logic.draw(list, lanes, hovered && !scrubbing_);
  if (playtest.retuning()) draw_retuning(list, lanes, *playtest.retuning());
  draw_playhead(list, lanes, playtest.tick_shown());
  const Mark* hot = draw_marks(list, lanes, host, hovered && !scrubbing_ && note == nullptr);
  list.PopClipRect();

  const double tick = lanes.tick_at(ImGui::GetIO().MousePos.x);
  if (const float wheel = ImGui::GetIO().MouseWheel; hovered && wheel != 0) {
    const double zoom = std::clamp(zoom_ * std::pow(1.4, wheel), 1.0, whole / closest_timeline);
    from_ = tick - (tick - from_) * zoom_ / zoom;
    zoom_ = zoom;
  }
  if (hot == nullptr && !scrubbing_) logic.show_tooltip(lanes, note);
  if (note != nullptr && ImGui::IsItemActivated()) {
    logic.examine(*note);
    host.editor().frames.redraw();
    return;
  }
  follow_pointer(host, hot, static_cast<int>(std::lround(std::clamp<double>(tick, 0, last))));
}

void RunTimeline::follow_pointer(PlayHost& host, const Mark* hot, int tick) {
  Playtest& playtest = *host.playtest();
  if (hot != nullptr) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    ui::tooltip(describe(*playtest.recording().log().stage_at(hot->tick - 1), *hot),
                fmt::format("Tick {}, at {}. Click to see why.", hot->tick, clock_text(hot->tick)));
  }

  if (ImGui::IsItemActivated() && hot != nullptr) {
    host.examine(*hot);
    return;
  }
  const bool pressed = ImGui::IsItemActivated();
  const bool scrubbed = scrubbing_;
  scrubbing_ = ImGui::IsItemActive() &&
               (scrubbing_ || pressed || ImGui::IsMouseDragging(ImGuiMouseButton_Left));
  if ((scrubbing_ || scrubbed) && (pressed || tick != playtest.tick())) {
    playtest.scrub(tick);
    host.editor().frames.redraw();
  }
}

}  // namespace kasuri
