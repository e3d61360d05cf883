#include "editor/document/arrange.hpp"
#include "editor/document/asset_import.hpp"
#include "editor/document/collision_table.hpp"
#include "editor/document/hiding.hpp"
#include "editor/document/list_edits.hpp"
#include "editor/document/mending.hpp"
#include "editor/document/naming.hpp"
#include "editor/document/number_edits.hpp"
#include "editor/document/part_edits.hpp"
#include "editor/document/zones.hpp"
#include "shared/check/validate.hpp"
#include "tests/support/catch.hpp"
#include "tuning_level.hpp"

namespace kasuri::testing {
namespace {

const Field& type_field(std::string_view key) {
  return *type_record().find(key);
}

}  // namespace

TEST_CASE("items of a list move, and an edit past either end changes nothing") {
  const Value list = json_value("[1, 2, 3]");
  CHECK(with_item_edited(list, 1, ItemEdit::remove) == json_value("[1, 3]"));
  CHECK(with_item_edited(list, 1, ItemEdit::duplicate) == json_value("[1, 2, 2, 3]"));
  CHECK(with_item_edited(list, 1, ItemEdit::move_up) == json_value("[2, 1, 3]"));
  CHECK(with_item_edited(list, 1, ItemEdit::move_down) == json_value("[1, 3, 2]"));

  CHECK(with_item_edited(list, 0, ItemEdit::move_up) == list);
  CHECK(with_item_edited(list, 2, ItemEdit::move_down) == list);
  CHECK(with_item_edited(list, 3, ItemEdit::remove) == list);
}

TEST_CASE("a full list takes no more items") {
  Field field;
  field.max = 2;
  CHECK(with_item_added(field, json_value("[1]"), 2) == json_value("[1, 2]"));
  CHECK(with_item_added(field, json_value("[1, 2]"), 3) == json_value("[1, 2]"));
}

TEST_CASE("a warning is silenced once, and an emptied list of names is left out") {
  const Value codes = with_silenced(with_silenced(tuning_level(), "a"), "a").root["silence"];
  CHECK(codes == json_value(R"(["a"])"));
  CHECK(with_name(*level_record().find("silence"), codes, "a", false).is_null());
}

TEST_CASE("every part that needs no file can be added to a type, and leaves the level valid") {
  const Subject drone{{}, "drone"};
  for (const Field& part : type_record().fields) {
    if (part.kind != FieldKind::record && part.kind != FieldKind::list) continue;

    // A sprite needs a file, and every type has hitboxes from the start.
    if (part.key == "sprite" || part.key == "hitboxes") continue;
    INFO(part.key);
    const Level level = with_part(tuning_level(), drone, part);
    CHECK(is_part(record_of(level, drone)[part.key]));
    CHECK(!has_errors(validate(level)));
    CHECK(with_part(level, drone, part) == level);
  }
}

TEST_CASE("a bullet's first weapon splits it, and gives it a life that ends") {
  const Level start = with_value(tuning_level(), pointer("/types/pellet"),
                                 json_value(R"({"category": "enemy_bullet"})"));
  const Subject pellet{{}, "pellet"};
  const Value armed = record_of(with_part(start, pellet, type_field("weapons")), pellet);
  CHECK(armed["weapons"].item(0)["trigger"].text() == "end");
  CHECK(armed["weapons"].item(0)["bullet"].text() != "pellet");
  CHECK(armed.has("lifetime"));
}

TEST_CASE("a weapon from the presets joins those that there are") {
  const Subject ship{{}, "ship"};
  const Level before = tuning_level();
  const std::size_t count = record_of(before, ship)["weapons"].items().size();
  const Level after = with_weapon(before, ship, Place() / "weapons", 1);
  CHECK(record_of(after, ship)["weapons"].item(count) == weapon_presets(after, ship)[1].weapon);
}

TEST_CASE("a placed object's path starts without points, to be drawn") {
  const Subject one{Selection({0})};
  CHECK(record_of(with_part(tuning_level(), one, type_field("path")), one)["path"]["points"]
            .items()
            .empty());
}

TEST_CASE("an edge that is split by side keeps what it did") {
  CHECK(edge_by_side("wrap") ==
        json_value(R"({"left": "wrap", "right": "wrap", "top": "wrap", "bottom": "wrap"})"));
}

TEST_CASE("a type can be made to enter at a tick, and with the view again") {
  const Subject drone{{}, "drone"};
  const Level timed = with_entry_by(tuning_level(), drone, Place() / "enter", EntryBy::tick);
  CHECK(entry_by(parts_of(timed, "drone").enter) == EntryBy::tick);
  CHECK(with_entry_by(timed, drone, Place() / "enter", EntryBy::view) == tuning_level());
}

TEST_CASE("typed and dragged numbers stay within their field's range") {
  const Field& size = type_field("size");
  const Value old = Vec2{32, 16};
  CHECK(typed_retune(size, 1, 20).value()(old) == Value(Vec2{32, 20}));
  CHECK(typed_retune(size, 1, size.max + 1).value()(old) == Value(Vec2{32, size.max}));
  CHECK(!typed_retune(size, 1, 0));
  CHECK(range_complaint(size, 0) == "It must be above 0");

  CHECK(dragged_retune(size, 0, 3.4, false)(old) == Value(Vec2{35, 16}));
  CHECK(dragged_retune(size, 0, 3.4, true)(old) == Value(Vec2{35.4, 16}));
  CHECK(dragged_retune(size, 0, -100, false)(old).item(0).number() > 0);
}

TEST_CASE("a colour can be typed short, and without its mark") {
  CHECK(typed_color("f80") == parse_color("#ff8800"));
  CHECK(!typed_color("orange"));
}

TEST_CASE("adding a zone splits the widest") {
  CHECK(zone_dividers(with_widest_zone_split(classic_zones())).at(1) == Approx(0.5));
}

TEST_CASE("one pair of a shared row can take differently from the rest") {
  const Level shared =
      with_value(tuning_level(), pointer("/collisions"),
                 json_value(R"([{"who": "ship", "hits": ["enemy", "ball"], "effect": "damage"}])"));
  const Value rows = with_pair_key(shared, "ship", "ball", "take", "first").root["collisions"];
  CHECK(!rows.item(0).has("take"));
  CHECK(rows.item(1)["hits"] == json_value(R"(["ball"])"));
  CHECK(rows.item(1)["take"].text() == "first");
}

TEST_CASE("a new layer goes after those that there are") {
  const Level level = with_layer(with_layer(tuning_level(), "far.png"), "near.png");
  CHECK(level.root["background"]["layers"] ==
        json_value(R"([{"image": "far.png"}, {"image": "near.png"}])"));
}

TEST_CASE("the palette picks a new type, and follows its renaming and its replacement") {
  Document document(tuning_level());
  document.select(Selection({0}));
  carry_out(document, {Naming::Task::copy, FieldKind::type, "drone", "wasp"});
  CHECK(document.palette_type() == "wasp");
  CHECK(document.selection().empty());

  carry_out(document, {Naming::Task::rename, FieldKind::type, "wasp", "hornet"});
  CHECK(document.palette_type() == "hornet");
  carry_out(document, {Naming::Task::remove, FieldKind::type, "hornet", "ship"});
  CHECK(document.palette_type() == "ship");
  CHECK(document.history_position() == 3);
}

TEST_CASE("hidden and locked objects leave the selection, and are out of reach") {
  Document document(tuning_level());
  document.select(Selection({0, 1, 2}));
  hide(document, Selection({0}), true);
  lock(document, Selection({1, 3}), true);
  CHECK(document.selection() == Selection({2}));
  CHECK(reachable(document, Selection::range(0, 5)) == Selection({2, 4}));
}

TEST_CASE("a twin moves the other way across, and the same way down") {
  const Level level = with_twins_moved(tuning_level(), Selection({0}), Selection({2}), {5, 7});
  CHECK(level.objects[0].at == Vec2{105, 107});
  CHECK(level.objects[2].at == Vec2{295, 107});
}

TEST_CASE("the inspector's messages name a place from within the object") {
  const Level level = with_value(tuning_level(), pointer("/objects/2/hitboxes/0/radius"), -3);
  const std::vector<Problem> problems = problems_of(level, {Selection({2})});
  REQUIRE(problems.size() == 1);
  CHECK(problems[0].place == pointer("/objects/2/hitboxes/0/radius"));
  CHECK(problems[0].message.starts_with("hitboxes[0].radius is -3"));
}

}  // namespace kasuri::testing
