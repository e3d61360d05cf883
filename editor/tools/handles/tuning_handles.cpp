#include "editor/tools/handles/tuning_handles.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "editor/document/child_edits.hpp"
#include "editor/document/hitbox_tuning.hpp"
#include "editor/document/number_text.hpp"
#include "editor/document/rehearsal.hpp"
#include "editor/tools/handles/child_grips.hpp"
#include "editor/tools/handles/guides.hpp"
#include "editor/tools/picking.hpp"

namespace kasuri {
namespace {

constexpr std::size_t most_guided = 48;

/// Grips cover most of a small object, so a double click on one is meant for the object beneath.
/// Only those of paths and children have a use of their own for it.
bool opens_object(const ToolContext& context, const TuningGrip& grip, const Pointer& pointer) {
  if (!pointer.twice || pointer.shift || pointer.alt || context.live_object) return false;
  return grip.kind < GripKind::point && !objects_at(context, pointer.at).empty();
}

/// `parts` were read from `type` and `overrides`.
Shown shown_as(const ToolContext& context, Parts parts, const Value& type, const Value& overrides,
               const Live& live) {
  const std::size_t phase = std::min(live.phase, parts.phases.size());
  std::vector<Place> changes;
  if (phase > 0 || !live.changes.empty()) {
    const Level& level = context.document.level();
    Value record = in_phase(overridden(type, overrides), phase);
    for (const Place& place : live.changes) {
      const Value* value = find_at(level.root, place);
      if (value == nullptr) continue;
      record = overridden(record, Value::record({{place.steps.back().key, *value}}));
      changes.push_back(place);
    }

    // The grips for movement stay on how it sets out, which is where they are drawn from.
    Parts later = parts_of(record, versions_of(level));
    later.velocity = parts.velocity;
    later.path = std::move(parts.path);
    later.phases = std::move(parts.phases);
    parts = std::move(later);
  }
  Shown shown{std::move(parts), live.pose, live.pose.at, context.view,
              context.ui_scale, false,     phase};
  shown.changes = std::move(changes);
  shown.playing = context.live_object != nullptr;
  shown.family = Families(context.document.level()).of(shown.parts, shown.pose);
  return shown;
}

/// A child of a child is listed by the type of that one, whatever is selected.
Subject subject_at(const Shown& shown, const TuningGrip& grip, Subject selected) {
  if (place_of(shown, grip).steps.front().key == "triggers") return {};
  if (!is_on_child(grip.kind) || shown.family[grip.index].owner.empty()) return selected;
  return {{}, shown.family[grip.index].owner};
}

/// The key of the object or its type that holds what a grip changes.
std::string key_of(const Shown& shown, const TuningGrip& grip) {
  return place_of(shown, grip).steps.front().key;
}

std::optional<Shown> shown_object(const ToolContext& context, std::size_t index,
                                  std::size_t phase = 0) {
  const Object& object = context.document.level().objects[index];
  std::optional<Live> live = context.state_of(index);
  if (!live || !context.document.within_reach(object)) return std::nullopt;
  if (!context.live_object) live->phase = phase;

  const Value& type = context.document.level().root["types"][object.type];
  Shown shown =
      shown_as(context, context.document.layout().parts(index), type, object.overrides, *live);
  shown.home = object.at;
  shown.placed = true;
  return shown;
}

std::optional<TuningGrip> grip_under(const ToolContext& context, const Shown& shown, Vec2 screen) {
  std::optional<TuningGrip> found;
  double nearest = context.grip_reach();
  for (const TuningGrip& grip : grips_of(shown)) {
    const double distance = length(grip.screen - screen);
    if (distance < nearest) {
      nearest = distance;
      found = grip;
    }
  }

  // The middle of the object is always for moving it.
  const bool in_middle = length(context.view.to_screen(shown.pose.at) - screen) <= nearest;
  return in_middle ? std::nullopt : found;
}

Vec2 path_position(const Shown& shown, Vec2 at) {
  return {rounded_to(at.x - shown.home.x, 1), rounded_to(at.y - shown.home.y, 1)};
}

Value without_path_point(const Value& path, std::size_t point) {
  if (point >= path["points"].items().size()) return path;
  if (path["points"].items().size() == 1) return {};

  const Value shorter = without_at(path, Place() / "points" / point);
  const double loop_from = path["loop_from"].number();
  return loop_from > static_cast<double>(point) ? shorter.with("loop_from", loop_from - 1)
                                                : shorter;
}

/// So that a boss is not hidden under its grips, a child shows only its joint until the pointer
/// comes near.
bool is_put_away(const Shown& shown, const TuningGrip& grip, Vec2 pointer) {
  if (!is_on_child(grip.kind)) return false;
  if (grip.kind == GripKind::joint) return shown.family[grip.index].joint == shown.pose.at;

  const Shape picture = shown.family[grip.index].picture();
  const double within = length(picture.half) * shown.view.zoom + 22 * shown.ui_scale;
  return length(shown.view.to_screen(picture.center) - pointer) > within;
}

Sketch::Grip::Form form_of(GripKind kind) {
  using Form = Sketch::Grip::Form;
  if (kind == GripKind::offset || kind == GripKind::bend || kind == GripKind::pivot)
    return Form::diamond;
  const bool square = kind == GripKind::width || kind == GripKind::height ||
                      kind == GripKind::size || kind == GripKind::divider;
  return square ? Form::square : Form::round;
}

void sketch_grip(Sketch& sketch, const TuningGrip& grip, Color color, bool hot, double ui_scale) {
  if (grip.root != grip.screen) {
    const bool arrow = grip.kind == GripKind::velocity;
    const Vec2 end = grip.screen - with_length(grip.screen - grip.root, 5 * ui_scale);
    sketch.add(Sketch::Line{{grip.root, end}, color, arrow ? 1.5 : 1, false, arrow});
  }

  if (grip.kind == GripKind::joint) sketch.add(Sketch::Circle{grip.screen, 8 * ui_scale, color});
  if (grip.kind != GripKind::extend) {
    sketch.add(Sketch::Grip{grip.screen, form_of(grip.kind), color, hot});
    return;
  }
  sketch.add(Sketch::Circle{grip.screen, (hot ? 8 : 7) * ui_scale, color, {12, 14, 22, 255}});
  for (const Vec2 arm : {Vec2{4, 0} * ui_scale, Vec2{0, 4} * ui_scale}) {
    sketch.add(Sketch::Line{{grip.screen - arm, grip.screen + arm}, color, 1.5});
  }
}

}  // namespace

Subject TuningHandles::subject_of(const ToolContext& context, const Pointer& pointer) const {
  const Selection& objects = context.document.selection();
  if (objects.empty()) return {{}, spawned ? spawned->type : ""};

  const bool whole_type = (reach.of(objects) == Reach::type) != pointer.alt;
  return {objects, {}, whole_type ? Reach::type : Reach::selection};
}

std::optional<Shown> TuningHandles::shown_of(const ToolContext& context) const {
  const Document& document = context.document;
  if (!document.selection().empty())
    return shown_object(context, document.selection().front(), phase);
  if (!spawned || !document.level().root["types"].has(spawned->type)) return std::nullopt;

  const Value& type = document.level().root["types"][spawned->type];
  return shown_as(context, parts_of(document.level(), spawned->type), type, {}, spawned->live);
}

std::optional<Cursor> TuningHandles::hover(const ToolContext& context, const Pointer& pointer) {
  pointer_ = pointer;
  hot_.reset();

  const std::optional<Shown> shown = shown_of(context);
  if (!shown || !shown->placed) drawing_path = false;
  live_frame.reset();
  if (!shown) return std::nullopt;
  if (context.live_object) live_frame = frame_of(shown->parts, shown->pose);
  if (drawing_path) return Cursor::hand;

  hot_ = grip_under(context, *shown, pointer.screen);
  if (hot_ && opens_object(context, *hot_, pointer)) hot_.reset();
  return hot_ ? std::optional(cursor_of(hot_->kind)) : std::nullopt;
}

void TuningHandles::press_to_draw(const ToolContext& context, const Shown& shown,
                                  const Pointer& pointer) {
  if (pointer.twice) {
    drawing_path = false;
    return;
  }

  Document& document = context.document;
  const Subject subject = subject_of(context, pointer);
  const Vec2 to = path_position(shown, pointer.at);
  const Level level =
      with_tuned(document.level(), subject, Place() / "path",
                 Retune([to](const Value& path) { return with_path_point(path, to); }));
  document.begin_gesture("Add path point");
  document.update_gesture(level);

  Shown longer = shown;
  longer.parts = parts_of(level, level.objects[subject.objects.front()]);
  if (!longer.parts.path || longer.parts.path->points.empty()) {
    document.end_gesture();
    return;
  }

  const TuningGrip bend{GripKind::bend, longer.parts.path->points.size() - 1};
  Pointer from = pointer;
  from.shift = false;
  hold_ = Hold{level, subject, longer, bend, from, reach_text(level, subject, "path")};
}

bool TuningHandles::press(const ToolContext& context, const Pointer& pointer) {
  hover(context, pointer);
  const std::optional<Shown> shown = shown_of(context);
  if (shown && drawing_path) {
    press_to_draw(context, *shown, pointer);
    return true;
  }
  if (!shown || !hot_) return false;

  Document& document = context.document;
  const TuningGrip grip = *hot_;
  const Subject subject = subject_at(*shown, grip, subject_of(context, pointer));

  if (pointer.twice && is_on_child(grip.kind) && !shown->playing) {
    go_to_type(document, shown->family[grip.index].child.type);
    hot_.reset();
    return true;
  }

  if (pointer.twice && (grip.kind == GripKind::point || grip.kind == GripKind::bend)) {
    const bool removes = grip.kind == GripKind::point;
    const Retune edit = [&](const Value& path) {
      return removes ? without_path_point(path, grip.index)
                     : without_at(path, Place() / "points" / grip.index / "via");
    };
    document.apply(removes ? "Remove path point" : "Straighten path",
                   with_tuned(document.level(), subject, Place() / "path", edit));
    return true;
  }

  document.begin_gesture(name_of(grip.kind));
  const std::string text = reach_text(document.level(), subject, key_of(*shown, grip));
  hold_ =
      Hold{document.level(), subject, *shown, grip, pointer, text, grip.kind == GripKind::extend};
  drag(context, pointer);
  return true;
}

void TuningHandles::drag(const ToolContext& context, const Pointer& pointer) {
  pointer_ = pointer;
  if (!hold_) return;

  // A click must not round a value that was typed.
  hold_->moved = hold_->moved || length(pointer.screen - hold_->from.screen) >= 1;
  if (!hold_->moved) return;

  if (const Retune retune = dragged(hold_->shown, hold_->grip, hold_->from, pointer)) {
    context.document.update_gesture(with_tuned_and_held(
        hold_->level, hold_->subject, place_of(hold_->shown, hold_->grip), retune));
  }
}

void TuningHandles::release(const ToolContext& context) {
  if (hold_) context.document.end_gesture();
  hold_.reset();
}

void TuningHandles::cancel(const ToolContext& context) {
  if (hold_) context.document.cancel_gesture();
  hold_.reset();
}

void TuningHandles::draw_statement(const ToolContext& context, const Shown& shown,
                                   const TuningGrip& grip, Sketch& sketch) const {
  const Level& level = hold_ ? hold_->level : context.document.level();
  const Subject subject =
      hold_ ? hold_->subject : subject_at(shown, grip, subject_of(context, pointer_));
  // A clip may play on under a grip that is held.
  const Place place = place_of(hold_ ? hold_->shown : shown, grip);
  const std::string& key = place.steps.front().key;
  const bool whole_type = reaches_type(level, subject, key);

  std::string hint = hint_of(grip.kind);
  Subject other = subject;
  other.reach = subject.reach == Reach::type ? Reach::selection : Reach::type;
  if (!pointer_.alt && reaches_type(level, other, key) != whole_type) {
    hint += whole_type ? "   Alt: selected only" : "   Alt: the whole type";
  }

  // Near the canvas's foot it goes above the pointer, or its lines would be pushed onto each other.
  const Vec2 line{0, 22 * context.ui_scale};
  const bool low = pointer_.screen.y + 4.2 * line.y > context.view.screen.max.y;
  const Vec2 at = pointer_.screen + Vec2{18, low ? -124.0 : 20.0} * context.ui_scale;
  std::string changes = hold_ ? hold_->reach_text : reach_text(level, subject, key);
  if (key == "triggers") {
    changes = fmt::format("what trigger {} gives it", place.steps[1].index.value_or(0) + 1);
  } else if (key == "phases") {
    changes += fmt::format(", in phase {}", place.steps[1].index.value_or(0) + 1);
  } else if (key == "clips") {
    changes += fmt::format(", from frame {} of {}", place.steps[3].index.value_or(0) + 1,
                           place.steps[1].key);
  }
  sketch.add(Sketch::Label{at, name_of(grip.kind) + "  " + value_text(shown, grip), {0, 0}});
  sketch.add(Sketch::Label{
      at + line, "Changes " + changes, {0, 0}, whole_type ? type_reach_color : own_reach_color});
  if (!hold_) sketch.add(Sketch::Label{at + line * 2, hint, {0, 0}, {150, 160, 180, 255}});
}

void TuningHandles::draw(const ToolContext& context, Sketch& sketch) const {
  const auto selected = context.document.selection().indices();
  for (std::size_t i = 1; i < std::min(selected.size(), most_guided); ++i) {
    if (const auto other = shown_object(context, selected[i])) sketch_journey(sketch, *other);
  }

  const std::optional<Shown> shown = shown_of(context);
  if (!shown) return;
  if (shown->placed) sketch_journey(sketch, *shown);
  sketch_child_motion(sketch, *shown);

  const Rect bar = shown->screen_bounds();
  Sketch fractions;
  sketch_zone_fractions(fractions, shown->parts.zones, bar, bar.min.y - 36 * context.ui_scale,
                        context.ui_scale);
  for (Sketch::Mark& mark : fractions.marks) {
    auto& label = std::get<Sketch::Label>(mark);
    label.at = shown->tilted(label.at);
    sketch.add(std::move(label));
  }

  // The colour of a grip is that of its own object, which is quick to tell.
  Subject first =
      hold_ && !hold_->subject.objects.empty() ? hold_->subject : subject_of(context, pointer_);
  if (!selected.empty()) first.objects = Selection::range(selected.front(), 1);

  const std::optional<TuningGrip> active = hold_ ? hold_->grip : hot_;
  for (const TuningGrip& grip : grips_of(*shown)) {
    if (grip.kind == GripKind::extend && (drawing_path || hold_)) continue;
    const bool is_active = active && active->same_as(grip);
    if (!is_active && is_put_away(*shown, grip, pointer_.screen)) continue;
    const bool whole_type = reaches_type(context.document.level(), subject_at(*shown, grip, first),
                                         key_of(*shown, grip));
    sketch_grip(sketch, grip, whole_type ? type_reach_color : own_reach_color, is_active,
                context.ui_scale);
  }

  // An undo may have taken away the child that was under the pointer.
  if (active && (hold_ || !is_on_child(active->kind) || active->index < shown->family.size())) {
    draw_statement(context, *shown, *active, sketch);
  } else if (drawing_path && context.view.screen.contains(pointer_.screen)) {
    const std::optional<Path>& path = shown->parts.path;
    const Vec2 end =
        shown->home + (path && !path->points.empty() ? path->points.back().to : Vec2());
    sketch.add(
        Sketch::Line{{context.view.to_screen(end), pointer_.screen}, own_reach_color, 1, true});
    sketch.add(Sketch::Label{pointer_.screen + Vec2{18, 20} * context.ui_scale,
                             "Click: add a point   Drag: curve   Double-click or Esc: finish",
                             {0, 0}});
  }
}

}  // namespace kasuri
