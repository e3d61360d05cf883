#include "runtime/game/readouts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "runtime/game/hud.hpp"
#include "runtime/sim/body.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

constexpr double readout_margin = 12;
constexpr double gauge_width = 72;
constexpr double most_pips = 8;

std::string counter_text(double value) {
  if (value != std::floor(value)) return number_text(std::round(value * 100) / 100);
  return score_text(static_cast<std::int64_t>(value));
}

void draw_gauge(DrawList& list, Vec2 left, double share, Color color) {
  const Rect bar{left - Vec2{0, 3}, left + Vec2{gauge_width, 3}};
  fill_box(list, bar.grown(1.5), faded(hud_color::panel, 0.8), 5);
  fill_box(list, bar, faded(color, 0.22), 3);
  if (share > 0)
    fill_box(list, {bar.min, {left.x + gauge_width * std::min(share, 1.0), bar.max.y}}, color, 3);
}

/// One for each that it has, and a dim one for each more that it can.
void draw_pips(DrawList& list, Vec2 left, double value, double most, Color color) {
  for (int i = 0; i < std::max(std::floor(value), most); ++i) {
    const Vec2 at = left + Vec2{5.0 + 13 * i, 0};
    fill_circle(list, at, 6, faded(hud_color::panel, 0.8));
    fill_circle(list, at, 4.5, faded(color, i + 1 <= value ? 1 : 0.22));
  }
}

void draw_counter(DrawList& list, Pictures& pictures, const Counter& counter, double value,
                  Vec2 left) {
  const Color color = counter.color.value_or(hud_color::accent);
  if (counter.show == Readout::gauge) {
    const double least = counter.min.value_or(0);
    const double most = counter.max.value_or(counter.start > least ? counter.start : least + 100);
    draw_gauge(list, left, most > least ? (value - least) / (most - least) : 1, color);
  } else if (counter.show == Readout::icons && value >= 0 && value <= most_pips) {
    const double most = counter.max.value_or(1);
    draw_pips(list, left, value, most <= most_pips ? most : 1, color);
  } else {
    const std::string text = (counter.show == Readout::icons ? "\u00d7" : "") + counter_text(value);
    draw_text(list, pictures, text, left,
              {.size = legible(list, 13), .color = color, .shadow = true});
  }
}

double players_charge(const Stage& stage, const World& world) {
  double charge = 0;
  for_each_body(stage, world, {stage.categories_that(&Category::controlled)},
                [&](const Body& body) { charge = std::max(charge, body.charge); });
  return charge;
}

}  // namespace

double draw_counters(DrawList& list, Pictures& pictures, const Stage& stage, const World& world,
                     Vec2 size) {
  struct Line {
    std::string label;
    Counter counter;
    double value = 0;
  };
  std::vector<Line> lines;
  if (const double charge = players_charge(stage, world); charge > 0) {
    const Color color = charge < 1 ? hud_color::accent : hud_color::gold;
    lines.push_back({"CHARGE", {.max = 1, .show = Readout::gauge, .color = color}, charge});
  }
  for (std::size_t i = 0; i < world.counters.size(); ++i) {
    const auto& [name, counter] = stage.settings.counters[i];
    if (counter.show == Readout::none) continue;
    lines.push_back(
        {counter.label.empty() ? caption_of(name) : counter.label, counter, world.counters[i]});
  }

  TextStyle style = caption_style(list, TextAlign::left);
  style.max_width = size.x / 3;
  double label_width = 0;
  for (const Line& line : lines) {
    label_width =
        std::max(label_width, std::min(text_width(pictures, line.label, style), style.max_width));
  }

  // What would reach the bars at the top is left out.
  const double step = style.size + 6;
  double height = 0;
  for (auto line = lines.rbegin(); line != lines.rend() && height < size.y - 100; ++line) {
    const Vec2 at{readout_margin, size.y - 12 - height};
    draw_text(list, pictures, line->label, at, style);
    draw_counter(list, pictures, line->counter, line->value, at + Vec2{label_width + 8, 0});
    height += step;
  }
  return height;
}

void draw_notice(DrawList& list, Pictures& pictures, const World& world, Vec2 size) {
  const OnShow<std::string>& text = world.text;
  if (world.tick >= text.until || text.what.empty() || world.over()) return;

  constexpr double fade_ticks = 10;
  const int nearer_end = std::min(world.tick - text.since + 1, text.until - world.tick);
  const double opacity =
      std::min(nearer_end / std::min(fade_ticks, (text.until - text.since) / 2.0), 1.0);
  const Rect band = Rect::around(scaled(size, {0.5, 0.3}), {size.x / 2, 28});
  fill_box(list, band, faded(hud_color::panel, 0.45 * opacity));
  for (const double y : {band.min.y, band.max.y}) {
    fill_box(list, {{0, y - 0.5}, {band.max.x, y + 0.5}}, faded(hud_color::gold, 0.5 * opacity));
  }
  draw_fitted(list, pictures, text.what, band.grown(-6),
              {.size = 24,
               .color = faded(hud_color::text, opacity),
               .align = TextAlign::center,
               .tracking = 0.1,
               .shadow = true});
}

}  // namespace kasuri
