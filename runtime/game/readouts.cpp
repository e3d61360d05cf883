#include "runtime/game/readouts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "runtime/game/hud.hpp"
#include "runtime/scene/object_picture.hpp"
#include "runtime/sim/body.hpp"
#include "runtime/sim/step.hpp"
#include "shared/format/face.hpp"
#include "shared/level/limits.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

constexpr double gauge_width = 72;
constexpr double boss_bar_gap = 12;
constexpr double most_pips = 8;

/// One for each that it has, and a dim one for each more that it can.
void draw_pips(DrawList& list, Vec2 left, double value, double most, Color color) {
  for (int i = 0; i < std::max(std::floor(value), most); ++i) {
    const Vec2 at = left + Vec2{5.0 + 13 * i, 0};
    fill_circle(list, at, 6, faded(list.colors.panel, 0.8));
    fill_circle(list, at, 4.5, faded(color, i + 1 <= value ? 1 : 0.22));
  }
}

void draw_counter(DrawList& list, Pictures& pictures, const Counter& counter, double value,
                  Vec2 left) {
  const Color color = counter.color.value_or(list.colors.accent);
  if (counter.show == Readout::gauge) {
    draw_gauge(list, {left - Vec2{0, 3}, left + Vec2{gauge_width, 3}},
               counter_share(counter, value), color);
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

void draw_health_bar(DrawList& list, const Kind& kind, const Body& body, Rect bar) {
  const auto at_share = [&](double health) {
    return bar.min.x + bar.size().x * std::clamp(health / body.full_health, 0.0, 1.0);
  };
  const Color color = kind.parts.control ? list.colors.accent
                      : body.shielded    ? list.colors.dim
                                         : blend(list.colors.danger, color_of(kind.parts),
                                              kind.parts.sprite ? 0 : 0.35);

  fill_box(list, bar.grown(1.5), faded(list.colors.panel, 0.8), 5);
  fill_box(list, bar, faded(color, 0.2), 3);
  fill_box(list, {bar.min, {at_share(body.health), bar.max.y}}, color, 3);
  fill_box(list, {bar.min + Vec2{2, 1}, {at_share(body.health) - 2, bar.min.y + 2}},
           faded({}, 0.45), 1);

  // Notches mark where phases begin, but not those that share another bar of health.
  const std::vector<Phase>& phases = kind.parts.phases;
  for (std::size_t i = kind.health_is_set ? kind.phase : 0; i < phases.size(); ++i) {
    if (const std::optional<double> health = phases[i].health) {
      fill_box(list, Rect::around({at_share(*health), bar.center().y}, {1, 4.5}),
               list.colors.panel);
    }
    if (kind.health_to_come && i >= kind.phase && phases[i].set.has("health")) break;
  }
}

/// The name of its phase, with the seconds that are left of that; or else that of its type.
void draw_boss_name(DrawList& list, Pictures& pictures, const Kind& kind, const Body& body,
                    Rect bar) {
  TextStyle style = caption_style(list, TextAlign::left);
  const Vec2 at{bar.min.x, bar.max.y + 4 + style.size / 2};
  style.max_width = bar.size().x;
  if (kind.phase_name().empty()) {
    draw_text(list, pictures, caption_of(kind.type), at, style);
    return;
  }

  style.size = legible(list, 12);
  style.tracking = 0.04;
  style.color = list.colors.text;
  if (body.time_left) {
    const int seconds = (std::max(*body.time_left, 0) + ticks_per_second - 1) / ticks_per_second;
    const std::string text = fmt::format("{}", seconds);
    TextStyle timer = style;
    timer.align = TextAlign::right;
    timer.color = seconds <= 5 ? list.colors.danger : list.colors.highlight;
    draw_text(list, pictures, text, {bar.max.x, at.y + 2}, timer);
    style.max_width = std::max(style.max_width - text_width(pictures, text, timer) - 8, 1.0);
  }
  draw_text(list, pictures, kind.phase_name(), at + Vec2{0, 2}, style);
}

/// A phase that has a name shows even if its type has no `health_bar`.
bool shows_as_boss(const Kind& kind) {
  return kind.parts.health_bar || (!kind.phase_name().empty() && !kind.parts.control);
}

/// The first few of the player's objects, or of the others, that have a bar.
std::vector<Body> bodies_with_bars(const Stage& stage, const World& world, bool players) {
  constexpr std::size_t most_bars = 4;
  const auto has_bar = [players](const Kind& kind) {
    return shows_as_boss(kind) && kind.parts.control.has_value() == players;
  };
  CategoryMask with_bars = 0;
  for (const Kind& kind : stage.kinds) {
    if (has_bar(kind)) with_bars |= category_bit(kind.category);
  }

  std::vector<Body> bodies;
  for_each_body(stage, world, {with_bars}, [&](const Body& body) {
    if (has_bar(stage.kinds[body.kind]) && bodies.size() < most_bars) bodies.push_back(body);
  });
  return bodies;
}

}  // namespace

std::string counter_text(double value) {
  if (value != std::floor(value)) return number_text(std::round(value * 100) / 100);
  return score_text(static_cast<std::int64_t>(value));
}

double counter_share(const Counter& counter, double value) {
  const double least = counter.min.value_or(0);
  const double most = counter.max.value_or(counter.start > least ? counter.start : least + 100);
  return most > least ? (value - least) / (most - least) : 1;
}

std::string clock_of(const Stage& stage, const World& world) {
  const std::optional<int> survive = stage.settings.win.survive;
  return minutes_text(survive ? std::max(*survive - world.clock(), 0) + ticks_per_second - 1
                              : world.tick);
}

const Parts& life_icon(const Stage& stage) {
  for (const Placement& placement : stage.placements) {
    const Parts& parts = stage.kinds[placement.kind].parts;
    if (parts.control && parts.zones.empty() && parts.size.x < 2 * parts.size.y) return parts;
  }

  static const Parts heart = [] {
    Parts parts;
    parts.art = Art::heart;
    parts.size = {24, 22};
    return parts;
  }();
  return heart;
}

double players_health(const Stage& stage, const World& world) {
  double share = 0;
  for_each_body(stage, world, {stage.categories_that(&Category::controlled)},
                [&](const Body& body) {
                  if (!stage.kinds[body.kind].parts.control) return;
                  share = std::max<double>(share, body.health / body.full_health);
                });
  return share;
}

void draw_gauge(DrawList& list, Rect bar, double share, Color color) {
  fill_box(list, bar.grown(1.5), faded(list.colors.panel, 0.8), 5);
  fill_box(list, bar, faded(color, 0.22), 3);
  if (share <= 0) return;
  fill_box(list, {bar.min, {bar.min.x + bar.size().x * std::min(share, 1.0), bar.max.y}}, color, 3);
}

void draw_players_bars(DrawList& list, const Stage& stage, const World& world, Rect bar) {
  for (const Body& body : bodies_with_bars(stage, world, true)) {
    draw_health_bar(list, stage.kinds[body.kind], body, bar);
  }
}

void draw_boss_bars(DrawList& list, Pictures& pictures, const Stage& stage, const World& world,
                    Rect box) {
  const std::vector<Body> bosses = bodies_with_bars(stage, world, false);
  double left = box.min.x;
  for (const Body& boss : bosses) {
    const double each = (box.size().x + boss_bar_gap) / static_cast<double>(bosses.size());
    const Rect bar{{left, box.min.y}, {left + each - boss_bar_gap, box.min.y + box.size().y / 5}};
    draw_health_bar(list, stage.kinds[boss.kind], boss, bar);
    draw_boss_name(list, pictures, stage.kinds[boss.kind], boss, bar);
    left += each;
  }
}

void draw_boosts(DrawList& list, Pictures& pictures, const World& world, Rect box) {
  constexpr std::array<std::pair<const char*, Power>, 5> boosts{{{"POWER", Power::weapon},
                                                                 {"WIDTH", Power::width},
                                                                 {"SPEED", Power::speed},
                                                                 {"CATCH", Power::sticky},
                                                                 {"PIERCE", Power::pierce}}};

  Vec2 corner{box.min.x, box.max.y - 7};
  for (const auto& [name, power] : boosts) {
    const int until = last_boosted_tick(world, power);
    if (until <= world.tick || until > limits::ticks) continue;

    const int seconds = (until - world.tick + ticks_per_second - 1) / ticks_per_second;
    const std::string text = fmt::format("{} {}", name, seconds);
    TextStyle style = caption_style(list, TextAlign::left);
    style.color = seconds <= 3 ? list.colors.highlight : list.colors.accent;
    const double width = text_width(pictures, text, style);
    if (corner.x + width > box.max.x) corner = {box.min.x, corner.y - 16};
    draw_text(list, pictures, text, corner, style);
    corner.x += width + 14;
  }
}

double draw_counters(DrawList& list, Pictures& pictures, const Stage& stage, const World& world,
                     Rect box, const HudLayout& layout, OwnItems own_items) {
  struct Line {
    std::string label;
    Counter counter;
    double value = 0;
  };
  std::vector<Line> lines;
  if (const double charge = players_charge(stage, world); charge > 0) {
    const Color color = charge < 1 ? list.colors.accent : list.colors.highlight;
    lines.push_back({"CHARGE", {.max = 1, .show = Readout::gauge, .color = color}, charge});
  }
  for (std::size_t i = 0; i < world.counters.size(); ++i) {
    const auto& [name, counter] = stage.settings.counters[i];
    Line line{counter.label.empty() ? caption_of(name) : counter.label, counter, world.counters[i]};
    for (const HudItem& item : layout.items) {
      if (item.show != HudShow::counter || item.counter != name) continue;

      if (!item.label.empty()) line.label = item.label;
      if (item.color) line.counter.color = item.color;
      if (item.as != Readout::none) line.counter.show = item.as;
      if (line.counter.show == Readout::none) line.counter.show = Readout::number;
      if (own_items == OwnItems::left_out) line.counter.show = Readout::none;
    }
    if (line.counter.show != Readout::none) lines.push_back(std::move(line));
  }

  TextStyle style = caption_style(list, TextAlign::left);
  style.max_width = std::max(box.size().x - counter_value_room, 24.0);
  double label_width = 0;
  for (const Line& line : lines) {
    label_width =
        std::max(label_width, std::min(text_width(pictures, line.label, style), style.max_width));
  }

  const double step = style.size + 6;
  double height = 0;
  for (auto line = lines.rbegin();
       line != lines.rend() && (height == 0 || height < box.size().y - 18); ++line) {
    const Vec2 at{box.min.x, box.max.y - 8 - height};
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
  fill_box(list, band, faded(list.colors.panel, 0.45 * opacity));
  for (const double y : {band.min.y, band.max.y}) {
    fill_box(list, {{0, y - 0.5}, {band.max.x, y + 0.5}},
             faded(list.colors.highlight, 0.5 * opacity));
  }
  draw_fitted(list, pictures, text.what, band.grown(-6),
              {.size = 24,
               .color = faded(list.colors.text, opacity),
               .align = TextAlign::center,
               .tracking = 0.1,
               .shadow = true});
}

}  // namespace kasuri
