#include <set>

#include "kasuri/kasuri.hpp"
#include "runtime/replay/replay_file.hpp"
#include "runtime/stage/load.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/format/pack_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "trial_level.hpp"

namespace kasuri::testing {

namespace {

std::string replay_path_of(const std::string& level) {
  return source_path("levels/replays/" + stem_of(level) + replay_extension);
}

Replay hybrid_replay() {
  return load_replay(replay_path_of("hybrid.json")).value();
}

}  // namespace

TEST_CASE("every sample has a winning replay that verifies, and still wins the sample") {
  std::vector<std::string> levels = sample_levels();
  const std::string game = source_path("levels/moonmoth/moonmoth.kpack");
  const Pack pack = load_pack(game).value().pack;
  for (const std::string& level : pack.levels) {
    levels.push_back(join_path(folder_of(game), level));
  }

  for (const std::string& path : levels) {
    INFO(path);
    const Replay replay = load_replay(replay_path_of(path)).value();
    CHECK(replay.ending.outcome == Outcome::won);
    CHECK(verify(replay)->passed);
    CHECK(verify_outcome(replay, load_stage(path).value()).ending == replay.ending);
    CHECK(write_replay(replay) == *read_file(replay_path_of(path)));
  }
}

TEST_CASE("verifying names the very tick on which an input was changed") {
  Replay replay = hybrid_replay();
  InputLog changed;
  for (int tick = 1; tick <= replay.inputs.ticks(); ++tick) {
    Input input = replay.inputs.at(tick);
    if (tick == 137) input.x = input.x > 0 ? -Input::full : Input::full;
    changed.append(input);
  }
  replay.inputs = changed;
  CHECK(verify(replay)->differs_at == 137);
}

TEST_CASE("on an edited level, a win may come up to 30 ticks late") {
  const auto surviving = [](int ticks) {
    return compile(Layout("'win': {'survive': " + std::to_string(ticks) + "}").level()).value();
  };
  InputLog inputs;
  inputs.append({}, 10);
  const Replay replay = record(surviving(10), {}, inputs);
  CHECK(verify_outcome(replay, surviving(40)).passed);
  CHECK_FALSE(verify_outcome(replay, surviving(41)).passed);
}

TEST_CASE("a replay whose ending was edited does not verify") {
  Replay replay = hybrid_replay();
  ++replay.ending.score;
  CHECK_FALSE(verify(replay)->passed);
}

TEST_CASE("a replay keeps a 64-bit seed, pointers and patterns that are not UTF-8") {
  Replay replay = hybrid_replay();
  replay.start = {0xfedcba9876543211U, 7, -5};
  replay.inputs.append({.focus = true, .pointing = true, .pointer_x = -3, .pointer_y = 900}, 2);
  replay.patterns["a.xml"] = {FileKind::pattern, std::make_shared<const std::string>("\x82\xa0")};

  const Replay read = parse_replay(write_replay(replay), "a").value();
  CHECK((read.start.seed == replay.start.seed && read.start.lives == 7 && read.start.score == -5));
  CHECK(read.inputs.at(replay.inputs.ticks()) == replay.inputs.runs().back().input);
  CHECK(*read.patterns.at("a.xml").bytes == "\x82\xa0");
}

TEST_CASE("a game starts with the counters that it is given, and its replay keeps them") {
  const auto file = parse_level(R"({"format": 2, "rules": 2, "field": {"size": [99, 99]},
      "counters": {"power": {"start": 1, "max": 4}, "bombs": {"start": 3}}})",
                                "a");
  const Stage stage = compile(file->level, {}).value();
  const Start how{.counters = {{"power", 9}, {"absent", 2}}};
  CHECK(start(stage, how).counters == std::vector<double>{4, 3});

  InputLog inputs;
  inputs.append({}, 5);
  const Replay read = parse_replay(write_replay(record(stage, how, inputs)), "a").value();
  CHECK(read.start == how);
  CHECK(verify(read)->passed);
}

TEST_CASE("a replay has format 2 only if it has what the first release cannot read") {
  const auto format_with = [](Input input) {
    Replay replay = hybrid_replay();
    replay.inputs.append(input);
    return parse_json(write_replay(replay), "a")->value["format"].number();
  };
  CHECK(format_with({.fire = true, .focus = true}) == 1);
  CHECK(format_with({.bomb = true}) == 2);
  CHECK(format_with({.special = true}) == 2);
}

