#pragma once

#include <memory>
#include <string>

#include "runtime/player/player.hpp"
#include "runtime/sim/body.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace kasuri {

using Screen = Player::Screen;

/// Shooting straight up wins 100 points. Flying right into the mine loses a life.
inline std::string gallery_level(const std::string& name, const std::string& ship_keys = "") {
  return R"({"format": 1, "rules": 1, "name": ")" + name + R"(", "field": {"size": [200, 200]},
    "lives": 3, "win": {"clear": ["enemy"]}, "lose": {"lost": ["ship"]},
    "types": {
      "ship": {"category": "ship", "edge": "clamp", "control": {"speed": 4}, )" +
         ship_keys + R"(
               "respawn": {"delay": 1, "grace": 0}, "weapons": [{"bullet": "shot", "speed": 10}]},
      "shot": {"category": "ship_bullet"},
      "drone": {"category": "enemy", "score": 100},
      "mine": {"category": "enemy_bullet", "invulnerable": true}},
    "collisions": [{"who": "enemy", "hits": ["ship_bullet"], "effect": "damage"},
                   {"who": "ship", "hits": ["enemy_bullet"], "effect": "damage"}],
    "objects": [{"id": "s", "type": "ship", "at": [100, 170]},
                {"id": "d", "type": "drone", "at": [100, 70]},
                {"id": "m", "type": "mine", "at": [180, 170]}]})";
}

/// Someone at the player, with a pack of two levels and a home folder of their own.
struct Sitting {
  testing::TempFolder home;
  std::string level = home.write("one.json", gallery_level("One"));
  std::string second = home.write("more/two.json", gallery_level("Two"));
  std::string pack = home.write(
      "all.kpack", R"({"format": 1, "title": "../弾幕", "levels": ["one.json", "more/two.json"]})");
  std::unique_ptr<Player> player;

  void open(const std::string& path, PlayerOptions options = {}) {
    auto playlist = load_playlist({path});
    if (!playlist) FAIL(describe(playlist.error().front()));
    options.config_folder = home / "config";
    options.data_folder = home / "data";
    options.place = path;
    player = std::make_unique<Player>(GameFiles{path}, std::move(*playlist), std::move(options));
  }

  void key(KeyCode code, bool down) const { player->handle({.code = code, .down = down}); }

  void tap(KeyCode code) const {
    key(code, true);
    key(code, false);
  }

  void wait(int ticks) const {
    for (; ticks > 0; --ticks) {
      player->advance(1.0 / 60);
    }
  }

  /// From the top of a menu.
  void choose(const std::string& label) const {
    for (const MenuItem& item : player->menu().items) {
      if (item.label == label) return tap(keycode::enter);
      tap(keycode::down);
    }
    FAIL("no item " << label);
  }

  void win() const {
    tap(keycode::space);
    wait(90);
  }

  void lose_a_life() const {
    const int lives = world().lives;
    key(keycode::right, true);
    for (int tick = 0; tick < 300 && world().lives == lives; ++tick) {
      wait(1);
    }
    key(keycode::right, false);
    wait(90);
  }

  const World& world() const { return player->game()->world(); }
  double ship_x() const { return find_body(player->game()->stage(), world(), key_of("s"))->at.x; }
};

}  // namespace kasuri
