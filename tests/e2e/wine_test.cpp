#include <algorithm>
#include <csignal>
#include <cstdlib>

#include "runtime/replay/replay_file.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/level/parts.hpp"
#include "tests/e2e/driver/editor_window.hpp"
#include "tests/support/aseprite_file.hpp"
#include "tests/support/catch.hpp"

// tests/export/windows-packages installs Kasuri under wine, and then runs this.

using namespace kasuri;
using namespace kasuri::testing;

namespace {

/// Types a path into one of Windows' own dialogs.
void answer_dialog(Desktop& desktop, EditorWindow& editor, const std::string& title,
                   const std::string& path) {
  std::string typed = "Z:" + path;
  std::ranges::replace(typed, '/', '\\');
  desktop.focus_dialog(title);
  desktop.run({"xdotool", "key", "Home", "shift+End", "type", "--", typed});
  desktop.run({"xdotool", "key", "Return"});
  wait_for("the dialog to close", [&] { return !desktop.has_dialog(title); });
  editor.focus();
}

/// The recovery copies of the one user of the wine prefix.
bool has_recovery_copy(const std::string& installed) {
  const std::string root = join_path(installed, "../../../Roaming/kasuri/recovery");
  return std::ranges::any_of(names_in(root), [&](const std::string& session) {
    return std::ranges::any_of(names_in(join_path(root, session)),
                               [](const std::string& name) { return name.ends_with(".json"); });
  });
}

}  // namespace

TEST_CASE("on Windows a level is made, saved, found again, exported and played", "[.wine]") {
  const char* installed = std::getenv("KASURI_WINDOWS_FOLDER");
  REQUIRE(installed != nullptr);
  Desktop desktop(1366, 768);
  desktop.use_wine(installed);
  const TempFolder& folder = desktop.folder();

  {
    EditorWindow editor(desktop, {});
    editor.click("New level");
    editor.drop(folder.write("絵/騎士.aseprite", sword_swing().bytes()),
                editor.on_screen({120, 300}));
    editor.wait_for_text("Made the type");

    editor.click("Palette/ship");
    editor.click_field({240, 520});
    editor.click("Palette/drone");
    editor.click_field({240, 100});
    editor.press("Escape");
    editor.click_field({240, 100});
    editor.drag_field({256, 100}, {272, 100});

    editor.press("F5");
    CHECK(editor.report()["playing"].flag());
    editor.hold("Right");
    editor.hold("Right", false);
    editor.press("Escape");

    desktop.run({"xdotool", "key", "ctrl+s"});
    answer_dialog(desktop, editor, "Save level as", folder / "first");
    editor.wait_for_text("Saved ");

    editor.press("F5");
    editor.hold("Left");
    editor.hold("Left", false);
    editor.press("F9");
    editor.click("Menu/Lab");
    editor.move_to(editor.rect_of("Save run as replay…").center());
    desktop.run({"xdotool", "click", "1"});
    answer_dialog(desktop, editor, "Save run as replay", folder / "run");
    wait_for("the replay", [&] { return file_exists(folder / "run.kreplay"); });

    editor.press("ctrl+q");
    CHECK(editor.process().wait() == 0);
  }

  const Level level = load_level(folder / "first.json").value().level;
  REQUIRE(level.objects.size() == 3);
  CHECK(*parts_of(level, level.objects[2]).hitboxes.at(0).radius == Approx(32).margin(2));
  const Replay replay = load_replay(folder / "run.kreplay").value();
  CHECK(verify(replay).value().passed);
  CHECK(verify(replay).value().ending.ticks > 0);

  {
    EditorWindow editor(desktop, {});
    CHECK(editor.report()["title"].text() == "first.json - Kasuri");
    CHECK(editor.report()["objects"].number() == 3);

    folder.write("first.json", write_level(with_value(level, Place() / "name", "弾幕")));
    editor.wait_for_text("弾幕");

    editor.click("Palette/drone");
    editor.click_field({340, 100});
    wait_for("a recovery copy", [&] { return has_recovery_copy(installed); });
    editor.process().kill(SIGKILL);
  }

  {
    EditorWindow editor(desktop, {});
    editor.click("Recover");
    CHECK(editor.report()["objects"].number() == 4);

    // With no window manager, a click does not bring back the keyboard if it has been lost.
    editor.focus();
    editor.press("ctrl+s");

    editor.press("ctrl+e");
    editor.click("Windows");
    editor.click("Export");
    editor.wait_for_text("Exported ");
    editor.click("Done");
    editor.press("ctrl+q");
    CHECK(editor.process().wait() == 0);
  }
  CHECK_FALSE(has_recovery_copy(installed));

  const std::unique_ptr<Process> game = desktop.start(folder / "export/first-windows/弾幕", {});
  desktop.focus(*game);
  desktop.run({"xdotool", "key", "Return", "keydown", "Right"});
  for (int picture = 0; picture < 3; ++picture) {
    desktop.wait_for_change("the game to move");
  }
  CHECK(game->running());
}
