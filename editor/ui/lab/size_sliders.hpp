#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "editor/lab/explain.hpp"
#include "editor/ui/playtest/play_host.hpp"

namespace kasuri {

/// The Why page's sliders, which resize the two hitboxes of a finding.
class SizeSliders {
 public:
  void draw(PlayHost& host, const Finding& finding);

 private:
  /// A polygon has no number in the file, so its slider counts from the outline that it first had.
  /// That holds until something else changes the polygon.
  struct Growth {
    std::vector<std::pair<Place, Value>> originals;  ///< Its own, and then those of other frames.
    Value grown;
    double by = 0;
  };

  void draw_slider(PlayHost& host, const Party& party, const Measure& measure);
  std::vector<Place> places_for(const Level& level, const Place& place) const;
  Growth& growth_at(const Level& level, const Place& place);
  Level with_size(Level level, const Place& place, double was, double value);

  bool on_every_frame_ = false;
  std::map<std::string, Growth> growths_;  ///< By pointer.
};

}  // namespace kasuri
