#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <tuple>

#include "shared/geometry/hash.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"
#include "trial_level.hpp"

namespace kasuri::testing {

namespace {

template <std::size_t count>
const char* one_of(Dice& dice, const char* const (&choices)[count]) {
  return choices[dice.whole(0, count - 1)];
}

/// A small field, crowded with two categories of every sort of hitbox and of turning.
Layout medley(std::uint64_t seed) {
  constexpr const char* hitboxes[] = {
      "{'radius': 6}",
      "{'radius': 3}",
      "{'radius': 4, 'offset': [9, 2]}",
      "{'box': [22, 5]}",
      "{'box': [14, 6], 'angle': 30, 'offset': [0, 7]}",
      "{'capsule': [[-3, -9], [2, 14]], 'radius': 1.5}",
      "{'polygon': [[-12, -9], [14, -6], [9, 11], [-10, 8]]}",
      "{'polygon': [[-14, -10], [0, -2], [14, -10], [5, 13], [-5, 13]]}",
      "{'radius': 2}, {'radius': 11, 'category': 'ring'}",
      "{'box': [20, 4]}, {'box': [4, 12], 'offset': [10, 0], 'upright': true}",
      "{'box': [18, 9], 'category': 'ring'}"};
  constexpr const char* manners[] = {
      "'spin': 0",
      "'spin': 4, 'flip': 'x'",
      "'spin': -35, 'scale': 1.3",
      "'rotation': 70",
      "'face': true",
      "'face': true, 'sine': {'amplitude': 12, 'period': 25}",
      "'spin': 2, 'flip': 'y', 'children': [{'type': 'arm', 'offset': [14, 0]}]",
      "'clips': {'idle': {'frames': [{'ticks': 3}, {'ticks': 3, 'hitboxes': [{'box': [30, 8]}]}]}}",
      "'weapons': [{'bullet': 'limb', 'every': 9, 'beam': {'length': 90, 'ticks': 6, 'sweep': 2}}]",
      "'weapons': [{'bullet': 'limb', 'every': 7, 'curve': 5, 'speed': 3}]"};

  Dice dice(seed);
  std::string types =
      "'limb': {'category': 'b', 'size': [4, 4], 'face': true, 'hitboxes': "
      "[{'polygon': [[0, -12], [7, 3], [-2, 6]]}]}, "
      "'arm': {'category': 'a', 'hitboxes': [{'polygon': [[0, -12], [7, 3], [-2, 6]]}], 'weapons': "
      "[{'bullet': 'limb', 'every': 8, 'angle': 40, 'beam': {'length': 70, 'ticks': 5, 'sweep': "
      "-9}}]}";
  for (int i = 0; i < 8; ++i) {
    const char* hitbox = one_of(dice, hitboxes);
    types += fmt::format(", 't{}': {{'category': '{}', 'edge': 'wrap', 'hitboxes': [{}], {}}}", i,
                         i % 2 == 0 ? "a" : "b", hitbox, one_of(dice, manners));
  }
  Layout layout(fmt::format(
      "'format': 2, 'rules': 2, 'field': {{'size': [{0}, {0}]}}, 'categories': {{'ring': {{}}}}, "
      "'types': {{{1}}}, 'collisions': ["
      "{{'who': 'a', 'hits': ['a', 'b'], 'effect': 'notify', 'detect': '{2}'}}, "
      "{{'who': 'ring', 'hits': ['b'], 'effect': 'graze', 'detect': '{2}'}}]",
      seed % 4 == 0 ? 60 : 160, types, seed % 3 == 0 ? "overlap" : "swept"));
  for (int i = 0; i < (seed % 4 == 0 ? 8 : 24); ++i) {
    const Vec2 at{dice.between(0, 60), dice.between(0, 60)};
    const Vec2 velocity{dice.between(-7, 7), dice.between(-7, 7)};
    layout.add_moving(fmt::format("o{}", i), fmt::format("t{}", i % 8),
                      at * (seed % 4 == 0 ? 1 : 2.6), velocity);
  }
  return layout;
}

/// The time of each, by its tick, its two objects and its row.
auto contacts_in(const Match& match) {
  std::multimap<std::tuple<int, std::string, std::string, int>, float> all;
  for (const Told& told : match.history) {
    if (!told.event.is_contact()) continue;
    all.insert({{told.tick, told.who, told.other, told.event.row}, told.event.time});
  }
  return all;
}

}  // namespace

TEST_CASE("sifting gives the contacts that a full test of every pair gives") {
  std::size_t contacts = 0;
  for (std::uint64_t seed = 1; seed <= 24; ++seed) {
    Match quick(medley(seed));
    Match full(quick.stage.level);

    // With this fault, every pair is tested in full, and a scan reaches as far as a beam.
    full.stage.faults.work_counts_searching = true;
    const auto found = contacts_in(quick.play(16));
    CAPTURE(seed);
    CHECK(std::ranges::equal(found, contacts_in(full.play(16)), [](const auto& a, const auto& b) {
      return a.first == b.first && std::abs(a.second - b.second) < 1.0F / 64;
    }));
    contacts += found.size();
  }
  CHECK(contacts > 2000);
}

TEST_CASE("rules 2 keeps the moments of contacts between turning shapes") {
  std::uint64_t digest = 0;
  for (std::uint64_t seed = 1; seed <= 24; ++seed) {
    Match match(medley(seed));
    for (const Told& told : match.play(16).history) {
      const Event& event = told.event;
      digest = mix(digest, event.who ^ (event.other + std::bit_cast<std::uint32_t>(event.time)));
    }
  }
  CHECK(digest == 0x8bf27944e037abefU);
}

TEST_CASE("a round hitbox of a spinning object meets two flush boxes at one moment") {
  for (int step = 0; step < 40; ++step) {
    Layout layout(
        "'format': 2, 'rules': 2, 'field': {'size': [400, 400]}, 'types': {"
        "'saw': {'category': 'a', 'spin': 9, 'hitboxes': [{'radius': 12}, {'box': [4, 4]}]}, "
        "'thin': {'category': 'b', 'hitboxes': [{'box': [50, 6]}]}, "
        "'thick': {'category': 'b', 'hitboxes': [{'box': [90, 38]}]}}, "
        "'collisions': [{'who': 'a', 'hits': ['b'], 'effect': 'notify'}]");
    layout.add_moving("saw", "saw", {200, 187.5 - step * 0.11}, {0, 7})
        .add("thin", "thin", {200, 203})
        .add("thick", "thick", {200, 219});
    Match match(layout);
    const auto found = contacts_in(match.play(1));
    REQUIRE(found.size() == 2);
    CHECK(found.begin()->second == found.rbegin()->second);
  }
}

TEST_CASE("rows that bring the same turning shapes together act in their own order") {
  for (const char* ring : {"", ", {'box': [3, 3], 'offset': [30, 0], 'category': 'ring'}"}) {
    Layout layout(fmt::format(
        "'format': 2, 'rules': 2, 'field': {{'size': [400, 400]}}, 'categories': {{'ring': {{}}}}, "
        "'types': {{"
        "'a': {{'category': 'a', 'spin': 5, 'edge': 'wrap', 'hitboxes': [{{'box': [20, 4]}}]}}, "
        "'b': {{'category': 'b', 'spin': -3, 'edge': 'wrap', 'hitboxes': [{{'box': [9, "
        "25]}}{}]}}}}, "
        "'collisions': [{{'who': 'b', 'hits': ['a'], 'effect': 'notify'}}, "
        "{{'who': 'a', 'hits': ['b'], 'effect': 'notify'}}, "
        "{{'who': 'a', 'hits': ['b', 'ring'], 'effect': 'notify'}}]",
        ring));
    Dice dice(1);
    for (int i = 0; i < 80; ++i) {
      const Vec2 at{dice.between(0, 400), dice.between(0, 400)};
      const Vec2 velocity{dice.between(-7, 7), dice.between(-7, 7)};
      layout.add_moving(fmt::format("o{}", i), i % 2 == 0 ? "a" : "b", at, velocity);
    }

    Match match(layout);
    std::map<std::tuple<int, std::string, std::string>, std::array<float, 3>> times;
    for (const Told& told : match.play(40).history) {
      if (!told.event.is_contact()) continue;
      const auto [first, second] = std::minmax(told.who, told.other);
      times[{told.tick, first, second}].at(told.event.row) = told.event.time;
    }

    int later = 0;
    for (const auto& [pair, of_row] : times) {
      later += of_row[0] > 0 ? 1 : 0;
      CHECK(of_row[0] == of_row[1]);

      // The third row may meet the ring first.
      if (std::abs(of_row[2] - of_row[1]) < 1e-3) CHECK(of_row[2] == of_row[1]);
    }
    CHECK(later > 50);
  }
}

TEST_CASE("a long beam among bullets does not bring the far ones to the narrow phase") {
  Layout layout =
      arcade("'gun': {'category': 'gun', 'weapons': [{'bullet': 'orb', 'angle': 90, 'beam': {}}]}");
  layout.add("ship", "ship", {200, 380}).add("gun", "gun", {10, 10});
  for (int i = 0; i < 100; ++i) {
    layout.add(fmt::format("orb{}", i), "orb", {4.0 * i, 200});
  }
  Match match(layout);
  CHECK(match.play(5).all("orb").size() == 101);
  CHECK(match.stepper.pairs_tested() <= 2);
}

TEST_CASE("a round bullet that faces its curve is still shown turning") {
  Match match(arcade("'gun': {'category': 'gun', 'weapons': [{'bullet': 'dart', 'curve': 3, "
                     "'times': 1}]}, 'dart': {'category': 'dart', 'face': true}")
                  .add("gun", "gun", {200, 200}));
  CHECK(std::abs(match.play(6).all("dart").at(0).veer - 3) < 1e-3);
}

}  // namespace kasuri::testing
