#include <utility>

#include "runtime/game/cues.hpp"
#include "runtime/game/hud_layout.hpp"
#include "runtime/player/player.hpp"

namespace kasuri {

Rect Player::view_pixels() const {
  return view_beside_panels(face().hud, game()->stage().view, window_size, ui_scale_);
}

ButtonRoom Player::button_room() const {
  ButtonRoom room{window_size, view_pixels(), ui_scale_};
  if (const auto place = place_hud(face().hud, room.view, window_size, ui_scale_)) {
    if (!face().hud.is_built_in()) room.view = place->pixels_of(hud_frame(face().hud, place->view));
    for (const HudItem& item : face().hud.items) {
      room.taken.push_back(place->pixels_of(item_box(item, place->view)));
    }
  }
  return room;
}

std::vector<Target> Player::menu_targets() {
  const Page shown = page();
  const Lens lens = shown.lens;
  std::vector<Target> all;

  for (std::size_t row = 0; row < shown.menu.items.size(); ++row) {
    const MenuItem& item = shown.menu.items[row];
    const auto add = [&](const char* part, Rect box, KeyCode key) -> Target& {
      all.push_back({.name = item.label + part,
                     .press = [this, key](Vec2) { press_in_menu(key); },
                     .row = row,
                     .box = {lens.to_target(box.min), lens.to_target(box.max)}});
      return all.back();
    };
    if (!item.adjust) {
      add("", shown.menu.row(row), keycode::enter);
      continue;
    }

    const RowParts parts(shown.menu.row(row));
    add("", parts.label, keycode::enter);
    add(" less", parts.less, keycode::left);
    add(" more", parts.more, keycode::right);
    Target& value = add(" value", parts.value, keycode::enter);
    if (!item.step) continue;

    value.acts = Target::Acts::while_dragged;
    value.press = [this, parts, lens, was = *item.step, set_step = item.set_step](Vec2 pixel) {
      const int step = parts.step_at(lens.to_field(pixel));
      if (step == was) return;

      set_step(step);
      mixer.play(cue_clip(Cue::menu));
    };
  }
  return all;
}

std::vector<Target> Player::play_buttons() {
  const ButtonRoom room = button_room();
  std::vector<Target> buttons;
  if (device_ == Device::touch) {
    // Nearest the corner first.
    std::vector<PlayAction> actions = extra_actions(game()->stage());
    actions.insert(actions.begin(), PlayAction::focus);
    for (const PlayAction action : actions) {
      buttons.push_back({.name = play_action_names[static_cast<std::size_t>(action)],
                         .look = Target::Look::name,
                         .holds = action});
    }
    room.place_actions(buttons);
  }

  buttons.push_back({.name = "Pause",
                     .press = [this](Vec2) { show(Screen::paused); },
                     .look = Target::Look::pause,
                     .acts = Target::Acts::at_once,
                     .box = room.pause_button()});
  return buttons;
}

std::vector<Target> Player::replay_buttons() {
  const auto as_key = [this](const char* name, KeyCode key, Target::Look look) {
    return Target{name, [this, key](Vec2) { press_in_replay(key); }, look};
  };
  const bool runs = !replay_game_->paused && !replay_game_->world().over();

  std::vector<Target> buttons{
      {"Back", [this](Vec2) { go_back(); }, Target::Look::name},
      as_key("-5 s", keycode::left, Target::Look::name),
      as_key("Pause", keycode::space, runs ? Target::Look::pause : Target::Look::play),
      as_key("+5 s", keycode::right, Target::Look::name),
      as_key("Slower", keycode::down, Target::Look::name),
      as_key("Faster", keycode::up, Target::Look::name)};
  button_room().place_strip(buttons);
  return buttons;
}

/// What a press beside all targets does.
Target Player::backdrop() {
  if (screen_ == Screen::title) return {.press = [this](Vec2) { start_game(); }};
  if (screen_ == Screen::card) return {.press = [this](Vec2) { next_card(); }};
  if (screen_ == Screen::watching) {
    return {.press = [this](Vec2) { press_in_replay(keycode::space); }};
  }

  // A second finger has paused, and so can resume.
  if (screen_ == Screen::paused && is_finger_steering()) {
    return {.press = [this](Vec2) { show(Screen::playing); }};
  }
  return {};
}

std::vector<Target> Player::targets() {
  if (screen_ != Screen::playing && screen_ != Screen::watching) return menu_targets();
  if (device_ != Device::mouse && device_ != Device::touch) return {};
  return screen_ == Screen::playing ? play_buttons() : replay_buttons();
}

}  // namespace kasuri
