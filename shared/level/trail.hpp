#pragma once

#include <string_view>
#include <vector>

#include "shared/level/place.hpp"

namespace kasuri {

/// Where a walk through a document stands. Unlike a Place, it costs next to nothing to keep.
class Trail {
 public:
  /// Stands one step further in, for as long as it lives.
  class Step {
   public:
    Step(Trail& trail, std::string_view key) : trail_(trail) { trail.steps_.push_back({key, {}}); }
    Step(Trail& trail, std::size_t index) : trail_(trail) { trail.steps_.push_back({{}, index}); }
    ~Step() { trail_.steps_.pop_back(); }
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;

   private:
    Trail& trail_;
  };

  Place place() const {
    Place place;
    for (const Entry& entry : steps_) {
      place = entry.index ? std::move(place) / *entry.index : std::move(place) / entry.key;
    }
    return place;
  }

 private:
  struct Entry {
    std::string_view key;
    std::optional<std::size_t> index;
  };

  std::vector<Entry> steps_;
};

}  // namespace kasuri
