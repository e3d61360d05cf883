#include "runtime/media/draw_list.hpp"

#include <cmath>
#include <numbers>
#include <set>

#include "runtime/resources/resources.hpp"
#include "runtime/scene/lettering.hpp"
#include "runtime/scene/overlay.hpp"
#include "runtime/scene/rasterise.hpp"
#include "tests/support/catch.hpp"

namespace kasuri {
namespace {

double inked_area(const DrawList& list, const Pictures& pictures = Pictures()) {
  double area = 0;
  for (const Color pixel : rasterise(list, pictures).pixels) {
    area += pixel.a / 255.0;
  }
  return area;
}

TEST_CASE("a view is letterboxed in the middle of a target of another shape") {
  const Lens lens = lens_to_fit({{100, 200}, {580, 840}}, {{}, {1920, 1280}});

  CHECK(lens.to_target({100, 200}) == Vec2{480, 0});
  CHECK(lens.to_target({580, 840}) == Vec2{1440, 1280});
  CHECK(lens.to_field({960, 640}) == Vec2{340, 520});
}

TEST_CASE("a circle covers its own area, with smooth edges") {
  DrawList list;
  list.begin({64, 64}, {{}, 2});
  fill_circle(list, {15.3, 16.1}, 10, {});

  CHECK(inked_area(list) == Approx(std::numbers::pi * 20 * 20).epsilon(0.005));
}

TEST_CASE("an outline keeps its width at any zoom, and lies inside its shape") {
  const double zoom = GENERATE(0.5, 1.0, 4.0);
  DrawList list;
  list.begin({60, 60}, {{}, zoom});
  stroke_box(list, {Vec2{10, 10} / zoom, Vec2{50, 50} / zoom}, {.width = 2});

  CHECK(inked_area(list) == Approx(40 * 40 - 36 * 36));
  CHECK(rasterise(list, Pictures()).at(9, 30).a == 0);
}

TEST_CASE("each line style inks the share of a line that its dashes say") {
  const auto style = static_cast<std::size_t>(GENERATE(0, 1, 2, 3, 4));
  const Dashes dashes = line_dashes[style];
  DrawList list;
  list.begin({720, 8});
  stroke_line(list, {0, 4}, {720, 4}, {.width = 2, .style = static_cast<LineStyle>(style)});

  const double share = (dashes.first_end + dashes.second_end - dashes.second_start) / dashes.period;
  CHECK(inked_area(list) == Approx(720 * 2 * share).epsilon(0.02));
}

TEST_CASE("what lies outside the target is left out") {
  DrawList list;
  list.begin({100, 100});
  fill_circle(list, {-20, 50}, 10, {});
  fill_box(list, {{110, 0}, {120, 100}}, {});
  stroke_line(list, {-50, -50}, {500, -50}, {});

  CHECK(list.quads.empty());
}

TEST_CASE("edges stay exact at the far end of the largest field, seen closely") {
  DrawList list;
  list.begin({40, 40}, {{999'999, 999'999}, 64});
  fill_box(list, {{0, 0}, {999'999.25, 999'999.5}}, {});

  CHECK(inked_area(list) == Approx(16 * 32));
}

TEST_CASE("no two categories are outlined alike, and those that meet differ in line style") {
  std::set<std::pair<std::string, LineStyle>> looks;
  const auto stroke = [](const char* name) { return category_stroke({}, name); };
  for (const char* name : {"ship", "ship_bullet", "enemy", "enemy_bullet", "option", "ball", "bar",
                           "block", "pickup", "weak_spot"}) {
    CHECK(looks.emplace(color_text(stroke(name).color), stroke(name).style).second);
  }

  CHECK(stroke("ship").style != stroke("enemy").style);
  CHECK(stroke("ship").style != stroke("enemy_bullet").style);
  CHECK(stroke("ship_bullet").style != stroke("enemy").style);
  CHECK(stroke("ball").style != stroke("bar").style);
  CHECK(stroke("ball").style != stroke("block").style);
}

TEST_CASE("a level can choose a category's colour") {
  Settings settings;
  settings.categories = {{"ship", {Color{1, 2, 3}}}};

  CHECK(category_stroke(settings, "ship").color == Color{1, 2, 3});
}

TEST_CASE("an overlay is exactly what collides, flipped and scaled") {
  Parts parts;
  parts.hitboxes = {{.radius = 5, .offset = {10, 0}}};
  parts.flip = Flip::x;
  parts.scale = 2;
  DrawList list;
  list.begin({80, 40});
  draw_hitboxes(list, {}, parts, {{50, 20}});

  const Image image = rasterise(list, Pictures());
  for (int y = 0; y < 40; ++y) {
    for (int x = 0; x < 80; ++x) {
      const double distance = length(Vec2{x + 0.5, y + 0.5} - Vec2{30, 20}) - 10;
      if (std::abs(distance) > 0.5) REQUIRE((image.at(x, y).a > 0) == (distance < 0));
    }
  }
}

TEST_CASE("a bar's bands are as wide as their weights say") {
  Parts bar;
  bar.hitboxes = {{.box = Vec2{60, 10}}};
  bar.zones = {{1, Bounce::reverse}, {4, Bounce::reflect}, {1, Bounce::reverse}};
  DrawList list;
  list.begin({100, 100});
  draw_zones(list, bar, {{50, 50}});

  const Image image = rasterise(list, Pictures());
  const auto is_warm = [&image](int x) { return image.at(x, 51).r > image.at(x, 51).b; };
  CHECK(is_warm(29));
  CHECK_FALSE(is_warm(30));
  CHECK_FALSE(is_warm(69));
  CHECK(is_warm(70));
}

TEST_CASE("Japanese is lettered with its own glyphs") {
  Pictures pictures(game_fonts());
  const auto area = [&pictures](const char* text) {
    DrawList list;
    list.begin({40, 40});
    draw_text(list, pictures, text, {4, 20}, {.size = 24});
    return inked_area(list, pictures);
  };

  CHECK(area("一") > 10);
  CHECK(area("幕") > 3 * area("一"));
}

TEST_CASE("long text is cut or wrapped to its width") {
  Pictures pictures(game_fonts());
  const std::string text = "one two three four five six seven";

  CHECK(text_width(pictures, text, {}) > 100);
  CHECK(text_width(pictures, text, {.max_width = 100}) <= 100);

  std::string joined;
  for (const std::string& line : wrap_lines(pictures, text, {}, 100)) {
    CHECK(text_width(pictures, line, {}) <= 100);
    joined += line + " ";
  }
  CHECK(joined == text + " ");
}

TEST_CASE("with no font, text is left out") {
  Pictures pictures({std::make_shared<const std::string>(1000, 'x')});
  DrawList list;
  list.begin({40, 40});
  draw_text(list, pictures, "score", {4, 20}, {});

  CHECK(list.quads.empty());
}

}  // namespace
}  // namespace kasuri
