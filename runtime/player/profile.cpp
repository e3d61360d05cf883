#include "runtime/player/profile.hpp"

#include <array>
#include <utility>

namespace kasuri {
namespace {

constexpr std::array<const char*, play_action_count> action_keys{
    "left", "right", "up", "down", "fire", "focus", "bomb", "special"};

const char* pad_row_key(std::size_t row) {
  return row == PadBindings::pause ? "pause" : action_keys[row];
}

PadBindings pad_bindings_in(const Value& kept) {
  PadBindings bindings;
  for (std::size_t row = 0; row < bindings.buttons.size(); ++row) {
    PadButtons buttons;
    for (const Value& item : kept[pad_row_key(row)].items()) {
      const int button = kept_number(item, -1, -1, pad_button::count);
      if (button >= 0 && button < int{pad_button::count}) {
        buttons.set(static_cast<std::size_t>(button));
      }
    }
    if (buttons.any()) bindings.buttons[row] = buttons;
  }
  return bindings;
}

Value pad_bindings_value(const PadBindings& bindings) {
  Value rows = Value::record();
  for (std::size_t row = 0; row < bindings.buttons.size(); ++row) {
    std::vector<Value> buttons;
    for (std::size_t button = 0; button < pad_button::count; ++button) {
      if (bindings.buttons[row][button]) buttons.emplace_back(static_cast<int>(button));
    }
    rows = rows.with(pad_row_key(row), Value::list(std::move(buttons)));
  }
  return rows;
}

PlayerSettings settings_in(const Value& kept) {
  PlayerSettings settings;
  settings.volume = kept_number(kept["volume"], settings.volume, 0, 10);
  settings.music = kept_number(kept["music"], settings.music, 0, 10);
  settings.muted = kept["muted"].flag();
  settings.fullscreen = kept["fullscreen"].flag();
  settings.pad_bindings = pad_bindings_in(kept["gamepad"]);

  for (std::size_t action = 0; action < play_action_count; ++action) {
    for (std::size_t which = 0; which < 2; ++which) {
      KeyCode& key = settings.bindings.keys[action][which];
      key = kept_number(kept["keys"][action_keys[action]].item(which), key, 0, keycode::last);

      // Settings from before there was this action may have given its usual key to another.
      const bool is_kept = kept["keys"].has(action_keys[action]);
      if (!is_kept && settings.bindings.action_of(key) < static_cast<PlayAction>(action)) {
        key = keycode::none;
      }
    }
  }
  return settings;
}

Value settings_value(const PlayerSettings& settings) {
  Value keys = Value::record();
  for (std::size_t action = 0; action < play_action_count; ++action) {
    const auto& pair = settings.bindings.keys[action];
    keys = keys.with(action_keys[action], Value::list({pair[0], pair[1]}));
  }
  return Value::record({{"volume", settings.volume},
                        {"music", settings.music},
                        {"muted", settings.muted},
                        {"fullscreen", settings.fullscreen},
                        {"keys", keys},
                        {"gamepad", pad_bindings_value(settings.pad_bindings)}});
}

/// A three-way merge: `kept`, with each member that differs between `before` and `after`.
Value with_own_changes(const Value& kept, const Value& before, const Value& after) {
  if (kept.is_null()) return after;
  if (!kept.is_record() || !after.is_record()) return before == after ? kept : after;

  Value merged = kept;
  for (const auto& [key, value] : after.members()) {
    merged = merged.with(key, with_own_changes(kept[key], before[key], value));
  }
  return merged;
}

bool is_sound_settings_file(const Value& kept) {
  return kept.is_record();
}

}  // namespace

Profile::Profile(std::string path, KeptFiles::Report report)
    : path_(std::move(path)), files_("settings", is_sound_settings_file, std::move(report)) {}

PlayerSettings Profile::load() {
  saved_ = settings_in(files_.read(path_));
  return saved_;
}

void Profile::save(const PlayerSettings& settings) {
  const auto merge = [&](const Value& kept) {
    return with_own_changes(kept.is_record() ? kept : Value(), settings_value(saved_),
                            settings_value(settings));
  };
  if (files_.update(path_, merge)) saved_ = settings;
}

}  // namespace kasuri
