#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "runtime/game/game.hpp"
#include "runtime/player/fingerprint.hpp"
#include "runtime/player/kept_files.hpp"
#include "runtime/replay/runs_file.hpp"

namespace kasuri {

/// All that someone has played of one game, in this launch and earlier ones, for them to hand to
/// its designer. Where nothing can be stored, those of this launch can still be saved.
class KeptRuns {
 public:
  /// Past this many bytes, the oldest runs go.
  static constexpr std::size_t most_bytes = 1'000'000;

  /// With no folder, it keeps nothing.
  KeptRuns(std::string data_folder, KeptFiles::Report report);

  /// Finds the runs of a game, and of its earlier versions.
  void open(const Playlist& game);

  /// A run of one of its levels begins.
  void begin(std::size_t level);

  /// Keeps that run as far as it has got.
  void keep(const Game& game);

  bool empty() const { return !has_earlier_ && runs_.empty(); }

  /// Hands over one file of them all, and says where it is.
  Result<std::string> save();

 private:
  /// A level of the game. Its part of the file is made when that is first needed.
  struct Playable {
    LevelName name;
    std::shared_ptr<const Stage> stage;
    Value value;
  };

  static const Value& value_of(Playable& level);
  Value joined_with(const Value& kept) const;

  std::string data_folder_;
  KeptFiles files_;
  std::string path_;
  std::string stem_;
  Fingerprint fingerprint_;
  bool has_earlier_ = false;
  std::vector<std::shared_ptr<Playable>> game_;

  std::shared_ptr<Playable> level_;  ///< Of the run that was begun last,
  std::string run_id_;
  int kept_ticks_ = 0;  ///< and how much of that has been kept.

  std::vector<Value> runs_;              ///< Of this launch, oldest first,
  std::map<std::string, Value> levels_;  ///< and their levels by id.
};

}  // namespace kasuri
