#include "editor/document/recipes/recipes.hpp"

#include <algorithm>
#include <utility>

#include "editor/document/logic_names.hpp"
#include "editor/document/object_edits.hpp"
#include "editor/document/templates.hpp"
#include "runtime/sim/body.hpp"
#include "runtime/sim/step.hpp"
#include "runtime/stage/check.hpp"
#include "shared/format/assets.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tuning_level.hpp"

namespace kasuri::testing {
namespace {

/// A ship, which is object 0, and three drones ahead of it, in a stage that runs up or to the
/// right.
Level recipe_stage(bool sideways, bool scrolls = true) {
  const auto at = [&](double across, double along) {
    return sideways ? Vec2{along, across} : Vec2{across, (scrolls ? 1920 : 640) - along};
  };
  const double length = scrolls ? 1920 : 640;
  Value field = Value::record({{"size", sideways ? Vec2{length, 480} : Vec2{480, length}}});
  if (scrolls) {
    field = field.with("view", sideways ? Vec2{640, 480} : Vec2{480, 640})
                .with("scroll", Value::record({{"direction", sideways ? "right" : "up"}}));
  }

  Level level = with_changes(starter_level(),
                             {{pointer("/field"), field},
                              {pointer("/win"), json_value(R"({"survive": 9000})")},
                              {pointer("/types/ship/invulnerable"), Value(true)},
                              {pointer("/types/ship/weapons/0/angle"), Value(sideways ? 90 : 0)}});
  level.objects = ObjectList(std::vector<Object>{{"s", "ship", at(240, 80), {}},
                                                 {"a", "drone", at(80, 600), {}},
                                                 {"b", "drone", at(160, 600), {}},
                                                 {"c", "drone", at(400, 600), {}}});
  return level;
}

const Recipe& recipe_called(std::string_view title) {
  return *std::ranges::find(all_recipes(), title, &Recipe::title);
}

std::vector<std::string> problem_codes(const Level& level) {
  std::vector<std::string> codes;
  for (const Problem& problem : check(level, {})) {
    UNSCOPED_INFO(problem.message);
    codes.push_back(problem.code);
  }
  return codes;
}

Level cooked(const Level& level, std::string_view title, std::vector<std::size_t> selected = {}) {
  const auto result = with_recipe(level, Selection(std::move(selected)), recipe_called(title));
  INFO(title << ": " << (result ? "" : result.error()));
  REQUIRE(result.has_value());
  CHECK(problem_codes(*result) == problem_codes(level));
  return *result;
}

struct RecipeGame {
  explicit RecipeGame(const Level& level) : stage(compile(level).value()), world(start(stage)) {}

  void play(int ticks, Input input = {}) {
    for (int i = 0; i < ticks; ++i) {
      stepper.step(stage, world, input);
    }
  }

  /// Whether it came true in time.
  bool until(const std::function<bool()>& done, const std::function<Input()>& input = {},
             int most = 2000) {
    for (int i = 0; i < most && !done(); ++i) {
      play(1, input ? input() : Input());
    }
    return done();
  }

  std::vector<Body> all(std::string_view type) const {
    std::vector<Body> found = bodies(stage, world);
    std::erase_if(found, [&](const Body& body) { return stage.kinds[body.kind].type != type; });
    return found;
  }

  double counter(std::string_view name) const {
    return world.readings().counter(stage.find_counter(name));
  }

  /// Toward the first of a type or, to shoot it, to a spot from which the ship faces it.
  Input toward(std::string_view type, bool shooting) const {
    const std::vector<Body> targets = all(type);
    if (targets.empty()) return {};

    const Vec2 back = stage.view.x > stage.view.y ? Vec2{-120, 0} : Vec2{0, 120};
    const Vec2 spot = targets.front().in_view + (shooting ? back : Vec2());
    return {.fire = shooting,
            .pointing = true,
            .pointer_x = static_cast<std::int32_t>(spot.x),
            .pointer_y = static_cast<std::int32_t>(spot.y)};
  }

  bool shoot(std::string_view type, std::size_t leaving = 0) {
    return until([&] { return all(type).size() <= leaving; }, [&] { return toward(type, true); });
  }

