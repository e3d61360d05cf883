#include <filesystem>

#include "editor/document/collision_table.hpp"
#include "editor/document/libraries/open_libraries.hpp"
#include "editor/document/libraries/pack_library.hpp"
#include "editor/document/libraries/sharing.hpp"
#include "editor/document/naming.hpp"
#include "editor/document/templates.hpp"
#include "editor/lab/trial.hpp"
#include "editor/ui/libraries/pack_sharing.hpp"
#include "panel_bench.hpp"
#include "runtime/stage/load.hpp"
#include "shared/format/files.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

constexpr const char* game_library = R"({"format": 2, "kind": "library",
"types": {"ship": {"category": "ship", "control": {"speed": 4}},
  "drone": {"category": "enemy", "health": 3, "score": 100}},
"collisions": [{"who": "enemy", "hits": ["ship"], "effect": "damage"}],
"counters": {"kills": {"start": 0}}})";

constexpr const char* game_level = R"({"format": 2, "rules": 2, "uses": ["../common.klib"],
// A note of the designer's.
"field": {"size": [480, 640]}, "win": {"survive": 5},
"types": {"boss": {"category": "enemy", "drops": [{"type": "gem"}]}, "gem": {"category": "pickup"}},
"triggers": [{"when": {"destroyed": {"type": "drone"}}, "do": [{"add": "kills"}]}],
"objects": [{"id": "s", "type": "ship", "at": [99, 500]}, {"id": "d", "type": "drone", "at": [99, 99]}]})";

/// Three levels of one library, of which the first two are open, and the first is in front.
struct SharedGameBench : EditorDriver {
  explicit SharedGameBench(const std::string& home = {}) : EditorDriver(home, {1366, 768}) {
    folder().write("common.klib", game_library);
    const std::string plain = write_level(parse_own_level(game_level, "")->level);
    folder().write("levels/a.json", plain);
    folder().write("levels/b.json", plain);
    folder().write("levels/c.json", game_level);
    b = &show("b");
    a = &show("a");
  }

  Document& show(const std::string& name) {
    REQUIRE(open_any_file(editor(), folder() / ("levels/" + name + ".json")));
    frames(2);
    return document();
  }

  void set(Document& level, std::string_view place, Value value) {
    level.apply("Edit", with_value(level.level(), pointer(place), std::move(value)));
    frames(2);
  }

  static Value at(const Level& level, std::string_view place) {
    return value_at(level, pointer(place)).value_or(Value());
  }

  Level on_disk(const std::string& name) const {
    return load_level(folder() / ("levels/" + name + ".json"))->level;
  }

  void rename(Document& level, FieldKind kind, const char* from, const char* to) {
    carry_out(level, {Naming::Task::rename, kind, from, to, ""});
    frames(2);
  }

  Document* a = nullptr;
  Document* b = nullptr;
};

}  // namespace

TEST_CASE("an edit of a shared type reaches every level, and is saved with the level") {
  SharedGameBench ui;
  const std::string level_text = ui.folder().read("levels/a.json");
  ui.a->select(Selection::range(1, 1));
  ui.frames(3);
  CHECK(ui.shows("Shared by 3 levels"));

  ui.set(*ui.a, "/types/drone/health", 7);
  CHECK(ui.logged("3 levels"));
  CHECK(ui.at(ui.b->level(), "/types/drone/health") == Value(7));
  CHECK((!ui.b->modified() && ui.editor().workspace.has_unsaved_edits(*ui.b)));

  ui.press("Ctrl+S");
  CHECK(ui.at(ui.on_disk("c"), "/types/drone/health") == Value(7));
  CHECK(ui.folder().read("levels/a.json") == level_text);
  CHECK_FALSE(ui.editor().workspace.has_unsaved_edits(*ui.a));
}

