#include "editor/lab/phantom_search.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace kasuri {
namespace {

constexpr int shortest_phantom_stretch = ticks_per_second / 2;
constexpr int longest_phantom_stretch = 10 * ticks_per_second;

/// With more objects than this, playing a game twice over could slow it down.
constexpr std::size_t phantom_crowd = 5000;

}  // namespace

void PhantomSearch::follow(Recording& recording, bool grows) {
  if (const std::optional<std::vector<Mark>> found = job_.take()) {
    recording.add_phantoms(*found, until_);
  }

  const int unsearched = recording.last_tick() - recording.phantoms_known_until();
  const bool waits = grows && (unsearched < shortest_phantom_stretch ||
                               recording.last().object_count() > phantom_crowd);
  if (job_.active() || unsearched == 0 || waits) return;

  const auto is_hit = [](const Mark& mark) { return mark.kind == MarkKind::hit; };
  const std::vector<Mark>& marks = recording.marks();
  const auto first = std::find_if(
      std::ranges::upper_bound(marks, recording.phantoms_known_until(), {}, &Mark::tick),
      marks.end(), is_hit);
  if (first == marks.end()) return recording.add_phantoms({}, recording.last_tick());

  until_ = std::min(first->tick + longest_phantom_stretch, recording.last_tick());
  std::vector<Mark> hits;
  std::copy_if(first, std::ranges::upper_bound(marks, until_, {}, &Mark::tick),
               std::back_inserter(hits), is_hit);
  job_.start(phantoms_among(std::move(hits), recording.playhead_before(first->tick - 1), checker_));
}

}  // namespace kasuri
