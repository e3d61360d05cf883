#include <algorithm>
#include <filesystem>

#include "editor/exchange/export/game_source.hpp"
#include "project.hpp"
#include "runtime/resources/resources.hpp"
#include "runtime/scene/pictures.hpp"
#include "shared/format/bundle.hpp"
#include "shared/format/face.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/format/pack_file.hpp"
#include "shared/level/starter.hpp"
#include "shared/text/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/small_disk.hpp"

namespace kasuri {
namespace {

using testing::ExportProject;
using Names = std::vector<std::string>;

/// Exports, which must succeed, and gives the result's bytes.
std::string exported(const ExportRequest& request) {
  const ExportReport report = export_game(request);
  for (const Problem& problem : report.problems) {
    UNSCOPED_INFO(describe(problem));
  }
  REQUIRE(report.done());
  return read_file(report.result).value();
}

FileBundle exported_bundle(const ExportRequest& request) {
  return parse_bundle(exported(request)).value();
}

std::size_t count_of(const std::string& text, std::string_view part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
    ++count;
  }
  return count;
}

}  // namespace

TEST_CASE("a bundle is read from the end of a program, and not at all once it is cut") {
  const FileBundle files{{"a", ""}, {"b/c.png", std::string("\0\xff", 2)}};
  const std::string bundle = write_bundle(files);

  CHECK(parse_bundle("a program" + bundle) == files);
  for (std::size_t cut = 1; cut <= bundle.size(); ++cut) {
    CHECK_FALSE(parse_bundle(bundle.substr(cut)));
    CHECK_FALSE(parse_bundle(bundle.substr(0, bundle.size() - cut)));
  }
}

TEST_CASE("a Windows export is one program that holds the level and only the files it uses") {
  const ExportProject project;
  const std::string program = exported(project.request(ExportTarget::windows, "out"));

  CHECK(project.files_in("out") == Names{"Red-Square.exe", "THIRD-PARTY-NOTICES.txt"});
  CHECK(program.starts_with("a Windows program"));
  CHECK(count_of(program, "not in the game") == 0);
  CHECK(count_of(program, project.folder.path()) == 0);

  const FileBundle bundle = parse_bundle(program).value();
  const Level level = parse_level(bundle.at("game.json"), "game.json").value().level;
  CHECK(bundle.at(level.root["types"]["square"]["sprite"]["image"].text()) == testing::red_png());
}

TEST_CASE("a Linux export can be run, and carries its libraries") {
  namespace fs = std::filesystem;
  const ExportProject project;
  exported(project.request(ExportTarget::gnu_linux, "new/out"));

  CHECK(project.files_in("new/out") ==
        Names{"Red-Square", "THIRD-PARTY-NOTICES.txt", "kasuri-libraries/libglfw.so.3"});
  const fs::perms mode = fs::status(project.folder / "new/out/Red-Square").permissions();
  CHECK((mode & fs::perms::owner_exec) != fs::perms::none);
}

TEST_CASE("a pack's levels go in in order, and share their files") {
  const ExportProject project;
  project.write_level("game/more/second.json", "Second", "../art/red.png");
  ExportRequest request = project.request(ExportTarget::windows, "out");
  request.source = project.folder.write(
      "game/two.kpack", write_pack({.title = "Two", .levels = {"more/second.json", "level.json"}}));

  const FileBundle bundle = exported_bundle(request);
  const Pack pack = parse_pack(bundle.at("game.kpack"), "game.kpack").value().pack;
  REQUIRE(pack.levels.size() == 2);
  CHECK(count_of(bundle.at(pack.levels[0]), "Second") == 1);
  CHECK(count_of(bundle.at(pack.levels[1]), "Red Square") == 1);
  CHECK(std::count_if(bundle.begin(), bundle.end(),
                      [](const auto& file) { return file.second == testing::red_png(); }) == 1);
}

TEST_CASE("a level that is being edited is exported as it is now") {
  const ExportProject project;
  ExportRequest request = project.request(ExportTarget::windows, "out");
  request.level = load_level(request.source).value().level;
  request.level->root = request.level->root.with("name", "Edited");

  CHECK(count_of(exported_bundle(request).at("game.json"), "Edited") == 1);
}

