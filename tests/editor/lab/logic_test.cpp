#include <algorithm>
#include <cmath>

#include "editor/lab/explain.hpp"
#include "editor/lab/logic_words.hpp"
#include "editor/lab/near_miss.hpp"
#include "editor/lab/picking.hpp"
#include "editor/lab/playtest.hpp"
#include "editor/lab/sweep.hpp"
#include "editor/lab/trigger_story.hpp"
#include "scenes.hpp"
#include "shared/format/level_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_level.hpp"

namespace kasuri::testing {
namespace {

/// `keys` are further keys of the level, each with a comma after it. The ship is at (100, 200).
Level logic_scene(const std::string& keys, const std::string& objects = "") {
  const std::string text = R"({"format": 2, "rules": 2, )" + keys + R"(
    "field": {"size": [400, 400]}, "lives": 3, "lose": {"lost": ["ship"]},
    "types": {
      "ship": {"category": "ship", "size": [24, 24], "hitboxes": [{"radius": 4}], "control": {}},
      "orb": {"category": "enemy_bullet", "size": [8, 8], "hitboxes": [{"radius": 3}]},
      "shot": {"category": "ship_bullet", "size": [4, 4]},
      "rock": {"category": "rock", "size": [20, 20]},
      "drone": {"category": "enemy", "size": [20, 20]}
    },
    "collisions": [{"who": "ship", "hits": ["enemy_bullet"], "effect": "damage"},
                   {"who": "enemy", "hits": ["ship_bullet"], "effect": "damage"}],
    "objects": [{"id": "ship", "type": "ship", "at": [100, 200]})" +
                           (objects.empty() ? "" : ", " + objects) + "]}";
  const Result<LevelFile> file = parse_level(text, "scene");
  INFO((file ? "" : file.error().message));
  REQUIRE(file);
  return file->level;
}

/// A drone 150 px above the ship and `aside` to its right, whose beam points down.
Level beam_scene(int aside, const std::string& more = "") {
  return logic_scene("", R"({"id": "gun", "type": "drone", "at": [)" + std::to_string(100 + aside) +
                             R"(, 50], "weapons": [{"bullet": "orb", "angle": 180, "every": 500,
      "beam": {"length": 300, "warn": 10, "ticks": 20, "stops": ["rock"]}}]})" +
                             more);
}

Key beam_in(const Recording& run, int tick) {
  const Stage& stage = *run.log().stage;
  for (const Body& body : bodies(stage, run.world_at(tick))) {
    if (stage.kinds[body.kind].beam_gun != no_index) return body.key;
  }
  FAIL("there is no beam");
  return 0;
}

Finding chief_on(const Recording& run, int tick, Key a, Key b) {
  const auto explanation = explain(run.log(), run.world_at(tick - 1), {a, b, std::nullopt});
  REQUIRE(explanation);
  return explanation->chief();
}

TriggerStory story_by(const Recording& run, std::size_t trigger, int tick) {
  const LogicNote* note = last_verdicts(run, *run.log().stage_at(tick), tick)[trigger];
  REQUIRE(note != nullptr);
  return story_of(run, *note);
}

std::string standing_on(const Recording& run, std::size_t trigger, int tick) {
  return standing_of(run, *run.log().stage_at(tick), run.world_at(tick), trigger).text;
}

void play_restlessly(Recording& run, std::uint64_t seed, int until,
                     std::vector<std::uint64_t>& hashes) {
  Stepper stepper;
  while (run.last_tick() < until && !run.last().over()) {
    run.extend(stepper, restless_input(seed, run.last_tick() + 1));
    hashes.push_back(hash_of(run.last()));
  }
}

}  // namespace

TEST_CASE("stage logic rewinds, and plays on from an earlier tick, exactly") {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    INFO("seed " << seed);
    Recording run = new_run({stage_of(random_logic_level(seed))});
    std::vector<std::uint64_t> hashes{hash_of(run.last())};
    play_restlessly(run, seed, 240, hashes);
    for (int tick = run.last_tick(); tick >= 0; tick -= 23) {
      REQUIRE(hash_of(run.world_at(tick)) == hashes[static_cast<std::size_t>(tick)]);
    }

    Recording again = run;
    again.truncate(run.last_tick() / 2);
    play_restlessly(again, seed, 240, hashes);
    CHECK(hash_of(again.last()) == hash_of(run.last()));
    CHECK(again.logic().notes() == run.logic().notes());
    CHECK_FALSE(compare_runs(run, again).divergence);
    for (const std::string& counter : run.log().stage->counter_names) {
      CHECK(*again.logic().trace_of(counter) == *run.logic().trace_of(counter));
    }
  }
}

