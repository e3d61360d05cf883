#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "runtime/game/hud.hpp"
#include "runtime/player/player.hpp"
#include "runtime/scene/background.hpp"
#include "runtime/scene/lettering.hpp"
#include "runtime/scene/object_picture.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

constexpr Vec2 page_size{480, 533};
constexpr double page_middle = page_size.x / 2;

TextStyle centred(double size, Color color, double tracking = 0) {
  return {size, color, TextAlign::center, tracking, true, page_size.x - 40};
}

void draw_heading(DrawList& list, Pictures& pictures, std::string_view text, double y,
                  Color color) {
  draw_patch(list, pictures.decal(Decal::glow), {page_middle, y}, {520, 170}, faded(color, 0.2));
  draw_text(list, pictures, text, {page_middle, y}, centred(34, color, 0.14));
}

std::string clock_text(int ticks) {
  const int seconds = ticks / ticks_per_second;
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

/// The view of a game, in the window's pixels.
Rect view_pixels(const Stage& stage, Vec2 window) {
  const Lens lens = lens_to_fit({{}, stage.view}, {{}, window});
  return {lens.to_target({}), lens.to_target(stage.view)};
}

/// What the player steers, flanked by others of the level's types.
void draw_cast(DrawList& list, Pictures& pictures, const Stage& stage, double tick) {
  constexpr std::size_t most = 5;
  std::vector<const Kind*> cast;
  for (const Placement& placement : stage.placements) {
    const Kind* kind = &stage.kinds[placement.kind];
    const auto same = [kind](const Kind* other) { return other->type == kind->type; };
    const bool unseen = !kind->parts.sprite && kind->parts.art == Art::none;
    if (unseen || std::any_of(cast.begin(), cast.end(), same)) continue;

    const bool leads = kind->parts.control && (cast.empty() || !cast.front()->parts.control);
    cast.insert(leads ? cast.begin() : cast.end(), kind);
    cast.resize(std::min(cast.size(), most));
  }

  // An even number would hang to one side, so the last is seen twice.
  if (!cast.empty() && cast.size() % 2 == 0) cast.push_back(cast.back());
  for (std::size_t i = 0; i < cast.size(); ++i) {
    const double rank = std::ceil(static_cast<double>(i) / 2);
    const Vec2 at{page_middle + (i % 2 == 0 ? 1 : -1) * (rank == 2 ? 150 : 86 * rank),
                  218 + 8 * rank + 3 * sine(tick * 2 + 70 * static_cast<double>(i))};
    const double half = i == 0 ? 42 : 27 - 3 * rank;
    draw_object_in(list, pictures, stage.assets, cast[i]->parts, Rect::around(at, {half, half}),
                   tick + 1);
  }
}

}  // namespace

Lens Player::page_lens() const {
  return lens_to_fit({{}, page_size}, {{}, window_size});
}

Rect Player::pause_button() const {
  const Rect view = view_pixels(game_->stage(), window_size);
  const double zoom = hud_lens(view).zoom;
  return Rect::around({view.max.x - 138 * zoom, view.min.y + 22 * zoom}, Vec2{18, 18} * zoom);
}

std::string Player::key_hints() const {
  const auto first_key = [this](PlayAction action) {
    return options_.key_label(settings_.bindings.keys[static_cast<std::size_t>(action)][0]);
  };
  std::string moves =
      fmt::format("{} {} {} {}", first_key(PlayAction::up), first_key(PlayAction::left),
                  first_key(PlayAction::down), first_key(PlayAction::right));
  if (moves == "Up Left Down Right") moves = "Arrows";
  return fmt::format(
      "{} move  \u00b7  {} fire  \u00b7  {} focus  \u00b7  Esc pause  \u00b7  F1 hitboxes", moves,
      first_key(PlayAction::fire), first_key(PlayAction::focus));
}

void Player::draw_title(DrawList& list, Pictures& pictures) const {
  TextStyle style = centred(46, hud_color::text);
  style.max_width = 0;
  style.size =
      std::clamp(46 * 420 / (text_width(pictures, playlist_.title, style) + 1), 24.0, 46.0);
  style.max_width = page_size.x - 40;

  draw_patch(list, pictures.decal(Decal::glow), {page_middle, 96}, {620, 240},
             faded(hud_color::accent, 0.24));
  draw_text(list, pictures, playlist_.title, {page_middle, 92}, style);

  std::string byline = playlist_.author.empty() ? "" : "by " + playlist_.author;
  const auto add = [&byline](const std::string& part) {
    byline += (byline.empty() ? "" : "  \u00b7  ") + part;
  };
  if (playlist_.levels.size() > 1) add(fmt::format("{} levels", playlist_.levels.size()));
  if (standing_.best() > 0) add("best " + score_text(standing_.best()));
  draw_text(list, pictures, byline, {page_middle, 136}, centred(14, hud_color::dim));

  draw_cast(list, pictures, *playlist_.levels[level_].stage, clock_ * ticks_per_second);
}

