#include "editor/document/face_edits.hpp"
#include "editor/document/templates.hpp"
#include "editor/ui/playtest/starting_counters.hpp"
#include "runtime/media/image.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/level/library.hpp"
#include "tests/editor/ui/harness/editor_driver.hpp"
#include "tests/support/catch.hpp"

namespace kasuri {
namespace {

/// The editor on a small screen, with a game of two levels in front.
struct GameBench : testing::EditorDriver {
  explicit GameBench(const std::string& keys = R"("format": 1)") : EditorDriver({}, {1366, 768}) {
    const Level level =
        with_value(level_templates().at(1).level, Place() / "counters" / "difficulty" / "start", 0);
    folder().write("game/a.json", write_level(with_value(level, Place() / "name", "Alpha")));
    folder().write("game/b.json",
                   write_level(with_value(with_value(level, Place() / "name", "Beta"),
                                          Place() / "music", "art/tune.ogg")));
    folder().write("game/art/tune.ogg", testing::media_file("vorbis.ogg"));
    folder().write("game/art/logo.png", encode_png(Image::filled(40, 20, {255, 0, 0})));
    drop(folder().write("game/game.kpack",
                        R"({"kind": "pack", "levels": ["a.json", "b.json"], )" + keys + "}"));
    frames(3);
  }

  PackDocument& pack() { return *editor().workspace.pack(); }
  const Face& face() { return *pack().face(); }