TEST_CASE("in a replay of format 1, counters are an unknown key without effect") {
  std::string text = write_replay(hybrid_replay());
  text.insert(text.find("\"inputs\": ["), R"("counters": {"power": 2}, )");
  CHECK(parse_replay(text, "a").value().start.counters.empty());
}

TEST_CASE("a damaged replay is refused with its place") {
  std::string text = write_replay(hybrid_replay());
  text.insert(text.find("\"inputs\": [") + 11, "[99999999, 0, 0, 0],");
  const Problem problem = parse_replay(text, "a").error();
  CHECK(problem.message.starts_with("inputs[0][0] must be a whole number from 1 to the limit"));
  CHECK(problem.line == 7);
}

TEST_CASE("a mistake in a replay is named with its line") {
  const std::string text = write_replay(hybrid_replay());
  const auto message_with = [&](const std::string& from, const std::string& to) {
    const Problem problem =
        parse_replay(std::string(text).replace(text.find(from), from.size(), to), "a").error();
    CHECK(problem.line > 0);
    return problem.message;
  };
  CHECK(message_with("\"inputs\"", "\"imputs\"").ends_with("did you mean \"inputs\"?"));
  CHECK(
      message_with("\"replay\"", "\"replay\", \"Lives\": 2").ends_with("did you mean \"lives\"?"));
  CHECK(message_with("\"format\": 1", "\"format\": \"1\"").ends_with("without quotes"));
  CHECK(message_with("\"format\": 1,", "").starts_with("format is missing"));
  CHECK(message_with("\"type\": \"ship\"", "\"type\": \"shpi\"").starts_with("level: objects["));
}

TEST_CASE("a replay of a level that is nested to the limit can be read") {
  Replay replay = hybrid_replay();
  Value deep = Value::list();
  for (std::size_t depth = 2; depth < limits::nesting; ++depth) {
    deep = Value::list({deep});
  }
  replay.level.root = replay.level.root.with("meta", deep);
  CHECK(parse_replay(write_replay(replay), "a"));

  replay.level.root = replay.level.root.with("meta", Value::list({deep}));
  CHECK(parse_replay(write_replay(replay), "a").error().code == "limit");
}

TEST_CASE("a replay replaces only a replay that is no newer") {
  const TempFolder folder;
  const Replay replay = hybrid_replay();
  const auto saved_over = [&](const std::string& text) {
    const auto saved = save_replay(replay, folder.write("a.kreplay", text), folder.path());
    CHECK((folder.read("a.kreplay") == text) == !saved);
    return saved ? "" : saved.error().code;
  };
  CHECK(saved_over(R"({"format": 1, "kind": "replay"})").empty());
  CHECK(saved_over(R"({"format": 3, "kind": "replay"})") == "newer-format");
  CHECK(saved_over(R"({"format": 1, "objects": []})") == "wrong-kind");
}

TEST_CASE("a copy of a world, or one carried to an equal stage, plays on the same") {
  for (const std::string& path : sample_levels()) {
    INFO(path);
    const Replay replay = load_replay(replay_path_of(path)).value();
    const Stage stage = load_stage(path).value();
    World world = start(stage, replay.start);
    Stepper stepper;
    while (!world.over()) {
      if (world.tick % 97 == 0) {
        world = carry_over(stage, stage, World(world));
        stepper = Stepper();

        std::set<Key> keys;
        for (const Body& body : bodies(stage, world)) {
          keys.insert(body.key);
        }
        REQUIRE(keys.size() == world.object_count());
      }
      stepper.step(stage, world, replay.inputs.at(world.tick + 1));
    }
    CHECK(ending_of(world) == replay.ending);
  }
}

TEST_CASE("an edit in play keeps objects where they are, and adds and removes others") {
  const std::string keys = "'types': {'a': {'category': 'a', 'edge': 'bounce'}}";
  Match match(Layout(keys).add("gone", "a", {9, 9}).add_moving("ball", "a", {380, 100}, {4, 0}));
  match.play(5);

  const Stage edited =
      compile(Layout(keys)
                  .add("ball", "a", {380, 100}, "'velocity': [8, 0], 'category': 'b'")
                  .add("new", "a", {50, 50})
                  .level())
          .value();
  match.world = carry_over(match.stage, edited, match.world);
  match.stage = edited;
  CHECK(match.play(1)["ball"].at == Vec2{376, 100});
  CHECK((match.has("new") && !match.has("gone")));
}

