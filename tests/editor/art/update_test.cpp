#include <fmt/core.h>

#include <algorithm>

#include "art_bench.hpp"
#include "editor/exchange/art/clips.hpp"
#include "editor/system/disk.hpp"
#include "tests/support/catch.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

const std::string pose_a = "rr....../rr......";
const std::string pose_b = "..rr..../..rr....";
const std::string pose_c = "....rr../....rr..";
const std::string pose_d = "......rr/......rr";

/// Gives the frames of a clip circles of radius 1, 2, 3 and so on.
void tune_each_frame(ArtBench& bench, const std::string& clip = "default") {
  for (std::size_t i = 0; i < bench.ticks(clip).size(); ++i) {
    bench.edit(fmt::format("/clips/{}/frames/{}/hitboxes", clip, i),
               fmt::format(R"([{{"radius": {}}}])", i + 1));
  }
}

/// Of the first hitbox on each frame.
std::vector<int> radii(const ArtBench& bench, const std::string& clip = "default") {
  std::vector<int> all;
  for (const Value& list :
       sprites::hitboxes_by_frame(bench.art.type["clips"][clip], bench.art.type["hitboxes"])) {
    all.push_back(static_cast<int>(list.item(0)["radius"].number()));
  }
  return all;
}

std::vector<int> radii_after(const Drawings& before, const Drawings& after) {
  ArtBench bench;
  bench.import(aseprite_of(before));
  tune_each_frame(bench);
  bench.update(aseprite_of(after));
  CHECK(bench.drawings() == after);
  return radii(bench);
}

std::string recoloured(std::string drawing) {
  std::ranges::replace(drawing, 'r', 'b');
  return drawing;
}

}  // namespace

TEST_CASE("a source that is saved unchanged changes nothing") {
  ArtBench bench;
  bench.import(sword_swing());
  tune_each_frame(bench, "swing");

  const Value before = bench.art.type;
  CHECK(bench.update(sword_swing()) == before);
  CHECK(bench.art.sheet == nullptr);
}

TEST_CASE("a type that nobody has edited becomes what a new import would be") {
  AsepriteFile next = aseprite_of({pose_d, pose_a, pose_c});
  next.tags({{"idle", 0, 1}, {"attack", 1, 2, 2, 2}}).slice("fist", {{2, 4, 0, 2, 2}});

  ArtBench bench;
  bench.import(aseprite_of({pose_a, pose_b}).tags({{"idle", 0, 0}, {"hurt", 1, 1}}));
  const Value updated = bench.update(next);
  CHECK(bench.import(next) == updated);
}

TEST_CASE("tuned hitboxes stay with their pictures when frames are added, removed or reordered") {
  const Drawings three{pose_a, pose_b, pose_c};
  CHECK(radii_after(three, {pose_a, pose_d, pose_b, pose_c}) == std::vector{1, 1, 2, 3});
  CHECK(radii_after(three, {pose_d, pose_a, pose_b, pose_c}) == std::vector{1, 1, 2, 3});
  CHECK(radii_after(three, {pose_a, pose_c}) == std::vector{1, 3});
  CHECK(radii_after(three, {pose_c, pose_a, pose_b}) == std::vector{3, 1, 2});
  CHECK(radii_after(three, {pose_a, pose_b, pose_c, pose_b}) == std::vector{1, 2, 3, 2});
  CHECK(radii_after(three, {pose_b, pose_c, pose_d}) == std::vector{2, 3, 3});
}

TEST_CASE("a frame that is redrawn keeps its hitboxes, by its place or by its outline") {
  CHECK(radii_after({pose_a, pose_b, pose_c}, {pose_a, pose_d, pose_c}) == std::vector{1, 2, 3});
  CHECK(radii_after({pose_a, pose_a, pose_c}, {pose_a, pose_b, pose_c}) == std::vector{1, 2, 3});
  CHECK(radii_after({pose_a, pose_c, pose_d}, {recoloured(pose_a), recoloured(pose_b),
                                               recoloured(pose_c), recoloured(pose_d)}) ==
        std::vector{1, 1, 2, 3});
}

TEST_CASE("a key on a frame that is removed still holds on the frames after it") {
  ArtBench bench;
  bench.import(aseprite_of({pose_a, pose_b, pose_c}));
  bench.edit("/clips/default/frames/1/hitboxes", R"([{"radius": 7}])");

  bench.update(aseprite_of({pose_a, pose_c}));
  CHECK(radii(bench) == std::vector{0, 7});
}

TEST_CASE("a box that is still its slice follows it, and one that was tuned or deleted does not") {
  const auto with_slices = [](int x) {
    return aseprite_of({pose_a})
        .slice("body", {{0, x, 0, 2, 2}})
        .slice("sword", {{0, x, 0, 2, 2}})
        .slice("hat", {{0, x, 0, 2, 2}});
  };

  ArtBench bench;
  bench.import(with_slices(3));
  bench.edit("/clips/default/frames/0/hitboxes", R"([
    {"name": "body", "box": [2, 2], "vulnerability": 2}, {"name": "sword", "box": [5, 1]}])");

  bench.update(with_slices(4).slice("foot", {{0, 3, 0, 2, 2}}));
  CHECK(art_json(bench.hitboxes()) == art_json(R"([[
    {"box": [2, 2], "offset": [1, 0], "name": "body", "vulnerability": 2},
    {"name": "sword", "box": [5, 1]}, {"name": "foot", "box": [2, 2]}]])"));
}

