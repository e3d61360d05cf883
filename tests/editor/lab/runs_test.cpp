#include "editor/cli/subcommands.hpp"
#include "editor/lab/runs/deaths.hpp"
#include "editor/lab/runs/play_hash.hpp"
#include "scenes.hpp"
#include "shared/format/level_file.hpp"
#include "shared/level/walk.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace kasuri::testing {
namespace {

using Verdicts = std::vector<std::string>;

struct IdleTry {
  std::string id;
  Level level;
  int ticks = 600;
};

/// As a game saves runs in which nothing is pressed.
std::string idle_runs_text(const std::vector<IdleTry>& tries) {
  std::vector<Value> levels;
  std::vector<Value> runs;
  for (const IdleTry& each : tries) {
    const Recording run = idle_run(each.level, each.ticks);
    levels.push_back(played_level_value({each.level.root["name"].text()}, *run.log().stage));
    runs.push_back(
        played_run_value(each.id, levels.back(), {}, run.log().inputs, ending_of(run.last())));
  }
  return json_document(runs_value(levels, runs));
}

/// It must come out the same whether or not the worlds before the deaths were kept.
Verdicts verdicts_for(const Level& played, const Level& edited) {
  RunCollection collection;
  REQUIRE(collection.add(parse_runs(idle_runs_text({{"a", played}}), "a").value(), "a"));
  const auto judged = [&](std::size_t bytes) {
    return judge_deaths(study_runs(collection.runs(), bytes).finish(), stage_of(edited)).finish();
  };
  const DeathVerdicts verdicts = judged(death_worlds_budget);
  CHECK(verdicts == judged(0));

  Verdicts names;
  for (const DeathVerdict verdict : verdicts.front()) {
    names.emplace_back(name_of(verdict));
  }
  return names;
}

/// Orbs pass 6, 2 and 5 px from the ship's centre, on about ticks 50, 150 and 250. With their
/// radius of 3, a ship of a radius under 3, 0 and 2 escapes each.
Level three_calls_level() {
  Level level = lab_level(R"({"id": "ship", "type": "ship", "at": [100, 350]},
      {"id": "a", "type": "orb", "at": [106, 300], "velocity": [0, 1]},
      {"id": "b", "type": "orb", "at": [102, 200], "velocity": [0, 1]},
      {"id": "c", "type": "orb", "at": [95, 100], "velocity": [0, 1]})");
  level = with(level, "/types/ship/respawn", Value::record({{"delay", 1}, {"grace", 20}}));
  return with(with(level, "/lives", 3), "/name", "Calls");
}

/// The ball passes 10 px clear of the bar on about tick 50, and leaves the field 200 ticks later.
Level missed_ball_level() {
  return with(lab_level(R"({"id": "bar", "type": "bar", "at": [100, 200]},
      {"id": "ball", "type": "ball", "at": [145, 150], "velocity": [0, 1]})"),
              "/name", "Bar");
}

struct RunsSaid {
  int status = 0;
  std::string out;
  std::string err;

  explicit RunsSaid(const std::vector<std::string>& words) {
    status = run_command_line(words, {[&](std::string_view text) { out += text; },
                                      [&](std::string_view text) { err += text; }});
  }

  Value json() const { return parse_json(out, "out").value().value; }
  Value level(std::size_t index = 0) const { return json()["levels"].item(index); }
};

}  // namespace

TEST_CASE("each death is judged by itself, from the world as it was") {
  const Level level = three_calls_level();
  CHECK(verdicts_for(level, level) == Verdicts{"dies", "dies", "dies"});
  CHECK(verdicts_for(level, with(level, ship_radius, 2.5)) == Verdicts{"spared", "dies", "dies"});
  CHECK(verdicts_for(level, with(level, ship_radius, 1.5)) == Verdicts{"spared", "dies", "spared"});
  CHECK(verdicts_for(level, with(level, ship_radius, 9)) == Verdicts{"dies", "dies", "dies"});
}

TEST_CASE("a death is not spared by a hit that comes later, or by another place to start from") {
  const Level level = close_call_level();
  CHECK(verdicts_for(level, with(level, ship_radius, 3.1)) == Verdicts{"dies"});
  CHECK(verdicts_for(level, with(level, "/objects/0/at/0", 50)) == Verdicts{"dies"});
  CHECK(verdicts_for(level, with(level, "/objects/1/at/0", 150)) == Verdicts{"spared"});
  CHECK(verdicts_for(level, with(level, "/objects/0/id", "other")) == Verdicts{"unknown"});

  const Level followed = lab_level(R"({"id": "ship", "type": "ship", "at": [100, 200]},
      {"id": "a", "type": "orb", "at": [106, 100], "velocity": [0, 2]},
      {"id": "b", "type": "orb", "at": [100, 70], "velocity": [0, 2]})");
  CHECK(verdicts_for(followed, with(followed, ship_radius, 2)) == Verdicts{"dies_otherwise"});
}

TEST_CASE("a lost ball is judged from before it passed the bar, and until it has fallen") {
  const Level level = missed_ball_level();
  constexpr const char* bar_width = "/types/bar/hitboxes/0/box/0";
  CHECK(verdicts_for(level, with(level, bar_width, 76)) == Verdicts{"dies"});
  CHECK(verdicts_for(level, with(level, bar_width, 100)) == Verdicts{"spared"});
  CHECK(verdicts_for(level, with(level, "/objects/1/velocity/1", 0.5)) == Verdicts{"dies"});
}

