#pragma once

#include "editor/lab/sweep.hpp"
#include "editor/ui/playtest/play_host.hpp"

namespace kasuri {

/// The outcome against one number of the level, for a recorded run or a bot.
class SweepPage {
 public:
  explicit SweepPage(PlayHost& host) : host_(host) {}

  void open(const Place& place);
  void update();
  void draw();

 private:
  void draw_subject();
  void draw_plan();
  void draw_results();
  void run();
  void watch(const SweepRow& row);

  /// The run that can be swept, if there is one.
  const Recording* recorded_run() const;

  PlayHost& host_;
  std::uint64_t document_ = 0;
  std::optional<Place> place_;
  std::optional<Place> set_aside_;  ///< While another level is shown.
  SweepRange range_;
  int against_ = 0;  ///< The recorded run, the novice or the expert.
  double seeds_ = 10;
  int measure_ = 0;

  SweepPlan plan_;  ///< Of the job, or else of the rows.
  Job<Result<std::vector<SweepRow>>> job_;
  std::vector<SweepRow> rows_;
  std::string trouble_;
};

}  // namespace kasuri
