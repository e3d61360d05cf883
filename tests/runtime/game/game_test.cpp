#include "runtime/game/game.hpp"

#include <algorithm>

#include "runtime/game/effects.hpp"
#include "runtime/game/hud.hpp"
#include "runtime/scene/rasterise.hpp"
#include "runtime/sim/body.hpp"
#include "runtime/stage/load.hpp"
#include "tests/support/catch.hpp"

namespace kasuri {
namespace {

std::shared_ptr<const Stage> stage_with(const std::string& objects) {
  auto stage = parse_stage(R"({"format": 1, "rules": 1, "field": {"size": [200, 200]},
    "background": {"art": "plain", "color": "#000000"},
    "types": {
      "ship": {"category": "ship", "size": [32, 32], "hitboxes": [{"radius": 3}], "edge": "clamp",
               "control": {"speed": 4}, "weapons": [{"bullet": "shot", "every": 6, "speed": 10}]},
      "shot": {"category": "ship_bullet", "size": [8, 8]},
      "drone": {"category": "enemy", "size": [32, 32], "health": 3, "score": 100},
      "ball": {"category": "ball", "size": [10, 10], "edge": "bounce"}},
    "collisions": [{"who": "enemy", "hits": ["ship_bullet"], "effect": "damage"}],
    "objects": [)" + objects + "]}",
                           "level.json", ".");
  if (!stage) FAIL(describe(stage.error().front()));
  return std::make_shared<const Stage>(std::move(*stage));
}

std::shared_ptr<const Stage> duel_stage() {
  return stage_with(R"({"id": "s", "type": "ship", "at": [100, 170]},
                       {"id": "d", "type": "drone", "at": [100, 70]})");
}

std::shared_ptr<const Stage> ball_stage(const std::string& more) {
  return stage_with(R"({"id": "b", "type": "ball", )" + more + "}");
}

DrawList frame_of(Game& game, Pictures& pictures, const GameLook& look = {.hud = false}) {
  DrawList list;
  list.begin({200, 200}, game.lens({200, 200}));
  game.draw(list, pictures, look);
  return list;
}

/// Of the ball, whose picture with its glow is 20 wide.
float shown_x(Game& game) {
  Pictures pictures;
  std::vector<Quad> quads = frame_of(game, pictures).quads;
  std::erase_if(quads,
                [](const Quad& quad) { return !quad.is_picture() || quad.half_width != 10; });
  REQUIRE_FALSE(quads.empty());
  return quads.front().x;
}

TEST_CASE("a second is 60 ticks at any refresh rate") {
  const int rate = GENERATE(5, 24, 60, 75, 144, 360);
  Game game(duel_stage());
  for (int frame = 0; frame < 2 * rate; ++frame) {
    game.advance(1.0 / rate);
  }

  CHECK(game.world().tick == 120);
}

TEST_CASE("time obeys speed, pause and single steps, and does not jump after a stall") {
  Game game(duel_stage());
  game.speed = 0.5;
  CHECK(game.advance(0.2) == 6);

  game.paused = true;
  CHECK(game.advance(0.2) == 0);
  game.step();
  CHECK(game.world().tick == 7);

  game.paused = false;
  game.speed = 1;
  CHECK(game.advance(30) == 15);
}

TEST_CASE("whoever is told of each tick can stop the game on that tick") {
  Game game(duel_stage());
  game.on_tick = [&game](const World& world, Input, const Events&) {
    game.paused = world.tick == 3;
  };

  CHECK(game.advance(0.2) == 3);
}

TEST_CASE("a game that is seen and heard plays as its log does with neither") {
  Mixer mixer;
  Pictures pictures;
  Game game(duel_stage(), {.seed = 5}, &mixer);
  game.controls.key(keycode::space, true);
  for (int frame = 0; frame < 90; ++frame) {
    game.controls.key(keycode::left, frame > 60);
    game.advance(0.011);
    frame_of(game, pictures, {.overlays = true});
  }

  CHECK(game.world().score == 100);
  CHECK(mixer.sounds_playing() > 0);
  CHECK(record(game.stage(), game.how(), game.inputs()).ending == ending_of(game.world()));
}

TEST_CASE("going back is silent, cuts the log, and plays on the same") {
  Mixer mixer;
  Game game(duel_stage(), {}, &mixer);
  game.input_source = [](const Stage&, const World&) { return Input{.fire = true}; };
  game.advance(0.1);
  const World earlier = game.world();
  game.advance(0.25);
  const std::uint64_t later = hash_of(game.world());

  mixer.stop();
  game.set_world(earlier);
  CHECK(mixer.sounds_playing() == 0);
  CHECK(game.inputs().ticks() == 6);
  game.advance(0.25);
  CHECK(hash_of(game.world()) == later);
}

TEST_CASE("between ticks an object is shown on its way, and when paused where it is") {
  Game game(ball_stage(R"("at": [100, 100], "velocity": [8, 0])"));
  game.advance(2.25 / 60);
  CHECK(shown_x(game) == Approx(110));

  game.paused = true;
  CHECK(shown_x(game) == Approx(116));
}

TEST_CASE("a ball that has just bounced is never shown in the wall") {
  Game game(ball_stage(R"("at": [150, 100], "velocity": [20, 0])"));
  for (int frame = 0; frame < 40; ++frame) {
    game.advance(1.0 / 480);
    REQUIRE(shown_x(game) <= 195.001);
  }
}

