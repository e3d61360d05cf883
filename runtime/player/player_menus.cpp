#include <fmt/core.h>

#include <algorithm>

#include "runtime/player/player.hpp"

namespace kasuri {

MenuItem Player::link(std::string label, Screen screen) {
  return {std::move(label), [this, screen] { show(screen); }};
}

std::vector<MenuItem> Player::title_items() {
  std::vector<MenuItem> items{{"Play", [this] { begin_game(); }}};

  // A game can begin at any level that has been reached.
  const std::size_t open =
      std::min(std::max(static_cast<std::size_t>(standing_.reached), options_.first_level + 1),
               playlist_.levels.size());
  if (open > 1) {
    items.push_back(
        {.label = fmt::format("Level {}", level_ + 1),
         .choose = [this] { begin_game(); },
         .value = playlist_.levels[level_].name,
         .adjust = [this, open](int by) { level_ = (level_ + (by < 0 ? open - 1 : 1)) % open; }});
  }

  items.push_back(link("High scores", Screen::scores));
  items.push_back(link("Options", Screen::options));
  if (!runs_.empty()) items.push_back({"Save my runs", [this] { save_runs(); }});
  if (options_.on_desktop) items.push_back({"Quit", [this] { quit(); }});
  return items;
}

std::vector<MenuItem> Player::ending_items() {
  std::vector<MenuItem> items;
  if (screen_ == Screen::cleared) {
    items.push_back({"Next level", [this] {
                       const World& world = game_->world();
                       begin_level(level_ + 1, {game_->how().seed, world.lives, world.score});
                     }});
  } else if (game_->world().outcome == Outcome::won) {
    items.push_back({"Play again", [this] {
                       level_ = 0;
                       begin_game();
                     }});
  } else {
    items.push_back({"Try again", [this] { begin_game(); }});
  }

  items.push_back({"Watch replay", [this] { watch_replay(game_->how(), game_->inputs()); }});
  if (options_.on_desktop) items.push_back({"Save replay", [this] { save_dated_replay(); }});
  items.push_back({"Save my runs", [this] { save_runs(); }});
  items.push_back({"Title screen", [this] { leave_game(); }});
  return items;
}

std::vector<MenuItem> Player::option_items() {
  const auto gauge = [this](const char* label, int& step) {
    const auto set_step = [this, &step](int to) {
      step = std::clamp(to, 0, MenuItem::most_steps);
      keep_settings();
    };
    return MenuItem{.label = label,
                    .adjust = [set_step, &step](int by) { set_step(step + by); },
                    .step = step,
                    .set_step = set_step};
  };
  const auto toggle = [](const char* label, bool on, const std::function<void()>& flip) {
    return MenuItem{label, flip, on ? "On" : "Off", [flip](int) { flip(); }};
  };

  return {gauge("Volume", settings_.volume),
          gauge("Music", settings_.music),
          toggle("Mute", mixer.muted, [this] { toggle_mute(); }),
          toggle("Fullscreen", settings_.fullscreen, [this] { toggle_fullscreen(); }),
          toggle("Hitboxes", look_.overlays, [this] { look_.overlays = !look_.overlays; }),
          link("Keys", Screen::keys),
          link("Gamepad", Screen::gamepad),
          {"Back", [this] { go_back(); }}};
}

std::vector<MenuItem> Player::key_items() {
  std::vector<MenuItem> items;
  for (std::size_t i = 0; i < play_action_count; ++i) {
    const auto& keys = settings_.bindings.keys[i];
    items.push_back({play_action_names[i], [this, i] { rebinding_ = i; },
                     rebinding_ == i
                         ? "Press a key\u2026"
                         : options_.key_label(keys[0]) + " or " + options_.key_label(keys[1])});
  }

  items.push_back({"Reset keys", [this] {
                     settings_.bindings = {};
                     keep_settings();
                   }});
  items.push_back({"Back", [this] { go_back(); }});
  return items;
}

std::vector<MenuItem> Player::pad_items() {
  const auto& rows = settings_.pad_bindings.buttons;
  const Device device = pad_.layout_is_known ? Device::gamepad : Device::joystick;

  std::vector<MenuItem> items;
  items.reserve(rows.size() + 2);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    items.push_back({i == PadBindings::pause ? "Pause" : play_action_names[i],
                     [this, i] { rebinding_ = i; },
                     rebinding_ == i ? "Press a button\u2026" : names_of(rows[i], device, 3)});
  }

  items.push_back({"Reset buttons", [this] {
                     settings_.pad_bindings = {};
                     keep_settings();
                   }});
  items.push_back({"Back", [this] { go_back(); }});
  return items;
}

Page Player::page() {
  constexpr double heading = 64;
  constexpr double short_heading = 52;  // Leaves a small phone on its side room for six rows.
  constexpr double hint_rows = 48;
  const auto with = [this](PageNeeds needs, std::vector<MenuItem> items) {
    return lay_out_page(window_size, ui_scale_, needs, std::move(items));
  };

  switch (screen_) {
    case Screen::title:
      return with({230, hint_rows}, title_items());
    case Screen::paused:
      return with({heading, hint_rows},
                  {link("Resume", Screen::playing),
                   {"Restart level", [this] { begin_level(level_, game_->how()); }},
                   link("Options", Screen::options),
                   {"Title screen", [this] { leave_game(); }}});
    case Screen::cleared:
    case Screen::ended:
      return with({210}, ending_items());
    case Screen::options:
      return with({heading}, option_items());
    case Screen::keys:
      return with({short_heading}, key_items());
    case Screen::gamepad:
      return with({short_heading}, pad_items());
    case Screen::scores:
      return with({heading + 190}, {{"Back", [this] { go_back(); }}});
    case Screen::playing:
    case Screen::watching:
      break;
  }
  return {};
}

}  // namespace kasuri
