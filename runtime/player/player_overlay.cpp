#include <fmt/core.h>

#include <algorithm>

#include "runtime/game/hud.hpp"
#include "runtime/player/player.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

std::vector<Hint> Player::hints() const {
  const bool has_pad = device_ == Device::gamepad || device_ == Device::joystick;
  const auto pad_name = [this](const PadButtons& buttons) { return names_of(buttons, device_); };

  if (screen_ == Screen::watching && has_pad) {
    return {{pad_name(pad_buttons({pad_button::a})), "pause"},
            {"Left, Right", "seek"},
            {"Up, Down", "speed"},
            {pad_name(pad_buttons({pad_button::b})), "leave"}};
  }
  if (screen_ == Screen::watching && device_ == Device::keys) {
    return {{"Space", "pause"}, {"Left, Right", "seek"}, {"Up, Down", "speed"}, {"Esc", "leave"}};
  }
  if (screen_ == Screen::watching) return {};

  const Controls controls = fresh_controls();
  std::vector<Hint> hints{{name_of_steering(controls), "move"},
                          {name_of_control(controls, PlayAction::fire), "fire"}};
  if (device_ == Device::touch) {
    hints.push_back({"Two fingers", "pause"});
    return hints;
  }

  hints.push_back({name_of_control(controls, PlayAction::focus), "focus"});
  if (game_) add_extra_hints(hints, controls, game_->stage());
  hints.push_back(
      {has_pad ? pad_name(settings_.pad_bindings.buttons[PadBindings::pause]) : "Esc", "pause"});
  if (device_ == Device::keys && !settings_.bindings.action_of(keycode::f1)) {
    hints.push_back({"F1", "hitboxes"});
  }
  return hints;
}

void Player::draw_buttons(DrawList& list, Pictures& pictures) {
  list.lens = {};
  for (const Target& button : targets()) {
    const bool is_down = std::any_of(presses_.begin(), presses_.end(), [&button](const auto& each) {
      return each.second.target == button.name;
    });
    draw_button(list, pictures, button, is_down);
  }
}

void Player::draw_over_play(DrawList& list, Pictures& pictures) const {
  const World& world = game()->world();
  const HudFrame frame(list, view_pixels());
  const Vec2 size = frame.size();
  const auto say = [&](std::string_view text, double y, double height, TextStyle style) {
    style.align = TextAlign::center;
    style.shadow = true;
    draw_fitted(list, pictures, text, Rect::around({size.x / 2, y}, {size.x / 2 - 16, height / 2}),
                style);
  };

  if (screen_ == Screen::watching) {
    const double share = static_cast<double>(world.tick) / std::max(replay_ticks(), 1);
    const std::string speed = game()->speed == 1 ? "" : "  \u00d7" + number_text(game()->speed);
    fill_box(list, {{0, size.y - 3}, {size.x * share, size.y}}, list.colors.accent);
    say(fmt::format("REPLAY  {} / {}{}", minutes_text(world.tick), minutes_text(replay_ticks()),
                    speed),
        size.y - 12, 0, {.size = 9, .color = list.colors.accent, .tracking = 0.08});
    if (world.tick < 3 * ticks_per_second || game()->paused) {
      draw_hints(list, pictures, hints(), {{12, size.y - 72}, {size.x - 12, size.y - 24}});
    }
    return;
  }

  if (device_ == Device::touch && !has_dragged_ && world.tick < 6 * ticks_per_second) {
    say("Drag anywhere to move", size.y * 0.72 - 22, 0,
        {.size = 14, .color = faded(list.colors.text, 0.8)});
  }

  const double presence = std::min((120 - world.tick) / 30.0, 0.9);
  if (presence <= 0 || playlist_.levels.size() == 1) return;
  say(fmt::format("LEVEL {} OF {}", level_ + 1, playlist_.levels.size()), size.y * 0.5 - 42, 0,
      {.size = 11, .color = faded(list.colors.accent, presence), .tracking = 0.16});
  say(playlist_.levels[level_].name, size.y * 0.5, 66,
      {.size = 26, .color = faded(list.colors.text, presence)});
}

void Player::draw_notice(DrawList& list, Pictures& pictures) const {
  const HudFrame frame(list, {{}, window_size});
  const TextStyle style{.size = 12, .color = list.colors.text, .align = TextAlign::center};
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
  stroke_box(list, card, {.color = faded(list.colors.dim, 0.4), .width = 1}, 8);

  Vec2 at = middle - Vec2{0, height / 2 - 8.5};
  for (const std::string& line : lines) {
    draw_text(list, pictures, line, at, style);
    at.y += 17;
  }
}

}  // namespace kasuri
