#include "editor/lab/recording.hpp"

#include "runtime/sim/body.hpp"
#include "scenes.hpp"
#include "shared/geometry/hash.hpp"
#include "tests/support/catch.hpp"

namespace kasuri::testing {
namespace {

Level busy_level() {
  const Level level = lab_level(R"(
    {"id": "ship", "type": "ship", "at": [200, 350], "health": 1000},
    {"id": "gun", "type": "drone", "at": [200, 60],
     "weapons": [{"bullet": "orb", "every": 7, "count": 9, "spread": 360, "jitter": 10, "speed": 2}]})");
  return with(level, "/lives", 9);
}

Input wandering_input(int tick) {
  const std::uint64_t bits = mix(7, static_cast<std::uint64_t>(tick / 11));
  Input input;
  input.x = static_cast<std::int8_t>(static_cast<int>(bits % 255) - 127);
  input.y = static_cast<std::int8_t>(static_cast<int>(bits / 255 % 255) - 127);
  return input;
}

/// Plays on, and notes the hash after each tick.
void wander(Recording& recording, std::vector<std::uint64_t>& hashes, int ticks) {
  Stepper stepper;
  for (int tick = 0; tick < ticks; ++tick) {
    recording.extend(stepper, wandering_input(recording.last_tick()));
    hashes.push_back(hash_of(recording.last()));
  }
}

void require_every_seek_exact(const Recording& recording,
                              const std::vector<std::uint64_t>& hashes) {
  for (int tick = recording.last_tick(); tick >= 0; tick -= tick < 40 ? 1 : 7) {
    INFO("tick " << tick);
    REQUIRE(hash_of(recording.world_at(tick)) == hashes[static_cast<std::size_t>(tick)]);
  }
}

}  // namespace

TEST_CASE("a seek equals straight play bit for bit") {
  Recording recording = new_run({stage_of(busy_level())});
  std::vector<std::uint64_t> hashes{hash_of(recording.last())};
  wander(recording, hashes, 400);
  require_every_seek_exact(recording, hashes);
}

TEST_CASE("a seek is exact across edits that were made in play") {
  Recording recording = new_run({stage_of(busy_level())});
  std::vector<std::uint64_t> hashes{hash_of(recording.last())};
  for (const int ticks : {0, 30, 17, 0, 50}) {
    wander(recording, hashes, ticks);
    const double speed = 1 + static_cast<double>(recording.log().tunings.size());
    recording.tune(stage_of(with(busy_level(), "/types/ship/control/speed", speed)));
    hashes.back() = hash_of(recording.last());
  }
  wander(recording, hashes, 100);
  require_every_seek_exact(recording, hashes);
}

TEST_CASE("a playhead crosses edits a little at a time, in either direction, on a small budget") {
  Recording recording = new_run({stage_of(busy_level())});
  std::vector<std::uint64_t> hashes{hash_of(recording.last())};
  for (const double speed : {1, 2, 7}) {
    recording.tune(stage_of(with(busy_level(), "/types/ship/control/speed", speed)));
    hashes.back() = hash_of(recording.last());
    wander(recording, hashes, 130);
  }

  Playhead playhead(recording.log(), 4 * recording.last().bytes());
  for (const int tick : {390, 131, 0, 260, 259, 300}) {
    int calls = 1;
    while (!playhead.seek(tick, 0)) {
      ++calls;
    }
    CHECK(hash_of(playhead.world()) == hashes[static_cast<std::size_t>(tick)]);
    if (tick == 390) CHECK(calls == 390);
  }
}

TEST_CASE("keyframes keep within their budget, and thin out with age") {
  const std::size_t budget = idle_run(busy_level(), 300).last().bytes() * 20;
  Recording recording = new_run({stage_of(busy_level())}, budget);
  std::vector<std::uint64_t> hashes{hash_of(recording.last())};
  wander(recording, hashes, 3000);

  const Keyframes& keyframes = recording.keyframes();
  CHECK(keyframes.bytes() <= budget);
  const auto longest_seek = [&](int from, int to) {
    int longest = 0;
    for (int tick = from; tick < to; ++tick) {
      longest = std::max(longest, tick - keyframes.before(tick).tick);
    }
    return longest;
  };
  CHECK(longest_seek(2900, 3000) * 3 < longest_seek(0, 1500));
  CHECK(hash_of(recording.world_at(777)) == hashes[777]);
}

TEST_CASE("a run that is cut short goes on as if the rest had never been") {
  Recording cut = new_run({stage_of(busy_level())});
  std::vector<std::uint64_t> hashes;
  wander(cut, hashes, 200);
  cut.tune(stage_of(with(busy_level(), ship_radius, 12)));
  wander(cut, hashes, 100);
  cut.truncate(125);
  wander(cut, hashes, 175);

  Recording straight = new_run({stage_of(busy_level())});
  wander(straight, hashes, 300);
  CHECK(hash_of(cut.last()) == hash_of(straight.last()));
  CHECK(cut.digests() == straight.digests());
  CHECK(cut.marks().size() == straight.marks().size());
  CHECK(cut.to_replay());
}

TEST_CASE("a run is saved as a replay that verifies, unless it was edited in play") {
  Recording recording = new_run({stage_of(busy_level()), {.seed = 5}});
  std::vector<std::uint64_t> hashes;
  wander(recording, hashes, 100);
  CHECK(verify(*recording.to_replay())->passed);

  recording.tune(stage_of(with(busy_level(), ship_radius, 9)));
  REQUIRE_FALSE(recording.to_replay());
  CHECK(recording.to_replay().error().message.find("edited") != std::string::npos);
}

TEST_CASE("a death is marked once, with what caused it") {
  const Recording run = idle_run(close_call_level(), 100);
  CHECK(std::ranges::count(run.marks(), MarkKind::death, &Mark::kind) == 1);
  CHECK(first_death(run.marks())->tick == 49);
  CHECK(first_death(run.marks())->who == key_of("ship"));
  CHECK(first_death(run.marks())->other == key_of("orb"));
  CHECK(describe(*run.log().stage, *first_death(run.marks())) == "ship destroyed by orb");
}

TEST_CASE("a run from mid-stage begins with the player unharmed") {
  const Recording recording = new_run({stage_of(close_call_level()), {}, 80});
  CHECK(recording.first_tick() == 80);
  CHECK(recording.last().lives == 1);
  CHECK(has_body(recording.last(), key_of("ship")));
  CHECK(find_body(*recording.log().stage, recording.last(), key_of("orb"))->at == Vec2{106, 260});
  CHECK(recording.why_no_replay());
}

}  // namespace kasuri::testing
