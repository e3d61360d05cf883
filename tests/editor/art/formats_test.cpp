#include <fmt/core.h>

#include <array>

#include "art_bench.hpp"
#include "tests/support/catch.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

struct GifPart {
  std::string rows;  ///< As for drawn(), in the file's order.
  int x = 0;
  int disposal = 1;
  int hundredths = 5;
  bool interlaced = false;
};

/// With codes of 8 bits, each of which is an index, or else those that are given.
std::string gif_of(int width, int height, const std::vector<GifPart>& parts,
                   const std::string& codes = {}) {
  std::string gif = "GIF89a" + little_endian(2, {width, height}) + little_endian(1, {0x82, 3, 0}) +
                    little_endian(3, {0x0000ff, 0x00ff00, 0xff0000, 0xffffff, 0, 0, 0, 0});
  gif += "!\xff\x0bNETSCAPE2.0" + little_endian(1, {3, 1, 0, 0, 0});

  for (const GifPart& part : parts) {
    std::string data = "\x80" + codes;
    for (const char letter : codes.empty() ? part.rows : "") {
      if (letter != '/') data += static_cast<char>(std::string_view("rgbw.").find(letter));
    }
    const Image picture = drawn(part.rows);
    gif += "!\xf9\x04" + little_endian(1, {part.disposal * 4 + 1, part.hundredths, 0, 4, 0});
    gif += "," + little_endian(2, {part.x, 0, picture.width, picture.height});
    gif += little_endian(1, {part.interlaced ? 0x40 : 0, 7, std::ssize(data) + 1}) + data;
    gif += little_endian(1, {0x81, 0});
  }
  return gif + ";";
}

/// Each cell has a blob in it, of a size that varies.
Image blob_sheet(sprites::SheetGrid grid, int columns, int rows, int count,
                 Color ground = sprites::no_color) {
  const sprites::Area last = grid.cell(columns - 1, rows - 1);
  Image sheet =
      Image::filled(last.x + last.width + grid.margin, last.y + last.height + grid.margin, ground);
  for (int i = 0; i < count; ++i) {
    const sprites::Area cell = grid.cell(i % columns, i / columns);
    sprites::paste(sheet, Image::filled(cell.width - 2 * (i % 3), cell.height - 2 * (i % 2), red),
                   cell.x + i % 3, cell.y + i % 2);
  }
  return sheet;
}

}  // namespace

TEST_CASE("a GIF's frames are kept, cleared or undone as each says") {
  ArtBench bench;
  bench.folder.write(
      "a.gif", gif_of(4, 1, {{"rr"}, {"g.", 1, 3}, {"b", 2, 1, 0}, {".w", 1, 2, 20}, {"ggg", 3}}));
  bench.import("a.gif");

  CHECK(bench.drawings() == Drawings{"rr..", "rg..", "rrb.", "rrw.", "r..g"});
  CHECK(bench.ticks() == std::vector{3, 3, 6, 12, 3});
  CHECK(bench.at("/clips/default/loop").flag(true));
}

TEST_CASE("a GIF's rows may be interlaced, and a code may stand for the phrase that it ends") {
  ArtBench bench;
  bench.folder.write("a.gif", gif_of(1, 5, {{"r/g/b/w/r", 0, 2, 5, true}, {"."}}));
  bench.import("a.gif");
  CHECK(bench.drawings().front() == "r/w/b/r/g");

  // Code 130 is "rg", and 132 is the phrase that reading it makes: "rgr".
  bench.folder.write("b.gif",
                     gif_of(7, 1, {{"......."}, {"......."}}, little_endian(1, {0, 1, 130, 132})));
  bench.import("b.gif");
  CHECK(bench.drawings().front() == "rgrgrgr");
}

TEST_CASE("a GIF that is cut off, damaged or vast is refused") {
  const ArtBench bench;
  const std::string gif = gif_of(2, 1, {{"rr"}, {"gg"}, {"bb"}});
  for (std::size_t size = 6; size < gif.size(); ++size) {
    CHECK(says(bench.refusal("a.gif", gif.substr(0, size)), "cut off"));
  }
  CHECK(says(bench.refusal("a.gif", gif_of(2, 1, {{"rr"}, {"rr"}}, "\xf0")),
             "frame 1: its pixels are damaged"));
  CHECK(says(bench.refusal("a.gif", gif_of(8000, 8000, {{"r"}, {"g"}})), "the limit is"));
}