TEST_CASE("stage logic rewinds exactly across edits, and an edit of nothing changes nothing") {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    INFO("seed " << seed);
    const Level level = random_logic_level(seed);
    std::vector<std::uint64_t> straight;
    Recording plain = new_run({stage_of(level)});
    play_restlessly(plain, seed, 160, straight);

    Recording run = new_run({stage_of(level)});
    std::vector<std::uint64_t> hashes{hash_of(run.last())};
    play_restlessly(run, seed, 70, hashes);
    run.tune(stage_of(with(level, "/name", "renamed")));
    play_restlessly(run, seed, 160, hashes);
    CHECK(hash_of(run.last()) == hash_of(plain.last()));

    run.tune(stage_of(random_logic_level(seed + 100)));
    hashes.back() = hash_of(run.last());
    play_restlessly(run, seed, 220, hashes);
    for (int tick = run.last_tick(); tick >= 0; tick -= 19) {
      const World world = run.world_at(tick);
      REQUIRE(hash_of(world) == hashes[static_cast<std::size_t>(tick)]);

      const Stage& stage = *run.log().stage_at(tick);
      const std::vector<const LogicNote*> last = last_verdicts(run, stage, tick);
      for (std::size_t i = 0; i < last.size(); ++i) {
        CHECK_FALSE(standing_of(run, stage, world, i).text.empty());
      }
    }
  }
}

TEST_CASE("every mark and verdict of random logic is explained, and a re-run equals fresh play") {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    INFO("seed " << seed);
    const Level level = random_logic_level(seed);
    std::vector<std::uint64_t> hashes;
    Recording run = new_run({stage_of(level)});
    play_restlessly(run, seed, 150, hashes);

    const std::vector<LogicNote>& notes = run.logic().notes();
    for (std::size_t i = 0; i < notes.size(); i += notes.size() / 8 + 1) {
      if (notes[i].is_verdict()) CHECK_FALSE(story_of(run, notes[i]).event.empty());
    }
    for (std::size_t i = 0; i < run.marks().size(); i += run.marks().size() / 12 + 1) {
      const Mark& mark = run.marks()[i];
      if (!mark.row) continue;
      const Finding finding = chief_on(run, mark.tick, mark.who, mark.other);
      INFO("tick " << mark.tick << ": " << finding.headline);
      if (finding.reason == Reason::hit && finding.row.detect == Detect::swept)
        CHECK(finding.gap < 0.5);
    }
    for (const NearMiss& miss : near_misses(run.log()).finish()) {
      CHECK(miss.gap >= 0);
    }

    Playtest playtest(run);
    playtest.seek(run.last_tick() / 2);
    const SharedStage edited = stage_of(random_logic_level(seed + 100));
    playtest.edit(edited, false);
    playtest.finish_rerun();
    const Recording fresh = new_run(playtest.recording().log().on(edited));
    CHECK(hash_of(playtest.recording().last()) == hash_of(fresh.last()));
  }
}

TEST_CASE("a beam is explained as it warns, as it lights, and where it is stopped") {
  const Recording run = idle_run(beam_scene(6), 40);
  const Key beam = beam_in(run, 5);
  const Key ship = key_of("ship");
  CHECK(chief_on(run, 6, ship, beam).reason == Reason::warning);
  CHECK(body_under(*run.log().stage, run.world_at(5), {106, 300}, 1).value_or(Body()).key == beam);
  CHECK_FALSE(body_under(*run.log().stage, run.world_at(5), {106, 10}, 1));

  const Mark* death = first_death(run.marks());
  REQUIRE(death != nullptr);
  const Finding hit = chief_on(run, death->tick, ship, beam);
  CHECK(hit.reason == Reason::hit);
  REQUIRE(hit.other.measures.size() == 1);
  CHECK(hit.other.measures[0].place.pointer() == "/types/orb/size/0");

  const Recording behind =
      idle_run(beam_scene(6, R"(, {"id": "rock", "type": "rock", "at": [106, 120]})"), 40);
  CHECK(chief_on(behind, 20, ship, beam_in(behind, 5)).reason == Reason::stopped);
}