  bool collect(std::string_view type) {
    const std::size_t count = all(type).size();
    return until([&] { return all(type).size() < count; }, [&] { return toward(type, false); });
  }

  bool meet(std::string_view type) {
    return until([&] { return !all(type).empty(); });
  }

  Stage stage;
  World world;
  Stepper stepper;
};

}  // namespace

TEST_CASE("recipe: a bomb clears bullets and hurts enemies, three times") {
  RecipeGame game(cooked(recipe_stage(GENERATE(false, true)), "Bomb"));
  REQUIRE(game.meet("orb"));
  game.play(1, {.bomb = true});
  CHECK((game.all("orb").empty() && game.all("drone").empty()));
  CHECK(game.counter("bombs") == 2);

  for (int i = 0; i < 5; ++i) {
    game.play(1);
    game.play(1, {.bomb = true});
  }
  CHECK(times_fired(game.world, 0) == 3);
}

TEST_CASE("recipe: a capsule from the selected type adds a bullet to each shot") {
  RecipeGame game(cooked(recipe_stage(GENERATE(false, true)), "Power levels", {1}));
  REQUIRE(game.shoot("drone", 2));
  REQUIRE(game.collect("power_up"));
  CHECK(game.counter("power") == 1);

  game.play(90);
  game.play(1, {.fire = true});
  CHECK(game.all("shot").size() == 2);
}

TEST_CASE("recipe: a formation leaves a prize only when all of it is destroyed") {
  RecipeGame game(cooked(recipe_stage(GENERATE(false, true)), "Formation drop", {1, 2}));
  REQUIRE(game.shoot("drone", 2));
  CHECK(game.all("medal").empty());
  REQUIRE(game.shoot("drone", 1));
  REQUIRE(game.collect("medal"));
  CHECK(game.world.score == 1200);
}

TEST_CASE("recipe: the scroll waits for a mid-boss, unless that is dead already") {
  RecipeGame game(cooked(recipe_stage(GENERATE(false, true)), "Mid-boss hold"));
  REQUIRE(game.until([&] { return scroll_speed(game.stage, game.world) == 0; }));
  game.play(200);
  CHECK(game.world.travelled == 640);
  REQUIRE(game.shoot("mid_boss"));
  game.play(10);
  CHECK(game.world.travelled > 645);

  RecipeGame quick(cooked(recipe_stage(false), "Mid-boss hold", {1}));
  REQUIRE(quick.shoot("drone", 2));
  quick.play(300);
  CHECK(quick.world.travelled == quick.world.tick);
}

TEST_CASE("recipe: a hold does not cut the end off a stage that is won by surviving") {
  const Level level = with_value(recipe_stage(false), pointer("/win/survive"), Value(1000));
  RecipeGame game(cooked(level, "Mid-boss hold"));
  game.play(1100);
  CHECK(game.world.outcome == Outcome::playing);
  REQUIRE(game.shoot("mid_boss"));
  REQUIRE(game.until([&] { return game.world.outcome == Outcome::won; }));
  CHECK(game.world.travelled == 1000);
}

TEST_CASE("recipe: a mid-boss that was in play at a checkpoint is waited for a second time") {
  Level level = cooked(recipe_stage(false), "Mid-boss hold");
  for (const char* trigger : {R"({"when": {"scroll": 630}, "do": [{"checkpoint": true}]})",
                              R"({"when": {"scroll": 700}, "do": [{"clear": "ship"}]})"}) {
    const std::size_t end = level.root["triggers"].items().size();
    level = with_value(level, Place() / "triggers" / end, json_value(trigger));
  }

  RecipeGame game(level);
  REQUIRE(game.until([&] { return scroll_speed(game.stage, game.world) == 0; }));
  REQUIRE(game.shoot("mid_boss"));
  REQUIRE(game.until([&] { return game.world.taken_back > 0; }));
  game.play(40);
  CHECK(game.world.travelled == 640);
}

TEST_CASE("recipe: a lost life goes back to the checkpoint") {
  Level level =
      without_value(recipe_stage(GENERATE(false, true)), pointer("/types/ship/invulnerable"));
  level = without_value(level, pointer("/types/drone/weapons"));
  const bool sideways = level.objects[0].at.y == 240;
  level =
      with_objects(level, {{"", "drone", sideways ? Vec2{900, 240} : Vec2{240, 1020}, {}}}).level;

  RecipeGame game(cooked(level, "Checkpoint"));
  REQUIRE(game.until([&] { return game.world.lives == 2; }));
  REQUIRE(game.until([&] { return game.world.taken_back > 0; }));
  CHECK(game.world.travelled == Approx(640).margin(1));
}

TEST_CASE("recipe: a spell card has a name, a time limit and a bonus, and another can follow") {
  const Level one = cooked(recipe_stage(GENERATE(false, true), false), "Spell card");
  const auto reach_card = [](RecipeGame& game, const char* name) {
    return game.until(
        [&] { return game.stage.kinds[game.all("boss").at(0).kind].phase_name() == name; },
        [&] { return game.toward("boss", true); });
  };

  RecipeGame game(one);
  REQUIRE(reach_card(game, "Spell card 1"));
  CHECK(game.all("boss").front().time_left > 1700);

  RecipeGame late(one);
  late.world = game.world;
  REQUIRE(game.shoot("boss"));
  CHECK(game.world.score == 15'000);
  late.play(1810);
  CHECK(late.counter("spell_bonus") == 0);

  RecipeGame two(cooked(one, "Spell card", {4}));
  REQUIRE(reach_card(two, "Spell card 2"));
  CHECK(two.world.score == 10'000);
  REQUIRE(two.shoot("boss"));
  CHECK(two.world.score == 25'000);
}

TEST_CASE("recipe: a spell card follows a renamed one, whose capture it then announces") {
  const Level one = cooked(recipe_stage(false, false), "Spell card");
  const Level named = with_rename_followed(
      one, with_value(one, Place() / "types" / "boss" / "phases" / 0 / "name", "Rain"), "Rain");
  const Level two = cooked(named, "Spell card", {4});
  CHECK(parts_of(two, "boss").phases.size() == 3);

  const auto triggers = two.root["triggers"].items();
  const auto captured = std::ranges::find(triggers, Value("The card is captured"),
                                          [](const Value& trigger) { return trigger["name"]; });
  REQUIRE(captured != triggers.end());
  CHECK((*captured)["when"]["phase"]["phase"] == Value("Spell card 2"));
}

TEST_CASE("recipe: bullets turn into items that fly to the ship") {
  RecipeGame game(cooked(recipe_stage(GENERATE(false, true)), "Bullets into items"));
  REQUIRE(game.meet("orb"));
  REQUIRE(game.shoot("drone", 2));
  const std::size_t items = game.all("point_item").size();
  CHECK((items > 0 && game.all("orb").empty()));
  game.play(150);
  CHECK(game.world.score == 100 + 10 * static_cast<int>(items));
}

TEST_CASE("recipe: an extend comes at a score that the level can give") {
  RecipeGame game(cooked(recipe_stage(false), "Extend"));
  REQUIRE(game.shoot("drone", 2));
  CHECK(game.world.lives == 3);
  REQUIRE(game.shoot("drone", 1));
  CHECK(game.world.lives == 4);
}

TEST_CASE("recipe: quick kills multiply, and a pause ends that") {
  RecipeGame game(cooked(recipe_stage(false), "Combo multiplier"));
  REQUIRE(game.shoot("drone"));
  CHECK(game.world.score == 100 + 200 + 300);
  game.play(130);
  CHECK(game.counter("combo") == 1);
}

TEST_CASE("recipe: a laser is the ship's, or the selected enemy's") {
  const Level level = recipe_stage(GENERATE(false, true));
  RecipeGame game(cooked(level, "Laser"));
  CHECK(game.until([&] { return game.all("drone").size() == 2; },
                   [&] {
                     Input input = game.toward("drone", true);
                     input.special = std::exchange(input.fire, false);
                     return input;
                   }));
  CHECK(game.world.score == 100);

  const Level still = without_value(recipe_stage(false, false), pointer("/types/drone/weapons"));
  RecipeGame prey(cooked(without_value(still, pointer("/types/ship/invulnerable")), "Laser", {1}));
  REQUIRE(prey.meet("enemy_laser"));
  prey.play(40);
  CHECK(prey.world.lives == 3);
  prey.play(20);
  CHECK(prey.world.lives == 2);
}

TEST_CASE("recipe: a core takes no harm until its turrets are dead, and then opens") {
  RecipeGame game(cooked(recipe_stage(GENERATE(false, true), false), "Core and turrets"));
  game.until([] { return false; }, [&] { return game.toward("core", true); }, 120);
  CHECK(game.all("core").front().health == 60);

  REQUIRE(game.shoot("core_turret"));
  CHECK(game.stage.kinds[game.all("core").front().kind].parts.tint == parse_color("#ff5d73"));
  CHECK(game.shoot("core"));
}

TEST_CASE("recipe: the capsule that is taken at the start sets how fast enemies fire") {
  const Level level = cooked(recipe_stage(GENERATE(false, true)), "Difficulty choice");
  const auto bullet_speed = [&](const char* choice) {
    RecipeGame game(level);
    REQUIRE(game.collect(choice));
    CHECK(game.all("normal").empty());

    const std::size_t before = game.all("orb").size();
    REQUIRE(game.until([&] { return game.all("orb").size() > before; }));
    return length(game.all("orb").back().motion);
  };
  CHECK(bullet_speed("easy") == Approx(1.4).margin(0.01));
  CHECK(bullet_speed("hard") == Approx(2.6).margin(0.01));
}

TEST_CASE("recipe: bricks drop capsules that the bar can catch") {
  Level level = cooked(level_templates().at(2).level, "Brick power-ups");
  CHECK(level.root["types"]["brick"]["drops"].items().size() == 6);
  level = with_value(level, pointer("/types/brick/drops/1/chance"), 1);

  RecipeGame game(level);
  game.play(2, {.fire = true});
  REQUIRE(game.meet("multiball"));
  CHECK(game.until([&] { return game.all("ball").size() > 1; },
                   [&] {
                     const std::vector<Body> falling = game.all("multiball");
                     const bool is_near = !falling.empty() && falling.front().in_view.y > 560;
                     return game.toward(is_near ? "multiball" : "ball", false);
                   }));
}

TEST_CASE("every recipe either says why not, or adds no problem, on top of all before it") {
  std::vector<Level> levels{recipe_stage(true), recipe_stage(false, false), {Value::record(), {}}};
  for (const LevelTemplate& one : level_templates()) {
    levels.push_back(one.level);
  }

  for (Level level : levels) {
    const std::vector<std::string> before = problem_codes(level);
    for (const Recipe& recipe : all_recipes()) {
      INFO(recipe.title);
      const auto next = with_recipe(level, {}, recipe);
      if (!next) {
        CHECK_FALSE(next.error().empty());
        continue;
      }
      level = *next;
      CHECK(problem_codes(level) == before);
    }
  }
  CHECK(with_recipe(recipe_stage(false, false), {}, recipe_called("Checkpoint")).error() ==
        "The level does not scroll");
  CHECK_FALSE(with_recipe(cooked(recipe_stage(false), "Bomb"), {}, recipe_called("Bomb")));
}

TEST_CASE("no recipe adds a problem to a sample level, with its last object selected or none") {
  for (const std::string& path : sample_levels()) {
    const Level level = load_level(path).value().level;
    const Assets assets = load_assets(level, source_path("levels"));
    const std::size_t before = check(level, assets).size();

    for (const Selection& selection :
         {Selection(), Selection::range(level.objects.size() - 1, 1)}) {
      for (const Recipe& recipe : all_recipes()) {
        const auto next = with_recipe(level, selection, recipe);
        if (!next) continue;

        const std::vector<Problem> after = check(*next, assets);
        INFO(path << ", " << recipe.title << ": " << (after.empty() ? "" : after.back().message));
        CHECK(after.size() <= before);
      }
    }
  }
}

}  // namespace kasuri::testing
