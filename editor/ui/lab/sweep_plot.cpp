#include "editor/ui/lab/sweep_plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/document/number_text.hpp"
#include "editor/lab/sweep.hpp"
#include "editor/ui/lab/lab_widgets.hpp"

namespace kasuri {
namespace {

/// Where values lie on the screen.
struct PlotAxes {
  Rect screen;
  Rect values;

  ImVec2 at(double x, double y) const {
    const double across = values.size().x == 0 ? 0.5 : (x - values.min.x) / values.size().x;
    const double up = (std::clamp(y, values.min.y, values.max.y) - values.min.y) / values.size().y;
    return ui::to_im(
        {screen.min.x + across * screen.size().x, screen.max.y - up * screen.size().y});
  }
};

Rect plotted_values(const Plot& plot) {
  const auto [least, most] = std::minmax(plot.points.front().x, plot.points.back().x);
  double top = 0;
  for (const PlotPoint& point : plot.points) {
    if (point.y) top = std::max(top, std::min(point.y->high, 2 * point.y->value));
  }
  const double step = top > 0 ? round_step(top / 4) : 1;
  return {{least, 0}, {most, plot.y_most.value_or(std::max(1.0, std::ceil(top / step)) * step)}};
}

void draw_plot_grid(ImDrawList& list, const PlotAxes& axes) {
  const Rect& values = axes.values;
  const double rise = round_step(values.max.y / 4);
  for (int line = 0; line * rise <= values.max.y * 1.001; ++line) {
    const float y = std::round(axes.at(0, line * rise).y);
    const auto left = static_cast<float>(axes.screen.min.x) - ui::px(8);
    list.AddLine({left, y}, {static_cast<float>(axes.screen.max.x) + ui::px(8), y},
                 ui::faded(ui::color::border, line == 0 ? 1 : 0.6F));
    const double value = line * rise;
    ui::draw_caption(list, {left - ui::px(4), y}, {1, 0.5F},
                     value >= 10'000 ? short_number(value / 1000) + "k" : short_number(value),
                     ui::color::faint);
  }

  const double run = values.size().x > 0 ? round_step(values.size().x / 4.5) : 1;
  const double first =
      values.size().x > 0 ? std::ceil(values.min.x / run - 1e-9) * run : values.min.x;
  for (int mark = 0; first + mark * run <= values.max.x + run * 1e-6; ++mark) {
    const ImVec2 at = axes.at(first + mark * run, 0);
    ui::draw_caption(list, {at.x, at.y + ui::px(6)}, {0.5F, 0}, short_number(first + mark * run),
                     ui::color::faint);
  }
}

void draw_plot_curve(ImDrawList& list, const PlotAxes& axes, const std::vector<PlotPoint>& points) {
  // Smoothed edges would show as seams between the pieces of the band.
  const ImDrawListFlags flags = list.Flags;
  for (std::size_t index = 1; index < points.size(); ++index) {
    const PlotPoint& a = points[index - 1];
    const PlotPoint& b = points[index];
    if (!a.y || !b.y) continue;

    list.Flags &= ~ImDrawListFlags_AntiAliasedFill;
    list.AddQuadFilled(axes.at(a.x, a.y->high), axes.at(b.x, b.y->high), axes.at(b.x, b.y->low),
                       axes.at(a.x, a.y->low), ui::faded(ui::color::accent, 0.14F));
    list.Flags = flags;
    list.AddLine(axes.at(a.x, a.y->value), axes.at(b.x, b.y->value),
                 ui::faded(ui::color::accent, 0.8F), 1.5F * ui::scale());
  }
}

}  // namespace

std::optional<std::size_t> draw_sweep_plot(const Plot& plot) {
  const Vec2 corner = ui::from_im(ImGui::GetCursorScreenPos());
  const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, ui::px(120)), ui::px(plot.height)};
  const bool pressed = ImGui::InvisibleButton("##plot", size);
  ui::record("Sweep plot");

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(ui::to_im(corner), ImGui::GetItemRectMax(), ui::color::field, ui::px(6));
  ui::draw_caption(list, ui::to_im(corner + Vec2{ui::px(8), ui::px(6)}), {}, plot.y_name);
  const PlotAxes axes{{corner + Vec2{ui::px(50), ui::px(34)},
                       corner + ui::from_im(size) - Vec2{ui::px(20), ui::px(26)}},
                      plotted_values(plot)};
  draw_plot_grid(list, axes);

  if (plot.current && *plot.current >= axes.values.min.x && *plot.current <= axes.values.max.x) {
    const ImVec2 foot = axes.at(*plot.current, 0);
    ui::draw_dashes(list, axes.at(*plot.current, axes.values.max.y), foot, ui::color::dim);
    ui::draw_caption(list, {foot.x + ui::px(4), foot.y - ui::px(3)}, {0, 1}, "now");
  }
  draw_plot_curve(list, axes, plot.points);

  const auto spot_of = [&](const PlotPoint& point) {
    return axes.at(point.x, point.y ? point.y->value : 0);
  };
  const float radius = plot.points.size() > 30 ? ui::px(2) : ui::px(4);
  for (std::size_t index = 0; index < plot.points.size(); ++index) {
    const PlotPoint& point = plot.points[index];
    const ImVec2 at = spot_of(point);
    if (point.crossed || !point.y) {
      ui::draw_mark_sign(list, at, MarkKind::death, radius,
                         point.y ? point.color : ui::color::faint);
    } else {
      list.AddCircleFilled(at, radius, point.color, 16);
    }
    ui::record(fmt::format("Point {}", index + 1), {at.x - radius, at.y - radius},
               {at.x + radius, at.y + radius});
  }
  if (!ImGui::IsItemHovered()) return std::nullopt;

  const auto hot = std::ranges::min_element(plot.points, {}, [&](const PlotPoint& point) {
    return std::abs(spot_of(point).x - ImGui::GetIO().MousePos.x);
  });
  list.AddCircle(spot_of(*hot), radius + ui::px(4), ui::color::text, 20, ui::scale());
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  ui::tooltip(fmt::format("At {}: {}", short_number(hot->x), hot->text),
              "Click to watch this run.");
  return pressed ? std::optional(static_cast<std::size_t>(hot - plot.points.begin()))
                 : std::nullopt;
}

}  // namespace kasuri
