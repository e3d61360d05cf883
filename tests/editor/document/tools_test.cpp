#include "editor/document/formation.hpp"
#include "editor/tools/toolbox.hpp"
#include "levels.hpp"
#include "tests/support/catch.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

/// The tools over a level, with a made-up pointer.
struct Workbench {
  Document document;
  Toolbox toolbox;
  ToolContext context{document, {{240, 320}, 1, {{}, {1000, 1000}}}};
  Pointer keys;

  explicit Workbench(const Level& level = starter_level()) : document(level) {}

  Pointer at(Vec2 point) const {
    Pointer pointer = keys;
    pointer.at = point;
    pointer.screen = context.view.to_screen(point);
    return pointer;
  }

  void take(Tool tool, const std::string& type) {
    toolbox.pick_type(document, type);
    toolbox.take(document, tool);
  }

  void drag(const std::vector<Vec2>& way) {
    toolbox.press(context, at(way.front()));
    for (const Vec2 point : way) {
      toolbox.drag(context, at(point));
    }
    toolbox.release(context);
  }

  void click(Vec2 point) { drag({point}); }
  std::vector<Vec2> positions() const { return positions_in(document.level()); }
};

using Points = std::vector<Vec2>;

}  // namespace

TEST_CASE("a click places on a whole pixel at any zoom, just where the ghost was") {
  Workbench bench;
  bench.context.view.zoom = GENERATE(0.3, 1.0, 17.0);
  bench.take(Tool::brush, "drone");

  bench.toolbox.hover(bench.context, bench.at({240.4, 319.7}));
  CHECK(bench.toolbox.ghosts().at(0).at == Vec2{240, 320});
  bench.click({240.4, 319.7});
  CHECK(bench.positions() == Points{{240, 320}});
}

TEST_CASE("the grid takes a picture's corner, and Ctrl inverts snapping") {
  Workbench bench;
  bench.take(Tool::brush, "brick");
  bench.toolbox.settings.snap_to_grid = GENERATE(false, true);
  bench.keys.ctrl = GENERATE(false, true);
  bench.click({51, 43});

  const bool snaps = bench.toolbox.settings.snap_to_grid != bench.keys.ctrl;
  CHECK(bench.positions() == Points{snaps ? Vec2{48, 40} : Vec2{51, 43}});
}

TEST_CASE("snapping to objects sets a brick flush against another") {
  Workbench bench(level_of("brick", {{101, 103}, {300, 400}}));
  bench.toolbox.settings.snap_to_objects = true;
  bench.drag({{300, 400}, {136, 101}});

  CHECK(bench.positions()[1] == Vec2{133, 103});
}

TEST_CASE("a brush stroke leaves no gaps however fast, and never paints a place twice") {
  Workbench bench(level_of("brick", {{164, 100}}));
  bench.take(Tool::brush, "brick");
  bench.drag({{100, 100}, {228, 100}, {100, 100}});

  CHECK(bench.positions() == Points{{164, 100}, {100, 100}, {132, 100}, {196, 100}, {228, 100}});
  CHECK(bench.document.history().size() == 2);
}

TEST_CASE("the eraser takes all that a stroke crosses, but not what is locked") {
  Workbench bench(level_of("brick", {{100, 100}, {200, 100}, {300, 100}, {200, 200}}));
  bench.document.set_locked(Selection::range(1, 1), true);
  bench.toolbox.take(bench.document, Tool::erase);
  bench.drag({{50, 100}, {350, 100}});

  CHECK(bench.positions() == Points{{200, 100}, {200, 200}});
}

TEST_CASE("one drag makes a wall, in reading order whichever way it goes") {
  Workbench bench;
  bench.take(Tool::wall, "brick");
  bench.drag({{432, 164}, {300, 300}, {50, 101}});

  REQUIRE(bench.positions().size() == 65);
  CHECK(bench.positions().front() == Vec2{48, 100});
  CHECK(bench.positions().back() == Vec2{432, 164});
  CHECK(bench.document.history().back().name == "Place 65 × brick");
}

