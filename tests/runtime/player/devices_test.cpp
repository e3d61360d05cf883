#include <algorithm>
#include <set>
#include <tuple>

#include "runtime/game/hud.hpp"
#include "runtime/replay/replay_file.hpp"
#include "runtime/resources/resources.hpp"
#include "sitting.hpp"

namespace kasuri {
namespace {

constexpr std::optional<int> by_mouse;

/// The gallery, in a window of two pixels to each of its own.
struct Hands : Sitting {
  Pictures pictures{game_fonts()};
  DrawList list;

  void sit(const std::string& path, PlayerOptions options = {}, Vec2 window = {400, 400}) {
    open(path, std::move(options));
    player->window_size = window;
  }

  void button(std::optional<int> finger, Vec2 at, bool down) const {
    player->handle({.kind = InputEvent::Kind::button, .down = down, .at = at, .finger = finger});
  }

  void move(std::optional<int> finger, Vec2 to) const {
    player->handle({.kind = InputEvent::Kind::pointer, .at = to, .finger = finger});
  }

  void click(std::optional<int> finger, Vec2 at) const {
    button(finger, at, true);
    wait(3);
    button(finger, at, false);
  }

  Rect box_of(const std::string& name) const {
    for (const Target& target : player->targets()) {
      if (target.name == name) return target.box;
    }
    FAIL("no target " << name);
    return {};
  }

  Vec2 use(std::optional<int> finger, const std::string& name) const {
    const Vec2 at = box_of(name).center();
    click(finger, at);
    return at;
  }

  void push(std::size_t pad_button) const {
    player->gamepad({.buttons = pad_buttons({pad_button})});
    player->gamepad({});
  }

  Vec2 ship() const { return find_body(player->game()->stage(), world(), key_of("s"))->at; }
  Input last_input() const { return player->game()->inputs().at(world().tick); }

  std::string hint_for(const std::string& does) const {
    for (const Hint& hint : player->hints()) {
      if (hint.does == does) return hint.control;
    }
    return "";
  }

  /// Which of some letters the last picture shows, at a size in a range of pixels.
  std::u32string letters_shown(std::u32string_view letters, int smallest, int largest) {
    std::set<std::tuple<float, float, int>> drawn;
    for (const Quad& quad : list.quads) {
      if (quad.is_picture()) drawn.emplace(quad.a, quad.b, quad.page);
    }

    std::u32string shown;
    for (const char32_t letter : letters) {
      for (int size = smallest; size <= largest; ++size) {
        const Patch patch = pictures.glyph(letter, size).patch;
        if (patch.width <= 0 || drawn.count({patch.x, patch.y, patch.page}) == 0) continue;
        shown += letter;
        break;
      }
    }
    return shown;
  }

