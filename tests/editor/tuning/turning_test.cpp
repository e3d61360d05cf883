#include "editor/document/turning.hpp"

#include "editor/document/arrange.hpp"
#include "editor/document/entries.hpp"
#include "editor/document/formation.hpp"
#include "editor/document/rehearsal.hpp"
#include "editor/document/starters.hpp"
#include "editor/document/templates.hpp"
#include "editor/document/types.hpp"
#include "runtime/sim/body.hpp"
#include "runtime/stage/check.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/level/library.hpp"
#include "tests/support/catch.hpp"
#include "tuning_level.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

Level template_called(std::string_view title) {
  const std::vector<LevelTemplate> all = level_templates();
  return std::ranges::find(all, title, &LevelTemplate::title)->level;
}

/// A stage with one of each thing that has a direction.
Level busy_stage() {
  return parse_level(R"({"format": 2, "rules": 2,
    "field": {"size": [400, 1500], "view": [400, 500], "scroll": {"direction": "up"}},
    "triggers": [{"when": {"tick": 20}, "do": [{"spawn": "rock", "at": [90, 60]},
                   {"change": {"type": "boss"}, "keys": {"velocity": [0.5, 0]}}]}],
    "types": {
      "ship": {"category": "ship", "control": {"autofire": true}, "options": [{"type": "pod"}],
               "weapons": [{"bullet": "shot", "every": 9, "offset": [5, -9]}]},
      "pod": {"category": "option", "weapons": [{"bullet": "shot", "every": 11, "offset": [0, -4]}]},
      "shot": {"category": "ship_bullet", "size": [8, 8]},
      "rock": {"category": "enemy", "velocity": [0.3, 1], "sine": {"axis": "x"},
               "hitboxes": [{"box": [30, 8], "offset": [4, 2]}], "size": [30, 30]},
      "gun": {"category": "enemy", "weapons": [{"bullet": "shot", "angle": 180, "offset": [0, 6]}]},
      "boss": {"category": "enemy", "hitboxes": [{"box": [40, 10], "upright": true}], "size": [40, 40],
               "children": [{"type": "gun", "offset": [30, 9]},
                            {"type": "gun", "offset": [-30, 9], "upright": true}],
               "phases": [{"after": 30, "set": {"weapons": [{"bullet": "shot", "angle": "170 + 5"}]}}]}},
    "objects": [{"id": "s", "type": "ship", "at": [150, 1440]},
                {"id": "b", "type": "boss", "at": [250, 1100]},
                {"id": "far", "type": "rock", "at": [100, 300]},
                {"id": "r", "type": "rock", "at": [60, 1050], "wave": {"count": 3, "step": [20, 0]},
                 "path": {"points": [{"to": [90, 120], "via": [0, 100]}]}}]})",
                     "")
      .value()
      .level;
}

/// The bounds of every hitbox in play, from the middle of the view.
std::vector<Rect> hitboxes_after(const Level& level, int ticks) {
  Playhead run = rehearsal_of(compile(level).value());
  run.seek(ticks);

  std::vector<Rect> all;
  for (const Body& body : bodies(run.stage(), run.world())) {
    const Vec2 at = body.in_view - run.stage().view / 2;
    all.push_back(hitbox_bounds(run.stage().kinds[body.kind].parts, moved_to(body, at)));
  }
  return all;
}

}  // namespace

TEST_CASE("a stage that is set to scroll another way plays as it did, turned") {
  const auto [heading, quarters] =
      GENERATE(std::pair("right", 1), std::pair("down", 2), std::pair("left", 3));
  const std::vector<Rect> before = hitboxes_after(busy_stage(), 70);
  const std::vector<Rect> after = hitboxes_after(with_scrolling(busy_stage(), heading), 70);
  REQUIRE(before.size() > 20);
  REQUIRE(after.size() == before.size());

  for (std::size_t i = 0; i < before.size(); ++i) {
    const Vec2 size = quarter_turned(before[i].size(), quarters);
    INFO(heading << " " << i);
    CHECK(length(after[i].center() - quarter_turned(before[i].center(), quarters)) < 0.05);
    CHECK(length(after[i].size() - Vec2{std::abs(size.x), std::abs(size.y)}) < 0.05);
  }
}

TEST_CASE("the vertical template, set to Right, is as long and has no problem") {
  const Level level = with_scrolling(template_called("Vertical stage"), "right");
  CHECK(settings_of(level).field.size == Vec2{1920, 480});
  CHECK(settings_of(level).field.view == Vec2{640, 480});
  CHECK(check(level, {}).empty());
}

