// What gets in the way only once a level has its own art, many types and a long field.

#include "editor/document/starters.hpp"
#include "editor/document/types.hpp"
#include "editor/lab/picking.hpp"
#include "panel_bench.hpp"

namespace kasuri::testing {

TEST_CASE("a stage that is made longer keeps its objects as far from its start") {
  const std::string direction = GENERATE("up", "down", "left", "right");
  PanelBench bench({}, with_scrolling(tuning_level(), direction));
  const auto in_first_view = [&](Vec2 at) {
    return at - view_at(settings_of(bench.level()).field, 0).min;
  };
  const Vec2 object = in_first_view(bench.level().objects[0].at);
  const Vec2 camera = in_first_view(bench.editor().workspace.view().center);

  bench.fill(direction == "up" || direction == "down" ? "field/size/h" : "field/size/w", "9000");
  CHECK(scroll_length(settings_of(bench.level()).field) > 8000);
  CHECK(in_first_view(bench.level().objects[0].at) == object);
  CHECK(length(in_first_view(bench.editor().workspace.view().center) - camera) < 1);
  CHECK(bench.steps() == 1);
}

TEST_CASE("a category that the table names stays when its last type is given another") {
  PanelBench bench;
  bench.click("Palette/drone");
  bench.choose("Inspector/category", "block");
  CHECK(bench.at("/types/drone/category") == Value("block"));
  CHECK(std::ranges::count(category_names(bench.level()), "enemy") == 1);
}

TEST_CASE("the palette shows a type that has just been made") {
  Level level = tuning_level();
  for (int i = 0; i < 40; ++i) {
    level = with_new_type(level, "filler_" + std::to_string(i), "enemy");
  }
  PanelBench bench({}, level);
  bench.run("type.new");
  bench.fill("new name", "newest");
  bench.frames(3);
  CHECK(bench.rect_of("Palette/newest").max.y < bench.rect_of("palette_height/splitter").max.y);
}

TEST_CASE("the colour of a flash can be typed") {
  PanelBench bench(
      {}, with_value(tuning_level(), pointer("/triggers"),
                     json_value(R"([{"when": {"tick": 1}, "do": [{"flash": "#ffffff"}]}])")));
  bench.run("view.logic");
  bench.click("flash/swatch");
  bench.fill("do/0/flash", "b9f5d3");
  CHECK(bench.at("/triggers/0/do/0/flash") == Value("#b9f5d3"));
}

TEST_CASE("folded triggers fit the panel, and a click opens one of them") {
  std::vector<Value> triggers;
  for (int tick = 1; tick <= 12; ++tick) {
    triggers.push_back(json_value(R"({"do": [{"shake": 2}]})")
                           .with("when", Value::record({{"tick", tick}}))
                           .with("name", "Rumble"));
  }
  PanelBench bench({}, with_value(tuning_level(), pointer("/triggers"), Value::list(triggers)));
  bench.run("view.logic");
  bench.click("Fold the triggers");
  CHECK(bench.rect_of("12. Rumble").max.y < 600);

  bench.click("12. Rumble");
  bench.fill("when/tick", "99");
  CHECK(bench.at("/triggers/11/when/tick") == Value(99));
}

TEST_CASE("a stream of hits on one spot is drawn as its newest, and hides no death") {
  const std::vector<Mark> marks{{.tick = 1, .at = {100, 0}},
                                {.tick = 2, .kind = MarkKind::death, .at = {1, 0}},
                                {.tick = 3, .at = {2, 0}},
                                {.tick = 4, .at = {3, 0}}};
  std::vector<int> ticks;
  for (const Mark* mark : spaced_marks(marks, MarkFilter().set(), 20)) {
    ticks.push_back(mark->tick);
  }
  CHECK(ticks == std::vector{4, 2, 1});
}

}  // namespace kasuri::testing