TEST_CASE("the public header loads, steps, inspects and verifies") {
  const auto level = PlayableLevel::load(source_path("tests/shared/example-level.json"));
  REQUIRE(level);
  Simulation game(*level, 3);
  game.step({.x = 1, .fire = true});
  CHECK(game.objects().at(0).at.x == 244);
  CHECK(game.objects().at(0).hitboxes.at(0).radius == 3);
  CHECK(game.events().at(0).kind == "fire");

  Simulation copy = game;
  CHECK(copy.events().size() == 7);
  game.step();
  copy.step();
  CHECK(copy.hash() == game.hash());

  const TempFolder folder;
  const Verification verified = verify_replay(folder.write("a.kreplay", game.replay()));
  CHECK((verified.passed && verified.hash == game.hash()));
  CHECK(PlayableLevel::parse("{\n,").errors.at(0).line == 2);
}

TEST_CASE("the public header starts a game from where another ended, and its replay says so") {
  const auto level = PlayableLevel::parse(R"({"format": 2, "rules": 2, "field": {"size": [99, 99]},
    "counters": {"power": {"max": 4}}, "types": {"a": {"category": "a"}},
    "collisions": [{"who": "a", "hits": ["b"], "effect": "notify"},
                   {"who": "a", "hits": ["a"], "effect": "notify"}],
    "objects": [{"id": "a", "type": "a", "at": [9, 9]}, {"id": "b", "type": "a", "at": [9, 9]}]})");
  REQUIRE(level);
  const Simulation first(*level, {.lives = 7, .score = 50, .counters = {{"power", 9}, {"no", 1}}});
  Simulation game = first;
  game.step();
  CHECK((game.lives() == 7 && game.score() == 50 && game.counters().at(0).value == 4));
  CHECK(game.events().at(0).row == 1);

  const TempFolder folder;
  CHECK(verify_replay(folder.write("a.kreplay", game.replay())).hash == game.hash());

  // Programs for the first release may give the seed as {}.
  CHECK(Simulation(*level, {}).hash() == Simulation(*level).hash());
}

TEST_CASE("the replay of every shape, which each platform verifies, is that of its level") {
  const Replay replay = load_replay(source_path("tests/portable/every-shape.kreplay")).value();
  CHECK(verify(replay)->passed);
  CHECK(replay.level == load_stage(source_path("tests/portable/every-shape.json"))->level);
}

TEST_CASE("the public header gives shapes, frames and the names of hitboxes") {
  const auto level = PlayableLevel::parse(R"({"format": 2, "rules": 2, "field": {"size": [99, 99]},
    "types": {"a": {"category": "a", "spin": 90, "clips": {"swing": {"frames": [{"ticks": 1}, {"hitboxes": [
        {"name": "sword", "capsule": [[0, 0], [20, 0]], "radius": 2},
        {"polygon": [[0, 0], [4, 2], [8, 0], [4, 8]]}]}]}}},
      "b": {"category": "b", "size": [2, 2]}},
    "collisions": [{"who": "a", "hits": ["b"], "effect": "notify"}],
    "objects": [{"id": "a", "type": "a", "at": [50, 50]}, {"id": "b", "type": "b", "at": [50, 70]}]})");
  REQUIRE(level);
  Simulation game(*level);
  game.step();
  CHECK(game.events().at(0).who_hitbox == "sword");

  const ObjectState object = game.objects().at(0);
  CHECK((object.angle == 90 && object.clip == "swing" && object.frame == 1));
  const HitboxState& sword = object.hitboxes.at(0);
  CHECK((sword.shape == HitboxShape::capsule && sword.radius == 2));
  CHECK((sword.points.at(1).x == 50 && sword.points.at(1).y == 70));
  CHECK(object.hitboxes.at(1).points.size() == 4);
  CHECK(object.hitboxes.at(1).convex_parts.size() == 2);
}

}  // namespace kasuri::testing
