#include "editor/ui/canvas/canvas_panel.hpp"
#include "editor/ui/kit/widgets.hpp"

namespace kasuri {
namespace {

using ui::packed;
using ui::px;
using ui::to_im;

struct SketchPainter {
  ImDrawList& list;
  Rect area;

  static float width_of(double width) { return static_cast<float>(width) * ui::scale(); }

  /// Only the part near the canvas is cut into dashes, however long the line is.
  void dash(Vec2 from, Vec2 to, double& travelled, const Sketch::Line& line) const {
    const double period = px(9);
    const double total = length(to - from);
    const Vec2 way = with_length(to - from, 1);
    const double nearest = dot(area.center() - from, way);
    const double begin = std::max(nearest - length(area.size()), 0.0);
    const double end = std::min(nearest + length(area.size()), total);

    const double first = begin - std::fmod(travelled + begin, period);
    for (int i = 0; first + i * period < end; ++i) {
      const double a = std::max(first + i * period, 0.0);
      const double b = std::min(first + (i + 0.55) * period, total);
      if (b > a)
        list.AddLine(to_im(from + way * a), to_im(from + way * b), packed(line.color),
                     width_of(line.width));
    }
    travelled += total;
  }

  void operator()(const Sketch::Line& line) const {
    const std::vector<Vec2>& points = line.points;
    if (points.size() < 2) return;

    if (line.dashed) {
      double travelled = 0;
      for (std::size_t i = 1; i < points.size(); ++i) {
        dash(points[i - 1], points[i], travelled, line);
      }
    } else {
      for (const Vec2 point : points) {
        list.PathLineTo(to_im(point));
      }
      list.PathStroke(packed(line.color), 0, width_of(line.width));
    }

    if (line.arrow) {
      const Vec2 way = with_length(points.back() - points[points.size() - 2], px(7));
      const Vec2 side{-way.y * 0.55, way.x * 0.55};
      const Vec2 tip = points.back() + way * 0.25;
      list.AddTriangleFilled(to_im(tip), to_im(tip - way + side), to_im(tip - way - side),
                             packed(line.color));
    }
  }

  void operator()(const Sketch::Circle& circle) const {
    const auto radius = static_cast<float>(circle.radius);
    const int sides = static_cast<int>(std::clamp(circle.radius, 24.0, 256.0));
    list.AddCircleFilled(to_im(circle.center), radius, packed(circle.fill), sides);
    list.AddCircle(to_im(circle.center), radius, packed(circle.line), sides,
                   width_of(circle.width));
  }

  void operator()(const Sketch::Box& box) const {
    list.AddRectFilled(to_im(box.area.min), to_im(box.area.max), packed(box.fill));
    list.AddRect(to_im(box.area.min), to_im(box.area.max), packed(box.line), 0, 0,
                 width_of(box.width));
  }

  void operator()(const Sketch::Grip& grip) const {
    const ImVec2 at{std::round(to_im(grip.center).x), std::round(to_im(grip.center).y)};
    const auto layer = [&](float radius, ImU32 color) {
      if (grip.form == Sketch::Grip::Form::round) {
        list.AddCircleFilled(at, radius + 0.5F, color, 20);
      } else if (grip.form == Sketch::Grip::Form::diamond) {
        list.AddNgonFilled(at, radius * 1.35F, color, 4);
      } else {
        list.AddRectFilled({at.x - radius, at.y - radius}, {at.x + radius, at.y + radius}, color,
                           px(1.5F));
      }
    };

    const float radius = px(grip.hot ? 5 : 4);
    layer(radius + px(1), IM_COL32(8, 10, 14, 220));
    layer(radius, packed(grip.color));
    layer(radius - 1.5F * ui::scale(), grip.hot ? packed(grip.color) : IM_COL32_WHITE);
  }

  void operator()(const Sketch::Label& label) const {
    if (!area.grown(px(200)).contains(label.at)) return;

    const Vec2 padding = label.plate ? Vec2{px(6), px(3)} : Vec2{};
    const Vec2 size = ui::from_im(ui::text_size(label.text, ui::Font::small)) + padding * 2;
    const Rect room = area.grown(-px(2));
    Vec2 min = label.at - scaled(size, label.pivot);
    min = {std::round(std::max(std::min(min.x, room.max.x - size.x), room.min.x)),
           std::round(std::max(std::min(min.y, room.max.y - size.y), room.min.y))};

    if (label.plate) {
      list.AddRectFilled(to_im(min), to_im(min + size), IM_COL32(14, 16, 21, 228), px(4));
      list.AddRect(to_im(min), to_im(min + size), IM_COL32(255, 255, 255, 28), px(4));
    }
    ui::draw_text(list, to_im(min + padding), label.text, packed(label.color), ui::Font::small);
  }
};

}  // namespace

void paint_sketch(const Sketch& sketch, Rect area, ImDrawList& list) {
  for (const Sketch::Mark& mark : sketch.marks) {
    std::visit(SketchPainter{list, area}, mark);
  }
}

}  // namespace kasuri
