#include "editor/document/rehearsal.hpp"
#include "panel_bench.hpp"
#include "runtime/media/image.hpp"
#include "shared/format/pack_file.hpp"

using namespace kasuri;
using namespace kasuri::testing;

TEST_CASE("with nothing selected, the level's goals, field and backdrop are edited") {
  PanelBench bench;
  bench.fill("survive", "30s");
  bench.click("clear/block/remove");
  bench.click("background/Nebula");
  bench.choose("field/scroll", "Right");

  const Settings settings = settings_of(bench.level());
  CHECK(settings.win.survive == 1800);
  CHECK(settings.win.clear == std::vector<std::string>{"enemy"});
  CHECK(settings.background.art == Backdrop::nebula);
  CHECK(scroll_length(settings.field) == 960);
}

TEST_CASE("a classic preset is one click") {
  PanelBench bench;
  bench.click("Classic paddle");
  CHECK(bench.level() == with_classic_paddle(tuning_level()));
  bench.click("Classic shooter");
  CHECK(bench.level() == with_classic_shooter(with_classic_paddle(tuning_level())));
}

TEST_CASE("the matrix sets a pair's effect and detection, and rows can be reordered") {
  PanelBench bench;
  bench.run("level.collisions");
  bench.choose("option/enemy_bullet/cell", "Graze");
  CHECK(bench.at("/collisions/7") ==
        json_value(R"({"who": "option", "hits": ["enemy_bullet"], "effect": "graze"})"));

  bench.choose("enemy/ship/cell", "detect/Overlap");
  bench.press("Escape");
  CHECK(bench.at("/collisions/0/hits") == Value::list({"ship_bullet"}));
  CHECK(bench.at("/collisions/1/detect") == Value("overlap"));

  bench.click("collisions/1/Move up");
  CHECK(bench.at("/collisions/0/detect") == Value("overlap"));
}

TEST_CASE("a category is renamed from the matrix") {
  PanelBench bench;
  bench.run("level.collisions");
  bench.choose("enemy/category", "Rename…");
  bench.fill("new name", "foe");
  CHECK(bench.parts(0).category == "foe");
  CHECK(validate(bench.level()).empty());
}

TEST_CASE("an entry is dragged along the timeline in one undo step") {
  PanelBench bench({1});
  bench.run("stage.show");

  // The timeline of a short level is 20 seconds long.
  bench.drag_by("drone/entry 1", bench.rect_of("ruler").size().x / 4);
  CHECK(bench.at("/objects/1/enter/tick") == Value(300));
  CHECK(bench.at("/objects/0/enter").is_null());
  CHECK(bench.steps() == 1);
}

TEST_CASE("an entry that is held is let go when its objects are deleted") {
  PanelBench bench({5});
  bench.run("stage.show");
  bench.move_to(bench.rect_of("ball/entry 1").center());
  bench.button(true);
  bench.press("Delete");
  bench.button(false);
  CHECK(bench.document().level().objects.size() == 5);
  CHECK(bench.document().selection().empty());
}

TEST_CASE("the ruler previews the level at a time, until Esc") {
  PanelBench bench;
  bench.run("stage.show");
  bench.fill("time", "2,5s");
  bench.frames(2);
  CHECK(bench.shows("Preview at 2.5 s"));

  bench.press("Escape");
  CHECK_FALSE(bench.shows("Preview at"));
  CHECK(bench.steps() == 0);
}

TEST_CASE("Play from here starts a playtest at the previewed tick") {
  PanelBench bench({}, unopposed(tuning_level()));
  bench.run("stage.show");
  bench.fill("time", "500");
  bench.click("Play from here");
  bench.frames(3);
  bench.press("F9");
  bench.frames(2);
  CHECK((bench.shows("Tick 50") || bench.shows("Tick 51")));
  CHECK_FALSE(bench.shows("Preview at"));
}

TEST_CASE("a dropped image becomes a type with a fitted hitbox, and is copied beside the level") {
  PanelBench bench;
  const TempFolder elsewhere;
  const std::string png = encode_png(Image::filled(40, 12, {}));
  bench.drop(elsewhere.write("plank.PNG", png));
  bench.click("New type in category");

  CHECK(bench.at("/types/plank/size") == Value(Vec2{40, 12}));
  CHECK(bench.at("/types/plank/hitboxes") == json_value(R"([{"box": [40, 12]}])"));
  CHECK(bench.folder().read(bench.at("/types/plank/sprite/image").text()) == png);

  bench.wait_until([&] { return bench.has("sheet"); });
  bench.fill("sprite/columns", "2");
  bench.click("Use the frame's size, 20 × 12");
  bench.choose("Fit to sprite", "Fit a box");
  CHECK(bench.at("/types/plank/hitboxes") == json_value(R"([{"box": [20, 12]}])"));
}

TEST_CASE("a dropped sound is given to a type, and a file that is none is refused") {
  PanelBench bench({0});
  bench.drop(bench.folder().write("notes.wav", "hello"));
  CHECK(bench.logged("is not WAV, Ogg Vorbis, MP3 or FLAC"));

  bench.drop(bench.folder().write("boom.mp3", testing::media_file("tone.mp3")));
  bench.click("Destroyed");
  CHECK(bench.parts(1).sounds.destroyed == "boom.mp3");
}

TEST_CASE("edits of a pack are undone and redone, and a save asks before it drops comments") {
  testing::EditorDriver bench;
  bench.open(tuning_level());
  bench.folder().write("other.json", write_level(tuning_level()));
  const std::string path = bench.folder().write(
      "game.kpack", R"({"format": 1, "kind": "pack", "levels": ["other.json"]} // Mine)");
  bench.drop(path);

  bench.fill("title", "Kept");
  bench.click("Add level");
  bench.click("Add level.json");
  bench.click_at(bench.rect_of("Title screen").center() + Vec2{0, 40});
  bench.click("Take out of the game");
  CHECK_FALSE(bench.shows("other.json"));
  bench.press("Ctrl+Z");
  CHECK(bench.shows("other.json"));
  bench.press("Ctrl+Z");
  bench.press("Ctrl+Shift+Z");
  bench.press("Ctrl+S");
  bench.wait_until([&] { return bench.shows("Comments will be lost"); });
  bench.click("Save without comments");

  const Pack pack = load_pack(path).value().pack;
  CHECK(pack.title == "Kept");
  CHECK(pack.levels == std::vector<std::string>{"other.json", "level.json"});
}

TEST_CASE("a pack is retitled, reordered and saved, and asks before edits are lost") {
  testing::EditorDriver bench;
  bench.open(tuning_level());
  bench.folder().write("other.json", write_level(tuning_level()));
  const std::string path =
      bench.folder().write("game.kpack", write_pack({"Old", "", {}, {"other.json"}, {}}));
  bench.drop(path);

  bench.fill("title", "かすり");
  bench.click("Add level");
  bench.click("Add level.json");
  bench.editor().workspace.pack()->move_level(1, 0);
  bench.press("Ctrl+W");
  bench.wait_until([&] { return bench.shows("Save the pack?"); });
  bench.click("Save");

  const Pack pack = load_pack(path).value().pack;
  CHECK(pack.title == "かすり");
  CHECK(pack.levels == std::vector<std::string>{"level.json", "other.json"});

  bench.drop(path);
  bench.fill("title", "Newer");
  CHECK_FALSE(bench.close_window());
  bench.wait_until([&] { return bench.shows("Save the pack?"); });
}