TEST_CASE("rows, arcs and rings are evenly spaced from where the drag began") {
  Workbench bench;
  bench.toolbox.settings.count = 3;
  bench.toolbox.settings.bend = 180;
  Points expected;
  Tool tool = Tool::row;

  SECTION("a row") {
    expected = {{100, 100}, {200, 100}, {300, 100}};
  }
  SECTION("an arc") {
    tool = Tool::arc;
    expected = {{100, 100}, {200, 200}, {300, 100}};
  }
  SECTION("a ring") {
    tool = Tool::ring;
    expected = {{300, 100}, {0, 273}, {0, -73}};
  }

  bench.take(tool, "drone");
  bench.drag({{100, 100}, {300, 100}});
  CHECK(bench.positions() == expected);
}

TEST_CASE("an arc ends where the drag does, at any bend") {
  const Points points =
      arc_points({10, 20}, {300, 90}, 7, GENERATE(-300.0, -45.0, 0.0, 90.0, 350.0));
  CHECK(length(points.back() - Vec2{300, 90}) < 1e-6);
}

TEST_CASE("mirror mode places, moves and erases twins, and puts one object on the centre line") {
  Workbench bench;
  bench.toolbox.settings.mirror = true;
  bench.take(Tool::brush, "ball");
  bench.click({100, 50});
  bench.click({240, 300});
  REQUIRE(bench.positions() == Points{{100, 50}, {380, 50}, {240, 300}});
  CHECK(bench.document.layout().parts(1).velocity == Vec2{-2, -4});

  bench.toolbox.take(bench.document, Tool::select);
  bench.drag({{100, 50}, {120, 80}});
  CHECK(bench.positions() == Points{{120, 80}, {360, 80}, {240, 300}});

  bench.toolbox.take(bench.document, Tool::erase);
  bench.click({360, 80});
  CHECK(bench.positions() == Points{{240, 300}});
}

TEST_CASE("a marquee selects what it touches, and Shift toggles") {
  Workbench bench(level_of("drone", {{100, 100}, {200, 100}, {300, 100}}));
  bench.drag({{50, 50}, {190, 150}});
  CHECK(bench.document.selection() == Selection({0, 1}));

  bench.keys.shift = true;
  bench.click({100, 100});
  bench.click({300, 100});
  CHECK(bench.document.selection() == Selection({1, 2}));

  bench.keys.shift = false;
  bench.click({200, 400});
  CHECK(bench.document.selection().empty());
}

TEST_CASE("Alt+click goes down through what lies beneath, and round again") {
  Workbench bench(level_of("drone", {{100, 100}, {100, 100}, {100, 100}}));
  bench.click({100, 100});
  CHECK(bench.document.selection().front() == 2);

  bench.keys.alt = true;
  for (const std::size_t expected : {1U, 0U, 2U}) {
    bench.click({100, 100});
    CHECK(bench.document.selection() == Selection::range(expected, 1));
  }
}

TEST_CASE("dragging moves the whole selection, and Shift locks the axis") {
  Workbench bench(level_of("drone", {{100, 100}, {200, 100}}));
  bench.document.select(Selection({0, 1}));
  bench.keys.shift = true;
  bench.drag({{105, 95}, {145, 110}});

  CHECK(bench.positions() == Points{{140, 100}, {240, 100}});
}

TEST_CASE("a click that wobbles moves nothing") {
  Workbench bench(level_of("drone", {{100.5, 100}}));
  bench.drag({{100, 100}, {102, 101}});
  CHECK_FALSE(bench.document.can_undo());
}

TEST_CASE("a hidden object cannot be clicked") {
  Workbench bench(level_of("drone", {{100, 100}, {100, 100}}));
  bench.document.set_hidden(Selection::range(1, 1), true);
  bench.click({100, 100});
  CHECK(bench.document.selection() == Selection::range(0, 1));
}

TEST_CASE("a corner of the frame resizes picture and hitbox together") {
  Workbench bench(level_of("brick", {{116, 108}}));
  bench.click({116, 108});
  bench.drag({{142, 126}, {174, 134}});

  const Parts& parts = bench.document.layout().parts(0);
  CHECK(bench.document.layout().bounds(0) == Rect{{100, 100}, {164, 124}});
  CHECK(parts.hitboxes[0].box == Vec2{64, 24});
}

TEST_CASE("during play the tools rest") {
  Workbench bench;
  bench.take(Tool::brush, "drone");
  bench.context.live_object = [](std::size_t) { return std::optional<Live>(); };

  CHECK_FALSE(bench.toolbox.press(bench.context, bench.at({100, 100})));
  CHECK(bench.positions().empty());
}
