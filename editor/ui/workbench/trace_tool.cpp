#include "editor/ui/workbench/trace_tool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "editor/ui/forms/rows.hpp"
#include "editor/ui/kit/kit.hpp"
#include "shared/text/text.hpp"

namespace kasuri::workbench {
namespace {

using ui::px;

constexpr std::array all_kinds{ShapeKind::circle, ShapeKind::box, ShapeKind::capsule,
                               ShapeKind::polygon};

}  // namespace

TraceScope TraceTool::widest_scope() const {
  if (bench_.clip() == nullptr || !can_key(bench_.record())) return TraceScope::frame;
  if (bench_.parts().clips.size() > 1) return TraceScope::all_clips;
  return bench_.frame_count() > 1 ? TraceScope::clip : TraceScope::frame;
}

TraceTool::Request TraceTool::request_for(ShapeKind kind) const {
  const TraceScope scope = std::min(scope_, widest_scope());
  const Value& record = bench_.record();

  // Tracing fewer frames must leave the others as an earlier trace made them.
  if (last_ && last_->area == area_ && scope >= last_->scope) {
    return {kind, area_, last_->frame, last_->index, scope, last_->source, record};
  }

  const std::size_t count = bench_.spot().hitboxes().items().size();
  const std::size_t index = area_ == TraceArea::uncovered
                                ? count
                                : bench_.tools.selected.value_or(count == 1 ? 0 : count);
  return {kind, area_, bench_.frame(), index, scope, record, record};
}

TraceOrder TraceTool::order_for(const Request& request, FrameId frame) const {
  TraceOrder order = trace_order(bench_.silhouette_at(frame), request.area, request.source,
                                 request.frame, request.index, frame);
  order.kind = request.kind;
  return order;
}

void TraceTool::trace(ShapeKind kind) {
  bench_.play(false);

  start(request_for(kind));
}

void TraceTool::start(Request request) {
  std::vector<TraceOrder> orders;
  for (const FrameId frame : frames_to_trace(request.source, request.frame, request.scope)) {
    orders.push_back(order_for(request, frame));
  }

  running_ = std::move(request);
  asked_ = offered_;
  job_.start(trace_all(tracers_, std::move(orders), settings_));
  bench_.editor.frames.redraw();
}

void TraceTool::finish(const std::vector<TracedHitbox>& traced) {
  Request request = *std::exchange(running_, std::nullopt);
  MessageLog& messages = bench_.editor.messages;
  if (request.record != bench_.record() || bench_.document().in_gesture()) {
    return messages.add(Tone::info, "The trace was dropped, since the type has changed");
  }
  if (std::ranges::all_of(traced, [](const TracedHitbox& one) { return one.shape.is_null(); })) {
    return messages.add(Tone::info, "There are no opaque pixels to trace");
  }

  request.record = with_traced(request.source, request.frame, request.index, request.scope, traced);
  bench_.apply("Trace " + lower_case(shape_name(request.kind)), request.record);
  bench_.follow();
  bench_.tools.selected = counterpart(hitboxes_shown(request.record, request.frame), request.index,
                                      bench_.spot().hitboxes());

  last_ = std::move(request);
}

void TraceTool::update() {
  if (const std::optional<std::vector<TracedHitbox>> traced = job_.take(0.004)) {
    if (running_) {
      finish(*traced);
    } else {
      offered_ = asked_;
      std::ranges::copy(*traced, offers_.begin());
    }
    bench_.editor.frames.redraw();
  }

  // A run of traces ends with any other edit, and when the designer turns to something else.
  if (last_) {
    const bool near =
        last_->frame == bench_.frame() || last_->scope == TraceScope::all_clips ||
        (last_->scope == TraceScope::clip && last_->frame.clip == bench_.frame().clip);
    const std::optional<std::size_t> traced = counterpart(
        hitboxes_shown(last_->record, last_->frame), last_->index, bench_.spot().hitboxes());
    if (!near || last_->record != bench_.record() || traced != bench_.tools.selected) last_.reset();
  }
  if (job_.active()) bench_.editor.frames.redraw();
}

void TraceTool::start_over() {
  job_.cancel();
  running_.reset();
  last_.reset();
  before_drag_.reset();
  area_ = TraceArea::whole;
  offers_ = {};
  asked_ = offered_ = {};
}

bool TraceTool::cancel() {
  if (before_drag_) {
    settings_ = *std::exchange(before_drag_, std::nullopt);
    ui::leave_field();
    return true;
  }
  if (!running_) return false;

  job_.cancel();
  running_.reset();
  return true;
}

std::optional<Value> TraceTool::preview() const {
  const std::optional<ShapeKind> kind = before_drag_ && last_ ? last_->kind : pointed_;
  if (!kind || offered_.order.silhouette != bench_.silhouette()) return {};

  const Value& shape = offers_.at(static_cast<std::size_t>(*kind)).shape;
  if (shape.is_null()) return {};

  const Request request = request_for(*kind);
  const Value hitboxes = hitboxes_shown(request.source, bench_.frame());
  const std::size_t index =
      counterpart(hitboxes_shown(request.source, request.frame), request.index, hitboxes)
          .value_or(hitboxes.items().size());
  return hitboxes.with_item(index, with_shape_of(hitboxes.item(index), shape));
}

void TraceTool::draw_card(ShapeKind kind, ImVec2 size) {
  const std::string name = shape_name(kind);
  const TracedHitbox& offer = offers_.at(static_cast<std::size_t>(kind));
  const bool pressed = ImGui::InvisibleButton(name.c_str(), size);
  ui::record(name);
  const bool hovered = ImGui::IsItemHovered();
  if (hovered && !bench_.playing()) pointed_ = kind;
  if (pressed) trace(kind);

  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  const bool is_last = last_ && last_->kind == kind;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(min, max, hovered ? ui::color::control : ui::color::field, px(6));
  list.AddRect(min, max, is_last ? ui::color::accent : ui::color::border, px(6));

  const Vec2 corner = ui::from_im(min) + Vec2{px(3), px(3)};
  const Vec2 room{size.x - px(6), size.y - px(38)};
  if (!offer.shape.is_null() && ImGui::IsItemVisible()) {
    const Shape shape = shape_of(offer.shape);
    DrawList picture;
    picture.begin(room, lens_to_fit(offer.bounds, Rect{{}, room}.grown(-px(2))), ui::scale());
    draw_object(picture, bench_.editor.pictures, bench_.document().assets(), bench_.parts(),
                bench_.pose_at(bench_.frame().frame), {.opacity = 0.8});
    stroke_shape(picture, shape, {Sketch::accent, 1.4, LineStyle::solid, 0.18});
    list.AddImage(bench_.editor.thumbnails.render("trace " + name, picture), ui::to_im(corner),
                  ui::to_im(corner + room));
  }

  const auto centered = [&](const std::string& text, float y, ImU32 color) {
    const float x = std::floor((min.x + max.x - ui::text_size(text, ui::Font::small).x) / 2);
    ui::draw_text(list, {x, y}, text, color, ui::Font::small);
  };
  const bool is_best =
      std::ranges::none_of(offers_, [&](auto& it) { return it.match > offer.match; });
  centered(name, max.y - px(34), ui::color::text);
  if (offer.shape.is_null()) return;
  centered(fmt::format("{:.0f}% match", offer.match * 100), max.y - px(19),
           is_best ? ui::color::success : ui::color::faint);
}

bool TraceTool::draw_slider(forms::Form& form, const char* name, const char* help, double& value,
                            Vec2 range) {
  forms::row_label(name, help);
  if (ui::slider(name, value, range.x, range.y, "", forms::room(form) - px(30))) {
    value = std::round(value);
  }
  if (ImGui::IsItemActivated()) before_drag_ = settings_;
  const bool let_go = ImGui::IsItemDeactivated() && std::exchange(before_drag_, std::nullopt);
  ImGui::SameLine(0, px(7));
  ui::label(fmt::format("{:.0f}", value));
  return let_go;
}

void TraceTool::draw_sliders(forms::Form& form) {
  double points = settings_.most_points;
  double percent = settings_.forgiving * 100;
  const bool points_set =
      draw_slider(form, "Points", "The most that a traced polygon has.", points, {3, 48});
  const bool forgiving_set = draw_slider(
      form, "Forgiving",
      "At 0 the hitbox covers all the art, at 50 it matches it best, and at 100 it lies "
      "well inside, as a player's should.",
      percent, {0, 100});
  settings_.most_points = static_cast<int>(points);
  settings_.forgiving = std::round(percent) / 100;
  if ((points_set || forgiving_set) && last_) start(*last_);
}

void TraceTool::make_offers() {
  const Basis wanted{order_for(request_for(ShapeKind::polygon), bench_.frame()),
                     settings_.forgiving, settings_.most_points};
  if (wanted == asked_ || job_.active()) return;

  asked_ = wanted;
  std::vector<TraceOrder> orders(all_kinds.size(), wanted.order);
  for (std::size_t i = 0; i < orders.size(); ++i) {
    orders[i].kind = all_kinds.at(i);
  }
  job_.start(trace_all(tracers_, std::move(orders), settings_));
  bench_.editor.frames.redraw();
}

void TraceTool::draw_choices(forms::Form& form) {
  constexpr std::array areas{"The whole picture", "Inside the hitbox", "What is uncovered"};
  constexpr std::array helps{
      "Fits the selected hitbox to all the opaque pixels.",
      "Tightens the selected hitbox: draw it roughly round a part, and then trace.",
      "Adds a hitbox for the largest part that has none, such as a sword beside a body."};

  const TraceScope widest = widest_scope();
  const bool shares_line = widest == TraceScope::clip;
  const float width = std::floor(forms::room(form) * (shares_line ? 0.47F : 1));
  if (ui::begin_combo("Area", areas.at(static_cast<std::size_t>(area_)), width)) {
    for (std::size_t i = 0; i < areas.size(); ++i) {
      const auto area = static_cast<TraceArea>(i);
      if (ui::selectable(areas.at(i), area == area_)) area_ = area;
      ui::tooltip(helps.at(i));
    }
    ImGui::EndCombo();
  }
  if (widest == TraceScope::frame) return;

  std::vector<std::string> scopes{"This frame", "All frames", "All clips"};
  if (shares_line) {
    scopes.pop_back();
    ImGui::SameLine(0, px(5));
  }
  int scope = static_cast<int>(std::min(scope_, widest));
  if (ui::segmented("Frames", scope, scopes, forms::room(form)))
    scope_ = static_cast<TraceScope>(scope);
}

void TraceTool::draw_note(forms::Form& form) {
  const Request request = request_for(ShapeKind::polygon);
  const Value replaced = hitboxes_shown(bench_.record(), request.frame).item(request.index);
  const std::string& name = replaced["name"].text();

  std::string note = "A click reshapes " +
                     (name.empty() ? fmt::format("hitbox {}", request.index + 1) : in_quotes(name));
  if (replaced.is_null()) note = "A click adds a hitbox";
  if (offers_.front().shape.is_null()) note = "There are no opaque pixels to trace";
  if (replaced.is_null() && area_ == TraceArea::inside) note = "Select a hitbox to trace inside";
  if (running_ && job_.progress().total > 1) {
    note = fmt::format("Traced {} of {} frames. Esc stops it.", job_.progress().done,
                       job_.progress().total);
  }
  ui::label(ui::elided(note, forms::room(form)), running_ ? ui::color::accent : ui::color::faint,
            ui::Font::small);
}

void TraceTool::draw(forms::Form& form) {
  const ui::Scope scope("Trace");
  draw_choices(form);
  make_offers();

  const float gap = px(5);
  const ImVec2 size{std::floor((forms::room(form) - 3 * gap) / 4), px(94)};
  for (const ShapeKind kind : all_kinds) {
    if (kind != all_kinds.front()) ImGui::SameLine(0, gap);
    draw_card(kind, size);
  }
  draw_sliders(form);
  draw_note(form);
}

}  // namespace kasuri::workbench
