#include <functional>

#include "editor/document/asset_import.hpp"
#include "editor/document/pack_document.hpp"
#include "editor/document/sprite_fit.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tuning_level.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

/// 32 by 32, and opaque where a pixel's centre is inside.
Image painted(const std::function<bool(Vec2)>& inside) {
  Image image = Image::filled(32, 32, {0, 0, 0, 0});
  for (int y = 0; y < 32; ++y) {
    for (int x = 0; x < 32; ++x) {
      if (inside({x - 15.5, y - 15.5})) image.at(x, y) = {};
    }
  }
  return image;
}

}  // namespace

TEST_CASE("a round picture is fitted with a circle, at its own centre") {
  const Image disc = painted([](Vec2 at) { return length(at - Vec2{4, -2}) < 10; });
  CHECK(fit_to_image(disc, 1).value().best() == json_value(R"({"radius": 10, "offset": [4, -2]})"));
  CHECK_FALSE(fit_to_image(painted([](Vec2) { return false; }), 1));
}

TEST_CASE("a sprite is fitted in the type's pixels, before flip and scale") {
  const Image plank = painted([](Vec2 at) { return Rect{{0, -4}, {16, 4}}.contains(at); });
  const Assets assets{
      {"a.png", {FileKind::image, std::make_shared<std::string>(encode_png(plank)), {}}}};
  const Parts parts = parts_of(
      json_value(R"({"size": [64, 64], "flip": "x", "scale": 3, "sprite": {"image": "a.png"}})"));

  Pictures pictures;
  CHECK(fit_to_picture(parts, assets, pictures).value().best() ==
        json_value(R"({"box": [32, 16], "offset": [16, 0]})"));
  CHECK_FALSE(fit_to_picture(parts, {}, pictures));
}

TEST_CASE("an image from outside is copied in once, and never over another") {
  const TempFolder folder;
  const std::string first = encode_png(Image::filled(2, 2, {}));
  const auto bring = [&](const std::string& file) {
    return import_asset(file, FileKind::image, folder / "game", true);
  };

  CHECK(bring(folder.write("game/art/own.png", first)) == "art/own.png");
  CHECK(bring(folder.write("a/船.png", first)) == "assets/船.png");
  CHECK(bring(folder / "a/船.png") == "assets/船.png");
  CHECK(bring(folder.write("b/船.png", encode_png(Image::filled(3, 3, {})))) == "assets/船_2.png");
  CHECK(folder.read("game/assets/船.png") == first);
  CHECK_FALSE(bring(folder.write("c/text.png", "no image")));
}

TEST_CASE("a pack names its levels from wherever it is saved") {
  const TempFolder folder;
  folder.write("levels/b.json", write_level(tuning_level()));
  folder.write("levels/a.json", write_level(tuning_level()));
  folder.write("levels/notes.json", "[]");

  PackDocument draft;
  draft.add_folder(folder / "levels");
  CHECK(draft.modified());
  REQUIRE(draft.save(folder / "game.kpack"));
  CHECK_FALSE(draft.modified());
  CHECK(load_pack(folder / "game.kpack").value().pack.levels ==
        std::vector<std::string>{"levels/a.json", "levels/b.json"});

  folder.write("levels/a.json", "{");
  PackDocument reopened;
  REQUIRE(reopened.open(folder / "game.kpack"));
  CHECK_FALSE(reopened.entry(0).trouble.empty());
  folder.write("game.kpack", "{}");
  CHECK(draft.changed_on_disk());
}
