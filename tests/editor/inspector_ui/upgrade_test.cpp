#include "panel_bench.hpp"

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

TEST_CASE("using a key that needs newer rules offers the upgrade as an undo step of its own") {
  PanelBench bench({}, older_level(GENERATE(1, 2)));
  const Value format = bench.at("/format");
  tick_once(bench);
  bench.click("Upgrade");
  CHECK((bench.at("/format") == Value(2) && bench.at("/rules") == Value(2)));
  CHECK(validate(bench.level()).empty());
  CHECK(std::ranges::any_of(settings_of(bench.level()).collisions, &Row::once));
  CHECK(bench.steps() == 2);

  bench.run("edit.undo");
  bench.frames(3);
  CHECK((bench.at("/format") == format && bench.at("/rules").is_null()));
  CHECK_FALSE(bench.has("Upgrade"));
}

TEST_CASE("refusing the upgrade takes the edit back") {
  const Level level = older_level(1);
  PanelBench bench({}, level);
  tick_once(bench);
  bench.click("Undo the edit");
  CHECK(bench.level() == level);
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
