#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "runtime/game/dressing.hpp"
#include "runtime/game/hud.hpp"
#include "runtime/player/player.hpp"
#include "runtime/scene/background.hpp"
#include "runtime/scene/object_picture.hpp"
#include "shared/geometry/angle.hpp"

namespace kasuri {
namespace {

/// A part of a box: all its width, from one distance below its top to another.
Rect band(Rect box, double from, double to) {
  return {{box.min.x, box.min.y + from}, {box.max.x, box.min.y + to}};
}

TextStyle centred(double size, Color color, double tracking = 0) {
  return {size, color, TextAlign::center, tracking, true};
}

void draw_heading(DrawList& list, Pictures& pictures, std::string_view text, Rect head,
                  Color color) {
  const Rect box = band(head, 8, 52);
  draw_patch(list, pictures.decal(Decal::glow), box.center(), {520, 170}, faded(color, 0.2));
  draw_fitted(list, pictures, text, box, centred(34, color, 0.14));
}

/// What the player steers, flanked by others of the level's types.
void draw_cast(DrawList& list, Pictures& pictures, const Stage& stage, Rect box, double tick) {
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

  const double spread = std::min(box.size().x / 350, 1.0);

  // An even number would hang to one side, so the last is seen twice.
  if (!cast.empty() && cast.size() % 2 == 0) cast.push_back(cast.back());
  for (std::size_t i = 0; i < cast.size(); ++i) {
    const double rank = std::ceil(static_cast<double>(i) / 2);
    const Vec2 at{box.center().x + (i % 2 == 0 ? spread : -spread) * (rank == 2 ? 150 : 86 * rank),
                  box.center().y + 4 * rank + 3 * sine(tick * 2 + 70 * static_cast<double>(i))};
    const double half = (i == 0 ? 34 : 27 - 3 * rank) * spread;
    draw_object_in(list, pictures, stage.assets, cast[i]->parts, Rect::around(at, {half, half}),
                   tick + 1);
  }
}

}  // namespace

void Player::draw_title(DrawList& list, Pictures& pictures, Rect head) const {
  const StoryCard& card = shown_card();
  const bool has_image = pictures.image(face().assets, card.image).has_value();
  const bool has_cast = !has_image && !pictures.image(face().assets, card.background);
  const std::string& name = card.heading.empty() && !has_image ? playlist_.title : card.heading;

  // From the bottom up: the ships, the card's text, the byline, the name and the picture.
  const double text_end = has_cast ? (card.text.empty() ? 136 : 156) : 224;
  const double byline_end = text_end - (card.text.empty() ? 0 : 34);
  const double byline_top = byline_end - (has_cast && card.text.empty() ? 40 : 28);
  const double name_top = !has_image ? 0 : byline_top - (name.empty() ? 0 : 44);
  draw_image_in(list, pictures, face().assets, card.image, band(head, 4, name_top),
                ImageFit::whole);

  const Rect title = band(head, name_top, byline_top + 4);
  if (!has_image) {
    draw_patch(list, pictures.decal(Decal::glow), title.center(), {620, 240},
               has_cast ? faded(list.colors.accent, 0.24) : faded(list.colors.panel, 0.7));
  }
  if (pictures.image(face().assets, card.background)) {
    fill_box(list, band(head, byline_top + 2, text_end).grown(-1), faded(list.colors.panel, 0.6),
             10);
  }
  draw_fitted(list, pictures, name, title, centred(46, list.colors.text));
  draw_fitted(list, pictures, card.text, band(head, byline_end, text_end),
              centred(14, list.colors.text));

  std::string byline = playlist_.author.empty() ? "" : "by " + playlist_.author;
  const auto add = [&byline](const std::string& part) {
    byline += (byline.empty() ? "" : "  \u00b7  ") + part;
  };
  if (playlist_.levels.size() > 1) add(fmt::format("{} levels", playlist_.levels.size()));
  if (standing_.best() > 0) add("best " + score_text(standing_.best()));
  draw_fitted(list, pictures, byline, band(head, byline_top, byline_end),
              centred(14, list.colors.dim));
  if (!has_cast) return;

  draw_cast(list, pictures, *playlist_.levels[level_].stage,
            band(head, text_end + 2, text_end + 74), clock_ * ticks_per_second);
}

void Player::draw_scores(DrawList& list, Pictures& pictures, Rect head) const {
  if (standing_.scores.empty()) {
    draw_text(list, pictures, "No scores yet", band(head, 64, 240).center(),
              centred(16, list.colors.dim));
  }

  const TextStyle aside{.size = 12, .color = list.colors.dim, .align = TextAlign::right};
  for (std::size_t i = 0; i < standing_.scores.size(); ++i) {
    const HighScore& entry = standing_.scores[i];
    const double y = head.min.y + 82 + 37 * static_cast<double>(i);
    const Rect row =
        Rect::around({head.center().x, y}, {std::min(head.size().x / 2, 180.0) - 3, 16});
    const Color color = place_ == i ? list.colors.highlight : list.colors.text;
    const bool in_pack = playlist_.levels.size() > 1;

    fill_box(list, row, faded(color, 0.06), 8);
    draw_text(list, pictures, fmt::format("{}", i + 1), {row.min.x + 12, y},
              {.size = 14, .color = list.colors.dim});
    draw_fitted(list, pictures, score_text(entry.score),
                {row.min + Vec2{36, 6}, row.max - Vec2{150, 6}}, {.size = 18, .color = color});
    draw_text(list, pictures,
              entry.won ? "Won"
              : in_pack ? fmt::format("Level {}", entry.level)
                        : "",
              {row.max.x - 96, y}, aside);
    draw_text(list, pictures, entry.date, {row.max.x - 12, y}, aside);
  }
}

void Player::draw_outcome(DrawList& list, Pictures& pictures, Rect head, double opacity) const {
  const auto say = [&](std::string_view text, Rect box, TextStyle style) {
    style.color = faded(style.color, opacity);
    draw_fitted(list, pictures, text, box, style);
  };

  const StoryCard& card = shown_card();
  if (!card.image.empty()) {
    draw_image_in(list, pictures, face().assets, card.image, band(head, 4, 84), ImageFit::whole,
                  opacity);
    head.min.y += 80;
  }

  const World& world = game_->world();
  const bool won = world.outcome == Outcome::won;
  const char* ending = !world.fault.empty() ? "STOPPED" : won ? "YOU WIN" : "GAME OVER";
  if (screen_ == Screen::cleared) ending = "LEVEL CLEAR";
  draw_heading(list, pictures, card.heading.empty() ? ending : card.heading.c_str(), head,
               faded(won ? list.colors.highlight : list.colors.danger, opacity));
  const std::string played =
      playlist_.levels[level_].name + "  \u00b7  " + minutes_text(world.tick);
  say(card.text.empty() ? played : card.text, band(head, 52, card.text.empty() ? 98 : 106),
      centred(14, list.colors.dim));
  if (!world.fault.empty())
    return say(world.fault, band(head, 98, 204), centred(13, list.colors.text));

  const bool is_best = screen_ == Screen::ended && place_ == 0U;
  say(is_best ? "NEW HIGH SCORE" : "SCORE", band(head, 108, 126),
      centred(12, is_best ? list.colors.highlight : list.colors.dim, 0.16));
  say(score_text(world.score), band(head, 128, 180), centred(40, list.colors.text));
}

void Player::draw_page(DrawList& list, Pictures& pictures) {
  const bool is_ending = screen_ == Screen::cleared || screen_ == Screen::ended;
  const double opacity = is_ending ? std::clamp((game_->seconds_over() - 0.35) * 2.5, 0.0, 1.0) : 1;
  const Page shown = page();
  list.lens = shown.lens;

  // Whoever pauses with the overlays on wants to look at them.
  const double dimming = screen_ == Screen::paused && look_.overlays ? 0.45 : 0.8;
  const bool is_covered =
      is_ending && draw_image_in(list, pictures, face().assets, shown_card().background,
                                 list.visible(), ImageFit::cropped, opacity);
  if (game_ && screen_ != Screen::card) {
    fill_box(list, list.visible(),
             faded(list.colors.panel, (is_covered ? 0.5 : dimming) * opacity));
  }

  const auto heading = [&](Screen screen, const char* text) {
    if (screen_ == screen) draw_heading(list, pictures, text, shown.head, list.colors.text);
  };
  heading(Screen::paused, "PAUSED");
  heading(Screen::options, "OPTIONS");
  heading(Screen::keys, "KEYS");
  heading(Screen::gamepad, "GAMEPAD");
  heading(Screen::scores, "HIGH SCORES");

  if (screen_ == Screen::title) draw_title(list, pictures, shown.head);
  if (screen_ == Screen::scores) draw_scores(list, pictures, shown.head);
  if (screen_ == Screen::card) {
    draw_story_card(list, pictures, face(), shown_card(), shown.head, clock_ - story_.since);
  }
  if (is_ending) draw_outcome(list, pictures, shown.head, opacity);
  if (screen_ == Screen::title && !shown_card().background.empty()) {
    const Rect all = list.visible();
    fill_box(list, {{all.min.x, shown.foot.min.y + 4}, all.max}, faded(list.colors.panel, 0.6));
  }
  if (shown.foot.size().y > 0) draw_hints(list, pictures, hints(), shown.foot);

  const PageMenu& menu = shown.menu;
  for (std::size_t row = 0; row < menu.items.size() && !shown_card().background.empty(); ++row) {
    fill_box(list, menu.row(row).grown(-3), faded(list.colors.panel, 0.6 * opacity), 10);
  }
  draw_menu(list, pictures, menu, std::min(selected_, menu.items.size() - 1), opacity);
  if (hovered_) fill_box(list, menu.row(*hovered_).grown(-3), faded({}, 0.08 * opacity), 10);
}

/// Behind a screen that has no game behind it.
void Player::draw_backdrop(DrawList& list, Pictures& pictures) const {
  // Between two levels, a card belongs to the one that is coming.
  const bool is_between = game_ && shown_card().when == CardWhen::before_level && !is_last_level();
  const Stage& stage = *playlist_.levels[level_ + (is_between ? 1 : 0)].stage;
  const Background& background = stage.settings.background;
  const Rect all = list.visible();
  const double tick = clock_ * ticks_per_second;
  draw_background(list, pictures, stage.assets, background, all, {}, tick, {0, 0.5 * tick});

  // The level's own background may be too light, too dark or too busy to read on.
  const bool hinders =
      !background.layers.empty() || background.color.g > 64 || list.colors.panel.g > 64;
  if (hinders) fill_box(list, all, faded(list.colors.panel, list.colors.panel.g > 64 ? 0.9 : 0.7));

  const bool is_shown_off = screen_ == Screen::title || screen_ == Screen::card;
  if (draw_image_in(list, pictures, face().assets, shown_card().background, all,
                    ImageFit::cropped) &&
      !is_shown_off) {
    fill_box(list, all, faded(list.colors.panel, 0.8));
  }
}

void Player::draw_screen(DrawList& list, Pictures& pictures) {
  const Dressing dressing(list, pictures, face());
  Game* shown = replay_game_ ? replay_game_.get() : game_.get();
  if (shown != nullptr && screen_ != Screen::card) {
    look_.high_score = replay_game_ ? 0 : standing_.best();
    look_.hud = screen_ != Screen::options && screen_ != Screen::keys && screen_ != Screen::gamepad;
    look_.hints = screen_ == Screen::playing;
    look_.banner = replay_game_ != nullptr;
    shown->ui_scale = ui_scale_;
    list.begin(window_size, shown->lens(window_size), ui_scale_);
    shown->draw(list, pictures, look_);
  } else {
    list.begin(window_size, page().lens, ui_scale_);
    draw_backdrop(list, pictures);
  }

  if (screen_ == Screen::playing || screen_ == Screen::watching) {
    draw_over_play(list, pictures);
    draw_buttons(list, pictures);
  } else {
    draw_page(list, pictures);
  }
}

void Player::draw(DrawList& list, Pictures& pictures, double ui_scale) {
  ui_scale_ = ui_scale;
  draw_screen(list, pictures);
  if (!notice_.empty()) draw_notice(list, pictures);
}

}  // namespace kasuri