TEST_CASE("undo in one tab takes back only that tab's edits of a library") {
  SharedGameBench ui;
  ui.set(*ui.a, "/lives", 9);
  ui.set(*ui.a, "/types/drone/health", 7);
  ui.set(*ui.a, "/types/drone/score", 1);
  ui.set(*ui.b, "/types/drone/score", 2);
  ui.set(*ui.b, "/types/ship/control/speed", 5);

  ui.a->go_to(0);
  ui.frames(2);
  for (const Document* level : {ui.a, ui.b}) {
    CHECK(ui.at(level->level(), "/types/drone/health") == Value(3));
    CHECK(ui.at(level->level(), "/types/drone/score") == Value(2));
    CHECK(ui.at(level->level(), "/types/ship/control/speed") == Value(5));
  }

  ui.a->go_to(3);
  ui.frames(2);
  CHECK(ui.at(ui.b->level(), "/types/drone/health") == Value(7));
  ui.b->go_to(0);
  ui.frames(2);
  ui.a->go_to(0);
  ui.frames(2);
  CHECK_FALSE(ui.editor().workspace.has_unsaved_edits(*ui.a));
}

TEST_CASE(
    "a library that another program changes is reloaded, and no undo brings the old one back") {
  SharedGameBench ui;
  ui.set(*ui.a, "/lives", 9);
  std::string text = game_library;
  ui.folder().write("common.klib", text.replace(text.find("100"), 3, "2500"));
  ui.idle(1.5);
  ui.press("Ctrl+Z");
  CHECK(ui.at(ui.a->level(), "/types/drone/score") == Value(2500));
  CHECK_FALSE(ui.editor().workspace.has_unsaved_edits(*ui.a));

  ui.set(*ui.a, "/types/drone/health", 7);
  ui.folder().write("common.klib", game_library);
  ui.idle(1.5);
  ui.click("Reload");
  CHECK(ui.at(ui.b->level(), "/types/drone/health") == Value(3));
  ui.press("Ctrl+Z");
  CHECK(ui.at(ui.b->level(), "/types/drone/health") == Value(7));
}

TEST_CASE("open and closed levels follow a shared name, and keep a copy of what is deleted") {
  SharedGameBench ui;
  ui.set(*ui.b, "/lives", 9);
  ui.rename(*ui.a, FieldKind::type, "drone", "wasp");
  ui.rename(*ui.a, FieldKind::counter, "kills", "hits");
  ui.b->undo();
  ui.frames(2);
  CHECK((ui.b->level().objects[1].type == "wasp" && validate(ui.b->level()).empty()));
  CHECK_FALSE(own_level(ui.b->level()).root["types"].has("drone"));

  ui.press("Ctrl+S");
  ui.idle(1.5);
  CHECK((ui.on_disk("c").objects[1].type == "wasp" && validate(ui.on_disk("c")).empty()));
  CHECK(ui.folder().read("levels/c.json").find("// A note") != std::string::npos);
  CHECK((!ui.b->modified() && !ui.b->can_undo()));

  carry_out(*ui.a, {Naming::Task::remove, FieldKind::type, "wasp", "", ""});
  ui.press("Ctrl+S");
  CHECK_FALSE(ui.on_disk("a").root["types"].has("wasp"));
  CHECK(own_level(ui.on_disk("c")).root["types"]["wasp"]["health"] == Value(3));
}

TEST_CASE("a closed library that builds on another follows a new name in it") {
  SharedGameBench ui;
  ui.folder().write("more.klib", R"({"format": 2, "kind": "library", "uses": ["common.klib"],
    "types": {"nest": {"category": "enemy", "drops": [{"type": "drone"}]}}})");
  ui.folder().write("levels/d.json", R"({"format": 2, "rules": 2, "uses": ["../more.klib"],
    "field": {"size": [9, 9]}})");
  ui.rename(*ui.a, FieldKind::type, "drone", "wasp");
  ui.press("Ctrl+S");
  CHECK(ui.at(ui.on_disk("d"), "/types/nest/drops/0/type") == Value("wasp"));
}

