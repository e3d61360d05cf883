#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "art_bench.hpp"
#include "editor/exchange/aseprite/blend.hpp"
#include "tests/support/catch.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

std::string painted(const AsepriteFile& file) {
  ArtBench bench;
  bench.import(file);
  return bench.drawings().front();
}

Color first_pixel(const AsepriteFile& file) {
  ArtBench bench;
  bench.import(file);
  return bench.pictures().front().at(0, 0);
}

}  // namespace

TEST_CASE("cels are drawn where they are, packed, raw or linked, and cut to the canvas") {
  AsepriteFile file(3, 2);
  file.frame().layer().picture({.x = -1, .y = 1}, 3, drawn("rgb/www").pixels);
  file.frame().cel({.x = 2}, 0, little_endian(2, {1, 1}) + little_endian(1, {255, 0, 0, 255}));
  file.frame().cel({.x = 1}, 1, little_endian(2, {0}));
  file.frame().chunk(0x7777, "from a later Aseprite");

  ArtBench bench;
  CHECK(bench.import(file)["size"] == Value(Vec2{3, 2}));
  CHECK(bench.drawings() == Drawings{".../gb.", "..r/...", ".rg/.ww", ".../..."});
  CHECK(bench.has_note("does not know are skipped"));
}

TEST_CASE("a grey pixel has its alpha, and an index has the palette of its frame") {
  AsepriteFile grey(1, 1, 16);
  grey.frame().layer().pixels({}, 1, 1, little_endian(1, {70, 200}));
  CHECK(first_pixel(grey) == Color{70, 70, 70, 200});

  AsepriteFile indexed(3, 1, 8);
  indexed.clear_index = 1;
  indexed.frame().palette({red, green, blue}).layer().pixels({}, 3, 1, little_endian(1, {0, 1, 2}));
  indexed.frame().palette({white}).cel({}, 1, little_endian(2, {0}));

  ArtBench bench;
  bench.import(indexed);
  CHECK(bench.drawings() == Drawings{"r.b", "w.b"});
}

TEST_CASE("the clear index is a colour over a background layer") {
  AsepriteFile file(2, 1, 8);
  file.frame().palette({red, green}).layer({.flags = 9}).pixels({}, 2, 1, little_endian(1, {0, 1}));
  CHECK(painted(file) == "rg");
}

TEST_CASE("an old palette counts to 255 or to 63, and gives way to a new one") {
  const auto with_palette = [](int kind, int level, bool has_new) {
    AsepriteFile file(1, 1, 8);
    file.frame();
    if (has_new) file.palette({white, blue});
    file.chunk(kind, little_endian(2, {1}) + little_endian(1, {1, 1, level, 0, 0}));
    return painted(file.layer().pixels({}, 1, 1, "\1"));
  };
  CHECK(with_palette(0x0004, 255, false) == "r");
  CHECK(with_palette(0x0011, 63, false) == "r");
  CHECK(with_palette(0x000b, 63, false) == "r");
  CHECK(with_palette(0x0004, 255, true) == "b");
}

TEST_CASE("hidden layers, reference layers and the layers of hidden groups are left out") {
  AsepriteFile file(5, 1);
  file.frame().layer({.flags = 0}).layer({.flags = 65});
  file.layer({.flags = 0, .kind = 1}).layer({.kind = 1, .level = 1}).layer({.level = 2});
  file.layer({.kind = 1}).layer({.level = 1}).layer();

  int x = 0;
  for (const int layer : {0, 1, 4, 6, 7}) {
    file.picture({.layer = layer, .x = x++}, 1, {red});
  }
  CHECK(painted(file) == "...rr");
}

TEST_CASE("cels are ordered by layer plus z-index, and then by z-index, with groups counted") {
  const auto top_with = [](int z_index) {
    AsepriteFile file(1, 1);
    file.frame().layer().layer({.kind = 1}).layer({.level = 1});
    return painted(file.picture({.z_index = z_index}, 1, {red}).picture({.layer = 2}, 1, {blue}));
  };
  CHECK(top_with(1) == "b");
  CHECK(top_with(2) == "r");
}

TEST_CASE("the header says whether the opacity of layers and of groups counts") {
  const auto alpha_with = [](int flags) {
    AsepriteFile file(1, 1);
    file.flags = flags;
    file.frame().layer({.kind = 1, .opacity = 51}).layer({.level = 1, .opacity = 85});
    return static_cast<int>(first_pixel(file.picture({.layer = 1, .opacity = 150}, 1, {red})).a);
  };
  CHECK(alpha_with(0) == 150);
  CHECK(alpha_with(1) == 150 / 3);
  CHECK(alpha_with(3) == 150 / 3 / 5);
}

