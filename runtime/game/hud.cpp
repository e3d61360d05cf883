#include "runtime/game/hud.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "runtime/game/game.hpp"
#include "runtime/game/readouts.hpp"
#include "runtime/scene/lettering.hpp"
#include "runtime/scene/object_picture.hpp"
#include "runtime/sim/body.hpp"

namespace kasuri {
namespace {

constexpr double hud_margin = 12;
constexpr double narrowest_hud = 300;

void draw_figure(DrawList& list, Pictures& pictures, std::string_view caption,
                 std::string_view figure, double x, TextAlign align) {
  draw_text(list, pictures, caption, {x, 13}, caption_style(list, align));
  draw_text(list, pictures, figure, {x, 30},
            {.size = figure.size() > 9 ? 14.0 : 18.0,
             .color = list.colors.text,
             .align = align,
             .shadow = true});
}

void draw_lives(DrawList& list, Pictures& pictures, const Stage& stage, int lives, double right) {
  constexpr int most_icons = 5;
  const Parts& icon = life_icon(stage);

  draw_text(list, pictures, "LIVES", {right, 13}, caption_style(list, TextAlign::right));
  if (lives > most_icons) {
    const std::string count = fmt::format("\u00d7{}", lives);
    const TextStyle style{
        .size = 16, .color = list.colors.text, .align = TextAlign::right, .shadow = true};
    draw_text(list, pictures, count, {right, 30}, style);
    right -= text_width(pictures, count, style) + 3;
    lives = 1;
  }
  for (int i = 0; i < lives; ++i) {
    draw_object_in(list, pictures, stage.assets, icon,
                   Rect::around({right - 8 - 19 * i, 30}, {9, 9}));
  }
}

/// Lines as even as can be, so that the last is not one letter. No more words are broken for it.
std::vector<std::string> even_lines(Pictures& pictures, std::string_view text,
                                    const TextStyle& style, double width) {
  const auto letters = [](const std::vector<std::string>& lines) {
    return std::accumulate(
        lines.begin(), lines.end(), std::size_t{0},
        [](std::size_t sum, const std::string& line) { return sum + line.size(); });
  };

  std::vector<std::string> lines = wrap_lines(pictures, text, style, width);
  while (lines.size() > 1 && width > style.size) {
    width -= style.size;
    std::vector<std::string> narrower = wrap_lines(pictures, text, style, width);
    if (narrower.size() != lines.size() || letters(narrower) > letters(lines)) break;
    lines = std::move(narrower);
  }
  return lines;
}

/// The pixels to a unit of the HUD that keep it legible. A thumbnail has to do with fewer.
double least_zoom(const DrawList& list) {
  return std::max(std::min(list.ui_scale, list.size.x / narrowest_hud), 0.05);
}

}  // namespace

TextStyle caption_style(const DrawList& list, TextAlign align) {
  return {.size = legible(list, 9),
          .color = list.colors.dim,
          .align = align,
          .tracking = 0.12,
          .shadow = true};
}

std::string caption_of(std::string name) {
  for (char& letter : name) {
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
    if (letter == '_') letter = ' ';
  }
  return name;
}

double legible(const DrawList& list, double size) {
  return std::max(size, smallest_text * least_zoom(list) / list.lens.zoom);
}

double hud_zoom(Vec2 pixels) {
  return std::min(pixels.x, pixels.y * 0.9) / 480;
}

HudFrame::HudFrame(DrawList& list, Rect pixels) : list_(list), outer_(list.lens) {
  const double zoom = std::max(hud_zoom(pixels.size()), least_zoom(list));
  const double width = std::max(pixels.size().x, narrowest_hud * zoom);
  const double left = std::max(std::min(pixels.center().x - width / 2, list.size.x - width), 0.0);

  list.lens = {Vec2{left, pixels.min.y} / -zoom, zoom};
  size_ = Vec2{width, pixels.size().y} / zoom;
}

void draw_within(DrawList& list, Pictures& pictures, std::string_view text, Vec2 at,
                 TextStyle style, double width) {
  if (const double natural = text_width(pictures, text, style); natural > width) {
    style.size = std::min(style.size, legible(list, style.size * width / natural));
    style.max_width = width + 0.01;
  }
  draw_text(list, pictures, text, at, style);
}

void draw_fitted(DrawList& list, Pictures& pictures, std::string_view text, Rect box,
                 TextStyle style) {
  constexpr double leading = 1.25;
  const double smallest = legible(list, 0);
  const double width = box.size().x;
  const auto rows = [&] {
    return static_cast<std::size_t>(std::max(box.size().y / (style.size * leading), 1.0));
  };

  // Large letters shrink some way before a word is broken.
  const double breaking_size = std::max(style.size * 0.6, smallest);
  const auto words = static_cast<std::size_t>(std::count(text.begin(), text.end(), ' ')) + 1;
  const auto fits = [&] {
    const std::size_t count = wrap_lines(pictures, text, style, width).size();
    return count <= rows() && (count <= words || style.size <= breaking_size);
  };

  style.size = legible(list, style.size);
  while (style.size > smallest && !fits()) {
    style.size = std::max(style.size * 0.92, smallest);
  }

  std::vector<std::string> lines = even_lines(pictures, text, style, width);
  if (lines.size() > rows()) {
    lines.resize(rows());
    lines.back() += "\u2026";
  }

  style.max_width = width;
  Vec2 at{style.align == TextAlign::left    ? box.min.x
          : style.align == TextAlign::right ? box.max.x
                                            : box.center().x,
          box.center().y - (static_cast<double>(lines.size()) - 1) * style.size * leading / 2};
  for (const std::string& line : lines) {
    draw_text(list, pictures, line, at, style);
    at.y += style.size * leading;
  }
}

void draw_hints(DrawList& list, Pictures& pictures, const std::vector<Hint>& hints, Rect box) {
  const TextStyle control{.size = legible(list, 11), .color = list.colors.text, .shadow = true};
  const TextStyle does{.size = control.size, .color = list.colors.dim, .shadow = true};
  const double gap = control.size * 1.3;
  const auto width_of = [&](const Hint& hint) {
    return text_width(pictures, hint.control + " " + hint.does, control) + gap;
  };

  double total = 0;
  for (const Hint& hint : hints) {
    total += width_of(hint);
  }
  const double rows = std::ceil((total - gap) / box.size().x);
  double y = box.center().y - (rows - 1) * control.size * 0.75;

  for (auto first = hints.begin(); first != hints.end(); y += control.size * 1.5) {
    auto end = first;
    double width = 0;
    do {
      width += width_of(*end++);
    } while (end != hints.end() && width < total / rows &&
             width + width_of(*end) - gap <= box.size().x);

    double x = box.center().x - (width - gap) / 2;
    for (; first != end; ++first) {
      draw_text(list, pictures, first->control, {x, y}, control);
      draw_text(list, pictures, first->does,
                {x + text_width(pictures, first->control + " ", control), y}, does);
      x += width_of(*first);
    }
  }
}

std::string minutes_text(int ticks) {
  const int seconds = ticks / ticks_per_second;
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::string score_text(std::int64_t score) {
  std::string text = fmt::format("{}", score);
  for (std::size_t end = text.size(); end > (score < 0 ? 4U : 3U); end -= 3) {
    text.insert(end - 3, 1, ',');
  }
  return text;
}

void draw_hud(DrawList& list, Pictures& pictures, const Stage& stage, const World& world, Rect view,
              const HudLayout& layout, std::int64_t high_score) {
  const HudFrame frame(list, view);
  const Vec2 size = frame.size();
  draw_patch(list, pictures.decal(Decal::fade), {size.x / 2, 32}, {size.x, 64},
             faded(list.colors.panel, 0.7));

  draw_figure(list, pictures, "SCORE", score_text(world.score), hud_margin, TextAlign::left);
  if (stage.settings.win.survive) {
    draw_figure(list, pictures, "SURVIVE", clock_of(stage, world), size.x / 2, TextAlign::center);
  } else if (high_score > 0) {
    draw_figure(list, pictures, "BEST", score_text(std::max(high_score, world.score)), size.x / 2,
                TextAlign::center);
  }

  draw_lives(list, pictures, stage, world.lives, size.x - hud_margin);
  const double right = size.x - hud_margin;
  draw_players_bars(list, stage, world, {{right - 100, 11}, {right - 48, 15}});
  draw_boss_bars(list, pictures, stage, world, {{hud_margin, 48}, {right, 78}});

  // What would reach the bars at the top is left out.
  Rect corner{{hud_margin, 78}, {hud_margin + size.x / 3 + counter_value_room, size.y - 4}};
  corner.max.y -= draw_counters(list, pictures, stage, world, corner, layout, OwnItems::included);
  corner.max.x = world.grazes > 0 ? size.x - 110 : right;
  draw_boosts(list, pictures, world, corner);
  draw_notice(list, pictures, world, size);
  if (world.grazes > 0) {
    draw_text(list, pictures, fmt::format("GRAZE {}", world.grazes), size - Vec2{hud_margin, 11},
              caption_style(list, TextAlign::right));
  }
}

void draw_launch_hint(DrawList& list, Pictures& pictures, const Stage& stage, const World& world,
                      Rect view, std::string_view hint) {
  constexpr int patience = 100;
  double waited = 0;
  for_each_body(stage, world, {stage.categories_that(&Category::serves)}, [&](const Body& ball) {
    const std::optional<Serve>& serve = stage.kinds[ball.kind].parts.serve;
    if (ball.serving && serve && !serve->after) waited = std::max(waited, ball.age);
  });
  if (waited <= patience) return;

  const HudFrame frame(list, view);
  draw_text(list, pictures, hint, scaled(frame.size(), {0.5, 0.72}),
            {.size = 14,
             .color = faded(list.colors.text, std::min((waited - patience) / 30.0, 0.8)),
             .align = TextAlign::center,
             .shadow = true});
}

void draw_ending(DrawList& list, Pictures& pictures, const World& world, Rect view,
                 double opacity) {
  const HudFrame frame(list, view);
  const Vec2 middle = scaled(frame.size(), {0.5, 0.42});
  const bool won = world.outcome == Outcome::won;
  const Color color = faded(won ? list.colors.highlight : list.colors.danger, opacity);

  const TextStyle small{
      .size = 14, .color = faded(list.colors.text, opacity), .align = TextAlign::center};
  std::vector<std::string> lines{"Score " + score_text(world.score)};
  if (!world.fault.empty()) lines = wrap_lines(pictures, world.fault, small, frame.size().x - 48);

  const Rect band{{0, middle.y - 42},
                  {frame.size().x, middle.y + 36 + 20 * static_cast<double>(lines.size())}};
  fill_box(list, band, faded(list.colors.panel, 0.82 * opacity));
  for (const double y : {band.min.y, band.max.y}) {
    fill_box(list, {{0, y - 0.5}, {band.max.x, y + 0.5}}, faded(color, 0.6));
  }

  const char* heading = !world.fault.empty() ? "STOPPED" : won ? "CLEAR" : "GAME OVER";
  draw_text(list, pictures, heading, middle - Vec2{0, 6},
            {.size = 34, .color = color, .align = TextAlign::center, .tracking = 0.14});
  Vec2 at = middle + Vec2{0, 30};
  for (const std::string& line : lines) {
    draw_text(list, pictures, line, at, small);
    at.y += 20;
  }
}

void draw_cost(DrawList& list, Pictures& pictures, const World& world, const GameCost& cost,
               Rect view) {
  const auto milliseconds = [](double seconds) { return fmt::format("{:.2f} ms", seconds * 1000); };
  const auto count = [](std::size_t n) { return score_text(static_cast<std::int64_t>(n)); };
  const std::array<std::pair<const char*, std::string>, 6> rows{{
      {"Tick", milliseconds(cost.tick_seconds)},
      {"Scene", milliseconds(cost.draw_seconds)},
      {"Frame", milliseconds(cost.frame_seconds)},
      {"Objects", count(world.object_count())},
      {"Pairs", count(cost.pairs)},
      {"Quads", count(list.quads.size())},
  }};

  const HudFrame frame(list, view);
  Vec2 at{hud_margin + 8, 90};
  fill_box(list, {at - Vec2{8, 12}, at + Vec2{120, 87}}, faded(list.colors.panel, 0.82), 6);
  for (const auto& [name, value] : rows) {
    draw_text(list, pictures, name, at, {.size = legible(list, 11), .color = list.colors.dim});
    draw_text(list, pictures, value, at + Vec2{112, 0},
              {.size = legible(list, 11), .color = list.colors.text, .align = TextAlign::right});
    at.y += 15;
  }
}

}  // namespace kasuri