TEST_CASE("a length that was changed here stays until the file changes it too") {
  const auto with_lengths = [](int first, int second) {
    AsepriteFile file(1, 1);
    file.frame(first).layer().picture({}, 1, {red});
    return file.frame(second).picture({}, 1, {blue});
  };

  ArtBench bench;
  bench.import(with_lengths(100, 100));
  bench.edit("/clips/default/frames/1/ticks", "40");

  bench.update(with_lengths(200, 100));
  CHECK(bench.ticks() == std::vector{12, 40});
  bench.update(with_lengths(200, 50));
  CHECK(bench.ticks() == std::vector{12, 3});
}

TEST_CASE("tuned hitboxes follow their frames into tags that are new or renamed") {
  ArtBench bench;
  bench.import(aseprite_of({pose_a, pose_b, pose_c, pose_d}));
  tune_each_frame(bench);

  bench.update(aseprite_of({pose_a, pose_b, pose_c, pose_d}).tags({{"rest", 0, 1}, {"cut", 2, 3}}));
  CHECK(bench.at("/clips").members().size() == 2);
  CHECK(radii(bench, "rest") == std::vector{1, 2});
  CHECK(radii(bench, "cut") == std::vector{3, 4});

  bench.edit("/clip_for", R"({"hit": "cut"})");
  bench.edit("/clips/rest/next", R"("cut")");
  bench.update(
      aseprite_of({pose_a, pose_b, pose_c, pose_d}).tags({{"rest", 0, 1}, {"stab", 2, 3}}));
  CHECK(radii(bench, "stab") == std::vector{3, 4});
  CHECK(bench.at("/clip_for/hit") == Value("stab"));
  CHECK(bench.at("/clips/rest/next") == Value("stab"));
}

TEST_CASE("a renamed tag is followed by the type's phases and objects") {
  ArtBench bench;
  bench.import(aseprite_of({pose_a, pose_b}).tags({{"rest", 0, 0}, {"cut", 1, 1}}));
  bench.edit("/phases", R"([{"after": 9, "set": {"clip_for": {"idle": "cut"}}}])");
  bench.update(aseprite_of({pose_a, pose_b}).tags({{"rest", 0, 0}, {"stab", 1, 1}}));

  const Object object{"k", "knight", {}, art_json(R"({"clip_for": {"hit": "cut"}})")};
  const Level level =
      sprites::with_updated_art({Value::record(), ObjectList({object})}, "knight", bench.art);
  CHECK(level.root["types"]["knight"]["phases"].item(0)["set"]["clip_for"]["idle"] ==
        Value("stab"));
  CHECK(level.objects[0].overrides["clip_for"]["hit"] == Value("stab"));
}

TEST_CASE("a clip that was renamed, deleted or put together here stays so, with the new pictures") {
  const auto tagged = [](const Drawings& drawings) {
    const int last = static_cast<int>(drawings.size()) - 1;
    return aseprite_of(drawings).tags({{"walk", 0, last}, {"spare", 0, 0}});
  };

  ArtBench bench;
  bench.import(tagged({pose_a, pose_b, pose_c}));
  const Value walk = bench.at("/clips/walk");
  const Value own =
      Value::record({{"frames", Value::list({walk["frames"].item(2), walk["frames"].item(1)})}});
  bench.art.type = bench.art.type.with("clips", Value::record({{"stroll", walk}, {"own", own}}));

  bench.update(tagged({pose_d, pose_a, recoloured(pose_c)}));
  CHECK(bench.at("/clips").members().size() == 2);
  CHECK(bench.drawings("stroll") == Drawings{pose_d, pose_a, recoloured(pose_c)});
  CHECK(bench.drawings("own") == Drawings{recoloured(pose_c), pose_b});
  CHECK(bench.has_note("keeps its old picture"));
}

TEST_CASE("a clip whose tag is deleted stays if it was tuned") {
  ArtBench bench;
  bench.import(aseprite_of({pose_a, pose_b, pose_c}).tags({{"a", 0, 0}, {"b", 1, 1}, {"c", 2, 2}}));
  tune_each_frame(bench, "b");

  bench.update(aseprite_of({pose_a}).tags({{"a", 0, 0}}));
  CHECK(bench.drawings("b") == Drawings{pose_b});
  CHECK(radii(bench, "b") == std::vector{1});
  CHECK(bench.at("/clips/c").is_null());
}

TEST_CASE("tuned hitboxes stay on the drawing when the canvas grows, at the type's scale") {
  ArtBench bench;
  bench.import(aseprite_of({"r.", ".b"}));
  bench.edit("/size", "[6, 3]");
  bench.edit("/hitboxes", R"([{"radius": 1}])");

  bench.update(aseprite_of({"r...", ".b.."}));
  CHECK(bench.at("/size") == Value(Vec2{12, 3}));
  CHECK(bench.at("/hitboxes") == art_json(R"([{"radius": 1, "offset": [-3, 0]}])"));
}

TEST_CASE("a sheet that is lost is made again, and tuned hitboxes outlive it") {
  ArtBench bench;
  bench.import(aseprite_of({pose_a, pose_b}));
  tune_each_frame(bench);

  const Value before = bench.art.type;
  remove_file_or_empty_folder(bench.folder / bench.art.sheet_path());
  CHECK(bench.update() == before);
  CHECK(bench.drawings() == Drawings{pose_a, pose_b});

  remove_file_or_empty_folder(bench.folder / bench.art.sheet_path());
  bench.update(aseprite_of({pose_c, pose_d, pose_a}));
  CHECK(radii(bench) == std::vector{1, 2, 2});
}
