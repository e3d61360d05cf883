#include "editor/document/mending.hpp"

#include <algorithm>

#include "editor/document/list_edits.hpp"
#include "editor/document/object_sample.hpp"
#include "shared/check/validate.hpp"
#include "shared/format/json.hpp"

namespace kasuri {
namespace {

bool starts_at(const Place& place, std::string_view key) {
  return place.steps.size() >= 2 && place.steps[0].key == key;
}

}  // namespace

std::vector<Problem> problems_of(const Level& level, const Subject& subject) {
  const ObjectSample sample(level, subject.objects);
  const Level& part = sample.level();

  const auto concerns = [&](const Problem& problem) {
    if (starts_at(problem.place, "objects")) return true;
    if (!starts_at(problem.place, "types")) return subject.is_level();

    const std::string& type = problem.place.steps[1].key;
    return type == subject.type ||
           std::any_of(part.objects.begin(), part.objects.end(),
                       [&](const Object& object) { return object.type == type; });
  };

  // The inspector shows whose problem it is, so a message starts from within that object or type.
  const auto words = [&](const Place& in_sample) {
    const Place place = sample.place_in_whole(in_sample);
    return (place.steps.size() > 2 ? place.after(2) : place).text();
  };

  // A category that only other objects have must not seem unknown. Finding those takes a pass over
  // the level, which is spared where nothing is wrong.
  Level checked = part;
  std::vector<Problem> problems = validate(checked, words);
  if (std::ranges::any_of(problems, concerns)) {
    for (const std::string& name : category_names(level)) {
      if (checked.root["categories"].has(name)) continue;
      checked = with_value(checked, Place() / "categories" / name, Value::record());
    }
    problems = validate(checked, words);
  }
  std::erase_if(problems, [&](const Problem& problem) { return !concerns(problem); });

  for (Problem& problem : problems) {
    problem.place = sample.place_in_whole(problem.place);
    if (!problem.fix) continue;
    for (Change& change : problem.fix->changes) {
      change.place = sample.place_in_whole(change.place);
    }
  }
  return problems;
}

Level with_silenced(const Level& level, const std::string& code) {
  return with_value(level, Place() / "silence",
                    with_name(*level_record().find("silence"), level.root["silence"], code, true));
}

std::optional<Color> typed_color(std::string text) {
  std::erase_if(text, [](char c) { return c == '#' || c == ' '; });
  if (text.size() == 3) text = {text[0], text[0], text[1], text[1], text[2], text[2]};
  return parse_color("#" + text);
}

Result<Value> typed_value(const std::string& text) {
  const Result<JsonFile> parsed = parse_json(text, "");
  if (parsed) return parsed->value;
  if (text.find_first_of("[{\"") == 0) return tl::make_unexpected(parsed.error());
  return Value(text);
}

}  // namespace kasuri