TEST_CASE("a beam's near miss names the size at which it hits") {
  const Level level = with(beam_scene(10), "/types/ship/hitboxes",
                           Value::list({Value::record({{"box", Vec2{8, 8}}})}));
  const std::vector<NearMiss> misses = near_misses(idle_run(level, 40).log()).finish();
  REQUIRE(misses.size() == 1);
  CHECK(std::abs(misses[0].hits_above - 12) < 0.01);

  const std::string size = misses[0].place.pointer();
  CHECK(first_death(idle_run(with(level, size, 12.1), 40).marks()) != nullptr);
  CHECK(first_death(idle_run(with(level, size, 11.9), 40).marks()) == nullptr);
}

TEST_CASE("a shielded parent and a protected ship are explained") {
  const Recording run = idle_run(
      logic_scene(R"("triggers": [{"when": {"tick": 0}, "do": [{"protect": {"type": "ship"}}]}],)",
                  R"({"id": "core", "type": "drone", "at": [300, 100],
                      "children": [{"type": "drone", "offset": [40, 0], "shields": true}]},
                     {"id": "shot", "type": "shot", "at": [300, 150], "velocity": [0, -5]},
                     {"id": "orb", "type": "orb", "at": [100, 150], "velocity": [0, 5]})"),
      30);
  REQUIRE(run.marks().size() == 1);
  CHECK(chief_on(run, run.marks()[0].tick, key_of("core"), key_of("shot")).headline ==
        "Hit, but shielded");
  CHECK(chief_on(run, 10, key_of("ship"), key_of("orb")).reason == Reason::in_grace);
}

TEST_CASE("a slider edits the hitbox that a trigger has given") {
  const Level level = logic_scene(
      R"("triggers": [{"when": {"tick": 1}, "do": [{"change": {"type": "ship"},
                                                    "keys": {"hitboxes": [{"radius": 9}]}}]}],)",
      R"({"id": "orb", "type": "orb", "at": [110, 150], "velocity": [0, 5]})");
  const Recording run = idle_run(level, 30);
  REQUIRE(first_death(run.marks()) != nullptr);

  const Finding hit = chief_on(run, first_death(run.marks())->tick, key_of("ship"), key_of("orb"));
  const std::string radius = hit.who.measures.at(0).place.pointer();
  CHECK(radius == "/triggers/0/do/0/keys/hitboxes/0/radius");
  CHECK(first_death(idle_run(with(level, radius, 6), 30).marks()) == nullptr);
}

TEST_CASE("a trigger tells why it fired, why it did not, and that it is spent") {
  const Recording run = idle_run(logic_scene(R"("counters": {"n": {}}, "triggers": [
      {"when": {"every": 10}, "do": [{"add": "n"}]},
      {"when": {"every": 10}, "if": "n >= 2", "times": 1, "do": [{"add": "score", "amount": 300}]},
      {"when": {"counter": {"name": "score", "reaches": 10000}}, "do": [{"win": {}}]},
      {"when": {"tick": 0}, "do": [{"text": "GO"}]}],)"),
                                 40);
  CHECK(story_by(run, 1, 15).verdict == LogicNote::Kind::denied);
  CHECK(story_by(run, 1, 15).readings == "n was 1");

  const TriggerStory fired = story_by(run, 1, 25);
  CHECK(fired.tick == 20);
  CHECK(fired.readings == "n was 2");
  CHECK(fired.deeds == std::vector<std::string>{"adds 300 to score"});
  CHECK(fired.changes == "score went from 0 to 300");
  CHECK(story_by(run, 1, 35).verdict == LogicNote::Kind::spent);
  CHECK(story_by(run, 3, 35).event == "the level begins");
  CHECK(standing_on(run, 2, 35) == "score is 300 of 10,000");
  CHECK(counted_text(-1234567.25) == "-1,234,567.25");
}

