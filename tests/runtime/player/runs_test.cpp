#include <cmath>

#include "runtime/replay/run_values.hpp"
#include "shared/format/files.hpp"
#include "sitting.hpp"
#include "tests/support/small_disk.hpp"

namespace kasuri {
namespace {

struct Playtesting : Sitting {
  /// Where the player says that the file went.
  std::string save_runs() const {
    choose("Save my runs");
    const std::string& notice = player->notice();
    REQUIRE(notice.starts_with("Saved "));
    return notice.substr(6);
  }

  RunsFile saved_runs() const { return load_runs(save_runs()).value(); }

  void play_and_leave(const std::string& path, int ticks) {
    open(path);
    tap(keycode::enter);
    wait(ticks);
    player->quit();
  }
};

/// A hand that never rests: the pointer moves on every tick, by about 4 px.
InputLog restless_pointer(int ticks) {
  InputLog inputs;
  for (int tick = 0; tick < ticks; ++tick) {
    inputs.append({.fire = tick % 50 < 40,
                   .pointing = true,
                   .pointer_x = static_cast<int>(240 + 200 * std::sin(tick / 37.0)),
                   .pointer_y = static_cast<int>(500 + 100 * std::sin(tick / 23.0))});
  }
  return inputs;
}

}  // namespace

TEST_CASE_METHOD(Playtesting, "won, restarted and abandoned runs are saved, and play as they did") {
  open(pack);
  tap(keycode::enter);
  win();
  choose("Next level");
  lose_a_life();
  tap(keycode::escape);
  choose("Restart level");
  wait(20);
  player->quit();

  open(pack);
  const std::string path = save_runs();
  const RunsFile file = load_runs(path).value();
  REQUIRE(file.runs.size() == 3);
  CHECK(file.runs[0].ending.outcome == Outcome::won);
  CHECK(file.runs[1].ending.lives == 2);
  CHECK(file.runs[1].start.score == 100);
  CHECK(file.runs[2].ending.ticks == 20);
  CHECK(file.levels.size() == 2);
  CHECK(file.levels[file.runs[2].level].name.text == "Two");
  for (const RunsFile::Run& run : file.runs) {
    const Stage stage = compile(file.levels[run.level].level).value();
    CHECK(record(stage, run.start, run.inputs).ending == run.ending);
  }
  CHECK(read_file(path)->find(home.path()) == std::string::npos);
}

TEST_CASE_METHOD(Playtesting, "a run is kept once, as far as it got, even if its page just goes") {
  open(level);
  tap(keycode::enter);
  wait(10);
  tap(keycode::escape);
  choose("Resume");
  wait(10);
  player->interrupt();

  open(level);
  const RunsFile file = saved_runs();
  REQUIRE(file.runs.size() == 1);
  CHECK(file.runs[0].ending.ticks == 20);
}

TEST_CASE_METHOD(Playtesting, "runs go on through a game's versions, and not to a namesake") {
  play_and_leave(level, 5);
  play_and_leave(home.write("new/one.json", gallery_level("One", R"("health": 2,)")), 6);
  const std::string namesake = home.write("other.json", R"({"format": 1, "name": "One",
    "field": {"size": [99, 99]}, "types": {"rock": {"category": "block"}},
    "objects": [{"id": "r", "type": "rock", "at": [9, 9]}]})");
  play_and_leave(namesake, 7);

  open(level);
  const RunsFile file = saved_runs();
  CHECK(file.runs.size() == 2);
  CHECK(file.levels.size() == 2);
  open(namesake);
  CHECK(saved_runs().runs.size() == 1);
}

TEST_CASE_METHOD(Playtesting,
                 "where runs do not fit, scores are kept, and runs can be saved later") {
  open(level);
  testing::with_room_for(700, [this] {
    tap(keycode::enter);
    win();
    return true;
  });
  CHECK(player->notice().empty());
  CHECK(names_in(home / "data/kept-runs").empty());
  CHECK(saved_runs().runs.size() == 1);

  open(level);
  CHECK(player->standing().best() == 100);
}

TEST_CASE_METHOD(Playtesting, "the oldest runs make way, and a damaged file of them is set aside") {
  play_and_leave(level, 5);
  const std::string name = "data/kept-runs/" + names_in(home / "data/kept-runs").front();
  const Value kept = parse_json(home.read(name), name)->value;
  const Value bulky = kept["runs"]
                          .item(0)
                          .with("id", "oldest")
                          .with("padding", std::string(KeptRuns::most_bytes, '.'));
  home.write(name, json_document(kept.with("runs", Value::list({bulky, kept["runs"].item(0)}))));
  play_and_leave(level, 6);
  CHECK(home.read(name).size() < KeptRuns::most_bytes);
  CHECK(load_runs(home / name)->runs.size() == 2);

  home.write(name, "{");
  play_and_leave(level, 7);
  CHECK(home.read(name + ".damaged") == "{");
  CHECK(load_runs(home / name)->runs.size() == 1);
}

TEST_CASE_METHOD(Playtesting, "a level too large to keep is still in the file that is saved") {
  const std::string notes(KeptRuns::most_bytes / 2, '.');
  const std::string large =
      home.write("large.json", gallery_level("One", R"("meta": ")" + notes + R"(",)"));
  play_and_leave(large, 5);
  CHECK(home.read("data/kept-runs/" + names_in(home / "data/kept-runs").front()).size() < 2000);

  open(large);
  CHECK(saved_runs().runs.size() == 1);
}

TEST_CASE("packed inputs unpack as they were, and a pointer takes under three letters a tick") {
  InputLog inputs = restless_pointer(3600);
  CHECK(packed_inputs(inputs).text().size() < std::size_t{3} * 3600);

  inputs.append({.x = -128, .y = 127, .focus = true, .bomb = true, .special = true}, 100'000);
  inputs.append({.pointing = true, .pointer_x = INT32_MIN, .pointer_y = INT32_MAX});
  inputs.append({.pointing = true, .pointer_x = INT32_MAX, .pointer_y = INT32_MIN});
  const Value packed = packed_inputs(inputs);
  RunReader reader(packed);
  CHECK(listed_inputs(reader.inputs({})) == listed_inputs(inputs));
  CHECK_FALSE(reader.problem());

  for (const char* damaged : {"AAAAAAAA", "/w==", "?", "QA=="}) {
    const Value text = damaged;
    RunReader refusing(text);
    refusing.inputs({});
    CHECK(refusing.problem());
  }
}

}  // namespace kasuri