  void drag_onto(std::string_view from, std::string_view to) {
    move_to(rect_of(from).center());
    button(true);
    move_to(rect_of(from).center() + Vec2{0, 12});
    move_to(rect_of(to).center());
    frames(2);
    button(false);
    frames(2);
  }
};

using Paths = std::vector<std::string>;

}  // namespace

TEST_CASE("the sample game is first on the start screen, and opens as a copy that plays") {
  testing::EditorDriver ui({}, {1366, 768});
  CHECK(ui.rect_of("Moonmoth").max.y < ui.rect_of("Empty").min.y);
  ui.click("Moonmoth");
  ui.frames(3);
  REQUIRE(ui.editor().workspace.shows_pack());

  const PackDocument& pack = *ui.editor().workspace.pack();
  CHECK(pack.path().starts_with(ui.editor().folders.state));
  REQUIRE(pack.pack().levels.size() == 3);
  for (std::size_t i = 0; i < 3; ++i) {
    CHECK(pack.entry(i).trouble.empty());
  }
  ui.press("F5");
  CHECK(ui.has("Back to the editor"));
}

TEST_CASE("a new game is a folder with a pack and a level that plays") {
  testing::EditorDriver ui({}, {1366, 768});
  ui.click("New game…");
  ui.fill("Folder", ui.folder().path());
  ui.frames(3);
  REQUIRE(ui.editor().workspace.shows_pack());

  ui.click("Add level");
  ui.click("New: " + level_templates().at(2).title);
  ui.run("pack.show");
  ui.press("Ctrl+S");
  const Pack pack = load_pack(ui.editor().workspace.pack()->path()).value().pack;
  CHECK(pack.title == "My game");
  CHECK(pack.levels == Paths{"level-1.json", "level-2.json"});
  CHECK(pack.format == 1);
  const Level second = load_level(ui.editor().workspace.pack()->level_path(1)).value().level;
  CHECK(origin_of(second, Place() / "types" / "ship").library == 0U);

  ui.press("F5");
  CHECK(ui.has("Back to the editor"));
}

TEST_CASE(
    "a pack takes format 2 with its first key of a face, and keeps a user's key of that name") {
  GameBench ui(R"("format": 1, "cards": 52)");
  ui.fill("title", "Mine");
  CHECK(ui.pack().pack().format == 1);
  CHECK(ui.pack().pack().rest["cards"] == Value(52));

  ui.click("Title screen");
  ui.fill("heading", "Hello");
  CHECK(ui.pack().pack().format == 2);
  CHECK(ui.pack().pack().rest["meta"]["cards"] == Value(52));
  CHECK(ui.face().card_for(CardWhen::title).heading == "Hello");

  ui.press("Ctrl+Z");
  CHECK(ui.pack().pack().format == 1);
  CHECK(ui.pack().pack().title == "Mine");
}

TEST_CASE("levels and cards are dragged into order, and a level takes its cards with it") {
  GameBench ui;
  ui.click("Add card");
  ui.click("Before 2  Beta");
  ui.drag_onto("Beta", "Alpha");
  CHECK(ui.pack().pack().levels == Paths{"b.json", "a.json"});

  ui.drag_onto("Get ready", "Alpha");
  CHECK(ui.face().cards.at(0).level == "a.json");

  ui.click("Alpha");
  ui.press("Delete");
  CHECK(ui.pack().pack().levels == Paths{"b.json"});
  CHECK(ui.face().cards.empty());
}

TEST_CASE("an item of the HUD is dragged from the field into the side panel, as one step") {
  GameBench ui;
  ui.click("HUD");
  ui.click("layout");
  ui.click("Side panel");
  ui.frames(2);
  const HudLayout before = ui.face().hud;

  const Rect preview = ui.rect_of("Preview");
  ui.drag(ui.rect_of("Other counters").center(), {preview.max.x - 30, preview.center().y});
  const HudItem moved = ui.face().hud.items.back();
  CHECK(moved.anchor == HudAnchor::top_right);
  CHECK(moved.offset.x + moved.size.x == before.right);

  ui.press("Ctrl+Z");
  CHECK(ui.face().hud.items.back().offset == before.items.back().offset);
}

TEST_CASE("a file on the shelf says where it is used, and is dragged into use") {
  GameBench ui;
  ui.right_click("tune.ogg");
  CHECK(ui.has("Beta: music"));
  ui.press("Escape");

  ui.drag_onto("logo.png", "Preview");
  CHECK(ui.face().card_for(CardWhen::title).image == "art/logo.png");

  ui.double_click("Alpha");
  ui.editor().panels.show("project");
  ui.frames(3);
  ui.drag(ui.rect_of("logo.png").center(), ui.on_screen({240, 320}));
  ui.frames(3);
  ui.click("Background layer");
  CHECK(ui.document().level().root["background"]["layers"].item(0)["image"] ==
        Value("art/logo.png"));
}

TEST_CASE("the whole game is played with unsaved edits, and goes back to its level") {
  GameBench ui;
  ui.double_click("Beta");
  Document& level = ui.document();
  level.apply("Break it", with_value(level.level(), Place() / "lives", -1));
  ui.run("pack.play");
  CHECK(ui.logged("Beta cannot be played"));

  level.undo();
  ui.run("pack.play");
  CHECK(ui.editor().workspace.shows_pack());

  // Play and pause. The last rows of the menus then lead to the title, and quit.
  for (const char* key : {"Enter", "Escape", "Up", "Enter", "Up", "Enter"}) {
    ui.press(key);
  }
  ui.frames(2);
  CHECK(ui.editor().document() == &level);
}

TEST_CASE("playtests and bots start with the menu's first choice, or with the designer's") {
  GameBench ui;
  ui.click("Add setting");
  ui.double_click("Alpha");
  using Given = decltype(Start::counters);
  CHECK(with_starting_counters(ui.editor()).counters == Given{{"difficulty", 1}});

  ui.run("play.counters");
  ui.click("difficulty");
  ui.click("Hard");
  CHECK(with_starting_counters(ui.editor()).counters == Given{{"difficulty", 2}});
}

TEST_CASE("a pack that is saved elsewhere can bring its levels and their files along") {
  GameBench ui(R"("format": 2, "cards": [{"when": "title", "image": "art/logo.png"}])");
  const Pack before = ui.pack().pack();
  ui.folder().write("copy/b.json", "in the way");
  const auto save_there = [&] {
    ui.run("file.save_as");
    ui.type(ui.folder() / "copy/game.kpack");
    ui.press("Enter");
    ui.click("Copy and save");
  };
  save_there();
  CHECK(ui.logged("another file has this name"));
  CHECK(names_in(ui.folder() / "copy") == Paths{"b.json"});

  ui.folder().write("copy/b.json", ui.folder().read("game/b.json"));
  save_there();
  CHECK(ui.folder().read("copy/game.kpack") == write_pack(before));
  CHECK(names_in(ui.folder() / "copy/art") == Paths{"logo.png", "tune.ogg"});
}

TEST_CASE("a level of the open game is exported with all of it") {
  GameBench ui;
  ui.double_click("Alpha");
  ui.run("export.dialog");
  CHECK(ui.shows(ui.pack().path()));
  CHECK_FALSE(ui.has("Save all"));

  ui.document().apply("Rename", with_value(ui.document().level(), Place() / "name", "New"));
  ui.frames(3);
  ui.click("Save all");
  CHECK(load_level(ui.pack().level_path(0)).value().level.root["name"] == Value("New"));
}

TEST_CASE("a folder that has only levels is not called empty when it is to be added") {
  GameBench ui;
  ui.pack().add_level(ui.folder().write("more/c.json", ui.folder().read("game/a.json")));
  ui.folder().write("more/d.json", ui.folder().read("game/a.json"));
  ui.click("Add level");
  ui.click("Add a folder…");
  CHECK_FALSE(ui.shows("no files of this kind"));
}

}  // namespace kasuri