TEST_CASE("Aseprite's JSON keeps the file's order, with its lengths, tags and slices") {
  ArtBench bench;
  bench.folder.write("hero.png", encode_png(drawn("rgb")));
  bench.folder.write("hero.json", R"({"frames": {
    "hero 9": {"frame": {"x": 2, "y": 0, "w": 1, "h": 1}, "duration": 50,
               "spriteSourceSize": {"x": 1, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 2, "h": 2}},
    "hero 10": {"frame": {"x": 0, "y": 0, "w": 2, "h": 1}, "duration": 200,
               "spriteSourceSize": {"x": 0, "y": 1, "w": 2, "h": 1}, "sourceSize": {"w": 2, "h": 2}}},
    "meta": {"scale": "1",
      "frameTags": [{"name": "go", "from": 0, "to": 1, "direction": "pingpong", "repeat": "2"}],
      "slices": [{"name": "toe", "keys": [{"frame": 1, "bounds": {"x": 0, "y": 1, "w": 2, "h": 1}}]}]}})");
  bench.import("hero.json");

  CHECK(bench.drawings("go") == Drawings{".b/..", "../rg", ".b/.."});
  CHECK(bench.ticks("go") == std::vector{3, 12, 3});
  CHECK(art_json(bench.hitboxes("go")) ==
        art_json(R"([[], [{"name": "toe", "box": [2, 1], "offset": [0, 0.5]}], []])"));
  CHECK(bench.art.notes.empty());
}

TEST_CASE("a sheet whose frames have been sorted by name says so") {
  ArtBench bench;
  bench.folder.write("a.png", encode_png(drawn("rg")));
  bench.folder.write("a.json", R"({"frames": {
    "a 10.ase": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 50},
    "a 2.ase": {"frame": {"x": 1, "y": 0, "w": 1, "h": 1}, "duration": 50}}})");
  bench.import("a.json");

  CHECK(bench.drawings() == Drawings{"r", "g"});
  CHECK(bench.has_note("not that of their numbers"));
}

TEST_CASE("TexturePacker's frames are turned back, and its animations are clips") {
  ArtBench bench;
  bench.folder.write("pages/a.png", encode_png(drawn("wr/.g/.b")));
  bench.folder.write("a.json", R"({"frames": [
    {"filename": "x", "frame": {"x": 0, "y": 0, "w": 3, "h": 2}, "rotated": true}],
    "animations": {"spin": ["x", "elsewhere", "x"]}, "meta": {"image": "pages\\a.png"}})");
  bench.import("a.json");

  CHECK(bench.drawings("spin") == Drawings{"rgb/w..", "rgb/w.."});
  CHECK(bench.has_note("not in this sheet"));
}

TEST_CASE("Phaser's pages are one sheet, whose frames make clips by their names and numbers") {
  const auto frame = [](const char* name, int x) {
    return fmt::format(R"({{"filename": "{}", "frame": {{"x": {}, "y": 0, "w": 1, "h": 1}}}})",
                       name, x);
  };

  ArtBench bench;
  bench.folder.write("one.png", encode_png(drawn("rg")));
  bench.folder.write("two.png", encode_png(drawn("bw")));
  bench.folder.write(
      "a.json", fmt::format(R"({{"textures": [{{"image": "one.png", "frames": [{}, {}]}},
    {{"image": "C:/art/two.png", "frames": [{}, {}]}}]}})",
                            frame("walk/10.png", 0), frame("idle.png", 1), frame("walk/2.png", 0),
                            frame("walk/3.png", 1)));
  bench.import("a.json");

  CHECK(bench.drawings("walk") == Drawings{"b", "w", "r"});
  CHECK(bench.drawings("idle") == Drawings{"g"});
}