TEST_CASE("a tilemap's tiles are flipped as their bits say, and tile 0 is empty") {
  std::string tiles(16, '\xff');
  for (const Color color : drawn("rg/bw").pixels) {
    tiles += little_endian(1, {color.r, color.g, color.b, color.a});
  }
  const std::string packed = stored_zlib(tiles);

  constexpr std::int64_t x = 0x80000000;
  constexpr std::int64_t y = 0x40000000;
  constexpr std::int64_t diagonal = 0x20000000;
  AsepriteFile file(12, 2);
  file.frame().chunk(0x2023, little_endian(4, {0, 6, 2}) + little_endian(2, {2, 2}) +
                                 std::string(18, '\0') + little_endian(4, {std::ssize(packed)}) +
                                 packed);
  file.layer({.kind = 2})
      .cel({}, 3,
           little_endian(2, {6, 1, 32}) + little_endian(4, {0x1fffffff, x, y, diagonal}) +
               std::string(10, '\0') +
               stored_zlib(little_endian(4, {1, 1 + x, 1 + y, 1 + diagonal, 1 + diagonal + x, 0})));
  CHECK(painted(file) == "rggrbwrbbr../bwwbrggwwg..");
}

TEST_CASE("each blend mode of one channel is within a step of its formula") {
  using sprites::BlendMode;
  const auto hard = [](double b, double s) {
    return s <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s);
  };

  for (const int below : {10, 60, 140, 230}) {
    for (const int above : {20, 100, 170, 250}) {
      const double b = below / 255.0;
      const double s = above / 255.0;
      const double root = b <= 0.25 ? 16 * b * b * b - 12 * b * b + 4 * b : std::sqrt(b);
      const double soft = s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (root - b);
      const std::array<std::pair<int, double>, 15> formulas{{{0, s},
                                                             {1, b * s},
                                                             {2, b + s - b * s},
                                                             {3, hard(s, b)},
                                                             {4, std::min(b, s)},
                                                             {5, std::max(b, s)},
                                                             {6, b / (1 - s)},
                                                             {7, 1 - (1 - b) / s},
                                                             {8, hard(b, s)},
                                                             {9, soft},
                                                             {10, std::abs(b - s)},
                                                             {11, b + s - 2 * b * s},
                                                             {16, b + s},
                                                             {17, b - s},
                                                             {18, b / s}}};

      for (const auto& [mode, share] : formulas) {
        CAPTURE(mode, below, above);
        const Color result = blended({static_cast<std::uint8_t>(below), 0, 0, 255},
                                     {static_cast<std::uint8_t>(above), 0, 0, 255},
                                     static_cast<BlendMode>(mode), 255);
        CHECK(std::abs(result.r - 255 * std::clamp(share, 0.0, 1.0)) <= 1);
      }
    }
  }
}

TEST_CASE("hue, saturation, colour and luminosity each take their part from the upper layer") {
  const auto mixed = [](int mode) {
    AsepriteFile file(1, 1);
    file.frame().layer().layer({.blend_mode = mode});
    return first_pixel(
        file.picture({}, 1, {{140, 120, 100, 255}}).picture({.layer = 1}, 1, {{40, 80, 120, 255}}));
  };
  const auto is_near = [](Color color, double r, double g, double b) {
    return std::abs(color.r - r) <= 1 && std::abs(color.g - g) <= 1 && std::abs(color.b - b) <= 1;
  };

  // Their luminosities are 123.8 and 72.4, and their saturations 40 and 80.
  CHECK(is_near(mixed(12), 107.6, 127.6, 147.6));
  CHECK(is_near(mixed(13), 156.2, 116.2, 76.2));
  CHECK(is_near(mixed(14), 91.4, 131.4, 171.4));
  CHECK(is_near(mixed(15), 88.6, 68.6, 48.6));
}

TEST_CASE("a blend mode has no effect over nothing") {
  AsepriteFile file(1, 1);
  CHECK(painted(file.frame().layer({.blend_mode = 1}).picture({}, 1, {red})) == "r");
}

TEST_CASE("a tag is written out in its direction, as often as it repeats") {
  AsepriteFile file = aseprite_of({"r", "g", "b"});
  file.tags({{"forward", 0, 2},
             {"reverse", 0, 2, 1},
             {"both", 0, 2, 2},
             {"back first", 0, 2, 3},
             {"twice", 1, 2, 0, 2},
             {"one way", 0, 2, 2, 1},
             {"three ways", 0, 2, 2, 3},
             {"still", 1, 1, 2},
             {"forward", 2, 9},
             {"endless", 0, 2, 0, 65535}});

  ArtBench bench;
  bench.import(file);
  CHECK(bench.drawings("forward") == Drawings{"r", "g", "b"});
  CHECK(bench.drawings("reverse") == Drawings{"b", "g", "r"});
  CHECK(bench.drawings("both") == Drawings{"r", "g", "b", "g"});
  CHECK(bench.drawings("back first") == Drawings{"b", "g", "r", "g"});
  CHECK(bench.drawings("twice") == Drawings{"g", "b", "g", "b"});
  CHECK(bench.drawings("one way") == Drawings{"r", "g", "b"});
  CHECK(bench.drawings("three ways") == Drawings{"r", "g", "b", "g", "r", "g", "b"});
  CHECK(bench.drawings("still") == Drawings{"g"});
  CHECK(bench.drawings("forward_2") == Drawings{"b"});
  CHECK(bench.drawings("endless").size() == 3);

  CHECK(bench.at("/clips/both/loop").flag(true));
  CHECK_FALSE(bench.at("/clips/twice/loop").flag(true));
  CHECK(bench.has_note("too many repeats"));
}