void Player::draw_scores(DrawList& list, Pictures& pictures) const {
  if (standing_.scores.empty()) {
    draw_text(list, pictures, "No scores yet", {page_middle, 260}, centred(16, hud_color::dim));
  }

  for (std::size_t i = 0; i < standing_.scores.size(); ++i) {
    const HighScore& entry = standing_.scores[i];
    const double y = 196 + 38 * static_cast<double>(i);
    const Color color = place_ == i ? hud_color::gold : hud_color::text;
    const TextStyle aside{
        .size = 12, .color = hud_color::dim, .align = TextAlign::right, .max_width = 76};
    const bool in_pack = playlist_.levels.size() > 1;

    fill_box(list, Rect::around({page_middle, y}, {180, 16}), faded(color, 0.06), 8);
    draw_text(list, pictures, fmt::format("{}", i + 1), {76, y},
              {.size = 14, .color = hud_color::dim});
    draw_text(list, pictures, score_text(entry.score), {104, y},
              {.size = 18, .color = color, .max_width = 150});
    draw_text(list, pictures,
              entry.won ? "Won"
              : in_pack ? fmt::format("Level {}", entry.level)
                        : "",
              {316, y}, aside);
    draw_text(list, pictures, entry.date, {406, y}, aside);
  }
}

void Player::draw_page(DrawList& list, Pictures& pictures) {
  const bool is_ending = screen_ == Screen::cleared || screen_ == Screen::ended;
  const double opacity = is_ending ? std::clamp((game_->seconds_over() - 0.35) * 2.5, 0.0, 1.0) : 1;
  const auto say = [&](std::string_view text, double y, double size, Color color,
                       double tracking = 0) {
    draw_text(list, pictures, text, {page_middle, y},
              centred(size, faded(color, opacity), tracking));
  };

  list.lens = page_lens();
  // Whoever pauses with the overlays on wants to look at them.
  const double dimming = screen_ == Screen::paused && look_.overlays ? 0.45 : 0.8;
  if (game_) fill_box(list, list.visible(), faded(hud_color::panel, dimming * opacity));

  if (screen_ == Screen::title) draw_title(list, pictures);
  if (screen_ == Screen::paused) draw_heading(list, pictures, "PAUSED", 150, hud_color::text);
  if (screen_ == Screen::options) draw_heading(list, pictures, "OPTIONS", 116, hud_color::text);
  if (screen_ == Screen::keys) draw_heading(list, pictures, "KEYS", 116, hud_color::text);
  if (screen_ == Screen::scores) {
    draw_heading(list, pictures, "HIGH SCORES", 116, hud_color::text);
    draw_scores(list, pictures);
  }

  if (is_ending) {
    const World& world = game_->world();
    const bool won = world.outcome == Outcome::won;
    const char* ending = !world.fault.empty() ? "STOPPED" : won ? "YOU WIN" : "GAME OVER";
    draw_heading(list, pictures, screen_ == Screen::cleared ? "LEVEL CLEAR" : ending, 120,
                 faded(won ? hud_color::gold : hud_color::danger, opacity));
    say(playlist_.levels[level_].name + "  \u00b7  " + clock_text(world.tick), 158, 14,
        hud_color::dim);

    double y = 200;
    for (const std::string& line : wrap_lines(pictures, world.fault, {.size = 13}, 400)) {
      say(line, y, 13, hud_color::text);
      y += 18;
    }
    if (world.fault.empty()) {
      const bool is_best = screen_ == Screen::ended && place_ == 0U;
      say(is_best ? "NEW HIGH SCORE" : "SCORE", 208, 11, is_best ? hud_color::gold : hud_color::dim,
          0.16);
      say(score_text(world.score), 244, 40, hud_color::text);
    }
  } else if (screen_ == Screen::title || screen_ == Screen::paused) {
    say(key_hints(), 508, 11, hud_color::dim);
  }

  const Menu shown = menu();
  if (hovered_) fill_box(list, shown.row(*hovered_).grown(-2), faded({}, 0.08 * opacity), 9);
  draw_menu(list, pictures, shown, std::min(selected_, shown.items.size() - 1), opacity);
}

