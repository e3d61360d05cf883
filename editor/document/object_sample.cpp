#include "editor/document/object_sample.hpp"

#include <algorithm>

namespace kasuri {

ObjectSample::ObjectSample(const Level& whole, const Selection& objects) {
  constexpr std::size_t most = 32;

  const auto first = objects.indices().first(std::min(objects.size(), most));
  indices_.assign(first.begin(), first.end());
  level_ = {whole.root, whole.objects.picked(indices_)};
}

Place ObjectSample::place_in_whole(const Place& place) const {
  const auto& steps = place.steps;
  if (steps.size() < 2 || steps[0].key != "objects" || !steps[1].index) return place;
  return Place() / "objects" / indices_.at(*steps[1].index) / place.after(2);
}

}  // namespace kasuri
