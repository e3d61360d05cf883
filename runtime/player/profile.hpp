#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/game/controls.hpp"
#include "shared/level/problem.hpp"

// What the player keeps between runs. A file that is missing or damaged reads as the defaults.

namespace kasuri {

struct PlayerSettings {
  int volume = 8;  ///< From 0 to 10, as is `music`.
  int music = 7;
  bool muted = false;
  bool fullscreen = false;
  KeyBindings bindings;

  friend bool operator==(const PlayerSettings&, const PlayerSettings&) = default;
};

PlayerSettings load_player_settings(const std::string& path);
Result<void> save_player_settings(const PlayerSettings& settings, const std::string& path);

struct HighScore {
  std::int64_t score = 0;
  int level = 1;  ///< Where the game ended.
  bool won = false;
  std::string date;

  friend bool operator==(const HighScore&, const HighScore&) = default;
};

/// How someone has done at one game.
struct Standing {
  static constexpr std::size_t most_scores = 5;

  std::vector<HighScore> scores;  ///< Best first; of equal ones, the earlier.
  int reached = 1;                ///< The furthest level, from 1.

  std::int64_t best() const { return scores.empty() ? 0 : scores.front().score; }

  /// Gives its place from 0, if it earned one.
  std::optional<std::size_t> add(const HighScore& score);
};

Standing load_standing(const std::string& path);
Result<void> save_standing(const Standing& standing, const std::string& title,
                           const std::string& path);

/// Any text as a short file name with no extension. Different texts give different names.
std::string safe_file_stem(const std::string& text);

}  // namespace kasuri
