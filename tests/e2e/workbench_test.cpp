#include <cmath>
#include <numbers>

#include "shared/format/files.hpp"
#include "shared/format/json.hpp"
#include "shared/format/level_file.hpp"
#include "shared/geometry/shape.hpp"
#include "shared/level/starter.hpp"
#include "tests/e2e/driver/editor_window.hpp"
#include "tests/support/aseprite_file.hpp"
#include "tests/support/catch.hpp"

using namespace kasuri;
using namespace kasuri::testing;

TEST_CASE("a sword swing goes from a dropped file to an export in 12 gestures or fewer") {
  Desktop desktop(1366, 768);
  const std::string art = desktop.folder().write("knight.aseprite", sword_swing().bytes());
  EditorWindow editor(desktop,
                      {desktop.folder().write("level.json", write_level(starter_level()))});

  const Vec2 spot = editor.on_screen({240, 300});
  editor.drop(art, spot);
  editor.wait_for_text("Made the type knight");
  editor.double_click_at(spot);
  editor.wait_for_text("Frame 1 of 8");

  editor.click("All frames");
  editor.click("Trace/Polygon");
  editor.wait_for_text(" points");

  editor.press("F5");
  wait_for("the playtest", [&] { return editor.report()["playing"].flag(); });
  editor.press("Escape");
  editor.wait_for_text("Frame 1 of 8");

  editor.click("Export hitboxes\u2026");
  editor.click("Export");
  editor.wait_for_text("Exported ");
  CHECK(editor.gestures() <= 12);

  // On each frame the hitbox reaches along the blade, and not to where the blade is three frames
  // on.
  const Value exported =
      parse_json(read_file(desktop.folder() / "export/level-hitboxes.json").value(), "export")
          .value()
          .value;
  const Value& frames = exported["types"]["knight"]["clips"]["swing"]["frames"];
  REQUIRE(frames.items().size() == 8);
  const auto blade = [](std::size_t frame) {
    const double angle = std::numbers::pi * (static_cast<double>(frame % 8) / 7 - 0.5);
    return Shape::circle(Vec2{std::cos(angle), std::sin(angle)} * 19, 0.5);
  };
  for (std::size_t frame = 0; frame < 8; ++frame) {
    INFO(frame);
    std::vector<Vec2> points;
    for (const Value& point : frames.item(frame)["hitboxes"].item(0)["points"].items()) {
      points.push_back(point.pair().value());
    }
    REQUIRE(is_simple_polygon(points));
    CHECK(overlaps(Shape::of(make_polygon(points)), blade(frame)));
    CHECK_FALSE(overlaps(Shape::of(make_polygon(points)), blade(frame + 3)));
  }
}
