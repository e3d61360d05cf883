#include "editor/tools/resize_tool.hpp"

#include <fmt/core.h>

#include <array>

#include "editor/document/arrange.hpp"
#include "editor/document/number_text.hpp"
#include "editor/tools/snap.hpp"

namespace kasuri {
namespace {

constexpr std::array<Vec2, 4> frame_corners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};

Vec2 corner_of(Rect area, Vec2 corner) {
  return area.center() + scaled(area.size() * 0.5, corner);
}

Rect frame_around(const ToolContext& context, Rect bounds) {
  return context.view.to_screen(bounds).grown(10 * context.ui_scale);
}

class ResizeDrag : public Drag {
 public:
  ResizeDrag(Rect bounds, Vec2 corner, const Pointer& press)
      : bounds_(bounds),
        corner_(corner),
        press_(press),
        size_(bounds.size()),
        screen_(press.screen) {}

  void update(const ToolContext& context, const ToolSettings& settings,
              const Pointer& pointer) override {
    if (pointer.at == press_.at && size_ == bounds_.size()) return;

    Document& document = context.document;
    const Vec2 anchor = pointer.alt ? bounds_.center() : corner_of(bounds_, -corner_);
    const Vec2 held = corner_of(bounds_, corner_) + pointer.at - press_.at;
    snap_ = snapped(context, settings, held, {}, pointer.ctrl, document.selection());

    const Vec2 wanted = scaled(snap_.at - anchor, corner_) * (pointer.alt ? 2 : 1);
    const Vec2 size = bounds_.size();
    Vec2 factors{std::max(wanted.x, 1.0) / size.x, std::max(wanted.y, 1.0) / size.y};
    if (pointer.shift) factors.x = factors.y = std::max(factors.x, factors.y);

    size_ = scaled(size, factors);
    screen_ = pointer.screen;
    document.update_gesture(
        stretched(document.settled_level(), document.selection(), anchor, factors),
        document.selection());
  }

  void draw(const ToolContext& context, Sketch& sketch) const override {
    const auto side = [](double length) { return short_number(rounded_to(length, 0.01)); };
    draw_guides(snap_, context.view, sketch);
    sketch.add(
        pointer_label(context, screen_, fmt::format("{} × {}", side(size_.x), side(size_.y))));
  }

 private:
  Rect bounds_;
  Vec2 corner_;
  Pointer press_;
  Vec2 size_;
  Vec2 screen_;
  Snap snap_;
};

}  // namespace

std::optional<Vec2> resize_corner_at(const ToolContext& context, Rect bounds, Vec2 screen) {
  const Rect frame = frame_around(context, bounds);
  for (const Vec2 corner : frame_corners) {
    if (length(screen - corner_of(frame, corner)) <= context.grip_reach()) return corner;
  }
  return std::nullopt;
}

void draw_resize_frame(const ToolContext& context, Rect bounds, std::optional<Vec2> hot_corner,
                       Sketch& sketch) {
  const Rect frame = frame_around(context, bounds);
  const double arm = 7 * context.ui_scale;
  for (const Vec2 corner : frame_corners) {
    const Vec2 at = corner_of(frame, corner);
    const bool hot = hot_corner == corner;
    sketch.add(Sketch::Line{{at - Vec2{corner.x * arm, 0}, at, at - Vec2{0, corner.y * arm}},
                            hot ? Color{} : Sketch::accent,
                            hot ? 3.0 : 2.0});
  }
}

std::unique_ptr<Drag> start_resizing(const ToolContext& context, Rect bounds, Vec2 corner,
                                     const Pointer& press) {
  Document& document = context.document;
  document.begin_gesture("Resize " + objects_text(document.level(), document.selection()));
  return std::make_unique<ResizeDrag>(bounds, corner, press);
}

}  // namespace kasuri
