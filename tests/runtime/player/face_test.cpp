#include <algorithm>
#include <utility>

#include "runtime/game/hud_layout.hpp"
#include "runtime/media/font_file.hpp"
#include "runtime/resources/resources.hpp"
#include "runtime/scene/lettering.hpp"
#include "runtime/scene/typeface.hpp"
#include "shared/format/files.hpp"
#include "shared/format/pack_file.hpp"
#include "sitting.hpp"

namespace kasuri {
namespace {

/// The gallery, where a win adds 2 to `power` and 5 to `local`.
std::string counting_level(const std::string& name) {
  std::string text = gallery_level(name);
  const std::string versions = R"("format": 1, "rules": 1,)";
  return text.replace(text.find(versions), versions.size(), R"("format": 2, "rules": 2,
    "counters": {"difficulty": {}, "power": {"start": 1}, "local": {}},
    "triggers": [{"when": {"destroyed": {"type": "drone"}},
                  "do": [{"add": "power", "amount": 2}, {"add": "local", "amount": 5}]}],)");
}

/// A game whose middle level has no counters.
struct FacedSitting : Sitting {
  explicit FacedSitting(const std::string& cards = "[]") {
    home.write("one.json", counting_level("One"));
    home.write("three.json", counting_level("Three"));
    home.write("all.kpack", R"({"format": 2, "kind": "pack", "title": "Faced",
      "levels": ["one.json", "more/two.json", "three.json"], "carry": ["power"],
      "menu": [{"counter": "difficulty", "label": "Difficulty", "start": 1, "choices": [
        {"label": "Easy", "value": 0}, {"label": "Normal", "value": 1},
        {"label": "Hard", "value": 4}]}],
      "cards": )" + cards + "}");
    open(pack);
  }

  void choose_hard() const {
    choose("Difficulty");
    tap(keycode::up);
  }

  void win_two_levels() const {
    for (int count = 0; count < 2; ++count) {
      win();
      choose("Next level");
    }
  }
};

using Counters = std::vector<double>;

HudLayout side_panel_layout() {
  HudLayout layout{.right = 200};
  for (const double y : {16, 68, 120}) {
    layout.items.push_back({.anchor = HudAnchor::top_right, .offset = {16, y}, .size = {168, 44}});
  }
  layout.items.push_back({.anchor = HudAnchor::top, .offset = {-228, 12}, .size = {456, 32}});
  return layout;
}

}  // namespace

TEST_CASE("the menu sets a counter in each level, and a carried one outlasts a level without it") {
  const FacedSitting sitting;
  sitting.choose_hard();
  sitting.choose("Play");
  CHECK(sitting.world().counters == Counters{4, 1, 0});

  sitting.win_two_levels();
  CHECK(sitting.world().counters == Counters{4, 3, 0});

  SECTION("and a restarted level, or its replay, begins as the level did") {
    sitting.tap(keycode::escape);
    sitting.choose("Restart level");
    CHECK(sitting.world().counters == Counters{4, 3, 0});
    sitting.win();
    sitting.choose("Watch replay");
    CHECK(sitting.world().counters == Counters{4, 3, 0});
  }
  SECTION("but another try keeps only the menu's choice") {
    for (int life = 0; life < 3; ++life) {
      sitting.lose_a_life();
    }
    sitting.choose("Try again");
    CHECK(sitting.world().counters == Counters{4, 1, 0});
  }
}

TEST_CASE("each choice in the menu has high scores of its own") {
  FacedSitting sitting;
  sitting.choose_hard();
  sitting.choose("Play");
  sitting.win();
  sitting.choose("Title screen");
  CHECK(sitting.player->standing().best() == 100);

  sitting.open(sitting.pack);
  CHECK(sitting.player->standing() == Standing{});
  sitting.choose_hard();
  CHECK(sitting.player->standing().best() == 100);
  CHECK(sitting.player->standing().reached == 2);
}

TEST_CASE("cards show before their level and after the last, and go by a key, a click or time") {
  const FacedSitting sitting(R"([{"when": "credits", "text": "By us"},
    {"when": "before_level", "level": "./one.json", "ticks": 30},
    {"when": "before_level", "level": "one.json"}, {"when": "ending"}])");
  Player& player = *sitting.player;
  sitting.choose("Play");
  sitting.wait(29);
  CHECK(player.menu().items.size() == 2);
  sitting.wait(2);
  CHECK(player.menu().items.size() == 1);
  CHECK(player.screen() == Screen::card);

  player.handle({.kind = InputEvent::Kind::button, .down = true, .at = {5, 5}});
  player.handle({.kind = InputEvent::Kind::button, .at = {5, 5}});
  REQUIRE(player.screen() == Screen::playing);

  sitting.win_two_levels();
  sitting.win();
  CHECK(player.standing().scores.at(0).won);
  sitting.choose("Continue");
  sitting.choose("Continue");
  CHECK(player.screen() == Screen::card);
  sitting.tap(keycode::escape);
  CHECK(player.screen() == Screen::ended);

  sitting.choose("Title screen");
  sitting.choose("Credits");
  sitting.tap(keycode::enter);
  CHECK(player.screen() == Screen::title);
}

