#include "editor/tools/place_tool.hpp"

#include <fmt/core.h>

#include <set>

#include "editor/document/arrange.hpp"
#include "editor/document/formation.hpp"
#include "editor/tools/picking.hpp"
#include "editor/tools/snap.hpp"

namespace kasuri {
namespace {

bool has_palette_type(const Document& document) {
  return document.level().root["types"].has(document.palette_type());
}

Vec2 palette_size(const Document& document) {
  return picture_size(parts_of(document.level(), document.palette_type()));
}

/// Finds whether a picture of one size, put at a point, would overlap any of those added before.
class Occupancy {
 public:
  explicit Occupancy(Vec2 size) : size_(size) {}

  void add(Vec2 at) { points_.emplace(at.x, at.y); }

  bool taken(Vec2 at) const {
    const Vec2 reach = size_ * 0.999;
    for (auto point = points_.lower_bound({at.x - reach.x, at.y});
         point != points_.end() && point->first < at.x + reach.x; ++point) {
      if (std::abs(point->second - at.y) < reach.y) return true;
    }
    return false;
  }

 private:
  Vec2 size_;
  std::set<std::pair<double, double>> points_;
};

/// Objects at some points. In mirror mode each has a twin, unless that would lie on one of them.
std::vector<Object> objects_for(const Level& level, const std::string& type, Vec2 size,
                                const std::vector<Vec2>& points, bool mirror) {
  std::vector<Object> objects;
  Occupancy placed(size);
  for (const Vec2 at : points) {
    objects.push_back({.type = type, .at = tidy_position(at)});
    if (mirror) placed.add(at);
  }
  if (!mirror) return objects;

  const Mirror line = mirror_of(level);
  for (std::size_t i = 0; i < points.size(); ++i) {
    Object twin = mirror_image(level, objects[i], line, false);
    if (!placed.taken(twin.at)) objects.push_back(std::move(twin));
  }
  return objects;
}

/// Points along the pointer's way, at most `spacing` apart, ending with `to`.
std::vector<Vec2> stroke_points(Vec2 from, Vec2 to, double spacing) {
  constexpr double most_steps = 4096;
  const double steps = std::clamp(std::ceil(length(to - from) / spacing), 1.0, most_steps);
  return row_points(from, to, static_cast<int>(steps) + 1);
}

class PlaceDrag : public Drag {
 public:
  PlaceDrag(const ToolContext& context, const ToolSettings& settings, const Pointer& press)
      : press_(press),
        type_(context.document.palette_type()),
        size_(palette_size(context.document)),
        from_(snapped(context, settings, press.at, size_ * 0.5, press.ctrl).at),
        last_(from_),
        existing_(size_) {
    for (const Object& object : context.document.level().objects) {
      if (object.type == type_ && (settings.tool == Tool::brush || settings.tool == Tool::wall) &&
          context.view.visible().grown(length(size_)).contains(object.at)) {
        existing_.add(object.at);
      }
    }
    context.document.begin_gesture("Place " + type_);
    before_ = context.document.level();
  }

  void update(const ToolContext& context, const ToolSettings& settings,
              const Pointer& pointer) override {
    dragged_ = dragged_ || has_left(context, press_, pointer);
    screen_ = pointer.screen;

    const std::vector<Vec2> points =
        dragged_ ? points_for(context, settings, pointer) : std::vector{from_};
    if (points == points_) return;
    points_ = points;

    Document& document = context.document;
    const Level& level = before_;
    std::vector<Object> objects = objects_for(level, type_, size_, points, settings.mirror);

    // Painting over objects of the same type would stack them unseen.
    if (points.size() > 1) std::erase_if(objects, [&](auto& o) { return existing_.taken(o.at); });

    count_ = objects.size();
    Edit edit = with_objects(level, std::move(objects));
    document.rename_gesture(count_ == 1 ? "Place " + type_
                                        : fmt::format("Place {} × {}", count_, type_));
    document.update_gesture(std::move(edit.level), std::move(edit.selection));
  }

  bool can_be_redone() const override { return dragged_; }

  void draw(const ToolContext& context, Sketch& sketch) const override {
    if (!dragged_) return;
    sketch.add(pointer_label(context, screen_, fmt::format("{}{} × {}", shape_, count_, type_)));
  }