  void check_fit_for_a_phone() {
    INFO(player->status());
    player->draw(list, pictures);
    CHECK(letters_shown(U"AELOSaeos01", 3, 11).empty());
    CHECK_FALSE(letters_shown(U"AELOSaeos01", 12, 18).empty());

    const std::vector<Target> targets = player->targets();
    CHECK_FALSE(targets.empty());
    for (const Target& target : targets) {
      INFO(target.name);
      const Rect inside = target.box.grown(-0.01);
      CHECK(std::min(target.box.size().x, target.box.size().y) > 43.99);
      CHECK(Rect{{}, player->window_size}.contains(inside.min));
      CHECK(Rect{{}, player->window_size}.contains(inside.max));
      CHECK(std::count_if(targets.begin(), targets.end(), [&inside](const Target& other) {
              return other.box.overlaps(inside);
            }) == 1);
    }
  }
};

TEST_CASE_METHOD(Hands, "a click chooses the item under the pointer") {
  sit(level);
  use(by_mouse, "High scores");
  CHECK(player->screen() == Screen::scores);
}

TEST_CASE_METHOD(Hands, "Enter starts the game wherever the pointer lies") {
  sit(level);
  move(by_mouse, box_of("High scores").center());
  tap(keycode::enter);
  CHECK(player->screen() == Screen::playing);
}

TEST_CASE_METHOD(Hands, "choosing from a menu neither throws the ship nor fires") {
  const std::optional<int> finger = GENERATE(as<std::optional<int>>(), by_mouse, 1);
  const std::string item = GENERATE("Play", "Resume", "Restart level");
  sit(level);
  if (item != "Play") {
    tap(keycode::enter);
    tap(keycode::escape);
  }

  const Vec2 at = use(finger, item);
  wait(30);
  CHECK(player->status() == "playing, score 0, lives 3");
  CHECK(ship() == Vec2{100, 170});

  // Nor does firing from there, with a hand that is not quite still.
  button(finger, at, true);
  move(finger, at + Vec2{2, 0});
  wait(5);
  CHECK(last_input().fire);
  CHECK(length(ship() - Vec2{100, 170}) <= 2);
}

TEST_CASE_METHOD(Hands, "after Resume the ship joins the mouse as that moves") {
  sit(level);
  tap(keycode::enter);
  tap(keycode::escape);
  const Vec2 from = use(by_mouse, "Resume");

  const Vec2 to{60, 380};
  for (int step = 1; step <= 40; ++step) {
    const Vec2 before = ship();
    move(by_mouse, from + (to - from) * (step / 40.0));
    wait(1);
    REQUIRE(length(ship() - before) < 12);
  }
  CHECK(ship() == to / 2);
}

TEST_CASE_METHOD(Hands, "a finger moves the ship as far as it moves, from anywhere") {
  std::string text = gallery_level("One");
  const std::string control = GENERATE(R"("speed": 4)", R"("speed": 4, "pointer_speed": 0)");
  text.replace(text.find(R"("speed": 4)"), 10, control);
  text.replace(text.find("[100, 70]"), 9, "[190, 70]");
  sit(home.write("one.json", text), {.record = home / "run.kreplay"});
  use(1, "Play");

  button(1, {300, 250}, true);
  wait(1);
  CHECK(ship() == Vec2{100, 170});

  move(1, {220, 210});
  wait(15);
  CHECK(length(ship() - Vec2{60, 150}) < 1);

  // A wall takes up the rest of a stroke, so the way back starts at once.
  move(1, {0, 210});
  wait(30);
  const double at_wall = ship().x;
  move(1, {20, 210});
  wait(5);
  CHECK(std::abs(ship().x - at_wall - 10) < 1);

  player->quit();
  CHECK(verify(load_replay(home / "run.kreplay").value()).value().passed);
}

TEST_CASE_METHOD(Hands, "a finger that steers leaves the ball on the bar, and a tap launches it") {
  sit(home.write("ball.json", R"({"format": 1, "rules": 1, "field": {"size": [200, 200]},
    "types": {"bar": {"category": "bar", "size": [40, 8], "control": {"axes": "x"}},
              "ball": {"category": "ball", "size": [8, 8], "edge": "bounce", "serve": {}}},
    "objects": [{"id": "s", "type": "bar", "at": [100, 180]},
                {"id": "b", "type": "ball", "at": [100, 172]}]})"));
  const auto rests = [this] {
    return find_body(player->game()->stage(), world(), key_of("b"))->resting;
  };
  use(1, "Play");
  button(1, {200, 300}, true);
  wait(5);
  move(1, {260, 300});
  wait(5);
  button(1, {260, 300}, false);
  wait(20);
  CHECK(ship().x == 130);
  CHECK(rests());
  CHECK(launch_hint(player->game()->controls) == "Tap to launch");

  click(1, {260, 300});
  wait(1);
  CHECK_FALSE(rests());
}

TEST_CASE_METHOD(Hands, "a finger that stays down through a pause goes on firing and steering") {
  sit(level);
  use(1, "Play");
  button(1, {390, 390}, true);
  click(2, {200, 10});
  REQUIRE(player->screen() == Screen::paused);

  move(1, {380, 390});
  use(2, "Resume");
  move(1, {340, 390});
  wait(5);
  CHECK(last_input().fire);
  CHECK(ship() == Vec2{80, 170});
}

TEST_CASE_METHOD(Hands, "the other thumb holds Focus, and does not pause") {
  sit(level);
  use(1, "Play");
  button(1, {300, 300}, true);
  button(2, box_of("Focus").center(), true);
  wait(2);
  CHECK(last_input() == Input{.fire = true, .focus = true});

  button(2, {}, false);
  wait(1);
  CHECK(last_input() == Input{.fire = true});
}

TEST_CASE_METHOD(Hands, "on a phone either way up, targets are 44 pixels and text is 12") {
  const Vec2 window = GENERATE(Vec2{320, 568}, Vec2{568, 320}, Vec2{390, 664}, Vec2{844, 340});
  const std::string size = GENERATE("[200, 400]", "[400, 200]");
  INFO(window.x << " by " << window.y << ", a field of " << size);
  std::string text = gallery_level("One");
  home.write("one.json", text.replace(text.find("[200, 200]"), 10, size));
  sit(pack, {.on_desktop = false, .device = Device::touch}, window);

  check_fit_for_a_phone();
  for (const char* name : {"Options", "Keys", "Back", "Gamepad", "Back", "Back", "High scores",
                           "Back", "Play", "Pause", "Resume"}) {
    use(1, name);
    check_fit_for_a_phone();
  }

  click(1, window / 2);
  wait(90);
  check_fit_for_a_phone();
  for (const char* name : {"Watch replay", "Back", "Title screen"}) {
    use(1, name);
    check_fit_for_a_phone();
  }
}

TEST_CASE_METHOD(Hands, "a level's extra buttons fit on a phone, and work there and on a gamepad") {
  const Vec2 window = GENERATE(Vec2{320, 568}, Vec2{568, 320});
  const std::string path = home.write("armed.json", R"({"format": 2, "rules": 2,
    "field": {"size": [200, 400]}, "types": {"ship": {"category": "ship", "control": {}}},
    "triggers": [{"when": {"button": "bomb"}, "do": [{"add": "score"}]},
                 {"when": {"button": "special"}, "do": [{"add": "score", "amount": 10}]}],
    "objects": [{"id": "s", "type": "ship", "at": [100, 170]}]})");
  sit(path, {.on_desktop = false, .device = Device::touch}, window);
  use(1, "Play");
  check_fit_for_a_phone();

