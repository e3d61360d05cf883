#include "editor/document/entries.hpp"
#include "editor/document/rehearsal.hpp"
#include "editor/document/starters.hpp"
#include "runtime/sim/body.hpp"
#include "tests/support/catch.hpp"
#include "tuning_level.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

int entry_of(const Level& level, std::size_t index) {
  const Object& object = level.objects[index];
  return entry_tick(settings_of(level).field, parts_of(level, object), object.at);
}

Playhead drone_solo(const std::string& keys, Aspect aspect, std::size_t phase = 0) {
  const Level level = tuning_level();
  const Value record = overridden(level.root["types"]["drone"], json_value(keys));
  return rehearsal_of(compile(solo(level, record, Vec2{100, 100}, aspect, phase)).value());
}

}  // namespace

TEST_CASE("an entry that is dragged later gets a tick, and loses it back at the start") {
  const Level level = tuning_level();
  const Level later = with_entries_moved(level, Selection({0}), 90);
  CHECK(later.objects[0].overrides == json_value(R"({"enter": {"tick": 90}})"));
  CHECK(with_entries_moved(later, Selection({0}), -500) == level);
}

TEST_CASE(
    "on a scrolling field a dragged entry keeps its way of entering, and its spot in the view") {
  Level level =
      with_value(with_scrolling(tuning_level(), "up"), pointer("/field/scroll/speed"), 0.7);
  level = with_value(level, pointer("/objects/0/at"), Vec2{100, 1000});
  const PlayField field = settings_of(level).field;
  const int tick = entry_of(level, 0);

  for (const EntryBy by : {EntryBy::view, EntryBy::tick, EntryBy::scroll}) {
    const Level stored = with_entry_by(level, Selection({0}), by);
    CHECK(entry_of(stored, 0) == tick);

    const Level moved = with_entries_moved(stored, Selection({0}), 100);
    CHECK(entry_of(moved, 0) == tick + 100);
    CHECK(entry_by(parts_of(moved, moved.objects[0]).enter) == by);
    CHECK(moved.objects[0].at.y - view_at(field, tick + 100).min.y ==
          Approx(1000 - view_at(field, tick).min.y));
  }
}

TEST_CASE("lanes group what enters together, and reach to the end of a wave") {
  Level level = with_entries_moved(tuning_level(), Selection({0, 1}), 60);
  level = with_value(level, pointer("/objects/1/wave"), json_value(R"({"count": 4, "every": 10})"));
  Layout layout;
  layout.follow(level);

  const EntryLane lane = entry_lanes(level, layout).front();
  CHECK(lane.type == "drone");
  REQUIRE(lane.groups.size() == 2);
  CHECK(lane.groups[1].objects == std::vector<std::size_t>{0, 1});
  CHECK(lane.groups[1].tick == 60);
  CHECK(lane.groups[1].last == 90);
}

TEST_CASE("a rehearsal gives the same moment whichever way it came") {
  const Stage stage = compile(unopposed(tuning_level())).value();
  Playhead straight = rehearsal_of(stage);
  Playhead scrubbed = rehearsal_of(stage);
  straight.seek(333);

  while (!scrubbed.seek(900, 1000)) {
    CHECK(scrubbed.world().tick < 900);
  }
  scrubbed.seek(5);
  scrubbed.seek(333);
  CHECK(scrubbed.world().tick == 333);
  CHECK(hash_of(scrubbed.world()) == hash_of(straight.world()));
}

TEST_CASE("a weapon's preview fires the weapons of the chosen phase") {
  const std::string keys = R"({"weapons": [{"bullet": "orb", "count": 3}],
      "phases": [{"health": 1, "set": {"weapons": [{"bullet": "orb", "count": 12, "spread": 360}]}}]})";
  for (const std::size_t phase : {0U, 1U}) {
    Playhead rehearsal = drone_solo(keys, Aspect::weapons, phase);
    rehearsal.seek(2);
    CHECK(rehearsal.world().live_spawned == (phase == 0 ? 3 : 12));
  }
}

TEST_CASE("a movement's preview starts where the object is placed, and follows its path") {
  const Playhead rehearsal = drone_solo(
      R"({"enter": {"tick": 500}, "path": {"points": [{"to": [0, 80]}]}})", Aspect::movement);
  const std::vector<Vec2> trail = solo_trail(rehearsal.stage(), 60);
  CHECK(trail.front() == Vec2{100, 100});
  CHECK(trail.back() == Vec2{100, 180});
}
