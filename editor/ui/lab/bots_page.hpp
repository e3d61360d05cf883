#pragma once

#include "editor/lab/batch.hpp"
#include "editor/ui/editor.hpp"
#include "editor/ui/playtest/play_host.hpp"

namespace kasuri {

/// Many runs of a bot: what they add up to, and their heat maps.
class BotsPage {
 public:
  explicit BotsPage(PlayHost& host) : host_(host) {}

  void run();
  void update();
  void draw();
  void draw_heat(Canvas& canvas) const;

 private:
  void draw_plan();
  void draw_results();
  void draw_runs();
  void watch(const std::string& bot, std::uint64_t seed);
  bool has_results() const;

  PlayHost& host_;
  int bot_ = 2;
  double runs_ = 20;
  double first_seed_ = 0;
  double minutes_ = 5;
  int heat_ = 0;  ///< None, danger or deaths.

  Job<Batch> job_;
  std::optional<Batch> batch_;

  /// What the job, or else the batch, was played on.
  std::uint64_t document_ = 0;
  std::uint64_t revision_ = 0;
};

}  // namespace kasuri
