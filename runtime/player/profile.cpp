#include "runtime/player/profile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "shared/format/files.hpp"
#include "shared/format/json.hpp"
#include "shared/geometry/hash.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

constexpr std::array<const char*, play_action_count> action_keys{"left", "right", "up",
                                                                 "down", "fire",  "focus"};

Value read_kept(const std::string& path) {
  auto bytes = read_file(path, std::size_t{1} << 20U);
  if (!bytes) return {};

  const auto json = parse_json(std::move(*bytes), path);
  return json ? json->value : Value();
}

Result<void> write_kept(const Value& value, const std::string& path) {
  if (auto made = make_folders(folder_of(path)); !made) return made;
  return save_file(path, json_pretty(value));
}

int kept_number(const Value& value, int otherwise, int low, int high) {
  return static_cast<int>(std::clamp<double>(value.number(otherwise), low, high));
}

}  // namespace

PlayerSettings load_player_settings(const std::string& path) {
  const Value kept = read_kept(path);
  PlayerSettings settings;
  settings.volume = kept_number(kept["volume"], settings.volume, 0, 10);
  settings.music = kept_number(kept["music"], settings.music, 0, 10);
  settings.muted = kept["muted"].flag();
  settings.fullscreen = kept["fullscreen"].flag();

  for (std::size_t action = 0; action < play_action_count; ++action) {
    for (std::size_t which = 0; which < 2; ++which) {
      KeyCode& key = settings.bindings.keys[action][which];
      key = kept_number(kept["keys"][action_keys[action]].item(which), key, 0, keycode::last);
    }
  }
  return settings;
}

Result<void> save_player_settings(const PlayerSettings& settings, const std::string& path) {
  Value keys = Value::record();
  for (std::size_t action = 0; action < play_action_count; ++action) {
    const auto& pair = settings.bindings.keys[action];
    keys = keys.with(action_keys[action], Value::list({pair[0], pair[1]}));
  }
  return write_kept(Value::record({{"volume", settings.volume},
                                   {"music", settings.music},
                                   {"muted", settings.muted},
                                   {"fullscreen", settings.fullscreen},
                                   {"keys", keys}}),
                    path);
}

std::optional<std::size_t> Standing::add(const HighScore& score) {
  const auto beaten = std::find_if(scores.begin(), scores.end(), [&score](const HighScore& old) {
    return score.score > old.score;
  });
  const auto place = static_cast<std::size_t>(beaten - scores.begin());
  if (score.score <= 0 || place >= most_scores) return std::nullopt;

  scores.insert(beaten, score);
  scores.resize(std::min(scores.size(), most_scores));
  return place;
}

Standing load_standing(const std::string& path) {
  constexpr int most_levels = 1'000'000;
  const Value kept = read_kept(path);
  Standing standing{.reached = kept_number(kept["reached"], 1, 1, most_levels)};
  for (const Value& entry : kept["scores"].items()) {
    standing.add({static_cast<std::int64_t>(std::clamp(entry["score"].number(), 0.0, 9e18)),
                  kept_number(entry["level"], 1, 1, most_levels), entry["won"].flag(),
                  entry["date"].text()});
  }
  return standing;
}

Result<void> save_standing(const Standing& standing, const std::string& title,
                           const std::string& path) {
  std::vector<Value> scores;
  scores.reserve(standing.scores.size());
  for (const HighScore& entry : standing.scores) {
    scores.push_back(Value::record({{"score", static_cast<double>(entry.score)},
                                    {"level", entry.level},
                                    {"won", entry.won},
                                    {"date", entry.date}}));
  }
  return write_kept(Value::record({{"title", title},
                                   {"reached", standing.reached},
                                   {"scores", Value::list(std::move(scores))}}),
                    path);
}

std::string safe_file_stem(const std::string& text) {
  std::string stem;
  for (const char letter : lower_case(text).substr(0, 32)) {
    if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
      stem += letter;
    } else if (!stem.empty() && stem.back() != '-') {
      stem += '-';
    }
  }
  if (!stem.empty() && stem.back() != '-') stem += '-';
  return fmt::format("{}{:08x}", stem, hash_text(text) >> 32U);
}

}  // namespace kasuri
