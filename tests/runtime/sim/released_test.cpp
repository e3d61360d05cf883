#include <sstream>

#include "runtime/replay/replay_file.hpp"
#include "runtime/replay/runs_file.hpp"
#include "runtime/sim/body.hpp"
#include "runtime/stage/load.hpp"
#include "shared/check/asset_check.hpp"
#include "shared/check/validate.hpp"
#include "shared/format/document_kind.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/format/library_file.hpp"
#include "shared/format/pack_file.hpp"
#include "shared/format/schema.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/run_digest.hpp"

// Each folder of tests/released holds files as one released version stored them. They are never
// edited: when a test here fails, the product has broken a promise.

namespace kasuri::testing {

namespace {

std::vector<std::string> released_files(std::string_view ending) {
  std::vector<std::string> paths;
  const std::string released = source_path("tests/released");
  for (const std::string& version : names_in(released)) {
    for (const std::string& name : names_in(join_path(released, version))) {
      if (name.ends_with(ending)) paths.push_back(join_path(join_path(released, version), name));
    }
  }
  REQUIRE_FALSE(paths.empty());
  return paths;
}

Value released_json(const std::string& path) {
  return parse_json(read_file(path).value(), path).value().value;
}

/// Whether a schema still allows all that a released one did, with the same defaults.
void require_no_less(const Value& old, const Value& now, const Place& place) {
  INFO(place.pointer());
  for (const Member& member : old.members()) {
    const std::string& key = member.key;
    const Value& value = now[key];
    if (key == "description") continue;

    if (key == "default" && place.steps.back().key != "format") {
      REQUIRE(json_line(value) == json_line(member.value));
    } else if (key == "minimum" || key == "exclusiveMinimum") {
      REQUIRE(value.number() <= member.value.number());
    } else if (key.starts_with("max")) {
      REQUIRE(value.number() >= member.value.number());
    } else if (key == "enum" || (key == "required" && member.value.is_list())) {
      const auto all = (key == "enum" ? value : member.value).items();
      for (const Value& one : (key == "enum" ? member.value : value).items()) {
        REQUIRE(std::count(all.begin(), all.end(), one) == 1);
      }
    } else {
      REQUIRE((now.has(key) || key == "default"));
      require_no_less(member.value, value, place / key);
    }
  }
  for (std::size_t i = 0; i < old.items().size(); ++i) {
    require_no_less(old.item(i), now.item(i), place / i);
  }
}

void check_verifies(const std::string& path) {
  INFO(path);
  const Verdict verdict = verify(load_replay(path).value()).value();
  INFO(verdict.message);
  CHECK(verdict.passed);
}

}  // namespace

TEST_CASE("released levels open whole, and play to their hashes") {
  for (const std::string& list : released_files("hashes.json")) {
    const Value hashes = released_json(list);
    for (const Member& entry : hashes.members()) {
      INFO(entry.key);
      const std::string path = join_path(folder_of(list), entry.key);
      const Level level = load_level(path).value().level;
      CHECK(validate(level).empty());
      CHECK(asset_problems(level, load_assets(level, folder_of(path))).empty());
      CHECK(write_level(level) == read_file(path).value());

      const Stage stage = load_stage(path).value();
      World world = start(stage, {static_cast<std::uint64_t>(entry.value["seed"].number())});
      Stepper stepper;
      while (!world.over() && world.tick < entry.value["ticks"].number()) {
        stepper.step(stage, world);
      }
      CHECK(hash_digits(hash_of(world)) == entry.value["hash"].text());
    }
  }
}

TEST_CASE("random levels that combine all parts play as their release played them", "[.combined]") {
  for (const std::string& path : released_files("runs.jsonl")) {
    std::istringstream lines(read_file(path).value());
    int count = 0;
    for (std::string line; std::getline(lines, line); ++count) {
      const Value run = parse_json(line, path).value().value;
      const Level level = to_level(run["level"], path).value();
      const Stage stage = compile(level, load_assets(level, folder_of(path))).value();
      const auto seed = static_cast<std::uint64_t>(run["seed"].number());
      const auto ticks = static_cast<int>(run["ticks"].number());
      const Vectors vectors = seed % 2 == 0 ? Vectors::fastest : Vectors::portable;
      INFO("seed " << seed);
      CHECK(hash_digits(run_digest(stage, seed, ticks, vectors)) == run["digest"].text());
    }
    CHECK(count >= 200);
  }
}

TEST_CASE("the replays of Moonmoth as it was released verify", "[.combined]") {
  for (const char* level : {"valley", "festival", "loom"}) {
    check_verifies(source_path("tests/released/2/moonmoth/") + level + replay_extension);
  }
}

TEST_CASE("released libraries open whole") {
  for (const std::string& path : released_files(library_extension)) {
    const LibraryFile file = load_library(path).value();
    CHECK(validate(level_around_library(file).level).empty());
    CHECK(write_library(file.library) == read_file(path).value());
  }
}

TEST_CASE("released packs open, with all their levels") {
  for (const std::string& path : released_files(pack_extension)) {
    const PackFile file = load_pack(path).value();
    CHECK(file.problems.empty());
    CHECK(write_pack(file.pack) == read_file(path).value());
    for (const std::string& level : file.pack.levels) {
      CHECK(load_stage(join_path(folder_of(path), level)));
    }
  }
}

TEST_CASE("released replays verify") {
  for (const std::string& path : released_files(replay_extension)) {
    check_verifies(path);
  }
}

TEST_CASE("released players' runs end as they did") {
  for (const std::string& path : released_files(runs_extension)) {
    const RunsFile file = load_runs(path).value();
    REQUIRE_FALSE(file.runs.empty());
    for (const RunsFile::Run& run : file.runs) {
      const RunsFile::Played& played = file.levels.at(run.level);
      const Stage stage = compile(played.level, played.patterns).value();
      CHECK(record(stage, run.start, run.inputs).ending == run.ending);
    }
  }
}

TEST_CASE("every released key, range and default still holds") {
  for (const std::string& path : released_files("schema.json")) {
    const std::string name = name_of(path);
    const Record& record = name.starts_with("pack")      ? pack_record(pack_format)
                           : name.starts_with("library") ? library_record()
                                                         : level_record();
    require_no_less(released_json(path), parse_json(schema_of(record), name)->value,
                    Place() / name);
  }
}

}  // namespace kasuri::testing
