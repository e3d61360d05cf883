#include <cstdio>

#include "editor/ui/shell/shell.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/format/pack_file.hpp"
#include "shared/level/starter.hpp"
#include "tests/editor/ui/harness/editor_driver.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/small_disk.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

Level with_lives(int lives) {
  return with_value(starter_level(), Place() / "lives", lives);
}

double lives_in(const Level& level) {
  return level.root["lives"].number();
}

double lives_on_disk(const EditorDriver& ui, std::string_view name = "level.json") {
  return lives_in(load_level(ui.folder() / name).value().level);
}

}  // namespace

TEST_CASE("closing with unsaved edits asks first") {
  EditorDriver ui;
  ui.open(with_lives(3)).apply("Edit", with_lives(5));
  REQUIRE_FALSE(ui.close_window());

  SECTION("Esc keeps the editor open") {
    ui.press("Escape");
    CHECK_FALSE(ui.closed());
    CHECK(ui.document().modified());
    CHECK_FALSE(ui::is_popup_open());
  }
  SECTION("Enter saves") {
    ui.press("Enter");
    CHECK(ui.closed());
    CHECK(lives_on_disk(ui) == 5);
  }
  SECTION("the edits can be dropped") {
    ui.click("Don't save");
    CHECK(ui.closed());
    CHECK(lives_on_disk(ui) == 3);
  }
}

TEST_CASE("a failed save says why until it is dismissed, and stops the editor from closing") {
  EditorDriver ui;
  ui.open(with_lives(3), "gone/level.json").apply("Edit", with_lives(5));
  std::remove((ui.folder() / "gone/level.json").c_str());
  std::remove((ui.folder() / "gone").c_str());

  ui.close_window();
  ui.click("Save");
  ui.idle(600);
  CHECK_FALSE(ui.closed());
  CHECK(ui.document().modified());
  CHECK(ui.shows("level.json was not saved"));

  while (ui.has("Dismiss")) {
    ui.click("Dismiss");
  }
  CHECK(ui.logged("level.json was not saved"));
}

TEST_CASE("an untitled level is saved through the file browser, which asks before replacing") {
  EditorDriver ui;
  ui.folder().write("面 1.json", write_level(with_lives(9)));
  ui.press("Ctrl+N");
  ui.press("Ctrl+S");
  ui.type(ui.folder() / "面 1");
  ui.press("Enter");
  CHECK(lives_on_disk(ui, "面 1.json") == 9);

  ui.click("Replace");
  CHECK(lives_on_disk(ui, "面 1.json") == 3);
  CHECK(ui.document().title() == "面 1.json");
  CHECK_FALSE(ui::is_popup_open());
}

TEST_CASE("the file browser goes into folders and opens a file by double clicks") {
  EditorDriver ui;
  ui.folder().write("stage %s/##boss.JSON", write_level(with_lives(7)));
  ui.folder().write("notes.txt", "");
  ui.open(starter_level());

  ui.press("Ctrl+O");
  ui.frames(2);
  CHECK_FALSE(ui.has("notes.txt"));
  ui.double_click("stage %s");
  ui.double_click("##boss.JSON");
  CHECK(lives_in(ui.document().level()) == 7);
}

TEST_CASE("a file changed on disk reloads if it is unedited") {
  EditorDriver ui;
  ui.open(with_lives(3));
  ui.folder().write("level.json", write_level(with_lives(18)));
  ui.idle(1);

  CHECK(lives_in(ui.document().level()) == 18);
  CHECK_FALSE(ui.document().modified());
}

TEST_CASE("a file changed on disk under unsaved edits asks, and is not overwritten silently") {
  EditorDriver ui;
  ui.open(with_lives(3)).apply("Edit", with_lives(5));
  ui.folder().write("level.json", write_level(with_lives(18)));
  ui.idle(1);

  SECTION("reloading can be undone") {
    ui.click("Reload");
    CHECK(lives_in(ui.document().level()) == 18);
    ui.press("Ctrl+Z");
    CHECK(lives_in(ui.document().level()) == 5);
  }
  SECTION("saving over it asks again") {
    ui.click("Keep my edits");
    ui.press("Ctrl+S");
    CHECK(lives_on_disk(ui) == 18);
    ui.click("Overwrite");
    CHECK(lives_on_disk(ui) == 5);
  }
}