TEST_CASE("a group tells who got away, until a checkpoint brings them back") {
  const Recording run = idle_run(logic_scene(R"("triggers": [
      {"when": {"wiped": "squad"}, "do": [{"add": "score"}]},
      {"when": {"tick": 5}, "do": [{"hurt": {"id": "a"}}, {"checkpoint": true}]},
      {"name": "doom", "when": {"tick": 30}, "do": [{"hurt": {"type": "ship"}}]}],)",
                                             R"(
      {"id": "a", "type": "drone", "at": [50, 50], "group": "squad"},
      {"id": "b", "type": "drone", "at": [90, 50], "group": "squad", "lifetime": 20},
      {"id": "c", "type": "drone", "at": [130, 50], "group": "squad"})"),
                                 90);
  CHECK(standing_on(run, 0, 10) == "1 of 3 of squad is gone");
  CHECK(standing_on(run, 0, 25) == "1 of 3 of squad is gone, and one got away on tick 20");
  CHECK(standing_on(run, 0, 80) == "1 of 3 of squad is gone");
  CHECK(std::ranges::count(run.logic().notes(), LogicNote::Kind::rollback, &LogicNote::kind) == 1);

  REQUIRE(first_death(run.marks()) != nullptr);
  CHECK(describe(*run.log().stage, *first_death(run.marks())) ==
        "ship destroyed by trigger \"doom\"");
}

TEST_CASE("a start in mid-stage gets past a boss that holds the scroll, but not past the last") {
  const auto arrival = [](const std::string& action) {
    Level level =
        logic_scene(R"("triggers": [{"when": {"scroll": 10}, "do": [{"scroll": 0}]},
        {"when": {"destroyed": {"id": "boss"}}, "do": [)" +
                        action + "]}],",
                    R"({"id": "boss", "type": "drone", "at": [300, 50], "health_bar": true})");
    level = with(with(level, "/field/view", Vec2{400, 400}), "/field/size", Vec2{400, 2000});
    level = with(level, "/field/scroll", Value::record({{"direction", "down"}}));
    return new_run({.stage = stage_of(level), .from_tick = 400}).last();
  };
  CHECK(arrival(R"({"scroll": 1})").travelled > 200);
  CHECK(has_body(arrival(R"({"win": {}})"), key_of("boss")));
}

TEST_CASE("a long run's notes and samples stay bounded, and keep what is rare") {
  const Recording run = idle_run(logic_scene(R"("counters": {"n": {}}, "triggers": [
      {"when": {"every": 1}, "do": [{"set": "n", "to": "$tick % 7"}]},
      {"when": {"tick": 77}, "do": [{"set": "n", "to": 500}]},
      {"when": {"every": 1}, "if": "n < 0", "do": []}, {"when": {"every": 1}, "do": []},
      {"when": {"every": 1}, "do": []}, {"when": {"every": 1}, "do": []}],)"),
                                 7000);
  CHECK(run.logic().notes().size() <= LogicLog::most_notes);
  CHECK(story_by(run, 1, 7000).tick == 77);

  const CounterTrace& trace = *run.logic().trace_of("n");
  CHECK(trace.samples.size() <= LogicLog::most_samples);
  CHECK(trace.at(77) == 500);
}

TEST_CASE("counters' starts and triggers' numbers can be swept") {
  const Level level = logic_scene(R"("counters": {"n": {}}, "triggers": [
      {"when": {"every": 10}, "do": [{"add": "n", "amount": "1"}]},
      {"when": {"counter": {"name": "n", "reaches": 4}}, "do": [{"win": {}}]}],)");
  const Recording run = idle_run(level, 100);
  const std::vector<Place> offered = likely_places(level);
  for (const auto& [pointer, tick] : {std::pair("/counters/n/start", 20),
                                      {"/triggers/0/when/every", 8},
                                      {"/triggers/0/do/0/amount", 20},
                                      {"/triggers/1/when/counter/reaches", 20}}) {
    INFO(pointer);
    const Place place = Place::from_pointer(pointer).value_or(Place());
    CHECK(std::ranges::count(offered, place) == 1);
    const auto rows = run_sweep(level, {}, recorded_sweep(place, {2}, run)).finish();
    REQUIRE(rows);
    CHECK(rows->front().trials.front().ticks == tick);
  }
}

}  // namespace kasuri::testing
