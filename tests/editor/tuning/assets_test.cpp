#include "editor/document/asset_import.hpp"
#include "editor/document/pack_document.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tuning_level.hpp"

using namespace kasuri;
using namespace kasuri::testing;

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
