#include <random>
#include <set>

#include "editor/document/arrange.hpp"
#include "editor/document/clipboard.hpp"
#include "editor/document/object_rows.hpp"
#include "editor/document/templates.hpp"
#include "levels.hpp"
#include "runtime/stage/check.hpp"
#include "shared/format/level_file.hpp"
#include "shared/level/pose.hpp"
#include "tests/support/catch.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

Document all_selected(const Level& level) {
  Document document(level);
  document.select(Selection::range(0, level.objects.size()));
  return document;
}

std::string ids_in(const Level& level) {
  std::string ids;
  for (const Object& object : level.objects) {
    ids += object.id;
  }
  return ids;
}

void edit_at_random(Document& document, std::mt19937& random) {
  const Level level = document.level();
  const auto number = [&](unsigned below) { return static_cast<double>(random() % below); };

  std::vector<std::size_t> some;
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    if (random() % 5 == 0) some.push_back(i);
  }
  const Selection chosen(some);
  document.select(chosen);

  const std::vector<std::function<Level()>> edits{
      [&] {
        return with_objects(level, std::vector<Object>(random() % 90,
                                                       {"", "drone", {number(480), number(640)}}))
            .level;
      },
      [&] { return without_objects(level, chosen); },
      [&] { return with_duplicates(level, chosen, {8, 8}).level; },
      [&] { return with_objects_moved(level, chosen, {number(50) / 10, -3}); },
      [&] { return aligned(document, Alignment::top); },
      [&] { return distributed(document, Along::x); },
      [&] { return flipped(document, Along::y); },
      [&] { return stretched(level, chosen, {}, {1.5, 0.5}); },
      [&] { return reordered(level, chosen, Reorder::backward).level; },
      [&] { return with_label(level, chosen, "group", "wing"); },
      [&] {
        return with_value(level, Place() / "types" / "drone" / "size", Vec2{number(60) + 1, 20});
      },
      [&] { return without_value(level, Place() / "collisions" / 0); },
      [&] { return with_classic_paddle(level); }};
  document.apply("Edit", edits[random() % edits.size()]());
  if (random() % 6 == 0) document.undo();
}

}  // namespace

TEST_CASE("any sequence of edits, all undone, gives the same bytes, and all redone the last") {
  std::mt19937 random(GENERATE(range(0U, 12U)));
  Document document(level_of("brick", {{16, 8}, {48, 8}, {80, 8}}));
  const std::string first = write_level(document.level());

  for (int i = 0; i < 40; ++i) {
    edit_at_random(document, random);
  }
  const std::string last = write_level(document.history().back().value);

  while (document.can_undo()) {
    document.undo();
  }
  CHECK(write_level(document.level()) == first);
  CHECK_FALSE(document.modified());

  while (document.can_redo()) {
    document.redo();
  }
  CHECK(write_level(document.level()) == last);
}

TEST_CASE("the layout agrees with a plain search after any edits") {
  std::mt19937 random(GENERATE(range(0U, 6U)));
  Document document(level_of("brick", {{16, 8}}));

  for (int step = 0; step < 40; ++step) {
    edit_at_random(document, random);
    const Level& level = document.level();
    const Rect region = Rect{{100, 100}, {300, 400}}.moved({step * 7.0, 0});

    std::vector<std::size_t> expected;
    std::size_t drones = 0;
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
      const Parts parts = parts_of(level, level.objects[i]);
      const Rect reach = Rect::around({}, picture_size(parts) * 0.5).united(hitbox_bounds(parts));
      if (reach.moved(level.objects[i].at).overlaps(region)) expected.push_back(i);
      if (level.objects[i].type == "drone") ++drones;
    }
    REQUIRE(document.layout().within(region) == expected);
    REQUIRE(document.layout().in_view(region) == expected);
    REQUIRE(document.layout().count_of("drone") == drones);
  }
}

TEST_CASE("a gesture shows at once and is one undo step") {
  Document document = all_selected(level_of("drone", {{10, 10}}));
  document.begin_gesture("Move");
  for (const double by : {1, 2, 3}) {
    document.update_gesture(
        with_objects_moved(document.settled_level(), document.selection(), {by, 0}));
    CHECK(document.level().objects[0].at.x == 10 + by);
  }
  document.end_gesture();

  CHECK(document.history().size() == 2);
}

TEST_CASE("an edit that changes nothing leaves no undo step") {
  Document document = all_selected(level_of("drone", {{10, 10}, {10, 50}}));
  CHECK_FALSE(document.apply("Align left", aligned(document, Alignment::left)));
  CHECK_FALSE(document.can_undo());
}

TEST_CASE("the selection follows its objects, and undo brings it back") {
  Document document(level_of("drone", {{10, 10}, {50, 10}, {90, 10}}));
  document.select(Selection({0, 2}));
  document.apply("Delete", without_objects(document.level(), Selection::range(0, 1)));
  CHECK(document.selection() == Selection::range(1, 1));

  document.undo();
  CHECK(document.selection() == Selection({0, 2}));
}

TEST_CASE("objects align by their pictures, and a single one with the field") {
  Level level = level_of("drone", {{50, 10}, {200, 90}});
  level = with_value(level, Place() / "objects" / 1 / "size", Vec2{100, 20});
  CHECK(positions_in(aligned(all_selected(level), Alignment::left)) ==
        std::vector<Vec2>{{50, 10}, {84, 90}});
  CHECK(aligned(all_selected(level_of("drone", {{50, 10}})), Alignment::center_x).objects[0].at ==
        Vec2{240, 10});
}