  use(1, "Bomb");
  use(1, "Special");
  CHECK(world().score == 11);

  wait(1);
  push(pad_button::b);
  push(pad_button::y);
  wait(1);
  CHECK(world().score == 22);
}

TEST_CASE_METHOD(Hands, "a key that older settings gave to Fire is not also the bomb") {
  home.write("config/player.json", R"({"keys": {"fire": [88, 90]}})");
  sit(level);
  tap(keycode::enter);
  tap('X');
  key('X', true);
  wait(1);
  CHECK(last_input() == Input{.fire = true});
}

TEST_CASE_METHOD(Hands, "hints name the device that was last used") {
  sit(level, {.device = Device::touch});
  CHECK(hint_for("move") == "Drag");

  tap(keycode::down);
  CHECK(hint_for("fire") == "Space");
  push(pad_button::up);
  CHECK(hint_for("fire") == "A");
  CHECK(hint_for("pause") == "Start");
  player->gamepad({.stick = {0, 1}, .layout_is_known = false});
  CHECK(hint_for("fire") == "Button 1");

  move(by_mouse, {10, 10});
  CHECK(hint_for("fire") == "Button 1");
  move(by_mouse, {60, 10});
  CHECK(hint_for("fire") == "Click");
}

TEST_CASE_METHOD(Hands, "a gamepad's rebound button comes back at the next start") {
  sit(level);
  choose("Options");
  choose("Gamepad");
  choose("Fire");
  push(pad_button::right_trigger);

  sit(level);
  push(pad_button::a);
  CHECK(hint_for("fire") == "RT");
  push(pad_button::a);
  wait(1);
  CHECK_FALSE(last_input().fire);
  push(pad_button::right_trigger);
  wait(1);
  CHECK(last_input().fire);
}

TEST_CASE_METHOD(Hands, "after a pack is won, Play starts at its first level") {
  sit(pack);
  tap(keycode::enter);
  win();
  choose("Next level");
  win();
  choose("Title screen");
  choose("Play");
  CHECK(player->game()->stage().settings.name == "One");
}

TEST_CASE_METHOD(Hands, "a click on a step of the volume sets that step") {
  const std::optional<int> finger = GENERATE(as<std::optional<int>>(), by_mouse, 1);
  sit(level);
  choose("Options");
  const Rect gauge = box_of("Volume value");
  for (const int step : {3, 10, 1, 7}) {
    click(finger, {gauge.min.x + gauge.size().x * (step - 0.5) / 10, gauge.center().y});
    CHECK(player->settings().volume == step);
  }

  click(finger, gauge.center());
  button(finger, gauge.center(), true);
  move(finger, {0, 0});
  CHECK(player->settings().volume == 0);
}

TEST_CASE_METHOD(Hands, "a long Japanese title is shown whole") {
  const std::string title = "東方の果てに眠る星屑と、紅い月の弾幕幻想シューティング物語・完全版";
  sit(home.write("one.json", gallery_level(title)), {},
      GENERATE(Vec2{320, 568}, Vec2{568, 320}, Vec2{600, 800}));
  player->draw(list, pictures);

  CHECK(letters_shown(U"東紅語版\u2026", 12, 70) == U"東紅語版");
}

TEST_CASE_METHOD(Hands, "no line of Japanese begins with a comma or a small kana") {
  const TextStyle style;
  CHECK(wrap_lines(pictures, "星屑、月", style, text_width(pictures, "星屑", style)) ==
        std::vector<std::string>{"星", "屑、", "月"});
}

}  // namespace
}  // namespace kasuri