TEST_CASE("the title's music plays at once, and stops for a level that has none") {
  FacedSitting sitting(R"([{"when": "title", "music": "tune.ogg"}])");
  CHECK(sitting.player->playlist().warnings.at(0).code == "missing-file");

  sitting.home.write("tune.ogg", testing::media_file("vorbis.ogg"));
  sitting.open(sitting.pack);
  const auto is_heard = [&] {
    std::vector<std::int16_t> samples(sound_rate / 2);
    sitting.player->mixer.mix(samples);
    sitting.player->mixer.mix(samples);
    return std::any_of(samples.begin(), samples.end(), [](auto sample) { return sample != 0; });
  };
  CHECK(is_heard());
  sitting.choose("Play");
  CHECK_FALSE(is_heard());
}

TEST_CASE("a watched pack whose cards go while one shows returns to the title") {
  FacedSitting sitting(R"([{"when": "before_level", "level": "one.json"}])");
  sitting.open(sitting.pack, {.watch = true});
  sitting.choose("Play");
  sitting.home.write("all.kpack", R"({"format": 1, "kind": "pack", "levels": ["one.json"]})");
  sitting.wait(30);
  CHECK(sitting.player->screen() == Screen::title);
  CHECK(sitting.player->menu().items.at(1).label == "High scores");
}

TEST_CASE("a hosted player keeps nothing") {
  FacedSitting sitting;
  const std::vector<std::string> before = names_in(sitting.home / "data");
  sitting.open(sitting.pack, {.hosted = true});
  sitting.tap('M');
  sitting.choose("Play");
  sitting.win();
  sitting.player->quit();

  CHECK(sitting.player->standing().best() == 100);
  CHECK(names_in(sitting.home / "data") == before);
  CHECK(names_in(sitting.home / "data/scores").empty());
}

TEST_CASE("every row of a long title menu is within any window") {
  const FacedSitting sitting(R"([{"when": "credits"}])");
  Player& player = *sitting.player;
  player.window_size = GENERATE(Vec2{320, 500}, Vec2{560, 300}, Vec2{1280, 720});
  for (const Target& target : player.targets()) {
    CHECK(Rect{{}, player.window_size}.grown(0.5).contains(target.box.min));
    CHECK(Rect{{}, player.window_size}.grown(0.5).contains(target.box.max));
  }
}

TEST_CASE("a side panel stands beside the view, unless it would take a phone's width") {
  const HudLayout layout = side_panel_layout();
  const Vec2 view{240, 320};
  const Rect exact = view_beside_panels(layout, view, {680, 640}, 1);
  CHECK(exact.min == Vec2{0, 0});
  CHECK(exact.max == Vec2{480, 640});

  const Rect sideways = view_beside_panels(layout, view, {667, 375}, 1);
  CHECK(sideways.size().y == Approx(375));
  CHECK(place_hud(layout, sideways, {667, 375}, 1));

  const Rect upright = view_beside_panels(layout, view, {375, 667}, 1);
  CHECK(upright.size().x == Approx(375));
  CHECK_FALSE(place_hud(layout, upright, {375, 667}, 1));
}

TEST_CASE("a HUD is the built-in one if its items are left out, and not if there are none") {
  const auto is_built_in = [](const std::string& hud) {
    const std::string text = R"({"format": 2, "kind": "pack", "levels": [], "hud": )" + hud + "}";
    return face_of(parse_pack(text, "")->pack).hud.is_built_in();
  };
  CHECK(is_built_in(R"({"right": 90})"));
  CHECK_FALSE(is_built_in(R"({"items": []})"));
  CHECK_FALSE(is_built_in(R"({"items": [{"show": "score"}]})"));
}

TEST_CASE("a game's font gives its letters, and the usual fonts those that it lacks") {
  const FontFiles fonts = game_fonts();
  const auto icons = std::make_shared<const std::string>(*read_file(find_font(FontRole::icons)));
  Pictures pictures(fonts);
  const auto width = [&](const char* text) { return text_width(pictures, text, {}); };
  const std::pair usual{width("iii"), width("弾")};

  pictures.use_font(fonts.at(1));
  CHECK(width("iii") != usual.first);
  pictures.use_font(icons);
  CHECK(width("弾") == usual.second);
  pictures.use_font(nullptr);
  CHECK(width("iii") == usual.first);
}

TEST_CASE("a file that letters cannot be drawn from is named for what it is") {
  const std::string font = *game_fonts().at(0);
  CHECK(font_trouble(font).empty());
  CHECK(font_trouble(font.substr(0, font.size() / 2)) == "the font is cut short");
  CHECK(font_trouble(font.substr(0, 5)) == "the font is cut short");
  CHECK(font_trouble("wOF2....").starts_with("it is a WOFF font"));
  CHECK(font_trouble("STARTFONT 2.1").starts_with("it is not a TrueType"));
  const std::string misplaced = testing::source_path("tests/fuzz/seeds/font/misplaced-dict.otf");
  CHECK(font_trouble(read_file(misplaced).value()).starts_with("the font is damaged"));
}

TEST_CASE("a font with any one byte damaged is refused, or draws the letters that it still has") {
  for (const char* name : {"blocks.ttf", "blocks.otf"}) {
    const auto widest_letter = [](const std::string& font) {
      const Typeface typeface({std::make_shared<const std::string>(font)});
      return std::max(typeface.paint(U'H', 10).image.width, typeface.paint(U'Ö', 10).image.width);
    };
    const std::string whole = testing::media_file(name);
    CHECK(Typeface({std::make_shared<const std::string>(whole)}).has(U'Ö'));
    CHECK(widest_letter(whole) > 10);

    for (std::size_t at = 0; at < whole.size(); ++at) {
      std::string damaged = whole;
      damaged[at] = static_cast<char>(damaged[at] ^ 0x7f);
      REQUIRE(widest_letter(damaged) < 400);
    }
  }
}

}  // namespace kasuri
