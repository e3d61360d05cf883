#include "shared/level/clip_names.hpp"

#include <utility>
#include <vector>

namespace kasuri {
namespace {

/// A record of a type's keys, with one clip's mentions changed. Without a new name, they go.
Value with_clip_mentions(Value record, const std::string& name, const std::string& new_name) {
  const auto follow = [&](const Value& owner, const std::string& key) {
    if (owner[key] != Value(name)) return owner;
    return new_name.empty() ? owner.without(key) : owner.with(key, new_name);
  };

  const Value before = record;
  for (const Member& clip : before["clips"].members()) {
    record = with_at(record, Place() / "clips" / clip.key, follow(clip.value, "next"));
  }
  for (const Member& choice : before["clip_for"].members()) {
    record = record.with("clip_for", follow(record["clip_for"], choice.key));
  }
  if (record["clip_for"] != before["clip_for"] && record["clip_for"].members().empty()) {
    record = record.without("clip_for");
  }

  // From a phase that brings clips of its own, the names mean those.
  for (std::size_t i = 0; i < before["phases"].items().size(); ++i) {
    const Value& set = before["phases"].item(i)["set"];
    if (set.has("clips")) break;
    if (!set.has("clip_for")) continue;
    record =
        with_at(record, Place() / "phases" / i / "set", with_clip_mentions(set, name, new_name));
  }
  return record;
}

}  // namespace

Level with_clip_followed(Level level, const std::string& type, const Value& record,
                         const std::string& name, const std::string& new_name) {
  std::vector<std::pair<std::size_t, Object>> changes;
  for (std::size_t index = 0; const Object& object : level.objects) {
    const Value& own = object.overrides;
    if (object.type == type && !own.has("clips") && (own.has("clip_for") || own.has("phases"))) {
      changes.emplace_back(index, object);
      changes.back().second.overrides = with_clip_mentions(own, name, new_name);
    }
    ++index;
  }
  if (!changes.empty()) level.objects = level.objects.with(std::move(changes));
  return with_value(level, Place() / "types" / type, with_clip_mentions(record, name, new_name));
}

}  // namespace kasuri