 private:
  std::vector<Vec2> points_for(const ToolContext& context, const ToolSettings& settings,
                               const Pointer& pointer) {
    const Vec2 step{std::max(size_.x + settings.gap, 1.0), std::max(size_.y + settings.gap, 1.0)};
    const Vec2 motion = pointer.at - from_;
    if (settings.tool == Tool::brush) {
      return painted(from_ + (pointer.shift ? axis_locked(motion) : motion), step);
    }
    if (settings.tool == Tool::wall) {
      std::vector<Vec2> points = wall_points(from_, pointer.at, step);
      const Vec2 extent = points.back() - points.front();
      const bool cut_short =
          extent.x + step.x < std::abs(motion.x) || extent.y + step.y < std::abs(motion.y);
      shape_ = fmt::format("{:.0f} by {:.0f}{}: ", extent.x / step.x + 1, extent.y / step.y + 1,
                           cut_short ? ", the most for one drag" : "");
      return points;
    }

    const Selection& own = context.document.selection();
    Vec2 to = snapped(context, settings, pointer.at, size_ * 0.5, pointer.ctrl, own).at;
    if (pointer.shift) to = from_ + axis_locked(to - from_);

    const double bend = settings.tool == Tool::row ? 0
                        : pointer.alt              ? -settings.bend
                                                   : settings.bend;
    std::vector<Vec2> points = settings.tool == Tool::ring
                                   ? ring_points(from_, to, settings.count)
                                   : arc_points(from_, to, settings.count, bend);
    for (Vec2& point : points) {
      point = from_ + whole_pixels(point - from_);
    }
    return points;
  }

  /// The stroke so far, continued to `to` over a lattice that starts at the first object.
  std::vector<Vec2> painted(Vec2 to, Vec2 step) {
    std::vector<Vec2> points = points_;
    for (const Vec2 at : stroke_points(last_, to, std::min(step.x, step.y) / 2)) {
      const Vec2 cell = whole_pixels({(at.x - from_.x) / step.x, (at.y - from_.y) / step.y});
      if (cells_.emplace(cell.x, cell.y).second) points.push_back(from_ + scaled(cell, step));
    }
    last_ = to;
    return points;
  }

  Pointer press_;
  Level before_;
  std::string type_;
  Vec2 size_;
  Vec2 from_;
  Vec2 last_;
  Occupancy existing_;
  std::set<std::pair<double, double>> cells_{{0, 0}};
  std::vector<Vec2> points_;
  bool dragged_ = false;
  std::size_t count_ = 0;
  std::string shape_;
  Vec2 screen_;
};

class EraseDrag : public Drag {
 public:
  explicit EraseDrag(const Pointer& press) : last_(press.at) {}

  void update(const ToolContext& context, const ToolSettings& settings,
              const Pointer& pointer) override {
    if (erased_ > 0 && pointer.at == last_) return;

    // A click takes only the front object, and a stroke all that it crosses.
    std::vector<std::size_t> crossed;
    for (const Vec2 at : stroke_points(last_, pointer.at, 3 / context.view.zoom)) {
      const std::vector<std::size_t> under = objects_at(context, at);
      crossed.insert(crossed.end(), under.begin(), under.end());
    }
    if (pointer.at == last_ && !crossed.empty()) crossed.resize(1);
    last_ = pointer.at;
    if (crossed.empty()) return;

    Document& document = context.document;
    Selection doomed(std::move(crossed));
    if (settings.mirror) doomed = doomed.united(twins_of(document, doomed));

    erased_ += doomed.size();
    document.rename_gesture("Erase " + counted(erased_, "object"));
    document.update_gesture(without_objects(document.level(), doomed), {});
  }

 private:
  Vec2 last_;
  std::size_t erased_ = 0;
};

}  // namespace

std::vector<Object> ghosts_at(const ToolContext& context, const ToolSettings& settings,
                              const std::string& type, const Pointer& pointer, Sketch& guides) {
  const Document& document = context.document;
  if (!document.level().root["types"].has(type)) return {};

  const Vec2 size = picture_size(parts_of(document.level(), type));
  const Snap snap = snapped(context, settings, pointer.at, size * 0.5, pointer.ctrl);
  draw_guides(snap, context.view, guides);
  return objects_for(document.level(), type, size, {snap.at}, settings.mirror);
}

std::unique_ptr<Drag> start_placing(const ToolContext& context, const ToolSettings& settings,
                                    const Pointer& press) {
  if (!has_palette_type(context.document)) return nullptr;
  return std::make_unique<PlaceDrag>(context, settings, press);
}

std::unique_ptr<Drag> start_erasing(const ToolContext& context, const Pointer& press) {
  context.document.begin_gesture("Erase");
  return std::make_unique<EraseDrag>(press);
}

}  // namespace kasuri
