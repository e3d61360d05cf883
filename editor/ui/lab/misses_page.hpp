#pragma once

#include "editor/lab/near_miss.hpp"
#include "editor/ui/playtest/play_host.hpp"

namespace kasuri {

/// The closest near misses of the run that is paused.
class MissesPage {
 public:
  void draw(PlayHost& host);

 private:
  Job<std::vector<NearMiss>> search_;
  std::vector<NearMiss> misses_;

  /// Which recording was searched.
  std::weak_ptr<const Stage> stage_;
  std::uint64_t revision_ = 0;

  int whose_ = 0;  ///< 0 for the player's, and 1 for the rest.
};

}  // namespace kasuri
