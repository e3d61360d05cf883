#include "editor/tools/select_tool.hpp"

#include <fmt/core.h>

#include "editor/document/arrange.hpp"
#include "editor/document/number_text.hpp"
#include "editor/tools/picking.hpp"
#include "editor/tools/snap.hpp"

namespace kasuri {
namespace {

class MarqueeDrag : public Drag {
 public:
  MarqueeDrag(const ToolContext& context, const Pointer& press)
      : press_(press), before_(context.document.selection()) {
    if (!press.shift) context.document.select({});
  }

  void update(const ToolContext& context, const ToolSettings& /*settings*/,
              const Pointer& pointer) override {
    if (!area_ && !has_left(context, press_, pointer)) return;

    // A marquee with no width still crosses things.
    area_ = rect_between(press_.at, pointer.at).grown(1e-6);
    const Selection inside = objects_in(context.document, *area_);
    context.document.select(press_.shift ? before_.toggled(inside) : inside);
  }

  void cancel(const ToolContext& context) override { context.document.select(before_); }

  void draw(const ToolContext& context, Sketch& sketch) const override {
    constexpr Color wash{96, 165, 250, 28};
    if (area_) sketch.add(Sketch::Box{context.view.to_screen(*area_), Sketch::accent, wash});
  }

 private:
  Pointer press_;
  Selection before_;
  std::optional<Rect> area_;
};

class MoveDrag : public Drag {
 public:
  /// `on_click` becomes the selection if the pointer never leaves.
  MoveDrag(const ToolContext& context, const Pointer& press, std::size_t held, Selection on_click)
      : press_(press),
        from_(context.document.level().objects[held].at),
        half_(context.document.layout().bounds(held).size() * 0.5),
        on_click_(std::move(on_click)) {}

  void update(const ToolContext& context, const ToolSettings& settings,
              const Pointer& pointer) override {
    Document& document = context.document;
    if (!moving_) {
      if (!has_left(context, press_, pointer)) return;

      moving_ = true;
      if (settings.mirror) twins_ = twins_of(document, document.selection());
      ignored_ = document.selection().united(twins_);
      document.begin_gesture("Move " + objects_text(document.level(), document.selection()));
    }

    const Vec2 motion = pointer.at - press_.at;
    snap_ = snapped(context, settings, from_ + motion, half_, pointer.ctrl, ignored_);
    Vec2 by = snap_.at - from_;
    if (pointer.shift && axis_locked(motion).y == 0) {
      by.y = 0;
      snap_.guide_y.reset();
    } else if (pointer.shift) {
      by.x = 0;
      snap_.guide_x.reset();
    }

    screen_ = pointer.screen;
    if (by == by_) return;
    by_ = by;

    document.update_gesture(
        with_twins_moved(document.settled_level(), document.selection(), twins_, by),
        document.selection());
  }

  void end(const ToolContext& context) override {
    context.document.end_gesture();
    if (!moving_) context.document.select(on_click_);
  }

  void draw(const ToolContext& context, Sketch& sketch) const override {
    if (!moving_) return;

    const Vec2 at = from_ + by_;
    draw_guides(snap_, context.view, sketch);
    sketch.add(pointer_label(context, screen_,
                             fmt::format("{}, {}", short_number(at.x), short_number(at.y))));
  }

 private:
  Pointer press_;
  Vec2 from_;
  Vec2 half_;
  Selection on_click_;
  Selection twins_;
  Selection ignored_;
  bool moving_ = false;
  Vec2 by_;
  Vec2 screen_;
  Snap snap_;
};

}  // namespace

std::unique_ptr<Drag> start_selecting(const ToolContext& context, const Pointer& press) {
  const std::vector<std::size_t> under = objects_at(context, press.at);
  if (under.empty()) return std::make_unique<MarqueeDrag>(context, press);

  Document& document = context.document;
  const Selection before = document.selection();
  const auto selected = std::ranges::find_if(under, [&](auto i) { return before.contains(i); });

  // A selected object can be dragged from beneath others; a click still takes the front one.
  std::size_t clicked = under.front();
  std::size_t held = selected != under.end() && !press.shift ? *selected : clicked;
  if (press.alt) {
    const auto depth = selected == under.end() ? 0 : selected - under.begin();
    clicked = held = under[static_cast<std::size_t>(depth + 1) % under.size()];
  }

  const Selection one = Selection::range(clicked, 1);
  Selection on_click = press.shift ? before.toggled(one) : one;

  if (press.shift) {
    document.select(before.united(one));
  } else if (!before.contains(held)) {
    document.select(one);
  }
  return std::make_unique<MoveDrag>(context, press, held, std::move(on_click));
}

}  // namespace kasuri
