#include <fmt/core.h>

#include <filesystem>

#include "shared/format/files.hpp"
#include "shared/format/folder_lock.hpp"
#include "sitting.hpp"

namespace kasuri {
namespace {

using Scores = std::vector<std::int64_t>;

/// The name that the first release gave to the scores of a game called One, with no author.
constexpr const char* released_scores = "data/scores/one-a12fdbf7.json";

struct Keeping : Sitting {
  Scores scores() const {
    Scores all;
    for (const HighScore& entry : player->standing().scores) {
      all.push_back(entry.score);
    }
    return all;
  }

  void play_and_win(const std::string& path) {
    open(path);
    tap(keycode::enter);
    win();
  }

  /// A level called One whose twenty rocks begin with the one of this number. Each step takes one
  /// rock away and adds another.
  std::string rocky_level(const std::string& name, int first_rock) const {
    std::string text = gallery_level("One");
    text.resize(text.size() - 2);
    for (int rock = first_rock; rock < first_rock + 20; ++rock) {
      text += fmt::format(R"(, {{"id": "r{}", "type": "mine", "at": [10, {}]}})", rock, rock + 10);
    }
    return home.write(name, text + "]}");
  }
};

TEST_CASE("high scores are the best five, and a tie goes to the earlier") {
  Standing standing;
  for (const std::int64_t score : {30, 10, 50, 20, 40}) {
    standing.add({.score = score, .run = std::to_string(score)});
  }
  const HighScore low{.score = 10, .run = "low"};
  const HighScore high{.score = 40, .run = "high"};
  standing.add(low);
  CHECK_FALSE(standing.place_of(low));

  standing.add(high);
  CHECK(standing.place_of(high) == 2U);
  CHECK(standing.scores.size() == 5);
  CHECK(standing.scores.back().score == 20);
}

TEST_CASE_METHOD(Keeping, "damaged settings are set aside, each time, and the player is told") {
  const std::string damaged = GENERATE("{\"volume\": ", "[1]", "");
  for (const std::string aside : {"player.json.damaged", "player.json.damaged-2"}) {
    home.write("config/player.json", damaged);
    open(level);
    CHECK(player->settings() == PlayerSettings{});
    CHECK(player->notice() ==
          "Your settings were damaged, and have been set aside as " + aside + ".");

    choose("Options");
    tap(keycode::left);
    CHECK(home.read("config/" + aside) == damaged);
  }

  open(level);
  CHECK(player->settings().volume == 7);
  CHECK(player->notice().empty());
}

TEST_CASE_METHOD(Keeping, "a warning waits while the game is hidden, and leaves once it was seen") {
  home.write("config/player.json", "{");
  open(level);
  player->advance(600);
  CHECK(player->notice().starts_with("Your settings were damaged"));

  wait(601);
  CHECK(player->notice().empty());
}

TEST_CASE_METHOD(Keeping, "a setting of the wrong kind reads as its default") {
  home.write("config/player.json", R"({"volume": "loud", "keys": {"left": "x"}})");
  open(level);

  CHECK(player->settings() == PlayerSettings{});
}

TEST_CASE_METHOD(Keeping, "damaged scores are set aside, whenever the damage was done") {
  const std::string damaged = GENERATE("{\"scores\": [{\"score\": 9", "", R"({"scores": 9})");
  const bool is_before_opening = GENERATE(true, false);
  play_and_win(level);
  const std::string file = "data/scores/" + names_in(home / "data/scores").at(0);

  if (is_before_opening) home.write(file, damaged);
  open(level);
  if (!is_before_opening) home.write(file, damaged);
  tap(keycode::enter);
  win();
  CHECK(player->notice().starts_with("Your scores were damaged"));
  CHECK(home.read(file + ".damaged") == damaged);

  open(level);
  CHECK(scores() == (is_before_opening ? Scores{100} : Scores{100, 100}));
}

TEST_CASE_METHOD(Keeping, "where nothing can be kept, play goes on and the player is told") {
  home.write("data", "a file in the way of the folder");
  play_and_win(level);
  CHECK(player->notice().starts_with("Your scores are not kept"));

  wait(700);
  choose("Play again");
  win();
  CHECK(player->notice() == "Scores cannot be kept here.");
  CHECK(scores() == Scores{100, 100});
}

TEST_CASE_METHOD(Keeping, "one cause that spoils both settings and scores is shown once") {
  play_and_win(level);
  player.reset();
  const std::string file = "data/scores/" + names_in(home / "data/scores").at(0);
  std::filesystem::remove(home / file);
  home.write(file + "/in-the-way", "");
  home.write("config/player.json/in-the-way", "");

  open(level);
  CHECK(player->notice().starts_with("Your scores are not kept"));
}

TEST_CASE_METHOD(Keeping, "two players of one game keep each other's scores and progress") {
  open(pack);
  std::unique_ptr<Player> older = std::move(player);
  play_and_win(pack);
  choose("Next level");
  win();

  player.swap(older);
  tap(keycode::enter);
  win();
  player->quit();
  older->quit();

  open(pack);
  CHECK(scores() == Scores{200, 100});
  CHECK(player->standing().reached == 2);
}

TEST_CASE_METHOD(Keeping, "two players keep each other's settings, and keys that neither knows") {
  home.write("config/player.json", R"({"theme": "dark"})");
  open(level);
  std::unique_ptr<Player> older = std::move(player);
  open(level);
  choose("Options");
  tap(keycode::left);
  choose("Keys");
  choose("Left");
  tap('J');

  player.swap(older);
  choose("Options");
  choose("Keys");
  choose("Right");
  tap('L');

  open(level);
  CHECK(player->settings().volume == 7);
  CHECK(player->settings().bindings.action_of('J') == PlayAction::left);
  CHECK(player->settings().bindings.action_of('L') == PlayAction::right);
  CHECK(home.read("config/player.json").find("dark") != std::string::npos);
}

TEST_CASE("a folder is claimed by one at a time") {
  const testing::TempFolder folder;
  {
    const FolderLock first(folder.path());
    CHECK(first.held());
    CHECK_FALSE(FolderLock(folder.path(), std::chrono::milliseconds(4)).held());
  }
  CHECK(FolderLock(folder.path()).held());
}

TEST_CASE_METHOD(Keeping, "a run that is interrupted is kept, and has one place when it ends") {
  home.write("one.json", [] {
    std::string text = gallery_level("One");
    return text.insert(text.size() - 2, R"(, {"id": "e", "type": "drone", "at": [100, 20]})");
  }());
  play_and_win(level);
  player->interrupt();
  CHECK(player->status() == "paused, score 100, lives 3");

  std::unique_ptr<Player> interrupted = std::move(player);
  open(level);
  CHECK(scores() == Scores{100});

  player.swap(interrupted);
  choose("Resume");
  win();
  open(level);
  CHECK(scores() == Scores{200});
}

TEST_CASE_METHOD(Keeping, "different games of one title have their own scores, even in one place") {
  const std::string other = GENERATE("a.json", "b.json");
  play_and_win(rocky_level("a.json", 0));

  open(rocky_level(other, 50));
  CHECK(scores().empty());
  tap(keycode::enter);
  win();

  open(rocky_level("a.json", 0));
  CHECK(scores() == Scores{100});
}

TEST_CASE_METHOD(Keeping, "a game that changes step by step in one place keeps its one file") {
  for (const int first_rock : {0, 10, 20, 30}) {
    play_and_win(rocky_level("a.json", first_rock));
  }

  CHECK(scores().size() == 4);
  CHECK(names_in(home / "data/scores").size() == 1);
}

TEST_CASE_METHOD(Keeping, "a new version elsewhere starts from the old one's scores") {
  play_and_win(rocky_level("a.json", 0));
  play_and_win(rocky_level("b.json", 4));
  CHECK(scores() == Scores{100, 100});

  open(rocky_level("moved/a.json", 0));
  CHECK(scores() == Scores{100});
}

TEST_CASE_METHOD(Keeping, "the first release's scores show, and their file is left as it is") {
  const std::string released = R"({"title": "One", "reached": 1, "scores": [
    {"score": 300, "level": 1, "won": true, "date": "2026-01-02"},
    {"score": 300, "level": 1, "won": true, "date": "2026-01-02"}]})";
  home.write(released_scores, released);
  play_and_win(level);

  open(level);
  CHECK(scores() == Scores{300, 300, 100});
  CHECK(home.read(released_scores) == released);
}

}  // namespace
}  // namespace kasuri
