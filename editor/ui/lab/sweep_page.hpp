#pragma once

#include "editor/lab/sweep.hpp"
#include "editor/ui/lab/game_choice.hpp"
#include "editor/ui/playtest/play_host.hpp"

namespace kasuri {

/// The outcome against one number, for a recorded run or a bot. A shared number can be swept in
/// each level that it reaches.
class SweepPage {
 public:
  explicit SweepPage(PlayHost& host) : host_(host), game_(host.editor()) {}

  void open(const Place& place);
  void update();
  void draw();

 private:
  /// The sweep of one level.
  struct Swept {
    TriedLevel level;
    Place place;  ///< A shared row or trigger may have another number in each level.
    std::vector<SweepRow> rows;
  };

  void draw_subject();
  void draw_plan();
  void draw_results();
  void run();
  void draw_plot(const Swept& swept);
  void watch(const Swept& swept, const SweepRow& row);

  /// The run that can be swept, if there is one.
  const Recording* recorded_run() const;

  PlayHost& host_;
  GameChoice game_;
  std::uint64_t document_ = 0;
  std::optional<Place> place_;
  std::optional<Place> set_aside_;  ///< While another level is shown.
  SweepRange range_;
  int against_ = 0;  ///< The recorded run, the novice or the expert.
  double seeds_ = 10;
  int measure_ = 0;

  SweepPlan plan_;  ///< Of the job, or else of the rows.
  Job<std::vector<Result<std::vector<SweepRow>>>> job_;
  std::vector<Swept> swept_;  ///< They have no rows while the job is active.
  std::string trouble_;
};

}  // namespace kasuri
