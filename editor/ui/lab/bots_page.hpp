#pragma once

#include "editor/lab/batch.hpp"
#include "editor/ui/editor.hpp"
#include "editor/ui/lab/game_choice.hpp"
#include "editor/ui/playtest/play_host.hpp"

namespace kasuri {

/// Many runs of a bot, on one level or on each of a game: what they add up to, and their heat maps.
class BotsPage {
 public:
  explicit BotsPage(PlayHost& host) : host_(host), game_(host.editor()) {}

  void run();
  void update();
  void draw();
  bool shows_heat() const { return heat_ != 0 && results() != nullptr; }
  void draw_heat(Canvas& canvas) const;

 private:
  struct Played {
    TriedLevel level;
    Batch batch;
  };

  void draw_plan();
  void draw_game();
  void draw_results(const Played& played);
  void draw_runs(const Batch& batch);
  void watch(const std::string& bot, std::uint64_t seed);

  /// Null if the current level has not been played.
  const Played* results() const;

  PlayHost& host_;
  GameChoice game_;
  int bot_ = 2;
  double runs_ = 20;
  double first_seed_ = 0;
  double minutes_ = 5;
  int heat_ = 0;  ///< None, danger or deaths.

  Job<std::vector<Batch>> job_;
  std::vector<TriedLevel> playing_;  ///< The levels of the job.
  std::vector<Played> played_;
};

}  // namespace kasuri
