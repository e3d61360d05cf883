#include "runtime/player/player.hpp"

#include <algorithm>

#include "runtime/player/arguments.hpp"
#include "runtime/replay/replay_file.hpp"
#include "shared/format/files.hpp"
#include "sitting.hpp"

namespace kasuri {
namespace {

TEST_CASE_METHOD(Sitting, "Enter starts the game, the arrow keys move, and Esc pauses") {
  open(level);
  wait(10);
  CHECK(player->status() == "title");

  tap(keycode::enter);
  key(keycode::left, true);
  wait(5);
  CHECK(ship_x() == 80);

  tap(keycode::escape);
  key(keycode::left, false);
  wait(5);
  CHECK(world().tick == 5);

  tap(keycode::escape);
  wait(5);
  CHECK(world().tick == 10);
  CHECK(ship_x() == 80);
}

TEST_CASE_METHOD(Sitting, "a pack carries score and lives on, and keeps the high score") {
  open(pack);
  tap(keycode::enter);
  lose_a_life();
  win();
  CHECK(player->status() == "level clear, score 100, lives 2");

  choose("Next level");
  CHECK(player->game()->stage().settings.name == "Two");
  win();
  CHECK(player->status() == "won, score 200, lives 2");

  player->quit();
  open(pack);
  REQUIRE(player->standing().scores.size() == 1);
  CHECK(player->standing().scores[0].score == 200);
  CHECK(player->standing().scores[0].won);
  CHECK(names_in(home / "data/scores").size() == 1);
}

TEST_CASE_METHOD(Sitting, "a level that has been reached can be chosen on the title screen") {
  open(pack);
  CHECK(player->menu().items[1].label == "High scores");
  tap(keycode::enter);
  win();

  open(pack);
  tap(keycode::down);
  tap(keycode::right);
  tap(keycode::enter);
  CHECK(player->game()->stage().settings.name == "Two");
}

TEST_CASE_METHOD(Sitting, "losing the last life ends the game, and it can be tried again") {
  open(level);
  tap(keycode::enter);
  for (int life = 0; life < 3; ++life) {
    lose_a_life();
  }
  CHECK(player->status() == "lost, score 0, lives 0");

  choose("Try again");
  CHECK(player->status() == "playing, score 0, lives 3");
}

TEST_CASE_METHOD(Sitting, "firing on as a level ends does not choose from its menu") {
  open(pack);
  tap(keycode::enter);
  for (int tick = 0; tick < 40; ++tick) {
    tap(keycode::space);
    wait(1);
  }

  CHECK(player->screen() == Screen::cleared);
}

TEST_CASE_METHOD(Sitting, "a rebound key and the volume come back at the next start") {
  open(level);
  choose("Options");
  tap(keycode::left);
  choose("Keys");
  choose("Left");
  tap('J');

  open(level);
  CHECK(player->settings().volume == 7);
  tap(keycode::enter);
  tap('J');
  wait(1);
  CHECK(ship_x() == 96);
}

TEST_CASE_METHOD(Sitting, "Ctrl or Alt makes no shortcut while it is down as a key of play") {
  home.write("config/player.json", R"({"keys": {"fire": [341, 90], "focus": [342, 340]}})");
  open(level);
  tap(keycode::enter);
  key(keycode::left_ctrl, true);
  key(keycode::left_alt, true);
  const InputEvent ctrl_q{.code = 'Q', .down = true, .character = U'q', .ctrl = true};
  player->handle(ctrl_q);
  player->handle({.code = keycode::enter, .down = true, .alt = true});
  CHECK_FALSE(player->has_quit());
  CHECK_FALSE(player->settings().fullscreen);

  key(keycode::left_ctrl, false);
  key(keycode::right_ctrl, true);
  player->handle(ctrl_q);
  CHECK(player->has_quit());
}

TEST_CASE_METHOD(Sitting,
                 "a window that leaves fullscreen by itself pauses, and changes the setting") {
  open(level);
  tap(keycode::f1 + 10);
  tap(keycode::enter);
  player->follow_fullscreen(false, true);
  CHECK(player->screen() == Screen::playing);

  player->follow_fullscreen(true, false);
  CHECK(player->screen() == Screen::paused);
  open(level);
  CHECK_FALSE(player->settings().fullscreen);
}

TEST_CASE_METHOD(Sitting, "where fullscreen is refused, play goes on and the player is told") {
  open(level);
  tap(keycode::enter);
  tap(keycode::f1 + 10);
  player->follow_fullscreen(false, false);

  CHECK(player->screen() == Screen::playing);
  CHECK(player->notice() == "Fullscreen is not allowed here.");
  CHECK_FALSE(player->settings().fullscreen);
}

TEST_CASE_METHOD(Sitting, "a gamepad alone starts, steers and pauses") {
  open(level);
  player->gamepad({.buttons = pad_buttons({pad_button::a})});
  player->gamepad({{-1, 0}, pad_buttons({pad_button::a})});
  wait(2);
  CHECK(ship_x() == 92);
  CHECK(world().object_count() == 3);

  player->gamepad({.buttons = pad_buttons({pad_button::start})});
  CHECK(player->screen() == Screen::paused);
}

TEST_CASE_METHOD(Sitting, "each level's recording verifies, and plays back to its score") {
  open(pack, {.record = home / "run.kreplay"});
  tap(keycode::enter);
  win();
  choose("Next level");
  lose_a_life();
  win();

  const Replay replay = load_replay(home / "run-2.kreplay").value();
  CHECK(verify(replay).value().passed);
  CHECK(file_exists(home / "run-1.kreplay"));

  open(home / "run-2.kreplay");
  wait(replay.ending.ticks + 10);
  CHECK(player->status() == "replay, score 200, lives 2");
  tap(keycode::left);
  CHECK(world().tick == 0);
  tap(keycode::right);
  CHECK(ending_of(world()) == replay.ending);
}

TEST_CASE_METHOD(Sitting, "a recording is not written over a file of any level of the game") {
  home.write("more/two.json", gallery_level("Two", R"("sprite": {"image": "../run-1.png"},)"));
  home.write("run-1.png", "mine");
  open(pack, {.record = home / "run.png"});
  tap(keycode::enter);
  win();

  CHECK(home.read("run-1.png") == "mine");
}

TEST_CASE_METHOD(Sitting, "a replay that is watched after a game leaves that game as it ended") {
  open(pack);
  tap(keycode::enter);
  win();
  choose("Watch replay");
  CHECK(player->status() == "replay, score 0, lives 3");

  tap(keycode::escape);
  CHECK(player->status() == "level clear, score 100, lives 3");
}

TEST_CASE_METHOD(Sitting, "a watched level is reloaded, and a broken one leaves the game running") {
  open(level, {.watch = true});
  tap(keycode::enter);

  home.write("one.json", "{\"format\": 1,\n\"types\": ");
  wait(600);
  CHECK(world().tick == 600);
  CHECK(player->notice().starts_with(level + ":2:"));

  home.write("one.json", gallery_level("Changed"));
  wait(20);
  CHECK(player->game()->stage().settings.name == "Changed");
  CHECK(player->notice() == "Reloaded");
}

TEST_CASE_METHOD(Sitting, "a watched pack takes up a new level as soon as its file is there") {
  open(pack, {.watch = true});
  home.write("all.kpack", R"({"format": 1, "title": "T", "levels": ["new.json"]})");
  wait(20);
  CHECK(player->playlist().levels.size() == 2);

  home.write("new.json", gallery_level("New"));
  wait(20);
  CHECK(player->playlist().levels.at(0).name == "New");
}

TEST_CASE_METHOD(Sitting, "a pack is refused with the errors of all of its levels") {
  home.write("one.json", gallery_level("One", R"("health": "3",)"));
  home.write("more/two.json", "");
  const auto playlist = load_playlist({pack});

  REQUIRE_FALSE(playlist);
  REQUIRE(playlist.error().size() == 2);
  CHECK(playlist.error()[0].file == level);
  CHECK(playlist.error()[0].line == 4);
  CHECK(playlist.error()[1].file == second);
}

TEST_CASE("a bundled game is read with its files, and nothing from the disk") {
  const auto files = exported_game(
      {{"game.kpack", R"({"format": 1, "title": "T", "levels": ["levels/one.json"]})"},
       {"levels/one.json", gallery_level("One", R"("sprite": {"image": "../art/ship.png"},)")},
       {"art/ship.png", "picture"},
       {"fonts/0.otf", "first"},
       {"fonts/1.ttf", "second"}});
  const Playlist playlist = load_playlist(files.value()).value();

  CHECK(*playlist.levels.at(0).stage->assets.at("../art/ship.png").bytes == "picture");
  CHECK(*files->fonts().at(1) == "second");
  CHECK_FALSE(files->read(testing::source_path("LICENSE"), limits::file_bytes));
}

TEST_CASE("the command line takes options on either side of the file, and names a wrong one") {
  const auto good =
      parse_player_arguments({"--seed=7", "a.json", "--level", "2", "--watch"}).value();
  CHECK(good.files == std::vector<std::string>{"a.json"});
  CHECK(good.options.seed == 7U);
  CHECK(good.options.first_level == 1);
  CHECK(good.options.watch);

  CHECK(parse_player_arguments({"--wacth"}).error() ==
        R"(unknown option "--wacth"; did you mean "--watch"?)");
  CHECK(parse_player_arguments({"--seed", "-1"}).error() ==
        R"(--seed needs a whole number from 0, not "-1")");
  CHECK_FALSE(parse_player_arguments({"--record"}));
  CHECK_FALSE(parse_player_arguments({"--verify"}));
  CHECK_FALSE(parse_player_arguments({"a.json", "b.json"}));
}

TEST_CASE("a file's name reaches the player as it was typed") {
  for (const std::string name : {"[a,b]", "/levels/a.json", "a=b.json"}) {
    CHECK(parse_player_arguments({name}).value().files == std::vector{name});
    CHECK(parse_player_arguments({"--record", name}).value().options.record == name);
  }
  CHECK(parse_player_arguments({"--", "--mute"}).value().files.at(0) == "--mute");
  CHECK_FALSE(parse_player_arguments({"--record=", "a.json"}));
}

}  // namespace
}  // namespace kasuri