TEST_CASE("distributing leaves equal gaps and the outermost objects in place") {
  const Document document =
      all_selected(level_of("drone", {{400, 0}, {100, 0}, {120, 0}, {130, 0}}));
  CHECK(positions_in(distributed(document, Along::x)) ==
        std::vector<Vec2>{{400, 0}, {100, 0}, {200, 0}, {300, 0}});
}

TEST_CASE("flipping mirrors place, velocity and path, and flipping again restores the level") {
  Level level = level_of("ball", {{100, 0}, {300, 50}});
  const Value path =
      Value::record({{"points", Value::list({Value::record({{"to", Vec2{40, 80}}})})}});
  level = with_value(level, Place() / "objects" / 0 / "path", path);

  const Level once = flipped(all_selected(level), Along::x);
  const Parts parts = parts_of(once, once.objects[0]);
  CHECK(once.objects[0].at == Vec2{300, 0});
  CHECK(parts.velocity == Vec2{-2, -4});
  CHECK(parts.path->points[0].to == Vec2{-40, 80});
  CHECK(parts.flip == Flip::x);
  CHECK(write_level(flipped(all_selected(once), Along::x)) == write_level(level));
}

TEST_CASE("reordering keeps the order within the selection and within the rest") {
  const Level level = level_of("drone", std::vector<Vec2>(5));
  const Selection chosen({1, 2});

  CHECK(ids_in(reordered(level, chosen, Reorder::to_front).level) == "03412");
  CHECK(ids_in(reordered(level, chosen, Reorder::forward).level) == "03124");
  CHECK(ids_in(reordered(level, chosen, Reorder::backward).level) == "12034");
  CHECK(reordered(level, chosen, Reorder::to_back).selection == Selection({0, 1}));
}

TEST_CASE("a paste brings the types that its objects need, and no others") {
  const Document source = all_selected(level_of("drone", {{10, 10}, {30, 50}}));
  const Document target(with_value(starter_level(), Place() / "types", Value::record()));

  const Paste paste = pasted(target, clipboard_text(source), Vec2{100, 100}).value();
  CHECK(type_names(paste.edit.level) == std::vector<std::string>{"drone", "orb"});
  CHECK(positions_in(paste.edit.level) == std::vector<Vec2>{{90, 80}, {110, 120}});
}

TEST_CASE("a paste keeps the level's own type of the same name, and says so if it differs") {
  const Document source = all_selected(level_of("drone", {{10, 10}}));
  const Document target(with_value(source.level(), Place() / "types" / "drone" / "health", 9));

  const Paste paste = pasted(target, clipboard_text(source), {}).value();
  CHECK(paste.differing_types == std::vector<std::string>{"drone"});
  CHECK(paste.edit.level.root == target.level().root);
  CHECK(paste.edit.level.objects[1].id != "0");
}

TEST_CASE("a pasted sprite's path is rewritten for the level's folder") {
  Document source = all_selected(with_value(
      level_of("gem", {{0, 0}}), Place() / "objects" / 0 / "sprite" / "image", "art/gem.png"));
  source.set_folder("/game/one");
  Document target(starter_level());
  target.set_folder("/game/two");

  const Level level = pasted(target, clipboard_text(source), {}).value().edit.level;
  CHECK(level.objects[0].overrides["sprite"]["image"].text() == "../one/art/gem.png");
}

TEST_CASE("text that is no level pastes nothing") {
  CHECK_FALSE(
      pasted(Document(starter_level()), GENERATE("", "hello", "[1, 2]", "{\"objects\": 3}"), {}));
}

TEST_CASE("objects added to two copies of a level have different ids, so the copies merge") {
  const std::vector<Object> many(500, {"", "drone", {}});
  std::set<std::string> ids;
  for (const Level& branch :
       {with_objects(starter_level(), many).level, with_objects(starter_level(), many).level}) {
    for (const Object& object : branch.objects) {
      ids.insert(object.id);
    }
  }
  CHECK(ids.size() >= 999);
}

TEST_CASE("missing and repeated ids are replaced, and sound ones kept") {
  Level level = level_of("drone", {{50, 50}, {150, 50}, {250, 50}});
  level = with_value(level, Place() / "objects" / 1 / "id", "0");
  level = without_value(level, Place() / "objects" / 2 / "id");
  REQUIRE(has_errors(check(level, {})));

  level = with_sound_ids(level);
  CHECK_FALSE(has_errors(check(level, {})));
  CHECK(level.objects[0].id == "0");
}

TEST_CASE("the object list puts groups before types, and searches in any case") {
  Level level =
      with_label(level_of("drone", std::vector<Vec2>(3)), Selection::range(2, 1), "group", "Wing");
  const std::vector<ObjectSection> sections = object_sections(level, "");
  REQUIRE(sections.size() == 2);
  CHECK(sections[0].name == "Wing");
  CHECK(sections[1].objects == Selection({0, 1}));
  CHECK(object_sections(level, "wING").size() == 1);
}

TEST_CASE("no template has a problem") {
  for (const LevelTemplate& made : level_templates()) {
    for (const Problem& problem : check(made.level, {})) {
      FAIL_CHECK(made.title << ": " << describe(problem));
    }
    CHECK(type_names(made.level) == type_names(starter_level()));
  }
}