TEST_CASE("the open pack follows a shared counter's new name, and the undoing of that") {
  SharedGameBench ui;
  ui.drop(ui.folder().write("game.kpack", R"({"format": 2, "kind": "pack", "carry": ["kills"],
    "levels": ["levels/a.json"]})"));
  const PackDocument& pack = *ui.editor().workspace.pack();
  ui.rename(ui.show("a"), FieldKind::counter, "kills", "hits");
  CHECK(to_value(pack.pack())["carry"].item(0) == Value("hits"));
  ui.press("Ctrl+Z");
  CHECK_FALSE(pack.modified());
}

TEST_CASE("a local copy follows its shared type's new name, and so stays in its place") {
  SharedGameBench ui;
  ui.b->apply("Copy", with_entry_local(ui.b->level(), pointer("/types/drone")));
  ui.set(*ui.b, "/types/drone/health", 7);
  ui.rename(*ui.a, FieldKind::type, "drone", "wasp");
  CHECK(ui.at(ui.b->level(), "/types/wasp/health") == Value(7));
  CHECK_FALSE(ui.b->level().root["types"].has("drone"));
}

TEST_CASE("an edit of a shared type applies during play, and a changed pair stays in its file") {
  SharedGameBench ui;
  ui.set(*ui.a, "/win/survive", 9000);
  ui.press("F5");
  ui.set(*ui.a, "/types/drone/velocity", Vec2{0, 2});
  ui.frames(5);
  CHECK(ui.editor().features.canvas_owner()->live_object(1).value().pose.at.y > 99);
  ui.press("Escape");

  ui.a->apply("Own", with_pair(ui.a->level(), "enemy", "pickup", Effect::notify));
  ui.a->apply("Shared", with_pair(ui.a->level(), "enemy", "ship", Effect::notify));
  ui.frames(2);
  CHECK(json_line(ui.b->level().root["collisions"]) ==
        R"([{"who": "enemy", "hits": ["ship"], "effect": "notify"}])");
}

TEST_CASE("a type moves into the library with what it needs, and a local copy keeps its edits") {
  SharedGameBench ui;
  ui.right_click("boss");
  ui.click("Move into the library");
  CHECK_FALSE(own_level(ui.a->level()).root.has("types"));
  CHECK_FALSE(own_level(ui.b->level()).root.has("types"));
  ui.press("Ctrl+Z");
  CHECK_FALSE(ui.editor().workspace.has_unsaved_edits(*ui.a));
  CHECK(own_level(ui.b->level()).root["types"].has("boss"));

  ui.set(*ui.a, "/types/drone/drops", ui.at(ui.a->level(), "/types/boss/drops"));
  CHECK(origin_of(ui.a->level(), pointer("/types/gem")).library);

  ui.right_click("drone");
  ui.click("Make a local copy");
  ui.set(*ui.a, "/types/drone/health", 7);
  CHECK(ui.at(ui.b->level(), "/types/drone/health") == Value(3));

  ui.a->select(Selection::range(1, 1));
  ui.press("Ctrl+C");
  ui.show("b");
  ui.press("Ctrl+V");
  ui.click("Local copy");
  CHECK(ui.b->level().objects[2].type == "drone_2");
  ui.press("Ctrl+V");
  ui.click("Into the library");
  CHECK(ui.editor()
            .workspace.level_as_edited(ui.folder() / "levels/c.json")
            ->root["types"]["drone"]["health"] == Value(7));
}

TEST_CASE("a level drops a library and plays the same, and takes it up without doubling anything") {
  SharedGameBench ui;
  const Level before = ui.a->level();
  const LibraryReader read = load_library;
  const Level alone = without_library(before, ui.a->folder(), 0, read);
  CHECK(write_level(alone) == write_level(flattened(before)));
  CHECK(write_level(with_library_used(alone, ui.a->folder(), ui.folder() / "common.klib", read)) ==
        write_level(before));
}