TEST_CASE("a changed sprite is read again") {
  EditorDriver ui;
  ui.folder().write("gem.png", "old");
  Document& document = ui.open(
      with_value(starter_level(), Place() / "types" / "gem" / "sprite" / "image", "gem.png"));
  ui.wait_until([&] { return !ui.editor().workspace.problems().empty(); });

  ui.folder().write("gem.png", "newer");
  ui.wait_until([&] { return *document.assets().at("gem.png").bytes == "newer"; });
  CHECK_FALSE(document.modified());
}

TEST_CASE("a save that would drop comments asks first") {
  EditorDriver ui;
  const std::string text = "// Boss stage\n" + write_level(with_lives(3));
  ui.drop(ui.folder().write("level.json", text));
  ui.press("Ctrl+S");
  CHECK(ui.folder().read("level.json") == text);

  ui.click("Save without comments");
  CHECK(ui.folder().read("level.json") == write_level(with_lives(3)));
}

TEST_CASE("Save as asks before it drops comments, of its own file or of another") {
  EditorDriver ui;
  const std::string text = "// Boss stage\n" + write_level(with_lives(3));
  ui.folder().write("other.json", text);
  ui.drop(ui.folder().write("level.json", text));
  const std::string name = GENERATE(as<std::string>(), "level.json", "other.json");

  ui.press("Ctrl+Shift+S");
  ui.type(ui.folder() / name);
  ui.press("Enter");
  ui.click("Replace");
  CHECK(ui.shows(name + " has comments"));
  CHECK(ui.folder().read(name) == text);

  ui.click("Save without comments");
  CHECK(ui.folder().read(name) == write_level(with_lives(3)));
}

TEST_CASE("a level is not saved over a file that it names") {
  EditorDriver ui;
  const std::string sheet = ui.folder().write("hero.json", R"({"frames": []})");
  Document& document = ui.open(
      with_value(with_lives(3), Place() / "types" / "ship" / "sprite" / "image", "hero.json"));

  CHECK(document.save(sheet).error().code == in_the_way_code);
}

TEST_CASE("a failed open names the cause and disturbs nothing") {
  EditorDriver ui;
  Document& document = ui.open(with_lives(3));
  document.apply("Edit", with_lives(5));

  const std::string text = GENERATE(as<std::string>(), "{\"format\": 1, \"types\": {", "",
                                    R"({"format": 99, "types": {}, "objects": []})");
  ui.drop(ui.folder().write("bad.json", text));

  CHECK(ui.logged("bad.json"));
  CHECK(ui.has("Dismiss"));
  CHECK(&ui.document() == &document);
  CHECK(ui.editor().workspace.tabs().size() == 1);
  CHECK(lives_in(document.level()) == 5);
}

TEST_CASE("a level with errors opens, can be worked on, and keeps them when saved") {
  EditorDriver ui;
  ui.drop(ui.folder().write("level.json", R"({"format": 1, "field": {"size": "big"},
    "types": {"a": {"size": [-3, 0], "hitboxes": 7}, "b": 4},
    "objects": [{"type": "nothing", "at": [10, 10]}, {"id": 3, "type": "a"}, {"id": "x", "type": "b", "at": "here"}]})"));
  ui.wait_until([&] { return has_errors(ui.editor().workspace.problems()); });

  for (const char* command : {"view.problems", "select.all", "view.fit_selection", "edit.copy",
                              "palette.2", "file.save"}) {
    ui.run(command);
  }
  CHECK(ui.folder().read("level.json").find("\"here\"") != std::string::npos);
}

TEST_CASE("quitting asks about every edited level, and once about one that was being closed") {
  EditorDriver ui;
  ui.open(with_lives(1), "b.json").apply("Edit", with_lives(2));
  ui.open(with_lives(1), "a.json").apply("Edit", with_lives(2));
  ui.press("Ctrl+Tab");
  ui.press("Ctrl+W");
  CHECK_FALSE(ui.close_window());
  ui.click("Don't save");
  CHECK(ui.shows("a.json has changes that are not saved"));
}

