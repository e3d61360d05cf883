#include "editor/document/logic_names.hpp"

#include "editor/document/clip_edits.hpp"
#include "editor/document/clipboard.hpp"
#include "editor/document/number_edits.hpp"
#include "editor/document/phrases.hpp"
#include "editor/document/types.hpp"
#include "shared/check/validate.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_level.hpp"
#include "tuning_level.hpp"

namespace kasuri::testing {
namespace {

Level level_with_logic() {
  return with_changes(tuning_level(), {{pointer("/counters"),
                                        json_value(R"({"power": {"start": 1}, "bombs": {}})")},
                                       {pointer("/types/ship/weapons"), json_value(R"([
          {"bullet": "shot", "count": "2 + power"}, {"bullet": "shot", "if": "power >= 2"},
          {"bullet": "shot", "cost": {"counter": "power"}}])")},
                                       {pointer("/objects/0/group"), Value("squad")},
                                       {pointer("/objects/1/group"), Value("squad")},
                                       {pointer("/triggers"), json_value(R"([
          {"name": "kill", "when": {"destroyed": {"type": "drone"}}, "do": [{"add": "power"}, {"shake": 2}]},
          {"when": {"wiped": "squad"}, "if": "power > 1", "do": [{"spawn": "gem"}]},
          {"when": {"tick": 5}, "do": [{"hurt": {"category": "enemy"}}, {"text": "{power}"}]}])")}});
}

std::string line_at(const Level& level, std::string_view place) {
  return json_line(value_at(level, pointer(place)).value_or(Value()));
}

}  // namespace

TEST_CASE("deleting a type or a category takes what needed it, and widens no trigger") {
  const Level level = level_with_logic();
  CHECK(std::ranges::count(uses_of(level, FieldKind::type, "drone"),
                           "The trigger \"kill\" needs it") == 1);
  CHECK(without_named(level, FieldKind::type, "drone").root["triggers"] ==
        level.root["triggers"].without_item(0));
  CHECK(without_named(level, FieldKind::type, "gem").root["triggers"] ==
        level.root["triggers"].without_item(1));
  CHECK(line_at(without_named(level, FieldKind::category, "enemy"), "/triggers/2/do") ==
        R"([{"text": "{power}"}])");
}

TEST_CASE("a deleted counter leaves weapons as they were at the start") {
  const Level level = without_named(level_with_logic(), FieldKind::counter, "power");
  CHECK(line_at(level, "/types/ship/weapons") == R"([{"bullet": "shot", "count": 3}])");
  CHECK(level.root["triggers"].items().size() == 2);
  CHECK(line_at(level, "/triggers/0/do") == R"([{"shake": 2}])");
  CHECK(validate(level).empty());
}

TEST_CASE("no type, category or counter of a random level leaves an error when it goes") {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const Level level = random_logic_level(seed);
    for (const FieldKind kind : {FieldKind::type, FieldKind::category, FieldKind::counter}) {
      for (const std::string& name : names_of(level, kind)) {
        if (name == "score" || name == "lives") continue;

        const std::vector<Problem> problems = validate(without_named(level, kind, name));
        const Problem* error = first_error(problems);
        INFO("seed " << seed << ", " << name << ": " << (error ? error->message : ""));
        CHECK(error == nullptr);
      }
    }
  }
}

TEST_CASE("a group's new name follows into triggers only if none is left under the old") {
  const Level level = level_with_logic();
  CHECK(line_at(with_label(level, Selection({0, 1}), "group", "wing"), "/triggers/1/when") ==
        R"({"wiped": "wing"})");
  CHECK(with_label(level, Selection::range(0, 1), "group", "wing").root == level.root);
}

TEST_CASE("a clip's new name follows into the triggers of its own type") {
  const Value clips = json_value(R"({"open": {"frames": [{}]}})");
  const Level level =
      with_changes(tuning_level(),
                   {{pointer("/types/drone/clips"), clips},
                    {pointer("/types/brick/clips"), clips},
                    {pointer("/triggers"), json_value(R"([{"when": {"entered": {"type": "drone"}},
                          "do": [{"change": {}, "clip": "open"},
                                 {"change": {"type": "brick"}, "clip": "open"}]}])")}});
  const Level renamed = with_clip_renamed(level, "drone", "open", "wide");
  CHECK(line_at(renamed, "/triggers/0/do/0/clip") == R"("wide")");
  CHECK(line_at(renamed, "/triggers/0/do/1/clip") == R"("open")");
}

TEST_CASE("a paste brings the counters that its types need, and no others") {
  Document from(level_with_logic());
  from.select(Selection::range(3, 1));
  const Document to(without_named(starter_level(), FieldKind::type, "ship"));
  const Level level = pasted(to, clipboard_text(from), {}).value().edit.level;
  CHECK(line_at(level, "/counters") == R"({"power": {"start": 1}})");
  CHECK_FALSE(has_errors(validate(level)));
}

TEST_CASE("every cause and every verb has a phrase, and starts as something valid") {
  const Level level = level_with_logic();
  std::set<std::string_view> causes;
  std::set<std::string_view> verbs;
  for (const Phrase& cause : cause_phrases()) {
    causes.insert(cause.key);
    const Value when = starter_cause(level, {}, cause);
    CHECK(cause_phrase(when) == &cause);

    std::vector<Value> actions;
    for (const Phrase& verb : action_phrases()) {
      verbs.insert(verb.key);
      actions.push_back(starter_action(level, when, verb));
      CHECK(action_phrase(actions.back()) == &verb);
    }
    const Value trigger = Value::record({{"when", when}, {"do", Value::list(actions)}});
    CHECK(validate(with_trigger(level, trigger)).empty());
  }
  CHECK(causes.size() == cause_field().record->forms.size());
  CHECK(verbs.size() == action_field().record->forms.size());
}

TEST_CASE("arithmetic stays a number, a counter makes a formula, and a drag spares that") {
  const Level level = level_with_logic();
  const Field& every = *field_at(pointer("/types/ship/weapons/0/every"));
  CHECK(typed_formula(level, every, "1,5s").value() == Value(90));
  CHECK(typed_formula(level, every, " 2 + power ").value() == Value("2 + power"));
  CHECK(typed_formula(level, every, "2 + powr").error().find("\"power\"") != std::string::npos);
  CHECK_FALSE(typed_formula(level, every, "1/0"));
  CHECK(dragged_retune(every, {}, 40, false)("2 + power") == Value("2 + power"));
}

}  // namespace kasuri::testing