TEST_CASE("shared edits are asked about with the last level that has them, and can be recovered") {
  const TempFolder home;
  SharedGameBench ui(home.path());
  ui.set(*ui.a, "/types/drone/health", 7);
  ui.press("Ctrl+W");
  ui.press("Ctrl+W");
  CHECK(ui.shows("common.klib, its library, has changes"));
  ui.click("Don't save");
  CHECK(ui.at(ui.show("a").level(), "/types/drone/health") == Value(3));

  const TempFolder game;
  const std::string library = game.write("common.klib", game_library);
  game.write("levels/c.json", game_level);
  {
    EditorDriver lost(home / "lost");
    REQUIRE(open_any_file(lost.editor(), library));
    lost.document().apply("Edit",
                          with_value(lost.document().level(), pointer("/types/drone/health"), 8));
    lost.idle(1.5);
  }
  EditorDriver next(home / "lost");
  next.click("Recover");
  next.press("Ctrl+S");
  CHECK(load_library(library)->library.root["types"]["drone"]["health"] == Value(8));
}

TEST_CASE("a level opens without its library, and takes it up when it is back") {
  SharedGameBench ui;
  ui.press("Ctrl+W");
  ui.press("Ctrl+W");
  std::filesystem::remove(ui.folder() / "common.klib");
  Document& level = ui.show("a");
  ui.set(level, "/lives", 9);
  ui.press("Ctrl+S");
  CHECK(validate(level.level()).at(0).code == "missing-file");

  ui.folder().write("common.klib", "{\n  oops");
  ui.idle(1.5);
  ui.press("F5");
  CHECK(ui.logged("cannot be played: common.klib, line 2: "));

  ui.folder().write("common.klib", game_library);
  ui.idle(1.5);
  CHECK((validate(level.level()).empty() && validate(ui.on_disk("a")).empty()));
}

TEST_CASE("levels play as before once they share what they have alike") {
  EditorDriver ui;
  std::vector<std::string> paths;
  for (const LevelTemplate& made : level_templates()) {
    const int health = paths.size() == 1 ? 1 : 3;
    paths.push_back(ui.folder().write(
        made.title + ".json",
        write_level(with_value(made.level, pointer("/types/drone/health"), health))));
  }
  const auto scores = [&] {
    std::vector<std::pair<std::int64_t, int>> all;
    for (const std::string& path : paths) {
      const Contender bot{.bot = "novice", .ticks = 200};
      const Trial trial =
          play_trial(std::make_shared<const Stage>(load_stage(path).value()), bot, 1, nullptr)
              .finish();
      all.emplace_back(trial.score, trial.ticks);
    }
    return all;
  };

  const auto before = scores();
  share_between_levels(ui.editor(), paths, ui.folder().path());
  CHECK(scores() == before);
  CHECK(type_names(own_level(load_level(paths[1])->level)) == std::vector<std::string>{"drone"});
  CHECK_FALSE(own_level(load_level(paths[0])->level).root.has("collisions"));

  // The last level is now the horizontal one, whose field does not suit the library's ship.
  paths.pop_back();
  const Level added = level_for_pack(ui.editor(), paths, ui.folder().path());
  CHECK((validate(added).empty() && !added.objects.empty() && added.root.has("uses")));
  CHECK_FALSE(added.root["field"].has("scroll"));
}

TEST_CASE("the lab plays and sweeps each level of a game") {
  SharedGameBench ui;
  ui.editor().panels.show("lab");
  ui.frames(2);
  ui.click("Lab/Bots");
  ui.click("Whole game");
  ui.click("Run bots");
  ui.wait_until([&] { return ui.has("2/c"); });
  ui.click("2/c");
  CHECK((name_of(ui.document().path()) == "c.json" && ui.shows("over 20 runs")));

  ui.editor().lab_requests.sweep = pointer("/types/ship/control/speed");
  ui.frames(3);
  ui.fill("Runs a value", "1");
  ui.click("Whole game");
  ui.click("Run sweep");
  ui.wait_until([&] { return ui.has("2/Sweep plot"); });
  ui.click("0/Point 1");
  CHECK(name_of(ui.document().path()) == "a.json");
}
