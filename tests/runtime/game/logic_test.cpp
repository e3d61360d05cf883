#include <algorithm>

#include "runtime/game/game.hpp"
#include "runtime/game/hints.hpp"
#include "runtime/game/soundtrack.hpp"
#include "runtime/replay/replay_file.hpp"
#include "runtime/resources/resources.hpp"
#include "runtime/scene/rasterise.hpp"
#include "runtime/stage/load.hpp"
#include "tests/support/catch.hpp"

namespace kasuri {
namespace {

/// X uses one of the bombs, and then runs these actions.
Stage bombing_stage(const std::string& show, const std::string& actions) {
  auto stage = parse_stage(R"({"format": 2, "rules": 2, "field": {"size": [480, 640]},
    "background": {"art": "plain", "color": "#000000"},
    "types": {"ship": {"category": "ship", "control": {}}},
    "objects": [{"id": "ship", "type": "ship", "at": [240, 400]}],
    "counters": {"bombs": {"start": 2, "color": "#ff0000", "show": ")" +
                               show + R"("}},
    "triggers": [{"when": {"button": "bomb"}, "do": [{"add": "bombs", "amount": -1})" +
                               actions + "]}]}",
                           "level.json", ".");
  if (!stage) FAIL(describe(stage.error().front()));
  return std::move(*stage);
}

void press_bomb(Game& game) {
  game.controls.key('X', true);
  game.step();
  game.controls.key('X', false);
}

/// How many pixels in some rows of the picture are clearly red.
int red_in_rows(Game& game, int top, int bottom) {
  static const auto fonts = game_fonts();
  Pictures pictures(fonts);
  DrawList list;
  list.begin({480, 640}, game.lens({480, 640}));
  game.draw(list, pictures, {});

  const Image image = rasterise(list, pictures);
  int count = 0;
  for (int y = top; y < bottom; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const Color color = image.at(x, y);
      count += color.r > 100 && color.g < 40 ? 1 : 0;
    }
  }
  return count;
}

TEST_CASE("a counter shows as a number, icons or a gauge, which follow its value") {
  Game hidden(std::make_shared<const Stage>(bombing_stage("none", "")));
  CHECK(red_in_rows(hidden, 600, 640) == 0);

  for (const char* show : {"number", "icons", "gauge"}) {
    CAPTURE(show);
    Game game(std::make_shared<const Stage>(bombing_stage(show, "")));
    const int full = red_in_rows(game, 600, 640);
    press_bomb(game);
    const int less = red_in_rows(game, 600, 640);
    CHECK(less > 0);
    CHECK(less < full);
  }
}

TEST_CASE("a flash colours the view, and dies away") {
  Game game(std::make_shared<const Stage>(
      bombing_stage("none", R"(, {"flash": "#ff0000", "ticks": 5})")));
  press_bomb(game);
  CHECK(red_in_rows(game, 300, 301) == 480);
  for (int tick = 0; tick < 5; ++tick) {
    game.step();
  }
  CHECK(red_in_rows(game, 300, 301) == 0);
}

TEST_CASE("a trigger changes the music, and a rewind changes it back") {
  Stage stage = bombing_stage("none", R"(, {"music": "boss.ogg"})");
  const auto tune = std::make_shared<const std::string>("tune");
  stage.assets["boss.ogg"] = {FileKind::sound, tune, {}};

  Game game(std::make_shared<const Stage>(std::move(stage)));
  press_bomb(game);
  CHECK(music_of(game.stage(), game.world()) == tune);
  game.restart();
  CHECK(music_of(game.stage(), game.world()) == nullptr);
}

TEST_CASE("the sound of a trigger for the very start is heard") {
  Mixer mixer;
  Game game(std::make_shared<const Stage>(bombing_stage("none", R"(]},
              {"when": {"tick": 0}, "do": [{"sound": "gong.ogg"})")),
            {}, &mixer);
  game.step();
  CHECK(mixer.sounds_playing() == 1);
}

TEST_CASE("only the buttons that a level asks for get hints") {
  std::vector<Hint> hints;
  add_extra_hints(hints, Controls(), bombing_stage("none", ""));
  REQUIRE(hints.size() == 1);
  CHECK(hints[0].control + " " + hints[0].does == "X bomb");
}

TEST_CASE("a replay keeps the two extra buttons") {
  InputLog inputs;
  inputs.append({.bomb = true}, 2);
  inputs.append({.focus = true, .special = true}, 3);

  const Replay replay =
      parse_replay(write_replay(record(bombing_stage("none", ""), {}, inputs)), "r").value();
  CHECK(replay.inputs.at(2) == Input{.bomb = true});
  CHECK(replay.inputs.at(3) == Input{.focus = true, .special = true});
  CHECK(verify(replay).value().passed);
}

}  // namespace
}  // namespace kasuri
