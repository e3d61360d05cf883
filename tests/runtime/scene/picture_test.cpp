#include <algorithm>
#include <set>

#include "runtime/scene/background.hpp"
#include "runtime/scene/object_picture.hpp"
#include "runtime/scene/rasterise.hpp"
#include "shared/format/json.hpp"
#include "shared/geometry/hash.hpp"
#include "tests/support/catch.hpp"

namespace kasuri {
namespace {

constexpr Color pure_red{255, 0, 0};
constexpr Color pure_green{0, 255, 0};
constexpr Color pure_blue{0, 0, 255};
constexpr Color pure_white{255, 255, 255};

Assets assets_with(const Image& image) {
  return {{"a.png", {FileKind::image, std::make_shared<const std::string>(encode_png(image)), ""}}};
}

Assets four_colours() {
  return assets_with({2, 2, {pure_red, pure_green, pure_blue, pure_white}});
}

Parts sprite_parts() {
  Parts parts;
  parts.sprite = Sprite{.image = "a.png"};
  return parts;
}

/// In a picture of 32 by 32.
Image picture_of(Pictures& pictures, const Assets& assets, const Parts& parts,
                 const Pose& pose = {}, const ObjectLook& look = {}) {
  DrawList list;
  list.begin({32, 32});
  draw_object(list, pictures, assets, parts, moved_to(pose, {16, 16}), look);
  return rasterise(list, pictures);
}

std::uint64_t picture_hash(const Image& image) {
  return hash_text({reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size() * 4});
}

TEST_CASE("an image survives being written and read") {
  const Image image{2, 1, {{10, 20, 30, 40}, pure_white}};
  const auto read = decode_image(encode_png(image), "a.png");

  REQUIRE(read);
  CHECK(read->width == 2);
  CHECK(read->pixels == image.pixels);
}

TEST_CASE("an image is refused by its header when a side is above the limit") {
  std::string png = encode_png(Image::filled(1, 1, pure_red));
  png.replace(16, 4, std::string("\0\1\0\0", 4));
  const auto read = decode_image(png, "vast.png");

  REQUIRE_FALSE(read);
  CHECK(describe(read.error()) ==
        "vast.png: error: the image is 65536 x 1 pixels, but a side can be 8192 at most");
}

TEST_CASE("an image that is missing or cut off shows a placeholder, and the latter a warning") {
  Pictures pictures;
  Assets cut = four_colours();
  cut["a.png"].bytes = std::make_shared<const std::string>(cut["a.png"].bytes->substr(0, 40));
  const Image missing = picture_of(pictures, {}, sprite_parts());

  CHECK(missing.at(16, 16).a > 200);
  CHECK(picture_of(pictures, cut, sprite_parts()).pixels == missing.pixels);
  REQUIRE(pictures.image_problems(cut).size() == 1);
  CHECK(pictures.image_problems(cut)[0].file == "a.png");
}

TEST_CASE("a sprite flips, takes a tint and faces its way") {
  Pictures pictures;
  Parts parts = sprite_parts();
  const auto top_left = [&](const Pose& pose = {}) {
    return picture_of(pictures, four_colours(), parts, pose).at(10, 10);
  };
  CHECK(top_left() == pure_red);

  SECTION("flipped") {
    parts.flip = Flip::x;
    CHECK(top_left() == pure_green);
    parts.flip = Flip::xy;
    CHECK(top_left() == pure_white);
  }
  SECTION("tinted") {
    parts.tint = Color{128, 255, 255};
    CHECK(top_left() == Color{128, 0, 0});
  }
  SECTION("facing right") {
    CHECK(top_left({.velocity = {3, 0}}) == pure_red);
    parts.front = parts_of(Value::record({{"face", true}})).front;
    CHECK(top_left({.velocity = {3, 0}}) == pure_blue);
  }
}

TEST_CASE("a sheet's frames follow time or damage, and never bleed into each other") {
  Pictures pictures;
  Parts parts = sprite_parts();
  parts.sprite = Sprite{.image = "a.png", .columns = 2, .rows = 2, .every = 5, .smooth = true};
  const auto corner = [&](const Pose& pose, const ObjectLook& look = {}) {
    return picture_of(pictures, four_colours(), parts, pose, look).at(23, 23);
  };

  CHECK(corner({.age = 4}) == pure_red);
  CHECK(corner({.age = 5}) == pure_green);
  CHECK(corner({.age = 10}) == pure_blue);
  CHECK(corner({.age = 20}) == pure_red);

  parts.sprite->by_health = true;
  CHECK(corner({.age = 7}, {.health = 1}) == pure_red);
  CHECK(corner({}, {.health = 0.75}) == pure_green);
  CHECK(corner({}, {.health = 0.25}) == pure_white);
}

TEST_CASE("a changed image shows as soon as it is loaded again") {
  Pictures pictures;
  const auto middle = [&](Color color) {
    return picture_of(pictures, assets_with(Image::filled(4, 4, color)), sprite_parts()).at(16, 16);
  };

  CHECK(middle(pure_red) == pure_red);
  CHECK(middle(pure_green) == pure_green);
}

TEST_CASE("a fine pattern that is drawn small turns grey, and does not shimmer") {
  Image stripes = Image::filled(1200, 1200, {0, 0, 0});
  for (std::size_t i = 0; i < stripes.pixels.size(); i += 2) {
    stripes.pixels[i] = pure_white;
  }
  Pictures pictures;

  CHECK(picture_of(pictures, assets_with(stripes), sprite_parts()).at(13, 13).r ==
        Approx(128).margin(2));
}

TEST_CASE("every built-in picture is its own, and has a body") {
  Pictures pictures;
  std::set<std::uint64_t> seen;
  Parts parts;
  parts.size = {24, 24};
  parts.tint = pure_green;
  for (int art = static_cast<int>(Art::ship); art <= static_cast<int>(Art::box); ++art) {
    parts.art = static_cast<Art>(art);
    const Image image = picture_of(pictures, {}, parts);
    CHECK(image.at(16, 16).a > 200);
    CHECK(seen.insert(picture_hash(image)).second);
  }
}

TEST_CASE("automatic art goes by the category, or else by the hitbox") {
  const auto art = [](const char* category, Hitbox hitbox = {.radius = 4}) {
    return art_of({.category = category, .hitboxes = {std::move(hitbox)}});
  };

  CHECK(art("ship") == Art::ship);
  CHECK(art("block") == Art::brick);
  CHECK(art("rock") == Art::circle);
  CHECK(art("wall", {.box = Vec2{4, 4}}) == Art::box);
}

TEST_CASE("a brick shows each of its first three hits") {
  Pictures pictures;
  std::set<std::uint64_t> seen;
  for (const double health : {1.0, 0.75, 0.5, 0.25}) {
    const Parts brick{.category = "block", .size = {32, 16}};
    CHECK(
        seen.insert(picture_hash(picture_of(pictures, {}, brick, {}, {.health = health}))).second);
  }
}

TEST_CASE("a background keeps within its area, and covers it") {
  Pictures pictures;
  DrawList list;
  list.begin({120, 120});
  draw_background(list, pictures, {}, {.art = GENERATE(Backdrop::nebula, Backdrop::grid)},
                  {{20, 20}, {100, 100}});

  const Image image = rasterise(list, pictures);
  CHECK(std::count_if(image.pixels.begin(), image.pixels.end(),
                      [](Color c) { return c.a == 255; }) == std::ptrdiff_t{80} * 80);
  CHECK(image.at(16, 60).a == 0);
}

TEST_CASE("a layer repeats, and moves by its share of the scroll") {
  Image halves = Image::filled(16, 1, pure_red);
  std::fill(halves.pixels.begin() + 8, halves.pixels.end(), pure_blue);
  const auto first_pixels = [&](double parallax, double camera) {
    Pictures pictures;
    DrawList list;
    list.begin({32, 2}, {{camera, 0}});
    draw_background(list, pictures, assets_with(halves),
                    {.art = Backdrop::plain, .layers = {{.image = "a.png", .parallax = parallax}}},
                    list.visible(), {camera, 0});
    const Image image = rasterise(list, pictures);
    CHECK(image.at(4, 0) == image.at(20, 1));
    return image.at(4, 0);
  };

  CHECK(first_pixels(1, 0) == pure_red);
  CHECK(first_pixels(1, 8) == pure_blue);
  CHECK(first_pixels(0, 8) == pure_red);
  CHECK(first_pixels(0.5, 16) == pure_blue);
}

TEST_CASE("pictures that are no longer used do not pile up") {
  Pictures pictures;
  for (std::uint8_t shade = 0; shade < 12; ++shade) {
    CHECK(pictures.image(assets_with(Image::filled(700, 700, {shade, 0, 0})), "a.png"));
    for (int frame = 0; frame < 60; ++frame) {
      pictures.trim();
    }
    CHECK(pictures.pages().size() <= 1);
  }
}

}  // namespace
TEST_CASE("a frame shows its region, its cell, or else what the sprite would") {
  Pictures pictures;
  const Parts parts = parts_of(
      parse_json(
          R"({"size": [32, 32], "sprite": {"image": "a.png", "columns": 2, "rows": 2, "frames": 1},
    "clips": {"a": {"frames": [{"ticks": 1, "region": [1, 0, 1, 1]}, {"ticks": 1, "cell": 2}, {"ticks": 1}]}}})",
          "a")
          .value()
          .value);
  const auto shown = [&](double age) {
    return picture_of(pictures, four_colours(), parts, {.age = age}).at(16, 16);
  };
  CHECK(shown(0) == pure_green);
  CHECK(shown(1) == pure_blue);
  CHECK(shown(2) == pure_red);
}

TEST_CASE("a block with a polygon and no art is drawn as that polygon, with no seams") {
  Pictures pictures;
  const Parts parts = parts_of(parse_json(R"({"category": "block",
    "hitboxes": [{"polygon": [[-14, -14], [0, 0], [14, -14], [14, 14], [-14, 14]]}]})",
                                          "a")
                                   .value()
                                   .value);
  const Image image = picture_of(pictures, {}, parts);
  CHECK(image.at(16, 6).a == 0);
  for (int x = 5; x < 27; ++x) {
    CHECK(image.at(x, 22) == image.at(5, 22));
    CHECK(image.at(x, 22).a == 255);
  }
}

}  // namespace kasuri
