#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "editor/document/entries.hpp"
#include "editor/document/number_text.hpp"
#include "editor/system/job.hpp"
#include "editor/system/page.hpp"
#include "editor/ui/features.hpp"
#include "editor/ui/forms/numbers.hpp"
#include "editor/ui/forms/rows.hpp"
#include "editor/ui/lab/deaths_lane.hpp"
#include "editor/ui/lab/requests.hpp"
#include "editor/ui/stage/ruler_marks.hpp"
#include "editor/ui/stage/stage_preview.hpp"

namespace kasuri::forms {
namespace {

/// Entries of one lane that are too close to be told apart.
struct Marker {
  int tick = 0;
  int last = 0;
  std::vector<const EntryGroup*> groups;

  Selection objects() const {
    std::vector<std::size_t> all;
    for (const EntryGroup* group : groups) {
      all.insert(all.end(), group->objects.begin(), group->objects.end());
    }
    return Selection(std::move(all));
  }
};

std::vector<Marker> markers_of(const EntryLane& lane, const TimeAxis& axis) {
  std::vector<Marker> markers;
  for (const EntryGroup& group : lane.groups) {
    if (axis.x_of(group.last) < axis.left - ui::px(20) || axis.x_of(group.tick) > axis.right)
      continue;
    if (markers.empty() || axis.x_of(group.tick) - axis.x_of(markers.back().tick) >= ui::px(10)) {
      markers.push_back({group.tick, group.last, {}});
    }
    markers.back().last = std::max(markers.back().last, group.last);
    markers.back().groups.push_back(&group);
  }
  return markers;
}

std::string clock_text(int tick) {
  const int seconds = tick / ticks_per_second;
  if (tick % ticks_per_second != 0) return seconds_text(tick);
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

class StageTimeline final : public Feature {
 public:
  explicit StageTimeline(Editor& editor) : editor_(editor), preview_(editor), marks_(editor) {}

  std::vector<Command> commands() override {
    return {{.id = "stage.show",
             .label = "Stage timeline",
             .menu = Menu::level,
             .order = 120,
             .icon = Icon::clock,
             .help = "When objects enter, and the level at any time",
             .run = [this] { editor_.panels.show("stage"); }}};
  }

  std::vector<Panel> panels() override {
    return {{"stage", "Stage", Panel::Side::bottom, Icon::clock, 100, [this] { draw_panel(); }}};
  }

  void update() override { preview_.update(length_, plan_); }
  void draw_dialogs() override { finish_drag(memory_, editor_.document()); }
  bool escape() override { return preview_.end(); }
  bool takes_canvas() const override { return preview_.showing(); }
  void draw_canvas(Canvas& canvas) override { preview_.draw(canvas); }

  std::optional<Live> live_object(std::size_t index) const override {
    return preview_.state_of(index);
  }

 private:
  void draw_panel();
  void follow(const Document& document);
  bool follow_plan(const Document& document);
  std::string moment_text(int tick) const;
  void draw_toolbar();
  void draw_ruler(const TimeAxis& axis);
  void draw_lane(Document& document, const EntryLane& lane, const TimeAxis& axis);
  void take_marker(Document& document, const Marker& marker);
  void drag_marker(Document& document, const TimeAxis& axis);
  void zoom_and_pan(const TimeAxis& axis);

  Editor& editor_;
  StagePreview preview_;
  RulerMarks marks_;
  Memory memory_;

  std::uint64_t document_ = 0;
  std::uint64_t revision_ = 0;
  std::vector<EntryLane> lanes_;
  PlayField field_;
  int length_ = 1;

  ScrollPlan plan_;
  Job<ScrollPlan> planning_;
  std::pair<std::uint64_t, std::uint64_t> planned_;  ///< A document and its revision.

  double first_ = 0;            ///< The tick at the left end,
  std::optional<double> span_;  ///< and how many show. Empty: all.

  Selection held_;
  int held_tick_ = 0;
  bool held_by_scroll_ = false;
  int tick_before_drag_ = 0;
};

std::string StageTimeline::moment_text(int tick) const {
  std::string time = fmt::format("tick {} \u00b7 {}", tick, seconds_text(tick));
  if (!field_.scroll) return time;
  return time + " \u00b7 scroll " + short_number(rounded_to(plan_.travelled_at(tick), 0.1)) + " px";
}

/// Returns whether there is a new plan. Until there is, the one before an edit stands in.
bool StageTimeline::follow_plan(const Document& document) {
  const bool other = planned_.first != document.id();
  if (document.in_gesture() && !other) return false;

  if (const std::pair now(document.id(), document.revision());
      std::exchange(planned_, now) != now) {
    const Settings settings = settings_of(document.level());
    planning_.cancel();
    if (varies_scroll(settings)) planning_.start(plan_scroll(document.level(), document.assets()));
    if (other || !planning_.active()) {
      plan_ = ScrollPlan(settings.field);
      if (planning_.active()) editor_.frames.redraw();
      return true;
    }
  }

  std::optional<ScrollPlan> plan = planning_.take();
  if (plan) plan_ = std::move(*plan);
  if (plan || planning_.active()) editor_.frames.redraw();
  return plan.has_value();
}

void StageTimeline::follow(const Document& document) {
  const bool replanned = follow_plan(document);
  if (replanned) preview_.outdate();
  const bool changed = document.id() != document_ || document.revision() != revision_;
  if (!changed && !replanned) return;

  // Any change but that of its own drag may have renumbered the objects that are held.
  if (changed && (document.id() != document_ || !memory_.before_drag || !document.in_gesture()))
    held_ = {};
  if (document.id() != document_) {
    first_ = 0;
    span_.reset();
  }
  document_ = document.id();
  revision_ = document.revision();

  const Settings settings = settings_of(document.level());
  std::vector<EntryLane> lanes = entry_lanes(document.level(), document.layout());
  field_ = settings.field;
  marks_.follow(settings, plan_);
  for (EntryLane& lane : lanes) {
    for (EntryGroup& group : lane.groups) {
      const int delay = group.scroll ? plan_.tick_of(*group.scroll) - group.tick : 0;
      group.tick += delay;
      group.last += delay;
    }
    std::ranges::stable_sort(lane.groups, {}, &EntryGroup::tick);
  }

  // The scale may not move under a drag.
  if (memory_.before_drag || marks_.dragged_to()) {
    revision_ = 0;
  } else {
    length_ = std::max({stage_ticks(settings, lanes), marks_.last_tick() + ticks_per_second,
                        plan_.tick_of(scroll_length(field_)) + ticks_per_second});
  }
  lanes_ = std::move(lanes);
}

void StageTimeline::draw_toolbar() {
  if (ui::icon_button("To the start", Icon::first)) preview_.show(0);
  ImGui::SameLine(0, 0);
  const bool running = preview_.running();
  if (ui::icon_button(running ? "Pause the preview" : "Run the preview",
                      running ? Icon::pause : Icon::play)) {
    preview_.run(!running);
  }

  ImGui::SameLine();
  const int tick = preview_.tick();
  const NumberEdit edit = number_box(
      memory_, "time", {std::to_string(tick), {}, seconds_text(tick), "ticks", ui::px(112), [] {
                          ui::tooltip("The tick that is previewed",
                                      "Drag, or type a tick or a time such as 12s");
                        }});
  if (edit.kind == NumberEdit::Kind::none) tick_before_drag_ = tick;
  if (edit.kind == NumberEdit::Kind::typed) preview_.show(edit.value);
  if (edit.kind == NumberEdit::Kind::dragged) preview_.show(tick_before_drag_ + edit.value);

  ImGui::SameLine();
  if (ui::button("Play from here",
                 {.icon = Icon::gamepad, .tooltip = "Starts a playtest at this moment"})) {
    editor_.lab_requests.play_from = tick;
    preview_.end();
    editor_.frames.redraw();
  }

  if (preview_.showing()) {
    ImGui::SameLine();
    if (ui::button("End preview",
                   {.icon = Icon::close, .look = ui::Look::quiet, .tooltip = "Esc"})) {
      preview_.end();
    }
  }

  std::string note = "Drag the ruler to preview, and an entry to move it";
  if (preview_.showing() && field_.scroll) {
    note = "Scroll " + short_number(rounded_to(plan_.travelled_at(tick), 1)) + " px";
  } else if (preview_.showing()) {
    note.clear();
  }
  if (memory_.before_drag)
    note = "Enters at " + moment_text(held_tick_ + static_cast<int>(memory_.dragged));
  if (const std::optional<int> to = marks_.dragged_to()) note = "At " + moment_text(*to);

  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  ui::label(ui::elided(note, ImGui::GetContentRegionAvail().x),
            memory_.before_drag ? ui::color::text : ui::color::faint);
}

void StageTimeline::draw_ruler(const TimeAxis& axis) {
  const ImVec2 min{axis.left - ui::px(10), ImGui::GetCursorScreenPos().y};
  const float height = ui::px(20);
  marks_.take_input(axis, height, preview_.tick());
  ImGui::SetCursorScreenPos(min);
  ImGui::InvisibleButton("ruler", {axis.right - min.x, height});
  ui::record("ruler", {axis.left, min.y}, {axis.right, min.y + height});

  const double pointed =
      std::clamp<double>(std::round(axis.tick_at(ImGui::GetIO().MousePos.x)), 0, length_);
  if (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) {
    preview_.show(pointed);
  } else if (ImGui::IsItemHovered() && !marks_.is_pointed_at()) {
    ui::tooltip(moment_text(static_cast<int>(pointed)),
                key_words("Ctrl+wheel zooms, and Shift+wheel pans"));
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float bottom = min.y + height;
  list.AddRectFilled(min, {axis.right, bottom}, ui::color::raised, ui::px(4));

  int step = 0;
  for (const int ticks : {6, 15, 30, 60, 120, 300, 600, 1800, 3600, 18'000, 108'000, 864'000}) {
    step = ticks;
    if (ticks / axis.per_pixel >= ui::px(56)) break;
  }
  for (int tick = static_cast<int>(std::ceil(axis.first / step)) * step;
       axis.x_of(tick) < axis.right; tick += step) {
    const float x = axis.x_of(tick);
    list.AddLine({x, bottom - ui::px(8)}, {x, bottom}, ui::color::faint);
    if (x + ui::px(36) > axis.right) break;

    // A time that a marker half hides would read as another.
    const std::string time = clock_text(tick);
    const float left = x + ui::px(5);
    if (marks_.covers(axis, left, left + ui::text_size(time, ui::Font::small).x)) continue;
    ui::draw_text(list, {left, min.y + ui::px(2)}, time, ui::color::dim, ui::Font::small);
  }

  marks_.draw(axis, static_cast<int>(pointed));

  const float x = axis.x_of(preview_.tick());
  if (x < axis.left || x > axis.right) return;
  list.AddTriangleFilled({x - ui::px(5) + 0.5F, bottom - ui::px(8)},
                         {x + ui::px(5) + 0.5F, bottom - ui::px(8)}, {x + 0.5F, bottom},
                         preview_.showing() ? ui::color::accent : ui::color::dim);
}

void StageTimeline::take_marker(Document& document, const Marker& marker) {
  const Selection objects = marker.objects();
  const Selection selection = document.selection();
  const bool among =
      std::ranges::any_of(objects, [&](std::size_t index) { return selection.contains(index); });

  // Where some of a marker's objects are selected, it is those that are meant.
  if (ImGui::GetIO().KeyShift) {
    document.select(selection.toggled(objects));
  } else if (!among) {
    document.select(objects);
  }

  held_ = document.selection();
  held_tick_ = marker.tick;
  held_by_scroll_ = marker.groups.front()->scroll.has_value();
  memory_.drag_x = ImGui::GetIO().MousePos.x;
}

void StageTimeline::drag_marker(Document& document, const TimeAxis& axis) {
  if (held_.empty()) return;

  const ImGuiIO& io = ImGui::GetIO();
  const float moved = io.MousePos.x - memory_.drag_x;
  if (!memory_.before_drag && std::abs(moved) >= ui::px(3)) {
    memory_.before_drag = document.level();
    document.begin_gesture(held_.size() == 1 ? "Move entry" : "Move entries");
  }

  if (memory_.before_drag && document.in_gesture() && ImGui::IsMousePosValid()) {
    const double grain = axis.grain(io.KeyCtrl);
    memory_.dragged =
        std::max(0.0, rounded_to(held_tick_ + moved * axis.per_pixel, grain)) - held_tick_;
    const int to = held_tick_ + static_cast<int>(memory_.dragged);
    const int by =
        held_by_scroll_ ? plan_.steady_tick(to) - plan_.steady_tick(held_tick_) : to - held_tick_;
    document.update_gesture(with_entries_moved(*memory_.before_drag, held_, by));
  }
  if (ImGui::IsMouseDown(0)) return;

  if (!memory_.before_drag && !preview_.showing()) reveal(editor_, held_);
  held_ = {};
}

void StageTimeline::draw_lane(Document& document, const EntryLane& lane, const TimeAxis& axis) {
  const ui::Scope scope(lane.type);
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float height = ui::px(22);
  const float start = axis.left - ui::px(10);

  const bool pressed = ImGui::InvisibleButton("lane", {std::max(1.0F, axis.right - at.x), height});
  ui::record("lane");
  if (!ImGui::IsItemVisible()) return;

  ImDrawList& list = *ImGui::GetWindowDrawList();
  ImTextureID picture = editor_.thumbnails.of(document.level().root["types"][lane.type]);
  draw_thumbnail(list, picture, {at.x, at.y + ui::px(1)}, height - ui::px(2));
  ui::draw_text(list, {at.x + height + ui::px(4), at.y + ui::px(2)},
                ui::elided(lane.type, start - at.x - height - ui::px(8)), ui::color::dim);
  list.AddRectFilled({start, at.y}, {axis.right, at.y + height}, ui::color::field, ui::px(4));

  const ImVec2 mouse = ImGui::GetIO().MousePos;
  const std::vector<Marker> markers = markers_of(lane, axis);
  const Marker* hot = nullptr;

  list.PushClipRect({start, at.y}, {axis.right, at.y + height}, true);
  for (std::size_t i = 0; i < markers.size(); ++i) {
    const Marker& marker = markers[i];
    const Selection objects = marker.objects();
    const std::string count = objects.size() > 1 ? std::to_string(objects.size()) : "";
    const bool selected = std::ranges::any_of(
        objects, [&](std::size_t index) { return document.selection().contains(index); });

    const float x = axis.x_of(marker.tick);
    const float count_end =
        x + ui::px(10) + (count.empty() ? 0 : ui::text_size(count, ui::Font::small).x + ui::px(5));
    const ImVec2 min{x - ui::px(9), at.y + ui::px(2)};
    const ImVec2 max{std::max(count_end, axis.x_of(marker.last) + ui::px(4)),
                     at.y + height - ui::px(2)};
    if (ImGui::IsItemHovered() && mouse.x >= std::max(min.x, start) && mouse.x < max.x)
      hot = &marker;

    list.AddRectFilled(min, max, selected ? ui::color::selected : ui::color::control, ui::px(4));
    list.AddRect(min, max, selected ? ui::color::accent : ui::color::control_hot, ui::px(4));
    draw_thumbnail(list, picture, {x - ui::px(8), min.y + ui::px(1)}, ui::px(16));
    ui::draw_text(list, {x + ui::px(10), min.y + ui::px(2)}, count, ui::color::text,
                  ui::Font::small);
    ui::record(fmt::format("entry {}", i + 1), min, {x + ui::px(9), max.y});
  }
  list.PopClipRect();

  if (hot != nullptr) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActivated()) take_marker(document, *hot);
    if (!ImGui::IsItemActive()) {
      ui::tooltip(fmt::format("{} enters at {}", lane.type, moment_text(hot->tick)),
                  hot->last > hot->tick ? "The last enters at " + moment_text(hot->last) : "");
    }
  } else if (pressed && held_.empty() && mouse.x >= start) {
    preview_.show(axis.tick_at(mouse.x));
  }
}

void StageTimeline::zoom_and_pan(const TimeAxis& axis) {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows)) {
    if (io.KeyCtrl && io.MouseWheel != 0) {
      const double anchor = axis.tick_at(io.MousePos.x);
      const double before = span_.value_or(length_);
      span_ = std::max(60.0, before * std::pow(0.8, io.MouseWheel));
      first_ = anchor - (anchor - first_) * *span_ / before;
    }
    const float sideways = io.MouseWheelH + (io.KeyShift ? io.MouseWheel : 0);
    first_ -= sideways * ui::px(60) * axis.per_pixel;
    if (ImGui::IsMouseDown(ImGuiMouseButton_Middle)) first_ -= io.MouseDelta.x * axis.per_pixel;
  }

