#include "panel_bench.hpp"
#include "shared/format/level_file.hpp"

namespace kasuri::testing {
namespace {

Level older_level(int format) {
  return with_changes(tuning_level(),
                      {{Place() / "format", Value(format)}, {Place() / "rules", std::nullopt}});
}

void tick_once(PanelBench& bench) {
  bench.run("level.collisions");
  bench.choose("enemy/ship_bullet/cell", "Once for each pair");
  bench.frames(3);
}

}  // namespace

TEST_CASE("using a key that needs newer rules offers the upgrade, and both are one undo step") {
  const Level level = older_level(GENERATE(1, 2));
  PanelBench bench({}, level);
  tick_once(bench);
  bench.click("Upgrade");
  CHECK((bench.at("/format") == Value(2) && bench.at("/rules") == Value(2)));
  CHECK(validate(bench.level()).empty());
  CHECK(std::ranges::any_of(settings_of(bench.level()).collisions, &Row::once));
  CHECK(bench.steps() == 1);

  bench.run("edit.undo");
  bench.frames(3);
  CHECK(bench.level() == level);
  CHECK_FALSE(bench.has("Upgrade"));
}

TEST_CASE("refusing the upgrade takes the edit back, and the same edit asks again") {
  const Level level = older_level(1);
  PanelBench bench({}, level);
  tick_once(bench);
  bench.click("Undo the edit");
  CHECK(bench.level() == level);

  bench.press("Escape");
  tick_once(bench);
  CHECK(bench.has("Upgrade"));
}

TEST_CASE("a newer key that comes with a reload is not taken for an edit") {
  PanelBench bench({}, older_level(1));
  const Level outside = with_value(older_level(1), pointer("/collisions/0/once"), true);
  bench.folder().write("level.json", write_level(outside));
  bench.wait_until([&] { return bench.level() == outside; });
  bench.frames(3);
  CHECK_FALSE(bench.has("Upgrade"));
}

TEST_CASE("a level of the newest rules uses their keys without a question") {
  PanelBench bench;
  tick_once(bench);
  CHECK_FALSE(bench.has("Upgrade"));
  CHECK(std::ranges::any_of(settings_of(bench.level()).collisions, &Row::once));
}

TEST_CASE("the upgrade command says where a key of the user's own goes") {
  PanelBench bench({}, with_value(older_level(1), pointer("/collisions/0/once"), "mine"));
  bench.run("level.upgrade");
  CHECK(bench.shows("so it moves to meta"));
  bench.click("Upgrade");
  CHECK(bench.level().root["meta"]["collisions[0].once"] == Value("mine"));
  CHECK(validate(bench.level()).empty());
}

}  // namespace kasuri::testing