TEST_CASE("turning a stage leaves its library as it was") {
  const Level whole = template_called("Vertical stage");
  const Value library = Value::record({{"types", whole.root["types"]}});
  const Level own{whole.root.without("types").with("uses", Value::list({"a.klib"})), whole.objects};
  const Level level = with_scrolling(joined_level({own, {{"a.klib", library}}, {}}), "right");
  CHECK(parts_of(level, "ship").rotation == 90);
  CHECK(split_level(level).libraries.at(0).root == library);
}

TEST_CASE("on a horizontal stage, new weapons and paths go along the scroll") {
  const Level level = template_called("Horizontal stage");
  const Value& types = level.root["types"];
  CHECK(weapon_presets(level, types["ship"]).front().weapon["angle"] == Value(90));
  CHECK(weapon_presets(level, types["drone"]).front().weapon["angle"] == Value(270));
  CHECK(
      starter_for(level, types["drone"], *type_record().find("path"))["points"].item(0)["to"].item(
          0) == Value(-80));
}

TEST_CASE("on a horizontal stage, a twin is across the scroll, and still faces along it") {
  const Level level = template_called("Horizontal stage");
  const Object twin = mirror_image(level, {"", "ship", {900, 100}}, mirror_of(level), false);
  CHECK(twin.at == Vec2{900, 380});
  CHECK(twin.overrides.is_null());

  const Level moved = with_twins_moved(level, Selection({0}), Selection({1}), {5, 7});
  CHECK(moved.objects[1].at - level.objects[1].at == Vec2{5, -7});
}

TEST_CASE("a flipped object's muzzle is on its other side") {
  const Level level =
      with_value(tuning_level(), pointer("/types/drone/weapons/0/offset"), Vec2{9, 4});
  const Parts parts = parts_of(level, mirror_image(level, level.objects[0], {Along::x, 0}, true));
  CHECK(posed(parts, parts.weapons[0].offset, {}) == Vec2{-9, 4});
}

TEST_CASE("the twin of a turned object has its muzzle across the mirror too") {
  const Level level = with_value(template_called("Horizontal stage"),
                                 pointer("/types/ship/weapons/0/offset"), Vec2{4, -9});
  const Object ship{"", "ship", {900, 100}};
  const auto muzzle = [&](const Object& object) {
    const Parts parts = parts_of(level, object);
    return posed_muzzle(parts, parts.weapons[0], {});
  };
  CHECK(muzzle(ship) == Vec2{9, 4});
  CHECK(muzzle(mirror_image(level, ship, mirror_of(level), false)) == Vec2{9, -4});
}

TEST_CASE("a wall is as long as its drag, and a huge one keeps whole rows") {
  CHECK(wall_points({0, 0}, {16 * 299, 16}, {16, 16}).size() == 600);
  CHECK(wall_points({0, 0}, {999, 999}, {1, 1}).size() == most_wall_cells);
}

TEST_CASE("each added hitbox is in a new place, and within the picture") {
  const Value owner = json_value(R"({"size": [48, 24]})");
  const Field& field = *type_record().find("hitboxes");
  Value list = Value::list();
  for (std::size_t i = 0; i < 12; ++i) {
    const Value added = starter_item(tuning_level(), owner, field, list);
    CHECK(std::ranges::count(list.items(), added) == 0);
    list = list.with_item(i, added);
  }
  const Rect bounds = hitbox_bounds(parts_of(owner.with("hitboxes", list)));
  CHECK(bounds.united(Rect::around({}, {24, 12})).size() == Vec2{48, 24});
}

TEST_CASE("a new type leaves the keys 1-9 as they were") {
  const Level level = tuning_level();
  std::vector<std::string> names = type_names(level);
  names.emplace_back("boss");
  CHECK(type_names(with_copy(level, FieldKind::type, "drone", "boss")) == names);
  CHECK(type_names(with_type_from_object(level, 2, "boss")) == names);
}

TEST_CASE("lanes keep their order wherever their entries are dragged") {
  const auto order = [](const Level& level) {
    Layout layout;
    layout.follow(level);
    std::string types;
    for (const EntryLane& lane : entry_lanes(level, layout)) {
      types += lane.type + " ";
    }
    return types;
  };
  CHECK(order(tuning_level()) == "drone ball ship bar ");
  CHECK(order(with_entries_moved(tuning_level(), Selection({5}), 90)) == "drone ball ship bar ");
}
