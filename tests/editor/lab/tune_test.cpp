#include "editor/cli/subcommands.hpp"
#include "runtime/replay/replay_file.hpp"
#include "scenes.hpp"
#include "shared/format/level_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace kasuri::testing {
namespace {

struct Tuned {
  int status = 0;
  std::string out;
  std::string err;

  Value rows() const { return parse_json(out, "output")->value["rows"]; }
};

/// Sweeps the ship's radius from 2 to 4, unless `more` says otherwise.
Tuned tune(const Level& level, std::vector<std::string> more) {
  const TempFolder folder;
  std::vector<std::string> words{"tune", folder.write("level.json", write_level(level))};
  for (const auto& [name, value] :
       {std::pair{"--field", ship_radius}, {"--from", "2"}, {"--to", "4"}, {"--step", "1"}}) {
    if (std::ranges::count(more, name) == 0) words.insert(words.end(), {name, value});
  }
  words.insert(words.end(), more.begin(), more.end());

  Tuned tuned;
  tuned.status = run_command_line(words, {[&](std::string_view text) { tuned.out += text; },
                                          [&](std::string_view text) { tuned.err += text; }});
  return tuned;
}

}  // namespace

TEST_CASE("tune plays a replay's inputs once for each value") {
  const TempFolder folder;
  const std::string replay =
      folder.write("run.kreplay", write_replay(*idle_run(close_call_level(), 100).to_replay()));

  const Value rows = tune(close_call_level(), {"--inputs", replay, "--json"}).rows();
  REQUIRE(rows.items().size() == 3);
  CHECK(rows.item(1)["value"] == 3);
  CHECK(rows.item(1)["losses"] == 0);
  CHECK(rows.item(2)["runs"] == 1);
  CHECK(rows.item(2)["losses"] == 1);
  CHECK(rows.item(2)["first_death"] == 49);
  CHECK(tune(close_call_level(), {"--inputs", replay})
            .out.ends_with("survives up to 3; dies on tick 49 at 4\n"));
}

TEST_CASE("tune writes CSV with a line of names and a line for each value") {
  const Tuned tuned =
      tune(close_call_level(), {"--bot", "idle", "--seeds", "2", "--ticks", "90", "--csv"});
  CHECK(tuned.out.starts_with("value,runs,wins,losses,"));
  CHECK(tuned.out.find("\n4,2,0,2,") != std::string::npos);
  CHECK(std::ranges::count(tuned.out, '\n') == 4);
}

TEST_CASE("a sweep that is split by first seed adds up to the whole") {
  const Level level = lab_level(R"({"id": "ship", "type": "ship", "at": [200, 300]},
    {"id": "gun", "type": "drone", "at": [200, 100],
     "weapons": [{"bullet": "orb", "every": 20, "angle": 180, "jitter": 20, "speed": 5}]})");
  const auto losses = [&](const char* first, const char* seeds) {
    const Tuned tuned = tune(level, {"--bot", "idle", "--ticks", "150", "--first-seed", first,
                                     "--seeds", seeds, "--json"});
    return tuned.rows().item(2)["losses"].number();
  };
  CHECK(losses("0", "40") > 0);
  CHECK(losses("0", "40") < 40);
  CHECK(losses("0", "13") + losses("13", "27") == losses("0", "40"));
}

TEST_CASE("tune tells wrong usage from a fault in the level") {
  const Level level = close_call_level();
  CHECK(tune(level, {}).status == exit_usage);
  CHECK(tune(level, {"--bot", "idle", "--step", "0"}).status == exit_usage);
  CHECK(tune(level, {"--bot", "idle", "--field", "radius"}).status == exit_usage);
  CHECK(tune(level, {"--bot", "idle", "--from", "-1"}).status == exit_failed);

  const Tuned mistyped = tune(level, {"--bot", "idle", "--field", "/types/shp/health"});
  CHECK(mistyped.status == exit_failed);
  CHECK(mistyped.out.empty());
  CHECK(mistyped.err.find("level.json") != std::string::npos);
  CHECK(mistyped.err.find("did you mean \"ship\"") != std::string::npos);
}

}  // namespace kasuri::testing