TEST_CASE("an object that wraps around is never shown crossing the view") {
  Game game(ball_stage(R"("at": [190, 100], "velocity": [4, 0], "edge": "wrap")"));
  for (int frame = 0; frame < 40; ++frame) {
    game.advance(1.0 / 240);
    const float x = shown_x(game);
    REQUIRE((x >= 190 || x < 40));
  }
}

TEST_CASE("objects of different categories are drawn in file order") {
  Game game(stage_with(R"(
      {"id": "a", "type": "ball", "at": [100, 100], "art": "box", "tint": "#ff0000"},
      {"id": "b", "type": "drone", "at": [100, 100], "art": "box", "tint": "#00ff00"},
      {"id": "c", "type": "ball", "at": [110, 100], "art": "box", "tint": "#0000ff"})"));
  Pictures pictures;
  const Image image = rasterise(frame_of(game, pictures), pictures);

  CHECK(image.at(100, 100).g > 150);
  CHECK(image.at(110, 100).b > 150);
}

TEST_CASE("focus shows the ship's hitbox") {
  Game game(duel_stage());
  Pictures pictures;
  const auto middle = [&] {
    game.step();
    return rasterise(frame_of(game, pictures), pictures).at(100, 169);
  };

  CHECK(middle() != Color{});
  game.controls.key(keycode::left_shift, true);
  CHECK(middle() == Color{});
}

TEST_CASE("a boss's health bar shrinks with its health") {
  Game game(stage_with(R"({"id": "s", "type": "ship", "at": [100, 170]},
      {"id": "d", "type": "drone", "at": [100, 70], "health": 4, "health_bar": true})"));
  Pictures pictures;
  const auto lit_length = [&] {
    const Image image = rasterise(frame_of(game, pictures, {}), pictures);
    return static_cast<double>(
        std::count_if(&image.at(0, 34), &image.at(0, 35), [](Color c) { return c.r > 150; }));
  };

  const double whole = lit_length();
  game.controls.key(keycode::space, true);
  while (find_body(game.stage(), game.world(), key_of("d"))->health > 2) {
    game.step();
  }
  CHECK(whole > 175);
  CHECK(lit_length() == Approx(whole / 2).margin(2));
}

TEST_CASE("a hit flashes and throws sparks, and both pass") {
  const auto stage = duel_stage();
  World world = start(*stage);
  Stepper stepper;
  Effects effects;
  while (world.contacts == 0) {
    effects.watch(*stage, world, stepper.step(*stage, world, {.fire = world.tick == 0}));
    REQUIRE(world.tick < 30);
  }

  const auto flashes = effects.flashes(world.tick);
  CHECK(
      std::any_of(flashes.begin(), flashes.end(), [](HitFlash f) { return f.key == key_of("d"); }));
  CHECK(effects.particle_count() > 0);

  for (int tick = 0; tick < 60; ++tick) {
    effects.watch(*stage, world, stepper.step(*stage, world));
  }
  CHECK(effects.flashes(world.tick).empty());
  CHECK(effects.particle_count() == 0);
}

TEST_CASE("a volley is heard once, and not at all from a type that wants no sound") {
  const auto sounds = [](const std::string& more) {
    Mixer mixer;
    Game game(stage_with(R"({"id": "d", "type": "drone", "at": [100, 70], "weapons":
        [{"bullet": "ball", "count": 40, "spread": 360}])" +
                         more + "}"),
              {}, &mixer);
    game.step();
    return mixer.sounds_playing();
  };

  CHECK(sounds("") == 1);
  CHECK(sounds(R"(, "sounds": {"shot": "none"})") == 0);
}

TEST_CASE("the pointer is found in a letterboxed view") {
  Game game(duel_stage());
  game.handle({.kind = InputEvent::Kind::button, .down = true, .at = {300, 100}}, {800, 400});

  CHECK(game.controls.take() ==
        Input{.fire = true, .pointing = true, .pointer_x = 50, .pointer_y = 50});
}

TEST_CASE("scores are written with thousands apart") {
  CHECK(score_text(999) == "999");
  CHECK(score_text(1234567) == "1,234,567");
  CHECK(score_text(-100000) == "-100,000");
}

}  // namespace
TEST_CASE("a clip for dying plays once, in place of the explosion") {
  const Stage stage =
      parse_stage(R"({"format": 2, "rules": 2, "field": {"size": [200, 200]}, "types": {
      "bat": {"category": "enemy", "size": [32, 32], "rotation": 90, "clip_for": {"die": "fall"},
              "clips": {"fly": {"frames": [{}]}, "fall": {"frames": [{"ticks": 2}, {"ticks": 3}]}}},
      "rock": {"category": "rock", "invulnerable": true}},
    "collisions": [{"who": "enemy", "hits": ["rock"], "effect": "damage"}],
    "objects": [{"id": "b", "type": "bat", "at": [50, 60]}, {"id": "r", "type": "rock", "at": [50, 60]}]})",
                  "level.json", ".")
          .value();
  World world = start(stage);
  Stepper stepper;
  Effects effects;
  Pictures pictures;
  for (int tick = 1; tick <= 6; ++tick) {
    effects.watch(stage, world, stepper.step(stage, world));
    DrawList list;
    list.begin({200, 200});
    effects.draw_behind(list, pictures, stage, tick);
    REQUIRE(list.quads.size() == (tick <= 5 ? 1 : 0));
    if (tick == 1) CHECK((list.quads[0].x == 50 && list.quads[0].sin == 1));
  }

  // Only the sparks of the hit itself.
  CHECK(effects.particle_count() == 3);
}

}  // namespace kasuri
