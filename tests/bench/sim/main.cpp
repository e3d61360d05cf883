#include <algorithm>

#include "parts.hpp"

// Usage: sim_bench KASURI LEVELS PART...

namespace kasuri::bench {

namespace {

int run_benchmarks(const std::vector<std::string>& words) {
  const auto wanted = [&](const char* part) {
    return std::count(words.begin() + 2, words.end(), part) > 0;
  };

  // First, while this process is small: a child's peak memory starts from its parent's.
  if (wanted("files")) time_files(words[0]);
  if (wanted("replay")) time_replay(words[1]);

  bool same = true;
  if (wanted("contacts")) same &= compare_with_chipmunk({danmaku(1), crowd(1)});
  if (wanted("shapes")) same &= compare_with_box2d();
  if (wanted("cliffs")) {
    same &= compare_with_chipmunk(
        {hundred_objects(), danmaku(10), crowd(10), mixed_radii(), huge_boss(), one_spot()});
    same &= compare_with_slower_peers({danmaku(1), crowd(1), hundred_objects()});
    time_mixed_categories({danmaku(1), crowd(1)});
    time_balls();
  }
  return same ? 0 : 1;
}

}  // namespace

}  // namespace kasuri::bench

int main(int argc, char** argv) {
  return argc < 3 ? 2 : kasuri::bench::run_benchmarks({argv + 1, argv + argc});
}
