#include <fmt/core.h>

#include <algorithm>

#include "runtime/player/player.hpp"

namespace kasuri {

MenuItem Player::link(std::string label, Screen screen) {
  return {std::move(label), [this, screen] { show(screen); }};
}

/// A game can begin at any level that has been reached.
std::size_t Player::open_levels() const {
  if (options_.hosted) return playlist_.levels.size();
  return std::min(std::max(static_cast<std::size_t>(standing_.reached), options_.first_level + 1),
                  playlist_.levels.size());
}

std::vector<MenuItem> Player::setting_items() {
  std::vector<MenuItem> items;
  for (std::size_t row = 0; row < choices_.size(); ++row) {
    const MenuSetting& setting = face().menu[row];
    const auto adjust = [this, row, count = setting.choices.size()](int by) {
      choices_[row] = (choices_[row] + (by < 0 ? count - 1 : 1)) % count;
      follow_menu();
      level_ = std::min(level_, open_levels() - 1);
    };
    items.push_back({setting.label.empty() ? setting.counter : setting.label,
                     [adjust] { adjust(1); }, setting.choices[choices_[row]].label, adjust});
  }
  return items;
}

std::vector<MenuItem> Player::card_items() {
  std::vector<MenuItem> items{{"Continue", [this] { next_card(); }}};
  if (story_.cards.size() > 1) items.push_back({"Skip", [this] { skip_story(); }});
  return items;
}

std::vector<MenuItem> Player::title_items() {
  std::vector<MenuItem> items = setting_items();
  items.insert(items.begin(), {"Play", [this] { start_game(); }});

  const std::size_t open = open_levels();
  if (open > 1) {
    items.push_back(
        {.label = fmt::format("Level {}", level_ + 1),
         .choose = [this] { start_game(); },
         .value = playlist_.levels[level_].name,
         .adjust = [this, open](int by) { level_ = (level_ + (by < 0 ? open - 1 : 1)) % open; }});
  }

  items.push_back(link("High scores", Screen::scores));
  items.push_back(link("Options", Screen::options));
  if (const std::vector<std::size_t> credits = face().cards_for(CardWhen::credits);
      !credits.empty()) {
    const auto back = [this] {
      show(Screen::title);
      mixer.play_music(face().file(shown_card().music));
    };
    items.push_back({"Credits", [this, credits, back] { tell_story(credits, back); }});
  }
  if (!runs_.empty()) items.push_back({"Save my runs", [this] { save_runs(); }});
  if (options_.on_desktop) items.push_back({"Quit", [this] { quit(); }});
  return items;
}

std::vector<MenuItem> Player::ending_items() {
  std::vector<MenuItem> items;
  if (screen_ == Screen::cleared && is_last_level()) {
    items.push_back({"Continue", [this] {
                       tell_story(closing_cards(), [this] { show_outcome(Screen::ended); });
                     }});
  } else if (screen_ == Screen::cleared) {
    items.push_back({"Next level", [this] {
                       const std::string& next = playlist_.levels[level_ + 1].listed_as;
                       tell_story(face().cards_for(CardWhen::before_level, next),
                                  [this] { begin_level(level_ + 1, carried_on()); });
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
  if (options_.on_desktop && !options_.hosted) {
    items.push_back({"Save replay", [this] { save_dated_replay(); }});
  }
  if (!options_.hosted) items.push_back({"Save my runs", [this] { save_runs(); }});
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

  std::vector<MenuItem> items{
      gauge("Volume", settings_.volume),
      gauge("Music", settings_.music),
      toggle("Mute", mixer.muted, [this] { toggle_mute(); }),
      toggle("Fullscreen", settings_.fullscreen, [this] { toggle_fullscreen(); }),
      toggle("Hitboxes", look_.overlays, [this] { look_.overlays = !look_.overlays; }),
      link("Keys", Screen::keys),
      link("Gamepad", Screen::gamepad),
      {"Back", [this] { go_back(); }}};
  if (options_.hosted) {
    std::erase_if(items, [](const MenuItem& item) { return item.label == "Fullscreen"; });
  }
  return items;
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
      return with({shown_card().image.empty() ? 210.0 : 290.0}, ending_items());
    case Screen::options:
      return with({heading}, option_items());
    case Screen::keys:
      return with({short_heading}, key_items());
    case Screen::gamepad:
      return with({short_heading}, pad_items());
    case Screen::scores: {
      std::vector<MenuItem> items = setting_items();
      items.insert(items.begin(), {"Back", [this] { go_back(); }});
      return with({heading + 190}, std::move(items));
    }
    case Screen::card:
      return lay_out_card_page(window_size, ui_scale_, card_items());
    case Screen::playing:
    case Screen::watching:
      break;
  }
  return {};
}

}  // namespace kasuri