TEST_CASE("no frame starts more than a tick from its time, however short the frames are") {
  for (const int length : {1, 10, 17, 25, 41, 0}) {
    AsepriteFile file(1, 1);
    for (int i = 0; i < 60; ++i) {
      file.frame(length);
      if (i == 0) file.layer();
      file.picture({}, 1, {{static_cast<std::uint8_t>(i), 0, 0, 255}});
    }

    ArtBench bench;
    bench.import(file);
    const std::vector<Image> pictures = bench.pictures();
    const std::vector<int> ticks = bench.ticks();
    const double each = (length == 0 ? 100 : length) * 0.06;
    CAPTURE(length);

    int start = 0;
    for (std::size_t i = 0; i < ticks.size(); ++i) {
      CHECK(std::abs(start - pictures[i].at(0, 0).r * each) <= 1);
      start += ticks[i];
    }
    CHECK(std::abs(start - 60 * each) <= 1.5);
    CHECK((ticks.size() == 60) == (each >= 1));
    CHECK(bench.has_note("shorter than a tick") == (each < 1));
  }
}

TEST_CASE("a slice is a box from its first key until its width is 0, and other frames have none") {
  AsepriteFile file = aseprite_of(Drawings(5, "rrrr/rrrr"));
  file.slice("sword", {{1, 0, 0, 1, 2}, {3, 1, 0, 2, 2}, {4, 0, 0, 0, 0}});

  ArtBench bench;
  bench.import(file);
  CHECK(art_json(bench.hitboxes()) == art_json(R"([[],
    [{"name": "sword", "box": [1, 2], "offset": [-1.5, 0]}],
    [{"name": "sword", "box": [1, 2], "offset": [-1.5, 0]}],
    [{"name": "sword", "box": [2, 2]}], []])"));
}

TEST_CASE("clips are chosen for occasions by the words of their tags") {
  AsepriteFile file = aseprite_of({"r"});
  file.tags(
      {{"Attack_left"}, {"get-up"}, {"heroIdle2"}, {"bank right"}, {"HURT"}, {"Death"}, {"white"}});

  ArtBench bench;
  CHECK(bench.import(file)["clip_for"] == art_json(R"({"idle": "heroIdle2", "right": "bank right",
    "fire": "Attack_left", "hit": "HURT", "die": "Death"})"));
}

TEST_CASE("an .aseprite file is known by its contents, and refused wherever it is cut off") {
  const std::string bytes = aseprite_of({"rg", "gb"}).tags({{"walk", 0, 1}}).bytes();
  const ArtBench bench;
  CHECK(bench.refusal("misnamed.png", bytes) == "accepted");

  for (std::size_t size = 6; size < bytes.size(); size += 5) {
    CHECK(says(bench.refusal("part.ase", bytes.substr(0, size)), "cut off"));
  }
}

TEST_CASE("an .aseprite file that promises too much is refused by its sizes alone") {
  const ArtBench bench;
  CHECK(says(bench.refusal("a.ase", AsepriteFile(9000, 1).frame().bytes()), "8192 at most"));
  CHECK(says(bench.refusal("a.ase", AsepriteFile(8000, 8000).frame().bytes()), "the limit is"));

  AsepriteFile vast(1, 1);
  vast.frame().layer().pixels({}, 65535, 65535, "");
  CHECK(says(bench.refusal("a.ase", vast.bytes()), "a cel has more than"));

  AsepriteFile linked(1, 1);
  linked.frame().layer().pixels({}, 4000, 4000, "");
  for (int i = 0; i < 20; ++i) {
    linked.frame().cel({}, 1, little_endian(2, {0}));
  }
  CHECK(says(bench.refusal("a.ase", linked.bytes()), "over all frames"));

  AsepriteFile lying(1, 1);
  lying.frame().layer({.name = "Ink"}).pixels({}, 2, 2, "four");
  CHECK(
      says(bench.refusal("a.ase", lying.bytes()), "frame 1: the cel of layer \"Ink\" has too few"));
}
