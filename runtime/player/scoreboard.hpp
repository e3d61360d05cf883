#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/player/fingerprint.hpp"
#include "runtime/player/kept_files.hpp"

namespace kasuri {

struct HighScore {
  std::int64_t score = 0;
  int level = 1;  ///< Where the game ended.
  bool won = false;
  std::string date;
  std::string run;  ///< Names one game from its start to its end, however often it is kept.

  friend bool operator==(const HighScore&, const HighScore&) = default;
};

/// How someone has done at one game.
struct Standing {
  static constexpr std::size_t most_scores = 5;

  std::vector<HighScore> scores;  ///< Best first; of equal ones, the earlier.
  int reached = 1;                ///< The furthest level, from 1.

  std::int64_t best() const { return scores.empty() ? 0 : scores.front().score; }

  /// A run has one place at most, with the best that it has done.
  void add(const HighScore& score);
  void add(const Standing& other);

  /// From 0, if this very score has one.
  std::optional<std::size_t> place_of(const HighScore& score) const;

  friend bool operator==(const Standing&, const Standing&) = default;
};

/// Keeps one game's Standing. Each game of a title and author has a file of its own, which a new
/// version in the same place goes on with. A new version in another place starts from a copy.
class Scoreboard {
 public:
  /// With no folder, nothing is kept.
  Scoreboard(std::string folder, KeptFiles::Report report);

  /// Finds a game's scores. `place` is where the game is, as a path or an address. Each `mode`,
  /// which stands for the choices in its menu, has scores of its own.
  Standing open(const Playlist& game, const std::string& place, const std::string& mode = {});

  /// Adds to `standing` what other players of the game have kept meanwhile, and keeps the whole.
  /// Says whether it is kept.
  bool share(Standing& standing);

 private:
  std::string folder_;
  KeptFiles files_;
  std::string path_;
  std::string title_;
  std::string place_;  ///< As a hash: the names of folders are nobody's business.
  Fingerprint fingerprint_;
};

/// Any text as a short file name with no extension. Different texts give different names.
std::string safe_file_stem(const std::string& text);

}  // namespace kasuri
