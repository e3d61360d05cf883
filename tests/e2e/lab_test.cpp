#include "shared/format/level_file.hpp"
#include "shared/level/starter.hpp"
#include "tests/e2e/driver/editor_window.hpp"
#include "tests/support/catch.hpp"

using namespace kasuri;
using namespace kasuri::testing;

TEST_CASE("die, scrub back, see why, drag the radius, and watch the same run survive") {
  // The ship is driven into the right edge, where an orb of radius 3 passes 9 px from it.
  const Place radius = Place() / "types" / "ship" / "hitboxes" / 0 / "radius";
  const Object ship{"ship", "ship", {440, 500}, {}};
  const Object orb{"orb", "orb", {455, 20}, Value::record({{"velocity", Vec2{0, 1}}})};
  const Level level{starter_level().root.with("lives", 1), ObjectList({ship, orb})};

  Desktop desktop(1280, 720);
  const std::string path =
      desktop.folder().write("level.json", write_level(with_value(level, radius, 10)));
  EditorWindow editor(desktop, {path});
  editor.press("F5");
  editor.hold("Right");
  editor.wait_for_text("Lost on tick 471");
  editor.hold("Right", false);

  const Rect timeline = editor.rect_of("Run timeline");
  editor.drag({timeline.max.x - 100, timeline.min.y + 8}, {timeline.min.x + 2, timeline.min.y + 8});
  editor.wait_for_text("Tick 0");

  editor.click("Death 1");
  editor.wait_for_text("10 + 3 = 13 px");
  wait_for("the view to come to rest", [&] { return editor.report()["idle"].flag(); });

  editor.move_to(editor.on_screen({474, 500}));
  editor.button(true);
  editor.move_to(editor.on_screen({468, 500}));
  editor.wait_for_text("As played: Dies on tick 471");
  editor.wait_for_text("Survives");
  editor.button(false);
  editor.wait_for_text("Differs from here: Survives to tick 501");
  editor.wait_for_text("Too far by 2 px");

  editor.click("Watch it");
  editor.wait_for_text("Tick 501");
  CHECK_FALSE(editor.has("Death 1"));

  editor.press("Escape");
  editor.press("ctrl+s");
  wait_for("the save", [&] { return value_at(load_level(path)->level, radius) == Value(4); });
  CHECK_FALSE(editor.report()["playing"].flag());
}