TEST_CASE("recovered work is not saved unasked over a file that has changed since") {
  const TempFolder home;
  const TempFolder project;
  const std::string path = project.write("a.json", write_level(with_lives(1)));
  {
    EditorDriver ui(home.path());
    ui.drop(path);
    ui.document().apply("Edit", with_lives(8));
    ui.idle(1);
  }
  project.write("a.json", write_level(with_lives(2)));

  EditorDriver ui(home.path());
  ui.click("Recover");
  CHECK(ui.logged("has changed on disk since"));
  ui.press("Ctrl+S");
  CHECK(ui.shows("The file has changed"));
  CHECK(project.read("a.json") == write_level(with_lives(2)));
}

TEST_CASE("a saved copy of a sample takes its pictures and patterns along") {
  EditorDriver ui;
  const std::string samples = ui.editor().folders.samples;
  ui.editor().workspace.open_untitled(load_level(join_path(samples, "lotus.json")).value().level,
                                      samples);
  ui.press("Ctrl+S");
  ui.type(ui.folder() / "mine");
  ui.press("Enter");

  const Assets assets =
      load_assets(load_level(ui.folder() / "mine.json").value().level, ui.folder().path());
  REQUIRE_FALSE(assets.empty());
  for (const auto& [path, asset] : assets) {
    CHECK((path.starts_with("assets/") && asset.bytes));
  }
}

TEST_CASE("Save as into another folder offers to bring the level's files along") {
  EditorDriver ui;
  ui.folder().write("art/tune.ogg", "tune");
  ui.folder().write("sub/assets/tune.ogg", "another tune");
  const Level level = with_value(with_lives(3), Place() / "music", "art/tune.ogg");
  ui.drop(ui.folder().write("level.json", write_level(level)));
  const auto before = testing::all_below(ui.folder() / "sub");

  ui.press("Ctrl+Shift+S");
  ui.type(ui.folder() / "sub/copy");
  ui.press("Enter");
  REQUIRE(ui.shows("uses tune.ogg, outside"));
  CHECK(testing::all_below(ui.folder() / "sub") == before);

  const bool copies = GENERATE(true, false);
  ui.click(copies ? "Copy and save" : "Save the level alone");
  const Level saved = load_level(ui.folder() / "sub/copy.json").value().level;
  CHECK(saved.root["music"].text() == (copies ? "assets/tune_2.ogg" : "../art/tune.ogg"));
  CHECK(read_file(join_path(ui.folder() / "sub", saved.root["music"].text())) == "tune");
  CHECK(ui.folder().read("sub/assets/tune.ogg") == "another tune");
  CHECK((ui.document().level() == saved && !ui.document().modified()));
}

TEST_CASE("a copy of a sample that cannot be saved leaves none of its files, and is unchanged") {
  EditorDriver ui;
  const std::string samples = ui.editor().folders.samples;
  const Level level = load_level(join_path(samples, "lotus.json")).value().level;
  ui.editor().workspace.open_untitled(level, samples);
  const TempFolder elsewhere;
  ui.press("Ctrl+S");
  ui.type(elsewhere / "mine");
  CHECK(testing::with_room_for(write_level(level).size() / 2, [&] {
    ui.press("Enter");
    return ui.logged("was not saved");
  }));

  CHECK(names_in(elsewhere.path()).empty());
  CHECK(ui.document().level() == level);
}

TEST_CASE("an edited pack comes back on the next start, and its file is untouched until saved") {
  const TempFolder home;
  const TempFolder project;
  project.write("a.json", write_level(starter_level()));
  const std::string text = write_pack({.title = "Old", .levels = {"a.json"}});
  const std::string path = project.write("game.kpack", text);
  {
    EditorDriver ui(home.path());
    ui.drop(path);
    ui.fill("title", "New");
    ui.idle(1);
  }
  {
    EditorDriver ui(home.path());
    ui.click("Recover");
    CHECK(project.read("game.kpack") == text);
    ui.press("Ctrl+S");
    CHECK(project.read("game.kpack") == write_pack({.title = "New", .levels = {"a.json"}}));
  }
  CHECK_FALSE(EditorDriver(home.path()).shows("Recover unsaved work?"));
}

