#include <fmt/core.h>

#include <cmath>

#include "runtime/sim/body.hpp"
#include "shared/format/files.hpp"
#include "shared/geometry/angle.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/packages.hpp"
#include "tests/support/skip.hpp"
#include "volley.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

std::vector<std::string> published_patterns() {
  return package_files("noiz2sa-data rrootage-data parsec47-data libbulletml-dev", ".xml");
}

#ifdef KASURI_HAS_BULLETML

constexpr double held_random = 0.375;

std::string with_random_held(const std::string& path) {
  std::string text = read_file(path).value();
  for (std::size_t at = text.find("$rand"); at != std::string::npos; at = text.find("$rand", at)) {
    text.replace(at, 5, fmt::format("{}", held_random));
  }
  return text;
}

/// Empty when there is none.
std::string first_difference(const std::vector<Fired>& ours, const std::vector<Fired>& theirs,
                             double tolerance) {
  for (std::size_t i = 0; i < std::min(ours.size(), theirs.size()); ++i) {
    const Fired& a = ours[i];
    const Fired& b = theirs[i];
    if (a.tick == b.tick && std::abs(turn_between(a.direction, b.direction)) <= tolerance &&
        std::abs(a.speed - b.speed) <= tolerance) {
      continue;
    }
    return fmt::format("shot {}: tick {}, {} degrees, speed {}; but should be {}, {}, {}", i,
                       a.tick, a.direction, a.speed, b.tick, b.direction, b.speed);
  }
  if (ours.size() == theirs.size()) return "";
  return fmt::format("{} shots, but should be {}", ours.size(), theirs.size());
}

TEST_CASE("every published pattern fires each shot as libbulletml does", "[.published]") {
  for (const std::string& path : published_patterns()) {
    const std::string text = with_random_held(path);
    for (const double rank : {0.0, 0.5, 1.0}) {
      const Range range{.rank = rank, .ticks = 1500, .target = Vec2{301, 533}, .enough = 20000};
      const std::vector<Fired> expected = reference_shots(path, range, held_random);

      INFO(path << " at rank " << rank);
      const std::string alone = first_difference(shots_of(text, range), expected, 1e-9);
      const std::string in_play =
          first_difference(shots_in(stage_around(text, range), range), expected, 1e-9);
      INFO("alone: " << alone << "; in play: " << in_play);
      CHECK(alone.empty());
      CHECK(in_play.empty());
    }
  }
}

#else

TEST_CASE("every published pattern fires each shot as libbulletml does", "[.published]") {
  skip("libbulletml is not installed");
}

#endif

TEST_CASE("every published pattern plays on exactly from a copy taken midway", "[.published]") {
  Stepper stepper;
  for (const std::string& path : published_patterns()) {
    const Stage stage = stage_around(read_file(path).value(), {.target = Vec2{301, 533}});
    World world = start(stage, {.seed = 5});
    const auto play = [&](int ticks) {
      for (int i = 0; i < ticks; ++i) {
        stepper.step(stage, world);
      }
      return hash_of(world);
    };

    play(77);
    const World kept = world;
    const std::uint64_t first = play(200);
    world = kept;

    INFO(path);
    CHECK(play(200) == first);
  }
}

}  // namespace