  if (span_ && *span_ >= length_) span_.reset();
  first_ = std::clamp(first_, 0.0, length_ - span_.value_or(length_));
}

void StageTimeline::draw_panel() {
  Document& document = *editor_.document();
  follow(document);
  length_ = std::max(length_, end_of_deaths_lane(editor_));
  draw_toolbar();

  const ImVec2 origin = ImGui::GetCursorScreenPos();
  TimeAxis axis{origin.x + ui::px(126),
                origin.x + ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize,
                first_};
  axis.right = std::max(axis.right, axis.left + ui::px(40));
  axis.per_pixel = span_.value_or(length_) / (axis.right - axis.left);
  draw_ruler(axis);
  draw_deaths_lane(editor_, axis);

  ImGui::BeginChild("lanes");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, ui::px(2)});
  for (const EntryLane& lane : lanes_) {
    draw_lane(document, lane, axis);
  }
  ImGui::PopStyleVar();
  if (lanes_.empty())
    ui::label("Place some objects, and they show here by when they enter.", ui::color::faint);

  const float x = axis.x_of(preview_.tick());
  if (preview_.showing() && x >= axis.left && x <= axis.right) {
    const float top = ImGui::GetWindowPos().y;
    ImGui::GetWindowDrawList()->AddLine({x, top}, {x, top + ImGui::GetWindowHeight()},
                                        ui::color::accent);
  }
  ImGui::EndChild();

  drag_marker(document, axis);
  zoom_and_pan(axis);
}

}  // namespace

std::unique_ptr<Feature> make_stage_timeline(Editor& editor) {
  return std::make_unique<StageTimeline>(editor);
}

}  // namespace kasuri::forms