TEST_CASE("a pack that another program changes is reloaded, unless it has edits") {
  EditorDriver ui;
  const auto write = [&](const char* title) {
    return ui.folder().write("game.kpack", write_pack({.title = title, .levels = {"a.json"}}));
  };
  ui.drop(write("One"));
  write("Another");
  ui.idle(1);
  CHECK(ui.editor().workspace.pack()->pack().title == "Another");

  ui.fill("title", "Mine");
  write("Yet another");
  ui.idle(1);
  ui.click("Keep my edits");
  ui.press("Ctrl+S");
  ui.click("Overwrite");
  CHECK(load_pack(ui.folder() / "game.kpack").value().pack.title == "Mine");
}

TEST_CASE("a pack with edits does not give way to another") {
  EditorDriver ui;
  const std::string text = write_pack({.levels = {"a.json"}});
  ui.drop(ui.folder().write("one.kpack", text));
  ui.fill("title", "Mine");
  ui.drop(ui.folder().write("two.kpack", text));

  CHECK(ui.editor().workspace.pack()->pack().title == "Mine");
  CHECK(ui.logged("before you open two.kpack"));
}

TEST_CASE("a pack that was never saved comes back on the next start, with its levels") {
  const TempFolder home;
  const std::string level = home.write("a.json", write_level(starter_level()));
  {
    EditorDriver ui(home.path());
    ui.drop(level);
    ui.run("pack.new");
    ui.click("First level");
    ui.click("None: I have levels already");
    ui.click("Create");
    ui.click("Add level");
    ui.click("Add a.json");
    ui.idle(1);
  }

  EditorDriver ui(home.path());
  ui.click("Recover");
  const PackDocument* pack = ui.editor().workspace.pack();
  REQUIRE(pack != nullptr);
  CHECK(pack->modified());
  CHECK(pack->entry(0).path == level);
}

TEST_CASE("an edit is in a recovery copy within a second, and comes back on the next start") {
  const TempFolder home;
  {
    EditorDriver ui(home.path());
    ui.press("Ctrl+N");
    ui.document().apply("Edit", with_lives(8));
    ui.idle(1);
  }

  EditorDriver ui(home.path());
  ui.click("Later");
  ui.run("file.recover");
  ui.click("Recover");
  CHECK(lives_in(ui.document().level()) == 8);
  CHECK(ui.document().modified());
}

TEST_CASE("open files, views and panel sizes come back on the next start") {
  const TempFolder home;
  View view;
  {
    EditorDriver ui(home.path());
    ui.drop(home.write("one.json", write_level(with_lives(1))));
    ui.drop(home.write("two.json", write_level(with_lives(2))));
    ui.click("one.json");

    const Vec2 edge = ui.rect_of("left_width/splitter").center();
    ui.drag(edge, edge + Vec2{60, 0});
    ui.move_to({700, 300});
    ui.scroll(2);
    view = ui.editor().workspace.view();
    REQUIRE(ui.close_window());
  }

  EditorDriver ui(home.path());
  CHECK(ui.editor().workspace.tabs().size() == 2);
  CHECK(ui.document().title() == "one.json");
  CHECK(ui.editor().workspace.view() == view);

  ui.press("Ctrl+W");
  ui.press("Ctrl+W");
  ui.click("two.json");
  CHECK(lives_in(ui.document().level()) == 2);
}

TEST_CASE("a level named on the command line that does not exist is made by saving") {
  EditorDriver ui;
  ui.shell().start({ui.folder() / "new.json"});
  CHECK(ui.logged("does not exist"));
  CHECK_FALSE(file_exists(ui.folder() / "new.json"));

  ui.press("Ctrl+S");
  CHECK(ui.folder().read("new.json") == write_level(starter_level()));
}
