#include "shared/check/clip_check.hpp"

#include <fmt/core.h>

#include "shared/text/text.hpp"

namespace kasuri {

namespace {

void check_clip_name(std::string_view key, const Value& name, const Value& clips,
                     FieldCheck& check) {
  if (name.text().empty() || clips.has(name.text())) return;

  std::vector<std::string> names;
  for (const Member& clip : clips.members()) {
    if (!check.is_full(Severity::warning)) names.push_back(clip.key);
  }
  const Trail::Step step(check.trail(), key);
  const std::optional<std::string> nearest = nearest_name(name.text(), names);
  Fix fix{"Remove it", {{check.trail().place(), std::nullopt}}};
  if (nearest) fix = {"Change to " + in_quotes(*nearest), {{check.trail().place(), *nearest}}};
  check.report(Severity::warning, "unknown-clip",
               fmt::format(" is {}, but there is no such clip{}", in_quotes(name.text()),
                           suggestion(name.text(), names)),
               std::move(fix));
}

/// Gives the clips that the record has: its own, or else those that it inherits.
const Value& check_clips_of(const Value& record, const Value& inherited, FieldCheck& check) {
  const Value& clips = record.has("clips") ? record["clips"] : inherited;
  for (const Member& clip : record["clips"].members()) {
    const Trail::Step all(check.trail(), "clips");
    const Trail::Step one(check.trail(), clip.key);
    check_clip_name("next", clip.value["next"], clips, check);
  }
  for (const Member& choice : record["clip_for"].members()) {
    const Trail::Step step(check.trail(), "clip_for");
    check_clip_name(choice.key, choice.value, clips, check);
  }
  return clips;
}

void check_clips_in_phases(const Value& record, const Value& inherited, FieldCheck& check) {
  const Value* clips = &check_clips_of(record, inherited, check);
  for (std::size_t i = 0; i < record["phases"].items().size(); ++i) {
    const Trail::Step phases(check.trail(), "phases");
    const Trail::Step phase(check.trail(), i);
    const Trail::Step set(check.trail(), "set");
    clips = &check_clips_of(record["phases"].item(i)["set"], *clips, check);
  }
}

}  // namespace

void check_clip_names(const Level& level, FieldCheck& check) {
  const Value& types = level.root["types"];
  for (const Member& type : types.members()) {
    const Trail::Step all(check.trail(), "types");
    const Trail::Step one(check.trail(), type.key);
    check_clips_in_phases(type.value, {}, check);
  }

  const Trail::Step objects(check.trail(), "objects");
  std::size_t index = 0;
  for (const Object& object : level.objects) {
    const Trail::Step step(check.trail(), index++);
    const Value& own = object.overrides;
    if (own.has("clips") || own.has("clip_for") || own.has("phases")) {
      check_clips_in_phases(own, types[object.type]["clips"], check);
    }
  }
}

}  // namespace kasuri
