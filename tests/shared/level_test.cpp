#include <numeric>
#include <set>

#include "shared/format/assets.hpp"
#include "shared/format/json.hpp"
#include "shared/level/pose.hpp"
#include "shared/level/settings.hpp"
#include "shared/level/starter.hpp"
#include "shared/level/walk.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"

namespace kasuri {

namespace {

Level starter_with_a_drone() {
  Level level = starter_level();
  level.objects = level.objects.appended({{"a", "drone", {10, 20}}});
  return level;
}

}  // namespace

TEST_CASE("an object list behaves as a vector does, through any edits") {
  testing::Dice dice(3);
  std::vector<Object> plain;
  ObjectList list;
  for (int edit = 0; edit < 300; ++edit) {
    const auto index = static_cast<std::size_t>(dice.whole(0, static_cast<int>(plain.size())));
    const auto spot = plain.begin() + static_cast<std::ptrdiff_t>(index);
    const Object object{std::to_string(edit), "t"};
    const int choice = index == plain.size() ? 0 : dice.whole(0, 4);

    if (choice == 0) {
      const std::vector<Object> added(static_cast<std::size_t>(dice.whole(1, 60)), object);
      plain.insert(spot, added.begin(), added.end());
      list = list.inserted(index, added);
    } else if (choice == 1) {
      std::vector<std::size_t> run(std::min<std::size_t>(plain.size() - index, 20));
      std::iota(run.begin(), run.end(), index);
      plain.erase(spot, spot + static_cast<std::ptrdiff_t>(run.size()));
      list = list.without(run);
    } else {
      *spot = object;
      list = list.with(index, object);
      REQUIRE(list[index] == object);
    }
    REQUIRE(std::equal(plain.begin(), plain.end(), list.begin(), list.end()));
  }
  CHECK(list == ObjectList(plain));
}

TEST_CASE("a changed object list shares all other chunks") {
  const ObjectList list(std::vector<Object>(1000));
  const ObjectList changed = list.with(500, {"new"});
  std::size_t shared = 0;
  for (std::size_t i = 0; i < list.chunks().size(); ++i) {
    shared += list.chunks()[i] == changed.chunks()[i] ? 1U : 0U;
  }
  CHECK(shared == list.chunks().size() - 1);
}

TEST_CASE("a JSON pointer names a place, and back") {
  const Place place = Place() / "types" / "a/b~" / "hitboxes" / 0;
  CHECK(place.pointer() == "/types/a~1b~0/hitboxes/0");
  CHECK(Place::from_pointer(place.pointer()) == place);
  CHECK((Place() / "types" / "a b" / "zones" / 2).text() == R"(types["a b"].zones[2])");
  CHECK_FALSE(Place::from_pointer("types"));
}

TEST_CASE("a value that the file leaves out is in effect all the same, and can be set") {
  const Level level = starter_with_a_drone();
  const Place drone = Place() / "objects" / 0;
  CHECK(effective_value(level, drone / "health") == Value(3));
  CHECK(effective_value(level, drone / "damage") == Value(1));
  CHECK(effective_value(level, drone / "hitboxes" / 0 / "radius") == Value(16));
  CHECK_FALSE(effective_value(level, drone / "control" / "speed"));

  const Level faster = with_effective_value(level, drone / "weapons" / 0 / "speed", 5);
  const Weapon weapon = parts_of(faster, faster.objects[0]).weapons.at(0);
  CHECK(weapon.speed == 5);
  CHECK(weapon.every == 90);
  CHECK(faster.root == level.root);
}

TEST_CASE("null in an override takes the type's key away") {
  const Level level = with_value(starter_with_a_drone(), Place() / "objects" / 0 / "weapons", {});
  CHECK(parts_of(level, level.objects[0]).weapons.empty());
}

TEST_CASE("renaming follows every mention") {
  const Level level = with_references(starter_with_a_drone(), FieldKind::type,
                                      [](const std::string& name) { return name + "2"; });
  CHECK(level.objects[0].type == "drone2");
  CHECK(parts_of(level, "drone").weapons.at(0).bullet == "orb2");
}

TEST_CASE("paths keep working from another folder") {
  const Level level = with_value(starter_level(), Place() / "music", "sound/a.ogg");
  CHECK(moved_to_folder(level, "/game", "/game/levels").root["music"].text() == "../sound/a.ogg");
}

TEST_CASE("a point on a divider belongs to the zone nearer the centre") {
  const std::vector<Zone> zones{{1}, {4}, {1}};
  CHECK(zone_at(zones, 60, 9.99).zone == 0);
  CHECK(zone_at(zones, 60, 10).zone == 1);
  CHECK(zone_at(zones, 60, 50).zone == 1);
  CHECK(zone_at(zones, 60, 50.01).zone == 2);
  CHECK(zone_at(zones, 60, 55).across == 0.5);
}

TEST_CASE("hitboxes follow flip and scale") {
  const Parts parts = parts_of(
      parse_json(R"({"hitboxes": [{"box": [4, 2], "offset": [10, 5]}], "flip": "x", "scale": 2})",
                 "")
          ->value);
  CHECK(posed(parts, parts.hitboxes[0], {}) == Shape::box({-20, 10}, {8, 4}));
}

TEST_CASE("the classic presets leave one row for their pairs") {
  const Level level = with_classic_paddle(with_classic_shooter(starter_level()));
  const std::vector<Row> rows = settings_of(level).collisions;
  CHECK(rows.size() == settings_of(starter_level()).collisions.size());
  CHECK((rows[0].detect == Detect::overlap && rows[0].take == Take::first));
  CHECK(rows[3].detect == Detect::center);
  CHECK(parts_of(level, "ship").hitboxes.at(0).radius == 16);
  CHECK(level.root["types"]["bar"]["zones"] == classic_zones());
  CHECK_FALSE(parts_of(level, "ball").loop_guard);
  CHECK(with_classic_paddle(level) == level);
}

TEST_CASE("every field has help, and no record has more than the writer can order") {
  std::vector<const Record*> waiting{&level_record()};
  std::set<const Record*> seen;
  while (!waiting.empty()) {
    const Record* record = waiting.back();
    waiting.pop_back();
    if (record == nullptr || !seen.insert(record).second) continue;

    CHECK(record->fields.size() < 64);
    for (const Field& field : record->fields) {
      CHECK(field.help.ends_with('.'));
      waiting.push_back(field.item.empty() ? field.record : field.item.front().record);
    }
  }
  CHECK(seen.size() > 30);
}

TEST_CASE("omitted keys have the defaults of the format") {
  const Parts parts = parts_of(parse_json(R"({"size": [20, 8]})", "")->value);
  CHECK(posed(parts, parts.hitboxes.at(0), {}) == Shape::circle({}, 10));
  CHECK((parts.health == 1 && parts.damage == 1 && parts.score == 0 && !parts.invulnerable));
  CHECK((parts.velocity == Vec2{} && parts.edge.bottom == Edge::remove));
  CHECK(parts_of(parse_json(R"({"hitboxes": [{"radius": 5}]})", "")->value).size == Vec2{10, 10});

  const Settings settings = settings_of({parse_json(R"({"collisions": [{}]})", "")->value});
  CHECK(settings.lives == 3);
  CHECK(
      (settings.collisions[0].detect == Detect::swept && settings.collisions[0].take == Take::all));
  CHECK_FALSE(Weapon().loop);
}

}  // namespace kasuri