TEST_CASE("a fault in a JSON sheet is reported with its place") {
  const ArtBench bench;
  bench.folder.write("a.png", encode_png(drawn("rg")));
  CHECK(
      says(bench.refusal("a.json",
                         "{\"frames\": [\n{\"frame\": {\"x\": 1, \"y\": 0, \"w\": 2, \"h\": 1}}]}"),
           "a.json:2:11: error: frames[0].frame lies outside the image, which is 2 x 1"));
  CHECK(says(bench.refusal("a.json", R"({"frames": [{"frame": {"x": 1}}]})"),
             "needs a number for \"y\""));
  CHECK(
      says(bench.refusal("b.json", R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}]})"),
           "b.png"));
  CHECK(says(bench.refusal("a.json", R"({"frames": []})"), "has no frames"));
}

TEST_CASE("one numbered file brings its run, in the order of the numbers, and later ones too") {
  ArtBench bench;
  bench.folder.write("run_10.png", encode_png(drawn("bbb")));
  bench.folder.write("run_9.png", encode_png(drawn("g")));
  bench.folder.write("run_8.png", encode_png(drawn("rrr")));
  bench.folder.write("jump_9.png", encode_png(drawn("www")));

  bench.import("run_9.png", {.milliseconds = 50});
  CHECK(bench.art.name == "run");
  CHECK(bench.drawings() == Drawings{"rrr", ".g.", "bbb"});
  CHECK(bench.has_note("a smaller frame is centred"));

  bench.folder.write("run_11.png", encode_png(drawn("www")));
  bench.update();
  CHECK(bench.ticks() == std::vector{3, 3, 3, 3});

  const auto chosen =
      sprites::source_of_frames({bench.folder / "run_11.png", bench.folder / "run_8.png"});
  bench.import("run_8.png", chosen.options);
  CHECK(bench.drawings() == Drawings{"rrr", "www"});
}

TEST_CASE("each run in a folder is a clip, and sheets that were imported are no frames") {
  ArtBench bench;
  for (const char* name : {"idle1.png", "idle2.png", "Walk/01.png", "Walk/02.png", "Walk/03.png"}) {
    bench.folder.write(name, encode_png(drawn("r")));
  }
  bench.folder.write("._idle1.png", "not a picture");

  bench.import(".");
  bench.import(".");
  CHECK(bench.at("/clips").members().size() == 2);
  CHECK(bench.ticks("idle").size() == 2);
  CHECK(bench.ticks("Walk").size() == 3);
}

TEST_CASE("a sheet's grid is proposed from its gaps, with its margin and spacing") {
  using sprites::SheetGrid;
  CHECK(sprites::propose_grid(blob_sheet({32, 32}, 8, 1, 8)) == SheetGrid{32, 32});
  CHECK(sprites::propose_grid(blob_sheet({16, 40}, 7, 2, 9)) == SheetGrid{16, 40});
  CHECK(sprites::propose_grid(blob_sheet({50, 37}, 7, 3, 21, {255, 0, 255, 255})).width == 50);
  CHECK(sprites::propose_grid(blob_sheet({16, 16, 1, 1}, 5, 4, 20)) == SheetGrid{16, 16, 1, 1});
}

TEST_CASE("frames that fill their cells are found by their seams, and a lone picture is one cell") {
  using sprites::SheetGrid;
  Image tiles = Image::filled(48, 16, red);
  sprites::paste(tiles, Image::filled(16, 16, blue), 16, 0);
  CHECK(sprites::propose_grid(tiles) == SheetGrid{16, 16});

  CHECK(sprites::propose_grid(Image::filled(64, 16, red)) == SheetGrid{64, 16});
  Image ship = Image::filled(32, 32, sprites::no_color);
  sprites::paste(ship, Image::filled(20, 26, red), 6, 3);
  CHECK(sprites::propose_grid(ship) == SheetGrid{32, 32});
}

TEST_CASE("a grid that is given is kept when the sheet grows, and rows can be clips") {
  ArtBench bench;
  bench.folder.write("a.png", encode_png(drawn("rgb/w..")));
  bench.import("a.png", {.cells = std::array{3, 2}, .tag_rows = true});
  CHECK(bench.drawings("row_1") == Drawings{"r", "g", "b"});
  CHECK(bench.drawings("row_2") == Drawings{"w"});

  bench.folder.write("a.png", encode_png(drawn("rgbw/w.r.")));
  bench.update();
  CHECK(bench.drawings("row_1") == Drawings{"r", "g", "b", "w"});
  CHECK(bench.drawings("row_2") == Drawings{"w", ".", "r"});
}