void Player::draw_over_play(DrawList& list, Pictures& pictures) const {
  const World& world = game()->world();
  if (screen_ == Screen::playing && uses_pointer_) {
    list.lens = {};
    const Rect button = pause_button();
    for (const double side : {-0.1, 0.1}) {
      fill_box(list,
               Rect::around(button.center() + Vec2{side * button.size().x, 0},
                            scaled(button.size(), {0.05, 0.18})),
               faded(hud_color::dim, 0.8), 1);
    }
  }

  const HudFrame frame(list, view_pixels(game()->stage(), window_size));
  const Vec2 size = frame.size();
  if (screen_ == Screen::watching) {
    const double share = static_cast<double>(world.tick) / std::max(replay_ticks(), 1);
    const std::string speed = game()->speed == 1 ? "" : "  \u00d7" + number_text(game()->speed);
    fill_box(list, {{0, size.y - 3}, {size.x * share, size.y}}, hud_color::accent);
    const std::string caption =
        fmt::format("REPLAY  {} / {}{}", clock_text(world.tick), clock_text(replay_ticks()), speed);
    draw_text(list, pictures, caption, {size.x / 2, size.y - 11},
              centred(9, hud_color::accent, 0.12));
    return;
  }

  const double presence = std::min((120 - world.tick) / 30.0, 0.9);
  if (presence <= 0 || playlist_.levels.size() == 1) return;
  draw_text(list, pictures, fmt::format("LEVEL {} OF {}", level_ + 1, playlist_.levels.size()),
            {size.x / 2, size.y * 0.55 - 26},
            centred(11, faded(hud_color::accent, presence), 0.16));
  draw_text(list, pictures, playlist_.levels[level_].name, {size.x / 2, size.y * 0.55},
            centred(26, faded(hud_color::text, presence)));
}

void Player::draw_notice(DrawList& list, Pictures& pictures) const {
  const HudFrame frame(list, {{}, window_size});
  const TextStyle style{.size = 12, .color = hud_color::text, .align = TextAlign::center};
  std::vector<std::string> lines = wrap_lines(pictures, notice_, style, frame.size().x - 56);
  lines.resize(std::min<std::size_t>(lines.size(), 6));

  double width = 0;
  for (const std::string& line : lines) {
    width = std::max(width, text_width(pictures, line, style));
  }
  const double height = 17 * static_cast<double>(lines.size());
  const Vec2 middle{frame.size().x / 2, frame.size().y - 50 - height / 2};
  const Rect card = Rect::around(middle, {width / 2 + 14, height / 2 + 7});
  fill_box(list, card, {22, 27, 44, 240}, 8);
  stroke_box(list, card, {.color = faded(hud_color::dim, 0.4), .width = 1}, 8);

  Vec2 at = middle - Vec2{0, height / 2 - 8.5};
  for (const std::string& line : lines) {
    draw_text(list, pictures, line, at, style);
    at.y += 17;
  }
}

void Player::draw(DrawList& list, Pictures& pictures, double ui_scale) {
  if (Game* shown = replay_game_ ? replay_game_.get() : game_.get()) {
    look_.high_score = replay_game_ ? 0 : standing_.best();
    look_.banner = replay_game_ != nullptr;
    list.begin(window_size, shown->lens(window_size), ui_scale);
    shown->draw(list, pictures, look_);
  } else {
    const Stage& stage = *playlist_.levels[level_].stage;
    const double tick = clock_ * ticks_per_second;
    list.begin(window_size, page_lens(), ui_scale);
    draw_background(list, pictures, stage.assets, stage.settings.background, list.visible(), {},
                    tick, {0, 0.5 * tick});

    // The level's own background may be too light or too busy to read on.
    const Background& background = stage.settings.background;
    if (!background.layers.empty() || background.color.g > 64) {
      fill_box(list, list.visible(), faded(hud_color::panel, 0.7));
    }
  }

  if (screen_ == Screen::playing || screen_ == Screen::watching) {
    draw_over_play(list, pictures);
  } else {
    draw_page(list, pictures);
  }
  if (!notice_.empty()) draw_notice(list, pictures);
}

}  // namespace kasuri