TEST_CASE(
    "a Japanese, Chinese and Korean title can be drawn with an export's fonts, which stay small") {
  const ExportProject project;
  project.write_level("game/level.json", "弾幕のかすり 弹 탄막");

  FontFiles fonts;
  std::size_t size = 0;
  for (const auto& [name, bytes] : exported_bundle(project.request(ExportTarget::windows, "out"))) {
    if (!name.starts_with("fonts/")) continue;
    fonts.push_back(std::make_shared<const std::string>(bytes));
    size += bytes.size();
  }
  CHECK(size < 150'000);

  Pictures cut_down(fonts);
  Pictures whole(game_fonts());
  for (const char32_t character : std::u32string(U"弾幕のかすり弹탄막Q7…é")) {
    CHECK(cut_down.glyph(character, 40).patch.width == whole.glyph(character, 40).patch.width);
    CHECK(cut_down.glyph(character, 40).patch.height == whole.glyph(character, 40).patch.height);
  }
  for (const char32_t character : std::u32string(U"弹탄")) {
    CHECK(cut_down.glyph(character, 40).advance != cut_down.glyph(U'\U0010fffd', 40).advance);
  }
}

TEST_CASE("an export has the licence of each font that it holds, and of no other") {
  const bool is_korean = GENERATE(false, true);
  const ExportProject project;
  project.write_level("game/level.json", is_korean ? "탄막" : "Plain");
  exported(project.request(ExportTarget::windows, "out"));

  const std::string notices = project.folder.read("out/THIRD-PARTY-NOTICES.txt");
  CHECK(count_of(notices, "The font ") == (is_korean ? 2 : 1));
  CHECK(count_of(notices, "Open Font License") > 0);
  CHECK((count_of(notices, "Qianqian Fang") > 0) == is_korean);
}

TEST_CASE("an export carries a pack's face, with its font cut down, and no file from outside") {
  const ExportProject project;
  const std::string font = *game_fonts().at(1);
  project.folder.write("game/own.ttf", font);
  project.folder.write("secret.png", testing::red_png());
  ExportRequest request = project.request(ExportTarget::windows, "out");
  const auto write = [&](const std::string& image) {
    request.source = project.folder.write("game/all.kpack", R"({"format": 2, "kind": "pack",
      "levels": ["level.json"], "font": "own.ttf", "cards": [
        {"when": "before_level", "level": "./level.json", "text": "弾", "image": ")" +
                                                                image + "\"}]}");
  };
  write("../secret.png");
  CHECK(export_game(request).refused_for(outside_project_code));

  write("art/red.png");
  REQUIRE(export_game(request).done());
  const FileBundle files = parse_bundle(project.folder.read("out/all.exe")).value();
  const Pack pack = parse_pack(files.at("game.kpack"), "").value().pack;
  const Face face = face_of(pack);
  CHECK(face.cards_for(CardWhen::before_level, pack.levels.at(0)).size() == 1);
  CHECK(files.at(face.cards[0].image) == testing::red_png());
  CHECK(files.at(face.font).size() < font.size() / 20);

  Pictures own({std::make_shared<const std::string>(files.at(face.font))});
  CHECK(own.glyph(U'弾', 16).size == Pictures({game_fonts().at(1)}).glyph(U'弾', 16).size);
}

TEST_CASE("every export names a picture and a sound that the player cannot decode") {
  const ExportProject project;
  ExportRequest request = project.request(
      GENERATE(ExportTarget::web, ExportTarget::png, ExportTarget::tiled, ExportTarget::godot),
      "out");
  const std::string folder = folder_of(request.source);
  REQUIRE(save_file(join_path(folder, "cut.png"), testing::media_file("cut.png")));
  REQUIRE(save_file(join_path(folder, "opus.ogg"), testing::media_file("opus.ogg")));
  request.level = with_value(with_value(starter_level(), Place() / "music", "opus.ogg"),
                             Place() / "types" / "ship" / "sprite" / "image", "cut.png");

  std::string messages;
  for (const Problem& problem : export_game(request).problems) {
    messages += problem.message;
  }
  CHECK(count_of(messages, "cut off") == 1);
  CHECK(count_of(messages, R"(music is "opus.ogg", but the file is an Ogg file of Opus)") == 1);
}

TEST_CASE("a title stays text in the page") {
  const ExportProject project;
  const std::string plain = exported(project.request(ExportTarget::web, "plain.html"));
  project.write_level("game/level.json", "</title></script><script>{{player}} & <!--");
  const std::string page = exported(project.request(ExportTarget::web, "page.html"));

  CHECK(count_of(page, "<") == count_of(plain, "<"));
  CHECK(count_of(page, "play();") == 1);
  CHECK(count_of(page, "<someone>") == 0);
}

TEST_CASE("a title cannot lead a program out of its folder") {
  const ExportProject project;
  project.write_level("game/level.json", "../x");
  exported(project.request(ExportTarget::windows, "deep/out"));

  CHECK(project.files_in("deep") == Names{"out/THIRD-PARTY-NOTICES.txt", "out/x.exe"});
}

TEST_CASE("the same game always gives the same archive") {
  const ExportProject project;
  const std::string archive = exported(project.request(ExportTarget::web, "a.zip"));

  CHECK(archive.starts_with("PK"));
  CHECK(archive.substr(30, 10) == "index.html");
  CHECK(archive == exported(project.request(ExportTarget::web, "b.ZIP")));
}

TEST_CASE("a level with errors is refused with all of them, and nothing is written") {
  const ExportProject project;
  project.folder.write("game/level.json", R"({"format": 1, "rules": 1, "field": {"size": [9, 9]},
"types": {}, "collisions": [], "objects": [
{"id": "a", "type": "one", "at": [0, 0]},
{"id": "b", "type": "two", "at": [0, 0]}]})");

  for (const std::string& name : export_target_names()) {
    const ExportReport report = export_game(project.request(*find_export_target(name), "out/x"));
    std::vector<int> lines;
    for (const Problem& problem : report.problems) {
      if (problem.severity == Severity::error) lines.push_back(problem.line);
    }
    CHECK(lines == std::vector{3, 4});
    CHECK_FALSE(std::filesystem::exists(project.folder / "out"));
  }
}

TEST_CASE("a file outside the project is taken only when that is allowed, and then named") {
  const ExportProject project;
  const std::string outside = project.folder.write("game-private/photo.png", testing::red_png());
  std::filesystem::create_symlink(outside, project.folder / "game/link.png");
  project.write_level("game/level.json", "Stranger",
                      GENERATE(as<std::string>(), "../game-private/photo.png",
                               "..\\game-private\\photo.png", "link.png"));

  for (const std::string& name : export_target_names()) {
    const auto request = project.request(*find_export_target(name), "out/x");
    CHECK(export_game(request).refused_for(outside_project_code));
  }
  CHECK(project.files_in("out").empty());

  ExportRequest request = project.request(ExportTarget::windows, "out");
  request.allow_outside = true;
  const ExportReport report = export_game(request);
  CHECK(report.done());
  CHECK(std::any_of(report.problems.begin(), report.problems.end(), [](const Problem& problem) {
    return count_of(problem.message, "/game-private/photo.png") > 0;
  }));
}

TEST_CASE("a pack cannot take a level from outside the project unnoticed") {
  const ExportProject project;
  project.write_level("other/secret.json", "Secret");
  ExportRequest request = project.request(ExportTarget::web, "out.html");
  request.source = project.folder.write(
      "game/a.kpack", write_pack({.title = "A", .levels = {"../other/secret.json"}}));

  CHECK(export_game(request).refused_for(outside_project_code));
}

TEST_CASE("exporting again replaces the export and leaves the designer's files") {
  const ExportProject project;
  exported(project.request(ExportTarget::windows, "out"));
  project.folder.write("out/notes.txt", "mine");
  project.folder.write("templates/windows/player.exe", "a newer program");

  CHECK(exported(project.request(ExportTarget::windows, "out")).starts_with("a newer program"));
  CHECK(project.files_in("out") == Names{"Red-Square.exe", "THIRD-PARTY-NOTICES.txt", "notes.txt"});
}

TEST_CASE("a file that no export wrote is not replaced in a folder") {
  const ExportProject project;
  const std::string name = GENERATE(as<std::string>(), "Red-Square.exe", "THIRD-PARTY-NOTICES.txt");
  project.folder.write("out/" + name, "mine");

  CHECK(export_game(project.request(ExportTarget::windows, "out")).refused_for("in-the-way"));
  CHECK(project.files_in("out") == Names{name});
  CHECK(project.folder.read("out/" + name) == "mine");
}

TEST_CASE("an export cannot replace the level or its picture") {
  const ExportProject project;
  for (const char* path : {"game/level.json", "game/art/red.png"}) {
    const std::string before = project.folder.read(path);
    CHECK_FALSE(export_game(project.request(ExportTarget::png, path)).done());
    CHECK(project.folder.read(path) == before);
  }
}

TEST_CASE("a Tiled map's own files do not replace the level's") {
  const ExportProject project;
  project.folder.write("game/boss_files/tiles/square.png", testing::red_png());
  project.write_level("game/level.json", "Boss", "boss_files/tiles/square.png");
  const auto before = testing::all_below(project.folder.path());

  CHECK(
      export_game(project.request(ExportTarget::tiled, "game/boss.tmj")).refused_for("in-the-way"));
  CHECK(testing::all_below(project.folder.path()) == before);
}

TEST_CASE("an export cannot replace the template that it is made from") {
  const ExportProject project;
  CHECK(export_game(project.request(ExportTarget::web, "templates/web/page.html"))
            .refused_for("in-the-way"));
}

TEST_CASE("no export leaves anything on a full disk") {
  const ExportProject project;
  const auto before = testing::all_below(project.folder.path());

  for (const std::string& name : export_target_names()) {
    INFO(name);
    const auto request = project.request(*find_export_target(name), "new/out/x");
    CHECK(testing::with_room_for(200, [&] {
            return export_game(request);
          }).refused_for("unwritable"));
    CHECK(testing::all_below(project.folder.path()) == before);
  }
}

TEST_CASE("a pack that is read for export holds a shared file once") {
  const ExportProject project;
  project.write_level("game/more/second.json", "Second", "../art/red.png");
  ExportRequest request = project.request(ExportTarget::web, "out");
  request.source = project.folder.write(
      "game/two.kpack", write_pack({.title = "Two", .levels = {"level.json", "more/second.json"}}));

  const GameSource game = read_game_source(request).finish();
  CHECK(game.levels.at(0).assets.at("art/red.png").bytes ==
        game.levels.at(1).assets.at("../art/red.png").bytes);
}

TEST_CASE("a game holds a file once, though its levels reach it by hard links") {
  const ExportProject project;
  std::filesystem::create_hard_link(project.folder / "game/art/red.png",
                                    project.folder / "game/same.png");
  project.write_level("game/second.json", "Second", "same.png");
  ExportRequest request = project.request(ExportTarget::windows, "out");
  request.source = project.folder.write(
      "game/two.kpack", write_pack({.title = "Two", .levels = {"level.json", "second.json"}}));

  CHECK(count_of(exported(request), testing::red_png()) == 1);
}

TEST_CASE("a folder export that cannot be finished leaves nothing") {
  const ExportProject project;
  project.folder.write("out/kasuri-libraries", "a file where a folder must go");

  CHECK_FALSE(export_game(project.request(ExportTarget::gnu_linux, "out")).done());
  CHECK(project.files_in("out") == Names{"kasuri-libraries"});
}

TEST_CASE("a PNG of a pack has its levels side by side") {
  const ExportProject project;
  ExportRequest request = project.request(ExportTarget::png, "out.png");
  request.source = project.folder.write(
      "game/a.kpack", write_pack({.title = "A", .levels = {"level.json", "level.json"}}));
  const Image sheet = decode_image(exported(request), "").value();

  CHECK(sheet.height == 80);
  CHECK(sheet.at(50, 40) == Color{255, 0, 0, 255});
  CHECK(sheet.at(sheet.width - 50, 40) == Color{255, 0, 0, 255});
}

TEST_CASE("a PNG shows the whole field, and hitboxes only when asked") {
  const ExportProject project;
  ExportRequest request = project.request(ExportTarget::png, "out.png");
  request.scale = 2;
  const Image plain = decode_image(exported(request), "").value();
  request.overlays = true;
  const Image overlaid = decode_image(exported(request), "").value();

  CHECK(plain.width == 200);
  CHECK(plain.height == 160);
  CHECK(plain.at(100, 80) == Color{255, 0, 0, 255});

  // Just inside the hitbox's left edge, and well outside it.
  CHECK_FALSE(plain.at(41, 80) == overlaid.at(41, 80));
  CHECK(plain.at(20, 80) == overlaid.at(20, 80));
}

TEST_CASE("a game carries the sounds of its triggers, and a PNG shows children") {
  const ExportProject project;
  const std::string wave =
      std::string("RIFF&\0\0\0WAVEfmt \20\0\0\0\1\0\1\0@\37\0\0@\37\0\0\1\0\10\0data\2\0\0\0", 44);
  project.folder.write("game/alarm.wav", wave + "ab");
  project.folder.write("game/theme.wav", wave + "cd");
  project.folder.write("game/level.json", R"({"format": 2, "rules": 2, "field": {"size": [100, 80]},
    "triggers": [{"when": {"tick": 1}, "do": [{"sound": "alarm.wav"}, {"music": "theme.wav"}]}],
    "types": {"a": {"category": "enemy", "children": [{"type": "b", "offset": [30, 0]}]},
              "b": {"category": "enemy", "sprite": {"image": "art/red.png"}}},
    "objects": [{"id": "a", "type": "a", "at": [50, 40]}]})");

  const FileBundle bundle =
      parse_bundle(exported(project.request(ExportTarget::windows, "out"))).value();
  const Value actions =
      parse_level(bundle.at("game.json"), "").value().level.root["triggers"].item(0)["do"];
  CHECK(bundle.at(actions.item(0)["sound"].text()) == wave + "ab");
  CHECK(bundle.at(actions.item(1)["music"].text()) == wave + "cd");

  const Image image =
      decode_image(exported(project.request(ExportTarget::png, "out.png")), "").value();
  CHECK(image.at(80, 40) == Color{255, 0, 0, 255});
}

}  // namespace kasuri
