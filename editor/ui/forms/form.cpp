#include "editor/ui/forms/form.hpp"

#include <algorithm>
#include <cassert>
#include <map>

#include "editor/document/field_edits.hpp"
#include "editor/document/hitbox_tuning.hpp"
#include "editor/document/logic_names.hpp"
#include "editor/document/mending.hpp"
#include "editor/document/part_edits.hpp"
#include "editor/document/types.hpp"
#include "shared/text/text.hpp"

namespace kasuri::forms {
namespace {

std::string step_name(const Place& place) {
  for (auto step = place.steps.rbegin(); step != place.steps.rend(); ++step) {
    if (!step->index) return "Change " + lower_case(title_of(step->key));
  }
  return "Change";
}

Level tuned_by(const decltype(Form::tune)& tune, const Level& level, const Subject& subject,
               const Place& place, const Retune& retune) {
  std::string name;
  const Retune noted = [&](const Value& old) {
    Value value = retune(old);
    name = value.text();
    return value;
  };
  Level tuned =
      tune ? tune(level, place, noted) : with_tuned_and_held(level, subject, place, noted);

  const std::string key = place.empty() ? "" : place.steps.back().key;
  if (key == "category" || key == "hitboxes") return with_categories_kept(std::move(tuned), level);
  if (subject.is_level() && place == Place() / "field" / "size")
    return with_start_kept(std::move(tuned), level);
  if (key != "name" && key != "id" && key != "group") return tuned;
  return with_rename_followed(level, std::move(tuned), name);
}

}  // namespace

bool Findings::follow(const Document& now, const Subject& subject) {
  if (survey && document == now.id() && revision == now.revision() &&
      survey->subject() == subject) {
    return false;
  }
  document = now.id();
  revision = now.revision();
  survey.emplace(now.level(), subject);
  problems = problems_of(now.level(), subject);
  return true;
}

Bound Bound::member(std::string_view key) const {
  const Field* found = field.record->find(key);
  assert(found != nullptr && "the table of fields has no such key");
  return {*found, place / key, reading[key]};
}

Bound Bound::item(std::size_t index) const {
  return {field.item.front(), place / index, reading.item(index)};
}

Bound Form::bound(const std::string& key) const {
  const Record& owner = subject().is_level()        ? level_record()
                        : subject().objects.empty() ? type_record()
                                                    : object_record();
  const Field* found = owner.find(key);
  assert(found != nullptr && "the table of fields has no such key");
  return {*found, Place() / key, survey.read(key)};
}

Value Form::record() const {
  return record_of(level(), subject());
}

void Form::set(const Place& place, const Value& value, const std::string& step) {
  change(place, [&](const Value&) { return value; }, step);
}

void Form::change(const Place& place, const Retune& retune, const std::string& step) {
  memory.edited = place;
  document.apply(step.empty() ? step_name(place) : step,
                 tuned_by(tune, document.level(), subject(), place, retune));
}

void Form::drag(const Place& place, const Retune& retune) {
  if (!memory.before_drag) {
    memory.before_drag = document.level();
    document.begin_gesture(step_name(place));
  }
  memory.edited = place;
  if (!document.in_gesture()) return;
  document.update_gesture(tuned_by(tune, *memory.before_drag, subject(), place, retune));
}

std::function<void(const Value&)> Form::later(
    const Place& place, std::function<Value(const Value&, const Value&)> merge) const {
  return [&document = document, asked = subject(), place, tune = tune,
          merge = std::move(merge)](const Value& answer) {
    const Retune retune = [&](const Value& old) { return merge ? merge(old, answer) : answer; };
    document.apply(step_name(place), tuned_by(tune, document.level(), asked, place, retune));
  };
}

void Form::animate() const {
  if (editor.host.now() < memory.awake_until) editor.frames.redraw();
}

void finish_drag(Memory& memory, Document* document) {
  if (!memory.before_drag) return;
  if (document != nullptr && ImGui::IsKeyPressed(ImGuiKey_Escape, false))
    document->cancel_gesture();
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;

  if (document != nullptr) document->end_gesture();
  memory.before_drag.reset();
}

std::string title_of(std::string_view key) {
  static const std::map<std::string_view, std::string_view> titles{{"at", "Position"},
                                                                   {"id", "ID"},
                                                                   {"color", "Colour"},
                                                                   {"armored", "Armoured"},
                                                                   {"control", "Player control"},
                                                                   {"sine", "Sine sway"},
                                                                   {"edge", "At the edge"},
                                                                   {"face", "Face travel"},
                                                                   {"enter", "Enters"},
                                                                   {"gives", "Pickup powers"},
                                                                   {"gift", "Power"},
                                                                   {"clip_for", "Which clip plays"},
                                                                   {"facing", "Art faces"},
                                                                   {"serve", "Rest on a bar"},
                                                                   {"if_free", "Only if free"},
                                                                   {"via", "Curve via"},
                                                                   {"clear", "Win: clear"},
                                                                   {"survive", "Win: survive"},
                                                                   {"lost", "Lose a life"},
                                                                   {"meta", "Your own data"},
                                                                   {"x", "X"},
                                                                   {"y", "Y"},
                                                                   {"xy", "X and Y"},
                                                                   {"$schema", "Schema"}};
  if (const auto found = titles.find(key); found != titles.end()) return std::string(found->second);

  std::string title(key);
  std::ranges::replace(title, '_', ' ');
  if (!title.empty() && title[0] >= 'a' && title[0] <= 'z') {
    title[0] = static_cast<char>(title[0] - 'a' + 'A');
  }
  return title;
}

std::string short_unit(const Field& field) {
  if (field.unit == "degrees") return "\u00b0";
  if (field.unit == "degrees/tick") return "\u00b0/tick";
  return field.unit == "px/tick per tick" ? "px/tick\u00b2" : field.unit;
}

}  // namespace kasuri::forms