TEST_CASE("only what changes play makes another version of a level") {
  const Level level = three_calls_level();
  const auto is_same = [&](const Level& other) {
    return play_hash(other, {}) == play_hash(level, {});
  };
  for (const char* pointer :
       {"/name", "/author", "/meta", "/objects/0/name", "/objects/0/group", "/types/ship/meta",
        "/types/ship/sprite/image", "/types/orb/tint", "/types/unused/category", "/music"}) {
    INFO(pointer);
    CHECK(is_same(with_value(level, *Place::from_pointer(pointer), "x")));
  }
  CHECK(is_same(with(level, "/types/orb/health", 1)));
  CHECK(is_same(with(level, "/format", 2)));

  Level renamed = with_references(
      level, FieldKind::type, [](const std::string& name) { return name == "orb" ? "dot" : name; });
  renamed.root = renamed.root.with("types", renamed.root["types"].renamed("orb", "dot"));
  CHECK(is_same(renamed));

  for (const char* pointer :
       {ship_radius, "/rules", "/lives", "/objects/1/at/0", "/objects/1/health",
        "/types/ship/control/speed", "/types/orb/scale", "/field/size/0"}) {
    INFO(pointer);
    CHECK_FALSE(is_same(with(level, pointer, 2)));
  }
}

TEST_CASE("kasuri runs counts a run once, under its own level, and marks those of older versions") {
  const TempFolder folder;
  const Level calls = three_calls_level();
  const Level older = with(calls, ship_radius, 5);
  folder.write("sent/first.kruns", idle_runs_text({{"a", older}, {"b", calls, 60}}));
  folder.write("sent/later.kruns",
               idle_runs_text({{"a", older}, {"b", calls}, {"c", missed_ball_level()}}));
  const std::string level = folder.write("calls.json", write_level(calls));
  folder.write("bar.json", write_level(with(missed_ball_level(), "/name", "Renamed")));
  const std::string pack =
      folder.write("all.kpack", R"({"format": 1, "levels": ["bar.json", "calls.json"]})");
  const std::string smaller = std::string(ship_radius) + "=2.5";

  const RunsSaid plain({"runs", folder / "sent", "--json"});
  CHECK(plain.status == exit_done);
  CHECK(plain.json()["runs"] == 3);
  CHECK(plain.json()["repeats"] == 2);
  CHECK(plain.level()["deaths"] == 6);
  CHECK(plain.level()["spared"].is_null());
  CHECK(plain.level()["by_cause"].item(0)["cause"] == "ship destroyed by orb");
  CHECK(plain.level()["by_place"].item(0)["from"] == Vec2{100, 350});
  CHECK(plain.level()["by_time"].item(0)["deaths"] == 6);
  CHECK(plain.level(1)["by_cause"].item(0)["cause"] == "ball lost");
  CHECK(RunsSaid({"runs", folder / "sent", "--set", smaller, "--json"}).level()["spared"] == 2);

  const RunsSaid judged({"runs", folder / "sent", "--level", pack, "--set", smaller, "--json"});
  CHECK(judged.level(0)["runs"] == 1);
  CHECK(judged.level(0)["old"] == 0);
  CHECK(judged.level(1)["old"] == 1);
  CHECK(judged.level(1)["spared"] == 2);
  CHECK(judged.level(1)["by_run"].item(0)["old"] == true);
  CHECK_THAT(RunsSaid({"runs", folder / "sent", "--level", level, "--set", smaller}).out,
             Catch::Contains("spared: 2 of 6"));

  for (const char* wrong : {"radius=2", "/types/ship/hitboxes/0/radius", "/types/shop/health=2"}) {
    CHECK(RunsSaid({"runs", folder / "sent", "--set", wrong}).status == exit_usage);
  }
}

TEST_CASE("a damaged file of runs is named with its fault, and hides no other") {
  const TempFolder folder;
  const std::string text = idle_runs_text({{"a", three_calls_level()}});
  const std::string good = folder.write("good.kruns", text);
  CHECK(RunsSaid({"check", good}).status == exit_done);
  CHECK_THAT(RunsSaid({"verify", good}).out, Catch::Contains("ok, 1 run"));

  const auto changed = [&](const std::string& from, const std::string& to) {
    std::string other = text;
    other.replace(other.find(R"("id": "a", "level")"), 9, R"("id": "b")");
    return other.replace(other.rfind(from), from.size(), to);
  };
  for (const auto& [bytes, fault] : std::vector<std::pair<std::string, std::string>>{
           {changed(R"("inputs": ")", R"("inputs": "!)"), "runs[0].inputs"},
           {changed(R"("level": ")", R"("level": "x)"), "runs[0].level"},
           {changed(R"("ticks": )", R"("ticks": 1)"), "as long as the run"},
           {changed(R"("radius": 4)", R"("radius": -4)"), "radius"},
           {changed(R"("radius": 4)", R"("radius": 1)"), "does not end as it was recorded"},
           {changed(R"("format": 2)", R"("format": 9)"), "newer"},
           {write_level(three_calls_level()), "but a level"}}) {
    const RunsSaid said({"runs", good, folder.write("bad.kruns", bytes), "--json"});
    CHECK(said.status == exit_failed);
    CHECK_THAT(said.err, Catch::Contains("bad.kruns") && Catch::Contains(fault));
    CHECK(said.level()["deaths"] == 3);
    CHECK(RunsSaid({"verify", folder / "bad.kruns"}).status == exit_failed);
  }
  CHECK(RunsSaid({"check", folder.write("cut.kruns", text.substr(0, 900))}).status == exit_failed);
}

}  // namespace kasuri::testing
