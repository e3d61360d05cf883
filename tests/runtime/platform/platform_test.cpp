#include <algorithm>
#include <array>
#include <cstdlib>

#include "runtime/game/cues.hpp"
#include "runtime/game/game.hpp"
#include "runtime/platform/renderer.hpp"
#include "runtime/platform/speaker.hpp"
#include "runtime/platform/window.hpp"
#include "runtime/resources/resources.hpp"
#include "runtime/scene/background.hpp"
#include "runtime/scene/lettering.hpp"
#include "runtime/scene/object_picture.hpp"
#include "runtime/scene/overlay.hpp"
#include "runtime/scene/rasterise.hpp"
#include "runtime/stage/load.hpp"
#include "tests/support/catch.hpp"

namespace kasuri {
namespace {

struct OnDisplay {
  std::unique_ptr<AppWindow> window = AppWindow::open({.size = {240, 240}}).value();
  Renderer renderer;
  RenderTexture target;
  Pictures pictures{game_fonts()};
  DrawList list;
};

void draw_one_of_everything(DrawList& list, Pictures& pictures) {
  const Image sprite{2, 2, {{255, 0, 0}, {0, 255, 0}, {0, 0, 255, 128}, {}}};
  const Assets assets{
      {"a.png", {FileKind::image, std::make_shared<const std::string>(encode_png(sprite)), ""}}};
  draw_background(list, pictures, assets, {.art = Backdrop::nebula}, list.visible());

  Vec2 at{30, 30};
  for (const char* category : {"ship", "enemy", "enemy_bullet", "block", "pickup"}) {
    const Parts parts{.category = category,
                      .size = {30, 26},
                      .hitboxes = {{.radius = 12}, {.box = Vec2{20, 9}, .offset = {0, 30}}}};
    draw_object(list, pictures, assets, parts, {at}, {.flash = at.x > 100 ? 0.5 : 0});
    draw_hitboxes(list, {}, parts, {at});
    at.x += 40;
  }

  Parts pictured{.size = {40, 40}};
  pictured.sprite = Sprite{.image = "a.png"};
  pictured.flip = Flip::x;
  draw_object(list, pictures, assets, pictured, {{40, 120}});
  stroke_arrow(list, {80, 100}, {200, 140}, {.width = 2, .style = LineStyle::dash_dot});
  draw_text(list, pictures, "Kasuri かすり", {20, 180}, {.size = 20});
}

TEST_CASE_METHOD(OnDisplay, "GL and the software rasteriser draw the same picture",
                 "[.][display]") {
  list.begin({320, 280}, {{}, 1.3});
  draw_one_of_everything(list, pictures);
  renderer.draw(list, pictures.pages(), target);

  const Image drawn = target.read();
  const Image expected = rasterise(list, pictures, {0, 0, 0});
  REQUIRE(drawn.pixels.size() == expected.pixels.size());

  int differing = 0;
  for (std::size_t i = 0; i < drawn.pixels.size(); ++i) {
    const Color a = drawn.pixels[i];
    const Color b = expected.pixels[i];
    if (std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) > 8) ++differing;
  }
  CHECK(differing < 20);
}

TEST_CASE_METHOD(OnDisplay, "each frame of a sheet that is too large for the GPU is still drawn",
                 "[.][display]") {
  const bool is_wide = GENERATE(true, false);
  const std::array<Color, 3> colors{{{255, 0, 0}, {0, 255, 0}, {0, 0, 255}}};
  AtlasPage page{Image::filled(is_wide ? 180 : 60, is_wide ? 60 : 180, {}), 1, {}};
  for (int y = 0; y < page.texels.height; ++y) {
    for (int x = 0; x < page.texels.width; ++x) {
      page.texels.at(x, y) = colors[static_cast<std::size_t>((is_wide ? x : y) / 60)];
    }
  }
  page.writes.push_back(
      {0, 0, static_cast<float>(page.texels.width), static_cast<float>(page.texels.height)});

  Renderer small(64);
  for (std::size_t frame = 0; frame < colors.size(); ++frame) {
    const float along = 60 * static_cast<float>(frame);
    const float left = is_wide ? along : 0;
    const float top = is_wide ? 0 : along;
    list.begin({120, 120});
    list.quads.push_back({60, 60, 60, 60, 1, 0, left, top, left + 60, top + 60,
                          Color{255, 255, 255}, QuadForm::image});
    small.draw(list, {&page, 1}, target);

    const Image drawn = target.read();
    CHECK(std::count(drawn.pixels.begin(), drawn.pixels.end(), colors[frame]) ==
          std::ssize(drawn.pixels));
  }
}

TEST_CASE_METHOD(OnDisplay, "50,000 bullets with overlays take a handful of draw calls",
                 "[.][display]") {
  auto stage = parse_stage(R"({"format": 1, "rules": 1, "field": {"size": [1920, 1080]},
    "types": {"orb": {"category": "enemy_bullet", "size": [8, 8], "edge": "wrap"},
              "gun": {"category": "enemy", "health_bar": true, "weapons": [{"bullet": "orb",
                      "every": 1, "times": 50, "count": 1000, "spread": 360, "speed": 9}]}},
    "objects": [{"id": "g", "type": "gun", "at": [960, 540]}]})",
                           "crowd.json", ".");
  Game game(std::make_shared<const Stage>(std::move(stage.value())));
  for (int tick = 0; tick < 50; ++tick) {
    game.step();
  }
  list.begin({480, 270}, game.lens({480, 270}));
  game.draw(list, pictures, {.overlays = true});
  renderer.draw(list, pictures.pages(), target);

  CHECK(list.quads.size() > 100'000);
  CHECK(renderer.draw_calls() <= 6);
}

TEST_CASE("the speaker takes sound from the mixer") {
  setenv("ALSOFT_DRIVERS", "null", 1);
  Speaker speaker;
  Mixer mixer;
  mixer.play(cue_clip(Cue::graze));
  speaker.feed(mixer);

  CHECK(speaker.has_device());
  CHECK(mixer.sounds_playing() == 0);
}

}  // namespace
}  // namespace kasuri
